//! Counts where new tiles land and how many are 4s. `docs/rules.md` gives the method.

use super::{
    Check, Ledger, Probe,
    inspect::{self, Inspection},
    statistics::Count,
};
use crate::{
    Error,
    candidate::{Answer, Reply},
    engine::{Board, Direction, Random},
    generate::end_states,
    grade::{
        examiner::{Change, Examiner},
        result::SpawnRate,
    },
};

/// Enough to tell 9% from 10%. They are drawn at one size: 4, or else the smallest.
pub(super) const DRAWS: u64 = 60_000;
/// At the other sizes only the place is tested, for blanks that never or rarely get a tile.
pub(super) const DRAWS_ELSEWHERE: u64 = 4_000;
/// With fewer, even a blank that never gets a tile could be down to chance.
const DRAWS_PER_BOARD: u64 = 600;
/// The chance that a right engine fails the test of the rate, and any of the tests of the place.
pub(super) const RATE_RISK: f64 = 2.5e-7;
pub(super) const PLACE_RISK: f64 = 2e-7;

/// Tests the spawns at one size: those of `spawn`, or with `by_moving` those that moves make.
pub(super) fn count(
    examiner: &mut Examiner<'_>,
    ledger: &mut Ledger<'_>,
    size: usize,
    by_moving: bool,
    random: &mut Random,
) -> Result<(), Error> {
    let domain = examiner.domain;
    let main_size = if domain.sizes.contains(&4) { 4 } else { domain.sizes[0] };
    let with_rate = size == main_size && ledger.wants(Check::SpawnRate, size);
    if !with_rate && !ledger.wants(Check::SpawnPlace, size) {
        return Ok(());
    }
    let boards = end_states::for_counting(domain, size, random);
    let total = if size == main_size { DRAWS } else { DRAWS_ELSEWHERE };
    let draws = total.div_ceil(boards.len() as u64).max(DRAWS_PER_BOARD);
    let question = if by_moving { "move" } else { "spawn" };
    let mut fours = Count { hits: 0, draws: 0 };
    for (number, board) in boards.iter().enumerate() {
        let mut ways = (0..4).map(|turn| Direction::Left.turned(number + turn));
        let (probe, target) = match ways.find(|&way| board.shift(way).moved).filter(|_| by_moving) {
            Some(way) => (Probe::Move(way), board.shift(way).board),
            None => (Probe::Spawn, board.clone()),
        };
        let mut landed = vec![0; size * size];
        for _ in 0..draws {
            let Some((at, value)) = draw(examiner, ledger, probe, board, &target)? else {
                return Ok(());
            };
            landed[at] += 1;
            fours = Count { hits: fours.hits + u64::from(value == 4), draws: fours.draws + 1 };
        }
        let risk = PLACE_RISK / (domain.sizes.len() * boards.len()) as f64;
        let verdict = judge_places(&target, &landed, draws, risk);
        ledger.note(
            verdict.showing(question, &target, &Ok(Reply::default()), domain),
            &target,
            None,
            None,
        );
    }
    if with_rate {
        let (rate, interval) = (fours.share(), fours.interval(RATE_RISK));
        let measured = SpawnRate {
            question: question.into(),
            draws: fours.draws,
            fours: fours.hits,
            rate,
            interval,
        };
        let mut verdict = Inspection::default();
        verdict.tested.push(Check::SpawnRate);
        if fours.rules_out(0.1, RATE_RISK) {
            verdict.complain(
                Check::SpawnRate,
                "spawn-rate",
                format!("{measured}; it should be 10%"),
            );
            verdict.complaints[0].finding.question = question.into();
        }
        ledger.note(verdict, &boards[0], None, None);
        ledger.rates.push(measured);
    }
    Ok(())
}

/// The place and value of one new tile. `None`, with a complaint, if there was not exactly one.
fn draw(
    examiner: &mut Examiner<'_>,
    ledger: &mut Ledger<'_>,
    probe: Probe,
    board: &Board,
    target: &Board,
) -> Result<Option<(usize, u64)>, Error> {
    let answer: Answer = examiner.ask(probe.about(board))?;
    let after = answer.as_ref().ok().and_then(|reply| reply.board.as_ref());
    if let Some(change) = after.and_then(|after| Change::between(target, after))
        && let ([tile @ (_, 2 | 4)], []) = (&change.added[..], &change.replaced[..])
    {
        return Ok(Some(*tile));
    }
    let shrinkable = probe.direction().is_none().then_some(probe);
    ledger.note(inspect::of_spawn(examiner.domain, target, &answer), target, shrinkable, None);
    Ok(None)
}

/// Tests each blank against an equal share, and complains about the one that is furthest off.
fn judge_places(board: &Board, landed: &[u64], draws: u64, risk: f64) -> Inspection {
    let mut verdict = Inspection::default();
    verdict.tested.push(Check::SpawnPlace);
    let blanks = board.blanks().count() as f64;
    let counts = board.blanks().map(|at| (at, Count { hits: landed[at], draws }));
    let worst =
        counts.max_by(|a, b| a.1.surprise(1.0 / blanks).total_cmp(&b.1.surprise(1.0 / blanks)));
    if let Some((at, count)) =
        worst.filter(|(_, count)| count.rules_out(1.0 / blanks, risk / blanks))
    {
        let (row, column, due) =
            (at / board.size() + 1, at % board.size() + 1, draws as f64 / blanks);
        let detail = format!(
            "the blank in row {row}, column {column} (counting from 1) got {} of {draws} new tiles; it should get about {due:.0}",
            count.hits
        );
        verdict.complain(Check::SpawnPlace, "spawn-place", detail);
    }
    verdict
}

impl std::fmt::Display for SpawnRate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [rate, low, high] =
            [self.rate, self.interval[0], self.interval[1]].map(|share| share * 100.0);
        write!(
            f,
            "{rate:.2}% of {} new tiles were 4s (interval {low:.2}% to {high:.2}%)",
            self.draws
        )
    }
}
