//! Finds the tile at which a candidate says that the game is won.

use crate::{
    Error,
    candidate::{Query, Question, Step},
    engine::{Board, Direction, Tile},
    grade::examiner::Examiner,
    spec::Goal,
};

/// The smallest tile that wins, if it is not the goal but could be declared as one.
pub(super) fn other_than_declared(
    examiner: &mut Examiner<'_>,
    size: usize,
) -> Result<Option<Tile>, Error> {
    let domain = &examiner.terms.domain;
    let failures_so_far = examiner.failures;
    for exponent in domain.smallest.exponent() + 1..=domain.largest_at_rest().exponent() {
        let tile = Tile::from_exponent(exponent);
        if wins(examiner, tile, size)? {
            let is_another = Goal::new(tile.value()).is_ok_and(|goal| goal != domain.goal);
            return Ok(if is_another { Some(tile) } else { None });
        }
        if examiner.failures > failures_so_far {
            break;
        }
    }
    Ok(None)
}

/// Asks about the tile alone on a board, and for the sake of a flag, when a merge has just made it.
fn wins(examiner: &mut Examiner<'_>, tile: Tile, size: usize) -> Result<bool, Error> {
    let offer = &examiner.terms.offer;
    let mut board = Board::blank(size);
    if offer.queries.contains(&Query::Won) {
        board.cells_mut()[0] = Some(tile);
        let answer = examiner.ask(Question::Query(&board, Query::Won))?;
        if answer.is_ok_and(|reply| reply.answer == Some(true)) {
            return Ok(true);
        }
    }
    if !offer.play {
        return Ok(false);
    }
    board.cells_mut()[..2].fill(Some(Tile::from_exponent(tile.exponent() - 1)));
    let answer = examiner.ask(Question::Play(&board, &[Step::Shift(Direction::Left)]))?;
    Ok(answer.is_ok_and(|reply| reply.states.last().is_some_and(|state| state.won == Some(true))))
}
