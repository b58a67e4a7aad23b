//! A board in a case file.

use crate::{
    engine::{Board, BoardError, Cell, Notation, parse_cell, split_row},
    text::{
        Position,
        yaml::{Any, InnerPosition, Scalar},
    },
};
use serde::de::{self, SeqAccess, Visitor};
use std::fmt;

// An alias repeats a value at no cost in file size, so the length of each value has a limit.
const MAX_BOARD_TEXT: usize = 32 << 10;
const MAX_CELL_TEXT: usize = 64;

/// A board: a block of text, or a list of rows.
pub(super) struct Rows<'a> {
    /// Becomes hex if the author wrote any tile so.
    pub notation: &'a mut Notation,
    pub inner: &'a InnerPosition,
}

impl<'de> Visitor<'de> for Rows<'_> {
    type Value = Board;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a board: `|` and then one row on each line, or a list of rows")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Board, E> {
        if text.len() > MAX_BOARD_TEXT {
            return Err(E::custom("this text is too long for a board of at most 32 by 32"));
        }
        note_hex(text, self.notation);
        let error = match text.parse() {
            Ok(board) => return Ok(board),
            Err(error) => error,
        };
        if error == BoardError::Size(1) {
            let hint = "put `|` before the rows, and start them all in the same column";
            return Err(E::custom(format!("{error}; {hint}")));
        }
        if let Some(position) = Position::of_cell(text, &error) {
            self.inner.set(text, position);
        }
        Err(E::custom(error))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Board, A::Error> {
        let mut rows = Vec::new();
        while let Some(row) = list.next_element_seed(Any(Row(self.notation)))? {
            push_bounded(&mut rows, row, "rows")?;
        }
        Board::from_rows(&rows, |&cell| Ok(cell)).map_err(de::Error::custom)
    }
}

/// One row of a list: a list of cells, or a text.
struct Row<'a>(&'a mut Notation);

impl Row<'_> {
    fn cell(&mut self, text: &str) -> Result<Cell, String> {
        if text.len() > MAX_CELL_TEXT {
            return Err("this text is too long for a cell".into());
        }
        note_hex(text, self.0);
        parse_cell(text).map_err(|error| error.to_string())
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = Vec<Cell>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row such as [2, 2, .]")
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Vec<Cell>, E> {
        if text.len() > MAX_BOARD_TEXT {
            return Err(E::custom("this text is too long for a row of at most 32 cells"));
        }
        let mut cells = Vec::new();
        for cell in split_row(text) {
            push_bounded(&mut cells, self.cell(cell).map_err(E::custom)?, "cells in a row")?;
        }
        Ok(cells)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Vec<Cell>, A::Error> {
        let mut cells = Vec::new();
        while let Some(cell) = list.next_element_seed(Scalar(|text: &str| self.cell(text)))? {
            push_bounded(&mut cells, cell, "cells in a row")?;
        }
        Ok(cells)
    }
}

fn push_bounded<T, E: de::Error>(items: &mut Vec<T>, item: T, what: &str) -> Result<(), E> {
    if items.len() == Board::MAX_SIZE {
        return Err(E::custom(format!("a board has at most {} {what}", Board::MAX_SIZE)));
    }
    items.push(item);
    Ok(())
}

fn note_hex(text: &str, notation: &mut Notation) {
    if text.contains(['x', 'X']) {
        *notation = Notation::Hex;
    }
}
