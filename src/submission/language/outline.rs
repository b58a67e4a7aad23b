//! The outline of source in a language with braces, found without parsing it.

use crate::text::pattern;
use regex_lite::{Captures, Regex};
use std::{collections::BTreeSet, ops::Range, sync::LazyLock};

/// Source whose comments and literals are spaces, so that nothing in them is taken for code.
/// Offsets and lines are those of the source.
pub(super) struct Outline(String);

/// A pair of braces.
pub(super) struct Block<'a> {
    /// What stands between the last statement or brace and this block: `pub mod game`.
    pub heading: &'a str,
    /// From after the opening brace to the closing one.
    pub body: Range<usize>,
}

impl Outline {
    /// `skipped` matches one comment or literal.
    pub fn new(source: &str, skipped: &Regex) -> Outline {
        let blank = |found: &Captures<'_>| -> String {
            found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
        };
        Outline(skipped.replace_all(source, blank).into())
    }

    pub fn code(&self) -> &str {
        &self.0
    }

    pub fn words(&self) -> BTreeSet<&str> {
        self.0.split(|c: char| !c.is_alphanumeric() && c != '_').collect()
    }

    /// For each match, the first group that took part.
    pub fn names(&self, definition: &Regex) -> Vec<String> {
        let first_group =
            |found: Captures<'_>| Some(found.iter().flatten().nth(1)?.as_str().into());
        definition.captures_iter(&self.0).filter_map(first_group).collect()
    }

    /// The blocks that hold this offset, the outermost first.
    pub fn blocks_around(&self, offset: usize) -> Vec<Block<'_>> {
        let mut openings = Vec::new();
        for (at, byte) in self.0[..offset].bytes().enumerate() {
            match byte {
                b'{' => openings.push(at),
                b'}' => drop(openings.pop()),
                _ => {}
            }
        }
        let block = |opening: usize| {
            let start = self.0[..opening].rfind([';', '{', '}']).map_or(0, |at| at + 1);
            Block { heading: &self.0[start..opening], body: self.inside(opening) }
        };
        openings.into_iter().map(block).collect()
    }

    /// What the brace or parenthesis at this offset encloses. Unclosed, it runs to the end.
    pub fn inside(&self, opening: usize) -> Range<usize> {
        let open = self.0.as_bytes()[opening];
        let close = if open == b'{' { b'}' } else { b')' };
        let mut depth = 0;
        for (at, byte) in self.0.bytes().enumerate().skip(opening) {
            if byte == open {
                depth += 1;
            } else if byte == close {
                depth -= 1;
                if depth == 0 {
                    return opening + 1..at;
                }
            }
        }
        opening + 1..self.0.len()
    }
}

/// The comments and literals of Java and of Go.
pub(super) static C_LIKE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"//.*|(?s:/\*.*?\*/|"""(?:\\.|[^\\])*?""")|`[^`]*`|"#,
        r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    ))
});
