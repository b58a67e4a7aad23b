//! The one module that uses serde_yaml.
//!
//! Values are parsed inside visitors, from their text. That keeps `0x10` from becoming an integer,
//! and gives each error the position of the value that caused it.

mod document;
mod limits;
mod refusal;
mod visitors;

pub(crate) use visitors::{Any, Entries, Map, Mapping, Scalar, choice, truth};

use crate::text::{self, FileError, Position};
use limits::Limits;
use refusal::{Refusal, line_of};
use serde::de::DeserializeSeed;
use std::{cell::Cell, path::Path};

/// Where a visitor notes the place of its error within a text of several lines. serde's errors
/// carry only a message, so the place has to travel beside them.
#[derive(Default)]
pub(crate) struct InnerPosition(Cell<Option<(Position, usize)>>);

impl InnerPosition {
    pub fn set(&self, value: &str, position: Position) {
        self.0.set(Some((position, line_of(value, position.line).len())));
    }

    /// The place in the file, if the value is a `|` block that starts at `start`.
    fn in_file(&self, text: &str, start: Position) -> Option<Position> {
        let (inner, line_length) = self.0.get()?;
        if line_of(text, start.line).chars().nth(start.column - 1) != Some('|') {
            return None;
        }
        let line = start.line + inner.line;
        let indent = line_of(text, line).len().saturating_sub(line_length);
        Some(Position { line, column: indent + inner.column })
    }
}

/// Reads a file whose top level is a mapping.
pub(crate) fn read<M: Mapping>(bytes: &[u8], path: &Path, top: M) -> Result<M::Value, FileError> {
    read_with_blocks(bytes, path, top, &InnerPosition::default())
}

/// The same, for a format whose visitors may set `inner` before they fail.
pub(crate) fn read_with_blocks<M: Mapping>(
    bytes: &[u8],
    path: &Path,
    top: M,
    inner: &InnerPosition,
) -> Result<M::Value, FileError> {
    let read = || {
        let text = document::only_document(&text::normalize(bytes))?;
        Limits::STANDARD.check(&text)?;
        let document = serde_yaml::Deserializer::from_str(&text);
        Map(top).deserialize(document).map_err(|error| explain(&error, &text, inner))
    };
    read().map_err(|refusal| refusal.in_file(path))
}

fn explain(error: &serde_yaml::Error, text: &str, inner: &InnerPosition) -> Refusal {
    let start = match error.location() {
        Some(location) => Position { line: location.line(), column: location.column() },
        None => Position::START,
    };
    // serde_yaml gives its cause only within a message such as `cases[3].move: … at line 4 column 11`.
    let place = format!(" at line {} column {}", start.line, start.column);
    let message = error.to_string().replacen(&place, "", 1);
    let cause = match message.split_once(": ") {
        Some((path, cause)) if !path.contains(' ') => cause,
        _ => &message,
    };
    match inner.in_file(text, start) {
        Some(position) => Refusal::new(position, cause),
        None => Refusal::of_parser(text, start, cause),
    }
}

/// `text` as a YAML scalar. A JSON string is one, once the characters that YAML bars, or takes for
/// line ends, are gone.
pub(crate) fn quote(text: &str) -> String {
    let barred =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    serde_json::Value::from(text.replace(barred, " ")).to_string()
}
