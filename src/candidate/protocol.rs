//! The line protocol as text: one JSON object each way. `docs/protocol.md` describes it.

use super::{
    Offer, Query, Question, RawBoard, Reply,
    raw::{RawCell, hex_text, spellings},
};
use crate::{
    engine::{Board, Cell, Notation},
    spec::{Goal, Profile, Share},
    text::suggest,
};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::{fmt::Write, sync::LazyLock};

const VERSION: u64 = 1;
pub(crate) const ROWS: &str = "a list of rows";
pub(crate) const TRUTH: &str = "true or false";

pub(crate) fn hello(profile: Profile) -> String {
    format!("{{\"id\":0,\"op\":\"hello\",\"protocol\":{VERSION},\"profile\":\"{profile}\"}}\n")
}

/// Keys come in a fixed order and without spaces, so that an adapter needs no JSON parser.
pub(crate) fn request(id: u64, question: Question<'_>, notation: Notation) -> String {
    let mut line = format!("{{\"id\":{id},\"op\":\"{}\",", question.name());
    match question {
        Question::Move(_, direction) => line.extend(["\"direction\":\"", direction.name(), "\","]),
        Question::Play(_, steps) => {
            let names: Value = steps.iter().map(|step| step.name()).collect();
            let _ = write!(line, "\"steps\":{names},");
        }
        Question::Resume(_, step) => line.extend(["\"step\":\"", step.name(), "\","]),
        _ => {}
    }
    ending_with(line, question.board(), notation)
}

fn decimal_text(cell: Cell) -> &'static str {
    static DECIMAL: LazyLock<Vec<String>> = LazyLock::new(|| spellings(Notation::Decimal));
    cell.map_or("0", |tile| &DECIMAL[usize::from(tile.exponent())])
}

/// Ends a request with its board.
pub(crate) fn ending_with(mut line: String, board: &Board, notation: Notation) -> String {
    line.reserve(16 + 8 * board.cells().len());
    line.push_str("\"board\":");
    for (r, row) in board.rows().enumerate() {
        for (c, &cell) in row.iter().enumerate() {
            line.push_str(if c > 0 {
                ","
            } else if r > 0 {
                "],["
            } else {
                "[["
            });
            match notation {
                Notation::Hex => line.extend(["\"", hex_text(cell), "\""]),
                Notation::Decimal => line.push_str(decimal_text(cell)),
            }
        }
    }
    line + "]]}\n"
}

/// Reads `line` as each kind of reply would be read. It is for this project's own fuzz target.
#[cfg(feature = "arbitrary")]
#[doc(hidden)]
pub fn __read_reply(line: &[u8], notation: Notation) -> Option<Reply> {
    let _ = Message::parse(line).map(|message| (message.error(), message.into_offer()));
    Message::parse(line)?.into_reply(notation).ok()
}

/// A line from the candidate that has an `id`.
pub(crate) struct Message {
    pub id: Value,
    /// How many bytes of stray output stand before it on its line.
    pub offset: usize,
    pub fields: Map<String, Value>,
}

impl Message {
    /// `None` if the line is only stray output.
    pub fn parse(line: &[u8]) -> Option<Message> {
        let braces = (0..line.len()).filter(|&at| line[at] == b'{');
        braces.take(16).find_map(|offset| {
            let mut fields: Map<_, _> = serde_json::from_slice(&line[offset..]).ok()?;
            // A request with something printed before it is debug output.
            if offset > 0 && fields.contains_key("op") {
                return None;
            }
            Some(Message { id: fields.remove("id")?, offset, fields })
        })
    }

    /// The candidate's own account of a failure.
    pub fn error(&self) -> Option<String> {
        let error = self.fields.get("error").filter(|error| !error.is_null())?;
        Some(error.as_str().map_or_else(|| error.to_string(), String::from))
    }

    /// Whether one of our runners has set this flag. `docs/runners.md` lists them.
    pub fn says(&self, flag: &str) -> bool {
        self.fields.get(flag) == Some(&Value::Bool(true))
    }

    /// A place in the submission's source that one of our runners gives.
    pub fn place(&self, key: &str) -> Option<Box<super::Location>> {
        Deserialize::deserialize(self.fields.get(key)?).ok()
    }

    pub fn into_offer(self) -> Result<Offer, String> {
        match self.fields.get("protocol").filter(|version| !version.is_null()) {
            Some(version) if version == VERSION => {}
            Some(other) => {
                return Err(format!("it speaks protocol version {other}, not {VERSION}"));
            }
            None => {
                return Err(format!(
                    "its reply to hello lacks the version, \"protocol\":{VERSION}"
                ));
            }
        }
        let mut offer = read_limits(&self.fields)?;
        let names = |list| Vec::<String>::deserialize(list).ok();
        for ability in
            field(&self.fields, "abilities", "a list of names", names)?.unwrap_or_default()
        {
            match (ability.as_str(), Query::ALL.into_iter().find(|query| query.name() == ability)) {
                (_, Some(query)) => offer.queries.push(query),
                ("spawn", _) => offer.spawn = true,
                ("spawns_on_move", _) => offer.spawns_on_move = true,
                ("play", _) => offer.play = true,
                ("resume", _) => offer.resume = true,
                // These are checked whenever a reply has them, so declaring them is harmless.
                ("move" | "score" | "moved", _) => {}
                _ => {
                    let known = [
                        "spawn",
                        "spawns_on_move",
                        "is_full",
                        "has_moves_left",
                        "won",
                        "play",
                        "resume",
                    ];
                    return Err(format!(
                        "unknown ability {ability:?}; {}",
                        suggest(&ability, &known)
                    ));
                }
            }
        }
        Ok(offer)
    }

