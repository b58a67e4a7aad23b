//! A board and a direction, as fuzzers and property tests supply them.

use crate::engine::{Board, Direction};

/// A move to make. A fuzzer can supply one through [`from_bytes`](Self::from_bytes), which keeps
/// to the settings, or through the `arbitrary` feature, which gives any size and any tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The board before the move.
    pub board: Board,
    /// The way to move.
    pub direction: Direction,
}

#[cfg(feature = "arbitrary")]
mod fuzzing {
    use super::Position;
    use crate::engine::{Board, Direction, Tile};
    use arbitrary::{Arbitrary, Result, Unstructured};

    /// Tiles go up to 2^40, so that the sum of the largest board is still a valid one.
    const EXPONENTS: u8 = 41;

    impl Arbitrary<'_> for Direction {
        fn arbitrary(data: &mut Unstructured<'_>) -> Result<Direction> {
            data.choose(&Direction::ALL).copied()
        }
    }

    /// One byte for each cell, so that one mutation changes one cell. The tiles of a board come
    /// from a window of values, often a narrow one, so that merges are common.
    impl Arbitrary<'_> for Board {
        fn arbitrary(data: &mut Unstructured<'_>) -> Result<Board> {
            let size = data.int_in_range(Board::MIN_SIZE..=Board::MAX_SIZE)?;
            let width: u8 = *data.choose(&[3, 2, 4, 16])?;
            let lowest = data.int_in_range(0..=EXPONENTS - width)?;
            Ok(Board::from_fn(size, |_, _| {
                let digit = data.arbitrary::<u8>().unwrap_or(0) % (width + 1);
                digit.checked_sub(1).map(|steps| Tile::from_exponent(lowest + steps))
            }))
        }
    }

    impl Arbitrary<'_> for Position {
        fn arbitrary(data: &mut Unstructured<'_>) -> Result<Position> {
            Ok(Position { direction: data.arbitrary()?, board: data.arbitrary()? })
        }
    }
}
