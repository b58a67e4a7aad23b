//! What an engine's own tests and fuzz targets call.

mod assert;
mod check;
#[cfg(feature = "harness")]
mod harness;
mod input;
mod invariants;
mod mismatch;
mod save;
#[cfg(feature = "proptest")]
pub mod strategies;
mod suite;
mod transcript;
mod watchdog;

pub use assert::{assert_conforms, assert_game, assert_invariants, assert_move};
pub use check::{check_game, check_move};
#[cfg(feature = "harness")]
pub use harness::run_cases;
pub use invariants::check_invariants;
pub use mismatch::Mismatch;
#[cfg(feature = "cli")]
pub(crate) use save::save;
pub use transcript::transcript;
