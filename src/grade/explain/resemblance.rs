//! The known fault that a finding looks like, when none reproduces it exactly.

use super::{
    attribution::Attribution,
    models::{self, Hypothesis, spread},
};
use crate::{
    faults::Fault,
    grade::{evidence::Evidence, observation::Observation, terms::Terms},
};

const WRONG_ANSWERS_SAMPLED: usize = 400;
const ANSWERS_SAMPLED: usize = 3000;
/// A model that goes wrong far more often than the candidate says little about it: `no-merge` gives
/// the one wrong row of a table, too. At least this share of its mistakes must be the candidate's.
const LEAST_SHARED: f64 = 0.2;
/// A model of a limit is only its boundary, so it must match nearly all the way.
const LEAST_SHARED_WITH_A_LIMIT: f64 = 0.9;

/// The fault whose model gives the witness, and most of the finding's other wrong answers.
pub(super) fn find(
    terms: &Terms,
    evidence: &Evidence,
    attribution: &Attribution<'_>,
    witness: &Observation,
) -> Option<&'static Fault> {
    let wrong = &attribution.answers;
    let sample = spread(wrong.clone(), WRONG_ANSWERS_SAMPLED);
    let nearby = attribution.spots.iter().filter_map(|spot| evidence.records.get(spot)).flatten();
    let nearby = nearby.map(|record| &record.seen).filter(|seen| seen.answer.is_ok());
    let nearby = spread(nearby.collect(), ANSWERS_SAMPLED);

    let mut best: Option<(f64, Hypothesis)> = None;
    let largest = terms.domain.largest_made();
    for variant in models::variants(largest) {
        let idea = Hypothesis::new(&[variant], largest);
        let Some(symptoms) = idea.symptoms_if_predicted(witness) else { continue };
        if !variant.fault.is_evident_in(symptoms) {
            continue;
        }
        let covered = share(&sample, |seen| idea.predicts(seen));
        let mut its_mistakes = nearby.clone();
        its_mistakes.retain(|seen| idea.goes_wrong_on(seen));
        let shared = share(&its_mistakes, |seen| idea.predicts(seen));
        let least = if idea.is_a_limit() { LEAST_SHARED_WITH_A_LIMIT } else { LEAST_SHARED };
        let score = covered * shared;
        if covered > 0.5 && shared >= least && best.as_ref().is_none_or(|(most, _)| score > *most) {
            best = Some((score, idea));
        }
    }
    let (_, idea) = best?;
    // The sample chose it; the claim is made of all the answers.
    if share(wrong, |seen| idea.predicts(seen)) > 0.5 { Some(idea.variants[0].fault) } else { None }
}

fn share(answers: &[&Observation], test: impl Fn(&Observation) -> bool) -> f64 {
    answers.iter().filter(|seen| test(seen)).count() as f64 / answers.len().max(1) as f64
}
