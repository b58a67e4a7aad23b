//! Judges one step of a game, from the candidate's own state before it to its state after. Every
//! game is judged here: those of the standard run, of `check_game`, of case files and of `playtest`.

use super::{
    inspect,
    known::Known,
    queries::Nature,
    violation::{Inspection, Mistake, Violation},
};
use crate::{
    candidate::{Query, RawBoard, Reply, Step},
    engine::{Board, Direction, Moved},
    grade::{
        observation::{Change, moved_rightly},
        terms::Terms,
    },
    report::{Finding, grid},
    spec::{Check, Goal},
};

/// A new game has at most this many tiles.
pub(super) const STARTING_TILES: usize = 2;

/// A step, and the states on either side of it.
pub(super) struct Transition<'a> {
    pub step: Step,
    pub then: &'a Reply,
    pub now: &'a Reply,
}

/// What a step showed.
#[derive(Default)]
pub(super) struct Ruling {
    /// The tiles did not move as they should, so nothing else was judged.
    pub is_wrong_move: bool,
    pub inspection: Inspection,
    /// The queries that it has put to a test which a flag would pass too.
    pub judged: Vec<Query>,
}

pub(super) fn valid_board(state: &Reply) -> Option<&Board> {
    state.board.as_ref()?.valid()
}

