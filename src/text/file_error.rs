//! An error that says where in a file its cause is.

use super::Position;
use std::{fmt, path::Path};

/// An input file that cannot be read or is malformed. It prints as `path:line:column: cause`.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: String,
    position: Option<Position>,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: impl AsRef<Path>, cause: impl fmt::Display) -> FileError {
        let path = path.as_ref().display().to_string();
        FileError { path, position: None, cause: cause.to_string() }
    }

    /// Lines and columns count from 1.
    pub(crate) fn at(self, line: usize, column: usize) -> FileError {
        FileError { position: Some(Position { line, column }), ..self }
    }

    /// Adds the place of a board's row or cell, if the error is about one.
    #[cfg(feature = "cli")]
    pub(crate) fn at_cell(self, position: Option<Position>) -> FileError {
        FileError { position, ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some(Position { line, column }) => {
                write!(f, "{}:{line}:{column}: {}", self.path, self.cause)
            }
            None => write!(f, "{}: {}", self.path, self.cause),
        }
    }
}

/// The same as `Display`, because a test that loads cases will `unwrap` it.
impl fmt::Debug for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
