//! Rust: plain functions in one crate, joined to `runner.rs` by code that is written for them.

mod build;
mod glue;
mod outline;
mod sources;

use super::{adapter::AdapterTemplate, compiled, interface::Language};
use crate::candidate::{Failure, FailureKind};

pub(super) static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    fragment_extensions: &[],
    is_compiled: true,
    requirements: build::REQUIREMENTS,
    exam_move: build::EXAM,
    classic_move: build::CLASSIC,
    known_good: &["fn make_move(_: &mut Vec<Vec<u32>>, _: &str) {}\n"],
    shipped_adapters: &[],
    template: AdapterTemplate { file_name: "adapter.rs", text: include_str!("adapter.rs") },
    exploring: None,
    outline: outline::read,
    reads_as_saved: |_| true,
    find_toolchain: |options| Ok(Box::new(build::Rustc::find(options)?)),
    read_failure,
};

fn read_failure(failure: &mut Failure) {
    const OVERFLOW: &str = "has overflowed its stack";
    const BAD_INDEX: [&str; 2] = ["index out of bounds", "out of range for slice"];
    match failure.kind {
        FailureKind::Exception if failure.detail.starts_with("panicked at ") => {
            let is_index = BAD_INDEX.iter().any(|sign| failure.detail.contains(sign));
            failure.reclassify(if is_index { FailureKind::OutOfRange } else { FailureKind::Panic });
            if failure.detail.contains("attempt to subtract with overflow") {
                failure.hint = Some("an unsigned 0 minus 1 overflows; check the ends of each loop");
            }
            compiled::locate(failure);
        }
        FailureKind::Crash if failure.output.contains(OVERFLOW) => {
            compiled::overflowed_its_stack(failure, &[]);
            // It names a thread by a number that differs on each run.
            let printed = failure.output.lines().take_while(|it| !it.contains(OVERFLOW));
            failure.output = Vec::from_iter(printed).join("\n").trim_end().into();
        }
        FailureKind::Crash if failure.output.contains("memory allocation of ") => {
            failure.reclassify(FailureKind::OutOfMemory);
            failure.detail = "an allocation failed".into();
        }
        _ => {}
    }
}
