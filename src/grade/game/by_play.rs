//! The whole run for a game that cannot be loaded. It is asked only what comes up in play.

use super::{
    checks::GameChecks,
    known::Known,
    play::{ATTEMPTS_TO_WIN, may_yet_win, real_game},
    playing::{Playing, plays_for},
    referee::valid_board,
    spawning,
    statistics::Count,
    violation::{Inspection, Violation},
};
use crate::{
    Error,
    candidate::Step,
    engine::{Board, Direction, Random},
    grade::{
        evidence::{Evidence, Record},
        examiner::Examiner,
        groups::Group,
        observation::{Change, Observation},
        selection::Selection,
        settings::Settings,
    },
    report::SpawnedBy,
    spec::{Check, Kind, Script, Section, Turn},
};

const RANDOM_GAMES: usize = 300;
/// Few games last longer, when they are played at random.
const RANDOM_MOVES: usize = 200;
/// A panic is slow.
const MOST_FAILURES: u64 = 20;

struct Run<'a, 'e> {
    examiner: &'a mut Examiner<'e>,
    selection: &'a Selection,
    evidence: Evidence,
    checks: GameChecks,
    /// What each step showed of new tiles. It counts only if no move was wrong, which can look the same.
    of_new_tiles: GameChecks,
    fours: Count,
}

pub(in crate::grade) fn examine(
    examiner: &mut Examiner<'_>,
    settings: &Settings,
    selection: &Selection,
) -> Result<(Evidence, GameChecks), Error> {
    let terms = examiner.terms;
    let size = terms.domain.main_size();
    let checks = GameChecks::new(selection);
    let (of_new_tiles, fours) = (checks.apart(), Count { hits: 0, draws: 0 });
    let mut run =
        Run { examiner, selection, evidence: Evidence::default(), checks, of_new_tiles, fours };
    let mut random = Random::new(settings.seed);
    for number in 0..ATTEMPTS_TO_WIN + RANDOM_GAMES {
        let is_real =
            number < ATTEMPTS_TO_WIN && (number == 0 || may_yet_win(&run.checks, size, terms));
        let script = if is_real {
            real_game(size)
        } else {
            Script::new(
                Board::opening(size),
                (0..RANDOM_MOVES).map(|_| random.pick(&Direction::LISTED)),
            )
        };
        run.play(&from_reset(&script, size), None)?;
    }
    for (number, case) in settings.cases.iter().enumerate() {
        if let Some(script) = case.script().filter(|it| it.turns[0] == Turn::Reset) {
            run.checks.cases.insert((number, Check::Reset), true);
            for _ in 0..plays_for(script, terms) {
                run.play(&from_reset(script, size), Some(number))?;
            }
        }
    }
    if run.evidence.all_records().next().is_none() && run.checks.mistakes.is_empty() {
        let needs = "a `reset` that puts tiles on the board, or a `place_random`";
        return Err(Error::Settings(format!("a game that cannot be loaded needs {needs}")));
    }
    if !run.evidence.has_wrong_answers() {
        run.checks.absorb(run.of_new_tiles);
        let by = if terms.offer.spawns_on_move { SpawnedBy::Move } else { SpawnedBy::Spawn };
        spawning::note_rate(&mut run.checks, run.fours, by, size, terms, |it| it);
    }
    Ok((run.evidence, run.checks))
}

/// The same steps in a new game.
pub(in crate::grade) fn from_reset(script: &Script, size: usize) -> Script {
    let turns = script.turns.strip_prefix(&[Turn::Reset]).unwrap_or(&script.turns);
    Script { start: Board::opening(size), turns: [&[Turn::Reset], turns].concat() }
}

impl Run<'_, '_> {
    fn play(&mut self, script: &Script, case: Option<usize>) -> Result<(), Error> {
        let terms = self.examiner.terms;
        let known = Known::nothing(script.start.size());
        let allowed = known.repertoire(terms);
        let mut playing = Playing::begin(self.examiner, script, &allowed)?;
        let mut blamed = Vec::new();
        self.checks.played.games += 1;
        while self.examiner.failures < MOST_FAILURES && playing.advance(self.examiner)? {
            let step = playing.transition();
            self.checks.note_offers_in(step.now);
            self.record_move(&playing, case);
            let mut inspection = step.judge(terms, &known).inspection;
            inspection.keep_new(&mut blamed);
            let Inspection { mut tested, violations } = inspection;
            if tested.contains(&Check::RunningScore) {
                tested.push(Check::Score);
            }
            let is_of_new_tiles = |check: &Check| {
                Check::OF_NEW_TILES.contains(check) || *check == Check::SpawnOnNoMove
            };
            let (of_new_tiles, violations) =
                violations.into_iter().partition(|it| is_of_new_tiles(&it.check));
            let of_new_tiles = Inspection { violations: of_new_tiles, ..Inspection::default() };
            playing.note(&mut self.of_new_tiles, of_new_tiles, case, false, terms);
            playing.note(&mut self.checks, Inspection { tested, violations }, case, true, terms);
        }
        if let Some(failure) = &playing.failure
            && !self.record_move(&playing, case)
        {
            let check = if playing.transition().step == Step::Spawn {
                Check::SpawnCount
            } else {
                Check::Reset
            };
            playing.note(
                &mut self.checks,
                Inspection::of(Violation::of_failure(check, failure)),
                case,
                false,
                terms,
            );
        }
        Ok(())
    }

    /// Counts the last step's new tile. Gives whether it was a move, which then counts for its group.
    fn record_move(&mut self, playing: &Playing<'_>, case: Option<usize>) -> bool {
        let step = playing.transition();
        let Some(board) = valid_board(step.then) else { return false };
        if step.step == Step::Reset {
            return false;
        }
        let due = step.direction().map_or(board.clone(), |direction| board.shift(direction).board);
        if let Some((_, tile)) =
            step.now.board.as_ref().and_then(|it| Change::between(&due, it)?.new_tile())
        {
            self.fours.draws += 1;
            self.fours.hits += u64::from(tile == 4);
        }
        let Some(direction) = step.direction() else { return false };
        let answer = playing.failure.clone().map_or_else(|| Ok(step.now.clone()), Err);
        let spawns = self.examiner.terms.offer.spawns_on_move;
        let seen = Observation::new(board.clone(), direction, answer, spawns);
        let group = Group::Move(Kind::of_board(board, direction), direction, board.size());
        // Leaving unequal tiles apart is no sign that it can merge.
        if seen.right && group.section() == Section::Merge && seen.expected().score == 0 {
            return true;
        }
        let case = if seen.right { None } else { case };
        self.evidence.add(Record { seen, group, case }, self.selection.has(group));
        true
    }
}
