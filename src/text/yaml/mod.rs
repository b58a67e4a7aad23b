//! The one module that uses serde_yaml.
//!
//! Values are parsed inside visitors, from their text. That keeps `0x10` from becoming an integer,
//! and gives each error the position of the value that caused it.

mod limits;

use crate::text::{self, FileError};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use std::{fmt, path::Path};

/// Reads a file whose top level is a mapping.
pub(crate) fn read<M: Mapping>(bytes: &[u8], path: &Path, top: M) -> Result<M::Value, FileError> {
    let text = text::normalize(bytes);
    let text = limits::only_document(&text)
        .map_err(|(line, column, cause)| FileError::new(path, cause).at(line, column))?;
    let document = serde_yaml::Deserializer::from_str(&text);
    Map(top).deserialize(document).map_err(|error| explain(&error, &text, path))
}

fn explain(error: &serde_yaml::Error, text: &str, path: &Path) -> FileError {
    let (line, column) = error.location().map_or((1, 1), |at| (at.line(), at.column()));
    let mut cause = error.to_string().replacen(&format!(" at line {line} column {column}"), "", 1);
    // serde_yaml starts with a path such as `cases[3].move: `, which the position makes needless.
    if let Some((_, rest)) = cause.split_once(": ").filter(|(path, _)| !path.contains(' ')) {
        cause = rest.into();
    }
    let source = text.lines().nth(line - 1).unwrap_or_default();
    let indent = &source[..source.len() - source.trim_start().len()];
    if let Some(tab) = indent.find('\t') {
        let cause = "this line is indented with a tab; YAML needs spaces";
        return FileError::new(path, cause).at(line, tab + 1);
    }
    let error = FileError::new(path, cause.chars().take(300).collect::<String>()).at(line, column);
    let in_block = source.chars().nth(column - 1) == Some('|');
    if in_block { error.at_cell(text, line) } else { error }
}

/// `text` as a YAML scalar. A JSON string is one, once the characters that YAML bars are gone.
pub(crate) fn quote(text: &str) -> String {
    serde_json::Value::from(text.replace(|c: char| c.is_control(), " ")).to_string()
}

/// A mapping with fixed keys, in any letter case.
pub(crate) trait Mapping {
    type Value;
    const WHAT: &str;
    const KEYS: &[&str];

    fn read<'de, A: MapAccess<'de>>(self, entries: Entries<A>) -> Result<Self::Value, A::Error>;
}

pub(crate) struct Map<M>(pub M);

impl<'de, M: Mapping> DeserializeSeed<'de> for Map<M> {
    type Value = M::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<M::Value, D::Error> {
        source.deserialize_map(self)
    }
}

impl<'de, M: Mapping> Visitor<'de> for Map<M> {
    type Value = M::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(M::WHAT)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<M::Value, A::Error> {
        self.0.read(Entries { map, known: M::KEYS, seen: 0 })
    }
}

pub(crate) struct Entries<A> {
    pub map: A,
    known: &'static [&'static str],
    seen: u32,
}

impl<'de, A: MapAccess<'de>> Entries<A> {
    /// The next key. One that is unknown or repeated is an error.
    pub fn key(&mut self) -> Result<Option<&'static str>, A::Error> {
        self.map.next_key_seed(Scalar(|text: &str| {
            let number = choice("key", text, self.known)?;
            if self.seen & 1 << number != 0 {
                return Err(format!("the key `{text}` is given twice"));
            }
            self.seen |= 1 << number;
            Ok(self.known[number])
        }))
    }

    pub fn scalar<T, E: fmt::Display>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, A::Error> {
        self.map.next_value_seed(Scalar(parse))
    }

    /// Reads the value of `format`. A file without that key is in format 1.
    pub fn format(&mut self) -> Result<(), A::Error> {
        self.scalar(|text| match text {
            "1" => Ok(()),
            _ => Err(format!("this tilecheck reads format 1, not format {text}")),
        })
    }
}

/// The position of `text` among `known`, in any letter case.
pub(crate) fn choice(what: &str, text: &str, known: &[&str]) -> Result<usize, String> {
    known.iter().position(|name| name.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        let text: String = text.chars().take(40).collect();
        format!("unknown {what} `{text}`; {}", text::suggest(&text.to_lowercase(), known))
    })
}

/// A scalar, parsed from its text by a function.
pub(crate) struct Scalar<F>(pub F);

impl<'de, T, E: fmt::Display, F: FnOnce(&str) -> Result<T, E>> DeserializeSeed<'de> for Scalar<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<T, D::Error> {
        source.deserialize_str(self)
    }
}

impl<T, E: fmt::Display, F: FnOnce(&str) -> Result<T, E>> Visitor<'_> for Scalar<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a single value")
    }

    fn visit_str<Error: de::Error>(self, text: &str) -> Result<T, Error> {
        (self.0)(text).map_err(Error::custom)
    }
}
