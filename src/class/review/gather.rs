//! Finds the reasons that one report gives, and searches for its repair.

use super::reason::{OtherCompiler, Review};
use crate::{
    Error, Report,
    candidate::FailureKind,
    faults::Fault,
    invariant::Invariant,
    repair::Subject,
    report::{Finding, Repair},
    spec::Section,
    submission::{Marker, files::Work},
};

/// A repair is worth a look when the mark is under this share of the total.
const LOW_MARK: f64 = 0.7;

/// Gives the report its repair too, if that is to be searched for. Full marks leave no doubt, and
/// cost nothing here.
pub(in crate::class) fn of_graded(
    report: &mut Report,
    work: &Work,
    marker: &Marker<'_>,
    searches: bool,
) -> Result<Vec<Review>, Error> {
    if report.conforms() {
        return Ok(Vec::new());
    }
    // These come first, because a repair makes the findings one.
    let doubts = doubts(report, work, marker)?;
    let mut sliding = None;
    if searches {
        let Marker { tools, settings, .. } = marker;
        let subject =
            Subject { tools, settings, root: &work.root(), main: &marker.main_of(work, report) };
        subject.repair(report)?;
        if report.repair.is_none() && !report.has_all_of(Section::Slide) {
            match subject.repair_sliding(report) {
                Ok(found) => sliding = found,
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                // The mark stands without it.
                Err(error) => {
                    report.warnings.push(format!("no repair of the sliding was sought: {error}"))
                }
            }
        }
    }
    Ok(with_near_miss(doubts, report, sliding))
}

/// Puts a near miss first, and takes away the guesses that it settles.
pub(super) fn with_near_miss(
    mut doubts: Vec<Review>,
    report: &Report,
    sliding: Option<Repair>,
) -> Vec<Review> {
    // In binary, exactly 70% of a total can come out a little under.
    let is_low = report.mark / report.max < LOW_MARK - 1e-9;
    let is_spelling = doubts.iter().any(|it| matches!(it, Review::Spelling { .. }));
    let near_miss = match (&report.repair, sliding) {
        (Some(repair), _) if is_low || is_spelling => Review::NearMiss { repair: repair.clone() },
        (None, Some(repair)) if repair.mark > report.mark => Review::SlidingNearMiss { repair },
        _ => return doubts,
    };
    doubts.retain(|it| !matches!(it, Review::CostlyCrash { .. } | Review::AdapterMayNotFit { .. }));
    doubts.insert(0, near_miss);
    doubts
}

fn doubts(report: &Report, work: &Work, marker: &Marker<'_>) -> Result<Vec<Review>, Error> {
    let mut reasons = Vec::from_iter(spelling(report));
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
    if let Some(finding) = costly(report).find(|it| fails_by(it, FailureKind::OutOfRange))
        && let Some(unchecked) = marker.grade_without_bounds_checks(work)?
        && unchecked.mark() > report.mark()
    {
        reasons.push(Review::BoundsCheck { place: place(finding), mark_without: unchecked.mark() });
    }
    for finding in costly(report) {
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
    reasons.extend(report.binding.clone().map(|binding| Review::FoundBinding { binding }));
    let repeatable = Invariant::Repeatable.to_string();
    if let Some(finding) = costly(report).find(|it| it.invariants.contains(&repeatable)) {
        reasons.push(Review::Unrepeatable { cost: finding.cost });
    }
    let files = work.left_out();
    if !files.is_empty() {
        reasons.push(Review::LeftOut { files });
    }
    Ok(reasons)
}

/// A finding about a check that is not marked leaves nothing to decide.
fn costly(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings.iter().filter(|finding| finding.cost > 0.0)
}

fn fails_by(finding: &Finding, kind: FailureKind) -> bool {
    let (id, ..) = kind.describe();
    finding.failure() == Some(id)
}

fn place(finding: &Finding) -> Option<String> {
    finding.location.as_ref().map(|at| format!("{}:{}", at.file, at.line))
}

fn cost(findings: &[&Finding]) -> f64 {
    (100.0 * findings.iter().map(|finding| finding.cost).sum::<f64>()).round() / 100.0
}

pub(super) fn spelling(report: &Report) -> Option<Review> {
    let spelling = Fault::known("bad-spelling").id;
    let findings = Vec::from_iter(costly(report));
    if findings.is_empty() || !findings.iter().all(|finding| finding.faults().eq([spelling])) {
        return None;
    }
    Some(Review::Spelling { cost: cost(&findings) })
}

fn time_limit(report: &Report) -> Option<Review> {
    let forfeits = |finding: &Finding| {
        finding.groups.iter().any(|group| report.groups.not_asked.contains(group))
    };
    // Crashes forfeit groups too, once they have been slow for too long.
    let stopped = Vec::from_iter(costly(report).filter(|it| {
        fails_by(it, FailureKind::Hang)
            || fails_by(it, FailureKind::Flood)
            || (it.failure().is_some() && !fails_by(it, FailureKind::OutOfMemory) && forfeits(it))
    }));
    Some(Review::TimeLimit { place: place(stopped.first()?), cost: cost(&stopped) })
}

/// The line of the build's messages that says most. A traceback gives its error after the frames,
/// which are indented, and any advice of ours comes last.
pub(in crate::class) fn first_error(report: &Report) -> Option<&str> {
    let messages = report.build_messages.as_deref()?;
    let signs = ["error:", "Error:", "error[", "undefined reference"];
    let is_error = |line: &&str| signs.iter().any(|sign| line.contains(sign));
    let is_statement =
        |line: &&str| !line.is_empty() && !line.starts_with(' ') && !line.starts_with("Traceback");
    messages.lines().find(is_error).or(messages.lines().find(is_statement)).map(str::trim)
}
