//! Sorts wrong answers by their cause.

use super::{
    diagnose::{self, Hypothesis},
    examiner::{Examiner, Observation, Spot},
    groups::Group,
    moves::Evidence,
    shrink,
};
use crate::{
    candidate::FailureKind,
    engine::{Board, Direction},
    spec::invariant::{Invariant, Outcome},
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Fault(&'static str),
    FailureKind(FailureKind),
    /// No model fits. This is the first invariant broken, or `None` if the answer is no board.
    Unknown(Option<Invariant>),
}

/// All that one cause is to blame for.
#[derive(Default)]
pub(super) struct Charge<'a> {
    pub groups: BTreeSet<Group>,
    pub spots: BTreeSet<Spot>,
    pub cases: Vec<String>,
    /// The smallest answer that shows this cause, alone if possible.
    pub witness: Option<(&'a Observation, Purity)>,
}

/// Whether a wrong answer owes anything to another cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purity {
    Alone,
    Mixed,
}

impl<'a> Charge<'a> {
    fn propose(&mut self, witness: (&'a Observation, Purity)) {
        let rank = |(seen, purity): &(&Observation, Purity)| {
            let listed = Direction::LISTED.iter().position(|&way| way == seen.direction);
            (*purity, seen.board.size(), listed, shrink::bulk(&seen.board))
        };
        self.witness = self.witness.into_iter().chain([witness]).min_by_key(rank);
    }

    pub fn absorb(&mut self, other: Charge<'a>) {
        self.groups.extend(other.groups);
        self.spots.extend(other.spots);
        self.cases.extend(other.cases);
        other.witness.into_iter().for_each(|witness| self.propose(witness));
    }
}

pub(super) struct Diagnosis {
    explained: BTreeMap<Spot, Hypothesis>,
}

impl Diagnosis {
    pub fn new(evidence: &Evidence, examiner: &Examiner<'_>) -> Diagnosis {
        Diagnosis {
            explained: diagnose::explain(
                evidence,
                examiner.domain.largest,
                examiner.offer.spawns_on_move,
            ),
        }
    }

    /// The causes of one answer: none if it is right, and two if two faults meet in it.
    pub fn causes(&self, seen: &Observation) -> Vec<(Cause, Purity)> {
        if seen.right {
            return Vec::new();
        } else if let Err(failure) = &seen.answer {
            return vec![(Cause::FailureKind(failure.cause()), Purity::Alone)];
        }
        let Some(idea) = self.explained.get(&seen.spot()).filter(|idea| idea.predicts(seen)) else {
            // A fault that is named at other sizes may be at work here too.
            let mut elsewhere = self.explained.iter().filter(|(spot, _)| spot.0 == seen.direction);
            let familiar = elsewhere.next_back().is_some_and(|(_, idea)| idea.predicts(seen));
            let purity = if familiar { Purity::Mixed } else { Purity::Alone };
            return vec![(Cause::Unknown(first_broken(seen)), purity)];
        };
        let ids = idea.variants.iter().map(|variant| variant.fault.id);
        let enough =
            |id: &&str| idea.variants.len() == 1 || idea.keeping(|f| f.id == *id).predicts(seen);
        let alone: Vec<_> =
            ids.clone().filter(enough).map(|id| (Cause::Fault(id), Purity::Alone)).collect();
        if alone.is_empty() {
            ids.map(|id| (Cause::Fault(id), Purity::Mixed)).collect()
        } else {
            alone
        }
    }

    /// One unknown bug can break different invariants on different boards. So unless `split`,
    /// unknown causes that occur in the same spot are taken to be one.
    pub fn charges<'a>(&self, evidence: &'a Evidence, split: bool) -> Vec<(Cause, Charge<'a>)> {
        let mut charges = BTreeMap::<Cause, Charge<'a>>::new();
        for record in evidence.records.values().flatten() {
            for (cause, purity) in self.causes(&record.seen) {
                let charge = charges.entry(cause).or_default();
                charge.groups.insert(record.group);
                charge.spots.insert(record.seen.spot());
                charge.cases.extend(record.case.clone());
                charge.propose((&record.seen, purity));
            }
        }
        for (&group, &trouble) in &evidence.forfeited {
            let charge = charges.entry(Cause::FailureKind(trouble)).or_default();
            charge.groups.insert(group);
            if let Group::Move(_, direction, size) = group {
                charge.spots.insert((direction, size));
            }
        }
        let mut merged: Vec<(Cause, Charge<'a>)> = Vec::new();
        for (cause, mut charge) in charges {
            let familiar =
                |charge: &Charge<'_>| charge.witness.is_some_and(|(_, p)| p == Purity::Mixed);
            let twins: Vec<_> = merged
                .extract_if(.., |(other, theirs)| {
                    matches!((cause, other), (Cause::Unknown(_), Cause::Unknown(_)))
                        && (!split || familiar(&charge) || familiar(theirs))
                        && !theirs.spots.is_disjoint(&charge.spots)
                })
                .collect();
            twins.into_iter().for_each(|(_, twin)| charge.absorb(twin));
            let unknown = charge.witness.filter(|_| matches!(cause, Cause::Unknown(_)));
            merged.push((
                unknown.map_or(cause, |(seen, _)| Cause::Unknown(first_broken(seen))),
                charge,
            ));
        }
        merged
    }
}

/// The answer as numbers for the invariants, if it is a square of numbers.
pub(super) fn outcome(seen: &Observation) -> Option<Outcome> {
    Some(Outcome::new(seen.actual()?.values(seen.board.size())?, None))
}

fn first_broken(seen: &Observation) -> Option<Invariant> {
    let answer = outcome(seen)?;
    let mut engine = |_: &Board, _| Some(answer.clone());
    let telling = [Invariant::TileSum, Invariant::Packed, Invariant::Order, Invariant::WallFirst];
    telling.into_iter().find(|check| !check.holds(&mut engine, &seen.board, seen.direction))
}
