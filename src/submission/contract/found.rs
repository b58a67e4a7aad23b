//! A binding that was found by trying calls, and what a language's explorer lists for that search.

use super::is_named_as_the_move;
use crate::{Direction, Profile};
use serde::Deserialize;

/// Something that has functions, and perhaps the board: the file itself, an object, or a class.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Owner {
    /// As an adapter reaches it, or makes one.
    pub code: String,
    /// Its class's name. It is empty for a script's own top level.
    pub name: String,
    /// Each question gets a new one.
    pub is_made: bool,
    /// Its constructor is given stand-ins.
    pub is_improvised: bool,
    /// For one that lasts: the flags to set back, each with its first value.
    pub flags: Vec<(String, bool)>,
    pub functions: Vec<Callable>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(crate) struct Callable {
    pub name: String,
    /// The type of each parameter that it must be given. That is empty where the language does not say.
    pub types: Vec<String>,
}

/// A member of an enum, or a variable that holds a word or a number.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Constant {
    pub code: String,
    /// Its enum, if it has one.
    pub group: String,
}

/// A parameter, a global or a field that may hold the board.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Place {
    /// From its owner, with dots. It is empty for a parameter.
    pub path: String,
    /// What it holds at first. The size is 0 if that is no board yet.
    pub form: Form,
    pub size: usize,
    /// What stands for a blank, if 0 does not.
    pub blank: Option<String>,
    /// If tiles are objects: the field that may be their value.
    pub value: Option<String>,
    /// If a blank cell has no such object, so that tiles must be made: all their fields that hold numbers.
    pub fields: Vec<String>,
}

impl Place {
    pub fn is_passed(&self) -> bool {
        self.path.is_empty()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    #[default]
    Rows,
    Flat,
    Array,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Argument {
    Board,
    Number(i64),
    Word(String),
    /// With its place in the explorer's list.
    Constant(usize, String),
}

/// Where the board is after the move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    InPlace,
    Result,
    /// By an index or a quoted key.
    PartOfResult(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub owner: Owner,
    /// The function that starts its game, if nothing moves until that is called.
    pub set_up: Option<String>,
    pub place: Place,
    /// The fields in which a tile has its two indices, if it must be told them.
    pub indices: Option<[String; 2]>,
    pub has_exponents: bool,
    pub merges: bool,
    /// In the order of [`Direction::LISTED`].
    pub calls: Vec<(Callable, Vec<Argument>)>,
    pub outcome: Outcome,
    /// The contract can read its result as it is, with any score.
    pub is_plain: bool,
}

impl Found {
    /// Whether the contract would make this very call.
    pub fn is_the_contracts(&self) -> bool {
        let (function, arguments) = &self.calls[0];
        let is_called_so = match &arguments[..] {
            [Argument::Board, Argument::Word(word)] => word == "left",
            // Where parameters have types, the contract passes an enum too.
            [Argument::Board, Argument::Constant(_, code)] => {
                code.eq_ignore_ascii_case(&format!("{}.left", function.types[1]))
            }
            _ => false,
        };
        self.is_plain && is_called_so && is_named_as_the_move(&function.name, Profile::Classic)
    }

    /// Whether the code may fail only because of what we made up for it.
    pub fn is_improvised(&self) -> bool {
        self.owner.is_improvised || self.place.value.is_some() || self.place.blank.is_some()
    }

    /// What its adapter declares, with each value as JSON.
    pub fn declarations(&self) -> impl Iterator<Item = (&'static str, String)> {
        let detect = || String::from("\"detect\"");
        let mut all = vec![("spawns_on_move", detect())];
        if self.place.size > 0 {
            all.push(("sizes", format!("[{}]", self.place.size)));
        }
        if self.is_plain {
            all.push(("result", detect()));
        }
        all.into_iter()
    }

    pub fn needs_the_result(&self) -> bool {
        self.is_plain || self.outcome != Outcome::InPlace
    }

    /// For tiles that are objects: the names of the fields to set, in quotes, with the value first.
    pub fn tile_fields(&self) -> Option<String> {
        let names = [self.place.value.as_ref()?].into_iter().chain(self.indices.iter().flatten());
        Some(Vec::from_iter(names.map(|name| format!("{name:?}"))).join(", "))
    }

    /// Each direction's name, its function, and its arguments as most languages write them.
    pub fn written_calls(
        &self,
        board: &str,
    ) -> impl Iterator<Item = (&'static str, &Callable, Vec<String>)> {
        let written = move |argument: &Argument| match argument {
            Argument::Board => board.into(),
            Argument::Number(number) => number.to_string(),
            Argument::Word(word) => format!("{word:?}"),
            Argument::Constant(_, code) => code.clone(),
        };
        let each = Direction::LISTED.into_iter().zip(&self.calls);
        each.map(move |(way, (function, arguments))| {
            (way.name(), function, arguments.iter().map(written).collect())
        })
    }

    /// On one line, as `Game.move("left") and so on, with the board in Game.grid`.
    pub fn describe(&self) -> String {
        let within = |name: &str| match self.owner.name.as_str() {
            "" => name.into(),
            owner => format!("{owner}.{name}"),
        };
        let calls = self.written_calls("board").map(|(_, function, arguments)| {
            let arguments = Vec::from_iter(arguments.iter().map(|it| without_scope(it)));
            format!("{}({})", function.name, arguments.join(", "))
        });
        let mut text = within(&Vec::from_iter(calls).join(", "));
        text += " for left, right, up, down";
        text.extend(self.set_up.iter().map(|name| format!(", after {name}()")));
        if !self.place.is_passed() {
            text += &format!("; the board is {}", within(&self.place.path));
        }
        text.extend(self.place.value.iter().map(|name| format!("; a tile's number is its {name}")));
        text += match self.place.form {
            Form::Rows => "",
            Form::Flat => "; flat",
            Form::Array => "; a NumPy array",
        };
        text + if self.has_exponents { "; cells hold exponents" } else { "" }
    }
}

/// `Way.LEFT` for `submission.Way.LEFT`, or for `edu.school.Way.LEFT`.
fn without_scope(code: &str) -> &str {
    let start = code.rmatch_indices('.').nth(1).map_or(0, |(at, _)| at + 1);
    code[start..].trim_start_matches("submission.")
}
