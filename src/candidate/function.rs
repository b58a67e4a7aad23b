//! A plain function or closure as a candidate.

use super::{Answer, Candidate, Failure, Question, RawBoard, Reply, panic, raw::hex_text};
use crate::{
    Error,
    engine::{Board, Direction, value_of},
};

struct Function<F>(F);

impl<F: FnMut(&Board, Direction) -> Answer> Candidate for Function<F> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        Ok(match question {
            Question::Move(board, direction) => panic::catch(|| (self.0)(board, direction)),
            _ => panic::not_offered(),
        })
    }
}

/// A candidate from a function that returns the [`Board`] after a move.
///
/// ```
/// use tilecheck::{Board, Settings};
/// let only_slides = tilecheck::from_board(Board::slide);
/// assert_eq!(tilecheck::grade(only_slides, &Settings::exam())?.mark(), 70.0);
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn from_board(mut shift: impl FnMut(&Board, Direction) -> Board) -> impl Candidate {
    Function(move |board: &Board, direction| Ok(Reply::board(shift(board, direction))))
}

/// A candidate from a function that moves a grid of strings in place. The cells are spelled as in
/// the exam: `""`, `"0x1"`, `"0x2"` and so on.
///
/// ```
/// let does_nothing = tilecheck::from_strings(|_grid, _direction| {});
/// assert_eq!(tilecheck::grade(does_nothing, &tilecheck::Settings::exam())?.mark(), 0.0);
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn from_strings(mut shift: impl FnMut(&mut Vec<Vec<String>>, Direction)) -> impl Candidate {
    Function(move |board: &Board, direction| {
        let rows = board.rows().map(|row| row.iter().map(|&cell| hex_text(cell).into()).collect());
        let mut grid = rows.collect();
        shift(&mut grid, direction);
        Ok(Reply::board(RawBoard::from_strings(&grid)))
    })
}

/// A candidate from a function that moves a grid of integers in place. A blank is 0.
///
/// ```
/// use tilecheck::{Settings, Status};
/// let wipes = tilecheck::from_numbers(|grid: &mut Vec<Vec<u32>>, _direction| grid[0].fill(0));
/// assert_eq!(tilecheck::grade(wipes, &Settings::classic())?.status(), Status::Fail);
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn from_numbers<N>(mut shift: impl FnMut(&mut Vec<Vec<N>>, Direction)) -> impl Candidate
where
    N: Copy + TryFrom<u64> + TryInto<i128>,
{
    let number = |value: u64| {
        N::try_from(value).map_err(|_| {
            let name = std::any::type_name::<N>();
            Failure::crash(format!("{value} does not fit in {name}; set a lower largest tile"))
        })
    };
    // The rows are kept between questions, to spare an allocation for each.
    let mut grid: Vec<Vec<N>> = Vec::new();
    Function(move |board: &Board, direction| {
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
