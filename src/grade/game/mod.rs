//! The checks outside the move: score, the moved flag, new tiles, end states and whole games.

pub(super) mod by_play;
mod checks;
mod drills;
mod goal;
mod inspect;
mod known;
#[cfg(feature = "cli")]
pub(super) mod on_screen;
mod play;
mod playing;
mod queries;
mod referee;
pub(super) mod scripted;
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
