//! An adapter: a few lines, in the submission's language, that offer the contract's functions by
//! calling the submission as it stands.

use super::outline::Outline;
use std::collections::BTreeSet;

/// The adapter through which a submission is graded.
#[derive(Clone, Debug)]
pub(crate) struct Adapter {
    /// What the report calls it: a shipped one's name, or the user's file name.
    pub name: String,
    /// With its extension, and without a folder. Messages about its lines should use it.
    pub file_name: String,
    pub text: String,
    /// The shipped adapter that it is, or was copied from.
    pub original: Option<&'static ShippedAdapter>,
}

/// An adapter for a shape of code that many people write.
#[derive(Debug)]
pub(crate) struct ShippedAdapter {
    /// The name for `--adapter`, and an extension. No two names are the same, in any language.
    pub file_name: &'static str,
    /// The shape, in a line.
    pub about: &'static str,
    pub text: &'static str,
    /// Whether a source file has this shape. It goes by names alone, and never runs anything.
    pub fits: fn(&Outline) -> bool,
    /// The shape is only a step toward a game, so a file with a whole move comes first.
    pub is_partial: bool,
    /// What its verdict does not cover.
    pub caveat: Option<&'static str>,
}

/// An adapter for the user to fill in.
#[derive(Clone, Copy)]
pub(crate) struct AdapterTemplate {
    pub file_name: &'static str,
    pub text: &'static str,
}

impl ShippedAdapter {
    /// Where a move can be found by trying, four names alone do not choose an adapter.
    pub fn is_for_directions(&self) -> bool {
        self.name().ends_with("-directions")
    }

    pub fn name(&self) -> &'static str {
        self.file_name.rsplit_once('.').map_or(self.file_name, |(name, _)| name)
    }
}

impl From<&'static ShippedAdapter> for Adapter {
    fn from(shipped: &'static ShippedAdapter) -> Adapter {
        Adapter {
            name: shipped.name().into(),
            file_name: shipped.file_name.into(),
            text: shipped.text.into(),
            original: Some(shipped),
        }
    }
}

impl Adapter {
    /// How many of these names it uses, outside lines of comment.
    pub fn count_used(&self, names: &[String]) -> usize {
        let is_comment =
            |line: &str| ["# ", "//", "/*", "* "].iter().any(|it| line.trim().starts_with(it));
        let mut words = BTreeSet::new();
        for line in self.text.lines().filter(|line| !is_comment(line)) {
            words.extend(line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        }
        let names = BTreeSet::from_iter(names.iter().map(String::as_str));
        names.intersection(&words).count()
    }
}
