//! Turns each cause into a finding: confirms its witness, shrinks it, and describes it.

use super::{
    causes::{self, Attribution, Cause, Diagnosis, Purity},
    repeat,
};
use crate::{
    Error,
    engine::Board,
    faults::Fault,
    grade::{
        evidence::Evidence,
        examiner::Examiner,
        observation::{Change, Observation},
        settings::Settings,
        shrink::{shrink, shrink_key},
    },
    report::{Finding, Scope},
    spec::{Case, Profile, invariant::Invariant},
};

/// One finding for each cause of wrong moves. With `split`, unknown causes are told apart by the
/// invariant that they break.
pub(in crate::grade) fn findings(
    examiner: &mut Examiner<'_>,
    evidence: &Evidence,
    settings: &Settings,
) -> Result<Vec<Finding>, Error> {
    if !evidence.has_wrong_answers() {
        return Ok(Vec::new());
    }
    let diagnosis = Diagnosis::new(evidence, examiner);
    let charges = diagnosis.attributions(evidence, false);
    if let Some(finding) = undeclared_spawning(examiner, evidence) {
        let mut all = Attribution::default();
        charges.into_iter().for_each(|(_, charge)| all.absorb(charge));
        return Ok(vec![charged(finding, all, &settings.cases)]);
    }
    // If answers change and the candidate cannot be made to forget, no diagnosis can be confirmed.
    let conflict = repeat::conflict(examiner, evidence).filter(|_| !examiner.restart());
    let mut unsteady = Attribution::default();
    let mut findings = Vec::new();
    for (cause, charge) in charges {
        let Some((seen, purity)) = charge.witness else { continue };
        match if conflict.is_some() { None } else { repeat::confirm(examiner, seen)? } {
            Some(confirmed) => {
                let smallest = reduce(examiner, &diagnosis, confirmed, (cause, purity), &charge)?;
                findings.push(charged(
                    describe(examiner, &diagnosis, cause, &smallest)?,
                    charge,
                    &settings.cases,
                ));
            }
            None => unsteady.absorb(charge),
        }
    }
    if let Some(seen) = conflict.or(unsteady.witness.map(|(seen, _)| seen)) {
        let finding = match repeat::stale_state(examiner, evidence, seen)? {
            Some((seen, history)) => {
                // Kept state is one cause of a breakdown among many, so it is not named for that.
                let stale =
                    || Fault::find("stale-state").map(Finding::of_fault).unwrap_or_default();
                let shown = showing(
                    seen.failure_kind().map_or_else(stale, Finding::of_failure_kind),
                    &seen,
                    examiner.terms.domain.profile,
                );
                let details = shown.detail.iter().map(String::as_str).chain([history]);
                Finding {
                    detail: Some(details.collect::<Vec<_>>().join("\n")),
                    invariants: vec![Invariant::Repeatable.to_string()],
                    ..shown
                }
            }
            None => unrepeatable(seen, examiner.terms.domain.profile),
        };
        findings.push(charged(finding, unsteady, &settings.cases));
    }
    Ok(findings)
}

pub(in crate::grade) fn unrepeatable(seen: &Observation, profile: Profile) -> Finding {
    let finding = Finding::titled(
        "the same question gets different answers: state is kept between calls, or the code is nondeterministic",
        "look for static or global variables, uninitialised or out-of-bounds memory, and randomness",
    );
    Finding {
        invariants: vec![Invariant::Repeatable.to_string()],
        ..showing(finding, seen, profile)
    }
}

/// The smallest board that has the same cause, confirmed afresh; or else `seen` itself.
fn reduce(
    examiner: &mut Examiner<'_>,
    diagnosis: &Diagnosis,
    seen: Observation,
    (cause, purity): (Cause, Purity),
    charge: &Attribution<'_>,
) -> Result<Observation, Error> {
    let direction = seen.direction;
    let smaller = shrink(examiner, &seen.board, Some(direction), |examiner, board| {
        let smaller = examiner.observe(board.clone(), direction)?;
        let same = diagnosis.causes(&smaller).iter().any(|&(c, p)| c == cause && p <= purity);
        let in_scope = charge.spots.contains(&smaller.spot()) || !matches!(cause, Cause::Fault(_));
        Ok((same && in_scope).then_some(smaller))
    })?;
    Ok(match smaller {
        Some(smaller) if examiner.terms.offer.spawns_on_move => smaller,
        Some(smaller) => repeat::confirm(examiner, &smaller)?.unwrap_or(seen),
        None => seen,
    })
}

