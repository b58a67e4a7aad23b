//! A plain function or closure as a candidate.

use super::{
    Answer, Candidate, Failure, Offer, Question, RawBoard, Reply,
    grid::{self, Bitboard, Grid, GridCell, Number, Returned},
    panic,
};
use crate::{
    Error,
    engine::{Board, Direction, value_of},
    spec::Profile,
};

const BITBOARD_SIZE: usize = 4;
const LARGEST_IN_A_BITBOARD: u64 = 32768;

struct Function<F> {
    shift: F,
    size: Option<usize>,
    max_tile: Option<u64>,
    /// Its cells are exponents, with 0 for a blank, so it has no way to write the exam's 0x1.
    holds_exponents: bool,
}

fn function<F: FnMut(&Board, Direction) -> Answer>(size: Option<usize>, shift: F) -> Function<F> {
    Function { shift, size, max_tile: None, holds_exponents: false }
}

impl<F: FnMut(&Board, Direction) -> Answer> Candidate for Function<F> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let Question::Move(board, direction) = question else { return Ok(panic::not_offered()) };
        // The exam takes no notice of an offer.
        if let Some(size) = self.size
            && size != board.size()
        {
            let cause = format!("the grid is {size} by {size}; set the sizes to that alone");
            return Ok(Err(Failure::crash(cause)));
        }
        Ok(panic::catch_in(question, || (self.shift)(board, direction)))
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        if self.holds_exponents && profile == Profile::Exam {
            let cause = "exponents cannot hold the exam's tile 0x1; use `Settings::classic()`";
            return Err(Error::Settings(cause.into()));
        }
        Ok(Ok(Offer {
            sizes: self.size.map(|size| vec![size]),
            max_tile: self.max_tile,
            ..Offer::default()
        }))
    }
}

/// A candidate from a function that returns the [`Board`] after a move.
///
/// ```
/// use tilecheck::{Board, Settings};
/// let only_slides = tilecheck::from_board(Board::slide);
/// assert_eq!(tilecheck::grade(only_slides, &Settings::exam().sizes(3..=4))?.mark(), 70.0);
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn from_board(mut shift: impl FnMut(&Board, Direction) -> Board) -> impl Candidate {
    function(None, move |board, direction| Ok(Reply::board(shift(board, direction))))
}

/// A candidate from a function that moves a grid of strings in place. The cells are spelled as in
/// the exam: `""`, `"0x1"`, `"0x2"` and so on.
///
/// ```
/// let does_nothing = tilecheck::from_strings(|_grid, _direction| {});
/// let settings = tilecheck::Settings::exam().sizes(3..=4);
/// assert_eq!(tilecheck::grade(does_nothing, &settings)?.mark(), 0.0);
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn from_strings(shift: impl FnMut(&mut Vec<Vec<String>>, Direction)) -> impl Candidate {
    from_grid(shift)
}

/// A candidate from a function that moves a grid of integers in place. A blank is 0.
///
/// ```
/// use tilecheck::{Settings, Status};
/// let wipes = tilecheck::from_numbers(|grid: &mut Vec<Vec<u32>>, _direction| grid[0].fill(0));
/// assert_eq!(tilecheck::grade(wipes, &Settings::classic().quick())?.status(), Status::Fail);
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn from_numbers<N>(mut shift: impl FnMut(&mut Vec<Vec<N>>, Direction)) -> impl Candidate
where
    N: Copy + TryFrom<u64> + TryInto<i128>,
{
    let number = |value: u64| N::try_from(value).map_err(|_| grid::does_not_fit::<N>(value));
    // The rows are kept between questions, to spare an allocation for each.
    let mut grid: Vec<Vec<N>> = Vec::new();
    function(None, move |board, direction| {
        grid.resize_with(board.size(), Vec::new);
        for (row, cells) in grid.iter_mut().zip(board.rows()) {
            row.clear();
            for &cell in cells {
                row.push(number(value_of(cell))?);
            }
        }
        shift(&mut grid, direction);
        Ok(Reply::board(RawBoard::from_numbers(&grid)))
    })
}

