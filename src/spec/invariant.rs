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

use crate::engine::{Board, Direction, Moved, Tile, cell_index};
use smallvec::SmallVec;
use std::fmt;

/// A board or a line of the usual size needs no allocation.
type Values = SmallVec<[u64; 16]>;
type Line = SmallVec<[u64; 4]>;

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
    values: Values,
    score: Option<u64>,
}

impl Outcome {
    /// The cells row by row, with 0 for a blank, and the score if the engine keeps one.
    pub fn new(values: Vec<u64>, score: Option<u64>) -> Outcome {
        Outcome { values: values.into(), score }
    }

    #[inline]
    pub(crate) fn of(board: &Board, score: Option<u64>) -> Outcome {
        let mut values = Values::from_elem(0, board.cells().len());
        for (place, value) in values.iter_mut().zip(board.values()) {
            *place = value;
        }
        Outcome { values, score }
    }

    /// Takes off the tile that a move from `before` has added. It is the last in the one line whose
    /// sum has grown, since it lands on a blank. If nothing else has changed, it has no right to be there.
    pub(crate) fn without_new_tile(self, before: &Board, direction: Direction) -> Outcome {
        let before = Outcome::of(before, self.score);
        let size = self.size();
        for number in 0..size {
            let line = self.line(direction, number);
            if let Some(step) = line.iter().rposition(|&value| value != 0)
                && matches!(line[step], 2 | 4)
                && sum(&line) == sum(&before.line(direction, number)) + u128::from(line[step])
            {
                let mut bare = self.clone();
                bare.values[cell_index(size, direction, number, step)] = 0;
                return if bare == before { self } else { bare };
            }
        }
        self
    }

    fn size(&self) -> usize {
        self.values.len().isqrt()
    }

    fn holds(&self, board: &Board) -> bool {
        self.values.iter().copied().eq(board.values())
    }

    fn board(&self) -> Option<Board> {
        let rows: SmallVec<[_; 4]> = self.values.chunks(self.size().max(1)).collect();
        Board::from_values(&rows).ok()
    }

    fn line(&self, direction: Direction, number: usize) -> Line {
        let size = self.size();
        (0..size).map(|step| self.values[cell_index(size, direction, number, step)]).collect()
    }

    fn tile_count(&self) -> usize {
        tiles(&self.values).count()
    }
}

impl From<Board> for Outcome {
    fn from(board: Board) -> Outcome {
        Outcome::of(&board, None)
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
        Self::broken_among(Self::ALL, engine, board, direction)
    }

    pub(crate) fn broken_among(
        some: &[Self],
        engine: &mut impl Subject,
        board: &Board,
        direction: Direction,
    ) -> Vec<Self> {
        let Some(after) = engine.shift(board, direction) else { return Vec::new() };
        if after.values.len() != board.cells().len() {
            return some.into();
        }
        let before = Outcome::of(board, None);
        let both = |number| [&before, &after].map(|it| it.line(direction, number));
        let lines = (0..board.size()).map(both).collect();
        let mut trial = Trial { engine, board, direction, after, lines, again: None };
        some.iter().copied().filter(|&invariant| trial.check(invariant) == Some(false)).collect()
    }

    /// Whether `engine` keeps this invariant on this move.
    pub fn holds(self, engine: &mut impl Subject, board: &Board, direction: Direction) -> bool {
        Self::broken_among(&[self], engine, board, direction).is_empty()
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
    /// Each line before and after, from the wall.
    lines: SmallVec<[[Line; 2]; 4]>,
    /// What the same move makes of `after`, once that has been asked.
    again: Option<Outcome>,
}

impl<S: Subject> Trial<'_, S> {
    fn check(&mut self, invariant: Invariant) -> Option<bool> {
        let board = self.board;
        let direction = self.direction;
        let mut lines = self.lines.iter();
        Some(match invariant {
            Invariant::TileSum => lines.all(|[before, after]| sum(before) == sum(after)),
            Invariant::Packed => {
                lines.all(|[_, after]| after.is_sorted_by_key(|&value| value == 0))
            }
            Invariant::Order => lines.all(|[before, after]| trace(before, after).is_some()),
            Invariant::WallFirst => {
                lines.all(|[before, after]| trace(before, after) != Some(Trace::PassedOver))
            }
            Invariant::TileCount => {
                let made = lines.map(|[before, after]| value_made(before, after));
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
                self.engine.shift(&doubled, direction)?.values.iter().copied().eq(expected)
            }
            Invariant::IndependentLines => (0..board.size()).all(|number| {
                let mut alone = Board::blank(board.size());
                alone.set_line(direction, number, &board.line(direction, number));
                self.engine.shift(&alone, direction).is_none_or(|outcome| {
                    outcome.values.len() == self.after.values.len()
                        && outcome.line(direction, number) == self.lines[number][1]
                })
            }),
            Invariant::Repeatable => {
                self.engine.shift(&board.turned(), direction.turned(1));
                self.engine.shift(board, direction)? == self.after
            }
        })
    }

    fn repeated(&mut self) -> Option<Outcome> {
        if self.again.is_none() {
            self.again = self.engine.shift(&self.after.board()?, self.direction);
        }
        self.again.clone()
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
            if !self.engine.shift(&board, way)?.holds(&expected) {
                return Some(false);
            }
        }
        Some(true)
    }
}

fn tiles(line: &[u64]) -> impl Iterator<Item = u64> {
    line.iter().copied().filter(|&value| value != 0)
}

fn sum(line: &[u64]) -> u128 {
    line.iter().map(|&value| u128::from(value)).sum()
}

#[derive(PartialEq)]
enum Trace {
    WallFirst,
    /// A tile stayed single although the next one was its equal.
    PassedOver,
}

/// Traces each tile after back to the next one or two before. `None` if that cannot be done.
fn trace(before: &[u64], after: &[u64]) -> Option<Trace> {
    let before: Line = tiles(before).collect();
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
    // Tiles are powers of two, so this has a bit for each that is there or could be made.
    let present = before.iter().fold(0, |all, value| all | value);
    let mut values = present | present << 1 | after.iter().fold(0, |all, value| all | value);
    while values != 0 {
        let value = 1 << values.trailing_zeros();
        values ^= value;
        let kept = count(after, value).checked_sub(just_made)?;
        let lost = count(before, value).checked_sub(kept)?;
        if lost % 2 != 0 {
            return None;
        }
        just_made = lost / 2;
        merges += just_made;
        score += lost as u64 * value;
    }
    if tiles(after).count() + merges == tiles(before).count() { Some(score) } else { None }
}
