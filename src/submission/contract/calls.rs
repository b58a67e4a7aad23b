//! A game in another process. A question is gone through twice: once to write down the calls that
//! it takes, which are sent together, and once more with the values that came back.

use super::results;
use crate::{
    candidate::{Query, RawBoard, player::Controls},
    engine::{Board, Direction, Notation},
};
use serde_json::Value;
use std::collections::BTreeMap;

/// The action that reaches each role, such as `call spawn board` or `member score`.
pub(super) type Actions = BTreeMap<&'static str, String>;

/// What an action gives: the result, the board that it was given, and what an adapter noted.
#[derive(Default)]
pub(super) struct Called<'a> {
    pub result: &'a Value,
    pub board: &'a Value,
    pub noted: &'a Value,
}

pub(super) struct Calls<'a> {
    actions: &'a Actions,
    /// The actions so far, each followed by a semicolon.
    pub written: String,
    /// `None` while the request is being written.
    values: Option<std::slice::Iter<'a, Value>>,
    /// The first value that made no sense.
    pub nonsense: Option<String>,
}

impl<'a> Calls<'a> {
    pub fn new(actions: &'a Actions, values: Option<&'a [Value]>) -> Calls<'a> {
        Calls {
            actions,
            written: String::new(),
            values: values.map(|it| it.iter()),
            nonsense: None,
        }
    }

    /// `None` if nothing has this role.
    pub fn call(&mut self, role: &str, direction: Option<Direction>) -> Option<Called<'a>> {
        let action = self.actions.get(role)?;
        let Some(values) = &mut self.values else {
            self.written.push_str(action);
            if let Some(direction) = direction {
                self.written.extend([" ", direction.name()]);
            }
            self.written.push(';');
            return Some(Called::default());
        };
        let value = values.next().unwrap_or_default();
        Some(Called { result: &value[0], board: &value[1], noted: &value[2] })
    }

    fn keep<T>(&mut self, read: Result<T, String>) -> Option<T> {
        read.map_err(|why| self.nonsense.get_or_insert(why)).ok()
    }

    fn number(&mut self, role: &str) -> Option<i64> {
        let value = self.call(role, None)?.result;
        self.keep(results::number(value, &format!("`{role}`")))?
    }
}

impl Controls for Calls<'_> {
    fn load(&mut self, _: &Board) {
        self.call("load", None);
    }

    /// Anything but a bare value may be the game itself, whose score is not the move's.
    fn shift(&mut self, direction: Direction) -> (Option<i64>, Option<bool>) {
        let result = self.call("move", Some(direction)).unwrap_or_default().result;
        (result.as_i64(), result.as_bool())
    }

    fn spawn(&mut self) -> Option<()> {
        self.call("spawn", None).map(drop)
    }

    fn reset(&mut self) -> Option<()> {
        self.call("reset", None).map(drop)
    }

    fn board(&mut self) -> RawBoard {
        let Called { result, board, .. } = self.call("board", None).unwrap_or_default();
        let rows = if result.is_array() || board.is_null() { result } else { board };
        let read = results::board(rows, Notation::Decimal);
        self.keep(read).unwrap_or_else(|| Board::blank(Board::MIN_SIZE).into())
    }

    fn score(&mut self) -> Option<i64> {
        self.number("score")
    }

    fn moves(&mut self) -> Option<i64> {
        self.number("moves")
    }

    fn answer(&mut self, query: Query) -> Option<bool> {
        Some(results::is_yes(self.call(query.name(), None)?.result))
    }
}
