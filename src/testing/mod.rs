//! What an engine's own tests and fuzz targets call.

mod assert;
mod check;
#[cfg(feature = "harness")]
mod harness;
mod input;
mod mismatch;
#[cfg(feature = "proptest")]
pub mod strategies;
mod suite;
mod transcript;

pub use assert::{assert_conforms, assert_move};
pub use check::{check_invariants, check_move};
#[cfg(feature = "harness")]
pub use harness::run_cases;
pub use mismatch::Mismatch;
pub use transcript::transcript;