/// A candidate from a function that moves a grid in place, and may return something about the move.
///
/// The grid is `Vec<Vec<T>>`, or else `[[T; N]; N]` or a flat `[T; 16]` and the like, which declare
/// their size. `T` is an integer type, with 0 for a blank, or `String`, spelled as in the exam.
///
/// | it returns | which is checked as |
/// |---|---|
/// | `()` | nothing |
/// | an integer | the score |
/// | `bool` | whether anything moved |
/// | both, as a pair in either order | both |
/// | `Option` of an integer | the score, or `None` if nothing moved |
///
/// ```
/// use tilecheck::{Board, Direction, Settings};
///
/// fn my_move(grid: &mut [[u64; 4]; 4], direction: Direction) -> u64 {
///     let moved = Board::from_values(grid).unwrap().shift(direction);
///     grid.as_flattened_mut().copy_from_slice(&moved.board.to_values().concat());
///     moved.score
/// }
///
/// tilecheck::assert_conforms(tilecheck::from_grid(my_move), &Settings::classic());
/// ```
pub fn from_grid<G: Grid, R: Returned>(
    mut shift: impl FnMut(&mut G, Direction) -> R,
) -> impl Candidate {
    function(G::SIZE, move |board, direction| {
        let mut grid = G::from_board(board, G::Cell::from_cell)?;
        let returned = shift(&mut grid, direction);
        Ok(returned.reply(G::Cell::to_board(&grid::rows_of(&grid))))
    })
}

/// As [`from_grid`], for cells that hold exponents: 0 is a blank, 1 is a 2, and 11 is 2048.
///
/// ```
/// let wipes = tilecheck::from_exponents(|grid: &mut [[u8; 4]; 4], _direction| grid[0].fill(0));
/// assert!(!tilecheck::grade(wipes, &tilecheck::Settings::classic().quick())?.conforms());
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn from_exponents<G: Grid<Cell: Number>, R: Returned>(
    mut shift: impl FnMut(&mut G, Direction) -> R,
) -> impl Candidate {
    let candidate = function(G::SIZE, move |board, direction| {
        let mut grid = G::from_board(board, grid::to_exponent)?;
        let returned = shift(&mut grid, direction);
        Ok(returned.reply(grid::from_exponents(&grid::rows_of(&grid))))
    });
    Function { holds_exponents: true, ..candidate }
}

/// A candidate from a function that moves a 4×4 board of 4-bit exponents in a `u64`. It returns the
/// new board, alone or paired with anything that a function for [`from_grid`] may return.
///
/// The lowest 4 bits are the top left cell, and the lowest 16 the top row. A board that is packed
/// from the highest bits is the same one turned half way round: map each direction to its opposite.
///
/// ```
/// let does_nothing = tilecheck::from_bitboard(|board, _direction| board);
/// assert!(!tilecheck::grade(does_nothing, &tilecheck::Settings::classic().quick())?.conforms());
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn from_bitboard<R: Bitboard>(mut shift: impl FnMut(u64, Direction) -> R) -> impl Candidate {
    let mut candidate = function(Some(BITBOARD_SIZE), move |board, direction| {
        let Some(bits) = board.to_bitboard() else {
            return Err(Failure::crash("a bitboard holds no tile above 32768"));
        };
        let (bits, returned) = shift(bits, direction).split();
        Ok(returned.reply(Board::from_bitboard(bits).into()))
    });
    candidate.max_tile = Some(LARGEST_IN_A_BITBOARD);
    Function { holds_exponents: true, ..candidate }
}

/// A candidate from the exam's own function, which takes `&mut [[String; N]; N]` for every `N`
/// from 3 to 20. It is a macro because a closure cannot be generic.
///
/// ```
/// fn move_0x800<const N: usize>(_grid: &mut [[String; N]; N], _direction: &str) {}
///
/// let candidate = tilecheck::from_exam!(|grid, direction| move_0x800(grid, direction.name()));
/// let settings = tilecheck::Settings::exam().sizes(3..=4);
/// assert_eq!(tilecheck::grade(candidate, &settings)?.mark(), 0.0);
/// # Ok::<(), tilecheck::Error>(())
/// ```
#[macro_export]
macro_rules! from_exam {
    (@sizes $shift:expr; $($size:literal)*) => {
        $crate::from_strings(|rows, direction| match rows.len() {
            $($size => $crate::candidate::__as_array::<$size>(rows, direction, $shift),)*
            size => panic!("the exam has no size {size}"),
        })
    };
    ($shift:expr $(,)?) => {
        $crate::from_exam!(@sizes $shift; 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20)
    };
}

/// Calls `shift` on `rows` as an array. It is for `from_exam!`.
#[doc(hidden)]
pub fn __as_array<const N: usize>(
    rows: &mut Vec<Vec<String>>,
    direction: Direction,
    shift: impl FnOnce(&mut [[String; N]; N], Direction),
) {
    use std::{array::from_fn, mem::take};
    let mut array = from_fn(|row| from_fn(|column| take(&mut rows[row][column])));
    shift(&mut array, direction);
    *rows = array.map(Vec::from).into();
}
