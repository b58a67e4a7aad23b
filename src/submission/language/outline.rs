//! What a source file seems to define, in any language.

use crate::{
    spec::Profile,
    submission::contract::{self, Function},
};

#[derive(Default)]
pub(crate) struct Outline {
    /// The functions that its runner would list.
    pub offered: Vec<Function>,
    /// All its functions, classes and methods, in order.
    pub definitions: Vec<Definition>,
    pub declares_game: bool,
    /// The files whose text it takes in, and whether it declares the type of the directions. A
    /// body that is kept apart is graded through the file that does both.
    pub included: Vec<String>,
    pub declares_directions: bool,
}

pub(crate) struct Definition {
    pub function: Function,
    /// It belongs to a class, or to another function.
    pub is_member: bool,
    /// Its text up to its body, on one line.
    pub head: String,
    /// The names in its body, where they are read from a tree.
    pub mentions: Vec<String>,
}

impl Outline {
    pub fn offers_a_move(&self, profile: Profile) -> bool {
        contract::offers_a_move(&self.offered, profile)
            || (self.declares_game && profile == Profile::Classic)
    }

    /// Whether it has something that may be an attempt at the move.
    pub fn has_the_name(&self, profile: Profile) -> bool {
        self.free_functions().any(|it| contract::is_named_as_the_move(&it.name, profile))
    }

    pub fn free_functions(&self) -> impl DoubleEndedIterator<Item = &Function> {
        self.definitions.iter().filter(|it| !it.is_member).map(|it| &it.function)
    }

    pub fn has_a_function_for_each_direction(&self) -> bool {
        let take_something = self.free_functions().filter(|it| !it.required().is_empty());
        !contract::named_alike(&Vec::from_iter(take_something.map(|it| it.name.as_str())))
            .is_empty()
    }

    /// Without those of constructors and the like.
    pub fn names(&self) -> Vec<String> {
        let names = self.definitions.iter().map(|it| it.function.name.clone());
        names.filter(|name| !name.starts_with("__") && name != "constructor").collect()
    }

    pub fn has_all(&self, wanted: &[&str]) -> bool {
        wanted.iter().all(|name| self.definitions.iter().any(|it| it.function.name == *name))
    }
}
