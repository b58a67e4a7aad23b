//! Verdicts as assertions, for tests and fuzz targets.

use crate::{Candidate, Position, Settings, grade};

/// Grades a candidate, and panics with the report unless it conforms.
///
/// ```should_panic
/// use tilecheck::{Board, Settings};
/// tilecheck::assert_conforms(tilecheck::from_board(Board::slide), &Settings::exam());
/// ```
#[track_caller]
pub fn assert_conforms(candidate: impl Candidate, settings: &Settings) {
    match grade(candidate, settings) {
        Ok(report) => assert!(report.conforms(), "\n\n{report}"),
        Err(error) => panic!("tilecheck could not grade: {error}"),
    }
}

/// Asks for one move, and panics with the smallest board that fails unless the answer is right.
///
/// The position is first cropped, padded and renumbered to fit the settings, so any will do.
///
/// ```
/// use tilecheck::{Board, Direction, Position, Settings};
/// let position = Position { board: "2 2 / . 4".parse()?, direction: Direction::Left };
/// let my_move = |board: &Board, direction| board.shift(direction).board;
/// tilecheck::assert_move(tilecheck::from_board(my_move), &Settings::classic(), &position);
/// # Ok::<(), tilecheck::BoardError>(())
/// ```
#[track_caller]
pub fn assert_move(mut candidate: impl Candidate, settings: &Settings, position: &Position) {
    match grade::one_move(&mut candidate, settings, position) {
        Ok(None) => {}
        Ok(Some(report)) => panic!("\n\n{report}"),
        Err(error) => panic!("tilecheck could not grade: {error}"),
    }
}
