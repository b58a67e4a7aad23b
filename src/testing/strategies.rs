//! proptest strategies, behind the `proptest` feature.
//!
//! ```
//! use proptest::prelude::*;
//! use tilecheck::{Board, Settings, check_move, from_board, strategies::positions_within};
//!
//! let my_move = |board: &Board, direction| board.shift(direction).board;
//! proptest!(|(position in positions_within(&Settings::classic()))| {
//!     check_move(from_board(my_move), &Settings::classic(), &position)?;
//! });
//! ```

use super::input::domain_of;
use crate::{
    engine::{Board, Direction, Random, Tile},
    generate::{Position, from_bytes, whole},
    grade::{
        Settings,
        shrink::{self, Edit, shrink_key},
    },
    spec::{Domain, Script},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    strategy::{NewTree, ValueTree},
    test_runner::TestRunner,
};
use std::ops::RangeInclusive;

/// Tiles come from a window of exponents, often a narrow one, so that merges are common.
const WINDOW_WIDTHS: &[u8] = &[2, 3, 4, 16];
const HIGHEST_WINDOW_START: u8 = 25;
/// The weight of a blank, where each tile of the window has 1.
const MAX_BLANK_WEIGHT: u8 = 8;

/// Any direction.
pub fn directions() -> impl Strategy<Value = Direction> {
    select(&Direction::LISTED[..])
}

/// Boards of these sizes, taken into 2 to 32: sparse or crowded, with tiles up to 2^40.
pub fn boards(sizes: RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    let smallest = (*sizes.start()).clamp(Board::MIN_SIZE, Board::MAX_SIZE);
    let largest = (*sizes.end()).clamp(smallest, Board::MAX_SIZE);
    let window = (0..=HIGHEST_WINDOW_START, select(WINDOW_WIDTHS));
    (smallest..=largest, window, 0..=MAX_BLANK_WEIGHT).prop_flat_map(
        |(size, (lowest, width), blanks)| {
            vec(0..blanks + width, size * size).prop_map(move |digits| {
                Board::from_fn(size, |row, column| {
                    let steps = digits[row * size + column].checked_sub(blanks)?;
                    Some(Tile::from_exponent(lowest + steps))
                })
            })
        },
    )
}

/// A board of one of these sizes, and a direction. To test an engine, use [`positions_within`].
pub fn positions(sizes: RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    (boards(sizes), directions()).prop_map(|(board, direction)| Position { board, direction })
}

/// Positions that lie within the settings: crowded boards, long runs, large tiles and positions
/// from play. They shrink as the boards in a report do, and stay within the settings meanwhile.
///
/// # Panics
///
/// If the settings are not valid.
#[track_caller]
pub fn positions_within(settings: &Settings) -> impl Strategy<Value = Position> + use<> {
    Within(Domain::clone(&domain_of(settings)))
}

/// Scripts that lie within the settings: from the start or from any board, short or long.
///
/// # Panics
///
/// If the settings are not valid.
#[track_caller]
pub fn scripts_within(settings: &Settings) -> impl Strategy<Value = Script> + use<> {
    let domain = Domain::clone(&domain_of(settings));
    // `check_game` finds a short game itself, and would do so again for each step of shrinking.
    vec(any::<u8>(), 0..60).prop_map(move |bytes| from_bytes::script(&bytes, &domain)).no_shrink()
}

#[derive(Debug)]
struct Within(Domain);

impl Strategy for Within {
    type Tree = Shrinking;
    type Value = Position;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut random = Random::new(any::<u64>().new_tree(runner)?.current());
        let direction = random.pick(&Direction::ALL);
        let size = random.pick(&self.0.sizes);
        let board = whole::any(&self.0, size, direction, &mut random);
        Ok(Shrinking {
            domain: self.0.clone(),
            direction,
            failing: board,
            on_trial: None,
            edits: Vec::new().into_iter(),
            needs_another_round: true,
        })
    }
}

struct Shrinking {
    domain: Domain,
    direction: Direction,
    /// The smallest board that is known to fail.
    failing: Board,
    on_trial: Option<Board>,
    /// What is left of this round.
    edits: std::vec::IntoIter<Edit>,
    needs_another_round: bool,
}

impl Shrinking {
    fn next_trial(&mut self) -> Option<Board> {
        loop {
            for edit in &mut self.edits {
                let smaller = edit.apply(&self.failing, &self.domain);
                if shrink_key(&smaller) < shrink_key(&self.failing)
                    && self.domain.admits(&smaller, Some(self.direction))
                {
                    return Some(smaller);
                }
            }
            if !std::mem::take(&mut self.needs_another_round) {
                return None;
            }
            self.edits = shrink::edits(&self.failing, &self.domain).into_iter();
        }
    }
}

impl ValueTree for Shrinking {
    type Value = Position;

    fn current(&self) -> Position {
        let board = self.on_trial.as_ref().unwrap_or(&self.failing).clone();
        Position { board, direction: self.direction }
    }

    /// The current board failed.
    fn simplify(&mut self) -> bool {
        if let Some(board) = self.on_trial.take() {
            // Edits are made for one size.
            if board.size() != self.failing.size() {
                self.edits = Vec::new().into_iter();
            }
            self.failing = board;
            self.needs_another_round = true;
        }
        self.on_trial = self.next_trial();
        self.on_trial.is_some()
    }

    /// The current board passed.
    fn complicate(&mut self) -> bool {
        if self.on_trial.is_none() {
            return false;
        }
        self.on_trial = self.next_trial();
        true
    }
}
