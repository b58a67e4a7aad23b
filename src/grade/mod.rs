//! Asks, marks and explains. `pipeline.rs` has the stages in order.

pub(crate) mod agreed;
#[cfg(feature = "cli")]
pub(crate) mod appeal;
mod cases;
mod evidence;
mod examiner;
mod explain;
mod game;
mod groups;
#[cfg(feature = "cli")]
mod hunt;
#[cfg(feature = "cli")]
pub(crate) mod known;
mod marks;
mod moves;
mod observation;
mod one_move;
mod pipeline;
#[cfg(feature = "cli")]
pub(crate) mod screen;
mod selection;
mod settings;
pub(crate) mod shrink;
mod terms;
mod verdicts;
#[cfg(feature = "cli")]
pub(crate) mod watched;

pub use pipeline::grade;
pub use settings::Settings;

#[cfg(feature = "cli")]
pub(crate) use examiner::Progress;
pub(crate) use observation::Observation;
pub(crate) use one_move::SpotCheck;
#[cfg(feature = "cli")]
pub(crate) use pipeline::{Hunt, Options, run, unbuilt};
