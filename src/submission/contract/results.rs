//! What a returned value is.

use crate::{
    candidate::{
        RawBoard, Reply,
        protocol::{self, ROWS, TRUTH},
    },
    engine::Notation,
};
use serde_json::{Map, Value};

/// A runner puts the name of an object's type under this key.
const TYPE: &str = "#type";
/// Without a board among them, more values than this are a board gone wrong.
const MOST_PARTS: usize = 3;

/// What a move's result says. A board is the new board, a number is the score, and a boolean says
/// whether anything moved: alone, in a list or in a record. The first of each counts.
pub(super) fn of_move(result: &Value, notation: Notation) -> Result<Reply, String> {
    let mut reply = Reply::default();
    match result {
        Value::Array(parts) if is_a_list_of_parts(parts) => {
            // A list of numbers may be a place, or the tiles that merged.
            for part in parts.iter().filter(|part| !part.is_array() || is_a_board(part)) {
                // Among other things, a part that means nothing here is the author's own business.
                let said = of_move(part, notation).unwrap_or_default();
                reply.board = reply.board.or(said.board);
                reply.score = reply.score.or(said.score);
                reply.moved = reply.moved.or(said.moved);
            }
        }
        Value::Array(_) => reply.board = Some(board(result, notation)?),
        Value::Object(fields) => return of_record(fields, notation),
        Value::Bool(moved) => reply.moved = Some(*moved),
        Value::Number(_) => reply.score = number(result, "the score")?,
        Value::Null | Value::String(_) => {}
    }
    Ok(reply)
}

/// `None` if the contract cannot read it.
pub(crate) fn has_a_board(result: &Value) -> Option<bool> {
    Some(of_move(result, Notation::Decimal).ok()?.board.is_some())
}

fn is_a_board(value: &Value) -> bool {
    value.as_array().is_some_and(|rows| !rows.is_empty() && rows.iter().all(Value::is_array))
}

fn is_a_list_of_parts(items: &[Value]) -> bool {
    let is_short = items.len() <= MOST_PARTS && !items.iter().any(Value::is_array);
    items.iter().any(is_a_board) || (is_short && !items.iter().all(Value::is_null))
}

/// `board`, `score` and `moved`, or else fields of the right kind with much the same names.
fn of_record(fields: &Map<String, Value>, notation: Notation) -> Result<Reply, String> {
    let like = |is_it: fn(&str, &Value) -> bool| {
        let mut all = fields.iter();
        all.find(|(name, value)| is_it(&name.to_lowercase().replace('_', ""), value)).map(|it| it.1)
    };
    let mut reply = Reply {
        board: protocol::field(fields, "board", ROWS, |it| protocol::rows(it, notation))?,
        score: protocol::field(fields, "score", "a whole number", protocol::integer)?,
        moved: protocol::field(fields, "moved", TRUTH, protocol::truth)?,
        ..Reply::default()
    };
    if reply.board.is_none() {
        let is_named = |name: &str, value: &Value| {
            is_a_board(value) && ["board", "grid", "matrix"].iter().any(|it| name.contains(it))
        };
        let is_square = |_: &str, value: &Value| {
            is_a_board(value) && value.as_array().map(Vec::len) == value[0].as_array().map(Vec::len)
        };
        let found = like(is_named).or_else(|| like(is_square));
        reply.board = found.and_then(|rows| protocol::rows(rows, notation));
    }
    reply.score = reply.score.or_else(|| like(is_the_moves_score).and_then(protocol::integer));
    reply.moved = reply.moved.or_else(|| like(says_if_moved)?.as_bool());
    if reply != Reply::default() || fields.values().all(Value::is_null) {
        return Ok(reply);
    }
    let found = match fields.get(TYPE).and_then(Value::as_str) {
        Some(name) => format!("a {name}"),
        None => format!("a record of {}", Vec::from_iter(fields.keys().cloned()).join(", ")),
    };
    Err(format!("return any of the board, the score and whether it moved, not {found:.200}"))
}

