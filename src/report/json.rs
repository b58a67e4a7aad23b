//! The JSON report, laid out so that people can read it too.

use crate::Report;
use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};
use std::io::{Result, Write};

impl Report {
    /// The report as `tilecheck grade --format json` prints it.
    pub fn to_json(&self) -> String {
        pretty(self)
    }
}

pub(crate) fn pretty(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let formatter = RowsInline { outer: PrettyFormatter::new(), depth: 0 };
    value
        .serialize(&mut Serializer::with_formatter(&mut bytes, formatter))
        .expect("reports have only string keys, and memory takes every write");
    String::from_utf8_lossy(&bytes).into_owned() + "\n"
}

/// Indents as usual, but keeps the innermost lists, such as a board's rows, on one line.
struct RowsInline {
    outer: PrettyFormatter<'static>,
    /// How many lists are open.
    depth: usize,
}

impl RowsInline {
    fn inline(&self) -> bool {
        self.depth > 2
    }
}

impl Formatter for RowsInline {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.depth += 1;
        if self.inline() { out.write_all(b"[") } else { self.outer.begin_array(out) }
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        let result = if self.inline() { out.write_all(b"]") } else { self.outer.end_array(out) };
        self.depth -= 1;
        result
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        match (self.inline(), first) {
            (true, true) => Ok(()),
            (true, false) => out.write_all(b", "),
            (false, _) => self.outer.begin_array_value(out, first),
        }
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.outer.end_array_value(out)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.outer.begin_object(out)
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.outer.end_object(out)
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.outer.begin_object_key(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.outer.begin_object_value(out)
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.outer.end_object_value(out)
    }
}
