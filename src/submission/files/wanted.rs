//! What makes one of a student's files the one to grade.

use crate::{
    spec::Profile,
    submission::{
        adapters,
        language::{self, Adapter, Language, ShippedAdapter},
    },
};
use std::path::Path;

#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub profile: Profile,
    /// The instructor's adapter. With one, the contract's function is not looked for.
    pub adapter: Option<&'a Adapter>,
    /// The name that decides when several files would do.
    pub preferred: Option<&'a str>,
}

impl From<Profile> for Wanted<'_> {
    fn from(profile: Profile) -> Self {
        Wanted { profile, adapter: None, preferred: None }
    }
}

/// How well a file suits. The files that suit best are the choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Suitability {
    // The fields are compared in this order.
    /// It has the contract's function, or the shape of the adapter that was asked for by name.
    is_exact: bool,
    /// How many of its definitions the instructor's adapter uses.
    names_used: usize,
    /// It has a shape that is known to be a game's.
    has_known_shape: bool,
    /// It has something with the name of the contract's function.
    has_the_name: bool,
}

impl Suitability {
    pub fn is_work(self) -> bool {
        self != Suitability::default()
    }
}

impl Wanted<'_> {
    /// What the file to grade defines, for messages.
    pub(super) fn description(self) -> String {
        match self.adapter {
            Some(adapter) => format!("what the adapter {} calls", adapter.name),
            None if self.profile == Profile::Classic => {
                "the contract's move(board, direction)".into()
            }
            None => language::function_name(self.profile).into(),
        }
    }

    /// Whether the instructor's adapter could be applied to this file, whatever is in it.
    pub(super) fn is_adaptable(self, path: &Path, source: &str) -> bool {
        let Some(adapter) = self.adapter else { return false };
        let is_the_adapter = source == adapter.text;
        !is_the_adapter && language::can_adapt(adapter, path)
    }

    pub(super) fn suitability(self, path: &Path, source: &str) -> Suitability {
        let Some(language) = language::of(path) else { return Suitability::default() };
        let defines = language.defines(source, self.profile);
        let fits =
            self.profile == Profile::Classic && !adapters::fitting(language, source).is_empty();
        match self.adapter {
            None => {
                let is_another = self.profile == Profile::Classic
                    && defines
                    && language.has_another_move(source);
                let is_exact = defines && !is_another;
                Suitability {
                    is_exact,
                    names_used: 0,
                    has_known_shape: fits && !is_exact,
                    has_the_name: defines && (is_exact || !fits),
                }
            }
            Some(adapter) if self.is_adaptable(path, source) => match original_of(adapter) {
                Some(shipped) if (shipped.fits)(source) => {
                    Suitability { is_exact: true, ..Suitability::default() }
                }
                _ => Suitability {
                    is_exact: false,
                    names_used: adapter
                        .count_used(&definitions_apart_from(adapter, language, source)),
                    has_known_shape: defines || fits,
                    has_the_name: false,
                },
            },
            Some(_) => Suitability::default(),
        }
    }
}

/// The shipped adapter that this one is, or was copied from.
fn original_of(adapter: &Adapter) -> Option<&'static ShippedAdapter> {
    let is_copy =
        |shipped: &&ShippedAdapter| shipped.text.lines().next() == adapter.text.lines().next();
    adapter.shipped.or_else(|| adapters::shipped().find(is_copy))
}

/// A name that the adapter defines too, such as `move`, does not show that it uses this file.
fn definitions_apart_from(adapter: &Adapter, language: &dyn Language, source: &str) -> Vec<String> {
    let own = language.definitions(&adapter.text);
    language.definitions(source).into_iter().filter(|name| !own.contains(name)).collect()
}
