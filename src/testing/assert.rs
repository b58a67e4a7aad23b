//! Verdicts as assertions, for tests and fuzz targets.

use super::{
    Mismatch, check::check_game, invariants::check_some, save::save_if_wanted, watchdog::Watched,
};
use crate::{
    candidate::Candidate,
    generate::Position,
    grade::{Settings, SpotCheck, grade},
    report::{Verdict, text},
    spec::{Script, invariant::Invariant},
    text::one_line,
};

/// How many of the cases that were not asked a message lists.
const CASES_LISTED: usize = 10;

/// Grades a candidate, and panics with what is wrong unless it conforms. If the candidate hangs,
/// the board is printed. It also panics if a case
/// given to [`Settings::cases`] could not be checked in full, such as one outside the settings.
///
/// ```should_panic
/// use tilecheck::{Board, Settings};
/// tilecheck::assert_conforms(tilecheck::from_board(Board::slide), &Settings::exam().sizes(3..=4));
/// ```
#[track_caller]
pub fn assert_conforms(candidate: impl Candidate, settings: &Settings) {
    let report = match grade(Watched::new(candidate), settings) {
        Ok(report) => report,
        Err(error) => panic!("tilecheck could not grade: {error}"),
    };
    if !report.conforms() {
        let saved = report.findings.iter().map(|finding| save_if_wanted(finding, settings));
        panic!("\n\n{}{}", text::for_a_test(&report), String::from_iter(saved));
    }
    let mut not_asked = Vec::new();
    for case in report.cases.iter().filter(|case| case.verdict == Verdict::NotAsked) {
        let reason = case.reason.as_deref().unwrap_or_default();
        not_asked.push(format!("  {}: {reason}\n", one_line(&case.name)));
    }
    let any_is_outside = report.skipped.iter().any(|skipped| !skipped.builtin);
    // A case that `only` leaves out was left out on purpose.
    let is_complete = not_asked.is_empty() || (!settings.only.is_empty() && !any_is_outside);
    assert!(
        is_complete,
        "\n\nevery answer was right, but {} of your cases were skipped:\n{}\
         widen the settings, or leave out what cannot be checked\n",
        not_asked.len(),
        not_asked[..not_asked.len().min(CASES_LISTED)].concat()
    );
}

/// Asks for one move, and panics unless the answer is right. The message has the smallest board that
/// fails, and a YAML case for it.
///
/// A position outside the settings is first cropped, extended and renumbered to fit, so any will do.
/// [`Position::from_bytes`] gives one that needs none of that.
///
/// ```
/// use tilecheck::{Board, Direction, Position, Settings};
/// let position = Position { board: "2 2 / . 4".parse()?, direction: Direction::Left };
/// let my_move = |board: &Board, direction| board.shift(direction).board;
/// tilecheck::assert_move(tilecheck::from_board(my_move), &Settings::classic(), &position);
/// # Ok::<(), tilecheck::BoardError>(())
/// ```
#[track_caller]
pub fn assert_move(mut candidate: impl Candidate, settings: &Settings, position: &Position) {
    let mut check = match SpotCheck::start(&mut candidate, settings) {
        Ok(check) => check,
        Err(error) => panic!("{}", Mismatch::from(error)),
    };
    let Position { board: given, direction } = position;
    let board = check.domain().fit(given, *direction);
    let verdict = check.judge_move(&board, *direction).map_err(Mismatch::from);
    let Err(mismatch) = verdict.and_then(|it| Mismatch::unless_none(it, settings)) else { return };
    let mut note = String::new();
    if board != *given {
        note = format!(
            "\nnote: the position given is outside the settings, and is not the one that failed. It \
             was asked as\n\n{}",
            board.to_text(settings.profile.notation())
        );
    }
    fail(&mismatch, settings, &note)
}

/// [`check_game`], which panics with the short game that fails, and a YAML case for it.
#[track_caller]
pub fn assert_game(candidate: impl Candidate, settings: &Settings, script: &Script) {
    if let Err(mismatch) = check_game(candidate, settings, script) {
        fail(&mismatch, settings, "");
    }
}

/// [`check_invariants`](crate::check_invariants) for these alone, which panics if one is broken.
#[track_caller]
pub fn assert_invariants(
    mut candidate: impl Candidate,
    settings: &Settings,
    position: &Position,
    invariants: &[Invariant],
) {
    if let Err(mismatch) = check_some(&mut candidate, settings, position, invariants) {
        fail(&mismatch, settings, "");
    }
}

#[track_caller]
fn fail(mismatch: &Mismatch, settings: &Settings, note: &str) -> ! {
    let saved = mismatch.finding().map(|finding| save_if_wanted(finding, settings));
    panic!("\n\n{mismatch}{note}{}", saved.unwrap_or_default());
}
