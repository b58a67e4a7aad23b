//! What a submission defines, as its runner or a reading of its source says.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A runner's reply to hello.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Listing {
    pub functions: Vec<Function>,
    /// The declarations as they were written. A game that can be constructed is `true`.
    pub declared: Value,
    /// What the reader of the report should know about how it was loaded.
    pub notes: Vec<String>,
    /// Why loading ended early, if it did. Something may be missing for that reason alone.
    pub cut_short: String,
    /// The adapter leaves the functions to the submission, so one that is missing is not its fault.
    pub passes_on: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Function {
    /// One word, by which its runner calls it.
    pub key: String,
    pub name: String,
    /// Its namespace, module or class.
    pub scope: String,
    pub parameters: Vec<Parameter>,
    /// How many of the last parameters may be left out.
    pub optional: usize,
    /// The one size of board that it can take, or 0 for any.
    #[serde(skip_serializing)]
    pub size: usize,
    /// It is a game's attribute, which is read and not called.
    pub is_value: bool,
}

/// What a parameter can be given, going by its type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Parameter {
    Board,
    Direction,
    /// The side of the board, before a board that does not know its own.
    Size,
    Other,
    /// Its type says nothing, so there is only its name, which may be empty.
    Named(String),
}

/// A parameter with one of these names is not for a whole board.
const NOT_BOARDS: [&str; 12] =
    ["row", "line", "col", "column", "cell", "tile", "value", "count", "self", "event", "evt", "e"];

impl Parameter {
    pub fn takes(&self, argument: &Parameter) -> bool {
        match self {
            Parameter::Named(name) => {
                *argument != Parameter::Board || !NOT_BOARDS.contains(&&**name)
            }
            typed => typed == argument,
        }
    }
}

impl Function {
    /// One that may be given any arguments, for all that is known.
    pub fn unknown(name: &str) -> Function {
        let mut function = Function { name: name.into(), ..Function::default() };
        function.add_any_number_more();
        function
    }

    pub fn add_any_number_more(&mut self) {
        self.parameters.extend([(); 2].map(|()| Parameter::Named(String::new())));
        self.optional += 2;
    }

    pub fn required(&self) -> &[Parameter] {
        &self.parameters[..self.parameters.len().saturating_sub(self.optional)]
    }

    pub fn takes(&self, arguments: &[Parameter]) -> bool {
        let parameters = match &self.parameters[..] {
            [Parameter::Size, rest @ ..] if arguments.contains(&Parameter::Board) => rest,
            all => all,
        };
        let counts = parameters.len().saturating_sub(self.optional)..=parameters.len();
        counts.contains(&arguments.len())
            && parameters.iter().zip(arguments).all(|(parameter, it)| parameter.takes(it))
    }

    /// As a runner lists it, but for its size.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it holds only text and numbers")
    }

    /// As a person would look for it.
    pub fn describe(&self) -> String {
        match self.scope.as_str() {
            "" => format!("`{}`", self.name),
            scope => format!("`{}` in `{scope}`", self.name),
        }
    }
}
