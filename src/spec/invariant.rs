//! Facts that hold for every move. They need no reference engine, so they check it too.
//!
//! ```
//! use tilecheck::{Board, Direction, invariant::{Invariant, Outcome, Reference}};
//! let board: Board = "2 2 4 / . . . / . . .".parse()?;
//! assert_eq!(Invariant::broken(&mut Reference, &board, Direction::Left), []);
//!
//! let mut never_merges = |board: &Board, way| Some(Outcome::from(board.slide(way)));
//! assert!(!Invariant::WallFirst.holds(&mut never_merges, &board, Direction::Left));
//! # Ok::<(), tilecheck::BoardError>(())
//! ```

use crate::engine::{Board, Direction, Moved, Tile, cell_index, value_of};
use std::fmt;

/// A named check. `Packed`, `Order` and `WallFirst` together allow exactly one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Invariant {
    /// The sum of each line along the move is unchanged.
    TileSum,
    /// No blank is left between a tile and the wall.
    Packed,
    /// Reading from the wall, each tile after is the next tile before, or the sum of the next two
    /// if they are equal. Every tile before is used exactly once.
    Order,
    /// A tile left unmerged differs from the tile that followed it.
    WallFirst,
    /// As many tiles are lost as merges made, and the score is the sum of the tiles made.
    TileCount,
    /// Sliding twice equals sliding once, and a move that merged nothing, repeated, changes
    /// nothing. A whole move is not idempotent: `2 2 4` gives `4 4 .` and then `8 . .`.
    IdempotentSlide,
    /// Repeating a move changes the board only if it merges again.
    SecondMove,
    /// Moving commutes with the 8 rotations and reflections.
    Symmetry,
    /// Doubling every tile commutes with moving.
    Doubling,
    /// A line's result depends on that line alone.
    IndependentLines,
    /// The same question gets the same answer, whatever was asked before.
    Repeatable,
}

/// What an engine made of a move. Its numbers need not be tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    values: Vec<u64>,
    score: Option<u64>,
}

impl Outcome {
    /// The cells row by row, with 0 for a blank, and the score if the engine keeps one.
    pub fn new(values: Vec<u64>, score: Option<u64>) -> Outcome {
        Outcome { values, score }
    }

    fn board(&self) -> Option<Board> {
        let rows: Vec<_> = self.values.chunks(self.values.len().isqrt().max(1)).collect();
        Board::from_values(&rows).ok()
    }

    fn line(&self, direction: Direction, number: usize) -> Vec<u64> {
        let size = self.values.len().isqrt();
        (0..size).map(|step| self.values[cell_index(size, direction, number, step)]).collect()
    }

    fn tile_count(&self) -> usize {
        tiles(&self.values).len()
    }
}

impl From<Board> for Outcome {
    fn from(board: Board) -> Outcome {
        Outcome::new(board.values().collect(), None)
    }
}

impl From<Moved> for Outcome {
    fn from(moved: Moved) -> Outcome {
        Outcome { score: Some(moved.score), ..moved.board.into() }
    }
}

/// An engine under check. A closure shaped like `shift` is one.
pub trait Subject {
    /// Makes a move. `None` declines the board, which breaks no invariant.
    fn shift(&mut self, board: &Board, direction: Direction) -> Option<Outcome>;

    /// Slides without merging, if the engine has that operation.
    fn slide(&mut self, _board: &Board, _direction: Direction) -> Option<Board> {
        None
    }
}

impl<F: FnMut(&Board, Direction) -> Option<Outcome>> Subject for F {
    fn shift(&mut self, board: &Board, direction: Direction) -> Option<Outcome> {
        self(board, direction)
    }
}

/// The reference engine as a [`Subject`].
#[derive(Clone, Copy, Debug)]
pub struct Reference;

impl Subject for Reference {
    fn shift(&mut self, board: &Board, direction: Direction) -> Option<Outcome> {
        Some(board.shift(direction).into())
    }

    fn slide(&mut self, board: &Board, direction: Direction) -> Option<Board> {
        Some(board.slide(direction))
    }
}

impl Invariant {
    /// Every invariant. The first five look at one answer; the others ask for more.
    pub const ALL: &[Invariant] = {
        use Invariant::*;
        &[
            TileSum,
            Packed,
            Order,
            WallFirst,
            TileCount,
            IdempotentSlide,
            SecondMove,
            Symmetry,
            Doubling,
            IndependentLines,
            Repeatable,
        ]
    };

    /// The name that reports use.
    pub fn name(self) -> &'static str {
        match self {
            Self::TileSum => "tile sum",
            Self::Packed => "packed",
            Self::Order => "order",
            Self::WallFirst => "wall first",
            Self::TileCount => "tile count",
            Self::IdempotentSlide => "idempotent slide",
            Self::SecondMove => "second move",
            Self::Symmetry => "symmetry",
            Self::Doubling => "doubling",
            Self::IndependentLines => "independent lines",
            Self::Repeatable => "repeatable",
        }
    }

    /// The invariants that `engine` breaks on this move.
    pub fn broken(engine: &mut impl Subject, board: &Board, direction: Direction) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|check| !check.holds(engine, board, direction)).collect()
    }

    /// Whether `engine` keeps this invariant on this move.
    pub fn holds(self, engine: &mut impl Subject, board: &Board, direction: Direction) -> bool {
        let Some(after) = engine.shift(board, direction) else { return true };
        let whole = after.values.len() == board.cells().len();
        whole && Trial { engine, board, direction, after }.check(self).unwrap_or(true)
    }
}

