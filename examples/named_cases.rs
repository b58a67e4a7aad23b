//! The spec cases, and a folder of your own, as named tests of an engine.
//!
//! In your crate this is a file in `tests/` with `harness = false`. Here, try
//! `cargo test --example named_cases triple`.

mod engines;

use tilecheck::{Case, Settings, from_grid, run_cases};

fn main() {
    let settings = Settings::classic().cases(Case::load("examples/cases").unwrap());
    run_cases(|| from_grid(|grid, way| engines::move_numbers(grid, way.into())), &settings)
}
