//! A failed check, as a value.

use crate::{
    Error,
    grade::Settings,
    report::{Finding, text},
    spec::{Case, Profile},
};
use std::fmt;

/// Why [`check_move`](crate::check_move), [`check_game`](crate::check_game) or
/// [`check_invariants`](crate::check_invariants) did not
/// pass. It prints the boards and a YAML case, under `Debug` too, so `unwrap` and `?` show them.
#[derive(Clone)]
pub struct Mismatch {
    message: String,
    finding: Option<Box<Finding>>,
}

impl Mismatch {
    /// What was wrong, with its boards and its case. It is `None` if the check could not be made.
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_deref()
    }

    #[inline]
    pub(super) fn unless_none(
        finding: Option<Finding>,
        settings: &Settings,
    ) -> Result<(), Mismatch> {
        finding.map_or(Ok(()), |finding| Err(Mismatch::new(finding, settings.profile)))
    }

    #[cold]
    fn new(mut finding: Finding, profile: Profile) -> Mismatch {
        let mut message = text::for_an_author(&finding, profile);
        finding.replay = finding.replay.take().map(Case::self_named);
        if let Some(case) = &finding.replay {
            message +=
                &format!("\nas a case, to add at the end of a case file:\n\n{}", case.yaml_entry());
        }
        Mismatch { message, finding: Some(Box::new(finding)) }
    }

    pub(super) fn not_checked(cause: impl fmt::Display) -> Mismatch {
        Mismatch { message: format!("tilecheck could not check: {cause}"), finding: None }
    }
}

impl From<Error> for Mismatch {
    fn from(error: Error) -> Mismatch {
        Mismatch::not_checked(error)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Mismatch {}
