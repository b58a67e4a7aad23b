//! The two versions of the rules, and the boards that each allows.

use super::sizes;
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
    /// No board holds a larger tile, and no move makes one.
    pub largest: Tile,
}

impl Domain {
    pub fn of(profile: Profile) -> Domain {
        let (sizes, smallest, largest) = match profile {
            Profile::Exam => (profile.allowed_sizes().collect(), 0, 10),
            Profile::Classic => (vec![4], 1, 15),
        };
        let [smallest, largest] = [smallest, largest].map(Tile::from_exponent);
        Domain { profile, sizes, smallest, largest }
    }

    /// The tile `steps` doublings above the smallest.
    pub fn tile(&self, steps: usize) -> Tile {
        Tile::from_exponent(self.smallest.exponent() + steps as u8)
    }

    /// How many different tiles there are.
    pub fn values(&self) -> usize {
        usize::from(self.largest.exponent() - self.smallest.exponent()) + 1
    }

    pub fn admits(&self, board: &Board, direction: Option<Direction>) -> bool {
        self.objection(board, direction).is_none()
    }

    /// Why this board, and the move on it if there is one, may not be asked.
    pub fn objection(&self, board: &Board, direction: Option<Direction>) -> Option<String> {
        let spell = |tile: Tile| self.profile.notation().spell(tile.value());
        let too_large = |board: &Board| board.tiles().any(|tile| tile > self.largest);
        let may_overflow = board.tiles().any(|tile| tile == self.largest);
        let makes_too_large = |way| may_overflow && too_large(&board.shift(way).board);
        if !self.sizes.contains(&board.size()) {
            Some(format!("not of the {} being graded", sizes::describe(&self.sizes)))
        } else if board.tiles().any(|tile| tile < self.smallest) {
            Some(format!("a tile is below {}", spell(self.smallest)))
        } else if too_large(board) || direction.is_some_and(makes_too_large) {
            Some(format!("a tile is, or would be, above {}", spell(self.largest)))
        } else {
            None
        }
    }

    /// The nearest board that the domain admits.
    pub fn fit(&self, board: &Board, direction: Direction) -> Board {
        let given = board.size();
        let size = match self.sizes.contains(&given) {
            true => given,
            false => self.sizes[given % self.sizes.len()],
        };
        let fitted = Board::from_fn(size, |row, column| {
            let tile = (row < given && column < given).then(|| board.at(row, column))??;
            let steps = tile.exponent().saturating_sub(self.smallest.exponent());
            Some(self.tile(usize::from(steps) % self.values()))
        });
        if self.admits(&fitted, Some(direction)) {
            return fitted;
        }
        fitted.map_tiles(|tile| tile.min(self.tile(self.values() - 2)))
    }
}
