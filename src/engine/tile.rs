//! A tile, and how it is spelled.

use std::{fmt, num::NonZeroU8, str::FromStr};

/// A power of two, from 1 (the exam's `0x1`) to [`Tile::MAX`].
///
/// ```
/// use tilecheck::Tile;
/// let tile: Tile = "0x10".parse()?;
/// assert_eq!(format!("{tile} {tile:#x}"), "16 0x10");
/// # Ok::<(), tilecheck::TileError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(NonZeroU8); // The exponent plus one, so that a `Cell` takes one byte.

/// A tile, or `None` for a blank.
pub(crate) type Cell = Option<Tile>;

/// Why a number or a text is not a tile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TileError {
    /// The text is neither decimal nor hex.
    #[error("{0:?} is not a tile: write a power of two such as 16 or 0x10, or . for a blank")]
    NotANumber(String),
    /// The number is not a power of two.
    #[error("{0} is not a power of two")]
    NotAPowerOfTwo(String),
    /// Decimal digits stand behind `0x`, as in `0x16` for sixteen.
    #[error("0x{0} is not a power of two: {name} is {0:#x}", name = in_words(*.0))]
    DecimalAsHex(u64),
    /// The number is above [`Tile::MAX`].
    #[error("{0} is above the largest tile, 2^52")]
    TooLarge(String),
}

fn in_words(value: u64) -> String {
    if value == 16 { "sixteen".into() } else { value.to_string() }
}

/// Apart from `Tile::new`, so that what runs for each cell of each answer stays small.
#[cold]
fn refusal(value: u64) -> TileError {
    if value > Tile::MAX.value() {
        TileError::TooLarge(value.to_string())
    } else {
        TileError::NotAPowerOfTwo(value.to_string())
    }
}

impl Tile {
    /// 2^52. Every tile and score is exact as a JSON or JavaScript number.
    pub const MAX: Tile = Tile::from_exponent(52);
    pub(crate) const WINNING: Tile = Tile::from_exponent(11);

    /// The tile of this value.
    #[inline]
    pub fn new(value: u64) -> Result<Tile, TileError> {
        if value.is_power_of_two() && value <= Tile::MAX.value() {
            Ok(Tile::from_exponent(value.trailing_zeros() as u8))
        } else {
            Err(refusal(value))
        }
    }

    /// The number on the tile.
    pub const fn value(self) -> u64 {
        1 << self.exponent()
    }

    pub(crate) const fn from_exponent(exponent: u8) -> Tile {
        Tile(NonZeroU8::MIN.saturating_add(exponent))
    }

    /// Its base-2 logarithm: 1 for a 2, and 11 for 2048.
    pub const fn exponent(self) -> u8 {
        self.0.get() - 1
    }

    /// A merge cannot pass `MAX`, because the sum of a board never does.
    pub(crate) const fn doubled(self) -> Tile {
        Tile(self.0.saturating_add(1))
    }
}

impl FromStr for Tile {
    type Err = TileError;

    fn from_str(text: &str) -> Result<Tile, TileError> {
        let (digits, radix) = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(digits) => (digits, 16),
            None => (text, 10),
        };
        if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
            return Err(TileError::NotANumber(excerpt(text)));
        }
        let value = u64::from_str_radix(digits, radix).unwrap_or(u64::MAX);
        if value > Tile::MAX.value() {
            return Err(TileError::TooLarge(excerpt(text)));
        }
        Tile::new(value).map_err(|_| match digits.parse::<u64>() {
            Ok(meant) if meant.is_power_of_two() => TileError::DecimalAsHex(meant),
            _ => TileError::NotAPowerOfTwo(excerpt(text)),
        })
    }
}

/// As much of a user's text as a message should repeat.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    text.chars().take(MAX_CHARS).collect()
}

/// Reads a cell as people write it in files.
pub(crate) fn parse_cell(text: &str) -> Result<Cell, TileError> {
    match text.trim() {
        "" | "." | "_" | "0" | "0x0" | "0X0" => Ok(None),
        tile => tile.parse().map(Some),
    }
}

/// The number on a cell, 0 for a blank.
pub(crate) fn value_of(cell: Cell) -> u64 {
    cell.map_or(0, Tile::value)
}

/// Different for each cell.
#[inline]
pub(super) fn as_byte(cell: Cell) -> u8 {
    cell.map_or(0, |tile| tile.0.get())
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.value(), f)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::LowerHex for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::LowerHex::fmt(&self.value(), f)
    }
}

/// How tiles are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `16`
    Decimal,
    /// `0x10`
    Hex,
}

impl Notation {
    pub(crate) fn spell(self, value: u64) -> String {
        match self {
            Notation::Decimal => value.to_string(),
            Notation::Hex => format!("{value:#x}"),
        }
    }
}
