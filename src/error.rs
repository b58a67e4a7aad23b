//! Why tilecheck itself could not give a verdict.

use crate::text::FileError;
use std::io;

/// A fault of the input, of tilecheck or of its machine. A candidate's fault is never an `Error`:
/// it is a verdict in the [`Report`](crate::Report).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input file is unreadable or malformed.
    #[error(transparent)]
    File(#[from] FileError),
    /// The settings ask for something that cannot be done.
    #[error("{0}")]
    Settings(String),
    /// A program does not speak the protocol.
    #[error("the adapter is broken: {0}")]
    Adapter(String),
    /// The machine cannot do the work: there is no compiler, say, or it was killed.
    #[error("{0}")]
    Machine(String),
    /// An operation of the system failed.
    #[error("cannot {action}: {source}")]
    Io {
        /// What was being done.
        action: String,
        /// What the system said.
        source: io::Error,
    },
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// For `map_err`: says what was being done.
    pub(crate) fn io<E: Into<io::Error>>(action: impl Into<String>) -> impl FnOnce(E) -> Error {
        move |source| Error::Io { action: action.into(), source: source.into() }
    }
}
