//! Sliding twice is sliding once. A second whole move may differ, but only by merging again.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{Position, invariant::Invariant};

fuzz_target!(|position: Position| {
    tilecheck_fuzz::assert_keeps(&[Invariant::IdempotentSlide, Invariant::SecondMove], &position);
});
