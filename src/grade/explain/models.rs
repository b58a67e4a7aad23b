//! Finds which fault models, alone or two at once, reproduce a candidate's answers.
//!
//! Each spot is judged on its own, so a fault may be confined to some directions or sizes. A model
//! explains a spot only if it gives every answer that was seen there, right and wrong.

use super::symptoms::Reading;
use crate::{
    candidate::{MISSPELT, Misspelt},
    engine::{Direction, Random, Tile},
    faults::{CATALOGUE, Fault, Model, Symptoms, Variant},
    grade::{
        evidence::Evidence,
        observation::{Observation, Spot},
    },
};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// Trying every pair is slow, so it is done at this many sizes in each direction, smallest first.
const PAIR_SEARCHES: usize = 3;

/// An engine that adds two tiles has that fault besides, and its move can still be named.
const NEW_TILES_ALLOWED: usize = 2;

/// One or two faults, and the engine that has them.
#[derive(Clone)]
pub(super) struct Hypothesis {
    pub variants: Vec<Variant>,
    model: Model,
    /// The largest tile that a right move makes.
    largest: Tile,
}

impl Hypothesis {
    pub fn new(variants: &[Variant], largest: Tile) -> Hypothesis {
        Hypothesis { variants: variants.into(), model: Model::with(variants), largest }
    }

    /// Whether the model gives this answer.
    pub fn predicts(&self, seen: &Observation) -> bool {
        self.gives(seen, &self.answer(seen))
    }

    /// If the model gives this answer: what happens to the tiles in the model's own, which has no
    /// new tile to blur it.
    pub fn symptoms_if_predicted(&self, seen: &Observation) -> Option<Symptoms> {
        let values = self.answer(seen);
        if !self.gives(seen, &values) {
            return None;
        }
        let cells = values.into_iter().map(|value| Some(value & !MISSPELT)).collect();
        Some(Reading::of(&seen.board, seen.direction, Some(&cells)).all)
    }

    /// Whether `values`, the model's answer, is the one that was seen.
    fn gives(&self, seen: &Observation, values: &[u64]) -> bool {
        let Some(actual) = seen.actual() else { return false };
        let model = &self.model;
        // Code that misspells a blank may take it for a tile later, and so seem to have another
        // fault too. Beside another fault, therefore, only tiles may be misspelt.
        let leniency = match self.variants.len() {
            _ if model.writes_zero => Misspelt::ZeroSums,
            1 if model.misspells => Misspelt::Anything,
            _ if model.misspells => Misspelt::Tiles,
            _ if model.turns_negative => Misspelt::SignOf(2 * model.cap),
            _ => Misspelt::Nothing,
        };
        actual.matches(values, leniency, if seen.may_have_new_tile { NEW_TILES_ALLOWED } else { 0 })
            || (seen.may_have_new_tile && seen.right && is_right(seen, values))
            || (!seen.right && self.may_overflow(values))
    }

    /// A fault can make a tile that no right move makes. The candidate's table or integer type need
    /// not hold that one, so any wrong answer will do.
    fn may_overflow(&self, values: &[u64]) -> bool {
        let is_too_large = |&value: &u64| value > self.largest.value() && value < MISSPELT;
        values.iter().any(|value| value.is_power_of_two() && is_too_large(value))
    }

    /// The cells that the model gives for this move, row by row.
    pub fn answer(&self, seen: &Observation) -> Vec<u64> {
        self.model.apply(&seen.board, seen.direction)
    }

    pub fn goes_wrong_on(&self, seen: &Observation) -> bool {
        !is_right(seen, &self.answer(seen))
    }

    /// Whether it is right up to some size or tile, and wrong beyond.
    pub fn is_a_limit(&self) -> bool {
        let model = &self.model;
        model.cap < u64::MAX || model.lines_touched.min(model.cells_touched) < usize::MAX
    }

    /// The same with only the faults that `keep` accepts.
    pub fn keeping(&self, keep: impl Fn(&Fault) -> bool) -> Hypothesis {
        let kept: Vec<_> = self.variants.iter().copied().filter(|v| keep(v.fault)).collect();
        Hypothesis::new(&kept, self.largest)
    }

