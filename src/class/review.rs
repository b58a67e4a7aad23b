//! Why a person should look at a mark. Each reason carries its evidence.
//!
//! To add one: a variant here, its wording in `Display`, and its test in [`of_graded`]. What that
//! gives is stored with the result, so evidence that takes another build is gathered only once.

use crate::{
    Error, Report,
    candidate::FailureKind,
    invariant::Invariant,
    report::Finding,
    submission::{Marker, files::Work},
    text::some_of,
};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub(super) enum Review {
    DoesNotBuild {
        first_error: String,
        #[serde(default)]
        other_compiler: Option<OtherCompiler>,
    },
    /// These operations were denied where it went wrong.
    Confinement { denied: Vec<String> },
    /// The rules set no limit on speed, so it may be right.
    TimeLimit { place: Option<String>, cost: f64 },
    /// An index was out of range, which may have done no harm.
    BoundsCheck {
        /// As `game.h:27`.
        place: Option<String>,
        mark_without: f64,
    },
    /// One crash cost most of the sliding marks. Of a sample of sliding boards, so many are right.
    CostlyCrash { place: Option<String>, right: u64, asked: u64 },
    /// It can hardly slide, through a shipped adapter that nobody named.
    AdapterMayNotFit { adapter: String },
    /// The same board got different answers, so another run could give another mark.
    Unrepeatable { cost: f64 },
    /// Marks were lost, and some source files or archives could not be unpacked.
    LeftOut { files: Vec<String> },
    /// The folder looks like that of a section, and not of one student.
    SeveralStudents,
    /// It has no mark.
    Unmarked { status: String, cause: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct OtherCompiler {
    name: String,
    /// `None` if it does not build with this one either.
    mark: Option<f64>,
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Review::DoesNotBuild { first_error, other_compiler } => {
                write!(f, "does not build: {first_error}")?;
                match other_compiler {
                    Some(OtherCompiler { name, mark: Some(mark) }) => {
                        write!(f, " (it builds with {name}, and then gets {mark})")
                    }
                    Some(OtherCompiler { name, mark: None }) => write!(f, " (nor with {name})"),
                    None => Ok(()),
                }
            }
            Review::Confinement { denied } => {
                write!(f, "confinement may have cost marks: it denied {}", denied.join(" and "))
            }
            Review::TimeLimit { place, cost } => {
                write!(
                    f,
                    "a time limit stopped it{}, which cost {cost}: it may be only slow",
                    at(place)
                )
            }
            Review::BoundsCheck { place, mark_without } => {
                let at = at(place);
                write!(f, "a bounds check stopped it{at}: without them it gets {mark_without}")
            }
            Review::CostlyCrash { place, right, asked } => write!(
                f,
                "one crash{} cost most of the sliding marks: {right} of {asked} sliding boards \
                 tried are right ({}%)",
                at(place),
                100 * right / asked.max(&1)
            ),
            Review::AdapterMayNotFit { adapter } => write!(
                f,
                "the adapter may not fit: {adapter} was chosen by names alone, and half or more of \
                 the sliding marks are lost"
            ),
            Review::Unrepeatable { cost } => {
                write!(f, "unrepeatable: the same board got different answers, which cost {cost}")
            }
            Review::LeftOut { files } => write!(f, "graded without {}", some_of(files)),
            Review::SeveralStudents => write!(f, "may hold several students' work; see --depth"),
            Review::Unmarked { status, cause } => write!(f, "{status}: {cause}"),
        }
    }
}

fn at(place: &Option<String>) -> String {
    place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default()
}

fn place(finding: &Finding) -> Option<String> {
    finding.location.as_ref().map(|at| format!("{}:{}", at.file, at.line))
}

/// Full marks leave no doubt, and cost nothing here.
pub(super) fn of_graded(
    report: &Report,
    work: &Work,
    marker: &Marker<'_>,
) -> Result<Vec<Review>, Error> {
    let mut reasons = Vec::new();
    if report.conforms() {
        return Ok(reasons);
    }
    if !report.denied.is_empty() {
        reasons.push(Review::Confinement { denied: report.denied.clone() });
    }
    reasons.extend(time_limit(report));
    if let Some(error) = first_error(report) {
        let other_compiler = marker.grade_with_other_compiler(work)?.map(|(name, other)| {
            let mark = if other.build_messages.is_none() { Some(other.mark()) } else { None };
            OtherCompiler { name: name.into(), mark }
        });
        reasons.push(Review::DoesNotBuild { first_error: error.into(), other_compiler });
    }
    let (out_of_range, ..) = FailureKind::OutOfRange.describe();
    if let Some(finding) = report.findings.iter().find(|it| it.failure() == Some(out_of_range))
        && let Some(unchecked) = marker.grade_without_bounds_checks(work)?
    {
        reasons.push(Review::BoundsCheck { place: place(finding), mark_without: unchecked.mark() });
    }
    for finding in &report.findings {
        if let Some(share) = finding.sliding {
            let place = place(finding);
            reasons.push(Review::CostlyCrash { place, right: share.right, asked: share.asked });
        }
    }
    if let (Some(adapter), None) = (&report.adapter, &marker.tools.adapter)
        && report.can_hardly_slide()
    {
        reasons.push(Review::AdapterMayNotFit { adapter: adapter.clone() });
    }
    let repeatable = Invariant::Repeatable.to_string();
    if let Some(finding) = report.findings.iter().find(|it| it.invariants.contains(&repeatable)) {
        reasons.push(Review::Unrepeatable { cost: finding.cost });
    }
    let files = work.left_out();
    if !files.is_empty() {
        reasons.push(Review::LeftOut { files });
    }
    Ok(reasons)
}

fn time_limit(report: &Report) -> Option<Review> {
    let is = |finding: &Finding, kind: FailureKind| finding.failure() == Some(kind.describe().0);
    let forfeits = |finding: &Finding| {
        finding.groups.iter().any(|group| report.groups.not_asked.contains(group))
    };
    // Crashes forfeit groups too, once they have been slow for too long.
    let stopped = Vec::from_iter(report.findings.iter().filter(|it| {
        is(it, FailureKind::Hang)
            || is(it, FailureKind::Flood)
            || (it.failure().is_some() && !is(it, FailureKind::OutOfMemory) && forfeits(it))
    }));
    let cost = (100.0 * stopped.iter().map(|it| it.cost).sum::<f64>()).round() / 100.0;
    Some(Review::TimeLimit { place: place(stopped.first()?), cost })
}

/// The line of the build's messages that says most. A traceback gives its error after the frames,
/// which are indented, and any advice of ours comes last.
pub(super) fn first_error(report: &Report) -> Option<&str> {
    let messages = report.build_messages.as_deref()?;
    let signs = ["error:", "Error:", "error[", "undefined reference"];
    let is_error = |line: &&str| signs.iter().any(|sign| line.contains(sign));
    let is_statement =
        |line: &&str| !line.is_empty() && !line.starts_with(' ') && !line.starts_with("Traceback");
    messages.lines().find(is_error).or(messages.lines().find(is_statement)).map(str::trim)
}
