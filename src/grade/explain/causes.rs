//! Why one answer is wrong: a known fault, a failure to reply, or else just its symptoms.

use super::{
    misdirection::Misdirection,
    models::{self, Hypothesis, spread},
    new_tile::BareAnswer,
};
use crate::{
    candidate::{FailureKind, Location},
    engine::Direction,
    faults::{Fault, Symptoms},
    grade::{
        evidence::Evidence,
        observation::{Observation, Spot},
        terms::Terms,
    },
};
use std::collections::BTreeMap;

/// How many wrong answers in each direction are looked at for a misdirection.
const SAMPLE: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Fault(&'static str),
    /// Failures at different lines have different causes.
    Failure(FailureKind, Option<Box<Location>>),
    /// No model fits.
    Symptoms(Symptoms),
}

/// How surely an answer is down to a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It needs no other cause.
    Alone,
    /// It needs a second fault as well.
    Shared,
    /// The fault gives this answer, but by a side effect that its name does not suggest.
    Atypical,
    /// The fault gives this answer, but is not named at this size, where it misses others.
    Elsewhere,
}

pub(super) struct Diagnosis {
    explained: BTreeMap<Spot, Hypothesis>,
    misdirections: BTreeMap<Direction, Misdirection>,
}

impl Diagnosis {
    pub fn new(evidence: &Evidence, terms: &Terms) -> Diagnosis {
        let explained = models::explain(evidence, terms.domain.largest_made());
        let mut misdirections = BTreeMap::new();
        for direction in Direction::ALL {
            let answers = evidence.all_records().map(|record| &record.seen);
            let is_open = |seen: &&Observation| {
                !seen.right && seen.direction == direction && !explained.contains_key(&seen.spot())
            };
            let mut sample = Vec::new();
            for seen in spread(answers.filter(is_open).collect(), SAMPLE) {
                sample.extend(BareAnswer::guess(seen).cells.map(|cells| (&seen.board, cells)));
            }
            misdirections.extend(Misdirection::behind(&sample, direction).map(|m| (direction, m)));
        }
        Diagnosis { explained, misdirections }
    }

    /// The causes of one answer: none if it is right, and two if two faults meet in it.
    pub fn causes(&self, seen: &Observation) -> Vec<(Cause, Fit)> {
        if seen.right {
            return Vec::new();
        }
        if let Some(failure) = seen.failure() {
            // Where in its loop a hang is caught is a matter of timing.
            let location = if failure.runaway { None } else { failure.location.clone() };
            return vec![(Cause::Failure(failure.cause(), location), Fit::Alone)];
        }
        if let Some(idea) = self.explained.get(&seen.spot())
            && let Some(causes) = faults_behind(idea, seen)
        {
            return causes;
        }
        let mut same_direction = self.explained.iter().filter(|(spot, _)| spot.0 == seen.direction);
        if let Some((_, idea)) = same_direction.next_back()
            && let Some(causes) = faults_behind(idea, seen)
        {
            return causes.into_iter().map(|(cause, _)| (cause, Fit::Elsewhere)).collect();
        }
        let symptoms = self.symptoms(seen, &BareAnswer::guess(seen));
        vec![(Cause::Symptoms(symptoms), Fit::Alone)]
    }

    /// The telling symptoms of a wrong answer.
    pub fn symptoms(&self, seen: &Observation, answer: &BareAnswer) -> Symptoms {
        match self.misdirection(seen, answer) {
            Some(misdirection) => Symptoms::of(misdirection.symptom()),
            None => answer.reading(seen).telling,
        }
    }

    /// The row and column of the one tile that the named faults do not account for.
    #[cfg(feature = "cli")]
    pub fn new_tile(&self, seen: &Observation) -> Option<[usize; 2]> {
        let size = seen.board.size();
        let (model, shown) =
            (self.explained.get(&seen.spot())?.answer(seen), seen.actual()?.values(size)?);
        let [at] = Vec::from_iter((0..size * size).filter(|&at| model[at] != shown[at]))[..] else {
            return None;
        };
        Some([at / size, at % size])
    }

    pub fn misdirection(&self, seen: &Observation, answer: &BareAnswer) -> Option<&Misdirection> {
        let cells = answer.cells.as_ref()?;
        self.misdirections.get(&seen.direction).filter(|m| m.gives(&seen.board, cells))
    }
}

/// Those of a hypothesis's faults that give this answer alone, or else all of them together.
/// `None` if the hypothesis gives another answer.
fn faults_behind(idea: &Hypothesis, seen: &Observation) -> Option<Vec<(Cause, Fit)>> {
    let symptoms = idea.symptoms_if_predicted(seen)?;
    let faults: Vec<_> = idea.variants.iter().map(|variant| variant.fault).collect();
    let mut alone = faults.clone();
    if faults.len() > 1 {
        alone.retain(|one| idea.keeping(|fault| fault.id == one.id).predicts(seen));
    }
    let (faults, fit) = if alone.is_empty() { (faults, Fit::Shared) } else { (alone, Fit::Alone) };
    let fit_of = |fault: &Fault| if fault.is_evident_in(symptoms) { fit } else { Fit::Atypical };
    Some(faults.into_iter().map(|fault| (Cause::Fault(fault.id), fit_of(fault))).collect())
}
