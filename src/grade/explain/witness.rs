//! Shrinks the witness of a cause, and says what it shows.

use super::{
    attribution::Attribution,
    causes::{Cause, Diagnosis, Fit},
    declarations,
    new_tile::BareAnswer,
    repeat,
    symptoms::{self, Cells, Reading},
};
use crate::{
    Error,
    engine::{Board, Direction},
    faults::{Fault, Symptom, Symptoms},
    grade::{
        evidence::Evidence,
        examiner::Examiner,
        observation::{Observation, Spot},
        shrink::{shrink, shrink_key},
        terms::Terms,
    },
    report::{Finding, Scope},
    spec::invariant::{Invariant, Outcome},
};
use std::collections::BTreeSet;

/// Takes a line before and after.
type LineTest = fn(&[u64], &[u64]) -> bool;

/// The smallest board that has the same cause, confirmed afresh; or else `seen` itself.
pub(super) fn smallest(
    examiner: &mut Examiner<'_>,
    diagnosis: &Diagnosis,
    seen: Observation,
    (cause, fit): (&Cause, Fit),
    attribution: &Attribution<'_>,
) -> Result<Observation, Error> {
    let direction = seen.direction;
    let is_same = |found: &Cause| match (cause, found, attribution.leading) {
        // Fewer symptoms will do, as long as the one that the finding is about stays.
        (Cause::Symptoms(before), Cause::Symptoms(now), Some(leading)) => {
            now.has(leading) && now.without(*before).len() == 0
        }
        _ => cause == found,
    };
    let smaller = shrink(examiner, &seen.board, Some(direction), |examiner, board| {
        let smaller = examiner.observe(board.clone(), direction)?;
        let causes = diagnosis.causes(&smaller);
        let fails_alike = causes.iter().any(|(found, its_fit)| is_same(found) && *its_fit <= fit);
        Ok(if fails_alike { Some(smaller) } else { None })
    })?;
    Ok(match smaller {
        Some(smaller) if smaller.may_have_new_tile => smaller,
        Some(smaller) => repeat::confirm(examiner, &smaller)?.unwrap_or(seen),
        None => seen,
    })
}

/// The finding on a witness, without what only the whole run can say.
pub(super) fn describe(
    examiner: &mut Examiner<'_>,
    diagnosis: &Diagnosis,
    cause: &Cause,
    attribution: &Attribution<'_>,
    seen: &Observation,
) -> Result<Finding, Error> {
    let domain = &examiner.terms.domain;
    if let Some(failure) = seen.failure() {
        let mut finding = seen.shown_in(Finding::of_failure_kind(failure.kind), domain.profile);
        declarations::suggest(examiner, &mut finding, attribution, seen)?;
        return Ok(finding);
    }
    let answer = BareAnswer::establish(examiner, seen)?;
    let telling = diagnosis.symptoms(seen, &answer);
    let leading = attribution.leading.filter(|&symptom| telling.has(symptom));
    let leading = leading.or(telling.iter().next());
    let mut finding = match (cause, leading) {
        (Cause::Fault(id), _) => Finding::of_fault(Fault::known(id)),
        (_, Some(symptom)) => {
            of_symptom(symptom, attribution.answers.iter().copied().chain([seen]))
        }
        (_, None) => only_new_tiles_are_wrong(),
    };
    for (other, fit) in diagnosis.causes(seen) {
        if let (Cause::Fault(id), Fit::Shared) = (&other, fit)
            && other != *cause
        {
            finding.faults.push(id.to_string());
        }
    }
    if let Some(misdirection) = diagnosis.misdirection(seen, &answer) {
        finding.detail = Some(misdirection.describe(seen.direction));
    }
    let mut finding = with_symptoms(examiner, finding, seen, &answer, leading, telling)?;
    declarations::suggest(examiner, &mut finding, attribution, seen)?;
    finding.invariants = broken_invariants(examiner, seen)?;
    Ok(finding)
}

