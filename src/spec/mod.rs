//! What a right engine does: profiles, rules, invariants, cases, rubrics and the known faults.

pub(crate) mod cases;
pub(crate) mod faults;
pub mod invariant;
mod profile;
mod rubric;
mod rule;
pub(crate) mod sizes;
pub(crate) mod text;
mod yaml;

pub use cases::Case;
pub use profile::Profile;
pub use rubric::Rubric;
pub use text::FileError;

pub(crate) use cases::Claim;
pub(crate) use profile::Domain;
pub(crate) use rule::{Kind, Rule, Section};
