//! What a repair is looked for in.

use crate::{Settings, submission::Tools};
use std::path::Path;

/// A file that has been graded, and how.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub tools: &'a Tools,
    pub settings: &'a Settings,
    /// The folder that holds all of the submission.
    pub root: &'a Path,
    /// The file that was graded, below the root.
    pub main: &'a Path,
}
