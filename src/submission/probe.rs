//! A few moves that are asked through an adapter before grading begins. They earn and cost nothing.

use super::{language::StartError, session::Session};
use crate::{
    candidate::{Failure, FailureKind, Offer, Question, RawBoard},
    engine::{Board, Direction},
};

/// No move makes a smaller tile of this one, so a 2 or a 4 beside it is new.
const LONE_TILE: u64 = 8;

/// Finds out whether the submission has what the adapter calls, and settles [`Offer::may_spawn`].
/// Where the tiles go is never looked at. `is_guessed` says that nobody named the adapter.
pub(super) fn probe(
    session: &mut Session,
    offer: &mut Offer,
    sizes: &[usize],
    is_guessed: bool,
) -> Result<(), StartError> {
    let is_offered = |size: &&usize| offer.sizes.as_ref().is_none_or(|sizes| sizes.contains(size));
    let declared = offer.sizes.iter().flatten();
    let Some(board) =
        sizes.iter().filter(is_offered).chain(declared).find_map(|&size| lone_tile(size))
    else {
        return Ok(());
    };
    let mut empty_answers = 0;
    for direction in Direction::LISTED {
        match session.ask(Question::Move(&board, direction))? {
            Ok(reply) if reply.board.as_ref().is_some_and(RawBoard::has_no_cells) => {
                empty_answers += 1;
            }
            Ok(reply) if offer.may_spawn => {
                let after = reply.board.as_ref().and_then(|raw| raw.valid());
                let tiles: Vec<_> =
                    after.iter().flat_map(|it| it.tiles()).map(|it| it.value()).collect();
                offer.spawns_on_move |=
                    tiles.contains(&LONE_TILE) && tiles.iter().any(|tile| matches!(tile, 2 | 4));
            }
            Err(failure) if failure.lacks_a_part => {
                return Err(StartError::Submission(Failure {
                    kind: FailureKind::Build,
                    ..failure
                }));
            }
            Err(failure) if failure.runaway && !offer.may_spawn => break,
            _ => {}
        }
    }
    // Its size may be a variable that only its menu sets. That says nothing of how it moves.
    if is_guessed && empty_answers == Direction::LISTED.len() {
        let detail = "no move could be checked: each direction gave back a board with no cells";
        let failure = Failure::new(FailureKind::Build, detail);
        return Err(StartError::Submission(Failure { lacks_a_part: true, ..failure }));
    }
    if offer.may_spawn && offer.spawns_on_move {
        offer
            .warnings
            .push("its moves were seen to add the new tile, so each move must add one".into());
    }
    Ok(())
}

fn lone_tile(size: usize) -> Option<Board> {
    Board::empty(size).ok()?;
    let mut rows = vec![vec![0; size]; size];
    rows[1][1] = LONE_TILE;
    Board::from_values(&rows).ok()
}