fn describe(
    examiner: &mut Examiner<'_>,
    diagnosis: &Diagnosis,
    cause: Cause,
    seen: &Observation,
) -> Result<Finding, Error> {
    let mut finding = match cause {
        Cause::Failure(trouble) => Finding::of_failure_kind(seen.failure_kind().unwrap_or(trouble)),
        Cause::Unknown(_) => unknown(seen),
        Cause::Fault(id) => Fault::find(id).map(Finding::of_fault).unwrap_or_default(),
    };
    for (other, purity) in diagnosis.causes(seen) {
        if let (Cause::Fault(id), Purity::Mixed, true) = (other, purity, other != cause) {
            finding.faults.push(id.into());
        }
    }
    finding.invariants =
        broken_invariants(examiner, seen)?.iter().map(Invariant::to_string).collect();
    if seen.board.tiles().max() == Some(crate::Tile::WINNING) {
        finding.hint = Some(crate::spec::Domain::ENDS_AT_WIN_HINT.into());
    }
    Ok(showing(finding, seen, examiner.terms.domain.profile))
}

fn unknown(seen: &Observation) -> Finding {
    match causes::outcome(seen) {
        Some(_) => Finding::titled(
            "a wrong answer that no known fault explains",
            "trace this board through the code, one step at a time",
        ),
        None => Finding::titled(
            "the answer is not a well-formed board, and no known fault explains it",
            "keep the size of the grid, and put only tiles and blanks in it",
        ),
    }
}

/// If most moves come back right but for one small tile more, the candidate is spawning. Then no
/// other diagnosis is worth making until that is settled.
fn undeclared_spawning(examiner: &Examiner<'_>, evidence: &Evidence) -> Option<Finding> {
    let seen = evidence.all_records().map(|record| &record.seen);
    let moves: Vec<_> = seen.filter(|seen| seen.expected().moved).collect();
    let spawned = moves.iter().filter(|seen| {
        let change =
            seen.actual().and_then(|actual| Change::between(&seen.expected().board, actual));
        !seen.right
            && change
                .is_some_and(|c| matches!((&c.added[..], &c.replaced[..]), ([(_, 1 | 2 | 4)], [])))
    });
    if 2 * spawned.clone().count() <= moves.len() {
        return None;
    }
    let hint = match examiner.terms.domain.profile {
        Profile::Exam => "in the exam, a move only slides and merges",
        Profile::Classic => "if your move adds the new tile itself, declare `spawns_on_move`",
    };
    let smallest = spawned.min_by_key(|seen| shrink_key(&seen.board))?;
    Some(showing(
        Finding::titled("a tile is added as part of the move", hint),
        smallest,
        examiner.terms.domain.profile,
    ))
}

fn broken_invariants(
    examiner: &mut Examiner<'_>,
    seen: &Observation,
) -> Result<Vec<Invariant>, Error> {
    // A new tile would break most of them, whatever the move did.
    if examiner.terms.offer.spawns_on_move || causes::outcome(seen).is_none() {
        return Ok(Vec::new());
    }
    let (runaways, mut error) = (examiner.runaways, None);
    let mut engine = |board: &Board, direction| {
        if error.is_some()
            || examiner.runaways > runaways
            || !examiner.terms.domain.admits(board, Some(direction))
        {
            return None;
        }
        causes::outcome(
            &examiner.observe(board.clone(), direction).map_err(|e| error = Some(e)).ok()?,
        )
    };
    let broken = Invariant::broken(&mut engine, &seen.board, seen.direction);
    error.map_or(Ok(broken), Err)
}

fn showing(finding: Finding, seen: &Observation, profile: Profile) -> Finding {
    seen.shown_in(finding, profile)
}

fn charged(finding: Finding, attribution: Attribution<'_>, cases: &[Case]) -> Finding {
    let named = attribution.cases.iter().take(Finding::CASES_NAMED);
    Finding {
        scope: Scope::covering(&attribution.spots),
        groups: attribution.groups.iter().map(ToString::to_string).collect(),
        cases: named.map(|&case| cases[case].name().into()).collect(),
        ..finding
    }
}
