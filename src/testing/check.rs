//! Cheap checks of one position or one game, for property tests and fuzz targets.

use super::Mismatch;
use crate::{
    candidate::Candidate,
    engine::Board,
    generate::Position,
    grade::{Settings, SpotCheck, agreed},
    spec::{Domain, Script},
};
use std::borrow::Cow;

/// Asks for one move, on the board as given. If the answer is wrong, the [`Mismatch`] has the
/// smallest board that goes wrong in the same way.
///
/// A position outside the settings does not pass. One that is only outside what the candidate
/// declares, such as its size, is first made to fit.
///
/// ```
/// use tilecheck::{Board, Direction, Position, Settings, check_move, from_board};
/// let position = Position { board: "2 2 4 / . 8 . / . . 8".parse()?, direction: Direction::Left };
/// let settings = Settings::classic().sizes([3]);
/// let mismatch = check_move(from_board(Board::slide), &settings, &position).unwrap_err();
/// assert_eq!(mismatch.finding().unwrap().before(), Some("2 2 . / . . . / . . .".parse()?));
/// # Ok::<(), tilecheck::BoardError>(())
/// ```
pub fn check_move(
    mut candidate: impl Candidate,
    settings: &Settings,
    position: &Position,
) -> Result<(), Mismatch> {
    let mut check = SpotCheck::start(&mut candidate, settings)?;
    let board = board_to_ask(&check, settings, position)?;
    Mismatch::unless_none(check.judge_move(&board, position.direction)?, settings)
}

#[inline]
pub(super) fn board_to_ask<'p>(
    check: &SpotCheck<'_>,
    settings: &Settings,
    position: &'p Position,
) -> Result<Cow<'p, Board>, Mismatch> {
    let Position { board, direction } = position;
    if check.domain().admits(board, Some(*direction)) {
        return Ok(Cow::Borrowed(board));
    }
    let is_of_its_size = check.domain().sizes.contains(&board.size());
    let mut allowed = Domain::clone(&*agreed::domain(settings)?);
    if is_of_its_size {
        allowed.sizes = vec![board.size()];
    }
    match allowed.objection(board, Some(*direction)) {
        Some(reason) => Err(Mismatch::not_checked(format!(
            "the position is outside the settings ({reason}); `Position::from_bytes` and \
             `strategies::positions_within` keep to them"
        ))),
        None => Ok(Cow::Owned(check.domain().fit(board, *direction))),
    }
}

/// Plays a script, and judges each step: the move, the new tile, the score, the move count, and
/// the game's answers about its end. If one is wrong, the [`Mismatch`] has a short game that goes
/// wrong in the same way.
///
/// Any script will do. Its board is made to fit, a move that the game need not take is left out,
/// and a game that [cannot be loaded](crate::from_play) starts with a reset.
///
/// ```
/// use tilecheck::{Game, Script, Settings, check_game, from_game};
/// let settings = Settings::classic();
/// check_game(from_game(Game::new(0)), &settings, &Script::from_bytes(b"any bytes", &settings))?;
/// # Ok::<(), tilecheck::Mismatch>(())
/// ```
pub fn check_game(
    mut candidate: impl Candidate,
    settings: &Settings,
    script: &Script,
) -> Result<(), Mismatch> {
    let mut check = SpotCheck::start(&mut candidate, settings)?;
    if !check.offer().play {
        let cause =
            "this needs a whole game, from `from_game` or `from_play`, and `Settings::classic()`";
        return Err(Mismatch::not_checked(cause));
    }
    Mismatch::unless_none(check.judge_game(script)?, settings)
}