    fn explains(&self, answers: &[&Observation]) -> bool {
        answers.iter().all(|seen| self.predicts(seen))
    }

    /// For answers that it explains. Where one fault of a pair does not show, it is not claimed.
    fn as_far_as_shown_in(&self, answers: &[&Observation]) -> Hypothesis {
        if self.variants.len() > 1 {
            for &variant in &self.variants {
                let single = Hypothesis::new(&[variant], self.largest);
                if single.explains(answers) {
                    return single;
                }
            }
        }
        self.clone()
    }

    /// Two faults that replace the same part make a third mistake, which is neither's. So where
    /// only one of them is at work, the pair must mostly do as that one does, or show its signs.
    fn is_both_faults(&self, answers: &[&Observation]) -> bool {
        const ANSWERS_SAMPLED: usize = 500;
        let [first, second] = [0, 1].map(|at| Hypothesis::new(&[self.variants[at]], self.largest));
        [(&first, &second), (&second, &first)].into_iter().all(|(active, idle)| {
            let sample = || answers.iter().copied().take(ANSWERS_SAMPLED);
            let mut alone = Vec::from_iter(sample());
            alone.retain(|seen| active.goes_wrong_on(seen) && !idle.goes_wrong_on(seen));
            let is_alike = |seen: &Observation| self.answer(seen) == active.answer(seen);
            if 2 * alone.iter().filter(|seen| is_alike(seen)).count() >= alone.len() {
                return true;
            }
            // The other fault may change how this one goes wrong, or hide it on some boards.
            let fault = active.variants[0].fault;
            let has_sign = |seen: &Observation| {
                !fault.signs.is_empty()
                    && self.symptoms_if_predicted(seen).is_some_and(|it| fault.is_evident_in(it))
            };
            alone.retain(|seen| !seen.right);
            2 * alone.iter().filter(|seen| has_sign(seen)).count() >= alone.len()
                && sample().any(|seen| !seen.right && has_sign(seen))
        })
    }

    /// Whether the two have one fault in different forms.
    fn contradicts(&self, other: &Hypothesis) -> bool {
        let differs = |a: &Variant, b: &Variant| a.fault.id == b.fault.id && a.number != b.number;
        self.variants.iter().any(|a| other.variants.iter().any(|b| differs(a, b)))
    }

    /// Less is likelier: fewer faults, then faults that have fewer forms to fit with.
    fn complexity(&self) -> (usize, usize) {
        (self.variants.len(), self.variants.iter().map(|v| v.fault.variants().len()).sum())
    }
}

fn is_right(seen: &Observation, values: &[u64]) -> bool {
    seen.expected().board.values().eq(values.iter().copied())
}

/// At most `count` of these, chosen and ordered in the same way each time.
pub(super) fn spread<T>(mut items: Vec<T>, count: usize) -> Vec<T> {
    Random::new(0).shuffle(&mut items);
    items.truncate(count);
    items
}

/// The forms of the known faults that can show with tiles up to `largest`.
pub(super) fn variants(largest: Tile) -> Vec<Variant> {
    let mut variants: Vec<Variant> = CATALOGUE.iter().flat_map(Fault::variants).collect();
    // A cap that no board reaches explains nothing, and only the top tile overflows into the sign.
    variants.retain(|&variant| match Model::with(&[variant]) {
        model if model.turns_negative => 2 * model.cap == largest.value(),
        model => !(largest.value()..u64::MAX).contains(&model.cap),
    });
    variants
}

