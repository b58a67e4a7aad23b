//! Symmetry, and every other invariant.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{Position, invariant::Invariant};

fuzz_target!(|position: Position| tilecheck_fuzz::assert_keeps(Invariant::ALL, &position));
