//! A right move that is made toward another wall, or handed back turned or mirrored.
//!
//! Any one small board fits several of these by chance, so one is only claimed for a direction in
//! which it gives most of the wrong answers.

use super::symptoms::{Cells, holds};
use crate::{
    engine::{Board, Direction},
    faults::Symptom,
};

/// Each way to turn or mirror a square: whether to transpose it, then the quarter turns clockwise.
const IMAGES: [(bool, usize, &str); 8] = [
    (false, 0, "as it was"),
    (false, 2, "turned half way round"),
    (false, 1, "turned a quarter clockwise"),
    (false, 3, "turned a quarter anticlockwise"),
    (true, 0, "with its rows and columns exchanged"),
    (true, 1, "mirrored left to right"),
    (true, 3, "mirrored top to bottom"),
    (true, 2, "mirrored in the diagonal from the top right"),
];

/// So many answers are too few to tell.
const FITS_BY_CHANCE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Misdirection {
    /// The move that is made, before the board is turned.
    made: Direction,
    image: (bool, usize, &'static str),
}

impl Misdirection {
    /// The one that gives more than half of these answers to moves in one direction, if any does.
    pub fn behind(answers: &[(&Board, Cells)], asked: Direction) -> Option<Misdirection> {
        let mut best = None;
        let mut to_beat = (answers.len() / 2).max(FITS_BY_CHANCE);
        for image in IMAGES {
            for made in (0..4).map(|quarters| asked.turned(quarters)) {
                let misdirection = Misdirection { made, image };
                let fits = answers.iter().filter(|(board, cells)| misdirection.gives(board, cells));
                // Boards that were left as they were have gone no way, and prove nothing alone.
                let some_moved = fits.clone().any(|(board, cells)| !holds(board, cells));
                let count = fits.count();
                if some_moved && count > to_beat {
                    best = Some(misdirection);
                    to_beat = count;
                }
            }
        }
        best
    }

    pub fn gives(self, board: &Board, cells: &Cells) -> bool {
        let (transposed, quarters, _) = self.image;
        let mut result = board.shift(self.made).board;
        if transposed {
            result = result.transposed();
        }
        for _ in 0..quarters {
            result = result.turned();
        }
        holds(&result, cells)
    }

    pub fn symptom(self) -> Symptom {
        if self.image == IMAGES[0] { Symptom::WrongWall } else { Symptom::Turned }
    }

    /// What happens to a move in the direction asked.
    pub fn describe(self, asked: Direction) -> String {
        let Misdirection { made, image: (_, _, image) } = self;
        if self.symptom() == Symptom::WrongWall {
            format!("asked to move {asked}, it moves {made}")
        } else if made == asked {
            format!("the answer is the right board, {image}")
        } else {
            format!("the answer is the board after a move {made}, {image}")
        }
    }
}
