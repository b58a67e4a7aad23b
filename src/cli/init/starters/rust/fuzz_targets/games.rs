// Each step of a whole game keeps the rules.
// Run it with `cargo fuzz run --sanitizer none games`.
#![no_main]

#[path = "../../tests/engine/mod.rs"]
mod engine;

use std::sync::LazyLock;
use tilecheck::{Script, Settings, assert_game};

static SETTINGS: LazyLock<Settings> = LazyLock::new(engine::settings);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let script = Script::from_bytes(bytes, &SETTINGS);
    assert_game(engine::candidate(), &SETTINGS, &script);
});
