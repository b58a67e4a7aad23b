//! Why a student has no mark.

use crate::Error;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unmarked {
    /// No file defines the function.
    #[error("{0}")]
    Missing(String),
    /// Different files could be the one to grade.
    #[error("{0}")]
    Ambiguous(String),
    /// The work may be in something that is unsafe, damaged or too large.
    #[error("{0}")]
    Refused(String),
    /// The fault is tilecheck's or the machine's. It is never stored, so the next run tries again.
    #[error(transparent)]
    Error(#[from] Error),
}
