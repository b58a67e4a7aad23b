//! The checks outside the move: score, the moved flag, new tiles, end states and whole games.

mod checks;
mod follow;
mod goal;
mod inspect;
mod known;
mod play;
mod queries;
mod scripts;
mod side_effects;
mod spawning;
mod stage;
mod statistics;
mod violation;

pub(super) use checks::GameChecks;
#[cfg(feature = "cli")]
pub(super) use inspect::side_effect_findings;
pub(super) use inspect::{Exchange, Probe};
pub(super) use queries::Opening;
pub(super) use side_effects::SideEffects;
pub(super) use stage::{estimate, examine};
