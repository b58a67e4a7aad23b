//! Reduces a board for as long as it fails in the same way.

use super::examiner::Examiner;
use crate::{
    Error,
    engine::{Board, Direction, Tile},
    spec::Domain,
};
use std::ops::Range;

/// The budget is counted in questions, not seconds, so that the witness does not depend on load.
const QUESTIONS: u64 = 3000;
/// Up to this size, every row and column is tried as the one to cut out.
const LARGEST_SIZE_FOR_EVERY_CUT: usize = 8;

/// What shrinking lowers: the size, then the tiles, their values, and their distance from the top
/// left corner.
pub(crate) fn shrink_key(board: &Board) -> (usize, usize, u64, usize) {
    let places = (0..board.cells().len()).filter(|&at| board.cells()[at].is_some());
    (board.size(), board.tiles().count(), board.sum(), places.sum())
}

/// `fails` tries a board and gives its failure if it is of the same kind. The result is the
/// failure of the smallest such board, or `None` if there was none smaller than `board`.
pub(super) fn shrink<'e, T>(
    examiner: &mut Examiner<'e>,
    board: &Board,
    direction: Option<Direction>,
    mut fails: impl FnMut(&mut Examiner<'e>, &Board) -> Result<Option<T>, Error>,
) -> Result<Option<T>, Error> {
    let domain = &examiner.terms.domain;
    let time = examiner.terms.time;
    let last_question = examiner.asked + QUESTIONS;
    let last_runaway =
        time.hangs_before_shrinking_stops.max(examiner.runaways + time.hangs_for_each_shrink);
    let mut board = board.clone();
    let mut failure = None;
    loop {
        let start = shrink_key(&board);
        for edit in edits(&board, domain) {
            if examiner.asked >= last_question || examiner.runaways >= last_runaway {
                return Ok(failure);
            }
            let smaller = edit.apply(&board, domain);
            if shrink_key(&smaller) < shrink_key(&board)
                && domain.admits(&smaller, direction)
                && let Some(found) = fails(examiner, &smaller)?
            {
                board = smaller;
                failure = Some(found);
                if board.size() < start.0 {
                    break;
                }
            }
        }
        if shrink_key(&board) == start {
            return Ok(failure);
        }
    }
}

pub(crate) enum Edit {
    /// Keeps a square of this size, by cutting out a band of rows and one of columns.
    Cut {
        size: usize,
        row: usize,
        column: usize,
    },
    KeepLine(Direction, usize),
    ClearLine(Direction, usize),
    Clear(Range<usize>),
    /// Divides every tile from this one up by a power of two.
    Lower {
        from: Tile,
        steps: u8,
    },
    /// Replaces every tile of the first value with the second.
    Replace(Tile, Tile),
    Halve(usize),
    SwapWithFirst(Direction, usize),
    Swap(usize, usize),
}

/// The edits worth trying, the boldest first, because each success may cost a hang.
pub(crate) fn edits(board: &Board, domain: &Domain) -> Vec<Edit> {
    let side = board.size();
    let cells = board.cells().len();
    let lines = || {
        [Direction::Left, Direction::Up]
            .into_iter()
            .flat_map(|way| (0..side).map(move |n| (way, n)))
    };
    let smaller = domain.sizes.iter().copied().filter(|&size| size < side);
    let mut edits = Vec::new();
    for size in smaller.clone() {
        let bands = [size, 0, size / 2];
        edits.extend(
            bands.iter().flat_map(|&row| bands.map(|column| Edit::Cut { size, row, column })),
        );
    }
    edits.extend(lines().map(|(way, number)| Edit::KeepLine(way, number)));
    let mut length = cells / 2;
    while length > side {
        edits.extend((0..cells).step_by(length).map(|at| Edit::Clear(at..cells.min(at + length))));
        length /= 2;
    }
    edits.extend(lines().map(|(way, number)| Edit::ClearLine(way, number)));
    if let Some(size) = smaller.max().filter(|&size| size <= LARGEST_SIZE_FOR_EVERY_CUT) {
        edits.extend(
            (0..=size)
                .flat_map(|row| (0..=size).map(move |column| Edit::Cut { size, row, column })),
        );
    }
    edits.extend((0..cells).map(|at| Edit::Clear(at..at + 1)));
    let tiles = || (0..domain.values()).map(|steps| domain.tile(steps));
    edits.extend(tiles().flat_map(|from| [8, 4, 2, 1].map(|steps| Edit::Lower { from, steps })));
    edits.extend(tiles().flat_map(|old| tiles().take(3).map(move |new| Edit::Replace(old, new))));
    edits.extend((0..cells).map(Edit::Halve));
    edits.extend(lines().map(|(way, number)| Edit::SwapWithFirst(way, number)));
    for distance in [1, side] {
        edits.extend((distance..cells).map(|at| Edit::Swap(at - distance, at)));
    }
    edits
}

impl Edit {
    pub fn apply(&self, board: &Board, domain: &Domain) -> Board {
        let side = board.size();
        let lowered = |tile: Tile, steps: u8| {
            Tile::from_exponent(tile.exponent().saturating_sub(steps)).max(domain.smallest)
        };
        let mut edited = board.clone();
        match *self {
            Edit::Cut { size, row, column } => {
                let source = |at: usize, band: usize| if at < band { at } else { at + side - size };
                edited = Board::from_fn(size, |r, c| board.at(source(r, row), source(c, column)));
            }
            Edit::KeepLine(way, number) => {
                edited = Board::blank(side);
                edited.set_line(way, number, &board.line(way, number));
            }
            Edit::ClearLine(way, number) => edited.set_line(way, number, &vec![None; side]),
            Edit::Clear(ref cells) => edited.cells_mut()[cells.clone()].fill(None),
            Edit::Lower { from, steps } => {
                edited =
                    board.map_tiles(|tile| if tile >= from { lowered(tile, steps) } else { tile });
            }
            Edit::Replace(old, new) => {
                edited = board.map_tiles(|tile| if tile == old { new } else { tile })
            }
            Edit::Halve(at) => {
                edited.cells_mut()[at] = board.cells()[at].map(|tile| lowered(tile, 1))
            }
            Edit::Swap(a, b) => edited.cells_mut().swap(a, b),
            Edit::SwapWithFirst(way, number) => {
                edited.set_line(way, 0, &board.line(way, number));
                edited.set_line(way, number, &board.line(way, 0));
            }
        }
        edited
    }
}
