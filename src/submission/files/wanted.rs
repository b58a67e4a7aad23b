//! What makes one of a student's files the one to grade.

use crate::{
    spec::Profile,
    submission::{
        adapters,
        language::{self, Adapter},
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
                Suitability { is_exact: defines, names_used: 0, has_known_shape: fits && !defines }
            }
            Some(adapter) if self.is_adaptable(path, source) => match adapter.shipped {
                Some(shipped) if (shipped.fits)(source) => {
                    Suitability { is_exact: true, ..Suitability::default() }
                }
                _ => Suitability {
                    is_exact: false,
                    names_used: adapter.count_used(&language.definitions(source)),
                    has_known_shape: defines || fits,
                },
            },
            Some(_) => Suitability::default(),
        }
    }
}
