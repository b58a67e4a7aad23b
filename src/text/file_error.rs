//! An error that says where in a file its cause is.

use crate::engine::Board;
use std::{fmt, path::Path};

/// An input file that cannot be read or is malformed. It prints as `path:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: String,
    position: Option<(usize, usize)>,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: impl AsRef<Path>, cause: impl fmt::Display) -> FileError {
        let path = path.as_ref().display().to_string();
        FileError { path, position: None, cause: cause.to_string() }
    }

    /// Lines and columns count from 1.
    pub(crate) fn at(self, line: usize, column: usize) -> FileError {
        FileError { position: Some((line, column)), ..self }
    }

    /// Moves an error about a board's row or cell to that place in `text`, where the board starts
    /// after `skipped` lines.
    pub(crate) fn at_cell(self, text: &str, skipped: usize) -> FileError {
        let number_after = |word| {
            let digits = self.cause.split_once(word)?.1.split([' ', ',', ':']).next()?;
            digits.parse::<usize>().ok()?.checked_sub(1)
        };
        let lines = text.lines().zip(1..).skip(skipped);
        let rows =
            lines.flat_map(|(line, number)| line.split('/').map(move |row| (row, line, number)));
        let mut rows = rows.filter(|(row, ..)| !row.trim().is_empty());
        let Some((row, source, line)) = number_after("row ").and_then(|row| rows.nth(row)) else {
            return self;
        };
        let cell = number_after("column ").and_then(|column| Board::split_row(row).nth(column));
        // The cell is a part of the line, so their addresses give its place.
        let offset =
            cell.unwrap_or(row.trim_start()).as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        let column = source.get(..offset).map_or(1, |before| before.chars().count() + 1);
        self.at(line, column)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.path, self.cause),
            None => write!(f, "{}: {}", self.path, self.cause),
        }
    }
}
