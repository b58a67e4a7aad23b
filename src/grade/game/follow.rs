//! Judges one step of a game, from the candidate's own state before it.

use super::violation::{Inspection, Mistake, Violation};
use crate::{
    candidate::{Query, RawBoard, Reply, Step},
    engine::{Board, Direction, Moved},
    grade::{
        observation::{Change, moved_rightly},
        terms::Terms,
    },
    spec::{Check, Goal},
};

/// A new game has at most this many tiles.
const STARTING_TILES: usize = 2;

/// A step, and the states on either side of it.
pub(super) struct Transition<'a> {
    pub step: Step,
    pub then: &'a Reply,
    pub now: &'a Reply,
    pub goal: Goal,
}

pub(super) fn valid_board(state: &Reply) -> Option<&Board> {
    state.board.as_ref()?.valid()
}

/// What a state says in answer to a query, if anything.
pub(super) fn said(state: &Reply, query: Query) -> Option<bool> {
    match query {
        Query::Won => state.won,
        Query::HasMovesLeft => state.has_moves_left,
        Query::IsFull => None,
    }
}

impl Transition<'_> {
    /// Whether the tiles moved as they should. If the candidate has wrong moves in this direction,
    /// a new tile could be hiding one, so the new tile must be right too.
    pub fn is_right_move(&self, expected: &Moved, terms: &Terms, has_wrong_moves: bool) -> bool {
        let Some(actual) = &self.now.board else { return false };
        let spawns = terms.offer.spawns_on_move;
        if !(spawns && has_wrong_moves) {
            return moved_rightly(expected, actual, spawns);
        }
        Change::between(&expected.board, actual).is_some_and(|change| {
            let may_add_none = !expected.moved || terms.domain.goal.is_reached(&expected.board);
            (expected.moved && change.new_tile().is_some()) || (may_add_none && change.is_none())
        })
    }

    /// Whether the counters went up as a right move or a spawn makes them.
    pub fn judge_counters(&self, result: &mut Inspection, score: u64, moved: bool) {
        let Transition { then, now, .. } = self;
        if let Some(wrong) = miscount("the score", then.score, now.score, score as i64) {
            let violation = Violation::new(Check::RunningScore, Mistake::Score, wrong);
            let hint = "add the tiles that each move's merges make to the score so far";
            result.violations.push(violation.hinting(hint));
        } else if score > 0 && then.score.and(now.score).is_some() {
            result.tested.push(Check::RunningScore);
        }
        if let Some(wrong) = miscount("the move count", then.moves, now.moves, moved.into()) {
            result.violations.push(Violation::new(Check::MoveCount, Mistake::MoveCount, wrong));
        } else if moved && then.moves.and(now.moves).is_some() {
            result.tested.push(Check::MoveCount);
        }
    }

    /// `new_tiles_are_right` is false for a candidate whose spawns are known to be wrong, and
    /// which must not be blamed for them twice.
    pub fn judge_reset(&self, result: &mut Inspection, size: usize, new_tiles_are_right: bool) {
        result.tested.push(Check::Reset);
        let mut blame = |detail: String| {
            result.violations.push(Violation::new(Check::Reset, Mistake::Reset, detail));
        };
        for (name, value) in [("the score", self.now.score), ("the move count", self.now.moves)] {
            if let Some(value) = value.filter(|&value| value != 0) {
                blame(format!("{name} should go back to 0, not be {value}"));
            }
        }
        let tiles = self.now.board.as_ref().and_then(|board| tiles_of(board, size));
        let is_new = match &tiles {
            None => false,
            Some(tiles) if new_tiles_are_right => {
                tiles.len() <= STARTING_TILES && tiles.iter().all(|tile| matches!(tile, 2 | 4))
            }
            Some(tiles) => tiles.len() <= 2 * STARTING_TILES,
        };
        if !is_new {
            blame("the board should hold two new tiles at most".into());
        }
    }

    /// What `query` should say after the step, if it says something else.
    pub fn wrong_answer(&self, query: Query) -> Option<String> {
        let board = valid_board(self.now)?;
        let right = self.goal.answer(query, board);
        if said(self.now, query)? == right || self.goal.allows_either(query, board) {
            return None;
        }
        Some(format!("`{}` should be {right}, not {}", query.name(), !right))
    }

    /// Whether the step ended the game, and the answer to `query` was right before it.
    pub fn should_flip(&self, query: Query) -> bool {
        let (Some(before), Some(after)) = (valid_board(self.then), valid_board(self.now)) else {
            return false;
        };
        let right_before = self.goal.answer(query, before);
        right_before != self.goal.answer(query, after)
            && said(self.then, query) == Some(right_before)
    }

    pub fn direction(&self) -> Option<Direction> {
        if let Step::Shift(direction) = self.step { Some(direction) } else { None }
    }
}

fn miscount(name: &str, then: Option<i64>, now: Option<i64>, gain: i64) -> Option<String> {
    let (then, now) = then.zip(now)?;
    let right = then.wrapping_add(gain);
    if now == right {
        None
    } else if gain == 0 {
        Some(format!("{name} should stay {then}, not go to {now}"))
    } else {
        Some(format!("{name} should go from {then} to {right}, not to {now}"))
    }
}

/// The numbers on a board, if it is a square of numbers of this size.
fn tiles_of(board: &RawBoard, size: usize) -> Option<Vec<u64>> {
    let mut values = board.values(size)?;
    values.retain(|&value| value != 0);
    Some(values)
}
