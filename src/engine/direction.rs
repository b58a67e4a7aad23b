//! The four directions.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// The wall that tiles move toward. The numbers are stable: `Direction::Left as u8` is 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Direction {
    /// Toward the last column.
    Right = 0,
    /// Toward the last row.
    Down = 1,
    /// Toward column 0.
    Left = 2,
    /// Toward row 0, the top.
    Up = 3,
}

/// A text or number that names no direction.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a direction: write left, right, up or down")]
pub struct DirectionError(String);

impl Direction {
    /// All four, in the order of their numbers.
    pub const ALL: [Direction; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];
    /// The order in which people list them, and find them easiest to read.
    pub(crate) const LISTED: [Direction; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// `"left"`, `"right"`, `"up"` or `"down"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
            Self::Up => "up",
        }
    }

    /// The other way: right for left, and down for up.
    #[must_use]
    pub const fn opposite(self) -> Direction {
        self.turned(2)
    }

    /// The direction after this many quarter turns clockwise.
    pub(crate) const fn turned(self, quarters: usize) -> Direction {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// The direction once rows and columns have changed places.
    pub(crate) const fn transposed(self) -> Direction {
        match self {
            Self::Right => Self::Down,
            Self::Down => Self::Right,
            Self::Left => Self::Up,
            Self::Up => Self::Left,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Direction {
    type Err = DirectionError;

    fn from_str(text: &str) -> Result<Self, DirectionError> {
        let named = |direction: &Direction| direction.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| DirectionError(text.into()))
    }
}

impl TryFrom<u8> for Direction {
    type Error = DirectionError;

    fn try_from(number: u8) -> Result<Self, DirectionError> {
        let found = Self::ALL.get(usize::from(number)).copied();
        found.ok_or_else(|| DirectionError(number.to_string()))
    }
}
