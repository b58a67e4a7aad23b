//! Text as it comes in and goes out: decoding, located errors, escaping and YAML.

mod decode;
mod escape;
mod file_error;
mod phrase;
mod position;
pub(crate) mod yaml;

pub use file_error::FileError;

pub(crate) use decode::*;
pub(crate) use escape::{one_line, printable};
pub(crate) use phrase::{counted, some_of, suggest, thousands};
pub(crate) use position::Position;

/// A regular expression that is a constant of this program.
#[cfg(feature = "cli")]
pub(crate) fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the patterns are constants, and tested")
}
