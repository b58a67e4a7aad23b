//! The stage that `tilecheck fuzz` adds: random boards, for a time.

use super::{examiner::Examiner, groups::Group, moves::Answers, selection::Selection};
use crate::{
    Error,
    candidate::interrupt,
    engine::Random,
    generate::{Item, whole},
    spec::Kind,
};
use std::time::{Duration, Instant};

/// Asks random boards of the selected groups until `time` after the candidate started, or until
/// Ctrl-C, which here ends only the hunt.
pub(super) fn hunt(
    examiner: &mut Examiner<'_>,
    selection: &Selection,
    mut answers: Answers,
    seed: u64,
    time: Duration,
) -> Result<Answers, Error> {
    let domain = &examiner.terms.domain;
    let started = examiner.started.unwrap_or_else(Instant::now);
    let mut random = Random::new(seed);
    let mut groups = Vec::new();
    for group in domain.sizes.iter().flat_map(|&size| Group::all(size)) {
        if let Group::Move(kind, ..) = group
            && selection.needs(group)
            && answers.is_open(group)
        {
            let turns = if matches!(kind, Kind::Mixed(_)) { MIXED_TURNS } else { 1 };
            groups.extend([group].repeat(turns));
        }
    }
    while started.elapsed() < time && !groups.is_empty() {
        // Small boards are quicker, and most faults show on them, so they get more turns.
        let group = groups[random.below(groups.len()).min(random.below(groups.len()))];
        let Group::Move(kind, direction, size) = group else { continue };
        let board = whole::of_kind(domain, kind, size, direction, &mut random);
        match answers.ask_board(examiner, Item { kind, board, case: None }, direction, selection) {
            Err(Error::Interrupted) => break,
            outcome => outcome?,
        };
        if !answers.is_open(group) {
            groups.retain(|&other| other != group);
        }
    }
    interrupt::clear();
    Ok(answers)
}

/// Whole boards vary far more than those of one rule, so they get most of the time.
const MIXED_TURNS: usize = 12;
