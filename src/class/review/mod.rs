//! Why a person should look at a mark. Each reason carries its evidence.
//!
//! To add one: a variant of [`Review`], its wording in `Display`, and its test in [`of_graded`].
//! What that gives is stored with the result, so evidence that takes another build is gathered once.

mod gather;
mod reason;
#[cfg(test)]
mod tests;

pub(super) use gather::{first_error, of_graded};
pub(super) use reason::{Review, first_edit};
