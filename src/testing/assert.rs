//! Verdicts as assertions, for tests and fuzz targets.

use super::{Mismatch, check::judge_move};
use crate::{
    candidate::Candidate,
    generate::Position,
    grade::{Settings, SpotCheck, grade},
    report::Verdict,
    text::one_line,
};

/// How many of the cases that were not asked a message lists.
const CASES_LISTED: usize = 10;

/// Grades a candidate, and panics with the report unless it conforms. It also panics if a case
/// given to [`Settings::cases`] could not be checked in full, such as one outside the settings.
///
/// ```should_panic
/// use tilecheck::{Board, Settings};
/// tilecheck::assert_conforms(tilecheck::from_board(Board::slide), &Settings::exam().sizes(3..=4));
/// ```
#[track_caller]
pub fn assert_conforms(candidate: impl Candidate, settings: &Settings) {
    let report = match grade(candidate, settings) {
        Ok(report) => report,
        Err(error) => panic!("tilecheck could not grade: {error}"),
    };
    assert!(report.conforms(), "\n\n{report}");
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
/// A position outside the settings is first cropped, padded and renumbered to fit, so any will do.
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
    let asked = Position { board, direction: *direction };
    if let Err(mismatch) = judge_move(&mut check, &asked) {
        if asked == *position {
            panic!("\n\n{mismatch}");
        }
        panic!(
            "\n\n{mismatch}\nnote: the position given is outside the settings, and is not the one \
             that failed. It was asked as\n\n{}",
            asked.board.to_text(settings.profile.notation())
        );
    }
}
