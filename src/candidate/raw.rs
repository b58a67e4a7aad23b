//! A board as a candidate wrote it, which may be no board at all.

use crate::engine::{Board, Cell, Notation, Tile, value_of};
use serde_json::Value;
use std::sync::LazyLock;

/// A candidate's board, unchecked: `"0x16"`, `"0X10"` and ragged rows reach the report as written.
#[derive(Clone, Debug, PartialEq)]
pub struct RawBoard(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Valid(Board),
    Invalid(Vec<Vec<RawCell>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum RawCell {
    /// A number or a blank, spelled as it should be. It need not be a tile.
    Value(u64),
    /// Anything else, as written.
    Other(Box<Value>),
}

/// Which cells may be spelled in any way and still match.
#[derive(Clone, Copy)]
pub(crate) enum Misspelt {
    Nothing,
    /// This tile may be negative.
    SignOf(u64),
    /// What a merge made is a zero, in digits.
    ZeroSums,
    Tiles,
    Anything,
}

/// Set on a value that a fault model writes in the wrong way.
pub(crate) const MISSPELT: u64 = 1 << 63;

/// No board comes near this, so a larger answer is cut here to keep reports small.
const MAX_SIDE: usize = Board::MAX_SIZE + 8;
const MAX_CELL_TEXT: usize = 24;

static HEX: LazyLock<Vec<String>> = LazyLock::new(|| spellings(Notation::Hex));

/// Each tile's, by exponent.
pub(super) fn spellings(notation: Notation) -> Vec<String> {
    (0..=Tile::MAX.exponent()).map(|exponent| notation.spell(1 << exponent)).collect()
}

/// The exam's spelling of a cell.
pub(super) fn hex_text(cell: Cell) -> &'static str {
    cell.map_or("", |tile| &HEX[usize::from(tile.exponent())])
}

impl RawCell {
    pub fn other(written: impl Into<Value>) -> RawCell {
        let cut = |text: &str| text.chars().take(MAX_CELL_TEXT).chain(['…']).collect::<String>();
        RawCell::Other(Box::new(match written.into() {
            Value::String(text) if text.chars().count() > MAX_CELL_TEXT => cut(&text).into(),
            Value::Array(_) => "[…]".into(),
            Value::Object(_) => "{…}".into(),
            value => value,
        }))
    }

    pub fn from_hex(text: &str) -> RawCell {
        let exact = |digits: &&str| {
            !digits.starts_with('0')
                && digits.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'))
        };
        let digits = text.strip_prefix("0x").filter(exact);
        match digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()) {
            Some(value) => RawCell::Value(value),
            None if text.is_empty() => RawCell::Value(0),
            None => RawCell::other(text),
        }
    }

    #[inline]
    pub fn from_integer(number: i128) -> RawCell {
        match u64::try_from(number) {
            Ok(value) => RawCell::Value(value),
            Err(_) => RawCell::out_of_range(number),
        }
    }

    #[cold]
    fn out_of_range(number: i128) -> RawCell {
        match i64::try_from(number) {
            Ok(negative) => RawCell::other(negative),
            Err(_) => RawCell::other(number.to_string()),
        }
    }

    /// `"0x0"` or `"0"`, where a blank is `""`.
    fn is_a_written_zero(&self) -> bool {
        let RawCell::Other(written) = self else { return false };
        written.as_str().is_some_and(|text| text.ends_with('0')) && self.could_mean(0)
    }

    /// Whether a forgiving reader would take it for this value.
    fn could_mean(&self, value: u64) -> bool {
        let text = match self {
            RawCell::Value(exact) => return *exact == value,
            RawCell::Other(other) => match &**other {
                Value::String(text) => text.trim().to_lowercase(),
                Value::Null => String::new(),
                other => other.to_string(),
            },
        };
        let hex = text.strip_prefix("0x").unwrap_or(&text);
        u64::from_str_radix(hex, 16) == Ok(value)
            || text.parse() == Ok(value as f64)
            || (value == 0 && matches!(hex, "" | "." | "_" | "-"))
    }
}

impl From<Board> for RawBoard {
    fn from(board: Board) -> RawBoard {
        RawBoard(Form::Valid(board))
    }
}

impl RawBoard {
    /// From strings that should be in the exam's spelling: `""`, `"0x1"`, `"0x2"` and so on.
    pub fn from_strings<S: AsRef<str>>(rows: &[impl AsRef<[S]>]) -> RawBoard {
        RawBoard::from_rows(rows, |text| RawCell::from_hex(text.as_ref()))
    }

    /// From integers of any type, with 0 for a blank.
    pub fn from_numbers<N: Copy + TryInto<i128>>(rows: &[impl AsRef<[N]>]) -> RawBoard {
        RawBoard::from_rows(rows, |&n| RawCell::from_integer(n.try_into().unwrap_or(i128::MAX)))
    }

