//! From failed groups to a mark.

use super::{
    Report, Status,
    groups::{Group, Selection},
    result::SectionMark,
};
use crate::{
    Error,
    spec::{Rubric, Section},
};
use std::collections::{BTreeMap, BTreeSet};

/// Sets the mark, the status and the cost of each finding. A group has failed if a finding lists
/// it, so that no mark is lost without a reason being shown.
pub(super) fn award(
    report: &mut Report,
    selection: &Selection,
    checked: &BTreeSet<Group>,
    rubric: &Rubric,
) -> Result<(), Error> {
    let graded = |group: &Group| group.section() != Section::Game || checked.contains(group);
    let groups: Vec<_> = selection.weights.iter().filter(|(group, _)| graded(group)).collect();
    let in_use = |section: &Section| groups.iter().any(|(group, _)| group.section() == *section);
    let sections: Vec<_> = Section::ALL.into_iter().filter(in_use).collect();
    if sections.is_empty() {
        let cause =
            "no group is left to grade; group ids look like merge/triple/left/4 or game/score/4";
        return Err(Error::Settings(cause.into()));
    }
    let mut causes = BTreeMap::<&str, f64>::new();
    for id in report.findings.iter().flat_map(|finding| &finding.groups) {
        *causes.entry(id).or_default() += 1.0;
    }

    let scale = Scale::of(rubric.total);
    let mut cost_per_cause = BTreeMap::new();
    let (mut moves_max, mut moves_lost) = (0.0, 0.0);
    report.sections = empty_sections(rubric, &sections);
    for (result, section) in report.sections.iter_mut().zip(sections) {
        let members = || groups.iter().filter(|(group, _)| group.section() == section);
        let whole: f64 = members().map(|(_, weight)| **weight).sum();
        let (mut lost, mut costs) = (0.0, Vec::new());
        for (group, weight) in members() {
            let (id, share) = (group.to_string(), result.max * **weight / whole);
            if let Some(count) = causes.get(id.as_str()) {
                lost += share;
                costs.push((id.clone(), share / count));
                report.groups.failed.push(id);
            } else {
                report.groups.passed.push(id);
            }
        }
        if section != Section::Game {
            (moves_max, moves_lost) = (moves_max + result.max, moves_lost + lost);
        } else if moves_lost > 0.0 {
            // Otherwise an engine that moves nothing could still have half of the mark.
            let per_mark_lost = (result.max - lost) / moves_max;
            lost += per_mark_lost * moves_lost;
            cost_per_cause.values_mut().for_each(|cost| *cost *= 1.0 + per_mark_lost);
            report
                .warnings
                .push("`game` marks are earned in proportion to those for the move".into());
        }
        cost_per_cause.extend(costs);
        result.mark = scale.after_losing(result.max, lost);
    }
    report.mark = scale.round(report.sections.iter().map(|section| section.mark).sum());
    if !report.groups.failed.is_empty() {
        report.status = Status::Fail;
        report.mark = report.mark.min(just_below(rubric.total));
    }
    for finding in &mut report.findings {
        let cost: f64 = finding.groups.iter().filter_map(|id| cost_per_cause.get(id)).sum();
        finding.cost = scale.round(cost).max(1.0 / scale.0);
    }
    report.findings.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    Ok(())
}

/// The best mark that a candidate with a wrong answer can have.
pub(super) fn just_below(total: f64) -> f64 {
    Scale::of(total).after_losing(total, f64::MIN_POSITIVE)
}

/// The sections with no marks yet. Their maxima add up to the total exactly.
pub(super) fn empty_sections(rubric: &Rubric, sections: &[Section]) -> Vec<SectionMark> {
    let scale = Scale::of(rubric.total);
    let mut weight_left: f64 = sections.iter().map(|&s| rubric.section_weight(s)).sum();
    let mut marks_left = rubric.total;
    let sections = sections.iter().map(|&section| {
        let weight = rubric.section_weight(section);
        let max = if weight > 0.0 { scale.round(marks_left * weight / weight_left) } else { 0.0 };
        (weight_left, marks_left) = (weight_left - weight, marks_left - max);
        SectionMark { name: section.name().into(), mark: 0.0, max }
    });
    sections.collect()
}

/// Steps per mark: 10 for a total of 100 or more, 100 for a total of 10 or more, and so on.
struct Scale(f64);

impl Scale {
    fn of(total: f64) -> Scale {
        let fine_enough =
            |steps: &f64| total * steps >= 1000.0 && (total * steps + 1e-7).fract() < 1e-6;
        Scale([10.0, 100.0, 1000.0].into_iter().find(fine_enough).unwrap_or(10_000.0))
    }

    fn round(&self, mark: f64) -> f64 {
        (mark * self.0).round() / self.0
    }

    /// Any loss costs at least one step, so that rounding never gives full marks.
    fn after_losing(&self, max: f64, lost: f64) -> f64 {
        let steps_lost = (lost * self.0).round().max(if lost > 0.0 { 1.0 } else { 0.0 });
        ((max * self.0).round() - steps_lost).max(0.0) / self.0
    }
}
