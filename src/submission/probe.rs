//! A few moves that are asked through an adapter before grading begins. They earn and cost nothing.

use super::{
    contract::{Declarations, Meaning},
    language::StartError,
    session::Session,
};
use crate::{
    candidate::{Failure, FailureKind, Offer, Question, RawBoard, Reply},
    engine::{Board, Direction, Tile},
};

/// No move makes a smaller tile of this one, so a 2 or a 4 beside it is new.
const TILE: Option<Tile> = Some(Tile::from_exponent(3));
/// A tile that slides one step, one that is blocked, and a pair.
const LINES: [[Option<Tile>; 2]; 3] = [[None, TILE], [TILE, None], [TILE, TILE]];

/// Finds out whether the submission has what the adapter calls, and what it left to be detected.
/// Where the tiles go is never looked at. `is_guessed` says that nobody named the adapter.
pub(super) fn probe(
    session: &mut Session,
    declared: &Declarations,
    size: usize,
    is_guessed: bool,
    offer: &mut Offer,
) -> Result<(), StartError> {
    let mut slides = Vec::new();
    for direction in Direction::LISTED {
        let mut replies = <[Reply; 3]>::default();
        let mut has_hung = false;
        let needed = if declared.detects_result { LINES.len() } else { 1 };
        for (line, reply) in LINES.iter().zip(&mut replies).take(needed) {
            let mut board = Board::blank(size);
            board.set_line(direction, 1, line);
            match session.ask(Question::Move(&board, direction))? {
                Ok(given) => *reply = given,
                Err(failure) if failure.lacks_a_part => return Err(unfit(failure)),
                Err(failure) if failure.runaway => {
                    has_hung = true;
                    break;
                }
                Err(_) => {}
            }
        }
        if declared.detects_result {
            session.binding.meanings[direction as usize] = Meaning::shown_by(&replies);
        }
        slides.extend(replies[0].board.take());
        if has_hung && !declared.detects_spawning {
            break;
        }
    }
    // Its size may be a variable that only its menu sets. That says nothing of how it moves.
    if is_guessed && slides.iter().filter(|it| it.has_no_cells()).count() == Direction::ALL.len() {
        let detail = "no move could be checked: each direction gave back a board with no cells";
        return Err(unfit(Failure::crash(detail)));
    }
    if declared.detects_spawning && slides.iter().filter_map(RawBoard::valid).any(has_a_new_tile) {
        offer.spawns_on_move = true;
        offer.warnings.push("its move was seen to add the new tile, so that is checked too".into());
    }
    Ok(())
}

fn has_a_new_tile(board: &Board) -> bool {
    board.cells().contains(&TILE) && board.tiles().any(|tile| matches!(tile.value(), 2 | 4))
}

fn unfit(failure: Failure) -> StartError {
    StartError::Submission(Failure { kind: FailureKind::Build, lacks_a_part: true, ..failure })
}
