//! Plays games, to check what only shows over several moves: the running score, the move count,
//! reset, and the queries as play changes them. Drills come first, and then real games.

use super::{
    checks::{GameChecks, Witness},
    drills::{self, Drill, Repertoire},
    inspect,
    known::Known,
    playing::{Playing, clear_flags, plays_for},
    queries::Nature,
    referee::{Ruling, Transition, valid_board},
    violation::{Inspection, Mistake, Violation},
};
use crate::{
    Error,
    candidate::{Answer, Failure, Query, Question, Reply, Step, interrupt},
    engine::{Board, Random},
    generate::from_bytes,
    grade::{examiner::Examiner, terms::Terms},
    report::Finding,
    spec::{Case, Check, Claim, Domain, MOVES_TO_LOSE, Script, Turn},
};
use std::time::Instant;

const CHECKS: [Check; 5] =
    [Check::RunningScore, Check::MoveCount, Check::Reset, Check::Win, Check::GameOver];
/// Play is given up after this many games have crashed for a cause that is known already.
const EXCUSED_FAILURES: usize = 3;
/// A game that lasts this long has made 2048, and gone on.
const MOVES_PAST_THE_WIN: usize = 1200;
/// The player loses about one game in seven, so it hardly ever loses all of these.
pub(super) const ATTEMPTS_TO_WIN: usize = 6;

/// Gives the queries whose answers on loaded boards are overruled by what play showed. Random games
/// go on until `hunt_until`.
pub(super) fn examine(
    examiner: &mut Examiner<'_>,
    checks: &mut GameChecks,
    known: &Known<'_>,
    cases: &[Case],
    mut random: Random,
    hunt_until: Option<Instant>,
) -> Result<Vec<Query>, Error> {
    let terms = examiner.terms;
    let Some(fallback) = CHECKS.into_iter().find(|&check| checks.wants(check, known.size)) else {
        return Ok(Vec::new());
    };
    let allowed = known.repertoire(terms);
    let mut games = Games {
        examiner,
        checks,
        known,
        allowed: &allowed,
        fallback,
        judged: Vec::new(),
        followed: 0,
    };
    let can_go_on = games.drill(&mut random)?;
    if games.followed == 0 {
        // It offers games, and nothing says that they lack a score, a count or a reset.
        for check in [Check::RunningScore, Check::MoveCount, Check::Reset] {
            games.checks.note_offer(check);
        }
        return Ok(games.judged);
    }
    let can_go_on = can_go_on && games.play_from_the_start()?;
    games.play_cases(cases, can_go_on)?;
    if can_go_on && let Some(deadline) = hunt_until {
        match games.hunt(deadline, &mut random) {
            // Ctrl-C ends only the hunt.
            Err(Error::Interrupted) => interrupt::clear(),
            outcome => outcome?,
        }
    }
    Ok(games.judged)
}

/// From the start, past the win, to the end.
pub(super) fn real_game(size: usize) -> Script {
    let turns = vec![Turn::Auto(MOVES_PAST_THE_WIN), Turn::Lose(MOVES_TO_LOSE)];
    Script { start: Board::opening(size), turns }
}

fn random_script(domain: &Domain, random: &mut Random) -> Script {
    let length = random.between(8, 60);
    from_bytes::script(&Vec::from_iter((0..length).map(|_| random.below(256) as u8)), domain)
}

/// Whether another game from the start could get further.
pub(super) fn may_yet_win(checks: &GameChecks, size: usize, terms: &Terms) -> bool {
    let target = terms.domain.goal.tile().min(terms.domain.largest_made()).value().min(2048);
    size >= 4 && checks.played.largest_tile < Some(target)
}

struct Games<'a, 'e> {
    examiner: &'a mut Examiner<'e>,
    checks: &'a mut GameChecks,
    known: &'a Known<'a>,
    allowed: &'a Repertoire,
    /// The check that pays for a game which goes wrong as a whole.
    fallback: Check,
    judged: Vec<Query>,
    followed: usize,
}