    pub(super) fn from_rows<T>(rows: &[impl AsRef<[T]>], read: impl Fn(&T) -> RawCell) -> RawBoard {
        let cell = |written: &T| match read(written) {
            RawCell::Value(0) => Ok(None),
            RawCell::Value(value) => Tile::new(value).map(Some),
            RawCell::Other(_) => Tile::new(0).map(Some),
        };
        RawBoard(Board::from_rows(rows, cell).map_or_else(
            |_| {
                let row = |row: &[T]| row.iter().take(MAX_SIDE).map(&read).collect();
                Form::Invalid(rows.iter().take(MAX_SIDE).map(|cells| row(cells.as_ref())).collect())
            },
            Form::Valid,
        ))
    }

    /// The reverse of `to_json`.
    pub(crate) fn from_json(rows: &[Vec<Value>]) -> RawBoard {
        RawBoard::from_rows(rows, |cell| match (cell.as_str(), cell.as_u64()) {
            (Some(text), _) => RawCell::from_hex(text),
            (_, Some(value)) => RawCell::Value(value),
            _ => RawCell::other(cell.clone()),
        })
    }

    /// What a fault model made of a board of this size.
    #[cfg(feature = "cli")]
    pub(crate) fn from_model(values: &[u64], size: usize) -> RawBoard {
        RawBoard::from_rows(&values.chunks(size).collect::<Vec<_>>(), |&value| {
            match value & MISSPELT {
                0 => RawCell::Value(value),
                _ => RawCell::other((value ^ MISSPELT).to_string()),
            }
        })
    }

    pub(crate) fn valid(&self) -> Option<&Board> {
        match &self.0 {
            Form::Valid(board) => Some(board),
            Form::Invalid(_) => None,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_no_cells(&self) -> bool {
        matches!(&self.0, Form::Invalid(rows) if rows.iter().all(Vec::is_empty))
    }

    /// The numbers row by row, if it is a square of this size that holds only numbers.
    pub(crate) fn values(&self, size: usize) -> Option<Vec<u64>> {
        match self.valid() {
            Some(board) if board.size() == size => Some(board.values().collect()),
            _ => self.numbers(size)?.into_iter().collect(),
        }
    }

    /// The same, with `None` for each cell that holds no number.
    pub(crate) fn numbers(&self, size: usize) -> Option<Vec<Option<u64>>> {
        let number = |cell| if let RawCell::Value(value) = cell { Some(value) } else { None };
        Some(self.cells(size)?.map(number).collect())
    }

    /// Whether it holds these numbers, row by row.
    /// Up to `new_tiles` of the blanks may hold a 2 or a 4 instead.
    pub(crate) fn matches(&self, values: &[u64], misspelt: Misspelt, new_tiles: usize) -> bool {
        // The usual case, which a diagnosis comes to for every answer and every model.
        if let (Some(board), Misspelt::Nothing, 0) = (self.valid(), misspelt, new_tiles) {
            return board.values().eq(values.iter().copied());
        }
        let Some(cells) = self.cells(values.len().isqrt()) else { return false };
        let mut added = 0;
        cells.zip(values).all(|(cell, &value)| {
            let same = match misspelt {
                Misspelt::Anything => cell.could_mean(value & !MISSPELT),
                Misspelt::ZeroSums if value == MISSPELT => cell.is_a_written_zero(),
                Misspelt::Tiles if value != 0 => cell.could_mean(value & !MISSPELT),
                Misspelt::SignOf(tile)
                    if value == tile && cell == RawCell::from_integer(-i128::from(tile)) =>
                {
                    true
                }
                _ => cell == RawCell::Value(value),
            };
            added += usize::from(!same);
            same || (added <= new_tiles && value == 0 && matches!(cell, RawCell::Value(2 | 4)))
        })
    }

    /// The cells row by row, if it is a square of this size.
    fn cells(&self, size: usize) -> Option<impl Iterator<Item = RawCell>> {
        let (valid, invalid) = match &self.0 {
            Form::Valid(board) if board.size() == size => (board.cells(), &[][..]),
            Form::Invalid(rows)
                if rows.len() == size && rows.iter().all(|row| row.len() == size) =>
            {
                (&[][..], &rows[..])
            }
            _ => return None,
        };
        let valid = valid.iter().map(|&cell| RawCell::Value(value_of(cell)));
        Some(valid.chain(invalid.iter().flatten().cloned()))
    }

    /// The rows for a report: in this notation, except for what was written in some other way.
    pub(crate) fn to_json(&self, notation: Notation) -> Vec<Vec<Value>> {
        let number = |value: u64| match notation {
            Notation::Hex if value == 0 => Value::from(""),
            Notation::Hex => notation.spell(value).into(),
            Notation::Decimal => value.into(),
        };
        let cell = |cell: &RawCell| match cell {
            RawCell::Value(value) => number(*value),
            RawCell::Other(written) => (**written).clone(),
        };
        match &self.0 {
            Form::Valid(board) => board
                .to_values()
                .into_iter()
                .map(|row| row.into_iter().map(number).collect())
                .collect(),
            Form::Invalid(rows) => rows.iter().map(|row| row.iter().map(cell).collect()).collect(),
        }
    }
}
