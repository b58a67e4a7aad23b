// `cargo fuzz run --sanitizer none moves`. A failure prints a case to add to tests/cases.
#![no_main]

#[path = "../../tests/engine/mod.rs"]
mod engine;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let position = tilecheck::Position::from_bytes(bytes, &engine::settings());
    tilecheck::assert_move(engine::candidate(), &engine::settings(), &position);
});
