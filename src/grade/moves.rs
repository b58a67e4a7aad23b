//! Asks for the moves of a run, and keeps the evidence.

use super::{
    examiner::{Examiner, Observation, Spot},
    game::Ledger,
    groups::{Group, Selection},
};
use crate::{
    Error,
    candidate::{Failure, FailureKind, interrupt},
    engine::{Direction, Random},
    generate::{Item, Lane, Plan, whole},
    spec::{Kind, sizes},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    time::Instant,
};

/// After this many sizes in a row hang, the rest of that section and direction fails unasked.
const HANGS_IN_A_ROW: usize = 3;
/// How many cells' worth of boards are kept for each spot: all of a standard run's, and a
/// constant amount however long a run goes on.
const CELLS_KEPT: usize = 50_000;

pub(super) struct Record {
    pub seen: Observation,
    pub group: Group,
    pub case: Option<String>,
}

#[derive(Default)]
pub(super) struct Evidence {
    /// Right and wrong answers alike, in the order asked. Each failed group has a wrong one.
    pub records: BTreeMap<Spot, Vec<Record>>,
    /// Groups that failed without being finished, and the kind of hang that is to blame.
    pub forfeited: BTreeMap<Group, FailureKind>,
    pub wrong_answers: u64,
    pub warnings: Vec<String>,
}

pub(super) struct Run<'a, 'e, 's> {
    examiner: &'a mut Examiner<'e>,
    selection: &'s Selection,
    ledger: &'a mut Ledger<'s>,
    pub evidence: Evidence,
    failed: BTreeSet<Group>,
    /// Groups in which the candidate broke down. They are lost, and a restart is slow, so the rest
    /// of their boards is not asked.
    abandoned: BTreeSet<Group>,
}

impl<'a, 'e, 's> Run<'a, 'e, 's> {
    pub fn new(
        examiner: &'a mut Examiner<'e>,
        selection: &'s Selection,
        ledger: &'a mut Ledger<'s>,
    ) -> Self {
        let (evidence, failed, abandoned) = Default::default();
        Run { examiner, selection, ledger, evidence, failed, abandoned }
    }

    pub fn standard(&mut self, plan: &Plan<'_>) -> Result<(), Error> {
        let lanes = plan.lanes();
        self.examiner.planned += lanes.iter().map(|&lane| plan.estimate(lane)).sum::<u64>();
        let mut streaks = BTreeMap::<_, Vec<FailureKind>>::new();
        let mut unasked = BTreeMap::<_, Vec<usize>>::new();
        let mut hung = false;
        for lane in lanes {
            let streak = streaks.entry((lane.section, lane.direction)).or_default();
            if let Some(&trouble) = streak.get(HANGS_IN_A_ROW - 1) {
                self.forfeit(lane, Kind::all(lane.section, lane.size), trouble);
                unasked.entry((lane.section, lane.direction)).or_default().push(lane.size);
            } else if let Some(trouble) = self.lane(plan, lane)? {
                streak.push(trouble);
                hung = true;
            } else {
                streak.clear();
            }
        }
        let warnings = &mut self.evidence.warnings;
        warnings.extend(
            hung.then(|| {
                "a hang, or a slow crash after many, forfeits the rest of its size in that section and direction".into()
            }),
        );
        warnings.extend(unasked.iter().map(|((section, direction), sizes)| {
            let (section, sizes) = (section.name(), sizes::describe(sizes));
            format!("{section}, {direction}: three sizes in a row ran out of time, so {sizes} failed unasked")
        }));
        Ok(())
    }

    /// Asks random boards until the deadline, or until Ctrl-C, which here means "that will do".
    pub fn hunt(&mut self, seed: u64, deadline: Instant) -> Result<(), Error> {
        let domain = self.examiner.domain;
        let mut random = Random::new(seed);
        while Instant::now() < deadline {
            // Small boards are quicker, and most faults show on them, so they get more turns.
            let count = domain.sizes.len();
            let size = domain.sizes[random.below(count).min(random.below(count))];
            let direction = random.pick(&Direction::ALL);
            let board = whole::any(domain, size, direction, &mut random);
            let item = Item::mixed(board, direction);
            match interrupt::check().and_then(|()| self.ask(item, direction)) {
                Err(Error::Interrupted) => break,
                other => other?,
            };
        }
        interrupt::clear();
        Ok(())
    }

    /// Asks one lane. If it hangs, forfeits the groups that still had boards to come, and says how.
    fn lane(&mut self, plan: &Plan<'_>, lane: Lane) -> Result<Option<FailureKind>, Error> {
        let group = |kind| Group::Move(kind, lane.direction, lane.size);
        if !Kind::all(lane.section, lane.size).any(|kind| self.wanted(group(kind), lane.size)) {
            return Ok(None);
        }
        let mut items = plan.items(lane);
        let ours = |item: &Item<'_>| item.kind.section() == lane.section;
        while let Some(item) = items.next() {
            interrupt::check()?;
            if ours(&item)
                && let Some(trouble) = self.ask(item, lane.direction)?
            {
                // A long enumeration need not be gone through just to be forfeited.
                let kinds: BTreeSet<_> =
                    items.take(1_000_000).filter(ours).map(|item| item.kind).collect();
                self.forfeit(lane, kinds.into_iter(), trouble);
                return Ok(Some(trouble));
            }
        }
        Ok(None)
    }

    fn forfeit(&mut self, lane: Lane, kinds: impl Iterator<Item = Kind>, trouble: FailureKind) {
        for group in kinds.map(|kind| Group::Move(kind, lane.direction, lane.size)) {
            if self.selection.has(group) && !self.failed.contains(&group) {
                self.evidence.forfeited.insert(group, trouble);
            }
            self.abandoned.insert(group);
        }
    }

    /// A move is also needed to check its score and the like.
    fn wanted(&self, group: Group, size: usize) -> bool {
        !self.abandoned.contains(&group)
            && (self.selection.has(group) || self.ledger.wants_moves(size))
    }

    /// Asks one board. Gives the kind of hang, if there was one.
    fn ask(&mut self, item: Item<'_>, direction: Direction) -> Result<Option<FailureKind>, Error> {
        let size = item.board.size();
        let group = Group::Move(item.kind, direction, size);
        if !self.wanted(group, size) {
            return Ok(None);
        }
        let seen = self.examiner.observe(item.board, direction)?;
        self.ledger.note_move(self.examiner, &seen, item.case);
        let runaway = seen.answer.as_ref().err().filter(|f| f.runaway).map(Failure::cause);
        if seen.answer.is_err() {
            self.abandoned.insert(group);
        }
        self.evidence.wrong_answers += u64::from(!seen.right);
        let records = self.evidence.records.entry(seen.spot()).or_default();
        let room = CELLS_KEPT / (size * size) * if seen.right { 1 } else { 2 };
        let needed = !seen.right
            && (self.failed.insert(group) || item.case.is_some() || seen.answer.is_err());
        if (needed || records.len() < room) && self.selection.has(group) {
            records.push(Record { seen, group, case: item.case.map(String::from) });
        }
        Ok(runaway)
    }
}
