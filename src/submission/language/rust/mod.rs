//! Rust: plain functions in one crate, joined to `runner.rs` by code that is written for them.

mod build;
mod glue;
mod outline;
mod sources;

use super::{
    adapter::AdapterTemplate,
    compiled,
    interface::{KnownGood, Language},
};
use crate::{
    candidate::{Failure, FailureKind},
    text::pattern,
};
use regex_lite::Regex;
use std::sync::LazyLock;

pub(super) static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    fragment_extensions: &[],
    is_compiled: true,
    requirements: build::REQUIREMENTS,
    exam_move: build::EXAM,
    classic_move: build::CLASSIC,
    known_good: &[KnownGood::classic(
        "good.rs",
        "fn make_move(_: &mut Vec<Vec<u32>>, _: &str) {}\n",
    )],
    shipped_adapters: &[],
    template: AdapterTemplate { file_name: "adapter.rs", text: include_str!("adapter.rs") },
    outline: outline::read,
    reads_as_saved: |_| true,
    find_toolchain: |options| Ok(Box::new(build::Rustc::find(options)?)),
    read_failure,
};

fn read_failure(failure: &mut Failure) {
    static BAD_INDEX: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"index out of bounds|out of range for slice"));
    match failure.kind {
        FailureKind::Exception if failure.detail.starts_with("panicked at ") => {
            let is_index = BAD_INDEX.is_match(&failure.detail);
            failure.reclassify(if is_index { FailureKind::OutOfRange } else { FailureKind::Panic });
            if failure.detail.contains("attempt to subtract with overflow") {
                failure.hint = Some("an unsigned 0 minus 1 overflows; check the ends of each loop");
            }
            compiled::locate(failure);
        }
        FailureKind::Crash if failure.output.contains("has overflowed its stack") => {
            compiled::overflowed_its_stack(failure);
            // It names a thread by a number that differs on each run.
            failure.output = compiled::before_line(&failure.output, "has overflowed its stack");
        }
        FailureKind::Crash if failure.output.contains("memory allocation of ") => {
            failure.reclassify(FailureKind::OutOfMemory);
            failure.detail = "an allocation failed".into();
        }
        _ => {}
    }
}
