//! The line protocol as text: one JSON object each way. `docs/protocol.md` describes it.

use super::{
    Offer, Query, Question, RawBoard, Reply,
    raw::{MAX_SIDE, RawCell, hex_text},
};
use crate::{
    engine::{Board, Notation, value_of},
    spec::{Goal, Profile, Share},
    text::suggest,
};
use serde::{
    Deserialize,
    de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Map, Value};
use std::fmt::{self, Write};

const VERSION: u64 = 1;
const MAX_NOTES: usize = 4;

pub(crate) fn hello(profile: Profile) -> String {
    format!("{{\"id\":0,\"op\":\"hello\",\"protocol\":{VERSION},\"profile\":\"{profile}\"}}\n")
}

/// Keys come in a fixed order and without spaces, so that an adapter needs no JSON parser.
pub(crate) fn request(id: u64, question: Question<'_>, notation: Notation) -> String {
    let mut line = String::with_capacity(64 + 8 * question.board().cells().len());
    let _ = write!(line, "{{\"id\":{id},\"op\":\"{}\",", question.name());
    match question {
        Question::Move(_, direction) => line.extend(["\"direction\":\"", direction.name(), "\","]),
        Question::Play(_, steps) => {
            let names: Value = steps.iter().map(|step| step.name()).collect();
            let _ = write!(line, "\"steps\":{names},");
        }
        _ => {}
    }
    line.push_str("\"board\":");
    for (r, row) in question.board().rows().enumerate() {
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
                Notation::Decimal => drop(write!(line, "{}", value_of(cell))),
            }
        }
    }
    line + "]]}\n"
}

/// Reads `line` as each kind of reply would be read. It is for this project's own fuzz target.
#[cfg(feature = "arbitrary")]
#[doc(hidden)]
pub fn __read_reply(line: &[u8], notation: Notation) -> Option<Reply> {
    let _ = Message::parse(line, notation).map(|message| (message.error(), message.into_offer()));
    Message::parse(line, notation)?.into_reply(notation).ok()
}

/// A line from the candidate that has an `id`.
pub(crate) struct Message {
    pub id: Value,
    /// How many bytes of stray output stand before it on its line.
    pub offset: usize,
    board: Option<RawBoard>,
    fields: Map<String, Value>,
}

impl Message {
    /// `None` if the line is only stray output.
    pub fn parse(line: &[u8], notation: Notation) -> Option<Message> {
        let braces = (0..line.len()).filter(|&at| line[at] == b'{');
        braces.take(16).find_map(|offset| {
            let read = |quick_board| {
                let mut source = serde_json::Deserializer::from_slice(&line[offset..]);
                let fields =
                    (&mut source).deserialize_map(Fields { notation, quick_board }).ok()?;
                source.end().ok().map(|()| fields)
            };
            let (board, mut fields) = read(true).or_else(|| read(false))?;
            // A request with something printed before it is debug output.
            if offset > 0 && fields.contains_key("op") {
                return None;
            }
            Some(Message { id: fields.remove("id")?, offset, board, fields })
        })
    }

    /// The candidate's own account of a failure.
    pub fn error(&self) -> Option<String> {
        let error = self.fields.get("error").filter(|error| !error.is_null())?;
        Some(error.as_str().map_or_else(|| error.to_string(), String::from))
    }

    /// Whether one of our runners says that the error is a wrong form of function or of result,
    /// and not something that the code threw.
    pub fn breaks_contract(&self) -> bool {
        self.fields.get("breaks_contract") == Some(&Value::Bool(true))
    }

    /// Whether one of our runners says that the error is the adapter's, and not the submission's.
    pub fn blames_adapter(&self) -> bool {
        self.fields.get("blames_adapter") == Some(&Value::Bool(true))
    }

    /// Adds what one of our runners says about an exception.
    pub fn add_particulars(&self, failure: &mut super::Failure) {
        failure.location =
            self.fields.get("location").and_then(|it| Deserialize::deserialize(it).ok());
        failure.lacks_a_part = self.fields.get("lacks_a_part") == Some(&Value::Bool(true));
    }

    /// The loop that one of our runners is in, when it was asked for that.
    pub fn loop_head(&self) -> Option<super::Location> {
        Deserialize::deserialize(self.fields.get("loop")?).ok()
    }

