//! A CSV file whose cells can be changed without touching any other byte. A CSV crate would
//! write it back with its own quoting, line ends and encoding.

use crate::text;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::ops::Range;

pub(super) struct Sheet {
    text: String,
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    pub delimiter: char,
    /// Where each cell stands in the text, with its quotes.
    rows: Vec<Vec<Range<usize>>>,
}

impl Sheet {
    /// If a quote is never closed, the error is its line.
    pub fn parse(bytes: &[u8], delimiter: char) -> Result<Sheet, usize> {
        let (encoding, mark) = text::sniff(bytes);
        let text = text::decode(bytes);
        let (mut rows, mut row, mut start, mut quoted) = (Vec::new(), Vec::new(), 0, false);
        for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
            // A quote in the middle of an unquoted cell is only text.
            if c == '"' && text[start..].trim_start_matches(' ').starts_with('"') {
                quoted = !quoted;
            } else if !quoted && (c == delimiter || c == '\n' || c == '\r') {
                row.push(start..at);
                start = at + 1;
                if c != delimiter {
                    rows.push(std::mem::take(&mut row));
                }
            }
        }
        let sheet =
            Sheet { encoding, byte_order_mark: bytes[..mark].into(), delimiter, rows, text };
        if quoted { Err(sheet.text[..start].matches('\n').count() + 1) } else { Ok(sheet) }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self, row: usize) -> usize {
        self.rows[row].len()
    }

    pub fn line(&self, row: usize) -> usize {
        self.text[..self.rows[row][0].start].matches('\n').count() + 1
    }

    /// The text of a cell, without quotes or padding. One that is not there is empty.
    pub fn cell(&self, row: usize, column: usize) -> String {
        let raw = self.rows[row].get(column).map_or("", |cell| self.text[cell.clone()].trim());
        let inside = raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inside.map_or(raw.into(), |inside| inside.trim().replace("\"\"", "\""))
    }

    /// The file with new values in one column, which are given in the order of their rows.
    pub fn with(&self, column: usize, values: &[(usize, String)]) -> Vec<u8> {
        let (mut text, mut copied) = (String::new(), 0);
        for (row, value) in values {
            let cell = &self.rows[*row][column];
            let quote =
                if self.text[cell.clone()].starts_with('"') || value.contains(self.delimiter) {
                    "\""
                } else {
                    ""
                };
            text.extend([&self.text[copied..cell.start], quote, value, quote]);
            copied = cell.end;
        }
        text += &self.text[copied..];
        let body: Vec<u8> = match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(&text).0.into(),
        };
        [&self.byte_order_mark[..], &body].concat()
    }
}