impl Transition<'_> {
    /// What is `known` to be wrong is not blamed again under another name.
    pub fn judge(&self, terms: &Terms, known: &Known<'_>) -> Ruling {
        let mut ruling = Ruling::default();
        let result = &mut ruling.inspection;
        let goal = terms.domain.goal;
        match (self.step, valid_board(self.then)) {
            (Step::Reset, _) => return self.judge_reset(goal, known),
            // An earlier step, which has been judged, left no board to go on from.
            (_, None) => return ruling,
            (Step::Spawn, Some(board)) => {
                if !known.spawns_wrongly && !board.is_full() {
                    *result = inspect::of_spawned(board, self.now);
                }
                self.judge_counters(result, 0, false);
            }
            (Step::Shift(direction), Some(board)) => {
                if !terms.domain.admits(board, Some(direction)) {
                    return ruling;
                }
                let expected = board.shift(direction);
                let has_wrong_moves = known.with_wrong_moves.contains(&direction);
                if !self.is_right_move(&expected, terms, has_wrong_moves) {
                    ruling.is_wrong_move = !has_wrong_moves;
                    return ruling;
                }
                // Where any move is wrong, what looks like a wrong new tile may be one of those.
                if terms.offer.spawns_on_move
                    && !known.spawns_wrongly
                    && known.with_wrong_moves.is_empty()
                    && let Some(change) = self.change_from(&expected.board)
                {
                    inspect::judge_new_tile(result, &expected, &change, &terms.domain);
                }
                inspect::judge_moved(result, expected.moved, self.now.moved);
                self.judge_counters(result, expected.score, expected.moved);
            }
        }
        for query in Query::ALL {
            self.judge_query(&mut ruling, query, goal);
        }
        ruling
    }

    fn change_from(&self, board: &Board) -> Option<Change> {
        Change::between(board, self.now.board.as_ref()?)
    }

    /// Whether the tiles moved as they should. If the candidate has wrong moves in this direction,
    /// a new tile could be hiding one, so the new tile must be right too.
    fn is_right_move(&self, expected: &Moved, terms: &Terms, has_wrong_moves: bool) -> bool {
        let Some(actual) = &self.now.board else { return false };
        let spawns = terms.offer.spawns_on_move;
        if !(spawns && has_wrong_moves) {
            return moved_rightly(expected, actual, spawns);
        }
        self.change_from(&expected.board).is_some_and(|change| {
            let may_add_none = !expected.moved || terms.domain.goal.is_reached(&expected.board);
            (expected.moved && change.new_tile().is_some()) || (may_add_none && change.is_none())
        })
    }

    /// Whether the counters went up as a right move or a spawn makes them.
    fn judge_counters(&self, result: &mut Inspection, score: u64, moved: bool) {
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

    fn judge_reset(&self, goal: Goal, known: &Known<'_>) -> Ruling {
        let mut ruling = Ruling::default();
        ruling.inspection.tested.push(Check::Reset);
        let mut blame = |detail: String| {
            ruling.inspection.violations.push(Violation::new(Check::Reset, Mistake::Reset, detail));
        };
        for (name, value) in [("the score", self.now.score), ("the move count", self.now.moves)] {
            if let Some(value) = value.filter(|&value| value != 0) {
                blame(format!("{name} should go back to 0, not be {value}"));
            }
        }
        let is_new = match self.now.board.as_ref().and_then(|board| tiles_of(board, known.size)) {
            None => false,
            Some(tiles) if known.spawns_wrongly => tiles.len() <= 2 * STARTING_TILES,
            Some(tiles) => {
                tiles.len() <= STARTING_TILES && tiles.iter().all(|tile| matches!(tile, 2 | 4))
            }
        };
        if !is_new {
            blame("the board should hold two new tiles at most".into());
        }
        for query in Query::ALL {
            if let Some(wrong) = self.wrong_answer(query, goal)
                && known.nature(query) != Nature::Wrong
            {
                ruling.judged.push(query);
                blame(wrong.detail);
            }
        }
        ruling
    }

    fn judge_query(&self, ruling: &mut Ruling, query: Query, goal: Goal) {
        let (Some(said_before), Some(before), Some(after)) =
            (self.then.said(query), valid_board(self.then), valid_board(self.now))
        else {
            return;
        };
        // Loading a board need not clear a flag, so only an answer that was right is followed.
        if said_before != goal.answer(query, before) {
            return;
        }
        let (check, right) = (Check::of_query(query), goal.answer(query, after));
        if right != said_before {
            ruling.inspection.tested.push(check);
            ruling.judged.push(query);
        }
        if self.now.said(query) == Some(right) {
            return;
        }
        let Some(mut violation) = self.wrong_answer(query, goal) else { return };
        let points = goal.tile().value() as i64;
        let reaches_the_points = self.then.score.zip(self.now.score).is_some_and(|(then, now)| {
            (then < points && points <= now) || now.saturating_sub(then) >= points
        });
        violation.is_telling = query == Query::Won && !right && reaches_the_points;
        if violation.is_telling {
            violation.hint =
                Some(format!("a tile of {goal} wins the game, and {goal} points do not"));
        }
        ruling.inspection.violations.push(violation);
    }

    /// What `query` should say after the step, if it says something else.
    fn wrong_answer(&self, query: Query, goal: Goal) -> Option<Violation> {
        let board = valid_board(self.now)?;
        let right = goal.answer(query, board);
        if self.now.said(query)? == right || goal.allows_either(query, board) {
            return None;
        }
        Some(Violation::of_answer(query, board, goal))
    }

    /// For a ruling that the move is wrong.
    pub fn wrong_move(&self, check: Check, goal: Goal) -> Violation {
        Violation::of_move_in_game(check, valid_board(self.then), valid_board(self.now), goal)
    }

    pub fn direction(&self) -> Option<Direction> {
        if let Step::Shift(direction) = self.step { Some(direction) } else { None }
    }

    /// Adds this step to a finding. `story` says what led to it, and may be empty.
    pub fn shown_in(&self, finding: Finding, story: &str, output: &str, terms: &Terms) -> Finding {
        let profile = terms.domain.profile;
        let due = valid_board(self.then).and_then(|board| match self.step {
            Step::Shift(direction) => Some(board.shift(direction).board),
            Step::Spawn => Some(board.clone()),
            Step::Reset => None,
        });
        let mut new_tile = None;
        if let Some(due) = &due
            && (terms.offer.spawns_on_move || self.step == Step::Spawn)
            && let Some((at, _)) = self.change_from(due).and_then(|change| change.new_tile())
        {
            new_tile = Some([at / due.size(), at % due.size()]);
        }
        let detail = finding.detail.clone().unwrap_or_default();
        Finding {
            question: "play".into(),
            step: Some(self.step.name().into()),
            direction: self.direction(),
            before: self.then.board.as_ref().map(|raw| raw.to_json(profile.notation())),
            expected: self.direction().and(due).map(|due| grid(&due, profile)),
            new_tile,
            detail: Some(if story.is_empty() { detail } else { format!("{detail} ({story})") }),
            ..finding
        }
        .with_reply(self.now.board.as_ref(), output, profile)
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
