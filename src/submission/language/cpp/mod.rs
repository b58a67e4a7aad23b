//! C++, and all that C shares with it. A submission is compiled with the glue after it, and linked
//! with the driver.

pub(super) mod adapters;
mod build;
mod compiler;
mod contract;
mod crash;
mod dialect;
mod flags;
mod functions;
pub(super) mod glue;
mod guided;
mod lines;
mod link;
mod messages;
mod scan;
mod sources;
mod tokens;
mod toolchain;
mod unit;
mod warnings;

pub(super) use compiler::Compiler;
pub(super) use contract::{Contract, is_defined_in};
pub(super) use dialect::Dialect;
pub(super) use functions::name_in;

use super::{
    adapter::{AdapterTemplate, ShippedAdapter},
    interface::{KnownGood, Language, ToolOptions, Toolchain},
};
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

static DIALECT: Dialect = Dialect {
    name: "C++",
    x_name: "c++",
    variable: "CXX",
    usual_compiler: "c++",
    gcc: "g++",
    clang: "clang++",
    flags: &["-std=c++20"],
    // libc++ says what was wrong only in its debug mode.
    bounds_check_flags: &[
        "-DTILECHECK_FENCED",
        "-D_GLIBCXX_ASSERTIONS",
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
    ],
    has_templates: true,
    extensions: &["cpp", "cc", "cxx"],
    common_headers: "algorithm array cassert cctype cmath cstddef cstdint cstdio cstdlib cstring \
        deque functional iomanip iostream iterator limits list map memory numeric optional queue \
        set sstream stack stdexcept string string_view tuple unordered_map unordered_set utility \
        vector",
    before_adapter: "",
    glue: glue::for_cpp,
    signature,
};
static ADAPTERS: [ShippedAdapter; 1] = [adapters::directions("cpp-directions.cpp")];

fn signature(profile: Profile) -> &'static str {
    match profile {
        Profile::Exam => {
            "using cell = std::string;\n\
            enum class Move { up, down, left, right };\n\
            template <std::size_t size>\n\
            void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction);"
        }
        Profile::Classic => {
            "enum class Move { up, down, left, right };\n\
            int move(std::array<std::array<int, 4>, 4>& board, Move direction);"
        }
    }
}

pub(super) struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        DIALECT.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["h", "hh", "hpp", "hxx", "cc", "cpp", "cxx"]
    }

    /// The body of a template is sometimes kept in one of these.
    fn fragment_extensions(&self) -> &'static [&'static str] {
        &["tpp", "ipp", "inl"]
    }

    fn defines(&self, source: &str, profile: Profile) -> bool {
        match profile {
            Profile::Exam => scan::defines_the_function(source),
            Profile::Classic => is_defined_in(source, profile),
        }
    }

    fn definitions(&self, source: &str) -> Vec<String> {
        adapters::definitions(source)
    }

    fn shipped_adapters(&self) -> &'static [ShippedAdapter] {
        &ADAPTERS
    }

    fn adapter_template(&self, source: &str) -> Option<AdapterTemplate> {
        let text = adapters::template(source) + adapters::EXAM_TEMPLATE;
        Some(AdapterTemplate { file_name: "adapter.h", text })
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
        Ok(Box::new(Compiler::find(&DIALECT, options)?))
    }

    fn requirements(&self) -> &'static str {
        "g++ 11 or clang 14, or later: check CXX and --cxxflags"
    }

    fn known_good(&self) -> Vec<KnownGood> {
        let source = "enum class Move { up, down, left, right };\n\
            template <class G> void move_0x800(G&, Move) {}\n";
        vec![KnownGood { file_name: "good.h", source, profile: Profile::Exam }]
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
