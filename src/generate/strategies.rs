//! proptest strategies, behind the `proptest` feature.
//!
//! ```
//! use proptest::prelude::*;
//! use tilecheck::{Board, Settings, strategies::positions};
//!
//! let my_move = |board: &Board, direction| board.shift(direction).board;
//! proptest!(|(position in positions(4..=4))| {
//!     tilecheck::assert_move(tilecheck::from_board(my_move), &Settings::classic(), &position);
//! });
//! ```

use super::Position;
use crate::engine::{Board, Direction, Tile};
use proptest::{collection::vec, prelude::*, sample::select};
use std::ops::RangeInclusive;

/// Any direction.
pub fn directions() -> impl Strategy<Value = Direction> {
    select(&Direction::LISTED[..])
}

/// Boards of these sizes, taken into 2 to 32: sparse or crowded, with tiles up to 2^40.
pub fn boards(sizes: RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    let smallest = (*sizes.start()).clamp(Board::MIN_SIZE, Board::MAX_SIZE);
    let largest = (*sizes.end()).clamp(smallest, Board::MAX_SIZE);
    // Tiles come from a window of values, often a narrow one, so that merges are common.
    let window = (0..=25_u8, select(&[2_u8, 3, 4, 16][..]));
    (smallest..=largest, window, 0..=8_u8).prop_flat_map(|(size, (lowest, width), blanks)| {
        vec(0..blanks + width, size * size).prop_map(move |digits| {
            Board::from_fn(size, |row, column| {
                let steps = digits[row * size + column].checked_sub(blanks)?;
                Some(Tile::from_exponent(lowest + steps))
            })
        })
    })
}

/// A board of one of these sizes, and a direction.
pub fn positions(sizes: RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    (boards(sizes), directions()).prop_map(|(board, direction)| Position { board, direction })
}
