//! Judges one reply on everything but where its tiles moved to.

use super::violation::{Inspection, Mistake, Violation};
use crate::{
    Error,
    candidate::{Answer, Query, Question, Reply},
    engine::{Board, Direction, Moved},
    grade::{
        examiner::Examiner,
        observation::{Change, Observation},
        terms::Terms,
    },
    report::{Finding, grid},
    spec::{Case, Check, Claim, Domain, Goal, Profile},
};

/// A question about one board, without the board, so that it can be put again while shrinking.
#[derive(Clone, Copy, Debug)]
pub(in crate::grade) enum Probe {
    Move(Direction),
    Spawn,
    Query(Query),
}

impl Probe {
    pub fn direction(self) -> Option<Direction> {
        if let Probe::Move(direction) = self { Some(direction) } else { None }
    }

    pub fn about(self, board: &Board) -> Question<'_> {
        match self {
            Probe::Move(direction) => Question::Move(board, direction),
            Probe::Spawn => Question::Spawn(board),
            Probe::Query(query) => Question::Query(board, query),
        }
    }

    /// Whether it is fair to ask this of a board. No game has an empty one, a full one has no room
    /// for a new tile, and a game that is won may call itself over or not.
    pub fn suits(self, board: &Board, goal: Goal) -> bool {
        let is_excluded = match self {
            Probe::Spawn => board.is_full(),
            Probe::Query(query) => goal.allows_either(query, board),
            Probe::Move(_) => false,
        };
        !is_excluded && board.tiles().next().is_some()
    }

    pub fn ask(self, examiner: &mut Examiner<'_>, board: &Board) -> Result<Exchange, Error> {
        let board = board.clone();
        Ok(match self {
            Probe::Move(direction) => Exchange::Move(examiner.observe(board, direction)?),
            Probe::Spawn => {
                let answer = examiner.ask(self.about(&board))?;
                Exchange::Spawn(board, answer)
            }
            Probe::Query(query) => {
                let answer = examiner.ask(self.about(&board))?;
                Exchange::Query(board, query, answer)
            }
        })
    }
}

/// A question and its answer.
pub(in crate::grade) enum Exchange {
    Move(Observation),
    Spawn(Board, Answer),
    Query(Board, Query, Answer),
}

impl Exchange {
    pub(super) fn inspect(&self, terms: &Terms) -> Inspection {
        match self {
            Exchange::Move(seen) => of_move(terms, seen),
            Exchange::Spawn(board, answer) => of_spawn(board, answer),
            Exchange::Query(board, query, answer) => of_query(&terms.domain, board, *query, answer),
        }
    }

    #[inline]
    pub fn is_right(&self, terms: &Terms) -> bool {
        !matches!(self, Exchange::Move(Observation { right: false, .. }))
            && self.inspect(terms).violations.is_empty()
    }

    /// The first thing that is wrong, leaving aside where the tiles moved to.
    pub fn first_violation(&self, terms: &Terms) -> Option<Finding> {
        let finding = self.inspect(terms).violations.first()?.finding();
        Some(self.shown_in(finding, terms))
    }

    pub fn broke_down(&self) -> bool {
        match self {
            Exchange::Move(seen) => seen.answer.is_err(),
            Exchange::Spawn(_, answer) | Exchange::Query(_, _, answer) => answer.is_err(),
        }
    }

    /// Adds the question and its answer to a finding.
    pub fn shown_in(&self, finding: Finding, terms: &Terms) -> Finding {
        let profile = terms.domain.profile;
        match self {
            Exchange::Move(seen) => showing_move(finding, seen, terms),
            Exchange::Spawn(board, answer) => showing(finding, "spawn", board, answer, profile),
            Exchange::Query(board, query, answer) => {
                let claim = Claim::State(vec![(*query, terms.domain.goal.answer(*query, board))]);
                let replay = Some(Case::new(&finding.title, board.clone(), claim, profile));
                let mut finding = showing(finding, query.name(), board, answer, profile);
                if finding.actual == finding.before {
                    finding.actual = None;
                }
                Finding { replay, ..finding }
            }
        }
    }
}

pub(super) fn showing(
    finding: Finding,
    question: &str,
    board: &Board,
    answer: &Answer,
    profile: Profile,
) -> Finding {
    let before = Some(grid(board, profile));
    let finding = Finding { question: question.into(), before, ..finding };
    match answer {
        Ok(reply) => finding.with_reply(reply.board.as_ref(), &reply.output, profile),
        Err(failure) => finding.with_failure(failure),
    }
}

/// Shows a right move, with the tile that it rightly added marked as such.
pub(super) fn showing_move(finding: Finding, seen: &Observation, terms: &Terms) -> Finding {
    let mut finding = seen.shown_in(finding, terms.domain.profile);
    if seen.expected().moved
        && let Some((at, _)) = seen.spawned().and_then(|it| it.new_tile())
    {
        finding.new_tile = Some([at / seen.board.size(), at % seen.board.size()]);
    }
    finding
}

/// What is wrong with the score, the moved flag or the new tile of a right move.
#[cfg(feature = "cli")]
pub(in crate::grade) fn side_effect_findings(terms: &Terms, seen: &Observation) -> Vec<Finding> {
    let violations = of_move(terms, seen).violations;
    violations.iter().map(|violation| showing_move(violation.finding(), seen, terms)).collect()
}

