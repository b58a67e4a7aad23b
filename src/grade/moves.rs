//! The stage that asks the plan's moves, and decides what a crash or a hang leaves unasked.

use super::{
    evidence::{Evidence, Record},
    examiner::Examiner,
    game::SideEffects,
    groups::Group,
    selection::Selection,
};
use crate::{
    Error,
    candidate::{FailureKind, interrupt},
    engine::Direction,
    generate::{Item, Lane, Plan},
    spec::{Kind, Section},
};
use std::collections::{BTreeMap, BTreeSet};

/// A long enumeration is not gone through just to be forfeited. Every kind of board turns up
/// within this many.
const BOARDS_LOOKED_AHEAD: usize = 1_000_000;

/// What the moves showed.
pub(super) struct Answers {
    pub evidence: Evidence,
    pub side_effects: SideEffects,
    /// Groups that are asked no further: they are lost already, and a restart is slow.
    closed: BTreeSet<Group>,
}

/// About how many boards `ask` asks, for a progress bar.
pub(super) fn estimate(plan: &Plan<'_>, selection: &Selection) -> u64 {
    let lanes = plan.lanes().into_iter();
    let needed = lanes.filter(|&lane| groups(lane).any(|group| selection.needs(group)));
    needed.map(|lane| plan.estimate(lane)).sum()
}

pub(super) fn ask(
    examiner: &mut Examiner<'_>,
    plan: &Plan<'_>,
    selection: &Selection,
) -> Result<Answers, Error> {
    let mut answers = Answers {
        evidence: Evidence::default(),
        side_effects: SideEffects::new(selection),
        closed: BTreeSet::new(),
    };
    let mut hangs_in_a_row = BTreeMap::<(Section, Direction), Vec<FailureKind>>::new();
    for lane in plan.lanes() {
        if !groups(lane).any(|group| selection.needs(group)) {
            continue;
        }
        let hangs = hangs_in_a_row.entry((lane.section, lane.direction)).or_default();
        if let Some(&hang) = hangs.get(examiner.terms.time.hung_sizes_in_a_row - 1) {
            answers.forfeit(groups(lane), hang, selection);
            answers.evidence.lanes_not_begun.push(lane);
        } else if let Some(hang) = answers.ask_lane(examiner, plan, lane, selection)? {
            hangs.push(hang);
        } else {
            hangs.clear();
        }
    }
    Ok(answers)
}

fn groups(lane: Lane) -> impl Iterator<Item = Group> {
    Kind::all(lane.section, lane.size).map(move |kind| Group::Move(kind, lane.direction, lane.size))
}

impl Answers {
    pub fn is_open(&self, group: Group) -> bool {
        !self.closed.contains(&group)
    }

    /// Asks one board. Gives the kind of hang, if there was one.
    pub fn ask_board(
        &mut self,
        examiner: &mut Examiner<'_>,
        item: Item,
        direction: Direction,
        selection: &Selection,
    ) -> Result<Option<FailureKind>, Error> {
        let group = Group::Move(item.kind, direction, item.board.size());
        let seen = examiner.observe(item.board, direction)?;
        self.side_effects.inspect(examiner.terms, &seen, group, item.case);
        let mut hang = None;
        if let Some(failure) = seen.failure() {
            self.closed.insert(group);
            if failure.runaway {
                hang = Some(failure.cause());
            }
        }
        self.evidence.add(Record { seen, group, case: item.case }, selection.has(group));
        Ok(hang)
    }

    /// Gives the kind of hang that ended the lane early, if one did.
    fn ask_lane(
        &mut self,
        examiner: &mut Examiner<'_>,
        plan: &Plan<'_>,
        lane: Lane,
        selection: &Selection,
    ) -> Result<Option<FailureKind>, Error> {
        let group_of = |item: &Item| Group::Move(item.kind, lane.direction, lane.size);
        let mut items = plan.items(lane);
        while let Some(item) = items.next() {
            interrupt::check()?;
            let group = group_of(&item);
            // Each of the user's cases gets a verdict, even in a group that has crashed.
            let is_due = self.is_open(group) || (item.case.is_some() && selection.has(group));
            if group.section() != lane.section || !is_due || !selection.needs(group) {
                continue;
            }
            let Some(hang) = self.ask_board(examiner, item, lane.direction, selection)? else {
                continue;
            };
            if selection.has(group) {
                let unfinished = items.take(BOARDS_LOOKED_AHEAD).map(|item| group_of(&item));
                let unfinished = unfinished.filter(|group| group.section() == lane.section);
                self.forfeit(unfinished, hang, selection);
                self.evidence.hung = true;
                return Ok(Some(hang));
            }
            // A board that is not being graded costs no marks, so the graded ones are still asked.
            self.closed.extend(groups(lane).filter(|&group| !selection.has(group)));
        }
        Ok(None)
    }

    fn forfeit(
        &mut self,
        groups: impl Iterator<Item = Group>,
        hang: FailureKind,
        selection: &Selection,
    ) {
        for group in groups {
            if selection.has(group) && self.evidence.tally(group).wrong == 0 {
                self.evidence.forfeited.insert(group, hang);
            }
            self.closed.insert(group);
        }
    }
}
