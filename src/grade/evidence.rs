//! What the moves of a run came to.

use super::{
    groups::{Group, PerGroup},
    observation::{Observation, Spot},
};
use crate::{
    candidate::FailureKind,
    engine::Direction,
    generate::Lane,
    spec::{Section, sizes},
};
use std::collections::BTreeMap;

/// How many cells' worth of boards are kept for each spot: all of a standard run's, and a
/// constant amount however long a run goes on. Twice as many are kept if they are wrong.
const CELLS_KEPT: usize = 320_000;

pub(super) struct Record {
    pub seen: Observation,
    pub group: Group,
    /// Its place among the user's cases, if it is one.
    pub case: Option<usize>,
}

/// The answers of one group.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub right: u64,
    pub wrong: u64,
    /// How many of the wrong ones were crashes, hangs and the like.
    pub failures: u64,
    /// For proportional credit: the right answers that took sliding, or in the merge section
    /// merging, and the boards that were left unasked after crashes.
    pub creditable: u64,
    pub unasked: u64,
}

#[derive(Default)]
pub(super) struct Evidence {
    /// Of graded groups, and of the others too.
    pub tallies: PerGroup<Tally>,
    /// The answers of graded groups, right and wrong, in the order asked. Each group that has a
    /// wrong answer has one here.
    pub records: BTreeMap<Spot, Vec<Record>>,
    /// Groups that a hang left unfinished, and the kind of hang.
    pub forfeited: BTreeMap<Group, FailureKind>,
    /// Lanes that were not begun, because the sizes before them hung.
    pub lanes_not_begun: Vec<Lane>,
    /// Whether each of the user's cases that was asked was answered rightly.
    pub cases: BTreeMap<usize, bool>,
    /// Whether a graded group hung.
    pub hung: bool,
}

impl Evidence {
    #[inline]
    pub fn add(&mut self, record: Record, is_graded: bool) {
        let seen = &record.seen;
        let tally = &mut self.tallies[record.group];
        if seen.right {
            tally.right += 1;
        } else {
            tally.wrong += 1;
            tally.failures += u64::from(seen.answer.is_err());
        }
        if !is_graded {
            return;
        }
        if let Some(case) = record.case {
            self.cases.insert(case, seen.right);
        }
        let records = self.records.entry(seen.spot()).or_default();
        let cells_kept = records.len() * seen.board.cells().len();
        let keep = if seen.right {
            cells_kept < CELLS_KEPT
        } else {
            let is_telling = tally.wrong == 1 || record.case.is_some() || seen.answer.is_err();
            is_telling || cells_kept < 2 * CELLS_KEPT
        };
        if keep {
            records.push(record);
        }
    }

    /// All the answers in one direction at one size.
    pub fn tally_at(&self, spot: Spot) -> Tally {
        let mut sum = Tally::default();
        for group in Group::all(spot.1) {
            if matches!(group, Group::Move(_, direction, _) if direction == spot.0) {
                let tally = self.tallies[group];
                sum.right += tally.right;
                sum.wrong += tally.wrong;
                sum.failures += tally.failures;
            }
        }
        sum
    }

    pub fn has_wrong_answers(&self) -> bool {
        self.tallies.values().any(|tally| tally.wrong > 0)
    }

    pub fn all_records(&self) -> impl Iterator<Item = &Record> {
        self.records.values().flatten()
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.hung {
            let rule = "a hang, or a slow crash after many, forfeits the rest of its size in that \
                        section and direction";
            warnings.push(rule.into());
        }
        let mut not_begun = BTreeMap::<(Section, Direction), Vec<usize>>::new();
        for lane in &self.lanes_not_begun {
            not_begun.entry((lane.section, lane.direction)).or_default().push(lane.size);
        }
        for ((section, direction), sizes) in not_begun {
            warnings.push(format!(
                "{}, {direction}: three sizes in a row ran out of time, so {} failed unasked",
                section.name(),
                sizes::describe(&sizes)
            ));
        }
        warnings
    }
}
