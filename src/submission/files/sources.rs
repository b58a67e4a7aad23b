//! A student's source files as text, for a person to read.

use super::{entry::HandedIn, unmarked::Unmarked, unpack::Unpacked, work::Work};
use crate::text::{self, FileError};
use std::path::Path;

const MAX_MIB: u64 = 1;

/// The files stay in their temporary folder until this is dropped.
pub(crate) struct Sources(Unpacked);

impl Sources {
    /// It need not be known which of them to grade.
    pub fn unpack(handed_in: &[HandedIn]) -> Result<Sources, Unmarked> {
        Work::unpack(handed_in).map(Sources)
    }

    pub fn of(work: Work) -> Sources {
        Sources(work.files)
    }

    /// Every file, by its path below the root.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.digests.keys().map(AsRef::as_ref)
    }

    pub fn text(&self, path: &Path) -> Result<String, FileError> {
        Ok(text::source(&text::read(&self.0.root().join(path), MAX_MIB)?))
    }
}
