//! A CSV file as a spreadsheet saves it, whose cells can be changed without touching any other
//! byte. A CSV crate would write it back with its own quoting, line ends and encoding.

use crate::text::{self, FileError};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::{
    fmt::Display,
    ops::Range,
    path::{Path, PathBuf},
};

const MAX_MIB: u64 = 8;
const MAX_LINES: usize = 200_000;
/// More than a spreadsheet can save.
const MAX_COLUMNS: usize = 20_000;
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Titles and empty rows may stand above the header, but not without end.
const MAX_ROWS_ABOVE_HEADER: usize = 100;

pub(super) struct Sheet {
    path: PathBuf,
    text: String,
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    pub delimiter: char,
    /// Where each cell stands in the text, with its quotes.
    rows: Vec<Vec<Range<usize>>>,
    pub header: usize,
}

/// A new value for a cell.
pub(super) struct Edit {
    pub row: usize,
    pub column: usize,
    pub value: String,
}

impl Sheet {
    /// Finds the delimiter and the header: the first row that `is_header` accepts. `expected` is
    /// the error if there is none.
    pub fn load(
        path: &Path,
        is_header: impl Fn(&Sheet, usize) -> bool,
        expected: &str,
    ) -> Result<Sheet, FileError> {
        let bytes = text::read(path, MAX_MIB)?;
        check_size(&text::source(&bytes), path)?;
        let mut readings = Vec::new();
        let mut first_error = None;
        for delimiter in DELIMITERS {
            match Sheet::parse(path, &bytes, delimiter) {
                Ok(sheet) => {
                    let mut rows = 0..sheet.rows.len().min(MAX_ROWS_ABOVE_HEADER);
                    if let Some(header) = rows.find(|&row| is_header(&sheet, row)) {
                        readings.push(Sheet { header, ..sheet });
                    }
                }
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        // With the wrong delimiter, decimal commas can still make something like a table.
        let widest = readings.into_iter().max_by_key(|sheet| sheet.width(sheet.header));
        widest.ok_or_else(|| first_error.unwrap_or(FileError::new(path, expected)))
    }

    fn parse(path: &Path, bytes: &[u8], delimiter: char) -> Result<Sheet, FileError> {
        let (text, encoding) = text::decode_as_saved(bytes);
        let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let mut rows = Vec::new();
        let mut row = Vec::new();
        let mut start = 0;
        let mut quoted = false;
        for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
            // A quote in the middle of an unquoted cell is only text.
            if c == '"' && text[start..].trim_start_matches(' ').starts_with('"') {
                quoted = !quoted;
            } else if !quoted && (c == delimiter || c == '\n' || c == '\r') {
                row.push(start..at);
                start = at + 1;
                if c != delimiter {
                    row.shrink_to_fit();
                    rows.push(std::mem::take(&mut row));
                } else if row.len() >= MAX_COLUMNS {
                    // Line ends in quotes can spread a row over many short lines.
                    return Err(too_wide(path, line_at(&text, row[0].start)));
                }
            }
        }
        if quoted {
            let error = FileError::new(path, "a quote on this line is never closed");
            return Err(error.at(line_at(&text, start), 1));
        }
        let byte_order_mark = bytes[..mark_length].into();
        Ok(Sheet { path: path.into(), text, encoding, byte_order_mark, delimiter, rows, header: 0 })
    }

    /// The rows after this one.
    pub fn below(&self, row: usize) -> Range<usize> {
        row + 1..self.rows.len()
    }

    pub fn width(&self, row: usize) -> usize {
        self.rows[row].len()
    }

    pub fn line(&self, row: usize) -> usize {
        line_at(&self.text, self.rows[row][0].start)
    }

    pub fn error(&self, row: usize, cause: impl Display) -> FileError {
        FileError::new(&self.path, cause).at(self.line(row), 1)
    }

    /// The text of a cell, without quotes or padding. One that is not there is empty.
    pub fn cell(&self, row: usize, column: usize) -> String {
        let raw = self.rows[row].get(column).map_or("", |cell| self.text[cell.clone()].trim());
        match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inside) => inside.trim().replace("\"\"", "\""),
            None => raw.into(),
        }
    }

    pub fn cells(&self, row: usize) -> Vec<String> {
        (0..self.width(row)).map(|column| self.cell(row, column)).collect()
    }

    /// The file with these cells changed. Each must exist.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|edit| (edit.row, edit.column));
        let mut text = String::new();
        let mut copied = 0;
        for Edit { row, column, value } in edits {
            let cell = &self.rows[row][column];
            text += &self.text[copied..cell.start];
            let was_quoted = self.text[cell.clone()].starts_with('"');
            if was_quoted || value.contains([self.delimiter, '"', '\n']) {
                text += &in_quotes(&value);
            } else {
                text += &value;
            }
            copied = cell.end;
        }
        text += &self.text[copied..];

        let mut bytes = self.byte_order_mark.clone();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.encoding.encode(&text).0);
        }
        bytes
    }
}

/// It counts every delimiter, so that no reading of the file can take a flood of them for one cell.
fn check_size(text: &str, path: &Path) -> Result<(), FileError> {
    for (line, number) in text.lines().zip(1..) {
        if number > MAX_LINES {
            return Err(FileError::new(path, format!("more than the limit of {MAX_LINES} lines")));
        }
        if line.matches(DELIMITERS).count() >= MAX_COLUMNS {
            return Err(too_wide(path, number));
        }
    }
    Ok(())
}

fn too_wide(path: &Path, line: usize) -> FileError {
    FileError::new(path, format!("more than the limit of {MAX_COLUMNS} cells in a row")).at(line, 1)
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].replace("\r\n", "\n").matches(['\n', '\r']).count() + 1
}

/// The decimal mark in `1,000.00` or `100,000`. Both systems write decimals, and Moodle can be set
/// to write three, so it is always the last mark.
pub(super) fn decimal_mark(cell: &str) -> Option<char> {
    cell.chars().rfind(|c| matches!(c, '.' | ','))
}

pub(super) fn number(cell: &str) -> Option<f64> {
    if !cell.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (whole, decimals) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let whole = whole.replace(['.', ',', ' ', '\'', '\u{a0}', '\u{202f}'], "");
    let value: f64 = format!("{whole}.{decimals}").parse().ok()?;
    if value.is_finite() { Some(value) } else { None }
}

/// Whether a number such as `1,000` could have decimals or thousands.
pub(super) fn may_be_thousands(cell: &str) -> bool {
    cell.rsplit_once(['.', ',']).is_some_and(|(_, digits)| digits.len() == 3)
}

/// `101` for an id that a spreadsheet took for a number and saved as `101.0`.
pub(super) fn without_zero_decimals(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if whole.parse::<u64>().is_ok() => whole,
        _ => cell,
    }
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// Text that is one cell whichever delimiter a spreadsheet expects.
pub(super) fn quoted_if_needed(text: &str) -> String {
    let needs_quotes = text.contains(DELIMITERS) || text.contains(['"', '\n', '\r']);
    if needs_quotes { in_quotes(text) } else { text.into() }
}

/// Text that a spreadsheet will not run as a formula. Control characters are gone already.
pub(super) fn escape_formula(text: &str) -> String {
    let risky = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if risky { format!("'{text}") } else { text.into() }
}
