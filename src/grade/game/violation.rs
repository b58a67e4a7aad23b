//! What can be wrong outside the move, and what one reply showed of it.

use crate::{
    candidate::{Failure, FailureKind, Query},
    engine::Board,
    faults::Fault,
    report::Finding,
    spec::{Check, Goal},
};
use arrayvec::ArrayVec;

/// One cause. It makes one finding, whichever checks it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mistake {
    Score,
    Moved,
    SpawnOnNoMove,
    SpawnCount,
    SpawnPlace,
    SpawnRate,
    RepeatedDraws,
    MalformedSpawn,
    Answer(Query),
    QueryChangesBoard,
    MoveCount,
    Reset,
    MissingStates,
    NotLoaded,
    MoveWrongInGame,
    MoveWrongAlone,
    StopsAtWin,
    /// No reply came to this check's question.
    Failure(FailureKind, Check),
}

impl Mistake {
    /// Its title if what it omits was never once done.
    pub fn title_if_never_done(self) -> Option<&'static str> {
        match self {
            Mistake::SpawnCount => Some("no move adds a new tile"),
            Mistake::Answer(Query::Won) => Some("no move wins the game"),
            Mistake::Answer(Query::HasMovesLeft) => Some("no move ends the game"),
            _ => None,
        }
    }

    fn finding(self) -> Finding {
        let named = |id| Finding::of_fault(Fault::known(id));
        match self {
            Mistake::Score => named("wrong-score"),
            Mistake::Moved => named("wrong-moved"),
            Mistake::SpawnOnNoMove => named("spawn-on-no-move"),
            Mistake::SpawnCount => named("spawn-count"),
            Mistake::SpawnPlace => named("spawn-place"),
            Mistake::SpawnRate => named("spawn-rate"),
            Mistake::Answer(Query::HasMovesLeft) => named("wrong-game-over"),
            Mistake::Answer(Query::Won) => named("wrong-win"),
            Mistake::Answer(Query::IsFull) => Finding::titled(
                "the test for a full board is wrong",
                "a board is full exactly when no cell is blank",
            ),
            Mistake::RepeatedDraws => Finding::titled(
                "the draws repeat: the same board gets the same new tile in the same place",
                "seed the random generator once, not before each draw",
            ),
            Mistake::MalformedSpawn => Finding::titled(
                "the board after a spawn is not well-formed",
                "keep the size of the grid, and put only numbers in it",
            ),
            Mistake::QueryChangesBoard => Finding::titled(
                "a question about the board changes it",
                "to try a move, make it on a copy of every row",
            ),
            Mistake::MoveCount => Finding::titled(
                "the move count is wrong",
                "count a move once, and only if it changed the board",
            ),
            Mistake::Reset => Finding::titled(
                "reset does not start a new game",
                "clear all that a game sets: the board, the score, the move count and any flags",
            ),
            Mistake::MissingStates => Finding::titled(
                "a game must have a state after loading and after each step",
                "see `play` in docs/protocol.md",
            ),
            Mistake::NotLoaded => Finding::titled(
                "the game does not show the board that it was given",
                "loading a board and reading it back must agree, with row 0 at the top",
            ),
            Mistake::MoveWrongInGame => Finding::titled(
                "a move that is right on its own goes wrong in a game",
                "look for something that one move leaves behind for the next",
            ),
            Mistake::MoveWrongAlone => Finding::titled(
                "a move is wrong on a board that came up in a game",
                "step through your move on this board",
            ),
            Mistake::StopsAtWin => Finding::titled(Finding::STOPS_AT_WIN, ""),
            Mistake::Failure(kind, _) => Finding::of_failure_kind(kind),
        }
    }
}

pub(super) struct Violation {
    pub check: Check,
    pub mistake: Mistake,
    pub detail: String,
    /// A hint that fits this evidence better than the mistake's usual one.
    pub hint: Option<String>,
    /// It shows the cause, so it is a better witness than a smaller board.
    pub is_telling: bool,
    /// A declaration would make it right, and the hint ends with which.
    pub is_declarable: bool,
    /// Something was due, and did not happen: a new tile, a win or the end of the game.
    pub is_omission: bool,
    /// It is a wrong answer about a board on which no move is left.
    pub is_when_stuck: bool,
}

