//! Boards as people type them.

use super::{Board, BoardError, parse_cell};
use std::str::FromStr;

/// Rows end at a line break or `/`. Spaces, tabs, commas or semicolons separate cells.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        Board::from_rows(&split_rows(text), |cell| parse_cell(cell))
    }
}

impl BoardError {
    /// How many bytes into `text` the row or cell at fault starts, if parsing `text` gave this.
    pub(crate) fn offset_in(&self, text: &str) -> Option<usize> {
        let (row, column) = match *self {
            BoardError::Ragged { row, .. } => (row, 1),
            BoardError::Cell { row, column, .. } => (row, column),
            BoardError::Size(_) | BoardError::TooLarge => return None,
        };
        let cell = *split_rows(text).get(row - 1)?.get(column - 1)?;
        cell.as_ptr().addr().checked_sub(text.as_ptr().addr())
    }
}

/// The cells of each row. Each is a slice of `text`, so its address gives its place.
fn split_rows(text: &str) -> Vec<Vec<&str>> {
    let lines = || text.split(['\n', '\r', '/']);
    // In a square pasted from a spreadsheet, nothing between two tabs is a blank.
    let mut pasted: Vec<Vec<&str>> = Vec::new();
    for line in lines().filter(|line| !line.is_empty()) {
        pasted.push(line.split('\t').map(|cell| unquoted(cell.trim())).collect());
    }
    if pasted.len() > 1 && pasted.iter().all(|row| row.len() == pasted.len()) {
        return pasted;
    }
    lines().filter(|line| !line.trim().is_empty()).map(split_row).collect()
}

/// The cells of a typed row. Nothing between two commas is a blank.
pub(crate) fn split_row(row: &str) -> Vec<&str> {
    let mut cells = Vec::new();
    for field in row.split([',', ';']).map(str::trim) {
        if field.is_empty() {
            cells.push(field);
        }
        cells.extend(field.split_whitespace().map(unquoted));
    }
    cells
}

fn unquoted(cell: &str) -> &str {
    let inside = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(cell)
}
