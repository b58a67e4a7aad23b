//! Plays short games, to check what only shows over several moves: the running score, the move
//! count, reset, and `won` and `has_moves_left` as play changes them.

use super::{
    checks::{GameChecks, Witness},
    follow::{Transition, said, valid_board},
    inspect,
    known::Known,
    queries::Nature,
    scripts::{self, Script},
    violation::{Inspection, Mistake, Violation},
};
use crate::{
    Error,
    candidate::{Answer, Failure, Query, Question, Reply, Step},
    engine::{Board, Direction, Random},
    grade::{examiner::Examiner, observation::Change},
    report::{Finding, grid},
    spec::Check,
};

const CHECKS: [Check; 5] =
    [Check::RunningScore, Check::MoveCount, Check::Reset, Check::Win, Check::GameOver];
const QUERIES: [Query; 2] = [Query::Won, Query::HasMovesLeft];
/// Play is given up after this many games have crashed for a cause that is known already.
const EXCUSED_FAILURES: usize = 3;

/// Gives the queries whose answers on loaded boards are overruled by what play showed.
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
    let mut referee =
        Referee { examiner, checks, known, fallback, judged: Vec::new(), games_followed: 0 };
    let mut reset_breaks_down = false;
    let mut excused = 0;
    for mut script in scripts::all(terms, &known.repertoire(terms), &mut random) {
        if reset_breaks_down {
            script = script.without_reset();
        }
        let Some(failure) = referee.play(&script)? else { continue };
        if known.excuses(&script) {
            excused += 1;
            if excused == EXCUSED_FAILURES {
                break;
            }
        } else if !reset_breaks_down && referee.play(&script.without_reset())?.is_none() {
            // The other checks go on without it.
            reset_breaks_down = true;
            referee.blame_failure(Check::Reset, &script, failure);
        } else {
            referee.blame_failure(fallback, &script, failure);
            break;
        }
    }
    if referee.games_followed == 0 {
        // It offers games, and nothing says that they lack a score, a count or a reset.
        for check in [Check::RunningScore, Check::MoveCount, Check::Reset] {
            referee.checks.note_offer(check);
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
    games_followed: usize,
}

impl Referee<'_, '_> {
    /// Plays and judges one game. Gives the failure, if there was no reply.
    fn play(&mut self, script: &Script) -> Result<Option<Failure>, Error> {
        match self.examiner.ask(Question::Play(&script.board, &script.steps))? {
            Ok(reply) => self.follow(script, &reply).map(|()| None),
            Err(failure) => Ok(Some(failure)),
        }
    }

    fn blame_failure(&mut self, check: Check, script: &Script, failure: Failure) {
        self.blame_game(Violation::of_failure(check, &failure), script, &Err(failure));
    }

    fn blame_game(&mut self, violation: Violation, script: &Script, answer: &Answer) {
        let profile = self.examiner.terms.domain.profile;
        self.checks.note(
            Inspection::of(violation),
            &Witness::unrepeatable(&script.board),
            |finding| {
                let mut finding = inspect::showing(finding, "play", &script.board, answer, profile);
                let detail = finding.detail.unwrap_or_default();
                finding.detail =
                    Some(format!("the steps were: {}\n{detail}", names(&script.steps)));
                finding
            },
        );
    }

    fn follow(&mut self, script: &Script, reply: &Reply) -> Result<(), Error> {
        let states = &reply.states;
        if self.known.has_harmful_query(states) {
            return Ok(());
        }
        let before_reset = script.steps_before_reset();
        let is_whole = [script.steps.len(), before_reset].contains(&(states.len() - 1));
        if valid_board(&states[0]) != Some(&script.board) || !is_whole {
            let detail = format!(
                "there are {} states for {} steps; the first should hold the board given",
                states.len(),
                script.steps.len()
            );
            let violation = Violation::new(self.fallback, Mistake::MissingStates, detail);
            self.blame_game(violation, script, &Ok(reply.clone()));
            return Ok(());
        }
        self.games_followed += 1;
        for (check, field) in
            [(Check::RunningScore, states[0].score), (Check::MoveCount, states[0].moves)]
        {
            if field.is_some() {
                self.checks.note_offer(check);
            }
        }
        for query in QUERIES.into_iter().filter(|&query| said(&states[0], query).is_some()) {
            self.checks.note_offer(Check::of_query(query));
            // Its other mistakes may keep every game from ending, and the flag from being set.
            let may_never_end =
                !self.known.with_wrong_moves.is_empty() || self.known.spawns_wrongly;
            if may_never_end && self.known.nature(query) == Nature::UnsetFlag {
                self.judged.push(query);
            }
        }
        for (number, pair) in states.windows(2).enumerate() {
            let goal = self.examiner.terms.domain.goal;
            let transition =
                Transition { step: script.steps[number], then: &pair[0], now: &pair[1], goal };
            let inspection = self.judge(&transition, number > before_reset)?;
            // What follows a reset that failed is no new game, and may leave the domain.
            let is_spoilt = inspection.violations.iter().any(|wrong| wrong.check == Check::Reset);
            self.note_step(inspection, &transition, script, number, &reply.output);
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
                        && self.known.nature(query) != Nature::Wrong
                    {
                        self.judged.push(query);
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
                        result.violations.push(self.wrong_move(
                            step,
                            board,
                            direction,
                            after_reset,
                        )?);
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
        let right_before = valid_board(step.then).map(|board| step.goal.answer(query, board));
        if said(step.then, query) != right_before {
            return;
        }
        if step.should_flip(query) {
            result.tested.push(check);
            self.judged.push(query);
        }
        if let Some(detail) = step.wrong_answer(query) {
            let mut violation = Violation::new(check, Mistake::Answer(query), detail);
            let goal = step.goal;
            violation.hint = match (query, self.known.nature(query).is_a_flag()) {
                (Query::Won, true) => {
                    Some(format!("set the flag when a merge makes {goal}, and keep it until reset"))
                }
                (Query::Won, false) => Some(inspect::how_to_win(goal)),
                (_, true) => Some(String::from(
                    "set the flag after the new tile, if no cell is blank and no two neighbours are equal",
                )),
                (_, false) => None,
            };
            result.violations.push(violation);
        }
    }

    /// Asks the move on its own, to see whether the game is what spoils it.
    fn wrong_move(
        &mut self,
        step: &Transition<'_>,
        board: &Board,
        direction: Direction,
        after_reset: bool,
    ) -> Result<Violation, Error> {
        let detail = "the tiles do not move as they should";
        Ok(if !self.examiner.observe(board.clone(), direction)?.right {
            Violation::new(self.fallback, Mistake::MoveWrongAlone, detail)
        } else if step.goal.is_reached(board) && valid_board(step.now) == Some(board) {
            let detail = format!("play stops at {}", step.goal);
            Violation::new(self.fallback, Mistake::StopsAtWin, detail)
                .hinting(step.goal.hint_for_stopping_at(step.goal.tile()))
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
        script: &Script,
        number: usize,
        output: &str,
    ) {
        let terms = self.examiner.terms;
        let profile = terms.domain.profile;
        let board = valid_board(step.then).unwrap_or(&script.board);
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
                detail: Some(match &script.steps[..number] {
                    [] => detail,
                    earlier => format!("{detail} (earlier steps: {})", names(earlier)),
                }),
                ..finding
            }
            .with_reply(step.now.board.as_ref(), output, profile)
        });
    }
}

fn names(steps: &[Step]) -> String {
    steps.iter().map(|step| step.name()).collect::<Vec<_>>().join(", ")
}
