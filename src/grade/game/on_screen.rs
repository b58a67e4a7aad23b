//! The referee's rulings on all but the move, in a game that was only watched.

use super::{
    known::Known,
    referee::{Transition, valid_board},
    spawning,
    statistics::Count,
    violation::{Mistake, Violation},
};
use crate::{
    candidate::{Query, Reply, Step},
    engine::{Board, Direction},
    grade::{observation::Change, terms::Terms},
    report::{Finding, SpawnRate, SpawnedBy, grid},
    spec::{Goal, Profile},
};
use std::collections::BTreeMap;

/// How often a mistake must be seen, with no doubt about the boards, before it is a finding.
pub(crate) const SIGHTINGS: usize = 3;

#[derive(Default)]
pub(in crate::grade) struct Rulings {
    /// Each with the number of the step that it shows.
    pub findings: Vec<(Finding, Option<usize>)>,
    pub unexplained: usize,
    pub rate: Option<SpawnRate>,
}

/// Each step has the states before and after it, and whether it is vouched for.
pub(in crate::grade) fn judge(
    steps: &[(Direction, [Reply; 2], bool)],
    terms: &Terms,
    has_wrong_moves: bool,
) -> Rulings {
    let mut rulings = Rulings::default();
    let mut sightings = BTreeMap::<Mistake, Vec<Option<(Finding, Option<usize>)>>>::new();
    let mut fours = Count { hits: 0, draws: 0 };
    for (number, (direction, [then, now], is_vouched_for)) in steps.iter().enumerate() {
        let (Some(before), Some(after)) = (valid_board(then), &now.board) else { continue };
        let due = before.shift(*direction);
        let new_tile = Change::between(&due.board, after).and_then(|change| change.new_tile());
        if let (Some((_, tile)), true) = (new_tile, due.moved) {
            fours.draws += 1;
            fours.hits += u64::from(tile == 4);
        }
        let transition = Transition { step: Step::Shift(*direction), then, now };
        let mut violations =
            transition.judge(terms, &Known::nothing(before.size())).inspection.violations;
        // A wrong move can look like a right one with the wrong new tiles, or the wrong score.
        violations.retain(|_| !has_wrong_moves || new_tile.is_some());
        for violation in violations {
            let finding = transition.shown_in(violation.finding(), "", "", terms);
            let sighting = is_vouched_for.then_some((finding, Some(number)));
            sightings.entry(violation.mistake).or_default().push(sighting);
        }
    }
    for all in sightings.into_values() {
        if all.iter().flatten().count() >= SIGHTINGS {
            rulings.findings.extend(all.into_iter().flatten().next());
        } else {
            rulings.unexplained += all.len();
        }
    }
    if fours.draws > 0 {
        rulings.rate = Some(spawning::measured(fours, SpawnedBy::Move));
        let violations = spawning::judge_rate(fours, terms.fours).violations;
        rulings.findings.extend(
            violations.iter().map(|it| (Finding { question: "move".into(), ..it.finding() }, None)),
        );
    }
    rulings
}

/// For a board that has a move left.
pub(crate) fn ended_too_soon(board: &Board) -> Finding {
    let finding = Violation::of_answer(Query::HasMovesLeft, board, Goal::USUAL).finding();
    let detail = Some("no key did anything on this board, which has two equal neighbours".into());
    Finding {
        question: "the end of a game".into(),
        before: Some(grid(board, Profile::Classic)),
        detail,
        ..finding
    }
}
