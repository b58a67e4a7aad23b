//! From verdicts to a mark.

use super::verdicts::{Judged, Verdicts};
use crate::{
    report::{Finding, SectionMark, Verdict},
    spec::{Check, Rubric, Section},
};
use std::collections::BTreeMap;

pub(super) struct Marks {
    pub mark: f64,
    pub sections: Vec<SectionMark>,
    /// What each group that did not pass has cost, by its id.
    losses: BTreeMap<String, f64>,
    /// Whether wrong moves have cost `game` marks too.
    game_is_scaled: bool,
    scale: Scale,
}

pub(super) fn award(verdicts: &Verdicts, rubric: &Rubric) -> Marks {
    let members = |section: Section| -> Vec<&Judged> {
        verdicts.0.iter().filter(|judged| judged.group.section() == section).collect()
    };
    let in_use: Vec<_> =
        Section::ALL.into_iter().filter(|&section| !members(section).is_empty()).collect();
    let scale = Scale::of(rubric.total);
    let mut sections = empty_sections(rubric, &in_use, part_of_the_game(verdicts, rubric));
    let mut losses = BTreeMap::<String, f64>::new();
    let mut game_is_scaled = false;
    let mut max_for_moves = 0.0;
    let mut lost_to_rounding = 0.0;
    for (result, section) in sections.iter_mut().zip(in_use) {
        let own_losses = losses_among(&members(section), result.max);
        let mut lost: f64 = own_losses.values().sum();
        if section != Section::Game {
            max_for_moves += result.max;
        } else if !losses.is_empty() && max_for_moves > 0.0 {
            // Game marks are earned in proportion to those for the move. Otherwise an engine that
            // moves nothing could still have half of the mark.
            let per_mark_lost = (result.max - lost) / max_for_moves;
            for loss in losses.values_mut() {
                lost += *loss * per_mark_lost;
                *loss *= 1.0 + per_mark_lost;
            }
            game_is_scaled = true;
            // So that half of the moves earn exactly half, however the sections were rounded.
            lost = (lost - lost_to_rounding).max(f64::MIN_POSITIVE);
        }
        losses.extend(own_losses);
        result.mark = scale.after_losing(result.max, lost);
        lost_to_rounding += result.max - result.mark - lost;
    }
    let mut mark = scale.round(sections.iter().map(|section| section.mark).sum());
    if !verdicts.all_passed() {
        mark = mark.min(just_below(rubric.total));
    }
    Marks { mark, sections, losses, game_is_scaled, scale }
}

/// The part of the `game` section's marks that is at stake. Where the rubric does not say which
/// checks are marked, each is worth what it would be in a whole game, however few others there are.
fn part_of_the_game(verdicts: &Verdicts, rubric: &Rubric) -> f64 {
    if rubric.checks.is_some() {
        return 1.0;
    }
    (verdicts.checks().len() as f64 / Check::OF_A_WHOLE_GAME as f64).min(1.0)
}

/// What each group loses of the `max` marks that these groups share.
fn losses_among(groups: &[&Judged], max: f64) -> BTreeMap<String, f64> {
    let whole: f64 = groups.iter().map(|judged| judged.weight).sum();
    let lost = groups.iter().filter(|judged| judged.verdict != Verdict::Passed);
    lost.map(|judged| {
        (judged.group.to_string(), (1.0 - judged.earned) * max * judged.weight / whole)
    })
    .collect()
}

impl Marks {
    /// Shares each group's loss among the findings that list it, and puts the costliest first.
    pub fn price(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        let mut causes = BTreeMap::<String, f64>::new();
        for id in findings.iter().flat_map(|finding| &finding.groups) {
            *causes.entry(id.clone()).or_default() += 1.0;
        }
        for finding in &mut findings {
            let share = |id: &String| self.losses.get(id).map_or(0.0, |loss| loss / causes[id]);
            let cost = finding.groups.iter().map(share).sum();
            if finding.groups.iter().any(|id| self.losses.contains_key(id)) {
                finding.cost = self.scale.round(cost).max(self.scale.step());
            }
        }
        findings.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        findings
    }

