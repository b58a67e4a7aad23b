//! A request for a coverage-guided search of a candidate's own code.

use crate::{Error, engine::Tile};
use std::time::Duration;

pub(crate) struct Search {
    pub sizes: Vec<usize>,
    pub smallest: Tile,
    pub largest: Tile,
    pub seed: u64,
    /// It starts after any build.
    pub time: Duration,
}

impl Search {
    pub fn unsupported() -> Error {
        Error::Settings("--guided is for a C or C++ file; fuzz anything else without it".into())
    }
}
