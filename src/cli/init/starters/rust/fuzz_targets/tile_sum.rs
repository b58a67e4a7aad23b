// A move neither makes nor destroys value, apart from its new tile.
// Run it with `cargo fuzz run --sanitizer none tile_sum`.
#![no_main]

#[path = "../../tests/engine/mod.rs"]
mod engine;

use std::sync::LazyLock;
use tilecheck::{Position, Settings, assert_invariants, invariant::Invariant};

static SETTINGS: LazyLock<Settings> = LazyLock::new(engine::settings);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let position = Position::from_bytes(bytes, &SETTINGS);
    let invariants = [Invariant::TileSum, Invariant::TileCount];
    assert_invariants(engine::candidate(), &SETTINGS, &position, &invariants);
});
