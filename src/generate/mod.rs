//! The boards worth asking: enumerated, built for a rule, crowded, played and arbitrary.

pub(crate) mod end_states;
mod enumerate;
pub(crate) mod from_bytes;
mod lines;
mod nearly_stuck;
mod plan;
mod position;
pub(crate) mod strategy;
pub(crate) mod whole;

pub use position::Position;

pub(crate) use plan::{Depth, Item, Lane, Plan, STANDARD_LENGTH};
