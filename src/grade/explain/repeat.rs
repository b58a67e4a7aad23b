//! Whether a wrong answer comes again, and if not, whether an earlier call is the reason.

use super::new_tile::BareAnswer;
use crate::{
    Error,
    engine::Board,
    faults::Fault,
    grade::{
        evidence::Evidence,
        examiner::Examiner,
        observation::Observation,
        shrink::{shrink, shrink_key},
    },
    report::Finding,
    spec::{Profile, invariant::Invariant},
};
use std::collections::HashMap;

/// How often a pattern must repeat before chance is ruled out as its cause.
const ROUNDS: usize = 10;
/// Fewer, since every finding pays for these fresh starts, and its board has repeated once already.
const STEADY_ROUNDS: usize = 5;

/// The same failure, asked afresh, or `None` if the answer is now another.
pub(super) fn confirm(
    examiner: &mut Examiner<'_>,
    seen: &Observation,
) -> Result<Option<Observation>, Error> {
    // A new tile can land just where it hides the mistake, so that is worth more tries.
    for _ in 0..if seen.may_have_new_tile { ROUNDS } else { 1 } {
        let again = examiner.observe_afresh(seen)?;
        if same(seen, &again) {
            return Ok(Some(again));
        }
    }
    Ok(None)
}

/// Whether a confirmed failure keeps coming. One that comes now and then can repeat once by chance.
pub(in crate::grade) fn is_steady(
    examiner: &mut Examiner<'_>,
    seen: &Observation,
) -> Result<bool, Error> {
    // A hang takes too long to ask again, and a new tile makes a steady mistake come and go.
    if seen.is_runaway() || seen.may_have_new_tile {
        return Ok(true);
    }
    for _ in 0..STEADY_ROUNDS {
        if confirm(examiner, seen)?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn same(a: &Observation, b: &Observation) -> bool {
    // Which limit a runaway loop meets first is a matter of timing.
    a.right == b.right
        && (a.failure_kind() == b.failure_kind() || (a.is_runaway() && b.is_runaway()))
        && (a.may_have_new_tile || a.actual() == b.actual())
}

/// A wrong answer to a question that got another answer elsewhere in the run.
pub(super) fn conflict(evidence: &Evidence) -> Option<&Observation> {
    let mut conflicts = Vec::new();
    for records in evidence.records.values() {
        let mut first_answers = HashMap::new();
        for later in records.iter().map(|record| &record.seen) {
            let earlier = *first_answers.entry(&later.board).or_insert(later);
            if !later.may_have_new_tile && !same(earlier, later) {
                conflicts.push(if later.right { earlier } else { later });
                break;
            }
        }
    }
    conflicts.into_iter().min_by_key(|seen| shrink_key(&seen.board))
}

/// The finding for a wrong answer that a fresh start does not repeat.
pub(super) fn explain(
    examiner: &mut Examiner<'_>,
    evidence: &Evidence,
    seen: &Observation,
) -> Result<Finding, Error> {
    let profile = examiner.terms.domain.profile;
    let Some((seen, history)) = stale_state(examiner, evidence, seen)? else {
        return Ok(unrepeatable(seen, profile));
    };
    // Kept state is one cause of a crash among many, so it is not named for that.
    let finding = match seen.failure_kind() {
        Some(kind) => Finding::of_failure_kind(kind),
        None => Finding::of_fault(Fault::known("stale-state")),
    };
    let mut finding = shown(finding, &seen, profile);
    finding.detail = Some(match finding.detail {
        Some(detail) => format!("{detail}\n{history}"),
        None => history.into(),
    });
    Ok(finding)
}

pub(in crate::grade) fn unrepeatable(seen: &Observation, profile: Profile) -> Finding {
    let title = "the same question gets different answers: state is kept between calls, or the code \
                 is nondeterministic";
    let hint = "look for static or global variables, uninitialised or out-of-bounds memory, and \
                randomness";
    let finding = shown(Finding::titled(title, hint), seen, profile);
    Finding { failure: seen.failure_kind().map(|kind| kind.describe().0.into()), ..finding }
}

fn shown(mut finding: Finding, seen: &Observation, profile: Profile) -> Finding {
    finding.invariants = vec![Invariant::Repeatable.to_string()];
    if seen.answer.is_ok() {
        finding.set_symptoms(BareAnswer::whole(seen).reading(seen).all.iter().collect());
    }
    seen.shown_in(finding, profile)
}

/// If an earlier call makes this answer wrong every time: the witness, and how it was asked.
fn stale_state(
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
        return Ok(if stuck { Some((seen.clone(), history)) } else { None });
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
        if !spoiled(examiner, seen, prelude)?.is_some_and(|again| same(&first, &again)) {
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
