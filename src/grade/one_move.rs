//! Asks a candidate for a single move.

use super::{
    examiner::Examiner,
    explain, game, marks,
    pipeline::{self, Options},
    settings::Settings,
    terms::Terms,
};
use crate::{
    Error,
    candidate::Candidate,
    generate::Position,
    report::{Report, Status},
    spec::Case,
};

/// Asks for one move. If it goes wrong, grades with that move among the cases, because only many
/// answers can show which mistake was made.
pub(crate) fn one_move(
    candidate: &mut dyn Candidate,
    settings: &Settings,
    position: &Position,
) -> Result<Option<Report>, Error> {
    let domain = settings.validate()?;
    let offer = match candidate.start(settings.profile)? {
        Ok(offer) => offer,
        Err(failure) => return pipeline::unbuilt(settings, failure).map(Some),
    };
    let terms = Terms::agree(settings, domain, offer)?;
    let direction = position.direction;
    let board = terms.domain.fit(&position.board, direction);
    let case = Case::of_move("the position given", board.clone(), direction, settings.profile);
    let seen = Examiner::new(candidate, &terms).observe(board, direction)?;
    if seen.right && game::side_effects_are_right(&terms, &seen) {
        return Ok(None);
    }
    let mut report = pipeline::run(candidate, &settings.clone().cases([case]), Options::default())?;
    if report.conforms() {
        report.status = Status::Fail;
        report.mark = marks::just_below(report.max);
        report.findings.push(explain::unrepeatable(&seen, settings.profile));
    }
    Ok(Some(report))
}
