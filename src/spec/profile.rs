//! The two versions of the rules, and the boards that each allows.

use super::{Goal, sizes};
use crate::engine::{Board, Direction, Notation, Tile};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::RangeInclusive};

/// Which version of the rules a candidate is held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Profile {
    /// The 0x800 question: moves on hex strings from 0x1 to 0x400, at sizes 3 to 20
    #[default]
    Exam,
    /// The game: moves on numbers from 2 up, and whatever else the candidate offers
    Classic,
}

impl Profile {
    pub(crate) fn notation(self) -> Notation {
        match self {
            Profile::Exam => Notation::Hex,
            Profile::Classic => Notation::Decimal,
        }
    }

    pub(crate) fn allowed_sizes(self) -> RangeInclusive<usize> {
        match self {
            Profile::Exam => 3..=20,
            Profile::Classic => Board::MIN_SIZE..=Board::MAX_SIZE,
        }
    }

    /// What the largest tile may be set to. The rules need four values to show themselves, and
    /// a full 32×32 board of 2^40 can still be doubled.
    pub(crate) fn allowed_max_tiles(self) -> RangeInclusive<Tile> {
        match self {
            Profile::Exam => Tile::from_exponent(3)..=Tile::from_exponent(10),
            Profile::Classic => Tile::from_exponent(4)..=Tile::from_exponent(40),
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Profile::Exam => "exam",
            Profile::Classic => "classic",
        })
    }
}

/// The boards that may be put to a candidate in one run.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub profile: Profile,
    /// Ascending, and never empty.
    pub sizes: Vec<usize>,
    pub smallest: Tile,
    /// No move starts from a larger tile, and unless `merges_largest`, none makes one.
    pub largest: Tile,
    /// Two of the largest tile may be merged.
    pub merges_largest: bool,
    pub goal: Goal,
    /// Play stops at the goal. That tile may be made and asked about, but not moved.
    pub ends_at_win: bool,
}

impl Domain {
    pub fn of(profile: Profile) -> Domain {
        let (sizes, smallest, largest) = match profile {
            Profile::Exam => (profile.allowed_sizes().collect(), 0, 10),
            Profile::Classic => (vec![4], 1, 15),
        };
        let [smallest, largest] = [smallest, largest].map(Tile::from_exponent);
        Domain {
            profile,
            sizes,
            smallest,
            largest,
            merges_largest: false,
            goal: Goal::USUAL,
            ends_at_win: false,
        }
    }

    /// Keeps moves off won boards.
    pub fn end_at_win(&mut self) {
        if self.largest_made() >= self.goal.tile() {
            self.largest = self.goal.short_by(1);
            self.merges_largest = true;
            self.ends_at_win = true;
        }
    }

    /// The largest tile that a move may make.
    pub fn largest_made(&self) -> Tile {
        if self.merges_largest { self.largest.doubled() } else { self.largest }
    }

    /// The largest tile on a board that is only looked at.
    pub fn largest_at_rest(&self) -> Tile {
        if self.ends_at_win { self.goal.tile() } else { self.largest }
    }

    /// The tile `steps` doublings above the smallest.
    pub fn tile(&self, steps: usize) -> Tile {
        Tile::from_exponent(self.smallest.exponent() + steps as u8)
    }

    /// How many different tiles there are.
    pub fn values(&self) -> usize {
        usize::from(self.largest.exponent() - self.smallest.exponent()) + 1
    }

    /// How many of them do not win the game.
    pub fn values_below_goal(&self) -> usize {
        self.values().min(usize::from(self.goal.tile().exponent() - self.smallest.exponent()))
    }

    /// The size at which the share of 4s is measured: 4, or else the smallest.
    pub fn main_size(&self) -> usize {
        if self.sizes.contains(&4) { 4 } else { self.sizes[0] }
    }

    /// How many different tiles may be merged.
    pub fn merging_values(&self) -> usize {
        self.values() - usize::from(!self.merges_largest)
    }

    #[inline]
    pub fn admits(&self, board: &Board, direction: Option<Direction>) -> bool {
        self.sizes.contains(&board.size()) && self.has_tiles_in_range(board, direction)
    }

    // A fuzzer pays for each copy of a branch that an input reaches.
    #[inline(never)]
    fn has_tiles_in_range(&self, board: &Board, direction: Option<Direction>) -> bool {
        let limit = if direction.is_some() { self.largest } else { self.largest_at_rest() }.value();
        // Tiles are powers of two, so this has one bit for each value on the board. That is quicker
        // than comparing tiles, and every question comes through here.
        let present = board.values().fold(0, |all, value| all | value);
        let overflows = |way| board.shift(way).board.tiles().any(|tile| tile > self.largest_made());
        present & (self.smallest.value() - 1) == 0
            && (present < limit || (present < 2 * limit && !direction.is_some_and(overflows)))
    }

    /// Why this board, and the move on it if there is one, may not be asked.
    pub fn objection(&self, board: &Board, direction: Option<Direction>) -> Option<String> {
        let spell = |tile: Tile| self.profile.notation().spell(tile.value());
        if !self.sizes.contains(&board.size()) {
            Some(format!("not of the {} being graded", sizes::describe(&self.sizes)))
        } else if self.has_tiles_in_range(board, direction) {
            None
        } else if board.tiles().any(|tile| tile < self.smallest) {
            Some(format!("a tile is below {}", spell(self.smallest)))
        } else if self.ends_at_win {
            Some(format!("play stops at {}", self.goal))
        } else {
            Some(format!("a tile is, or would be, above {}", spell(self.largest)))
        }
    }

    /// The nearest board that the domain admits.
    #[inline]
    pub fn fit(&self, board: &Board, direction: Direction) -> Board {
        if self.admits(board, Some(direction)) {
            board.clone()
        } else {
            self.refitted(board, direction)
        }
    }

    fn refitted(&self, board: &Board, direction: Direction) -> Board {
        let given = board.size();
        let size =
            if self.sizes.contains(&given) { given } else { self.sizes[given % self.sizes.len()] };
        let fitted = Board::from_fn(size, |row, column| {
            // A board that is too small is repeated, askew, so that no cell is always blank.
            let tile = board.at((row + column / given) % given, (column + row / given) % given)?;
            let steps = tile.exponent().saturating_sub(self.smallest.exponent());
            Some(self.tile(usize::from(steps) % self.values()))
        });
        if self.admits(&fitted, Some(direction)) {
            return fitted;
        }
        fitted.map_tiles(|tile| tile.min(self.tile(self.values() - 2)))
    }
}