    pub fn into_offer(self) -> Result<Offer, String> {
        #[derive(Deserialize)]
        struct Hello {
            protocol: Option<Value>,
            sizes: Option<Vec<usize>>,
            max_tile: Option<u64>,
            abilities: Option<Vec<String>>,
            goal: Option<u64>,
            ends_at_win: Option<bool>,
            fours: Option<f64>,
            // Only our runners send these.
            may_spawn: Option<bool>,
            runner_notes: Option<Vec<String>>,
        }
        let hello = Hello::deserialize(self.fields).map_err(|error| {
            format!(
                "`sizes` lists numbers, `max_tile`, `goal` and `fours` are numbers, `ends_at_win` is true or \
                 false, and `abilities` lists names: {error}"
            )
        })?;
        match hello.protocol {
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
        let valid = |sizes: &Vec<usize>| sizes.iter().any(|&size| Board::empty(size).is_ok());
        if !hello.sizes.as_ref().is_none_or(valid) {
            return Err("it declares no size from 2 to 32".into());
        }
        let mut offer = Offer {
            sizes: hello.sizes,
            max_tile: hello.max_tile,
            goal: hello.goal.map(Goal::new).transpose()?,
            ends_at_win: hello.ends_at_win.unwrap_or(false),
            fours: hello.fours.map(Share::new).transpose()?,
            may_spawn: hello.may_spawn.unwrap_or(false),
            warnings: hello
                .runner_notes
                .iter()
                .flatten()
                .take(MAX_NOTES)
                .map(|note| format!("{note:.600}"))
                .collect(),
            ..Offer::default()
        };
        for ability in hello.abilities.unwrap_or_default() {
            match (ability.as_str(), Query::ALL.into_iter().find(|query| query.name() == ability)) {
                (_, Some(query)) => offer.queries.push(query),
                ("spawn", _) => offer.spawn = true,
                ("spawns_on_move", _) => offer.spawns_on_move = true,
                ("play", _) => offer.play = true,
                // These are checked whenever a reply has them, so declaring them is harmless.
                ("move" | "score" | "moved", _) => {}
                _ => {
                    let known =
                        ["spawn", "spawns_on_move", "is_full", "has_moves_left", "won", "play"];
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
        let reply = read_reply(&self.fields, notation)?;
        Ok(Reply { board: self.board.or(reply.board), ..reply })
    }
}

fn read_reply(fields: &Map<String, Value>, notation: Notation) -> Result<Reply, String> {
    let integer = |value: &Value| value.as_i64().or_else(|| whole(value.as_f64()?));
    let truth = |value: &Value| {
        value.as_bool().or_else(|| Some(integer(value).filter(|n| n & !1 == 0)? == 1))
    };
    let board = |value: &Value| Rows(notation).deserialize(value).ok();
    let mut states = Vec::new();
    for state in field(fields, "states", "a list", Value::as_array)?.into_iter().flatten() {
        states
            .push(read_reply(state.as_object().ok_or("each state must be an object")?, notation)?);
    }
    Ok(Reply {
        board: field(fields, "board", "a list of rows", board)?,
        score: field(fields, "score", "a whole number", integer)?,
        moves: field(fields, "moves", "a whole number", integer)?,
        moved: field(fields, "moved", "true or false", truth)?,
        answer: field(fields, "answer", "true or false", truth)?,
        won: field(fields, "won", "true or false", truth)?,
        has_moves_left: field(fields, "has_moves_left", "true or false", truth)?,
        states,
        output: String::new(),
    })
}

/// A field that is absent or null is `None`. One of the wrong type is an error.
fn field<'a, T>(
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
fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64)
}

/// A reply's fields. The board, which is nearly all of the text, is read without building a
/// `Value` for each cell; if it is no list of lists, the line is read again without that shortcut.
struct Fields {
    notation: Notation,
    quick_board: bool,
}

impl<'de> Visitor<'de> for Fields {
    type Value = (Option<RawBoard>, Map<String, Value>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut board, mut fields) = (None, Map::new());
        while let Some(key) = map.next_key::<String>()? {
            if key == "board" && self.quick_board {
                board = Some(map.next_value_seed(Rows(self.notation))?);
            } else {
                fields.insert(key, map.next_value()?);
            }
        }
        Ok((board, fields))
    }
}

struct Rows(Notation);

impl<'de> DeserializeSeed<'de> for Rows {
    type Value = RawBoard;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<RawBoard, D::Error> {
        let rows = List(List(CellIn(self.0))).deserialize(source)?;
        Ok(RawBoard::from_rows(&rows, RawCell::clone))
    }
}

/// A list, of which only as much is kept as a report could show.
#[derive(Clone, Copy)]
struct List<S>(S);

impl<'de, S: DeserializeSeed<'de> + Copy> DeserializeSeed<'de> for List<S> {
    type Value = Vec<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_seq(self)
    }
}

impl<'de, S: DeserializeSeed<'de> + Copy> Visitor<'de> for List<S> {
    type Value = Vec<S::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::with_capacity(MAX_SIDE);
        while let Some(item) = list.next_element_seed(self.0)? {
            if items.len() < MAX_SIDE {
                items.push(item);
            }
        }
        Ok(items)
    }
}

/// A cell that should be a string in hex notation, and a number in decimal.
#[derive(Clone, Copy)]
struct CellIn(Notation);

impl<'de> DeserializeSeed<'de> for CellIn {
    type Value = RawCell;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<RawCell, D::Error> {
        source.deserialize_any(self)
    }
}

impl CellIn {
    fn number(self, integer: Option<i128>, written: impl Into<Value>) -> RawCell {
        match integer {
            Some(integer) if self.0 == Notation::Decimal => RawCell::from_integer(integer),
            _ => RawCell::other(written),
        }
    }
}

impl<'de> Visitor<'de> for CellIn {
    type Value = RawCell;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<RawCell, E> {
        Ok(if self.0 == Notation::Hex { RawCell::from_hex(text) } else { RawCell::other(text) })
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<RawCell, E> {
        Ok(self.number(Some(number.into()), number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<RawCell, E> {
        Ok(self.number(Some(number.into()), number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<RawCell, E> {
        Ok(self.number(whole(number).map(i128::from), number))
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<RawCell, E> {
        Ok(RawCell::other(truth))
    }

    fn visit_unit<E: de::Error>(self) -> Result<RawCell, E> {
        Ok(RawCell::other(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<RawCell, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| RawCell::other(Vec::<Value>::new()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<RawCell, A::Error> {
        IgnoredAny.visit_map(map).map(|_| RawCell::other(Map::new()))
    }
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

        let mut replies =
            lines("< ").map(|line| Message::parse(line.as_bytes(), Notation::Decimal).unwrap());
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
