//! Asks, compares, diagnoses, shrinks and marks. The outcome is one [`Report`].

mod blame;
mod diagnose;
mod examiner;
mod game;
mod groups;
pub(crate) mod known;
mod marks;
mod moves;
mod repeat;
mod result;
mod settings;
mod shrink;
mod witness;

pub use result::{Report, Status};
pub use settings::Settings;

pub(crate) use examiner::Progress;
pub(crate) use result::{Finding, Grid, Scope};

use crate::{
    Candidate, Error, Position,
    candidate::Offer,
    generate::Plan,
    spec::{Case, Claim, Domain, Profile},
};
use examiner::Examiner;
use groups::Selection;
use result::Skipped;
use std::collections::BTreeMap;

/// Grades a candidate. A wrong one is an `Ok` report; `Err` means that grading itself failed.
///
/// A candidate in this process cannot be timed out: if it loops for ever, so does this call.
///
/// ```
/// use tilecheck::{Game, Settings};
/// let report = tilecheck::grade(tilecheck::from_game(Game::new(1)), &Settings::classic())?;
/// assert!(report.conforms(), "{report}");
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn grade(mut candidate: impl Candidate, settings: &Settings) -> Result<Report, Error> {
    run(&mut candidate, settings, &mut |_| {})
}

/// `grade`, with news of its progress.
pub(crate) fn run(
    candidate: &mut dyn Candidate,
    settings: &Settings,
    progress: &mut dyn FnMut(Progress),
) -> Result<Report, Error> {
    let domain = settings.validate()?;
    let mut offer = match candidate.start(settings.profile)? {
        Ok(offer) => offer,
        Err(failure) => return Ok(Report::unbuilt(settings, &domain, failure)),
    };
    let domain = settings.narrow(domain, &mut offer)?;
    let selection = Selection::new(settings, &domain);
    let mut examiner = Examiner::new(candidate, &domain, &offer, progress);
    examiner.planned = game::estimate(&domain, &offer);
    let mut ledger = game::Ledger::new(&selection);

    let plan = Plan::new(&domain, settings.seed, settings.exhaustive, &settings.cases);
    let mut run = moves::Run::new(&mut examiner, &selection, &mut ledger);
    run.standard(&plan)?;
    if let Some(deadline) = settings.hunt_until {
        run.hunt(settings.seed, deadline)?;
    }
    let evidence = run.evidence;
    game::examine(&mut examiner, &mut ledger, settings, evidence.wrong_answers)?;

    let mut report = Report::new(settings, &domain);
    report.boards = examiner.asked;
    report.findings = witness::findings(&mut examiner, &evidence, settings.hunt_until.is_some())?;
    report.findings.extend(ledger.findings(&mut examiner)?);
    report.warnings = [offer.warnings.clone(), evidence.warnings, selection.warnings()].concat();
    marks::award(&mut report, &selection, &ledger.checked(), &settings.rubric)?;

    report.not_checked = ledger.not_checked(&domain, &offer);
    report.spawns = ledger.rates;
    report.skipped = skipped(settings, &domain, &offer);

    if evidence.wrong_answers > 0 && report.conforms() {
        report.warnings.push("some moves outside the groups being graded were wrong".into());
    }
    report.known_failures = settings.known.as_ref().map(|known| known.compare(&report, &selection));
    Ok(report)
}

/// The report on work that could not be built or found.
pub(crate) fn unbuilt(
    settings: &Settings,
    failure: crate::candidate::Failure,
) -> Result<Report, Error> {
    Ok(Report::unbuilt(settings, &settings.validate()?, failure))
}

/// Asks for one move. If it goes wrong, grades with that move among the cases, because only many
/// answers can show which mistake was made.
pub(crate) fn one_move(
    candidate: &mut dyn Candidate,
    settings: &Settings,
    position: &Position,
) -> Result<Option<Report>, Error> {
    let domain = settings.validate()?;
    let mut offer = match candidate.start(settings.profile)? {
        Ok(offer) => offer,
        Err(failure) => return Ok(Some(Report::unbuilt(settings, &domain, failure))),
    };
    let domain = settings.narrow(domain, &mut offer)?;
    let (board, direction) = (domain.fit(&position.board, position.direction), position.direction);
    let case = Case::of_move("the position given", board.clone(), direction, domain.profile);
    let mut quiet = |_| {};
    let mut examiner = Examiner::new(candidate, &domain, &offer, &mut quiet);
    let seen = examiner.observe(board, direction)?;
    if seen.right && game::side_effects_are_right(&offer, &domain, &seen) {
        return Ok(None);
    }
    let mut report = run(candidate, &settings.clone().cases([case]), &mut |_| {})?;
    if report.conforms() {
        report.reject(witness::unrepeatable(&seen, &domain));
    }
    Ok(Some(report))
}

/// The cases that could not be asked, counted by reason.
fn skipped(settings: &Settings, domain: &Domain, offer: &Offer) -> Vec<Skipped> {
    let builtin = Case::builtin().iter().map(|case| (case, true));
    let mut counts = BTreeMap::<_, u64>::new();
    for (case, builtin) in builtin.chain(settings.cases.iter().map(|case| (case, false))) {
        let reason = match &case.claim {
            Claim::State(_) if domain.profile == Profile::Exam => {
                Some("the exam profile has no end states".into())
            }
            Claim::State(answers) if !answers.iter().any(|(q, _)| offer.queries.contains(q)) => {
                Some("the candidate offers no test for that end state".into())
            }
            _ => domain.objection(&case.board, case.direction()),
        };
        if let Some(reason) = reason {
            *counts.entry((builtin, reason)).or_default() += 1;
        }
    }
    counts
        .into_iter()
        .map(|((builtin, reason), cases)| Skipped { cases, builtin, reason })
        .collect()
}
