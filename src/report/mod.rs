//! The [`Report`] value, and its renderings, which only read it.

#[cfg(feature = "cli")]
pub(crate) mod feedback;
mod finding;
#[cfg(feature = "cli")]
pub(crate) mod gradescope;
#[cfg(feature = "cli")]
pub(crate) mod html;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
#[cfg(feature = "cli")]
pub(crate) mod palette;
#[cfg(feature = "cli")]
pub(crate) mod playtest;
mod remarks;
mod repair;
#[cfg(all(test, feature = "cli"))]
mod tests;
pub(crate) mod text;
mod value;
pub(crate) mod view;

pub use finding::Finding;
pub use value::{Report, Status};

pub(crate) use finding::{Grid, RightShare, Scope, grid};
#[cfg(feature = "cli")]
pub(crate) use repair::{Edit, Repair};
#[cfg(feature = "cli")]
pub(crate) use value::KnownOutcome;
pub(crate) use value::{
    CaseResult, EveryLine, Groups, Obstacle, Played, SectionMark, Skipped, SpawnRate, SpawnedBy,
    Verdict,
};
