//! Says so if a declaration would make wrong moves right.

use super::attribution::Attribution;
use crate::{
    Error,
    candidate::RawBoard,
    engine::{Board, Line, Tile},
    grade::{examiner::Examiner, observation::Observation},
    report::Finding,
    spec::{Goal, Profile},
};

pub(super) fn suggest(
    examiner: &mut Examiner<'_>,
    finding: &mut Finding,
    attribution: &Attribution<'_>,
    witness: &Observation,
) -> Result<(), Error> {
    let domain = &examiner.terms.domain;
    if domain.profile == Profile::Exam {
        return Ok(());
    }
    if let Some(tile) = stops_at(examiner, attribution, witness)? {
        if witness.answer.is_ok() {
            finding.title = Finding::STOPS_AT_WIN.into();
        }
        finding.is_declarable = true;
        finding.hint = Some(domain.goal.hint_for_stopping_at(tile));
    } else if finding.faults().any(|id| id == "tile-cap")
        && !domain.merges_largest
        && let Some(hint) = &mut finding.hint
    {
        *hint += "; if that limit is meant, declare `max_tile`";
    }
    Ok(())
}

/// The tile at which play stops, if that is why all these answers are wrong.
fn stops_at(
    examiner: &mut Examiner<'_>,
    attribution: &Attribution<'_>,
    witness: &Observation,
) -> Result<Option<Tile>, Error> {
    let Some(goal) = witness.board.tiles().max().and_then(|top| Goal::new(top.value()).ok()) else {
        return Ok(None);
    };
    // A failure at any other tile is more likely a table that is too short.
    let may_fail = goal == examiner.terms.domain.goal;
    let has_stopped = |seen: &Observation| {
        let stands_still = seen.actual().and_then(RawBoard::valid) == Some(&seen.board);
        let fails = seen.answer.is_err() && !seen.is_runaway();
        goal.is_reached(&seen.board) && (stands_still || (fails && may_fail))
    };
    if !has_stopped(witness) || !attribution.answers.iter().all(|seen| has_stopped(seen)) {
        return Ok(None);
    }
    // A small tile in another line must stop too, and must not beside half of the goal.
    let smallest = examiner.terms.domain.smallest;
    let mut slide_beside = |tile| {
        let mut board = Board::blank(witness.board.size());
        board.set_line(witness.direction, 0, &Line::from_iter([Some(tile)]));
        board.set_line(witness.direction, 1, &Line::from_iter([None, Some(smallest)]));
        examiner.observe(board, witness.direction)
    };
    let stops = has_stopped(&slide_beside(goal.tile())?) && slide_beside(goal.short_by(1))?.right;
    Ok(if stops { Some(goal.tile()) } else { None })
}