impl Games<'_, '_> {
    /// Gives whether games can be played without breaking down.
    fn drill(&mut self, random: &mut Random) -> Result<bool, Error> {
        let mut reset_breaks_down = false;
        let mut excused = 0;
        for mut drill in drills::all(self.examiner.terms, self.allowed, random) {
            if reset_breaks_down {
                drill = drill.without_reset();
            }
            let Some(failure) = self.ask_drill(&drill)? else { continue };
            if self.known.excuses(&drill.steps) {
                excused += 1;
                if excused == EXCUSED_FAILURES {
                    return Ok(false);
                }
            } else if !reset_breaks_down && self.ask_drill(&drill.without_reset())?.is_none() {
                // The other checks go on without it.
                reset_breaks_down = true;
                self.blame_drill(
                    Violation::of_failure(Check::Reset, &failure),
                    &drill,
                    &Err(failure),
                );
            } else {
                self.blame_drill(
                    Violation::of_failure(self.fallback, &failure),
                    &drill,
                    &Err(failure),
                );
                return Ok(false);
            }
        }
        Ok(!reset_breaks_down)
    }

    /// Gives the failure, if there was no reply.
    fn ask_drill(&mut self, drill: &Drill) -> Result<Option<Failure>, Error> {
        match self.examiner.ask(Question::Play(&drill.board, &drill.steps))? {
            Ok(reply) => self.follow(drill, &reply).map(|()| None),
            Err(failure) => Ok(Some(failure)),
        }
    }

    fn blame_drill(&mut self, violation: Violation, drill: &Drill, answer: &Answer) {
        let profile = self.examiner.terms.domain.profile;
        self.checks.note(
            Inspection::of(violation),
            &Witness::unrepeatable(&drill.board),
            |finding| {
                let mut finding = inspect::showing(finding, "play", &drill.board, answer, profile);
                let detail = finding.detail.unwrap_or_default();
                finding.detail =
                    Some(format!("the steps were: {}\n{detail}", drills::names(&drill.steps)));
                finding
            },
        );
    }

    fn follow(&mut self, drill: &Drill, reply: &Reply) -> Result<(), Error> {
        let terms = self.examiner.terms;
        let states = &reply.states;
        if self.known.has_harmful_query(states) {
            return Ok(());
        }
        let before_reset = drill.steps_before_reset();
        let is_whole = [drill.steps.len(), before_reset].contains(&(states.len() - 1));
        if valid_board(&states[0]) != Some(&drill.board) || !is_whole {
            let detail = format!(
                "there are {} states for {} steps; the first should hold the board given",
                states.len(),
                drill.steps.len()
            );
            let violation = Violation::new(self.fallback, Mistake::MissingStates, detail);
            self.blame_drill(violation, drill, &Ok(reply.clone()));
            return Ok(());
        }
        self.followed += 1;
        self.note_offers(&states[0]);
        let mut blamed = Vec::new();
        let mut moves = 0;
        self.checks.played.games += 1;
        for (number, pair) in states.windows(2).enumerate() {
            let step = Transition { step: drill.steps[number], then: &pair[0], now: &pair[1] };
            moves += u64::from(step.direction().is_some());
            self.checks.played.note(moves, step.now.score);
            let inspection = self.judge(&step, number > before_reset, &mut blamed)?;
            // What follows a reset that failed is no new game, and may leave the domain.
            let is_spoilt = inspection.violations.iter().any(|wrong| wrong.check == Check::Reset);
            let witness = Witness::unrepeatable(valid_board(step.then).unwrap_or(&drill.board));
            self.checks.note(inspection, &witness, |finding| {
                let story = match &drill.steps[..number] {
                    [] => String::new(),
                    earlier => format!("earlier steps: {}", drills::names(earlier)),
                };
                let script = drill.script_through(number);
                let case = Case::new(
                    &finding.title,
                    drill.board.clone(),
                    Claim::Game(script),
                    terms.domain.profile,
                );
                Finding {
                    replay: Some(case),
                    ..step.shown_in(finding, &story, &reply.output, terms)
                }
            });
            if is_spoilt {
                break;
            }
        }
        Ok(())
    }

    fn note_offers(&mut self, state: &Reply) {
        self.checks.note_offers_in(state);
        // Its other mistakes may keep every game from ending, and a flag from being set.
        if !self.known.with_wrong_moves.is_empty() || self.known.spawns_wrongly {
            let is_unset = |query: &Query| {
                state.said(*query).is_some() && self.known.nature(*query) == Nature::UnsetFlag
            };
            self.judged.extend(Query::ALL.into_iter().filter(is_unset));
        }
    }

