//! A binding that was found by trying calls, and what a language's explorer lists for that search.

use crate::Direction;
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

/// A global or a field that may hold the board.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Place {
    /// From its owner, with dots.
    pub path: String,
    /// What it holds at first. The size is 0 if that is no board yet.
    pub form: Form,
    pub size: usize,
    /// What stands for a blank, if 0 does not.
    pub blank: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    #[default]
    Rows,
    Flat,
    Array,
}

#[derive(Clone, Debug, PartialEq)]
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
    /// `None` if the board is a parameter.
    pub place: Option<Place>,
    pub form: Form,
    pub has_exponents: bool,
    pub merges: bool,
    /// In the order of [`Direction::LISTED`].
    pub calls: Vec<(Callable, Vec<Argument>)>,
    pub outcome: Outcome,
    /// The contract can read its result as it is, with any score.
    pub is_plain: bool,
}

impl Found {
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
            format!("{}({})", function.name, arguments.join(", ").replace("submission.", ""))
        });
        let mut text = within(&Vec::from_iter(calls).join(", "));
        text += " for left, right, up, down";
        text.extend(
            self.place.iter().map(|place| format!("; the board is {}", within(&place.path))),
        );
        text += match self.form {
            Form::Rows => "",
            Form::Flat => "; flat",
            Form::Array => "; a NumPy array",
        };
        text + if self.has_exponents { "; cells hold exponents" } else { "" }
    }
}
