//! The types in which real engines keep a board, and report on a move.
//!
//! The traits are public so that a user's own generic functions can name them as bounds.

use super::{
    Failure, RawBoard, Reply,
    raw::{RawCell, hex_text},
};
use crate::engine::{Board, Cell, value_of};
use smallvec::SmallVec;

/// Any primitive integer type.
pub trait Number: Copy + Default + TryFrom<u64> + TryInto<i128> {}

macro_rules! numbers {
    ($($type:ty)*) => { $(impl Number for $type {})* };
}
numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

pub(super) fn does_not_fit<N>(value: u64) -> Failure {
    let name = std::any::type_name::<N>();
    Failure::crash(format!("{value} does not fit in {name}; set a lower largest tile"))
}

/// An integer or a `String`.
pub trait GridCell: Default {
    /// A tile or a blank, if this type can hold it.
    fn from_cell(cell: Cell) -> Result<Self, Failure>;
    /// What rows of such cells amount to.
    fn to_board(rows: &[&[Self]]) -> RawBoard;
}

impl<N: Number> GridCell for N {
    fn from_cell(cell: Cell) -> Result<N, Failure> {
        N::try_from(value_of(cell)).map_err(|_| does_not_fit::<N>(value_of(cell)))
    }

    fn to_board(rows: &[&[N]]) -> RawBoard {
        RawBoard::from_numbers(rows)
    }
}

impl GridCell for String {
    fn from_cell(cell: Cell) -> Result<String, Failure> {
        Ok(hex_text(cell).into())
    }

    fn to_board(rows: &[&[String]]) -> RawBoard {
        RawBoard::from_strings(rows)
    }
}

pub(super) fn to_exponent<N: Number>(cell: Cell) -> Result<N, Failure> {
    let exponent = cell.map_or(0, |tile| u64::from(tile.exponent()));
    N::try_from(exponent).map_err(|_| does_not_fit::<N>(exponent))
}

pub(super) fn from_exponents<N: Number>(rows: &[&[N]]) -> RawBoard {
    let value = |&cell: &N| match cell.try_into().unwrap_or(i128::MAX) {
        // A negative number is no exponent, and is shown as it is.
        blank_or_negative @ ..=0 => blank_or_negative,
        exponent @ 1..127 => 1 << exponent,
        _ => i128::MAX,
    };
    RawBoard::from_rows(rows, |cell| RawCell::from_integer(value(cell)))
}

/// The rows of a board of the usual size need no allocation.
pub(super) fn rows_of<G: Grid>(grid: &G) -> SmallVec<[&[G::Cell]; 8]> {
    grid.rows().collect()
}

/// A board as an engine keeps it: `[[T; N]; N]`, `Vec<Vec<T>>`, or row after row in a `[T; N]`.
#[diagnostic::on_unimplemented(
    note = "a grid is `[[T; N]; N]`, `Vec<Vec<T>>` or a flat `[T; N]`, where `T` is an integer type or `String`"
)]
pub trait Grid: Sized {
    /// What each cell holds.
    type Cell: GridCell;
    /// The one size that the type can hold, if it has only one.
    const SIZE: Option<usize>;

    /// The board is of a size that the type can hold.
    fn from_board(
        board: &Board,
        convert: impl Fn(Cell) -> Result<Self::Cell, Failure>,
    ) -> Result<Self, Failure>;

    /// From the top.
    fn rows(&self) -> impl Iterator<Item = &[Self::Cell]>;
}

impl<T: GridCell, const N: usize> Grid for [[T; N]; N] {
    type Cell = T;
    const SIZE: Option<usize> = Some(N);

    fn from_board(
        board: &Board,
        convert: impl Fn(Cell) -> Result<T, Failure>,
    ) -> Result<Self, Failure> {
        let mut grid: Self = std::array::from_fn(|_| std::array::from_fn(|_| T::default()));
        for (place, &cell) in grid.as_flattened_mut().iter_mut().zip(board.cells()) {
            *place = convert(cell)?;
        }
        Ok(grid)
    }

    fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.iter().map(|row| row.as_slice())
    }
}

impl<T: GridCell, const N: usize> Grid for [T; N] {
    type Cell = T;
    const SIZE: Option<usize> = {
        assert!(
            N.isqrt().pow(2) == N && N > 1,
            "a flat board has a square number of cells, such as 16"
        );
        Some(N.isqrt())
    };

    fn from_board(
        board: &Board,
        convert: impl Fn(Cell) -> Result<T, Failure>,
    ) -> Result<Self, Failure> {
        let mut grid: Self = std::array::from_fn(|_| T::default());
        for (place, &cell) in grid.iter_mut().zip(board.cells()) {
            *place = convert(cell)?;
        }
        Ok(grid)
    }

    fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.chunks(N.isqrt())
    }
}

impl<T: GridCell> Grid for Vec<Vec<T>> {
    type Cell = T;
    const SIZE: Option<usize> = None;

    fn from_board(
        board: &Board,
        convert: impl Fn(Cell) -> Result<T, Failure>,
    ) -> Result<Self, Failure> {
        let mut grid = Vec::with_capacity(board.size());
        for cells in board.rows() {
            let mut row = Vec::with_capacity(cells.len());
            for &cell in cells {
                row.push(convert(cell)?);
            }
            grid.push(row);
        }
        Ok(grid)
    }

    fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.iter().map(Vec::as_slice)
    }
}

/// What a move returns besides the board.
#[diagnostic::on_unimplemented(
    note = "a move may return `()`, a score, a `bool` for whether it moved, a pair of those, or \
            `Option` of a score; if it returns the new board, write `*grid = my_move(…)`"
)]
pub trait Returned {
    /// The reply to a move that left this board.
    fn reply(self, board: RawBoard) -> Reply;
}

impl Returned for () {
    fn reply(self, board: RawBoard) -> Reply {
        Reply::board(board)
    }
}

impl Returned for bool {
    fn reply(self, board: RawBoard) -> Reply {
        Reply { moved: Some(self), ..Reply::board(board) }
    }
}

impl<N: Number> Returned for N {
    fn reply(self, board: RawBoard) -> Reply {
        // No right score comes near the limit, so one beyond it is still wrong once cut.
        let score = self.try_into().ok().and_then(|wide: i128| i64::try_from(wide).ok());
        Reply { score: Some(score.unwrap_or(i64::MAX)), ..Reply::board(board) }
    }
}

impl<N: Number> Returned for (N, bool) {
    fn reply(self, board: RawBoard) -> Reply {
        let (score, moved) = self;
        Reply { moved: Some(moved), ..score.reply(board) }
    }
}

impl<N: Number> Returned for (bool, N) {
    fn reply(self, board: RawBoard) -> Reply {
        let (moved, score) = self;
        (score, moved).reply(board)
    }
}

impl<N: Number> Returned for Option<N> {
    fn reply(self, board: RawBoard) -> Reply {
        (self.unwrap_or_default(), self.is_some()).reply(board)
    }
}

/// A bitboard, alone or with what else the move returned.
#[diagnostic::on_unimplemented(note = "return the new `u64`, or a pair of it and the score")]
pub trait Bitboard {
    /// The board, and the rest.
    fn split(self) -> (u64, impl Returned);
}

impl Bitboard for u64 {
    fn split(self) -> (u64, impl Returned) {
        (self, ())
    }
}

impl<R: Returned> Bitboard for (u64, R) {
    fn split(self) -> (u64, impl Returned) {
        self
    }
}
