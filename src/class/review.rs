//! Why a person should look at a mark. Each reason carries its evidence.
//!
//! To add one: a variant here, its wording in `Display`, and its test in [`of_graded`]. What that
//! gives is stored with the result, so evidence that takes another build is gathered only once.

use crate::{
    Report,
    invariant::Invariant,
    submission::files::{Unmarked, Work},
    text::some_of,
};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub(super) enum Review {
    DoesNotBuild {
        first_error: String,
    },
    /// The same board got different answers, so another run could give another mark.
    Unrepeatable {
        cost: f64,
    },
    /// Marks were lost, and some source files or archives could not be unpacked.
    LeftOut {
        files: Vec<String>,
    },
    /// The folder looks like that of a section, and not of one student.
    SeveralStudents,
    Missing {
        cause: String,
    },
    Ambiguous {
        cause: String,
    },
    Refused {
        cause: String,
    },
    Error {
        cause: String,
    },
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Review::DoesNotBuild { first_error } => write!(f, "does not build: {first_error}"),
            Review::Unrepeatable { cost } => {
                write!(f, "unrepeatable: the same board got different answers, which cost {cost}")
            }
            Review::LeftOut { files } => write!(f, "graded without {}", some_of(files)),
            Review::SeveralStudents => write!(f, "may hold several students' work; see --depth"),
            Review::Missing { cause } => write!(f, "missing: {cause}"),
            Review::Ambiguous { cause } => write!(f, "ambiguous: {cause}"),
            Review::Refused { cause } => write!(f, "refused: {cause}"),
            Review::Error { cause } => write!(f, "error: {cause}"),
        }
    }
}

/// Full marks leave no doubt, and cost nothing here.
pub(super) fn of_graded(report: &Report, work: &Work) -> Vec<Review> {
    let mut reasons = Vec::new();
    if report.conforms() {
        return reasons;
    }
    if let Some(error) = first_error(report) {
        reasons.push(Review::DoesNotBuild { first_error: error.into() });
    }
    let repeatable = Invariant::Repeatable.to_string();
    if let Some(finding) = report.findings.iter().find(|it| it.invariants.contains(&repeatable)) {
        reasons.push(Review::Unrepeatable { cost: finding.cost });
    }
    let files = work.left_out();
    if !files.is_empty() {
        reasons.push(Review::LeftOut { files });
    }
    reasons
}

pub(super) fn of_unmarked(unmarked: &Unmarked) -> Review {
    let cause = unmarked.to_string();
    match unmarked {
        Unmarked::Missing(_) => Review::Missing { cause },
        Unmarked::Ambiguous(_) => Review::Ambiguous { cause },
        Unmarked::Refused(_) => Review::Refused { cause },
        Unmarked::Error(_) => Review::Error { cause },
    }
}

/// The line of the build's messages that says most. A compiler starts with its first error, and a
/// traceback ends with its own.
pub(super) fn first_error(report: &Report) -> Option<&str> {
    let messages = report.build_messages.as_deref()?;
    let signs = ["error:", "Error:", "error[", "undefined reference"];
    let is_error = |line: &&str| signs.iter().any(|sign| line.contains(sign));
    let mut unindented = messages.lines().filter(|line| !line.is_empty() && !line.starts_with(' '));
    messages.lines().find(is_error).or(unindented.next_back()).map(str::trim)
}