/// The explanation of each spot that has one.
pub(super) fn explain(evidence: &Evidence, largest: Tile) -> BTreeMap<Spot, Hypothesis> {
    let failing = failing_spots(evidence);
    let fits = search(&failing, largest);

    // Take whatever explains the most, then the same for the rest. One piece of code serves all
    // sizes, so within a direction a fault cannot take one form here and another there.
    let mut explained = BTreeMap::<Spot, Hypothesis>::new();
    loop {
        let mut best: Option<(&Hypothesis, Vec<Spot>)> = None;
        for (idea, spots) in &fits {
            let open = still_open(idea, spots, &explained);
            let rank =
                |idea: &Hypothesis, spots: &[Spot]| (Reverse(spots.len()), idea.complexity());
            let is_better =
                best.as_ref().is_none_or(|best| rank(idea, &open) < rank(best.0, &best.1));
            if !open.is_empty() && is_better {
                best = Some((idea, open));
            }
        }
        let Some((idea, spots)) = best else { break };
        for spot in &spots {
            explained.insert(*spot, idea.as_far_as_shown_in(&failing[spot]));
        }
    }

    // An unknown fault can look like a known one on the smallest boards. So in a direction where
    // the models do not explain most of the failing sizes, they are not trusted at all.
    for direction in Direction::ALL {
        let failed = failing.keys().filter(|spot| spot.0 == direction).count();
        if explained.keys().filter(|spot| spot.0 == direction).count() * 2 <= failed {
            explained.retain(|spot, _| spot.0 != direction);
        }
    }
    explained
}

/// Those of `spots` that are unexplained, in directions where `idea` clashes with no explanation.
fn still_open(
    idea: &Hypothesis,
    spots: &BTreeSet<Spot>,
    explained: &BTreeMap<Spot, Hypothesis>,
) -> Vec<Spot> {
    let mut clashing = BTreeSet::new();
    for (&(direction, _), taken) in explained {
        if idea.contradicts(taken) {
            clashing.insert(direction);
        }
    }
    let is_open = |spot: &Spot| !explained.contains_key(spot) && !clashing.contains(&spot.0);
    spots.iter().copied().filter(is_open).collect()
}

/// The answers in each spot that has a wrong one. They are shuffled, and a few wrong ones come
/// first, so that a model which does not fit is ruled out early.
fn failing_spots(evidence: &Evidence) -> BTreeMap<Spot, Vec<&Observation>> {
    const WRONG_ONES_FIRST: usize = 8;
    let mut spots = BTreeMap::new();
    for (&spot, records) in &evidence.records {
        let answers = records.iter().map(|record| &record.seen).filter(|seen| seen.answer.is_ok());
        let answers = spread(answers.collect(), usize::MAX);
        let wrong = answers.iter().copied().filter(|seen| !seen.right);
        let mut ordered: Vec<_> = wrong.take(WRONG_ONES_FIRST).collect();
        if !ordered.is_empty() {
            ordered.extend(answers);
            spots.insert(spot, ordered);
        }
    }
    spots
}

/// The hypotheses to choose from, each with all the spots that it explains.
fn search(
    failing: &BTreeMap<Spot, Vec<&Observation>>,
    largest: Tile,
) -> Vec<(Hypothesis, BTreeSet<Spot>)> {
    let with_spots = |idea: Hypothesis| {
        let explained = failing.iter().filter(|(_, answers)| idea.explains(answers));
        let spots = explained.map(|(&spot, _)| spot).collect::<BTreeSet<_>>();
        (idea, spots)
    };
    let variants = variants(largest);
    let mut singles: Vec<_> = variants.iter().map(|&v| Hypothesis::new(&[v], largest)).collect();
    singles.sort_by_cached_key(Hypothesis::complexity);
    let mut fits = Vec::new();
    for single in singles {
        let (idea, spots) = with_spots(single);
        // None that comes later could explain more, or be likelier.
        if spots.len() == failing.len() {
            return vec![(idea, spots)];
        }
        fits.push((idea, spots));
    }

    let mut searches = [0; 4];
    for (spot, answers) in failing {
        let done = &mut searches[spot.0 as usize];
        if *done == PAIR_SEARCHES || fits.iter().any(|(_, spots)| spots.contains(spot)) {
            continue;
        }
        *done += 1;
        for (number, &first) in variants.iter().enumerate() {
            let others = variants[number..].iter().filter(|other| other.fault.id != first.fault.id);
            let pairs = others.map(|&second| Hypothesis::new(&[first, second], largest));
            fits.extend(
                pairs
                    .filter(|pair| pair.explains(answers) && pair.is_both_faults(answers))
                    .map(with_spots),
            );
        }
    }
    fits
}
