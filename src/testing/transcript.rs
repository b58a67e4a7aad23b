//! What an engine does on the spec cases, as text to keep in a snapshot.

use super::suite::{self, Entry};
use crate::{
    Error,
    candidate::{Candidate, Failure, Question, RawBoard},
    engine::{Board, Direction, Notation, cell_index},
    grade::{Settings, SpotCheck},
    spec::Case,
    text::{counted, one_line},
};
use serde_json::Value;
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

/// What a candidate does on the cases that [`run_cases`](crate::run_cases) would ask, as text for
/// `insta::assert_snapshot!`. It holds nothing that differs from run to run: no new tile, panic
/// message or path. A wrong answer is recorded, and marked, but is no failure here.
///
/// ```
/// use tilecheck::{Board, Settings, from_board, transcript};
/// let text = transcript(from_board(Board::slide), &Settings::classic());
/// assert!(text.contains("left, row 1: 2 2 2 . -> 2 2 2 .  WRONG, should be 4 2 . ."));
/// ```
///
/// # Panics
///
/// If the settings are not valid, or the candidate cannot start.
#[track_caller]
#[must_use]
pub fn transcript(mut candidate: impl Candidate, settings: &Settings) -> String {
    match write(&mut candidate, settings) {
        Ok(text) => text,
        Err(error) => panic!("tilecheck could not make a transcript: {error}"),
    }
}

fn write(candidate: &mut dyn Candidate, settings: &Settings) -> Result<String, Error> {
    let mut check = SpotCheck::start(candidate, settings)?;
    let mut text =
        format!("tilecheck transcript, format {FORMAT}, {} profile\n\n", settings.profile);
    let mut not_asked = BTreeMap::<String, usize>::new();
    for Entry { name, case, objection, .. } in suite::entries(&check, &settings.cases) {
        // No two plays of a game need be alike.
        if case.script().is_some() {
            continue;
        }
        if let Some(reason) = objection {
            *not_asked.entry(reason).or_default() += 1;
            continue;
        }
        let lines = match case.direction() {
            Some(direction) => of_move(&mut check, case.board(), direction)?,
            None => of_state(&mut check, &case)?,
        };
        text += &format!("{name}\n  {}\n", lines.join("\n  "));
    }
    for (reason, count) in not_asked {
        text += &format!("\nnot asked, {}: {reason}", counted(count, "case"));
    }
    Ok(text.trim_end().to_string() + "\n")
}

fn of_move(
    check: &mut SpotCheck<'_>,
    before: &Board,
    direction: Direction,
) -> Result<Vec<String>, Error> {
    let notation = check.domain().profile.notation();
    let seen = check.observe(before, direction)?;
    let expected = seen.expected();
    let mut lines = match &seen.answer {
        Err(failure) => return Ok(vec![format!("{direction}: {}", failed(failure))]),
        // Where the new tile went is left out, and in a wrong board it cannot be told from the rest.
        Ok(_) if seen.right => moved_lines(before, direction, &expected.board.into(), notation),
        Ok(_) if check.offer().spawns_on_move => vec![format!("{direction}: WRONG")],
        Ok(actual) => moved_lines(before, direction, actual, notation),
    };
    let mut extras = Vec::new();
    if let Some(score) = seen.score {
        let right = i64::try_from(expected.score).unwrap_or(i64::MAX);
        extras.push(format!("score {}", marked(score, right)));
    }
    if let Some(moved) = seen.moved {
        extras.push(format!("moved {}", marked(moved, expected.moved)));
    }
    if !extras.is_empty() {
        lines.push(extras.join(", "));
    }
    Ok(lines)
}

/// Each row or column along the move that is not blank throughout, before and after.
fn moved_lines(
    before: &Board,
    direction: Direction,
    actual: &RawBoard,
    notation: Notation,
) -> Vec<String> {
    let size = before.size();
    let Some(after) = actual.values(size) else {
        let written = one_line(&Value::from(actual.to_json(notation)).to_string());
        return vec![format!("{direction}: WRONG, not a board: {written}")];
    };
    let values = |board: &Board| board.values().collect::<Vec<_>>();
    let boards = [values(before), after, values(&before.shift(direction).board)];
    let (noun, reading_order) = match direction {
        Direction::Left | Direction::Right => ("row", Direction::Left),
        Direction::Up | Direction::Down => ("column", Direction::Up),
    };
    let mut lines = Vec::new();
    for number in 0..size {
        let [before, after, right] = boards.each_ref().map(|cells| {
            let cell = |step| cells[cell_index(size, reading_order, number, step)];
            (0..size).map(cell).collect::<Vec<_>>()
        });
        if before.iter().chain(&after).any(|&value| value != 0) {
            let [before, after, right] = [before, after, right].map(|line| spell(&line, notation));
            let after = marked(after, right);
            lines.push(format!("{direction}, {noun} {}: {before} -> {after}", number + 1));
        }
    }
    lines
}

fn spell(line: &[u64], notation: Notation) -> String {
    let cell = |&value: &u64| if value == 0 { ".".into() } else { notation.spell(value) };
    line.iter().map(cell).collect::<Vec<_>>().join(" ")
}

fn of_state(check: &mut SpotCheck<'_>, case: &Case) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    for query in check.queries(case) {
        let said = match check.ask(Question::Query(case.board(), query))? {
            Ok(reply) => {
                marked(reply.answer == Some(true), check.domain().goal.answer(query, case.board()))
            }
            Err(failure) => failed(&failure),
        };
        lines.push(format!("{} {said}", query.name()));
    }
    Ok(lines)
}

fn marked<T: PartialEq + std::fmt::Display>(said: T, right: T) -> String {
    if said == right { said.to_string() } else { format!("{said}  WRONG, should be {right}") }
}

fn failed(failure: &Failure) -> String {
    let (id, ..) = failure.kind.describe();
    format!("WRONG, {id}")
}
