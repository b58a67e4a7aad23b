//! A move neither makes nor destroys value.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{Position, invariant::Invariant};

fuzz_target!(|position: Position| {
    tilecheck_fuzz::assert_keeps(&[Invariant::TileSum, Invariant::TileCount], &position);
});