pub(super) fn of_move(terms: &Terms, seen: &Observation) -> Inspection {
    let mut result = Inspection::default();
    let says_more = seen.may_have_new_tile || seen.score.is_some() || seen.moved.is_some();
    if !seen.right || !says_more || terms.domain.profile == Profile::Exam {
        return result;
    }
    let (due_score, is_due_to_move) = seen.due;
    if let Some(change) = seen.spawned() {
        judge_new_tile(&mut result, &seen.expected(), &change, &terms.domain);
    }
    if let Some(score) = seen.score {
        if due_score > 0 {
            result.tested.push(Check::Score);
        }
        if u64::try_from(score) != Ok(due_score) {
            let detail = format!("the move should score {due_score}, not {score}");
            result.violations.push(Violation::new(Check::Score, Mistake::Score, detail));
        }
    }
    judge_moved(&mut result, is_due_to_move, seen.moved);
    result
}

/// For a right move that adds its own tile. `change` is from the board that it should leave.
pub(super) fn judge_new_tile(
    result: &mut Inspection,
    expected: &Moved,
    change: &Change,
    domain: &Domain,
) {
    let goal = domain.goal;
    let stops_here = change.is_none() && goal.is_reached(&expected.board);
    if !expected.moved {
        no_new_tile(result, change);
    } else if !stops_here {
        one_new_tile(result, change);
    } else if !domain.ends_at_win {
        result.violations.push(no_tile_added().declaring(goal.hint_for_stopping_at(goal.tile())));
    }
}

pub(super) fn judge_moved(result: &mut Inspection, right: bool, said: Option<bool>) {
    let Some(moved) = said else { return };
    if right {
        result.tested.push(Check::Moved);
    }
    if moved != right {
        let detail = format!("`moved` should be {right}, not {moved}");
        result.violations.push(Violation::new(Check::Moved, Mistake::Moved, detail));
    }
}

fn no_tile_added() -> Violation {
    let detail = "no tile was added, or it took the place of an equal one";
    Violation {
        is_omission: true,
        ..Violation::new(Check::SpawnCount, Mistake::SpawnCount, detail)
    }
}

fn no_new_tile(result: &mut Inspection, change: &Change) {
    result.tested.push(Check::SpawnOnNoMove);
    if !change.is_none() {
        let detail = "nothing can move this way";
        result.violations.push(Violation::new(
            Check::SpawnOnNoMove,
            Mistake::SpawnOnNoMove,
            detail,
        ));
    }
}

fn one_new_tile(result: &mut Inspection, change: &Change) {
    result.tested.push(Check::SpawnCount);
    let miscounted = |detail: &str| Violation::new(Check::SpawnCount, Mistake::SpawnCount, detail);
    result.violations.push(match (&change.added[..], &change.replaced[..]) {
        ([(_, 2 | 4)], []) => return,
        ([(_, value)], []) => {
            Violation::new(Check::SpawnRate, Mistake::SpawnRate, format!("the new tile is {value}"))
                .hinting("a new tile is a 2 or a 4")
        }
        ([], []) => no_tile_added().hinting(
            "add a tile after every move that changes the board, by sliding or merging, and put it \
             on a blank",
        ),
        (added, []) => miscounted(&format!("{} tiles stand where blanks should be", added.len()))
            .hinting("add only one tile, and check that a tile which moves leaves a blank behind"),
        _ => miscounted("a tile that was there has changed"),
    });
}

fn of_spawn(board: &Board, answer: &Answer) -> Inspection {
    match answer {
        Ok(reply) => of_spawned(board, reply),
        Err(failure) => Inspection::of(Violation::of_failure(Check::SpawnCount, failure)),
    }
}

pub(super) fn of_spawned(board: &Board, reply: &Reply) -> Inspection {
    let Some(change) = reply.board.as_ref().and_then(|after| Change::between(board, after)) else {
        let detail = "it should be a square of numbers of the same size";
        return Inspection::of(Violation::new(Check::SpawnCount, Mistake::MalformedSpawn, detail));
    };
    let mut result = Inspection::default();
    one_new_tile(&mut result, &change);
    if change.replaced.is_empty() && change.added.len() != 1 {
        // The hints about moves do not fit a spawn on request.
        result.violations[0].hint = None;
    }
    result
}

fn of_query(domain: &Domain, board: &Board, query: Query, answer: &Answer) -> Inspection {
    let check = Check::of_query(query);
    let reply = match answer {
        Ok(reply) => reply,
        Err(failure) => return Inspection::of(Violation::of_failure(check, failure)),
    };
    let mut result = Inspection::default();
    let goal = domain.goal;
    let right = goal.answer(query, board);
    // With a low largest tile no board is won, and "no" would always be right.
    if right || query != Query::Won {
        result.tested.push(check);
    }
    if reply.answer != Some(right) {
        let mut violation = Violation::of_answer(query, board, goal);
        let is_past_the_win = right && board.tiles().all(|tile| tile != goal.tile());
        if query == Query::Won && is_past_the_win && !domain.ends_at_win {
            let hint = goal.hint_for_stopping_at(goal.tile());
            violation = violation.declaring(format!("a tile above {goal} wins too; {hint}"));
        }
        result.violations.push(violation);
    }
    if reply.board.as_ref().is_some_and(|after| after.valid() != Some(board)) {
        let detail = format!("`{}` should work on a copy", query.name());
        result.violations.push(Violation::new(check, Mistake::QueryChangesBoard, detail));
    }
    result
}
