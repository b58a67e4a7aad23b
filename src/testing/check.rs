//! Cheap checks of one position, for property tests and fuzz targets.

use super::Mismatch;
use crate::{
    Error,
    candidate::Candidate,
    engine::{Board, Direction},
    generate::Position,
    grade::{Settings, SpotCheck},
    report::Finding,
    spec::{
        Case,
        invariant::{Invariant, Outcome, Subject},
    },
};

/// Asks for one move, on the board exactly as given. If the answer is wrong, the [`Mismatch`] has
/// the smallest board that goes wrong in the same way.
///
/// A position outside the settings, or outside what the candidate declares, does not pass.
///
/// ```
/// use tilecheck::{Board, Direction, Position, Settings, check_move, from_board};
/// let position = Position { board: "2 2 4 / . 8 . / . . 8".parse()?, direction: Direction::Left };
/// let settings = Settings::classic().sizes([3]);
/// let mismatch = check_move(from_board(Board::slide), &settings, &position).unwrap_err();
/// assert_eq!(mismatch.finding().unwrap().before(), Some("2 2 . / . . . / . . .".parse()?));
/// # Ok::<(), tilecheck::BoardError>(())
/// ```
pub fn check_move(
    mut candidate: impl Candidate,
    settings: &Settings,
    position: &Position,
) -> Result<(), Mismatch> {
    let mut check = SpotCheck::start(&mut candidate, settings)?;
    if is_due(&check, position)? { judge_move(&mut check, position) } else { Ok(()) }
}

pub(super) fn judge_move(check: &mut SpotCheck<'_>, position: &Position) -> Result<(), Mismatch> {
    let profile = check.domain().profile;
    let case = Case::of_move("", position.board.clone(), position.direction, profile);
    match check.judge_and_shrink(&case)? {
        Some(finding) => Err(Mismatch::new(finding, profile)),
        None => Ok(()),
    }
}

/// Whether the candidate owes an answer. One that has declared `ends_at_win` owes none once won.
fn is_due(check: &SpotCheck<'_>, position: &Position) -> Result<bool, Mismatch> {
    if check.domain().ends_at_win && check.domain().goal.is_reached(&position.board) {
        return Ok(false);
    }
    match check.domain().objection(&position.board, Some(position.direction)) {
        Some(reason) => Err(Mismatch::not_checked(format!(
            "the position is outside the settings or what the candidate declares ({reason}); \
             `Position::from_bytes` and `strategies::positions_within` keep to the settings"
        ))),
        None => Ok(true),
    }
}

/// Checks one move against every [`Invariant`], without comparing it with the reference. A
/// candidate that panics, declines or gives no board does not pass.
///
/// ```
/// use tilecheck::{Board, Direction, Position, Settings, check_invariants, from_board};
/// let position = Position { board: "2 2 / . 8".parse()?, direction: Direction::Left };
/// let result = check_invariants(from_board(Board::slide), &Settings::classic().sizes([2]), &position);
/// assert!(result.unwrap_err().to_string().contains("wall first"));
/// # Ok::<(), tilecheck::BoardError>(())
/// ```
pub fn check_invariants(
    mut candidate: impl Candidate,
    settings: &Settings,
    position: &Position,
) -> Result<(), Mismatch> {
    let check = SpotCheck::start(&mut candidate, settings)?;
    if check.offer().spawns_on_move {
        let cause = "a move that adds a tile breaks the invariants by design; use `check_move`";
        return Err(Mismatch::not_checked(cause));
    }
    if !is_due(&check, position)? {
        return Ok(());
    }
    let mut subject = AsSubject { check, first: None, stopped: None };
    let broken = Invariant::broken(&mut subject, &position.board, position.direction);
    if let Some(mismatch) = subject.stopped {
        return Err(mismatch);
    }
    match subject.first {
        Some(first) if !broken.is_empty() => {
            let invariants: Vec<_> = broken.iter().map(Invariant::to_string).collect();
            let title = format!("{}: {}", first.title, invariants.join(", "));
            Err(Mismatch::new(Finding { title, invariants, ..first }, settings.profile))
        }
        _ => Ok(()),
    }
}

/// A candidate as the invariants see it. It declines only the boards that may not be asked.
struct AsSubject<'a> {
    check: SpotCheck<'a>,
    /// The move under check, ready to be shown.
    first: Option<Finding>,
    /// Why no more can be asked.
    stopped: Option<Mismatch>,
}

impl AsSubject<'_> {
    fn outcome(&mut self, board: &Board, direction: Direction) -> Result<Option<Outcome>, Error> {
        let profile = self.check.domain().profile;
        let seen = self.check.observe(board, direction)?;
        let Some(values) = seen.actual().and_then(|actual| actual.values(board.size())) else {
            let finding = match seen.failure_kind() {
                Some(kind) => Finding::of_failure_kind(kind),
                None => Finding::titled(
                    "the answer is not a well-formed board",
                    "keep the size of the grid, and put only tiles and blanks in it",
                ),
            };
            self.stopped = Some(Mismatch::new(seen.shown_in(finding, profile), profile));
            return Ok(None);
        };
        if self.first.is_none() {
            let finding = Finding::titled(
                "the move breaks",
                "some invariants also try this board turned, doubled, or one line at a time",
            );
            self.first = Some(seen.shown_in(finding, profile));
        }
        // No move scores the largest number, so a negative score stays wrong.
        let score = seen.score.map(|score| u64::try_from(score).unwrap_or(u64::MAX));
        Ok(Some(Outcome::new(values, score)))
    }
}

impl Subject for AsSubject<'_> {
    fn shift(&mut self, board: &Board, direction: Direction) -> Option<Outcome> {
        if self.stopped.is_some() || !self.check.domain().admits(board, Some(direction)) {
            return None;
        }
        self.outcome(board, direction).unwrap_or_else(|error| {
            self.stopped = Some(error.into());
            None
        })
    }
}
