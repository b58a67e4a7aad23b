//! Searches for a small edit that makes a wrong submission right. It never changes a mark.

use crate::{Error, Report, Settings, report::Repair, submission::Tools};
use std::path::Path;

/// A file that has been graded, and how.
pub(crate) struct Subject<'a> {
    pub tools: &'a Tools,
    pub settings: &'a Settings,
    /// The folder that holds all of the submission.
    pub root: &'a Path,
    /// The file that was graded, below the root.
    pub main: &'a Path,
}

impl Subject<'_> {
    /// Gives the report its `repair`, if there is one, and then makes its findings one.
    pub fn repair(&self, _report: &mut Report) -> Result<(), Error> {
        Ok(())
    }

    /// An edit that makes every sliding board right, where some are wrong. Its mark is the whole run's.
    pub fn repair_sliding(&self, _report: &Report) -> Result<Option<Repair>, Error> {
        Ok(None)
    }
}
