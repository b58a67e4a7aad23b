//! The mistakes that were found before play began. Play works round them, and does not report them
//! again under other names.

use super::{
    checks::GameChecks,
    drills::Repertoire,
    queries::{LoadedAnswers, Nature},
    violation::Mistake,
};
use crate::{
    candidate::{Query, Reply, Step},
    engine::Direction,
    grade::{evidence::Evidence, terms::Terms},
    spec::Check,
};

pub(super) struct Known<'a> {
    pub size: usize,
    pub with_wrong_moves: Vec<Direction>,
    with_failures: Vec<Direction>,
    pub spawns_wrongly: bool,
    spawn_breaks_down: bool,
    loaded: &'a [LoadedAnswers],
}

impl<'a> Known<'a> {
    pub fn from(
        evidence: &Evidence,
        loaded: &'a [LoadedAnswers],
        checks: &GameChecks,
        size: usize,
    ) -> Known<'a> {
        let tally = |direction: &Direction| evidence.tally_at((*direction, size));
        let directions = || Direction::LISTED.into_iter();
        let mistakes = || checks.mistakes.keys();
        Known {
            size,
            with_wrong_moves: directions().filter(|way| tally(way).wrong > 0).collect(),
            with_failures: directions().filter(|way| tally(way).failures > 0).collect(),
            spawns_wrongly: mistakes().any(|m| {
                matches!(m, Mistake::SpawnCount | Mistake::SpawnRate | Mistake::MalformedSpawn)
            }),
            spawn_breaks_down: mistakes()
                .any(|m| matches!(m, Mistake::Failure(_, Check::SpawnCount))),
            loaded,
        }
    }

    pub fn nothing(size: usize) -> Known<'a> {
        let (with_wrong_moves, with_failures) = (Vec::new(), Vec::new());
        Known {
            size,
            with_wrong_moves,
            with_failures,
            spawns_wrongly: false,
            spawn_breaks_down: false,
            loaded: &[],
        }
    }

    /// Games keep to the directions in which it has never crashed, if there are any.
    pub fn repertoire(&self, terms: &Terms) -> Repertoire {
        let mut directions = Direction::LISTED.to_vec();
        directions.retain(|direction| !self.with_failures.contains(direction));
        if directions.is_empty() {
            directions = Direction::LISTED.into();
        }
        let flags = self.loaded.iter().filter(|answers| answers.nature().is_a_flag());
        Repertoire {
            size: self.size,
            directions,
            spawns: terms.offer.spawn && !terms.offer.spawns_on_move && !self.spawn_breaks_down,
            flags: flags.map(|answers| answers.query).collect(),
        }
    }

    pub fn nature(&self, query: Query) -> Nature {
        let answers = self.loaded.iter().find(|answers| answers.query == query);
        answers.map_or(Nature::Right, LoadedAnswers::nature)
    }

    pub fn has_harmful_query(&self, states: &[Reply]) -> bool {
        let is_asked = |query| states.iter().any(|state| state.said(query).is_some());
        self.loaded.iter().any(|answers| answers.is_harmful && is_asked(answers.query))
    }

    /// Whether a known mistake could be why this game broke down.
    pub fn excuses(&self, steps: &[Step]) -> bool {
        let is_suspect = |step: &Step| match step {
            Step::Shift(direction) => self.with_wrong_moves.contains(direction),
            Step::Spawn | Step::Reset => self.spawn_breaks_down,
        };
        steps.iter().any(is_suspect) || self.loaded.iter().any(|answers| answers.is_harmful)
    }
}
