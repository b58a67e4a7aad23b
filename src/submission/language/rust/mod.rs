//! Rust: plain functions in one crate, joined to `runner.rs` by a module that is written for them.

mod build;
mod glue;
mod scan;
mod sources;

use super::{
    adapter::AdapterTemplate,
    compiled,
    interface::{KnownGood, Language, ToolOptions, Toolchain},
};
use crate::{
    candidate::{Failure, FailureKind},
    spec::Profile,
    text::pattern,
};
use regex_lite::Regex;
use std::sync::LazyLock;

pub(super) struct Rust;

impl Language for Rust {
    fn name(&self) -> &'static str {
        "Rust"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn defines(&self, source: &str, profile: Profile) -> bool {
        scan::move_names(profile).iter().any(|name| source.contains(name))
            && scan::the_move(&scan::functions(&scan::outline(source)), profile).is_some()
    }

    fn definitions(&self, source: &str) -> Vec<String> {
        static DEFINITION: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\b(?:fn|struct|enum)\s+(?:r#)?(\w+)"));
        scan::outline(source).names(&DEFINITION)
    }

    fn adapter_template(&self, source: &str) -> Option<AdapterTemplate> {
        let names = self.definitions(source);
        Some(compiled::template("adapter.rs", include_str!("adapter.rs"), &names))
    }

    fn is_compiled(&self) -> bool {
        true
    }

    fn find_toolchain(&self, options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
        Ok(Box::new(build::Rustc::find(options)?))
    }

    fn requirements(&self) -> &'static str {
        build::REQUIREMENTS
    }

    fn known_good(&self) -> Vec<KnownGood> {
        let source = "fn move_0x800(_: &mut Vec<Vec<String>>, _: &str) {}\n";
        vec![KnownGood { file_name: "good.rs", source, profile: Profile::Exam }]
    }

    fn read_failure(&self, failure: &mut Failure) {
        static BAD_INDEX: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"index out of bounds|out of range for slice"));
        match failure.kind {
            FailureKind::Exception if failure.detail.starts_with("panicked at ") => {
                let is_index = BAD_INDEX.is_match(&failure.detail);
                failure.reclassify(if is_index {
                    FailureKind::OutOfRange
                } else {
                    FailureKind::Panic
                });
                if failure.detail.contains("attempt to subtract with overflow") {
                    failure.hint =
                        Some("an unsigned 0 minus 1 overflows; check the ends of each loop");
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_free_function_outside_the_tests_defines_the_move() {
        for (source, expected) in [
            ("fn move_0x800<const N: usize>(g: &mut [[String; N]; N], d: Move) {}", true),
            ("mod a { pub(crate) mod b { const C: char = '}'; fn move_0x800<'a>() {} } }", true),
            ("const Q: char = '\"'; fn move_0x800() {} const R: &str = \"\";", true),
            ("// fn move_0x800() {}\n/* /* */ fn move_0x800() {} */", false),
            ("const S: &str = r#\"\" fn move_0x800() {} \"#;", false),
            ("fn main() { move_0x800(&mut g, Move::Up); }", false),
            ("impl Game { fn move_0x800(&mut self) {} }", false),
            ("#[cfg(test)]\nmod tests { fn move_0x800() {} }", false),
        ] {
            assert_eq!(Rust.defines(source, Profile::Exam), expected, "{source}");
        }
        assert!(Rust.defines("fn r#move(b: &mut Board, d: &str) {}", Profile::Classic));
    }
}
