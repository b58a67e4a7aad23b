//! Plays short games, to check what only shows over several moves: the running score, the move
//! count, reset, and `won` and `has_moves_left` as play changes them.

use super::{
    checks::{GameChecks, Witness},
    follow::{Transition, said, valid_board},
    games::{self, Game},
    inspect,
    queries::LoadedAnswers,
    violation::{Inspection, Mistake, Violation},
};
use crate::{
    Error,
    candidate::{Answer, Query, Question, Reply, Step},
    engine::{Board, Direction, Random},
    grade::{evidence::Evidence, examiner::Examiner, groups::Check, observation::Change},
    report::{Finding, grid},
};

const CHECKS: [Check; 5] =
    [Check::RunningScore, Check::MoveCount, Check::Reset, Check::Win, Check::GameOver];
const QUERIES: [Query; 2] = [Query::Won, Query::HasMovesLeft];
/// Play is given up after this many games have crashed for a cause that is known already.
const EXCUSED_FAILURES: usize = 3;

/// The mistakes that were found before play began. Play does not report them again.
pub(super) struct Known<'a> {
    size: usize,
    with_wrong_moves: Vec<Direction>,
    with_failures: Vec<Direction>,
    spawns_wrongly: bool,
    spawn_breaks_down: bool,
    loaded: &'a [LoadedAnswers],
}

impl<'a> Known<'a> {
    pub fn from(
        evidence: &Evidence,
        loaded: &'a [LoadedAnswers],
        checks: &GameChecks,
        size: usize,
    ) -> Known<'a> {
        let tally = |direction: &Direction| evidence.tally_at((*direction, size));
        let directions = || Direction::LISTED.into_iter();
        let mistakes = || checks.mistakes.keys();
        Known {
            size,
            with_wrong_moves: directions().filter(|way| tally(way).wrong > 0).collect(),
            with_failures: directions().filter(|way| tally(way).failures > 0).collect(),
            spawns_wrongly: mistakes()
                .any(|m| matches!(m, Mistake::SpawnCount | Mistake::SpawnRate)),
            spawn_breaks_down: mistakes()
                .any(|m| matches!(m, Mistake::Failure(_, Check::SpawnCount))),
            loaded,
        }
    }

    /// The directions in which it has never crashed, or all if there are none.
    fn directions(&self) -> Vec<Direction> {
        let mut safe = Direction::LISTED.to_vec();
        safe.retain(|direction| !self.with_failures.contains(direction));
        if safe.is_empty() { Direction::LISTED.into() } else { safe }
    }

    fn has_harmful_query(&self, states: &[Reply]) -> bool {
        let is_asked = |query| states.iter().any(|state| said(state, query).is_some());
        self.loaded.iter().any(|answers| answers.is_harmful && is_asked(answers.query))
    }

    /// Whether a known mistake could be why this game broke down.
    fn excuses(&self, game: &Game) -> bool {
        let is_suspect = |step: &Step| match step {
            Step::Shift(direction) => self.with_wrong_moves.contains(direction),
            Step::Spawn | Step::Reset => self.spawn_breaks_down,
        };
        game.steps.iter().any(is_suspect) || self.loaded.iter().any(|answers| answers.is_harmful)
    }

    /// Whether the query looks at the board, and gets it wrong.
    fn miscalculates(&self, query: Query) -> bool {
        let answers = self.loaded.iter().find(|answers| answers.query == query);
        answers.is_some_and(|answers| answers.was_wrong && !answers.looks_like_a_flag())
    }
}

