//! Counts where new tiles land and how many are 4s. `docs/rules.md` gives the method.

use super::{
    checks::{GameChecks, Witness},
    inspect::{Exchange, Probe},
    statistics::{Count, DRAWS, PLACE_RISK, RATE_RISK},
    violation::{Inspection, Mistake, Violation},
};
use crate::{
    Error,
    engine::{Board, Direction, Random},
    generate::end_states,
    grade::terms::Terms,
    grade::{evidence::Evidence, examiner::Examiner, observation::Change},
    report::{Finding, SpawnRate, SpawnedBy, grid},
    spec::{Check, Domain, Share},
};

/// At the other sizes only the place is tested, for blanks that never or rarely get a tile.
const DRAWS_ELSEWHERE: u64 = 4_000;
/// With fewer, even a blank that never gets a tile could be down to chance.
const DRAWS_PER_BOARD: u64 = 600;
/// A board on which this many draws have added no tile will not give any.
const FRUITLESS_DRAWS: u64 = 50;
/// How many draws a candidate is told of at a time.
const BATCH: u64 = 256;
/// A spawn that overwrites a tile now and then is caught within this many.
const SPAWNS_INSPECTED: usize = 500;
/// A new tile can hide a wrong move, but not this many times running.
const TRIALS_OF_A_MOVE: usize = 12;
/// Fair draws on two blanks or more repeat the one before at most 41% of the time.
const SHARE_OF_REPEATS: f64 = 0.98;

/// A question that should add one tile to `target`.
pub(super) struct Source {
    probe: Probe,
    board: Board,
    target: Board,
}

pub(super) fn draws_at(domain: &Domain, size: usize) -> u64 {
    if size == domain.main_size() { DRAWS } else { DRAWS_ELSEWHERE }
}

pub(super) fn is_counted(checks: &GameChecks, size: usize) -> bool {
    checks.wants(Check::SpawnRate, size) || checks.wants(Check::SpawnPlace, size)
}

/// Asks for a new tile on boards with a blank in each place, and with more and more blanks.
pub(super) fn ask_each_board(
    examiner: &mut Examiner<'_>,
    checks: &mut GameChecks,
    size: usize,
    mut random: Random,
) -> Result<(), Error> {
    if !checks.wants(Check::SpawnCount, size) {
        return Ok(());
    }
    let boards = end_states::for_spawning(&examiner.terms.domain, size, &mut random);
    for board in boards.iter().cycle().take(boards.len().max(SPAWNS_INSPECTED)) {
        let exchange = Probe::Spawn.ask(examiner, board)?;
        let witness = Witness { board: board.clone(), probe: Some(Probe::Spawn), case: None };
        checks.note_exchange(&exchange, &witness, examiner.terms);
        if exchange.broke_down() {
            break;
        }
    }
    Ok(())
}

pub(super) fn on_request(domain: &Domain, size: usize, mut random: Random) -> Vec<Source> {
    let boards = end_states::for_counting(domain, size, &mut random).into_iter();
    boards.map(|board| Source { probe: Probe::Spawn, target: board.clone(), board }).collect()
}

/// Moves after which to count: only such as the candidate gets right.
pub(super) fn by_moving(
    examiner: &mut Examiner<'_>,
    evidence: &Evidence,
    size: usize,
    mut random: Random,
) -> Result<Vec<Source>, Error> {
    let domain = &examiner.terms.domain;
    let usual = end_states::for_counting(domain, size, &mut random);
    let mut sources = Vec::new();
    let mut has_hung = false;
    for boards in [usual, end_states::one_step_from_a_wall(domain, size)] {
        for (number, board) in boards.into_iter().enumerate() {
            for direction in (0..4).map(|turn| Direction::Left.turned(number + turn)) {
                let expected = board.shift(direction);
                let tally = evidence.tally_at((direction, size));
                let is_trusted = tally.wrong == 0 && tally.right > 0;
                // After one hang, nothing more is tried that might bring another.
                if !expected.moved || (has_hung && tally.failures > 0 && expected.score > 0) {
                    continue;
                }
                let hangs_before = examiner.runaways;
                if is_trusted || is_always_right(examiner, &board, direction)? {
                    let probe = Probe::Move(direction);
                    sources.push(Source { probe, board, target: expected.board });
                    break;
                }
                has_hung |= examiner.runaways > hangs_before;
            }
        }
        if !sources.is_empty() {
            break;
        }
    }
    Ok(sources)
}

