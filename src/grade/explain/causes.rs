//! Sorts wrong answers by their cause.

use super::models::{self, Hypothesis};
use crate::{
    candidate::FailureKind,
    engine::{Board, Direction},
    grade::{
        evidence::Evidence,
        examiner::Examiner,
        groups::Group,
        observation::{Observation, Spot},
        shrink,
    },
    spec::invariant::{Invariant, Outcome},
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Fault(&'static str),
    Failure(FailureKind),
    /// No model fits. This is the first invariant broken, or `None` if the answer is no board.
    Unknown(Option<Invariant>),
}

/// All that one cause is to blame for.
#[derive(Default)]
pub(super) struct Attribution<'a> {
    pub groups: BTreeSet<Group>,
    pub spots: BTreeSet<Spot>,
    pub cases: Vec<usize>,
    /// The smallest answer that shows this cause, alone if possible.
    pub witness: Option<(&'a Observation, Purity)>,
}

/// Whether a wrong answer owes anything to another cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purity {
    Alone,
    Mixed,
}

impl<'a> Attribution<'a> {
    fn propose(&mut self, witness: (&'a Observation, Purity)) {
        let rank = |(seen, purity): &(&Observation, Purity)| {
            let listed = Direction::LISTED.iter().position(|&way| way == seen.direction);
            (*purity, seen.board.size(), listed, shrink::shrink_key(&seen.board))
        };
        self.witness = self.witness.into_iter().chain([witness]).min_by_key(rank);
    }

    pub fn absorb(&mut self, other: Attribution<'a>) {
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
            explained: models::explain(
                evidence,
                examiner.terms.domain.largest,
                examiner.terms.offer.spawns_on_move,
            ),
        }
    }

    /// The causes of one answer: none if it is right, and two if two faults meet in it.
    pub fn causes(&self, seen: &Observation) -> Vec<(Cause, Purity)> {
        if seen.right {
            return Vec::new();
        } else if let Err(failure) = &seen.answer {
            return vec![(Cause::Failure(failure.cause()), Purity::Alone)];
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
    pub fn attributions<'a>(
        &self,
        evidence: &'a Evidence,
        split: bool,
    ) -> Vec<(Cause, Attribution<'a>)> {
        let mut attributions = BTreeMap::<Cause, Attribution<'a>>::new();
        for record in evidence.records.values().flatten() {
            for (cause, purity) in self.causes(&record.seen) {
                let attribution = attributions.entry(cause).or_default();
                attribution.groups.insert(record.group);
                attribution.spots.insert(record.seen.spot());
                attribution.cases.extend(record.case);
                attribution.propose((&record.seen, purity));
            }
        }
        for (&group, &hang) in &evidence.forfeited {
            let attribution = attributions.entry(Cause::Failure(hang)).or_default();
            attribution.groups.insert(group);
            if let Group::Move(_, direction, size) = group {
                attribution.spots.insert((direction, size));
            }
        }
        let mut merged: Vec<(Cause, Attribution<'a>)> = Vec::new();
        for (cause, mut attribution) in attributions {
            let familiar = |attribution: &Attribution<'_>| {
                attribution.witness.is_some_and(|(_, p)| p == Purity::Mixed)
            };
            let twins: Vec<_> = merged
                .extract_if(.., |(other, theirs)| {
                    matches!((cause, other), (Cause::Unknown(_), Cause::Unknown(_)))
                        && (!split || familiar(&attribution) || familiar(theirs))
                        && !theirs.spots.is_disjoint(&attribution.spots)
                })
                .collect();
            twins.into_iter().for_each(|(_, twin)| attribution.absorb(twin));
            let unknown = attribution.witness.filter(|_| matches!(cause, Cause::Unknown(_)));
            merged.push((
                unknown.map_or(cause, |(seen, _)| Cause::Unknown(first_broken(seen))),
                attribution,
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