impl Violation {
    pub fn new(check: Check, mistake: Mistake, detail: impl Into<String>) -> Violation {
        Violation {
            check,
            mistake,
            detail: detail.into(),
            hint: None,
            is_telling: false,
            is_declarable: false,
            is_omission: false,
            is_when_stuck: false,
        }
    }

    /// The answer to `query` about this board is wrong.
    pub fn of_answer(query: Query, board: &Board, goal: Goal) -> Violation {
        let right = goal.answer(query, board);
        let detail = format!(
            "`{}` should be {right}, not {}: {}",
            query.name(),
            !right,
            reason_for_answer(query, board, goal)
        );
        Violation {
            hint: (query == Query::Won)
                .then(|| format!("the game is won exactly when some tile is {goal} or more")),
            is_omission: right != (query == Query::HasMovesLeft),
            is_when_stuck: !board.has_moves_left(),
            ..Violation::new(Check::of_query(query), Mistake::Answer(query), detail)
        }
    }

    pub fn of_failure(check: Check, failure: &Failure) -> Violation {
        Violation::new(check, Mistake::Failure(failure.kind, check), "")
    }

    pub fn wrong_move(check: Check) -> Violation {
        Violation::new(check, Mistake::MoveWrongInGame, "the tiles do not move as they should")
    }

    /// A move in a game has gone wrong between these boards.
    pub fn of_move_in_game(
        check: Check,
        before: Option<&Board>,
        after: Option<&Board>,
        goal: Goal,
    ) -> Violation {
        if before == after && before.is_some_and(|board| goal.is_reached(board)) {
            let violation =
                Violation::new(check, Mistake::StopsAtWin, format!("play stops at {goal}"));
            return violation.declaring(goal.hint_for_stopping_at(goal.tile()));
        }
        Violation::wrong_move(check)
    }

    pub fn hinting(self, hint: impl Into<String>) -> Violation {
        Violation { hint: Some(hint.into()), ..self }
    }

    /// With a hint that ends in a declaration.
    pub fn declaring(self, hint: impl Into<String>) -> Violation {
        Violation { is_declarable: true, ..self.hinting(hint) }
    }

    /// A finding that has no board yet.
    pub fn finding(&self) -> Finding {
        let usual = self.mistake.finding();
        Finding {
            detail: Some(self.detail.clone()),
            hint: self.hint.clone().or(usual.hint),
            is_declarable: self.is_declarable,
            ..usual
        }
    }
}

/// What on the board decides a query.
fn reason_for_answer(query: Query, board: &Board, goal: Goal) -> String {
    let (size, cells) = (board.size(), board.cells());
    let place = |at: usize| format!("row {}, column {}", at / size + 1, at % size + 1);
    if query == Query::Won {
        return match board.tiles().max() {
            Some(largest) if goal.is_reached(board) => format!("the board holds {largest}"),
            _ => format!("no tile is {goal} or more"),
        };
    }
    if let Some(blank) = board.blanks().next() {
        return format!("{} is blank", place(blank));
    }
    if query == Query::IsFull {
        return "no cell is blank".into();
    }
    for (at, cell) in cells.iter().enumerate() {
        if (at + 1) % size != 0 && cells[at + 1] == *cell {
            return format!("the tile in {} can merge with the one on its right", place(at));
        }
        if cells.get(at + size) == Some(cell) {
            return format!("the tile in {} can merge with the one below it", place(at));
        }
    }
    "no cell is blank, and no two neighbours are equal".into()
}

/// What one reply showed.
#[derive(Default)]
pub(super) struct Inspection {
    /// The checks that it really put to the test.
    pub tested: ArrayVec<Check, { Check::ALL.len() }>,
    pub violations: Vec<Violation>,
}

impl Inspection {
    pub fn of(violation: Violation) -> Inspection {
        Inspection { tested: ArrayVec::new(), violations: vec![violation] }
    }

    /// A mistake counts where a game first shows it. `blamed` holds those of the game so far.
    pub fn keep_new(&mut self, blamed: &mut Vec<Mistake>) {
        self.violations.retain(|wrong| !blamed.contains(&wrong.mistake));
        blamed.extend(self.violations.iter().map(|wrong| wrong.mistake));
    }

    pub fn is_empty(&self) -> bool {
        self.tested.is_empty() && self.violations.is_empty()
    }
}
