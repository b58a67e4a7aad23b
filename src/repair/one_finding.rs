//! What one edit mends has one cause, and so one finding.

use crate::{Finding, Report, report::Scope};
use std::collections::BTreeSet;

/// `mended` is the report on the edited text. It may still have findings that are not marked.
pub(super) fn merge(report: &mut Report, mended: &Report) {
    let remains = |finding: &Finding| mended.findings.iter().any(|it| it.title == finding.title);
    let (others, mut cured): (Vec<_>, Vec<_>) =
        std::mem::take(&mut report.findings).into_iter().partition(remains);
    if cured.is_empty() {
        report.findings = others;
        return;
    }
    let mut one = cured.remove(0);
    // A hint that was drawn from symptoms may be about code that is right.
    if !cured.is_empty() || one.faults.is_empty() {
        one.hint = None;
    }
    if !cured.is_empty() {
        (one.condition, one.happens) = (None, None);
        one.cost = (100.0 * (report.max - report.mark)).round() / 100.0;
        let mut spots = BTreeSet::new();
        for Scope { directions, sizes } in cured.iter().chain([&one]).flat_map(|it| &it.scope) {
            spots.extend(
                directions.iter().flat_map(|&way| sizes.iter().map(move |&size| (way, size))),
            );
        }
        if !spots.is_empty() {
            one.scope = Scope::covering(&spots);
        }
    }
    for other in cured {
        for (all, more) in [(&mut one.groups, other.groups), (&mut one.cases, other.cases)] {
            let known = BTreeSet::from_iter(all.clone());
            all.extend(more.into_iter().filter(|it| !known.contains(it)));
        }
    }
    report.findings = [vec![one], others].concat();
}