/// What can be said of one wrong answer without asking anything more. One answer fits many faults,
/// so none is named.
pub(in crate::grade) fn at_a_glance(seen: &Observation, terms: &Terms) -> Finding {
    let answer = BareAnswer::guess(seen);
    let reading = answer.reading(seen);
    let finding = match (seen.failure_kind(), reading.telling.iter().next()) {
        (Some(kind), _) => Finding::of_failure_kind(kind),
        (None, Some(leading)) => {
            let finding = of_symptom(leading, [seen].into_iter());
            listing(finding, Some(leading), reading.all, seen, &answer)
        }
        (None, None) => only_new_tiles_are_wrong(),
    };
    seen.shown_in(finding, terms.domain.profile)
}

/// The same for all the wrong answers of a run: a finding for each title, on its smallest board.
pub(in crate::grade) fn without_asking(evidence: &Evidence, terms: &Terms) -> Vec<Finding> {
    let mut wrong = Vec::from_iter(evidence.all_records().filter(|record| !record.seen.right));
    wrong.sort_by_key(|record| shrink_key(&record.seen.board));
    let mut findings: Vec<(Finding, BTreeSet<Spot>)> = Vec::new();
    let mut explained = BTreeSet::new();
    for record in wrong.into_iter().filter(|record| explained.insert(record.group)) {
        // A case of one move could not be put to a game that cannot be loaded.
        let finding = Finding { replay: None, ..at_a_glance(&record.seen, terms) };
        let at = findings.iter().position(|(earlier, _)| earlier.title == finding.title);
        let at = at.unwrap_or_else(|| {
            findings.push((finding, BTreeSet::new()));
            findings.len() - 1
        });
        findings[at].0.groups.push(record.group.to_string());
        findings[at].1.insert(record.seen.spot());
    }
    findings
        .into_iter()
        .map(|(finding, spots)| Finding { scope: Scope::covering(&spots), ..finding })
        .collect()
}

/// Shows the finding that a run put an answer down to on that answer's own board.
#[cfg(feature = "cli")]
pub(in crate::grade) fn shown_on(
    examiner: &mut Examiner<'_>,
    finding: Finding,
    seen: &Observation,
) -> Result<Finding, Error> {
    let finding = Finding {
        detail: None,
        nearest_right: None,
        invariants: Vec::new(),
        cases: Vec::new(),
        ..finding
    };
    if seen.answer.is_err() {
        return Ok(seen.shown_in(finding, examiner.terms.domain.profile));
    }
    let answer = BareAnswer::establish(examiner, seen)?;
    with_symptoms(examiner, finding, seen, &answer, None, Symptoms::default())
}

fn only_new_tiles_are_wrong() -> Finding {
    Finding::titled(
        "the answer differs from the right board by more than a new tile",
        "a move adds one 2 or 4, on a blank, and only if something moved",
    )
}

fn with_symptoms(
    examiner: &mut Examiner<'_>,
    mut finding: Finding,
    seen: &Observation,
    answer: &BareAnswer,
    leading: Option<Symptom>,
    telling: Symptoms,
) -> Result<Finding, Error> {
    let reading = answer.reading(seen);
    let mut rest = reading.all.and(telling);
    if other_line_matters(examiner, seen, &reading)? {
        rest.add(Symptom::OtherLineMatters);
        let (_, title, hint) = Symptom::OtherLineMatters.describe();
        if finding.faults.is_empty() && !finding.shows.contains(&Symptom::OtherLineMatters) {
            finding.title = format!("{title}: {}", finding.title);
            finding.hint = Some(hint.into());
        }
    }
    let finding = listing(finding, leading, rest, seen, answer);
    Ok(seen.shown_in(finding, examiner.terms.domain.profile))
}

/// Adds the symptoms, `leading` first, and the place of the new tile.
fn listing(
    mut finding: Finding,
    leading: Option<Symptom>,
    all: Symptoms,
    seen: &Observation,
    answer: &BareAnswer,
) -> Finding {
    let rest = all.iter().filter(|&symptom| Some(symptom) != leading);
    finding.set_symptoms(leading.into_iter().chain(rest).collect());
    let size = seen.board.size();
    finding.new_tile = answer.new_tile.map(|at| [at / size, at % size]);
    finding
}

