//! What the moves of a run showed about scores, the moved flag and new tiles.

use super::{
    checks::{GameChecks, Witness},
    inspect::{self, Probe},
    violation::Mistake,
};
use crate::grade::{
    evidence::Evidence, groups::Group, observation::Observation, selection::Selection, terms::Terms,
};
use crate::spec::Check;
use crate::spec::{Profile, Section};
use std::collections::BTreeMap;

/// Once in a while a new tile makes a wrong move look like a right one with a wrong spawn. So such
/// replies are kept apart, by group, until it is known which groups have wrong moves.
pub(in crate::grade) struct SideEffects {
    sure: GameChecks,
    doubtful: BTreeMap<Group, GameChecks>,
    /// How many moves were asked that change nothing, on a board with room for a tile.
    blocked_moves: u64,
}

impl SideEffects {
    pub fn new(selection: &Selection) -> SideEffects {
        SideEffects {
            sure: GameChecks::new(selection),
            doubtful: BTreeMap::new(),
            blocked_moves: 0,
        }
    }

    pub fn inspect(
        &mut self,
        terms: &Terms,
        seen: &Observation,
        group: Group,
        case: Option<usize>,
    ) {
        if terms.domain.profile == Profile::Exam {
            return;
        }
        if seen.score.is_some() {
            self.sure.note_offer(Check::Score);
            if let Some(case) = case
                && self.sure.wants(Check::Score, group.size())
            {
                self.sure.cases.insert((case, Check::Score), true);
            }
        }
        if seen.moved.is_some() {
            self.sure.note_offer(Check::Moved);
        }
        if seen.may_have_new_tile && !seen.board.is_full() && !seen.expected().moved {
            self.blocked_moves += 1;
        }
        let inspection = inspect::of_move(terms, seen);
        if inspection.is_empty() {
            return;
        }
        let about_spawning = |check| !matches!(check, Check::Score | Check::Moved);
        let checks = if inspection.violations.iter().any(|wrong| about_spawning(wrong.check)) {
            self.doubtful.entry(group).or_insert_with(|| self.sure.apart())
        } else {
            &mut self.sure
        };
        let probe = Some(Probe::Move(seen.direction));
        let witness = Witness { board: seen.board.clone(), probe, case };
        checks.note(inspection, &witness, |finding| inspect::showing_move(finding, seen, terms));
    }

    /// A wrong spawn counts if its group had no wrong move. A merge that leaves a tile behind looks
    /// just like one, so after a merge the whole direction must be right. A tile added to a blocked
    /// board also counts if that is what usually happens, which chance cannot explain.
    pub(super) fn settle(self, evidence: &Evidence) -> GameChecks {
        let mut checks = self.sure;
        let mut unsure = checks.apart();
        for (group, seen) in self.doubtful {
            let tally = match group {
                Group::Move(kind, direction, size) if kind.section() == Section::Merge => {
                    evidence.tally_at((direction, size))
                }
                _ => evidence.tallies[group],
            };
            if tally.wrong == 0 {
                checks.absorb(seen);
            } else {
                unsure.absorb(seen);
            }
        }
        if let Some(entry) = unsure.mistakes.remove(&Mistake::SpawnOnNoMove)
            && 2 * entry.count > self.blocked_moves
        {
            checks.mistakes.entry(Mistake::SpawnOnNoMove).or_insert(entry);
        }
        checks
    }
}
