//! A known fault, and its exact forms.

use super::{GameModel, Model, Symptom, Symptoms};

pub(crate) struct Fault {
    pub id: &'static str,
    pub explanation: &'static str,
    pub hint: &'static str,
    /// The symptoms, if any, of which a board must show one for the explanation to describe it.
    pub signs: &'static [Symptom],
    pub shape: Shape,
}

/// Breaks a right engine in one way. The number is one of the fault's parameters.
pub(crate) type Tweak = fn(&mut Model, u64);

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `--builtin` runs these faults"))]
pub(crate) enum Shape {
    /// A fault of the move. It has a variant for each way and each parameter; the first is the
    /// typical one. The diagnosis tries them all.
    Move { ways: &'static [Tweak], parameters: &'static [u64] },
    /// A fault that depends on earlier calls, so that no table of answers can match it.
    State(Tweak),
    /// A fault outside the move. The check of that part of the game names it.
    Game(fn(&mut GameModel)),
}

impl Fault {
    /// Whether a board with these symptoms shows what the explanation says. One that was left as it
    /// was shows no wrong way of moving.
    pub fn is_evident_in(&self, symptoms: Symptoms) -> bool {
        let hides_it =
            symptoms.has(Symptom::Unchanged) && !self.signs.contains(&Symptom::Unchanged);
        self.signs.is_empty() || (!hides_it && self.signs.iter().any(|&sign| symptoms.has(sign)))
    }

    pub fn variants(&'static self) -> Vec<Variant> {
        let Shape::Move { ways, parameters } = self.shape else { return Vec::new() };
        let forms = ways.iter().flat_map(|&way| parameters.iter().map(move |&n| (way, n)));
        let variant =
            |(number, (tweak, parameter))| Variant { fault: self, number, tweak, parameter };
        forms.enumerate().map(variant).collect()
    }

    /// A whole engine that has the typical form of this fault, and no other.
    #[cfg(feature = "cli")]
    pub fn engine(&self) -> (Model, GameModel) {
        let (mut model, mut game) = (Model::default(), GameModel::default());
        match self.shape {
            Shape::Move { ways, parameters } => ways[0](&mut model, parameters[0]),
            Shape::State(tweak) => tweak(&mut model, 0),
            Shape::Game(tweak) => tweak(&mut game),
        }
        (model, game)
    }
}

/// One exact form of a fault of the move.
#[derive(Clone, Copy)]
pub(crate) struct Variant {
    pub fault: &'static Fault,
    /// Which of the fault's variants it is.
    pub number: usize,
    tweak: Tweak,
    parameter: u64,
}

impl Model {
    /// An engine that has all of these faults at once.
    pub fn with(variants: &[Variant]) -> Model {
        let mut model = Model::default();
        for variant in variants {
            (variant.tweak)(&mut model, variant.parameter);
        }
        model
    }
}
