//! The stage that asks the plan's moves, and decides what a crash or a hang leaves unasked.
//! "Hang" stands here for any runaway: a flood of output and a slow crash count too.

use super::{
    evidence::{Evidence, Record},
    examiner::Examiner,
    game::SideEffects,
    groups::Group,
    selection::Selection,
};
use crate::{
    Error,
    candidate::{FailureKind, Question, interrupt},
    engine::Direction,
    generate::{Item, Lane, Plan},
    report::EveryLine,
    spec::{Credit, Kind, Section},
};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A long enumeration is not gone through just to be forfeited. Every kind of board turns up
/// within this many.
const BOARDS_LOOKED_AHEAD: usize = 1_000_000;

/// How many boards a candidate is told of at a time.
const BATCH: usize = 256;
/// Under proportional credit a crash does not end its group, until there have been this many.
const CRASHES_FOR_PROPORTIONAL_CREDIT: u64 = 20;

/// What the moves showed.
pub(super) struct Answers {
    pub evidence: Evidence,
    pub side_effects: SideEffects,
    /// Groups that are asked no further: they are lost already, and a restart is slow.
    closed: BTreeSet<Group>,
    credit: Credit,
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
    credit: Credit,
) -> Result<Answers, Error> {
    let mut answers = Answers {
        evidence: Evidence::default(),
        side_effects: SideEffects::new(selection),
        closed: BTreeSet::new(),
        credit,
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

/// The sizes at which every line was asked in every direction, and up to which tile.
pub(super) fn every_line_asked(
    plan: &Plan<'_>,
    selection: &Selection,
    evidence: &Evidence,
) -> Option<EveryLine> {
    let is_finished = |lane: &Lane| {
        let group = Group::Move(Kind::Mixed(lane.section), lane.direction, lane.size);
        let is_cut_short =
            evidence.tallies[group].failures > 0 || evidence.forfeited.contains_key(&group);
        selection.has(group) && !is_cut_short
    };
    let lanes = plan.lanes();
    let mut sizes = selection.sizes();
    sizes.retain(|&size| {
        plan.every_line_up_to(size).is_some()
            && lanes.iter().filter(|lane| lane.size == size).all(is_finished)
    });
    let max_tile = plan.every_line_up_to(*sizes.first()?)?.value();
    Some(EveryLine { sizes, max_tile })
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
        if self.credit == Credit::Proportional && seen.right {
            let expected = seen.expected();
            let took_work =
                if group.section() == Section::Slide { expected.moved } else { expected.score > 0 };
            self.evidence.tallies[group].creditable += u64::from(took_work);
        }
        let failure = seen.failure().map(|failure| (failure.cause(), failure.runaway));
        self.evidence.add(Record { seen, group, case: item.case }, selection.has(group));
        let Some((cause, is_hang)) = failure else { return Ok(None) };
        let goes_on = self.credit == Credit::Proportional
            && self.evidence.tallies[group].failures < CRASHES_FOR_PROPORTIONAL_CREDIT;
        if is_hang || !goes_on {
            self.closed.insert(group);
        }
        Ok(if is_hang { Some(cause) } else { None })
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
        let mut batch = VecDeque::new();
        loop {
            interrupt::check()?;
            batch.extend(items.by_ref().take(BATCH - batch.len()));
            if batch.is_empty() {
                return Ok(None);
            }
            batch.retain(|item| self.is_due(item, lane, selection));
            examiner.foresee(batch.iter().map(|item| Question::Move(&item.board, lane.direction)));
            let failures_so_far = examiner.failures;
            // A failure voids the rest of the batch, which is then sifted and foreseen again.
            while examiner.failures == failures_so_far
                && let Some(item) = batch.pop_front()
            {
                let group = group_of(&item);
                let Some(hang) = self.ask_board(examiner, item, lane.direction, selection)? else {
                    continue;
                };
                if selection.has(group) {
                    let rest = batch.into_iter().chain(items.take(BOARDS_LOOKED_AHEAD));
                    let unfinished = rest.map(|item| group_of(&item));
                    self.forfeit(
                        unfinished.filter(|g| g.section() == lane.section),
                        hang,
                        selection,
                    );
                    self.evidence.hung = true;
                    return Ok(Some(hang));
                }
                // A board that is not being graded costs no marks, so the graded ones are still asked.
                self.closed.extend(groups(lane).filter(|&group| !selection.has(group)));
            }
        }
    }

    /// Whether to ask this board. One that crashes have ruled out is counted as unasked.
    fn is_due(&mut self, item: &Item, lane: Lane, selection: &Selection) -> bool {
        let group = Group::Move(item.kind, lane.direction, lane.size);
        if group.section() != lane.section || !selection.needs(group) {
            return false;
        }
        // Each of the user's cases gets a verdict, even in a group that has crashed.
        if self.is_open(group) || (item.case.is_some() && selection.has(group)) {
            return true;
        }
        self.evidence.tallies[group].unasked += 1;
        false
    }

    fn forfeit(
        &mut self,
        groups: impl Iterator<Item = Group>,
        hang: FailureKind,
        selection: &Selection,
    ) {
        for group in groups {
            if selection.has(group) && self.evidence.tallies[group].wrong == 0 {
                self.evidence.forfeited.insert(group, hang);
            }
            self.evidence.tallies[group].unasked += 1;
            self.closed.insert(group);
        }
    }
}
