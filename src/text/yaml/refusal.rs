//! Why a YAML text cannot be read.

use crate::text::{FileError, Position};
use std::path::Path;

const MAX_CAUSE_CHARS: usize = 300;

#[derive(Debug)]
pub(super) struct Refusal {
    pub position: Position,
    pub cause: String,
}

impl Refusal {
    pub fn new(position: Position, cause: &str) -> Refusal {
        Refusal { position, cause: cause.chars().take(MAX_CAUSE_CHARS).collect() }
    }

    /// A parser's complaint about `text`. Parsers explain tabs and zero bytes badly, so those get our own words.
    pub fn of_parser(text: &str, position: Position, cause: &str) -> Refusal {
        let line = line_of(text, position.line);
        if line.contains('\0') {
            let cause = "this line has a zero byte; if the file is in UTF-16, save it as UTF-8";
            return Refusal::new(position, cause);
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        match indent.find('\t') {
            Some(tab) => Refusal::new(
                Position { column: tab + 1, ..position },
                "this line is indented with a tab; YAML needs spaces",
            ),
            None => Refusal::new(position, cause),
        }
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError::new(path, self.cause).at(self.position.line, self.position.column)
    }
}

/// The line of this number, counted from 1.
pub(super) fn line_of(text: &str, number: usize) -> &str {
    text.lines().nth(number.saturating_sub(1)).unwrap_or_default()
}