    /// The mistakes in `blamed` are left out.
    fn judge(
        &mut self,
        step: &Transition<'_>,
        after_reset: bool,
        blamed: &mut Vec<Mistake>,
    ) -> Result<Inspection, Error> {
        let Ruling { is_wrong_move, mut inspection, judged } =
            step.judge(self.examiner.terms, self.known);
        self.judged.extend(judged);
        if is_wrong_move
            && let Some((board, direction)) = valid_board(step.then).zip(step.direction())
        {
            // Asking the move on its own shows whether the game is what spoils it.
            let mut wrong = step.wrong_move(self.fallback, self.examiner.terms.domain.goal);
            if !self.examiner.observe(board.clone(), direction)?.right {
                wrong = Violation {
                    mistake: Mistake::MoveWrongAlone,
                    ..Violation::wrong_move(self.fallback)
                };
            } else if after_reset && wrong.mistake == Mistake::MoveWrongInGame {
                wrong = Violation { check: Check::Reset, mistake: Mistake::Reset, ..wrong };
            }
            inspection.violations.push(wrong);
        }
        inspection.keep_new(blamed);
        Ok(inspection)
    }

    /// Gives whether it was played to its end.
    fn play(&mut self, script: &Script, case: Option<usize>) -> Result<bool, Error> {
        let terms = self.examiner.terms;
        let is_from_the_start = script.start == Board::opening(self.known.size);
        let mut playing = Playing::begin(self.examiner, script, self.allowed)?;
        let mut blamed = Vec::new();
        let mut after_reset = false;
        let mut is_whole = true;
        self.checks.played.games += 1;
        while is_whole && playing.advance(self.examiner)? {
            let step = playing.transition();
            let asked = self.examiner.asked;
            let inspection = self.judge(&step, after_reset, &mut blamed)?;
            // Any other question ends the game under way.
            is_whole = self.examiner.asked == asked && !blamed.contains(&Mistake::Reset);
            after_reset |= step.step == Step::Reset;
            playing.note(self.checks, inspection, case, is_from_the_start && is_whole, terms);
        }
        if let Some(failure) = &playing.failure {
            is_whole = false;
            if case.is_some() || !self.known.excuses(&[playing.transition().step]) {
                let inspection = Inspection::of(Violation::of_failure(self.fallback, failure));
                playing.note(self.checks, inspection, case, false, terms);
            }
        }
        clear_flags(self.examiner, &script.start)?;
        Ok(is_whole)
    }

    /// Gives whether games can be played to their end.
    fn play_from_the_start(&mut self) -> Result<bool, Error> {
        let (terms, size) = (self.examiner.terms, self.known.size);
        if size != terms.domain.main_size() || !(self.allowed.spawns || terms.offer.spawns_on_move)
        {
            return Ok(true);
        }
        for _ in 0..ATTEMPTS_TO_WIN {
            if !self.play(&real_game(size), None)? {
                return Ok(false);
            }
            if !may_yet_win(self.checks, size, terms) {
                break;
            }
        }
        Ok(true)
    }

    /// Each of the user's cases gets a verdict, even if games break down.
    fn play_cases(&mut self, cases: &[Case], with_builtin: bool) -> Result<(), Error> {
        let terms = self.examiner.terms;
        let builtin = if with_builtin { Case::builtin() } else { &[] };
        let builtin = builtin.iter().map(|case| (case, None));
        for (case, number) in builtin.chain(cases.iter().zip((0..).map(Some))) {
            let Some(script) = case.script() else { continue };
            if script.start.size() != self.known.size || !terms.domain.admits(&script.start, None) {
                continue;
            }
            // A direction in which it crashes is left out, and then the case has not been played.
            if let Some(number) = number
                && self.known.with_wrong_moves.is_empty()
            {
                self.checks.cases.insert((number, self.fallback), true);
            }
            for _ in 0..number.map_or(1, |_| plays_for(script, terms)) {
                if !self.play(script, number)? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn hunt(&mut self, deadline: Instant, random: &mut Random) -> Result<(), Error> {
        let domain = Domain { sizes: vec![self.known.size], ..self.examiner.terms.domain.clone() };
        let failures = self.examiner.failures;
        while Instant::now() < deadline && self.examiner.failures == failures {
            self.play(&random_script(&domain, random), None)?;
        }
        Ok(())
    }
}
