//! From the evidence of wrong moves to findings. It never changes a mark.
//!
//! `models` finds the known faults that reproduce the answers, and `symptoms` says what happened to
//! the tiles. `causes` sorts wrong answers by those. `findings` confirms and shrinks a witness of
//! each cause, then adds its `condition` and `resemblance`.

mod attribution;
#[cfg(feature = "cli")]
mod by_sight;
mod causes;
mod condition;
mod declarations;
mod facts;
mod findings;
mod misdirection;
mod models;
mod nearby;
mod new_tile;
mod repeat;
mod resemblance;
mod sliding;
mod symptoms;
mod witness;

#[cfg(feature = "cli")]
pub(super) use by_sight::by_sight;
pub(super) use findings::{findings, hint_once};
pub(super) use repeat::{is_steady, unrepeatable};
pub(super) use sliding::measure_sliding;
#[cfg(feature = "cli")]
pub(super) use witness::shown_on;
pub(super) use witness::{at_a_glance, without_asking};
