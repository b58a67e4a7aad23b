//! Holds a candidate to the invariants, with no help from the reference.

use super::{Mismatch, check::board_to_ask};
use crate::{
    Error,
    candidate::{Candidate, Question},
    engine::{Board, Direction},
    generate::Position,
    grade::{Observation, Settings, SpotCheck},
    report::Finding,
    spec::invariant::{Invariant, Outcome, Subject},
};

/// Checks one move against every [`Invariant`], without comparing it with the reference. A
/// candidate that panics, declines or gives no board does not pass. If its move adds a tile, that
/// is taken off first. The position is taken as [`check_move`](crate::check_move) takes it.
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
    check_some(&mut candidate, settings, position, Invariant::ALL)
}

pub(super) fn check_some(
    candidate: &mut dyn Candidate,
    settings: &Settings,
    position: &Position,
    invariants: &[Invariant],
) -> Result<(), Mismatch> {
    let check = SpotCheck::start(candidate, settings)?;
    let (board, direction) = (board_to_ask(&check, settings, position)?, position.direction);
    let mut subject = AsSubject { check, stopped: None };
    let broken = Invariant::broken_among(invariants, &mut subject, &board, direction);
    if subject.stopped.is_some() || broken.is_empty() {
        return Mismatch::unless_none(subject.stopped.transpose()?, settings);
    }
    let invariants: Vec<_> = broken.iter().map(Invariant::to_string).collect();
    let finding = Finding::titled(
        &format!("the move breaks: {}", invariants.join(", ")),
        "some invariants also try this board turned, doubled, or one line at a time",
    );
    let finding = subject.check.observe(&board, direction)?.shown_in(finding, settings.profile);
    Mismatch::unless_none(Some(Finding { invariants, ..finding }), settings)
}

/// A candidate as the invariants see it. It declines only the boards that may not be asked.
struct AsSubject<'a> {
    check: SpotCheck<'a>,
    /// Why no more can be asked.
    stopped: Option<Result<Finding, Error>>,
}

impl Subject for AsSubject<'_> {
    fn shift(&mut self, board: &Board, direction: Direction) -> Option<Outcome> {
        if self.stopped.is_some() || !self.check.domain().admits(board, Some(direction)) {
            return None;
        }
        let spawns = self.check.offer().spawns_on_move;
        let answer = match self.check.ask(Question::Move(board, direction)) {
            Ok(answer) => answer,
            Err(error) => {
                self.stopped = Some(Err(error));
                return None;
            }
        };
        if let Ok(reply) = &answer
            && let Some(after) = &reply.board
        {
            // No move scores the largest number, so a negative score stays wrong.
            let score = reply.score.map(|score| u64::try_from(score).unwrap_or(u64::MAX));
            let outcome = match after.valid() {
                Some(after) if after.size() == board.size() => Some(Outcome::of(after, score)),
                _ => after.values(board.size()).map(|values| Outcome::new(values, score)),
            };
            if let Some(outcome) = outcome {
                return Some(if spawns {
                    outcome.without_new_tile(board, direction)
                } else {
                    outcome
                });
            }
        }
        let seen = Observation::new(board.clone(), direction, answer, spawns);
        let finding = match seen.failure_kind() {
            Some(kind) => Finding::of_failure_kind(kind),
            None => Finding::titled(
                "the answer is not a well-formed board",
                "keep the size of the grid, and put only tiles and blanks in it",
            ),
        };
        self.stopped = Some(Ok(seen.shown_in(finding, self.check.domain().profile)));
        None
    }
}
