//! The case file format.

use super::{Case, Claim, Query};
use crate::{
    engine::{Board, BoardError, Cell, Notation, parse_cell},
    spec::Rule,
    text::yaml::{Entries, Map, Mapping, Scalar, choice},
};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::{collections::HashSet, fmt, path::Path, sync::Arc};

// An alias repeats a value at no cost in file size, so the length of each value has a limit.
const MAX_NAME: usize = 1000;
const MAX_BOARD_TEXT: usize = 32 << 10;
const MAX_CELL_TEXT: usize = 64;

pub(super) struct File(pub Arc<Path>);

impl Mapping for File {
    type Value = Vec<Case>;
    const WHAT: &str = "a file that starts with `cases:`";
    const KEYS: &[&str] = &["cases", "format"];

    fn read<'de, A: MapAccess<'de>>(self, mut entries: Entries<A>) -> Result<Vec<Case>, A::Error> {
        let mut cases = None;
        while let Some(key) = entries.key()? {
            match key {
                "format" => entries.format()?,
                _ => cases = Some(entries.map.next_value_seed(Any(List(&self.0)))?),
            }
        }
        cases.ok_or_else(|| de::Error::custom("the key `cases` is missing"))
    }
}

/// Lets a visitor see a list or a text, whichever is there.
struct Any<V>(V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Any<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<V::Value, D::Error> {
        source.deserialize_any(self.0)
    }
}

struct List<'a>(&'a Arc<Path>);

impl<'de> Visitor<'de> for List<'_> {
    type Value = Vec<Case>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cases, each starting with `- name:`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Case>, A::Error> {
        let (mut cases, mut names) = (Vec::new(), HashSet::new());
        while let Some(case) = list.next_element_seed(Map(Entry(self.0, &mut names)))? {
            cases.push(case);
        }
        if cases.is_empty() {
            Err(de::Error::custom("the list of cases is empty"))
        } else {
            Ok(cases)
        }
    }
}

/// One case: its file, and the names taken so far.
struct Entry<'a>(&'a Arc<Path>, &'a mut HashSet<String>);

impl Mapping for Entry<'_> {
    type Value = Case;
    const WHAT: &'static str = "a case, with the keys `name`, `move`, `before` and `after`";
    const KEYS: &'static [&'static str] = &[
        "name",
        "rule",
        "move",
        "before",
        "after",
        "score",
        "board",
        "is_full",
        "has_moves_left",
        "won",
    ];

    fn read<'de, A: MapAccess<'de>>(self, mut entries: Entries<A>) -> Result<Case, A::Error> {
        let (mut name, mut rule, mut direction, mut score) = (None, None, None, None);
        let (mut before, mut after, mut board, mut answers) = (None, None, None, Vec::new());
        let mut hex = false;
        while let Some(key) = entries.key()? {
            match key {
                "name" => name = Some(entries.scalar(|text| unique_name(text, self.1))?),
                "rule" => rule = Some(entries.scalar(parse_rule)?),
                "move" => direction = Some(entries.scalar(str::parse)?),
                "score" => score = Some(entries.scalar(parse_score)?),
                "before" => before = Some(entries.map.next_value_seed(Any(Rows(&mut hex)))?),
                "after" => after = Some(entries.map.next_value_seed(Any(Rows(&mut hex)))?),
                "board" => board = Some(entries.map.next_value_seed(Any(Rows(&mut hex)))?),
                _ => {
                    let said = entries.scalar(parse_truth)?;
                    let query = Query::ALL.into_iter().find(|query| query.name() == key);
                    answers.extend(query.map(|query| (query, said)));
                }
            }
        }
        let fail = |cause: &str| <A::Error as de::Error>::custom(cause);
        let missing = |key| fail(&format!("this case has no `{key}`"));
        let name = name.ok_or_else(|| missing("name"))?;
        let about_a_move = before.is_some() || after.is_some() || direction.is_some();
        let about_a_state = board.is_some() || !answers.is_empty();
        let (board, claim) = if !about_a_state {
            let direction = direction.ok_or_else(|| missing("move"))?;
            let before = before.ok_or_else(|| missing("before"))?;
            let after = after.ok_or_else(|| missing("after"))?;
            if before.size() != after.size() {
                let (before, after) = (before.size(), after.size());
                return Err(fail(&format!("`before` has {before} rows, but `after` has {after}")));
            }
            (before, Claim::Move { direction, after, rule, score })
        } else if about_a_move || rule.is_some() || score.is_some() {
            return Err(fail(
                "a case is either a move (`move`, `before`, `after`) \
                 or an end state (`board` with `is_full`, `has_moves_left` or `won`), not both",
            ));
        } else if answers.is_empty() {
            return Err(missing("is_full`, `has_moves_left` or `won"));
        } else {
            (board.ok_or_else(|| missing("board"))?, Claim::State(answers))
        };
        let notation = if hex { Notation::Hex } else { Notation::Decimal };
        Ok(Case { name, file: self.0.clone(), board, claim, notation })
    }
}

fn unique_name(text: &str, taken: &mut HashSet<String>) -> Result<String, String> {
    let name = text.trim();
    if name.is_empty() || name.len() > MAX_NAME {
        Err(format!("a name has 1 to {MAX_NAME} bytes"))
    } else if taken.insert(name.into()) {
        Ok(name.into())
    } else {
        Err(format!("duplicate name: an earlier case is also called {name:?}"))
    }
}

fn parse_rule(text: &str) -> Result<Rule, String> {
    let names = &Rule::NAMES[..Rule::ALL.len()];
    Ok(Rule::ALL[choice("rule", &text.trim().replace([' ', '_'], "-"), names)?])
}

fn parse_score(text: &str) -> Result<u64, String> {
    let score = match text.trim().split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u64::from_str_radix(digits, 16),
        _ => text.trim().parse(),
    };
    score.map_err(|_| format!("a score is a whole number, 0 or more, not {text:?}"))
}

fn parse_truth(text: &str) -> Result<bool, String> {
    Ok(choice("answer", text, &["true", "yes", "false", "no"])? < 2)
}

/// A board: a block of text, or a list of rows. It notes whether the author wrote hex.
struct Rows<'a>(&'a mut bool);

impl<'de> Visitor<'de> for Rows<'_> {
    type Value = Board;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a board: `|` and then one row on each line, or a list of rows")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Board, E> {
        if text.len() > MAX_BOARD_TEXT {
            return Err(E::custom("this text is too long for a board of at most 32 by 32"));
        }
        *self.0 |= text.contains(['x', 'X']);
        text.parse().map_err(|error| match error {
            BoardError::Size(1) => E::custom(format!(
                "{error}; put `|` before the rows, and start them all in the same column"
            )),
            _ => E::custom(error),
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Board, A::Error> {
        let mut rows = Vec::new();
        while let Some(row) = list.next_element_seed(Any(Row(self.0)))? {
            push_bounded(&mut rows, row, "rows")?;
        }
        Board::from_rows(&rows, |&cell| Ok(cell)).map_err(de::Error::custom)
    }
}

/// One row of a list: a list of cells, or a text.
struct Row<'a>(&'a mut bool);

impl Row<'_> {
    fn cell(&mut self, text: &str) -> Result<Cell, String> {
        if text.len() > MAX_CELL_TEXT {
            return Err("this text is too long for a cell".into());
        }
        *self.0 |= text.contains(['x', 'X']);
        parse_cell(text).map_err(|error| error.to_string())
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = Vec<Cell>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row such as [2, 2, .]")
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Vec<Cell>, E> {
        let mut cells = Vec::new();
        for cell in Board::split_row(text) {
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
