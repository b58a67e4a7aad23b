//! Findings on wrong moves that were only watched.

use super::{
    causes::{Cause, Diagnosis, Fit},
    new_tile::BareAnswer,
    witness::at_a_glance,
};
use crate::{
    faults::Fault,
    grade::{
        evidence::{Evidence, Record},
        shrink::shrink_key,
        terms::Terms,
    },
    report::{Finding, Scope},
};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

pub(in crate::grade) struct Sighted {
    /// Each with the `case` of the move that it shows.
    pub findings: Vec<(Finding, Option<usize>)>,
    pub names_all: bool,
    /// How many wrong moves are in no finding.
    pub unexplained: usize,
}

/// A fault is named if it was seen so many times, and explains every wrong move of its direction.
/// What is left gets one finding, if so many of those moves are vouched for.
pub(in crate::grade) fn by_sight(
    evidence: &Evidence,
    terms: &Terms,
    sightings: usize,
    is_vouched_for: impl Fn(&Record) -> bool,
) -> Sighted {
    let diagnosis = Diagnosis::new(evidence, terms);
    let mut wrong = Vec::from_iter(evidence.all_records().filter(|record| !record.seen.right));
    wrong.sort_by_cached_key(|record| (!is_vouched_for(record), shrink_key(&record.seen.board)));
    let mut by_fault = BTreeMap::<&str, Vec<&Record>>::new();
    for &record in &wrong {
        for (cause, fit) in diagnosis.causes(&record.seen) {
            if let (Cause::Fault(id), Fit::Alone) = (cause, fit) {
                by_fault.entry(id).or_default().push(record);
            }
        }
    }
    let is_often =
        |records: &[&Record]| records.iter().filter(|it| is_vouched_for(it)).count() >= sightings;
    // Where most moves are wrong, few are vouched for, but no misreading would follow a model for so long.
    by_fault.retain(|_, records| is_often(records) || records.len() >= 4 * sightings);
    // With so few moves, a model may fit one direction by luck. Then the like is left over in others.
    let symptom = |record: &&Record| at_a_glance(&record.seen, terms).shows.first().copied();
    let left_over = Vec::from_iter(unnamed(&wrong, &by_fault, &diagnosis).iter().map(symptom));
    by_fault.retain(|_, records| !left_over.contains(&symptom(&records[0])));
    let mut unnamed = unnamed(&wrong, &by_fault, &diagnosis);
    // A new tile can disguise what happened in one move, so the commonest symptom is the one shown.
    let symptoms = Vec::from_iter(unnamed.iter().map(symptom));
    unnamed.sort_by_cached_key(|record| {
        let own = symptom(record);
        Reverse(symptoms.iter().filter(|it| **it == own).count())
    });

    let shown = |finding: Finding, records: &[&Record]| {
        let spots = BTreeSet::from_iter(records.iter().map(|record| record.seen.spot()));
        (Finding { scope: Scope::covering(&spots), replay: None, ..finding }, records[0].case)
    };
    let mut findings = Vec::new();
    for (id, records) in &by_fault {
        let Finding { faults, title, hint, .. } = Finding::of_fault(Fault::known(id));
        let mut finding = Finding { faults, title, hint, ..at_a_glance(&records[0].seen, terms) };
        finding.new_tile = diagnosis.new_tile(&records[0].seen);
        findings.push(shown(finding, records));
    }
    let mut unexplained = unnamed.len();
    if is_often(&unnamed) {
        unexplained = 0;
        findings.push(shown(described(&unnamed, &diagnosis, terms), &unnamed));
    }
    Sighted { names_all: !by_fault.is_empty() && unnamed.is_empty(), findings, unexplained }
}

fn unnamed<'a>(
    wrong: &[&'a Record],
    named: &BTreeMap<&str, Vec<&Record>>,
    diagnosis: &Diagnosis,
) -> Vec<&'a Record> {
    let is_named =
        |(cause, _): &(Cause, Fit)| matches!(cause, Cause::Fault(id) if named.contains_key(id));
    wrong
        .iter()
        .copied()
        .filter(|record| !diagnosis.causes(&record.seen).iter().any(is_named))
        .collect()
}

fn described(records: &[&Record], diagnosis: &Diagnosis, terms: &Terms) -> Finding {
    let seen = &records[0].seen;
    let mut finding = at_a_glance(seen, terms);
    if let Some(misdirection) = diagnosis.misdirection(seen, &BareAnswer::guess(seen)) {
        let (_, title, hint) = misdirection.symptom().describe();
        finding.set_symptoms(vec![misdirection.symptom()]);
        finding = Finding {
            title: title.into(),
            hint: Some(hint.into()),
            detail: Some(misdirection.describe(seen.direction)),
            ..finding
        };
    }
    finding
}
