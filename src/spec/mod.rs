//! What a right engine does: profiles, rules, invariants, cases and rubrics.

pub(crate) mod cases;
mod check;
mod goal;
pub mod invariant;
mod profile;
mod rubric;
mod rule;
mod script;
mod share;
pub(crate) mod sizes;

pub use cases::Case;
pub use profile::Profile;
pub use rubric::Rubric;
pub use script::Script;

pub(crate) use cases::Claim;
pub(crate) use check::Check;
pub(crate) use goal::Goal;
pub(crate) use profile::Domain;
pub(crate) use rubric::Credit;
pub(crate) use rule::{Kind, Rule, Section};
pub(crate) use script::{MOVES_TO_LOSE, Turn};
pub(crate) use share::Share;
