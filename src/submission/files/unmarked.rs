//! Why a student has no mark.

use crate::{Error, candidate::Untried};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unmarked {
    #[error("{1}")]
    Untried(Untried, String),
    /// The fault is tilecheck's or the machine's. It is never stored, so the next run tries again.
    #[error(transparent)]
    Error(#[from] Error),
}