fn is_always_right(
    examiner: &mut Examiner<'_>,
    board: &Board,
    direction: Direction,
) -> Result<bool, Error> {
    for _ in 0..TRIALS_OF_A_MOVE {
        if !examiner.observe(board.clone(), direction)?.right {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The new tiles on one board.
struct Draws {
    /// For each cell, how many of the draws that added exactly one tile put it there.
    landed: Vec<u64>,
    /// Of all the 2s and 4s that were added.
    fours: Count,
    /// How many draws gave the same tile in the same place as the one before.
    repeats: u64,
    broke_down: bool,
}

impl Draws {
    fn singles(&self) -> u64 {
        self.landed.iter().sum()
    }

    /// A generator that is reseeded gives the same draw each time. So does code that always takes
    /// the first or the last blank, but that has no generator to blame.
    fn keep_repeating(&self, target: &Board) -> bool {
        let ends = [target.blanks().next(), target.blanks().last()];
        let takes_an_end = ends.iter().flatten().any(|&at| self.landed[at] == self.singles());
        self.repeats as f64 > SHARE_OF_REPEATS * self.singles() as f64 && !takes_an_end
    }
}

/// Tests the place of new tiles at one size, and at the main size their rate too.
pub(super) fn count(
    examiner: &mut Examiner<'_>,
    checks: &mut GameChecks,
    size: usize,
    sources: &[Source],
) -> Result<(), Error> {
    let terms = examiner.terms;
    let domain = &terms.domain;
    if sources.is_empty() || !is_counted(checks, size) {
        return Ok(());
    }
    let draws_each = draws_at(domain, size).div_ceil(sources.len() as u64).max(DRAWS_PER_BOARD);
    let mut all = Vec::new();
    for source in sources {
        let draws = draw(examiner, checks, source, draws_each)?;
        let broke_down = draws.broke_down;
        all.push((&source.target, draws));
        if broke_down {
            break;
        }
    }
    let repeated = all.iter().any(|(target, draws)| draws.keep_repeating(target));
    let blamed = |mut inspection: Inspection| {
        if repeated {
            for violation in &mut inspection.violations {
                violation.mistake = Mistake::RepeatedDraws;
                violation.hint = None;
                violation.is_declarable = false;
            }
        }
        inspection
    };
    let (question, by) = match sources[0].probe.direction() {
        Some(_) => ("move", SpawnedBy::Move),
        None => ("spawn", SpawnedBy::Spawn),
    };
    let risk = PLACE_RISK / (domain.sizes.len() * sources.len()) as f64;
    let mut fours = Count { hits: 0, draws: 0 };
    for (target, draws) in &all {
        let before = Some(grid(target, domain.profile));
        let show = |f| Finding { question: question.into(), before: before.clone(), ..f };
        checks.note(
            blamed(judge_places(target, draws, risk)),
            &Witness::unrepeatable(target),
            show,
        );
        fours.hits += draws.fours.hits;
        fours.draws += draws.fours.draws;
    }
    note_rate(checks, fours, by, size, terms, blamed);
    Ok(())
}

/// `blamed` may put a wrong rate down to another mistake.
pub(super) fn note_rate(
    checks: &mut GameChecks,
    fours: Count,
    by: SpawnedBy,
    size: usize,
    terms: &Terms,
    blamed: impl Fn(Inspection) -> Inspection,
) {
    if !checks.wants(Check::SpawnRate, size) || fours.draws < DRAWS_PER_BOARD {
        return;
    }
    let inspection = blamed(judge_rate(fours, terms.fours));
    let question = if matches!(by, SpawnedBy::Move) { "move" } else { "spawn" };
    let show = |finding| Finding { question: question.into(), ..finding };
    checks.note(inspection, &Witness::unrepeatable(&Board::blank(size)), show);
    checks.rates.push(measured(fours, by));
}

pub(super) fn measured(fours: Count, question: SpawnedBy) -> SpawnRate {
    let Count { hits, draws } = fours;
    SpawnRate {
        question,
        draws,
        fours: hits,
        rate: fours.share(),
        interval: fours.interval(RATE_RISK),
    }
}

/// A draw that adds no tile, or several, is noted as such, and the counting goes on.
fn draw(
    examiner: &mut Examiner<'_>,
    checks: &mut GameChecks,
    source: &Source,
    times: u64,
) -> Result<Draws, Error> {
    let mut draws = Draws {
        landed: vec![0; source.target.cells().len()],
        fours: Count { hits: 0, draws: 0 },
        repeats: 0,
        broke_down: false,
    };
    let witness = Witness { board: source.board.clone(), probe: Some(source.probe), case: None };
    let mut previous = None;
    for number in 0..times {
        if number >= FRUITLESS_DRAWS && (number - FRUITLESS_DRAWS).is_multiple_of(BATCH) {
            let question = source.probe.about(&source.board);
            examiner.foresee(std::iter::repeat_n(question, BATCH.min(times - number) as usize));
        }
        let exchange = source.probe.ask(examiner, &source.board)?;
        let after = match &exchange {
            Exchange::Move(seen) => seen.actual(),
            Exchange::Spawn(_, Ok(reply)) => reply.board.as_ref(),
            _ => None,
        };
        let change = after.and_then(|after| Change::between(&source.target, after));
        let new_tile = change.as_ref().and_then(Change::new_tile);
        if new_tile.is_none() || number == 0 {
            checks.note_exchange(&exchange, &witness, examiner.terms);
        }
        if let Some((at, _)) = new_tile {
            draws.landed[at] += 1;
            draws.repeats += u64::from(new_tile == previous);
            previous = new_tile;
        }
        if let Some(change) = change.filter(|change| change.replaced.is_empty()) {
            for (_, value) in change.added {
                draws.fours.draws += u64::from(matches!(value, 2 | 4));
                draws.fours.hits += u64::from(value == 4);
            }
        }
        draws.broke_down = exchange.broke_down();
        if draws.broke_down || (number + 1 == FRUITLESS_DRAWS && draws.fours.draws == 0) {
            break;
        }
    }
    Ok(draws)
}

/// Tests each blank against an equal share, and blames the one that is furthest off.
fn judge_places(board: &Board, draws: &Draws, risk: f64) -> Inspection {
    let mut result = Inspection::default();
    let singles = draws.singles();
    if singles < DRAWS_PER_BOARD {
        return result;
    }
    result.tested.push(Check::SpawnPlace);
    let blanks = board.blanks().count() as f64;
    let count_at = |at: usize| Count { hits: draws.landed[at], draws: singles };
    let surprise = |at: &usize| count_at(*at).surprise(1.0 / blanks);
    let worst = board.blanks().max_by(|a, b| surprise(a).total_cmp(&surprise(b)));
    if let Some(at) = worst
        && count_at(at).rules_out(1.0 / blanks, risk / blanks)
    {
        let detail = format!(
            "the blank in row {}, column {} (counting from 1) got {:.1}% of the new tiles; it \
             should get {:.1}%",
            at / board.size() + 1,
            at % board.size() + 1,
            100.0 * count_at(at).share(),
            100.0 / blanks,
        );
        result.violations.push(Violation::new(Check::SpawnPlace, Mistake::SpawnPlace, detail));
    }
    result
}

pub(super) fn judge_rate(fours: Count, due: Share) -> Inspection {
    let mut result = Inspection::default();
    result.tested.push(Check::SpawnRate);
    if !fours.rules_out(due.get(), RATE_RISK) {
        return result;
    }
    let percent = 100.0 * fours.share();
    let detail = match fours.hits {
        0 => format!("no new tile was a 4; {due} should be"),
        _ => format!("about {percent:.1}% of the new tiles were 4s; {due} should be"),
    };
    let hint = format!(
        "make a 4 if a random number from 0 up to 1 is below {}; if another share is meant, \
         declare it as `fours`",
        due.get()
    );
    let violation = Violation::new(Check::SpawnRate, Mistake::SpawnRate, detail);
    result.violations.push(violation.declaring(hint));
    result
}