fn is_the_moves_score(name: &str, value: &Value) -> bool {
    value.is_number()
        && ["score", "points", "gain"].iter().any(|word| name.contains(word))
        && !["total", "new", "best", "high", "max"].iter().any(|word| name.starts_with(word))
}

fn says_if_moved(name: &str, value: &Value) -> bool {
    let starts = ["", "has", "is", "did", "any", "board", "grid"];
    let is_it = |rest: &str| ["move", "moved", "change", "changed"].contains(&rest);
    value.is_boolean() && starts.iter().any(|start| name.strip_prefix(start).is_some_and(is_it))
}

pub(super) fn board(value: &Value, notation: Notation) -> Result<RawBoard, String> {
    protocol::rows(value, notation)
        .ok_or_else(|| format!("the board must be {ROWS}, not {:.200}", value.to_string()))
}

pub(super) fn number(value: &Value, what: &str) -> Result<Option<i64>, String> {
    match protocol::integer(value) {
        None if !value.is_null() => {
            Err(format!("{what} must be a whole number, not {:.200}", value.to_string()))
        }
        number => Ok(number),
    }
}

/// A query's answer, as an `if` would take it.
pub(super) fn is_yes(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(yes) => *yes,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(_) => true,
    }
}

/// How to take the result of code that was not written for the contract.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Meaning {
    #[default]
    AsTheContractSays,
    /// The number is the score, or negative if nothing moved.
    ScoreOrBlocked,
    /// The number is 0 unless something moved.
    NumberForMoved,
    NumberIsNoScore,
    /// The boolean says that nothing moved.
    BooleanForBlocked,
}

impl Meaning {
    /// From the replies for a tile that slides one step, for one that is blocked, and for a pair.
    pub fn shown_by([slid, blocked, merged]: &[Reply; 3]) -> Meaning {
        let is_set = |reply: &Reply| reply.score.is_some_and(|number| number != 0);
        // No move scores 1.
        let has_a_one = [slid, blocked, merged].iter().any(|reply| reply.score == Some(1));
        if has_a_one && is_set(slid) && !is_set(blocked) && is_set(merged) {
            Meaning::NumberForMoved
        } else if has_a_one {
            Meaning::NumberIsNoScore
        } else if blocked.score.is_some_and(|number| number < 0) {
            Meaning::ScoreOrBlocked
        } else if (slid.moved, blocked.moved) == (Some(false), Some(true)) {
            Meaning::BooleanForBlocked
        } else {
            Meaning::AsTheContractSays
        }
    }

    pub(super) fn apply(self, reply: &mut Reply) {
        let number = reply.score;
        match self {
            Meaning::AsTheContractSays => {}
            Meaning::ScoreOrBlocked => {
                reply.moved = number.map(|number| number >= 0);
                reply.score = number.map(|number| number.max(0));
            }
            Meaning::NumberForMoved => {
                reply.moved = reply.moved.or(number.map(|number| number != 0));
                reply.score = None;
            }
            Meaning::NumberIsNoScore => reply.score = None,
            Meaning::BooleanForBlocked => reply.moved = reply.moved.map(|blocked| !blocked),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_result_is_read_by_the_kinds_of_its_parts() {
        let rows = json!([[2, 0], [0, 0]]);
        for (result, expected) in [
            (json!(null), Some((false, None, None))),
            (json!(4.0), Some((false, Some(4), None))),
            (json!([true, 4]), Some((false, Some(4), Some(true)))),
            (json!([rows, [0, 1], false, true]), Some((true, None, Some(false)))),
            (json!({"newGrid": rows, "points": 8, "totalScore": 9}), Some((true, Some(8), None))),
            (json!({"did_move": true, "path": [[0, 1]]}), Some((false, None, Some(true)))),
            (json!([null, null]), None),
            (json!([2, 0, 0, 0]), None),
            (json!([[2, 0], null]), None),
            (json!({"#type": "zip"}), None),
            (json!({"board": 7}), None),
        ] {
            let read = of_move(&result, Notation::Decimal).ok();
            assert_eq!(
                read.map(|it| (it.board.is_some(), it.score, it.moved)),
                expected,
                "{result}"
            );
        }
    }
}
