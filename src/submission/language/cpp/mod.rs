//! C++: the exam's template, compiled with `glue.cpp` and linked with `driver.cpp`.

mod build;
mod compiler;
mod flags;
mod glue;
mod link;
mod messages;
mod scan;
mod sources;
mod tokens;
mod unit;

use super::interface::{KnownGood, Language, ToolOptions, Toolchain};
use crate::{
    candidate::{Failure, FailureKind},
    spec::Profile,
    text::pattern,
};
use regex_lite::Regex;
use std::sync::LazyLock;

/// What the standard libraries print when the checks that we turn on stop a program.
const BOUNDS_CHECKS: [&str; 7] = [
    "Assertion '__n <",
    "Assertion '__pos <",
    "Assertion '__idx <",
    "Assertion '!this->empty()",
    "Assertion '!empty()",
    "out-of-bounds access",
    "index out of bounds",
];
/// What `at` throws. `std::out_of_range` alone may also come from `stoi`.
const CHECKED_ACCESS: [&str; 2] = ["array::at", "_M_range_check"];

pub(super) struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        "C++"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["h", "hh", "hpp", "hxx", "cc", "cpp", "cxx"]
    }

    /// The body of a template is sometimes kept in one of these.
    fn fragment_extensions(&self) -> &'static [&'static str] {
        &["tpp", "ipp", "inl"]
    }

    fn defines(&self, source: &str, profile: Profile) -> bool {
        profile == Profile::Exam && scan::defines_the_function(source)
    }

    fn declares_directions(&self, source: &str) -> bool {
        static MOVE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\benum\s+(class\s+|struct\s+)?Move\b"));
        source.contains("enum") && MOVE.is_match(source)
    }

    fn included_names<'a>(&self, source: &'a str) -> Vec<&'a str> {
        source.lines().filter_map(sources::Include::on).map(|include| include.name).collect()
    }

    fn is_compiled(&self) -> bool {
        true
    }

    fn find_toolchain(&self, options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
        Ok(Box::new(compiler::Compiler::find(options)?))
    }

    fn requirements(&self) -> &'static str {
        "g++ 11 or clang 14, or later: check CXX and --cxxflags"
    }

    fn known_good(&self) -> KnownGood {
        let source = "enum class Move { up, down, left, right };\n\
            template <class G> void move_0x800(G&, Move) {}\n";
        KnownGood { file_name: "good.h", source, profile: Profile::Exam }
    }

    fn read_failure(&self, failure: &mut Failure) {
        let mentions = |text: &str, signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
        match failure.kind {
            FailureKind::Crash if mentions(&failure.output, &BOUNDS_CHECKS) => {
                failure.reclassify(FailureKind::OutOfRange);
                failure.detail = "the standard library's bounds check stopped the program".into();
            }
            FailureKind::Exception if failure.detail.contains("std::bad_alloc") => {
                failure.reclassify(FailureKind::OutOfMemory);
            }
            FailureKind::Exception if mentions(&failure.detail, &CHECKED_ACCESS) => {
                failure.reclassify(FailureKind::OutOfRange);
            }
            _ => {}
        }
    }
}