/// A symptom's usual words, or more exact ones if they are true of every line that has it.
fn of_symptom<'a>(symptom: Symptom, answers: impl Iterator<Item = &'a Observation>) -> Finding {
    let (_, title, hint) = symptom.describe();
    let (is_special, special): (LineTest, _) = match symptom {
        Symptom::ValueLost => (
            symptoms::only_merges_vanish,
            Finding::titled(
                "two tiles vanish when they should merge",
                "check the value that a merge writes, for every size of tile",
            ),
        ),
        Symptom::ValueGained => (
            symptoms::has_extra_tile,
            Finding::titled(
                "a tile appears from nowhere",
                "a tile that moves or merges must leave a blank behind, and be used only once",
            ),
        ),
        _ => return Finding::titled(title, hint),
    };
    for seen in answers {
        let answer = BareAnswer::guess(seen);
        let Some(cells) = &answer.cells else { continue };
        for (number, line) in answer.reading(seen).lines.into_iter().enumerate() {
            if line.has(symptom) && !holds_of_line(is_special, seen, cells, number) {
                return Finding::titled(title, hint);
            }
        }
    }
    special
}

fn holds_of_line(test: LineTest, seen: &Observation, cells: &Cells, number: usize) -> bool {
    let before = symptoms::numbers_before(&seen.board, seen.direction, number);
    symptoms::numbers_after(cells, seen.direction, number)
        .is_some_and(|after| test(&before, &after))
}

/// The directions whose smallest answer that no fault explains is wrong only because of another line.
pub(super) fn where_lines_interfere(
    examiner: &mut Examiner<'_>,
    evidence: &Evidence,
    diagnosis: &Diagnosis,
) -> Result<Vec<Direction>, Error> {
    let mut wrong = Vec::from_iter(evidence.all_records().map(|record| &record.seen));
    wrong.retain(|seen| !seen.right);
    wrong.sort_by_cached_key(|seen| shrink_key(&seen.board));
    let is_unnamed =
        |seen: &Observation| matches!(diagnosis.causes(seen)[..], [(Cause::Symptoms(_), _)]);
    let mut directions = Vec::new();
    for direction in Direction::ALL {
        if let Some(seen) =
            wrong.iter().find(|seen| seen.direction == direction && is_unnamed(seen))
            && other_line_matters(examiner, seen, &BareAnswer::guess(seen).reading(seen))?
        {
            directions.push(direction);
        }
    }
    Ok(directions)
}

/// Whether each line of the board is answered rightly when it stands alone.
fn other_line_matters(
    examiner: &mut Examiner<'_>,
    seen: &Observation,
    reading: &Reading,
) -> Result<bool, Error> {
    let lines = seen.board.lines(seen.direction).enumerate();
    let lines: Vec<_> = lines.filter(|(_, line)| line.iter().any(Option::is_some)).collect();
    if lines.len() < 2 || reading.lines.is_empty() {
        return Ok(false);
    }
    for (number, line) in lines {
        let mut alone = Board::blank(seen.board.size());
        alone.set_line(seen.direction, number, &line);
        if !examiner.observe(alone, seen.direction)?.right {
            return Ok(false);
        }
    }
    Ok(true)
}

fn broken_invariants(
    examiner: &mut Examiner<'_>,
    seen: &Observation,
) -> Result<Vec<String>, Error> {
    let outcome =
        |seen: &Observation| Some(Outcome::new(seen.actual()?.values(seen.board.size())?, None));
    // A new tile would break most of them, whatever the move did.
    if seen.may_have_new_tile || outcome(seen).is_none() {
        return Ok(Vec::new());
    }
    let hangs_so_far = examiner.runaways;
    let mut error = None;
    let mut engine = |board: &Board, direction| {
        let has_hung = examiner.runaways > hangs_so_far;
        if error.is_some() || has_hung || !examiner.terms.domain.admits(board, Some(direction)) {
            return None;
        }
        match examiner.observe(board.clone(), direction) {
            Ok(seen) => outcome(&seen),
            Err(stopped) => {
                error = Some(stopped);
                None
            }
        }
    };
    let broken = Invariant::broken(&mut engine, &seen.board, seen.direction);
    match error {
        Some(error) => Err(error),
        None => Ok(broken.iter().map(Invariant::to_string).collect()),
    }
}
