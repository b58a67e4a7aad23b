//! Whether a wrong answer comes again, and if not, whether an earlier call is the reason.

use crate::{
    Error,
    engine::Board,
    grade::{
        evidence::Evidence,
        examiner::Examiner,
        observation::Observation,
        shrink::{shrink, shrink_key},
    },
};
use std::collections::HashMap;

/// How often a pattern must repeat before chance is ruled out as its cause.
const ROUNDS: usize = 10;

/// The same failure, asked afresh, or `None` if the answer is now another.
pub(super) fn confirm(
    examiner: &mut Examiner<'_>,
    seen: &Observation,
) -> Result<Option<Observation>, Error> {
    // A new tile can land just where it hides the mistake, so that is worth more tries.
    for _ in 0..if examiner.terms.offer.spawns_on_move { ROUNDS } else { 1 } {
        let again = examiner.observe_afresh(seen)?;
        if same(examiner, seen, &again) {
            return Ok(Some(again));
        }
    }
    Ok(None)
}

fn same(examiner: &Examiner<'_>, a: &Observation, b: &Observation) -> bool {
    // Which limit a runaway loop meets first is a matter of timing.
    a.right == b.right
        && (a.failure_kind() == b.failure_kind() || (a.is_runaway() && b.is_runaway()))
        && (examiner.terms.offer.spawns_on_move || a.actual() == b.actual())
}

/// A wrong answer to a question that got another answer elsewhere in the run.
pub(super) fn conflict<'a>(
    examiner: &Examiner<'_>,
    evidence: &'a Evidence,
) -> Option<&'a Observation> {
    if examiner.terms.offer.spawns_on_move {
        return None;
    }
    let conflicts = evidence.records.values().filter_map(|records| {
        let mut first = HashMap::new();
        records.iter().find_map(|record| {
            let (earlier, later) =
                (*first.entry(&record.seen.board).or_insert(&record.seen), &record.seen);
            (!same(examiner, earlier, later)).then_some(if later.right { earlier } else { later })
        })
    });
    conflicts.min_by_key(|seen| shrink_key(&seen.board))
}

/// If an earlier call makes this answer wrong every time: the witness, and how it was asked.
pub(super) fn stale_state(
    examiner: &mut Examiner<'_>,
    evidence: &Evidence,
    seen: &Observation,
) -> Result<Option<(Observation, &'static str)>, Error> {
    // Asking again and again for a hang would take too long.
    if seen.is_runaway() {
        return Ok(None);
    }
    let records = evidence.records[&seen.spot()].iter().map(|record| &record.seen);
    let mut earlier = records.take_while(|other| !std::ptr::eq(*other, seen));
    if !examiner.restart() {
        let mut stuck = earlier.any(|other| other.board == seen.board && other.right);
        for _ in 0..3 * ROUNDS {
            stuck = stuck && confirm(examiner, seen)?.is_some();
        }
        let history = "this board was answered rightly at first, and like this ever after";
        return Ok(stuck.then(|| (seen.clone(), history)));
    }
    if let Some(second) = always_spoiled(examiner, seen, &seen.board)? {
        let smaller = shrink(examiner, &seen.board, Some(seen.direction), |examiner, board| {
            spoiled(examiner, &Observation { board: board.clone(), ..seen.clone() }, board)
        })?;
        let history =
            "a fresh start answers this board rightly; this is its answer when asked a second time";
        return Ok(Some((smaller.unwrap_or(second), history)));
    }
    let Some(previous) = earlier.last() else { return Ok(None) };
    let history =
        "a fresh start answers this board rightly; this is its answer after one other move";
    Ok(always_spoiled(examiner, seen, &previous.board)?.map(|second| (second, history)))
}

fn always_spoiled(
    examiner: &mut Examiner<'_>,
    seen: &Observation,
    prelude: &Board,
) -> Result<Option<Observation>, Error> {
    let Some(first) = spoiled(examiner, seen, prelude)? else { return Ok(None) };
    for _ in 1..ROUNDS {
        if !spoiled(examiner, seen, prelude)?.is_some_and(|again| same(examiner, &first, &again)) {
            return Ok(None);
        }
    }
    Ok(Some(first))
}

/// The wrong answer after `prelude`, provided that the answer without it is right.
fn spoiled(
    examiner: &mut Examiner<'_>,
    seen: &Observation,
    prelude: &Board,
) -> Result<Option<Observation>, Error> {
    if !examiner.observe_afresh(seen)?.right {
        return Ok(None);
    }
    if *prelude != seen.board {
        examiner.restart();
        examiner.observe(prelude.clone(), seen.direction)?;
    }
    Ok(Some(examiner.observe(seen.board.clone(), seen.direction)?).filter(|second| !second.right))
}
