//! Boards as people type them.

use super::{Board, BoardError, parse_cell};
use std::str::FromStr;

/// Rows end at a line break or `/`. Spaces, tabs, commas or semicolons separate cells.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        let lines = || text.split(['\n', '\r', '/']);
        let rows = spreadsheet_rows(lines()).unwrap_or_else(|| {
            let rows = lines().filter(|line| !line.trim().is_empty());
            rows.map(|row| Board::split_row(row).collect()).collect()
        });
        Board::from_rows(&rows, |cell| parse_cell(cell))
    }
}

/// A square pasted from a spreadsheet, where nothing between two tabs is a blank.
fn spreadsheet_rows<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Vec<Vec<&'a str>>> {
    let lines = lines.filter(|line| !line.is_empty());
    let rows: Vec<Vec<_>> =
        lines.map(|line| line.split('\t').map(|cell| unquoted(cell.trim())).collect()).collect();
    let square = rows.len() > 1 && rows.iter().all(|row| row.len() == rows.len());
    square.then_some(rows)
}

impl Board {
    /// The cells of a typed row. Nothing between two commas is a blank.
    pub(crate) fn split_row(row: &str) -> impl Iterator<Item = &str> {
        let fields = row.split([',', ';']).map(str::trim);
        fields
            .flat_map(|field| field.split_whitespace().chain(field.is_empty().then_some("")))
            .map(unquoted)
    }
}

fn unquoted(cell: &str) -> &str {
    let inside = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(cell)
}
