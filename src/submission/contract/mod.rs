//! What an engine's functions mean. It is decided here, once for every language: a runner only
//! lists, constructs, calls and reads. `docs/runners.md` has what passes between the two.

mod binding;
mod calls;
mod declarations;
pub(crate) mod found;
mod listing;
mod results;
mod roles;

pub(crate) use binding::Binding;
pub(crate) use declarations::Declarations;
pub(crate) use listing::{Function, Listing, Parameter};
pub(crate) use results::{Meaning, has_a_board};
pub(crate) use roles::{
    DIRECTION_NAMES, has_a_role, is_named_as_the_move, move_name, moves, named_alike,
    offers_a_move, usable,
};
