//! The stage that `tilecheck fuzz` adds: random boards, or those of a guided search, for a time.

use super::{examiner::Examiner, groups::Group, moves::Answers, selection::Selection};
use crate::{
    Error,
    candidate::{Search, interrupt},
    engine::{Board, Direction, Random},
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

/// Has the candidate search its own code for `time`, and asks what it found.
pub(super) fn guided(
    examiner: &mut Examiner<'_>,
    selection: &Selection,
    mut answers: Answers,
    seed: u64,
    time: Duration,
) -> Result<Answers, Error> {
    let domain = &examiner.terms.domain;
    let is_due = |answers: &Answers, group| selection.needs(group) && answers.is_open(group);
    let mut sizes = selection.sizes();
    sizes.retain(|&size| {
        Group::all(size).into_iter().any(|it| matches!(it, Group::Move(..)) && is_due(&answers, it))
    });
    let found = examiner.explore(&Search {
        sizes,
        smallest: domain.smallest,
        largest: domain.largest,
        seed,
        time,
    })?;
    let mut random = Random::new(seed);
    for board in found.iter().flat_map(|board| with_variations(board, &mut random)) {
        for direction in Direction::ALL {
            let kind = Kind::of_board(&board, direction);
            let group = Group::Move(kind, direction, board.size());
            if is_due(&answers, group) && domain.admits(&board, Some(direction)) {
                let item = Item { kind, board: board.clone(), case: None };
                answers.ask_board(examiner, item, direction, selection)?;
            }
        }
    }
    Ok(answers)
}

/// Faulty code can give the right answer by luck, as when nothing has room to move. So each board
/// is also asked with a cell changed to a blank, and with one changed to match another.
fn with_variations(board: &Board, random: &mut Random) -> Vec<Board> {
    let size = board.size();
    let mut boards = vec![board.clone()];
    for _ in 0..VARIATIONS {
        for cell in [None, board.at(random.below(size), random.below(size))] {
            let place = (random.below(size), random.below(size));
            boards.push(Board::from_fn(size, |row, column| {
                if (row, column) == place { cell } else { board.at(row, column) }
            }));
        }
    }
    boards
}

const VARIATIONS: usize = 2;
/// Whole boards vary far more than those of one rule, so they get most of the time.
const MIXED_TURNS: usize = 12;
