//! A candidate against the reference. This is all that it takes to fuzz your own engine.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{Position, Settings, assert_move, from_numbers};
use tilecheck_fuzz::walk;

fuzz_target!(|bytes: &[u8]| {
    let position = Position::from_bytes(bytes, &Settings::exam());
    assert_move(from_numbers(|grid, way| walk(grid, way)), &Settings::exam(), &position);
});
