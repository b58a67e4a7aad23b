//! A list of groups that are known to fail, for an engine's own CI.

use super::{groups::Pattern, selection::Selection, settings::Settings};
use crate::{
    Error,
    report::{Groups, KnownOutcome, Report, Status},
    text::{self, FileError},
};
use std::path::Path;

/// The first line of the file. It may be left out.
const HEADER: &str = "format: 1";

/// A file that lists the groups which failed in this report.
pub(crate) fn render(report: &Report) -> String {
    let ids = report.groups.failed.iter().map(String::as_str);
    [HEADER].into_iter().chain(ids).flat_map(|line| [line, "\n"]).collect()
}

/// One pattern on each line. `#` starts a comment.
#[derive(Clone, Debug)]
pub(crate) struct KnownFailures(Vec<String>);

impl KnownFailures {
    pub fn load(path: &Path) -> Result<KnownFailures, FileError> {
        let mut entries = Vec::new();
        for (line, number) in text::normalize(&text::read(path, text::MAX_MIB)?).lines().zip(1..) {
            match line.split('#').next().unwrap_or_default().trim() {
                "" | HEADER => {}
                entry if entry.contains([' ', ':']) => {
                    let cause =
                        format!("expected a group id such as merge/triple/left/4, or `{HEADER}`");
                    return Err(FileError::new(path, cause).at(number, 1));
                }
                entry => entries.push(entry.into()),
            }
        }
        Ok(KnownFailures(entries))
    }

    /// Adds to a report how it compares with the list. Work that does not build has no groups.
    pub fn judge(&self, report: Report, settings: &Settings) -> Result<Report, Error> {
        if report.status == Status::BuildError {
            return Ok(report);
        }
        let mut domain = settings.validate()?;
        domain.sizes.extend(&report.sizes);
        let selection = Selection::new(settings, &domain);
        Ok(Report { known_failures: Some(self.compare(&report, &selection)), ..report })
    }

    fn compare(&self, report: &Report, selection: &Selection) -> KnownOutcome {
        let patterns: Vec<_> = self.0.iter().map(|entry| Pattern::new(entry)).collect();
        let listed = |id: &String| patterns.iter().any(|pattern| pattern.matches(id));
        let Groups { passed, failed, .. } = &report.groups;
        // An entry for a group that `--only` ruled out is not stale.
        let left_out: Vec<_> = selection.left_out.iter().map(ToString::to_string).collect();
        let used = |pattern: &Pattern| {
            passed.iter().chain(failed).chain(&left_out).any(|id| pattern.matches(id))
        };
        let unmatched = self.0.iter().zip(&patterns).filter(|(_, pattern)| !used(pattern));
        let (expected, unexpected_failures) = failed.iter().cloned().partition(listed);
        KnownOutcome {
            expected,
            unexpected_failures,
            unexpected_passes: passed.iter().filter(|id| listed(id)).cloned().collect(),
            unmatched: unmatched.map(|(entry, _)| entry.clone()).collect(),
        }
    }
}