    pub fn warnings(&self) -> Vec<String> {
        if self.game_is_scaled {
            vec!["`game` marks are earned in proportion to those for the move".into()]
        } else {
            Vec::new()
        }
    }
}

/// The best mark that a candidate with a wrong answer can have.
fn just_below(total: f64) -> f64 {
    Scale::of(total).after_losing(total, f64::MIN_POSITIVE)
}

/// The sections with no marks yet. Their maxima add up to the total exactly.
/// What `game` does not get of its full share goes to the others.
pub(super) fn empty_sections(
    rubric: &Rubric,
    sections: &[Section],
    part_of_the_game: f64,
) -> Vec<SectionMark> {
    let scale = Scale::of(rubric.total);
    let mut weights: Vec<f64> = sections.iter().map(|&s| rubric.section_weight(s)).collect();
    if let ([.., Section::Game], [moves @ .., game]) = (sections, &mut weights[..])
        && !moves.is_empty()
    {
        let for_moves: f64 = moves.iter().sum();
        let share = part_of_the_game * *game / (for_moves + *game);
        *game = for_moves * share / (1.0 - share);
    }
    let mut weight_left: f64 = weights.iter().sum();
    let mut marks_left = rubric.total;
    let mut results = Vec::new();
    for (&section, weight) in sections.iter().zip(weights) {
        let max = if weight > 0.0 { scale.round(marks_left * weight / weight_left) } else { 0.0 };
        weight_left -= weight;
        marks_left -= max;
        results.push(SectionMark { name: section.name().into(), mark: 0.0, max });
    }
    results
}

/// How finely marks are rounded: to a thousandth of the total or finer.
#[derive(Clone, Copy)]
struct Scale {
    steps_per_mark: f64,
}

impl Scale {
    const LEAST_STEPS_IN_ALL: f64 = 1000.0;
    /// Allows for totals such as 7.1, which no float holds exactly.
    const TOLERANCE: f64 = 1e-6;

    fn of(total: f64) -> Scale {
        for steps_per_mark in [10.0, 100.0, 1000.0] {
            let steps = total * steps_per_mark;
            if steps >= Self::LEAST_STEPS_IN_ALL && (steps - steps.round()).abs() < Self::TOLERANCE
            {
                return Scale { steps_per_mark };
            }
        }
        Scale { steps_per_mark: 10_000.0 }
    }

    fn step(self) -> f64 {
        1.0 / self.steps_per_mark
    }

    fn steps(self, mark: f64) -> f64 {
        (mark * self.steps_per_mark).round()
    }

    fn round(self, mark: f64) -> f64 {
        self.steps(mark) / self.steps_per_mark
    }

    /// Any loss costs at least one step, so that rounding never gives full marks.
    fn after_losing(self, max: f64, lost: f64) -> f64 {
        let steps_lost = if lost > 0.0 { self.steps(lost).max(1.0) } else { 0.0 };
        (self.steps(max) - steps_lost).max(0.0) / self.steps_per_mark
    }
}

#[test]
fn any_loss_costs_a_step_and_no_loss_goes_below_nothing() {
    for (total, best) in [(1.0, 0.999), (12.5, 12.49), (7.125, 7.124), (1000.0, 999.9)] {
        let marks = [0.0, 1e-9, 2.0 * total].map(|lost| Scale::of(total).after_losing(total, lost));
        assert_eq!(marks, [total, best, 0.0]);
    }
}

#[test]
fn the_sections_add_up_to_the_total_however_much_of_the_game_is_at_stake() {
    let maxima = |part| {
        let sections = empty_sections(&Rubric::default(), &Section::ALL, part);
        Vec::from_iter(sections.iter().map(|section| section.max))
    };
    assert_eq!(maxima(1.0), [35.0, 15.0, 50.0]);
    assert_eq!(maxima(0.5), [52.5, 22.5, 25.0]);
}
