//! Decides whether a record may be believed, and only then what it shows.

use super::record::{Record, Step};
use crate::{
    Direction, Error, Finding,
    grade::watched::{self, Judgement, SIGHTINGS},
    spec::Share,
    text::counted,
};
use std::collections::BTreeSet;

const LEAST_CHANGES: usize = 30;

pub(super) enum Verdict {
    Right,
    Wrong,
    Unreadable(String),
}

pub(super) fn reach(
    record: &Record,
    size: usize,
    fours: Share,
) -> Result<(Verdict, Judgement), Error> {
    let mut judgement = watched::judge(&record.watched(), size, fours)?;
    if let Some(doubt) = doubt(record, &judgement) {
        judgement.findings.clear();
        return Ok((Verdict::Unreadable(doubt), judgement));
    }
    if let Some(finding) = stops_early(&record.stalls) {
        judgement.findings.push((finding, None));
    }
    let unread = record.steps.iter().filter(|step| step.after.is_none()).count();
    let verdict = match (judgement.unexplained + unread, record.stalls.len()) {
        _ if !judgement.findings.is_empty() => Verdict::Wrong,
        (0, 0) => Verdict::Right,
        (0, stalls) => Verdict::Unreadable(format!(
            "{} stopped while a move was left, and all else was right",
            counted(stalls, "game")
        )),
        (odd, _) => Verdict::Unreadable(format!(
            "the screen was odd after {} of {}, but never clearly enough to tell a fault from a misreading",
            odd,
            counted(record.steps.len(), "key")
        )),
    };
    Ok((verdict, judgement))
}

/// Why the screen may have been misread throughout.
fn doubt(record: &Record, judgement: &Judgement) -> Option<String> {
    let changes = Vec::from_iter(record.steps.iter().filter(|step| step.is_change()));
    if changes.len() < LEAST_CHANGES {
        return Some(format!(
            "the board changed only {}, and a verdict takes {LEAST_CHANGES}",
            counted(changes.len(), "time")
        ));
    }
    let walls = Direction::ALL.map(|key| {
        let count =
            |way| changes.iter().filter(|step| step.direction == key && step.went(way)).count();
        Direction::ALL.into_iter().max_by_key(|&way| count(way)).filter(|&way| count(way) > 0)
    });
    let reach_every_wall = Direction::ALL.iter().all(|&way| walls.contains(&Some(way)));
    let is_never_right =
        |key: &Direction| !changes.iter().any(|step| step.direction == *key && step.went(*key));
    if !reach_every_wall && let Some(key) = Direction::LISTED.into_iter().find(is_never_right) {
        return Some(format!("the key for {key} never once moved the tiles {key}"));
    }
    // No misreading would give just what a known fault gives, every time.
    if judgement.names_every_wrong_move {
        return None;
    }
    let has_wrong_moves = changes
        .iter()
        .any(|step| !step.went(step.direction) && step.board.shift(step.direction).moved);
    if has_wrong_moves && is_usual(&changes, Step::fits_a_hidden_tile) {
        return Some("each new tile seems to move with the others: it is drawn a key late, or added before the move".into());
    }
    if !is_usual(&changes, |step| step.keeps_the_sum() || step.went(step.direction)) {
        return Some("too often the tiles that were read did not add up to those before the move, and a new one".into());
    }
    let shown = BTreeSet::from_iter(
        changes.iter().flat_map(|step| step.after.iter().flat_map(|it| it.rows.concat())),
    );
    let lossy = changes.iter().filter(|step| !step.keeps_the_sum());
    let unseen = lossy
        .flat_map(|step| step.board.shift(step.direction).board.to_values().concat())
        .find(|it| !shown.contains(it));
    unseen.map(|tile| {
        format!("a tile of {tile} was due and was never seen; it may be drawn as a picture")
    })
}

/// In nine steps of ten.
fn is_usual(steps: &[&Step], holds: impl Fn(&Step) -> bool) -> bool {
    10 * steps.iter().filter(|step| holds(step)).count() >= 9 * steps.len()
}

/// The usual cause of that is a test for the end which misses a merge.
fn stops_early(stalls: &[Step]) -> Option<Finding> {
    let full = Vec::from_iter(stalls.iter().filter(|step| step.board.is_full()));
    (full.len() >= SIGHTINGS).then(|| watched::ended_too_soon(&full[0].board))
}
