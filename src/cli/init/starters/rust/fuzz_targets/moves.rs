// Each move gives what the reference gives.
// Run it with `cargo fuzz run --sanitizer none moves`.
#![no_main]

#[path = "../../tests/engine/mod.rs"]
mod engine;

use std::sync::LazyLock;
use tilecheck::{Position, Settings, assert_move};

static SETTINGS: LazyLock<Settings> = LazyLock::new(engine::settings);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let position = Position::from_bytes(bytes, &SETTINGS);
    assert_move(engine::candidate(), &SETTINGS, &position);
});