    pub fn into_reply(self, notation: Notation) -> Result<Reply, String> {
        read_reply(&self.fields, notation)
    }
}

/// The declarations that a hello and a source file have in common.
pub(crate) fn read_limits(fields: &Map<String, Value>) -> Result<Offer, String> {
    let sizes = field(fields, "sizes", "a list of numbers", |it| Vec::deserialize(it).ok())?;
    if sizes.as_ref().is_some_and(|all| all.iter().all(|&size| Board::empty(size).is_err())) {
        return Err("it declares no size from 2 to 32".into());
    }
    let tile = |key| field(fields, key, "a whole number", |it| u64::try_from(integer(it)?).ok());
    Ok(Offer {
        sizes,
        max_tile: tile("max_tile")?,
        goal: tile("goal")?.map(Goal::new).transpose()?,
        ends_at_win: field(fields, "ends_at_win", TRUTH, truth)?.unwrap_or(false),
        fours: field(fields, "fours", "a number", Value::as_f64)?.map(Share::new).transpose()?,
        ..Offer::default()
    })
}

fn read_reply(fields: &Map<String, Value>, notation: Notation) -> Result<Reply, String> {
    let mut states = Vec::new();
    for state in field(fields, "states", "a list", Value::as_array)?.into_iter().flatten() {
        states
            .push(read_reply(state.as_object().ok_or("each state must be an object")?, notation)?);
    }
    Ok(Reply {
        board: field(fields, "board", ROWS, |it| rows(it, notation))?,
        score: field(fields, "score", "a whole number", integer)?,
        moves: field(fields, "moves", "a whole number", integer)?,
        moved: field(fields, "moved", TRUTH, truth)?,
        answer: field(fields, "answer", TRUTH, truth)?,
        won: field(fields, "won", TRUTH, truth)?,
        has_moves_left: field(fields, "has_moves_left", TRUTH, truth)?,
        is_full: field(fields, "is_full", TRUTH, truth)?,
        states,
        output: String::new(),
    })
}

/// A field that is absent or null is `None`. One of the wrong type is an error.
pub(crate) fn field<'a, T>(
    fields: &'a Map<String, Value>,
    key: &str,
    expected: &str,
    read: impl Fn(&'a Value) -> Option<T>,
) -> Result<Option<T>, String> {
    let Some(value) = fields.get(key).filter(|value| !value.is_null()) else { return Ok(None) };
    let wrong = || format!("`{key}` must be {expected}, not {:.200}", value.to_string());
    read(value).map(Some).ok_or_else(wrong)
}

/// Array libraries write 4 as 4.0.
pub(crate) fn integer(value: &Value) -> Option<i64> {
    let whole = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 9e15);
    value.as_i64().or(whole.map(|number| number as i64))
}

pub(crate) fn truth(value: &Value) -> Option<bool> {
    match integer(value) {
        Some(number @ (0 | 1)) => Some(number == 1),
        _ => value.as_bool(),
    }
}

/// A list of lists, whose cells should be strings in hex notation, and numbers in decimal.
pub(crate) fn rows(value: &Value, notation: Notation) -> Option<RawBoard> {
    let rows: Vec<_> = value.as_array()?.iter().map(Value::as_array).collect::<Option<_>>()?;
    Some(RawBoard::from_rows(&rows, |cell| match (cell, notation, integer(cell)) {
        (Value::String(text), Notation::Hex, _) => RawCell::from_hex(text),
        (_, Notation::Decimal, Some(number)) => RawCell::from_integer(number.into()),
        _ => RawCell::other(cell.clone()),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Direction::*, candidate::Step};

    #[test]
    fn a_version_1_transcript_is_still_written_and_read_in_the_same_way() {
        let lines = |mark| {
            include_str!("../../tests/compat/protocol-1.txt")
                .lines()
                .filter_map(move |line| line.strip_prefix(mark))
        };
        let board = |text: &str| text.parse::<Board>().unwrap();
        let start = board("2 2 / . 4");
        let requests = [
            hello(Profile::Classic),
            request(1, Question::Move(&start, Left), Notation::Decimal),
            request(2, Question::Spawn(&start), Notation::Decimal),
            request(3, Question::Query(&start, Query::Won), Notation::Decimal),
            request(
                4,
                Question::Play(&start, &[Step::Shift(Up), Step::Spawn, Step::Reset]),
                Notation::Decimal,
            ),
            request(5, Question::Move(&start, Down), Notation::Hex),
        ];
        assert_eq!(
            requests.concat(),
            lines("> ").flat_map(|line| [line, "\n"]).collect::<String>()
        );

        let mut replies = lines("< ").map(|line| Message::parse(line.as_bytes()).unwrap());
        let offer = Offer {
            sizes: Some(vec![2]),
            max_tile: Some(2048),
            spawn: true,
            queries: vec![Query::Won],
            play: true,
            ..Offer::default()
        };
        assert_eq!(replies.next().unwrap().into_offer(), Ok(offer));
        let state = Reply { score: Some(0), moves: Some(0), ..Reply::board(start.clone()) };
        for expected in [
            Reply { score: Some(4), moved: Some(true), ..Reply::board(board("4 . / 4 .")) },
            Reply::board(board("2 2 / 2 4")),
            Reply { answer: Some(false), ..Reply::default() },
            Reply { states: vec![state], ..Reply::default() },
        ] {
            assert_eq!(replies.next().unwrap().into_reply(Notation::Decimal), Ok(expected));
        }
        assert_eq!(replies.next().unwrap().error().as_deref(), Some("not written yet"));
    }
}