/// Gives the queries on which play has the last word: a step that ended a game put them to the
/// test, or else the candidate's other mistakes kept every game from ending.
pub(super) fn examine(
    examiner: &mut Examiner<'_>,
    checks: &mut GameChecks,
    known: &Known<'_>,
    mut random: Random,
) -> Result<Vec<Query>, Error> {
    let terms = examiner.terms;
    let Some(fallback) = CHECKS.into_iter().find(|&check| checks.wants(check, known.size)) else {
        return Ok(Vec::new());
    };
    let spawns = terms.offer.spawn && !terms.offer.spawns_on_move && !known.spawn_breaks_down;
    let mut referee = Referee { examiner, checks, known, fallback, judged: Vec::new() };
    let mut excused = 0;
    for game in games::all(terms, known.size, &known.directions(), spawns, &mut random) {
        let answer = referee.examiner.ask(Question::Play(&game.board, &game.steps))?;
        match &answer {
            Ok(reply) => referee.follow(&game, reply)?,
            Err(_) if known.excuses(&game) => excused += 1,
            Err(failure) => {
                let check = if game.steps == [Step::Reset] { Check::Reset } else { fallback };
                referee.blame_game(Violation::of_failure(check, failure), &game, &answer);
                break;
            }
        }
        if excused == EXCUSED_FAILURES {
            break;
        }
    }
    Ok(referee.judged)
}

struct Referee<'a, 'e> {
    examiner: &'a mut Examiner<'e>,
    checks: &'a mut GameChecks,
    known: &'a Known<'a>,
    /// The check that pays for a game which goes wrong as a whole.
    fallback: Check,
    judged: Vec<Query>,
}

impl Referee<'_, '_> {
    fn blame_game(&mut self, violation: Violation, game: &Game, answer: &Answer) {
        let profile = self.examiner.terms.domain.profile;
        self.checks.note(
            Inspection::of(violation),
            &Witness::unrepeatable(&game.board),
            |finding| {
                let mut finding = inspect::showing(finding, "play", &game.board, answer, profile);
                let detail = finding.detail.unwrap_or_default();
                finding.detail = Some(format!("in the game {}: {detail}", names(&game.steps)));
                finding
            },
        );
    }

    fn follow(&mut self, game: &Game, reply: &Reply) -> Result<(), Error> {
        let states = &reply.states;
        if self.known.has_harmful_query(states) {
            return Ok(());
        }
        let before_reset = game.steps.iter().take_while(|&&step| step != Step::Reset).count();
        let is_whole = [game.steps.len(), before_reset].contains(&(states.len() - 1));
        if valid_board(&states[0]) != Some(&game.board) || !is_whole {
            let detail = format!(
                "there are {} states for {} steps; the first should hold the board given",
                states.len(),
                game.steps.len()
            );
            let violation = Violation::new(self.fallback, Mistake::MissingStates, detail);
            self.blame_game(violation, game, &Ok(reply.clone()));
            return Ok(());
        }
        for (check, field) in
            [(Check::RunningScore, states[0].score), (Check::MoveCount, states[0].moves)]
        {
            if field.is_some() {
                self.checks.note_offer(check);
            }
        }
        for query in QUERIES.into_iter().filter(|&query| said(&states[0], query).is_some()) {
            self.checks.note_offer(Check::of_query(query));
            if !self.known.with_wrong_moves.is_empty() || self.known.spawns_wrongly {
                self.judged.push(query);
            }
        }
        for (number, pair) in states.windows(2).enumerate() {
            let transition = Transition { step: game.steps[number], then: &pair[0], now: &pair[1] };
            let inspection = self.judge(&transition, number > before_reset)?;
            // What follows a reset that failed is no new game, and may leave the domain.
            let is_spoilt = inspection.violations.iter().any(|wrong| wrong.check == Check::Reset);
            self.note_step(inspection, &transition, game, number, &reply.output);
            if is_spoilt {
                break;
            }
        }
        Ok(())
    }

