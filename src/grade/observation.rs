//! A move that was asked, and what came of it, with any new tile told from the rest.

use crate::{
    candidate::{Answer, Failure, FailureKind, RawBoard},
    engine::{Board, Direction, Moved, value_of},
    report::{Finding, grid},
    spec::{Case, Profile},
};
use smallvec::SmallVec;

/// A direction and a size: the unit within which a diagnosis holds or does not.
pub(super) type Spot = (Direction, usize);

#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub board: Board,
    pub direction: Direction,
    /// The board that came back, or why none did.
    pub answer: Result<RawBoard, Box<Failure>>,
    pub score: Option<i64>,
    pub moved: Option<bool>,
    /// An excerpt of what the candidate printed meanwhile.
    pub output: Box<str>,
    /// Whether the tiles moved as they should. Scores and new tiles are judged elsewhere.
    pub right: bool,
    /// What the move should score, and whether it should change the board.
    pub due: (u64, bool),
    /// The move adds its own tile, so the answer is partly down to chance.
    pub may_have_new_tile: bool,
}

impl Observation {
    #[inline]
    pub fn new(board: Board, direction: Direction, answer: Answer, spawns: bool) -> Observation {
        let (answer, score, moved, output) = match answer {
            Ok(reply) => {
                let actual = reply.board.expect("the examiner refuses a reply that has no board");
                (Ok(actual), reply.score, reply.moved, reply.output.into())
            }
            Err(failure) => (Err(failure.into()), None, None, Box::default()),
        };
        let expected = board.shift(direction);
        let right = matches!(&answer, Ok(it) if moved_rightly(&expected, it, spawns));
        Observation {
            board,
            direction,
            answer,
            score,
            moved,
            output,
            right,
            due: (expected.score, expected.moved),
            may_have_new_tile: spawns,
        }
    }

    /// What a move that adds its own tile has added to the right board. `None` for any other move.
    pub(super) fn spawned(&self) -> Option<Change> {
        if !self.may_have_new_tile {
            return None;
        }
        Change::between(&self.expected().board, self.actual()?)
    }

    pub fn spot(&self) -> Spot {
        (self.direction, self.board.size())
    }

    pub fn expected(&self) -> Moved {
        self.board.shift(self.direction)
    }

    pub fn actual(&self) -> Option<&RawBoard> {
        self.answer.as_ref().ok()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.answer.as_ref().err().map(Box::as_ref)
    }

    pub fn failure_kind(&self) -> Option<FailureKind> {
        self.failure().map(|failure| failure.kind)
    }

    /// Whether it hung, or failed so slowly that more of the same would take too long.
    pub fn is_runaway(&self) -> bool {
        self.failure().is_some_and(|failure| failure.runaway)
    }

    /// Adds this move and its answer to a finding.
    pub fn shown_in(&self, finding: Finding, profile: Profile) -> Finding {
        let mut replay = Case::of_move(&finding.title, self.board.clone(), self.direction, profile);
        if self.score.is_some() && profile == Profile::Classic {
            replay = replay.with_score(self.expected().score);
        }
        let finding = Finding {
            question: "move".into(),
            direction: Some(self.direction),
            before: Some(grid(&self.board, profile)),
            expected: Some(grid(&self.expected().board, profile)),
            replay: Some(replay),
            ..finding
        };
        match &self.answer {
            Ok(board) => finding.with_reply(Some(board), &self.output, profile),
            Err(failure) => finding.with_failure(failure),
        }
    }
}

/// Whether the tiles of `actual` moved as they should, new tiles aside.
#[inline]
pub(super) fn moved_rightly(expected: &Moved, actual: &RawBoard, spawns_on_move: bool) -> bool {
    if !spawns_on_move {
        return actual.valid() == Some(&expected.board);
    }
    let Some(change) = Change::between(&expected.board, actual) else { return false };
    // Adding a tile, rightly or wrongly, must account for all that differs.
    matches!(
        (&change.added[..], &change.replaced[..]),
        ([] | [_] | [(_, 2 | 4), (_, 2 | 4)], []) | ([], [2 | 4])
    )
}

/// How an answer differs from a board, cell by cell.
pub(super) struct Change {
    /// The place and value of what stands on a former blank.
    pub added: SmallVec<[(usize, u64); 2]>,
    /// What stands where another tile stood.
    pub replaced: Vec<u64>,
}

impl Change {
    /// `None` if the answer is not a square of numbers of the same size.
    pub fn between(board: &Board, answer: &RawBoard) -> Option<Change> {
        match answer.valid() {
            // Each counted spawn comes this way, so it makes no list of the values.
            Some(after) if after.size() == board.size() => Some(Change::to(board, after.values())),
            _ => Some(Change::to(board, answer.values(board.size())?.into_iter())),
        }
    }

    fn to(board: &Board, values: impl Iterator<Item = u64>) -> Change {
        let mut change = Change { added: SmallVec::new(), replaced: Vec::new() };
        for (at, (&old, new)) in board.cells().iter().zip(values).enumerate() {
            match old {
                _ if value_of(old) == new => {}
                None => change.added.push((at, new)),
                Some(_) => change.replaced.push(new),
            }
        }
        change
    }

    /// The place and value of the new tile, if all that differs is one 2 or 4 on a blank.
    pub fn new_tile(&self) -> Option<(usize, u64)> {
        match (&self.added[..], &self.replaced[..]) {
            ([tile @ (_, 2 | 4)], []) => Some(*tile),
            _ => None,
        }
    }

    pub fn is_none(&self) -> bool {
        self.added.is_empty() && self.replaced.is_empty()
    }
}

#[cfg(test)]
impl Observation {
    /// A move to the left by an engine that adds its own tile.
    pub fn spawning(before: &str, after: &str) -> Observation {
        let reply = crate::candidate::Reply::board(after.parse::<Board>().unwrap());
        Observation::new(before.parse().unwrap(), Direction::Left, Ok(reply), true)
    }
}

#[test]
fn a_move_is_right_if_adding_tiles_accounts_for_all_that_differs() {
    for (after, right, new_tile) in [
        ("16 . / . 4", true, Some((3, 4))),
        ("16 . / . .", true, None),
        ("16 2 / . 4", true, None),
        ("16 . / . 8", true, None),
        ("2 . / . .", true, None),
        ("16 8 / . 2", false, None),
        ("8 . / . .", false, None),
    ] {
        let seen = Observation::spawning("8 8 / . .", after);
        assert_eq!((seen.right, seen.spawned().unwrap().new_tile()), (right, new_tile), "{after}");
    }
}
