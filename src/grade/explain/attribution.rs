//! Sorts all the wrong answers of a run by their cause. Each cause becomes one finding.

use super::{
    causes::{Cause, Diagnosis, Fit},
    new_tile::BareAnswer,
};
use crate::{
    engine::Direction,
    faults::{Symptom, Symptoms},
    grade::{
        evidence::{Evidence, Record},
        groups::Group,
        observation::{Observation, Spot},
        shrink::shrink_key,
    },
};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// Symptoms get findings of their own only while there are fewer than this in all.
const MOST_FINDINGS: usize = 5;

/// All that one cause is to blame for.
#[derive(Clone, Default)]
pub(super) struct Attribution<'a> {
    pub groups: BTreeSet<Group>,
    /// Where the cause was seen.
    pub spots: BTreeSet<Spot>,
    pub cases: BTreeSet<usize>,
    /// The wrong answers that have this cause and no other.
    pub answers: Vec<&'a Observation>,
    /// The smallest answer that shows the cause, alone if possible.
    pub witness: Option<(&'a Observation, Fit)>,
    /// For a cause that is only symptoms: the one that no other finding leads with.
    pub leading: Option<Symptom>,
}

impl<'a> Attribution<'a> {
    fn add(&mut self, record: &'a Record, fit: Fit) {
        self.groups.insert(record.group);
        self.cases.extend(record.case);
        if fit != Fit::Elsewhere {
            self.spots.insert(record.seen.spot());
            self.propose((&record.seen, fit));
        }
        if fit == Fit::Alone {
            self.answers.push(&record.seen);
        }
    }

    fn propose(&mut self, witness: (&'a Observation, Fit)) {
        let rank = |(seen, fit): (&Observation, Fit)| {
            let listed = Direction::LISTED.iter().position(|&way| way == seen.direction);
            (fit, seen.board.size(), listed)
        };
        let is_better = self.witness.is_none_or(|best| {
            let by_size = || shrink_key(&witness.0.board).cmp(&shrink_key(&best.0.board));
            rank(witness).cmp(&rank(best)).then_with(by_size).is_lt()
        });
        if is_better {
            self.witness = Some(witness);
        }
    }

    pub fn absorb(&mut self, other: Attribution<'a>) {
        self.share_in(&other);
        self.answers.extend(other.answers);
        if let Some(witness) = other.witness {
            self.propose(witness);
        }
    }

    /// Takes a share of the blame for answers that show this cause among others.
    fn share_in(&mut self, other: &Attribution<'a>) {
        self.pay_for(other);
        self.spots.extend(&other.spots);
    }

    /// Takes the blame for answers that need not show this cause, and so add nothing to its scope.
    pub fn pay_for(&mut self, other: &Attribution<'a>) {
        self.groups.extend(&other.groups);
        self.cases.extend(&other.cases);
    }

    pub fn directions(&self) -> BTreeSet<Direction> {
        self.spots.iter().map(|&(direction, _)| direction).collect()
    }
}

/// Every group that lost marks is in at least one attribution. A symptom in the directions `apart`
/// has another cause than the same symptom in the others.
pub(super) fn attribute<'a>(
    evidence: &'a Evidence,
    diagnosis: &Diagnosis,
    apart: &[Direction],
) -> Vec<(Cause, Attribution<'a>)> {
    let mut by_cause = BTreeMap::<(Cause, bool), Attribution<'a>>::new();
    let mut familiar = Symptoms::default();
    for record in evidence.all_records() {
        for (cause, fit) in diagnosis.causes(&record.seen) {
            let is_apart =
                matches!(cause, Cause::Symptoms(_)) && apart.contains(&record.seen.direction);
            by_cause.entry((cause, is_apart)).or_default().add(record, fit);
            if fit == Fit::Elsewhere {
                let answer = BareAnswer::whole(&record.seen);
                familiar = familiar.and(answer.reading(&record.seen).telling);
            }
        }
    }
    for (&group, &hang) in &evidence.forfeited {
        let attribution = by_cause.entry((Cause::Failure(hang, None), false)).or_default();
        attribution.groups.insert(group);
        if let Group::Move(_, direction, size) = group {
            attribution.spots.insert((direction, size));
        }
    }
    let mut named = Vec::new();
    let mut unnamed = [Vec::new(), Vec::new()];
    for ((cause, is_apart), attribution) in by_cause {
        match cause {
            Cause::Symptoms(symptoms) => {
                unnamed[usize::from(is_apart)].push((symptoms, attribution))
            }
            _ => named.push((cause, attribution)),
        }
    }
    for sets in unnamed {
        let room = MOST_FINDINGS.saturating_sub(named.len()).max(1);
        named.extend(by_leading_symptom(sets, familiar, room));
    }
    named
}

/// Gives each symptom a finding of its own, on a board where it stands alone if there is one, so
/// that a second mistake is not hidden behind the first. `familiar` are those of named faults.
fn by_leading_symptom<'a>(
    mut sets: Vec<(Symptoms, Attribution<'a>)>,
    familiar: Symptoms,
    room: usize,
) -> Vec<(Cause, Attribution<'a>)> {
    sets.sort_by_key(|(symptoms, seen)| (symptoms.len(), Reverse(seen.answers.len())));
    let mut findings: Vec<(Cause, Attribution<'a>)> = Vec::new();
    let mut leading = Symptoms::default();
    for (symptoms, attribution) in &sets {
        let is_shown = symptoms.iter().any(|symptom| leading.has(symptom));
        let known = if is_shown { leading.and(familiar) } else { leading };
        let Some(new) = symptoms.without(known).iter().next() else { continue };
        // Lines that trade tiles show all sorts of symptoms by chance, and a loss in one line and a
        // gain in another look like a trade now and then.
        let is_chance = symptoms.has(Symptom::LeftItsLine)
            && (leading.has(Symptom::LeftItsLine)
                || (leading.has(Symptom::ValueLost) && leading.has(Symptom::ValueGained)));
        if findings.len() < room && !is_chance {
            let attribution = Attribution { leading: Some(new), ..attribution.clone() };
            findings.push((Cause::Symptoms(*symptoms), attribution));
            leading.add(new);
        }
    }
    for (symptoms, attribution) in &sets {
        let mut is_placed = false;
        for (_, finding) in &mut findings {
            if finding.leading.is_some_and(|symptom| symptoms.has(symptom)) {
                finding.share_in(attribution);
                is_placed = true;
            }
        }
        // There was no room for its symptom. The commonest bears its cost, but not its scope.
        if !is_placed && let Some((_, commonest)) = findings.first_mut() {
            commonest.pay_for(attribution);
        }
    }
    findings
}