impl fmt::Display for Invariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One move and its outcome. A check gives `None` if something that it needs cannot be asked.
struct Trial<'a, S> {
    engine: &'a mut S,
    board: &'a Board,
    direction: Direction,
    after: Outcome,
}

impl<S: Subject> Trial<'_, S> {
    fn check(&mut self, invariant: Invariant) -> Option<bool> {
        let board = self.board;
        let direction = self.direction;
        let sum = |line: &[u64]| line.iter().map(|&value| u128::from(value)).sum::<u128>();
        Some(match invariant {
            Invariant::TileSum => self.lines().all(|(before, after)| sum(&before) == sum(&after)),
            Invariant::Packed => self.lines().all(|(_, after)| after.starts_with(&tiles(&after))),
            Invariant::Order => {
                self.lines().all(|(before, after)| trace(&before, &after).is_some())
            }
            Invariant::WallFirst => self
                .lines()
                .all(|(before, after)| trace(&before, &after) != Some(Trace::PassedOver)),
            Invariant::TileCount => {
                let made = self.lines().map(|(before, after)| value_made(&before, &after));
                let made: Option<u64> = made.sum();
                made.is_some() && (self.after.score.is_none() || self.after.score == made)
            }
            Invariant::IdempotentSlide => {
                if let Some(once) = self.engine.slide(board, direction)
                    && self.engine.slide(&once, direction)? != once
                {
                    return Some(false);
                }
                let merged = self.after.tile_count() != board.tiles().count();
                merged || self.repeated()?.values == self.after.values
            }
            Invariant::SecondMove => {
                let again = self.repeated()?;
                again.values == self.after.values || again.tile_count() < self.after.tile_count()
            }
            Invariant::Symmetry => self.symmetric()?,
            Invariant::Doubling => {
                let doubled = board.map_tiles(Tile::doubled).checked().ok()?;
                let expected = self.after.values.iter().map(|value| value.saturating_mul(2));
                self.engine.shift(&doubled, direction)?.values.into_iter().eq(expected)
            }
            Invariant::IndependentLines => (0..board.size()).all(|number| {
                let mut alone = Board::blank(board.size());
                alone.set_line(direction, number, &board.line(direction, number));
                self.engine.shift(&alone, direction).is_none_or(|outcome| {
                    outcome.values.len() == self.after.values.len()
                        && outcome.line(direction, number) == self.after.line(direction, number)
                })
            }),
            Invariant::Repeatable => {
                self.engine.shift(&board.turned(), direction.turned(1));
                self.engine.shift(board, direction)? == self.after
            }
        })
    }

    /// Each line before and after, from the wall.
    fn lines(&self) -> impl Iterator<Item = (Vec<u64>, Vec<u64>)> {
        self.board.lines(self.direction).enumerate().map(|(number, before)| {
            (before.into_iter().map(value_of).collect(), self.after.line(self.direction, number))
        })
    }

    fn repeated(&mut self) -> Option<Outcome> {
        self.engine.shift(&self.after.board()?, self.direction)
    }

    fn symmetric(&mut self) -> Option<bool> {
        const TURNS: usize = 4;
        let mut board = self.board.clone();
        let mut way = self.direction;
        let mut expected = self.after.board()?;
        // Three turns, a reflection, and three turns of that.
        for image in 1..2 * TURNS {
            if image == TURNS {
                board = board.transposed();
                way = way.transposed();
                expected = expected.transposed();
            } else {
                board = board.turned();
                way = way.turned(1);
                expected = expected.turned();
            }
            if self.engine.shift(&board, way)?.board().as_ref() != Some(&expected) {
                return Some(false);
            }
        }
        Some(true)
    }
}

fn tiles(line: &[u64]) -> Vec<u64> {
    line.iter().copied().filter(|&value| value != 0).collect()
}

#[derive(PartialEq)]
enum Trace {
    WallFirst,
    /// A tile stayed single although the next one was its equal.
    PassedOver,
}

/// Traces each tile after back to the next one or two before. `None` if that cannot be done.
fn trace(before: &[u64], after: &[u64]) -> Option<Trace> {
    let before = tiles(before);
    let mut rest = &before[..];
    let mut trace = Trace::WallFirst;
    for tile in tiles(after) {
        rest = match rest {
            [single, tail @ ..] if *single == tile => {
                if tail.first() == Some(single) {
                    trace = Trace::PassedOver;
                }
                tail
            }
            [first, second, tail @ ..] if first == second && first + second == tile => tail,
            _ => return None,
        };
    }
    if rest.is_empty() { Some(trace) } else { None }
}

/// The sum of the tiles made, if merging old tiles in pairs accounts for every loss and gain.
fn value_made(before: &[u64], after: &[u64]) -> Option<u64> {
    let count = |line: &[u64], value| line.iter().filter(|&&cell| cell == value).count();
    let mut merges = 0;
    let mut score = 0;
    // How many tiles of the current value the merges of the value below have made.
    let mut just_made = 0;
    for value in (0..=Tile::MAX.exponent()).map(|exponent| 1 << exponent) {
        let kept = count(after, value).checked_sub(just_made)?;
        let lost = count(before, value).checked_sub(kept)?;
        if lost % 2 != 0 {
            return None;
        }
        just_made = lost / 2;
        merges += just_made;
        score += lost as u64 * value;
    }
    if tiles(after).len() + merges == tiles(before).len() { Some(score) } else { None }
}
