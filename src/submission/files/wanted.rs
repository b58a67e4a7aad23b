//! What makes one of a student's files the one to grade.

use crate::{
    spec::Profile,
    submission::{
        adapters, contract,
        language::{self, Adapter, Language, Outline},
    },
};
use std::path::Path;

#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted<'a> {
    pub profile: Profile,
    /// The instructor's adapter. With one, the contract's function is not looked for.
    pub adapter: Option<&'a Adapter>,
    /// The name that decides when several files would do.
    pub preferred: Option<&'a str>,
}

/// How well a file suits. The files that suit best are the choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Suitability {
    // The fields are compared in this order.
    /// It has the contract's function, or the shape of the adapter that was asked for by name.
    is_exact: bool,
    /// How many of its definitions the instructor's adapter uses.
    names_used: usize,
    /// It has a shape that is known to be a game's, or else a part of one.
    has_known_shape: bool,
    has_a_known_part: bool,
    /// It has something with the name of the contract's function.
    has_the_name: bool,
}

impl Suitability {
    /// It is the whole move, and no other file need be searched for one.
    pub fn is_whole(self) -> bool {
        self.is_exact || self.has_known_shape
    }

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
            None => contract::move_name(self.profile).into(),
        }
    }

    /// Whether its move may be found by trying.
    pub(super) fn may_search(self, path: &Path) -> bool {
        let can_be_explored = language::of(path).is_some_and(|it| it.exploring.is_some());
        self.profile == Profile::Classic && self.adapter.is_none() && can_be_explored
    }

    /// Whether the instructor's adapter could be applied to this file, whatever is in it.
    pub(super) fn is_adaptable(self, path: &Path, source: &str) -> bool {
        let Some(adapter) = self.adapter else { return false };
        let is_the_adapter = source == adapter.text;
        !is_the_adapter && language::can_adapt(adapter, path)
    }

    pub(super) fn suitability(self, path: &Path, source: &str, outline: &Outline) -> Suitability {
        let Some(language) = language::of(path) else { return Suitability::default() };
        let offers_a_move = outline.offers_a_move(self.profile);
        let mut shapes = adapters::fitting(language, outline);
        let is_adapters_shape =
            self.adapter.and_then(|it| it.original).is_some_and(|it| (it.fits)(outline));
        if self.profile == Profile::Exam {
            shapes.clear();
        }
        let by_shape = Suitability {
            has_known_shape: shapes.iter().any(|shape| !shape.is_partial),
            has_a_known_part: !shapes.is_empty(),
            ..Suitability::default()
        };
        let exact = Suitability { is_exact: true, ..Suitability::default() };
        match self.adapter {
            None if offers_a_move => exact,
            // The exam's name is no helper's, so a faulty attempt must not be passed over.
            None if self.profile == Profile::Exam && outline.has_the_name(self.profile) => exact,
            None if shapes.is_empty() => {
                Suitability { has_the_name: outline.has_the_name(self.profile), ..by_shape }
            }
            None => by_shape,
            Some(_) if !self.is_adaptable(path, source) => Suitability::default(),
            Some(_) if is_adapters_shape => exact,
            Some(adapter) => Suitability {
                names_used: adapter.count_used(&names_apart_from(adapter, language, outline)),
                has_known_shape: offers_a_move || by_shape.has_known_shape,
                ..by_shape
            },
        }
    }
}

/// A name that the adapter defines too, such as `move`, does not show that it uses this file.
fn names_apart_from(adapter: &Adapter, language: &Language, outline: &Outline) -> Vec<String> {
    let own = (language.outline)(&adapter.text).names();
    outline.names().into_iter().filter(|name| !own.contains(name)).collect()
}
