//! A move that is made toward another wall, followed by others, or handed back turned or mirrored.
//!
//! Any one small board fits several of these by chance, so one is only claimed for a direction in
//! which it gives most of the wrong answers.

use super::symptoms::{Cells, holds};
use crate::{
    Error,
    candidate::RawBoard,
    engine::{Board, Direction},
    faults::Symptom,
    grade::{examiner::Examiner, observation::Observation},
};
use std::collections::VecDeque;

/// A way to turn or mirror a square: whether to transpose it, then the quarter turns clockwise.
type Image = (bool, usize, &'static str);

const IMAGES: [Image; 8] = [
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

#[derive(Clone, PartialEq)]
pub(super) struct Misdirection {
    /// The moves that are made, before the board is turned.
    made: Vec<Direction>,
    image: Image,
}

impl Misdirection {
    /// The one that gives more than half of these answers to moves in one direction, if any does.
    pub fn behind(answers: &[(&Board, Cells)], asked: Direction) -> Option<Misdirection> {
        let mut best = None;
        let mut to_beat = (answers.len() / 2).max(FITS_BY_CHANCE);
        for misdirection in Misdirection::all(asked) {
            let fits = answers.iter().filter(|(board, cells)| misdirection.gives(board, cells));
            // Boards that were left as they were have gone no way, and prove nothing alone.
            let some_moved = fits.clone().any(|(board, cells)| !holds(board, cells));
            let count = fits.count();
            if some_moved && count > to_beat {
                best = Some(misdirection);
                to_beat = count;
            }
        }
        best
    }

    /// The simplest first: one move in each image, then the right move with others after it.
    fn all(asked: Direction) -> Vec<Misdirection> {
        let mut all = Vec::new();
        for image in IMAGES {
            let moves = (0..4).map(|quarters| vec![asked.turned(quarters)]);
            all.extend(moves.map(|made| Misdirection { made, image }));
        }
        let mut sequences = VecDeque::from([vec![asked]]);
        while let Some(earlier) = sequences.pop_front() {
            for next in Direction::ALL.into_iter().filter(|next| !earlier.contains(next)) {
                let made = [&earlier[..], &[next]].concat();
                sequences.push_back(made.clone());
                all.push(Misdirection { made, image: IMAGES[0] });
            }
        }
        all
    }

    pub fn gives(&self, board: &Board, cells: &Cells) -> bool {
        let moved = self.made.iter().fold(board.clone(), |board, &way| board.shift(way).board);
        holds(&image_of(moved, self.image), cells)
    }

    pub fn symptom(&self) -> Symptom {
        if self.image == IMAGES[0] { Symptom::WrongWall } else { Symptom::Turned }
    }

    /// What happens to a move in the direction asked.
    pub fn describe(&self, asked: Direction) -> String {
        let made = Vec::from_iter(self.made.iter().map(|way| way.name())).join(" and then ");
        let (_, _, image) = self.image;
        if self.symptom() == Symptom::WrongWall {
            format!("asked to move {asked}, it moves {made}")
        } else if self.made == [asked] {
            format!("the answer is the right board, {image}")
        } else {
            format!("the answer is the board after a move {made}, {image}")
        }
    }
}

fn image_of(board: Board, (transposed, quarters, _): Image) -> Board {
    let board = if transposed { board.transposed() } else { board };
    (0..quarters).fold(board, |board, _| board.turned())
}

/// Says so if all these answers, to moves in one direction, are the candidate's own answers for
/// one of `others`, perhaps turned or mirrored. That other move need not be right.
pub(super) fn copied_move(
    examiner: &mut Examiner<'_>,
    answers: &[&Observation],
    others: &[Direction],
) -> Result<Option<String>, Error> {
    let board_in = |seen: &Observation| seen.actual().and_then(RawBoard::valid).cloned();
    let some_moved = answers.iter().any(|seen| board_in(seen).as_ref() != Some(&seen.board));
    if !some_moved {
        return Ok(None);
    }
    let asked = answers[0].direction;
    for &other in others {
        let mut fair = answers.to_vec();
        fair.retain(|seen| examiner.terms.domain.admits(&seen.board, Some(other)));
        if fair.len() <= FITS_BY_CHANCE {
            continue;
        }
        let mut images = IMAGES.to_vec();
        for seen in fair {
            if images.is_empty() || examiner.runaways > 0 {
                images.clear();
                break;
            }
            let theirs = board_in(&examiner.observe(seen.board.clone(), other)?);
            let boards = theirs.zip(board_in(seen));
            images.retain(|&image| {
                boards
                    .as_ref()
                    .is_some_and(|(theirs, ours)| image_of(theirs.clone(), image) == *ours)
            });
        }
        if let Some(&image) = images.first() {
            let how = if image == IMAGES[0] { String::new() } else { format!(", {}", image.2) };
            return Ok(Some(format!(
                "your move {asked} gives the board of your move {other}{how}"
            )));
        }
    }
    Ok(None)
}
