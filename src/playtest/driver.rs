//! What a page and a terminal have in common: keys go in, and words show in places.

use crate::{Direction, Error};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    Arrow(Direction),
    /// `\n` is Enter.
    Letter(char),
}

impl Key {
    pub fn typing(text: &str) -> Vec<Key> {
        text.chars().map(Key::Letter).collect()
    }
}

/// A run of digits, or of anything else but spaces.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct Word {
    pub text: String,
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Word {
    /// "+4" floats over a score, and is none.
    pub fn number(&self) -> Option<u64> {
        self.text.parse().ok().filter(|_| !self.text.starts_with('+'))
    }

    pub fn middle(&self) -> [f64; 2] {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    pub fn is_level_with(&self, other: &Word) -> bool {
        (self.top..self.bottom).contains(&other.middle()[1])
    }

    pub fn as_text(words: &[Word]) -> String {
        let mut words = Vec::from_iter(words);
        words.sort_by(|a, b| a.middle()[1].total_cmp(&b.middle()[1]));
        let lines = words.chunk_by_mut(|a, b| a.is_level_with(b)).map(|line| {
            line.sort_by(|a, b| a.left.total_cmp(&b.left));
            Vec::from_iter(line.iter().map(|word| word.text.as_str())).join(" ")
        });
        Vec::from_iter(lines).join("\n")
    }
}

/// The screen, once it has settled.
#[derive(Clone, Default)]
pub(super) struct Sight {
    /// The same words, with their places measured in several ways. In one of them the board stays put.
    pub views: Vec<Vec<Word>>,
    /// For people.
    pub text: String,
    /// The program has ended, or the page has hung.
    pub has_ended: bool,
}

pub(super) trait Driver {
    /// What may get a game past its title screen, in words.
    fn nudges(&self) -> Vec<&'static str>;

    /// Begins afresh.
    fn start(&mut self, seed: u64, nudge: Option<usize>) -> Result<Sight, Error>;

    fn press(&mut self, keys: &[Key]) -> Result<Sight, Error>;

    /// Gives the last key more time. `None` when no more is going to happen.
    fn wait(&mut self) -> Result<Option<Sight>, Error>;

    /// Whether keys may need Enter after them. It is `[true]` for a program that reads whole lines.
    fn may_need_enter(&self) -> &'static [bool] {
        &[false]
    }

    /// A JPEG, in base 64.
    fn picture(&mut self) -> Result<Option<String>, Error> {
        Ok(None)
    }
}