    fn judge(&mut self, step: &Transition<'_>, after_reset: bool) -> Result<Inspection, Error> {
        let terms = self.examiner.terms;
        let mut result = Inspection::default();
        match (step.step, valid_board(step.then)) {
            (Step::Reset, _) => {
                step.judge_reset(&mut result, self.known.size, !self.known.spawns_wrongly);
                for query in QUERIES {
                    if let Some(detail) = step.wrong_answer(query)
                        && !self.known.miscalculates(query)
                    {
                        result.violations.push(Violation::new(
                            Check::Reset,
                            Mistake::Reset,
                            detail,
                        ));
                    }
                }
                return Ok(result);
            }
            // An earlier step, which has been judged, left no board to go on from.
            (_, None) => return Ok(result),
            (Step::Spawn, Some(_)) => step.judge_counters(&mut result, 0, false),
            (Step::Shift(direction), Some(board)) => {
                if !terms.domain.admits(board, Some(direction)) {
                    return Ok(result);
                }
                let expected = board.shift(direction);
                let has_wrong_moves = self.known.with_wrong_moves.contains(&direction);
                if !step.is_right_move(&expected, terms, has_wrong_moves) {
                    if !has_wrong_moves {
                        result.violations.push(self.wrong_move(board, direction, after_reset)?);
                    }
                    return Ok(result);
                }
                step.judge_counters(&mut result, expected.score, expected.moved);
            }
        }
        for query in QUERIES {
            self.judge_query(&mut result, step, query);
        }
        Ok(result)
    }

    fn judge_query(&mut self, result: &mut Inspection, step: &Transition<'_>, query: Query) {
        let check = Check::of_query(query);
        // Loading a board need not clear a flag, so only an answer that was right is followed.
        let right_before = valid_board(step.then).map(|board| query.answer(board));
        if said(step.then, query) != right_before {
            return;
        }
        if step.should_flip(query) {
            result.tested.push(check);
            self.judged.push(query);
        }
        if let Some(detail) = step.wrong_answer(query) {
            result.violations.push(Violation::new(check, Mistake::Answer(query), detail));
        }
    }

    /// Asks the move on its own, to see whether the game is what spoils it.
    fn wrong_move(
        &mut self,
        board: &Board,
        direction: Direction,
        after_reset: bool,
    ) -> Result<Violation, Error> {
        let detail = "the tiles do not move as they should";
        Ok(if !self.examiner.observe(board.clone(), direction)?.right {
            Violation::new(self.fallback, Mistake::MoveWrongAlone, detail)
        } else if after_reset {
            Violation::new(Check::Reset, Mistake::Reset, detail)
        } else {
            Violation::new(self.fallback, Mistake::MoveWrongInGame, detail)
        })
    }

    /// Notes what a step showed. A finding shows that step, and names those that led to it.
    fn note_step(
        &mut self,
        inspection: Inspection,
        step: &Transition<'_>,
        game: &Game,
        number: usize,
        output: &str,
    ) {
        let terms = self.examiner.terms;
        let profile = terms.domain.profile;
        let board = valid_board(step.then).unwrap_or(&game.board);
        self.checks.note(inspection, &Witness::unrepeatable(board), |finding| {
            let due = match step.step {
                Step::Shift(direction) => Some(board.shift(direction).board),
                Step::Spawn => Some(board.clone()),
                Step::Reset => None,
            };
            let change = due.as_ref().zip(step.now.board.as_ref());
            let change = change.and_then(|(due, actual)| Change::between(due, actual));
            let adds_a_tile = terms.offer.spawns_on_move || step.step == Step::Spawn;
            let new_tile = if adds_a_tile { change.and_then(|c| c.new_tile()) } else { None };
            let detail = finding.detail.clone().unwrap_or_default();
            Finding {
                question: "play".into(),
                step: Some(step.step.name().into()),
                direction: step.direction(),
                before: step.then.board.as_ref().map(|raw| raw.to_json(profile.notation())),
                expected: step.direction().and(due).map(|due| grid(&due, profile)),
                new_tile: new_tile.map(|(at, _)| [at / board.size(), at % board.size()]),
                detail: Some(format!("after {}: {detail}", names(&game.steps[..=number]))),
                ..finding
            }
            .with_reply(step.now.board.as_ref(), output, profile)
        });
    }
}

fn names(steps: &[Step]) -> String {
    steps.iter().map(|step| step.name()).collect::<Vec<_>>().join(", ")
}
