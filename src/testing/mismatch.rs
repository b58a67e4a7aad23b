//! A failed check, as a value.

use crate::{
    Error,
    report::{
        Finding,
        text::{self, Colour},
    },
    spec::{Case, Profile},
};
use std::fmt;

/// Why [`check_move`](crate::check_move) or [`check_invariants`](crate::check_invariants) did not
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

    pub(super) fn new(mut finding: Finding, profile: Profile) -> Mismatch {
        let mut message = text::without_marks(&finding, profile, Colour::Off);
        if let (Some(board), Some(direction)) = (finding.before(), finding.direction) {
            let mut case = Case::named_for_move(board, direction, profile);
            if let Some(score) = finding.case().and_then(Case::score) {
                case = case.with_score(score);
            }
            message += &format!("\nas a case:\n\n{}", case.to_yaml());
            finding.replay = Some(case);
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
