//! Finds which fault models, alone or two at once, reproduce a candidate's answers.
//!
//! Each spot is judged on its own, so a fault may be confined to some directions or sizes. A model
//! explains a spot only if it gives every answer that was seen there, right and wrong.

use crate::{
    candidate::Misspelt,
    engine::{Direction, Tile, value_of},
    faults::{CATALOGUE, Fault, Model, Variant},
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

/// One or two faults, and the engine that has them.
#[derive(Clone)]
pub(super) struct Hypothesis {
    pub variants: Vec<Variant>,
    model: Model,
    /// The candidate adds a tile as part of its move.
    spawns: bool,
}

impl Hypothesis {
    fn new(variants: &[Variant], spawns: bool) -> Hypothesis {
        Hypothesis { variants: variants.into(), model: Model::with(variants), spawns }
    }

    /// Whether the model gives this answer.
    pub fn predicts(&self, seen: &Observation) -> bool {
        let Some(actual) = seen.actual() else { return false };
        let values = self.model.apply(&seen.board, seen.direction);
        // Code that misspells a blank may take it for a tile later, and so seem to have another
        // fault too. Beside another fault, therefore, only tiles may be misspelt.
        let leniency = match (self.model.misspells, self.variants.len()) {
            (false, _) if self.model.turns_negative => Misspelt::SignOf(2 * self.model.cap),
            (false, _) => Misspelt::Nothing,
            (true, 1) => Misspelt::Anything,
            (true, _) => Misspelt::Tiles,
        };
        let expected =
            || seen.expected().board.cells().iter().copied().map(value_of).collect::<Vec<_>>();
        actual.matches(&values, leniency, if self.spawns { 2 } else { 0 })
            || (self.spawns && seen.right && expected() == values)
    }

    /// The same with only the faults that `keep` accepts.
    pub fn keeping(&self, keep: impl Fn(&Fault) -> bool) -> Hypothesis {
        let kept: Vec<_> = self.variants.iter().copied().filter(|v| keep(v.fault)).collect();
        Hypothesis::new(&kept, self.spawns)
    }

    fn explains(&self, answers: &[&Observation]) -> bool {
        answers.iter().all(|seen| self.predicts(seen))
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

/// The explanation of each spot that has one.
pub(super) fn explain(
    evidence: &Evidence,
    largest: Tile,
    spawns: bool,
) -> BTreeMap<Spot, Hypothesis> {
    let failing = failing_spots(evidence);
    let fits = search(&failing, largest, spawns);

    // Take whatever explains the most, then the same for the rest. One piece of code serves all
    // sizes, so within a direction a fault cannot take one form here and another there.
    let mut explained = BTreeMap::<Spot, Hypothesis>::new();
    loop {
        let open = |idea: &Hypothesis, spots: &BTreeSet<Spot>| {
            let clashes = Direction::ALL.map(|way| {
                explained.iter().any(|(spot, taken)| spot.0 == way && idea.contradicts(taken))
            });
            let open = spots
                .iter()
                .filter(|spot| !explained.contains_key(spot) && !clashes[spot.0 as usize]);
            open.copied().collect::<Vec<_>>()
        };
        let useful = fits
            .iter()
            .map(|(idea, spots)| (idea, open(idea, spots)))
            .filter(|(_, spots)| !spots.is_empty());
        let best = useful.min_by_key(|(idea, spots)| (Reverse(spots.len()), idea.complexity()));
        let Some((idea, spots)) = best else { break };
        for spot in &spots {
            // Where one fault of a pair does not show, it is not claimed.
            let mut singles =
                idea.variants.iter().map(|&variant| Hypothesis::new(&[variant], spawns));
            let simplest =
                || singles.find(|single| single.explains(&failing[spot])).unwrap_or(idea.clone());
            explained.entry(*spot).or_insert_with(simplest);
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

/// The answers in each spot that has a wrong one. The wrong ones come first: they rule out most.
fn failing_spots(evidence: &Evidence) -> BTreeMap<Spot, Vec<&Observation>> {
    let spots = evidence.records.iter().filter_map(|(&spot, records)| {
        let seen = records.iter().map(|record| &record.seen);
        let mut answers: Vec<_> = seen.filter(|seen| seen.answer.is_ok()).collect();
        answers.sort_by_key(|seen| seen.right);
        (!answers.first()?.right).then_some((spot, answers))
    });
    spots.collect()
}

/// Hypotheses that explain something, each with all the spots that it explains.
fn search(
    failing: &BTreeMap<Spot, Vec<&Observation>>,
    largest: Tile,
    spawns: bool,
) -> Vec<(Hypothesis, BTreeSet<Spot>)> {
    let with_spots = |idea: Hypothesis| {
        let explained = failing.iter().filter(|(_, answers)| idea.explains(answers));
        let spots = explained.map(|(&spot, _)| spot).collect::<BTreeSet<_>>();
        (idea, spots)
    };
    let mut variants: Vec<Variant> = CATALOGUE.iter().flat_map(Fault::variants).collect();
    // A cap that no board reaches explains nothing, and only the top tile overflows into the sign.
    variants.retain(|&variant| match Model::with(&[variant]) {
        model if model.turns_negative => 2 * model.cap == largest.value(),
        model => !(largest.value()..u64::MAX).contains(&model.cap),
    });
    let mut fits: Vec<_> =
        variants.iter().map(|&v| with_spots(Hypothesis::new(&[v], spawns))).collect();

    let mut searches = [0; 4];
    for (spot, answers) in failing {
        let done = &mut searches[spot.0 as usize];
        if *done == PAIR_SEARCHES || fits.iter().any(|(_, spots)| spots.contains(spot)) {
            continue;
        }
        *done += 1;
        for (number, &first) in variants.iter().enumerate() {
            let others = variants[number..].iter().filter(|other| other.fault.id != first.fault.id);
            let pairs = others.map(|&second| Hypothesis::new(&[first, second], spawns));
            fits.extend(pairs.filter(|pair| pair.explains(answers)).map(with_spots));
        }
    }
    fits
}
