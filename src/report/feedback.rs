//! How much of a report its reader is shown.

use crate::Report;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Feedback {
    /// Marks, faults, boards and captured output
    Full,
    /// Marks, mistakes and hints, but no boards, for marking with a private --seed
    Summary,
}

impl Feedback {
    pub fn apply(self, report: Report) -> Report {
        match self {
            Feedback::Full => report,
            Feedback::Summary => report.summarised(),
        }
    }
}
