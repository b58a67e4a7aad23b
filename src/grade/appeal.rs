//! One board, put to a submission for its own sake: for a student's debugging, or an appeal.

use super::{
    examiner::Examiner,
    explain, game,
    pipeline::{self, Options},
    settings::Settings,
    terms::Terms,
};
use crate::{
    Error,
    candidate::{Examinee, RawBoard},
    generate::Position,
    report::Report,
    spec::Case,
};
use std::time::{Duration, Instant};

/// The thousand boards that it takes to name a fault would take minutes at this pace.
const SLOW_ANSWER: Duration = Duration::from_millis(200);
const CASE: &str = "the board given";

pub(crate) enum Ruling {
    Right(RawBoard),
    /// Its findings are about that board alone. If it has none, the submission does not build.
    Wrong(Box<Report>),
}

pub(crate) fn appeal(
    candidate: &mut dyn Examinee,
    settings: &Settings,
    position: &Position,
) -> Result<Ruling, Error> {
    let Position { board, direction } = position;
    let settings = settings.clone().sizes([board.size()]).quick();
    let domain = settings.validate()?;
    let offer = match candidate.start(settings.profile)? {
        Ok(offer) => offer,
        Err(failure) => return Ok(Ruling::Wrong(pipeline::unbuilt(&settings, failure)?.into())),
    };
    let terms = Terms::agree(&settings, domain, offer)?;
    if let Some(objection) = terms.domain.objection(board, Some(*direction)) {
        let profile = settings.profile;
        let cause = format!("this board is never asked in the {profile} profile: {objection}");
        return Err(Error::Settings(cause));
    }
    let asked_at = Instant::now();
    let seen = Examiner::new(candidate, &terms).observe(board.clone(), *direction)?;
    let mut report = Report::blank(settings.profile, settings.seed, settings.rubric.total);
    report.sizes = vec![board.size()];
    if let (Ok(answer), true) = (&seen.answer, seen.right) {
        report.findings = game::side_effect_findings(&terms, &seen);
        let is_right = report.findings.is_empty();
        return Ok(if is_right {
            Ruling::Right(answer.clone())
        } else {
            Ruling::Wrong(report.into())
        });
    }

    // Only many answers can show which mistake was made. They are not worth a long wait.
    let mut known = None;
    if !seen.is_runaway() && asked_at.elapsed() < SLOW_ANSWER {
        let case = Case::of_move(CASE, board.clone(), *direction, settings.profile);
        let settings = settings.cases([case]).only(direction.name());
        let run = pipeline::run_on_terms(candidate, &settings, &terms, Options::default())?;
        known = run.findings.into_iter().find(|finding| finding.cases.iter().any(|c| c == CASE));
    }
    report.findings.push(match known {
        Some(known) => explain::shown_on(&mut Examiner::new(candidate, &terms), known, &seen)?,
        None => explain::at_a_glance(&seen, &terms),
    });
    Ok(Ruling::Wrong(report.into()))
}
