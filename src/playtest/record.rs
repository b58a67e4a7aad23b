//! The keys that were pressed, what each did, and how far that can be trusted.

use super::{
    grid::Reading,
    player::{self, Lesson},
};
use crate::{
    Board, Direction, Tile,
    candidate::RawBoard,
    grade::watched::{self, Watched},
};
use std::collections::BTreeSet;

pub(super) struct Step {
    pub game: usize,
    /// How many keys its game had had before it.
    pub number: usize,
    pub board: Board,
    pub before: Reading,
    pub direction: Direction,
    /// `None` if the screen could not be read.
    pub after: Option<Reading>,
    pub screen: String,
}

impl Step {
    fn shown(&self) -> Option<RawBoard> {
        Some(RawBoard::from_numbers(&self.after.as_ref()?.rows))
    }

    pub fn is_change(&self) -> bool {
        self.after.as_ref().is_some_and(|after| after.rows != self.before.rows)
    }

    /// The tiles moved as a move in this direction moves them, whatever was added.
    pub fn went(&self, direction: Direction) -> bool {
        self.board.shift(direction).moved
            && self.shown().is_some_and(|it| watched::moved_rightly(&self.board, direction, &it))
    }

    pub fn is_exact(&self) -> bool {
        self.shown().is_some_and(|it| watched::is_exact(&self.board, self.direction, &it))
    }

    /// If the tiles went as in a move, in whichever direction: how many new ones there are.
    pub fn new_tiles(&self) -> Option<usize> {
        let direction =
            [self.direction].into_iter().chain(Direction::ALL).find(|&it| self.went(it))?;
        let tiles = self.after.as_ref()?.rows.concat().into_iter().filter(|&it| it != 0).count();
        tiles.checked_sub(self.board.shift(direction).board.tiles().count())
    }

    pub fn keeps_the_sum(&self) -> bool {
        self.after.as_ref().is_some_and(|after| after.could_follow(&self.before))
    }

    /// As if a tile that was not yet drawn had moved with the others.
    pub fn fits_a_hidden_tile(&self) -> bool {
        let Some(shown) = self.shown() else { return false };
        self.board.blanks().any(|at| {
            [1, 2].into_iter().any(|exponent| {
                let mut board = self.board.clone();
                board.cells_mut()[at] = Some(Tile::from_exponent(exponent));
                shown.valid() == Some(&board.shift(self.direction).board)
            })
        })
    }

    /// What one of the other numbers on the screen was, and became.
    fn other(&self, which: usize) -> Option<[u64; 2]> {
        Some([(*self.before.others.get(which)?)?, (*self.after.as_ref()?.others.get(which)?)?])
    }

    pub fn scores_rightly(&self, which: usize) -> bool {
        self.other(which).is_none_or(|[then, now]| {
            now.checked_sub(then) == Some(self.board.shift(self.direction).score)
        })
    }
}

#[derive(Default)]
pub(super) struct Record {
    pub steps: Vec<Step>,
    /// The seed of each game, and each key that it was given, with whether more time was then allowed.
    pub games: Vec<(u64, Vec<(Direction, bool)>)>,
    /// The steps at which a game went dead with a move left.
    pub stalls: Vec<Step>,
}

impl Record {
    /// Which of the other numbers is the score: the one that follows most merges, or else the one
    /// that is called so, if only merges change it.
    pub fn score(&self) -> Option<usize> {
        const MERGES_NEEDED: usize = 5;
        let right_moves = self.steps.iter().filter(|step| step.went(step.direction));
        let (merges, slides): (Vec<_>, Vec<_>) =
            right_moves.partition(|it| it.board.shift(it.direction).score > 0);
        let follows = |which| {
            merges.iter().filter(|it| it.other(which).is_some() && it.scores_rightly(which)).count()
        };
        let changes = |steps: &[&Step]| {
            steps.iter().filter(|it| it.other(0).is_some_and(|[then, now]| then != now)).count()
        };
        let count = merges
            .iter()
            .map(|step| step.before.others.len())
            .max()
            .filter(|_| merges.len() >= MERGES_NEEDED)?;
        let best = (0..count).rev().max_by_key(|&which| follows(which))?;
        if 2 * follows(best) > merges.len() {
            return Some(best);
        }
        (2 * changes(&merges) > merges.len() && !slides.is_empty() && changes(&slides) == 0)
            .then_some(0)
    }

    /// The changes on either side of it are moves with the game's usual number of new tiles. No
    /// misreading would look so, and so both of its boards were read well.
    fn is_vouched_for(&self, at: usize, usual: usize) -> bool {
        let step = &self.steps[at];
        let speaks =
            |other: &&Step| other.game != step.game || other.is_change() || other.after.is_none();
        let earlier = self.steps[..at].iter().rfind(speaks);
        let later = self.steps[at + 1..].iter().find(speaks);
        let vouches = |other: &Step| other.game == step.game && other.new_tiles() == Some(usual);
        earlier.is_some_and(vouches) && later.is_some_and(vouches)
    }

    /// The steps that were read, for the referee.
    pub fn watched(&self) -> Vec<Watched> {
        let score = self.score();
        let counts = Vec::from_iter(self.steps.iter().filter_map(Step::new_tiles));
        let usual = (0..=2)
            .max_by_key(|count| counts.iter().filter(|&it| it == count).count())
            .unwrap_or(1);
        let mut all = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            all.extend(step.shown().map(|after| Watched {
                place: at,
                before: step.board.clone(),
                direction: step.direction,
                after,
                score: score.and_then(|which| step.other(which)),
                is_vouched_for: self.is_vouched_for(at, usual),
            }));
        }
        all
    }

    pub fn lessons_met(&self) -> BTreeSet<Lesson> {
        let read = self.steps.iter().filter(|step| step.after.is_some());
        read.flat_map(|step| player::lessons(&step.board, step.direction)).collect()
    }
}
