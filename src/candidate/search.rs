//! A request for a coverage-guided search of a candidate's own code.

use crate::{Error, engine::Tile};
use std::time::Duration;

/// It is `pub` so that a method of `Candidate` can take it. It cannot be named from outside.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command searches"))]
pub struct Search {
    pub(crate) sizes: Vec<usize>,
    pub(crate) smallest: Tile,
    pub(crate) largest: Tile,
    pub(crate) seed: u64,
    /// It starts after any build.
    pub(crate) time: Duration,
}

impl Search {
    pub(crate) fn unsupported() -> Error {
        Error::Settings("--guided is for a C or C++ file; fuzz anything else without it".into())
    }
}
