//! C++, and C, which is built and run in the same way. A submission is compiled with the glue after
//! it, and linked with the driver.

mod adapters;
mod build;
mod compiler;
mod crash;
mod dialect;
mod fix_its;
mod flags;
mod glue;
mod guided;
mod lines;
mod link;
mod messages;
mod outline;
mod reader;
mod sources;
mod tokens;
mod toolchain;
mod unit;
mod warnings;

pub(crate) use {
    compiler::Compiler,
    guided::explore,
    messages::{EDIT_LINES, FIRST_EDIT_LINE, refused_edits},
};

use super::{adapter::AdapterTemplate, interface::Language};
use crate::candidate::{Failure, FailureKind};
use dialect::Dialect;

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

pub(super) static CPP: Language = Language {
    name: "C++",
    extensions: &["h", "hh", "hpp", "hxx", "cc", "cpp", "cxx"],
    // The body of a template is sometimes kept in one of these.
    fragment_extensions: &["tpp", "ipp", "inl"],
    is_compiled: true,
    requirements: "g++ 11 or clang 14, or later: check CXX and --cxxflags",
    exam_move: "using cell = std::string;\n\
        enum class Move { up, down, left, right };\n\
        template <std::size_t size>\n\
        void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction);",
    classic_move: "enum class Move { up, down, left, right };\n\
        int move(std::array<std::array<int, 4>, 4>& board, Move direction);",
    known_good: &[
        "enum class Move { up, down, left, right };\ntemplate <class G> void move(G&, Move) {}\n",
    ],
    shipped_adapters: &[adapters::directions("cpp-directions.cpp")],
    template: AdapterTemplate {
        file_name: "adapter.h",
        text: concat!(
            include_str!("adapters/template.c"),
            include_str!("adapters/template_exam.cpp")
        ),
    },
    exploring: None,
    outline: outline::outline,
    reads_as_saved: |_| true,
    find_toolchain: |options| Ok(Box::new(Compiler::find(&CPP_DIALECT, options)?)),
    read_failure,
};

pub(super) static C: Language = Language {
    name: "C",
    extensions: &["c"],
    fragment_extensions: &[],
    is_compiled: true,
    requirements: "gcc 11 or clang 14, or later: check CC and --cflags",
    exam_move: "enum Move { UP, DOWN, LEFT, RIGHT };\n\
        void move_0x800(int size, int grid[size][size], enum Move direction);",
    classic_move: "enum Move { UP, DOWN, LEFT, RIGHT };\n\
        int move(int board[4][4], enum Move direction);",
    known_good: &["void move(int board[4][4], const char* direction);\n\
         void move(int board[4][4], const char* direction) { (void)board; (void)direction; }\n"],
    shipped_adapters: &[adapters::directions("c-directions.c")],
    template: AdapterTemplate { file_name: "adapter.c", text: include_str!("adapters/template.c") },
    exploring: None,
    outline: outline::outline,
    reads_as_saved: |_| true,
    find_toolchain: |options| Ok(Box::new(Compiler::find(&C_DIALECT, options)?)),
    // Nothing that C prints says more than its signal and its trace do.
    read_failure: |_| {},
};

static CPP_DIALECT: Dialect = Dialect {
    language: &CPP,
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
    is_cpp: true,
    extensions: &["cpp", "cc", "cxx"],
    common_headers: "algorithm array cassert cctype cmath cstddef cstdint cstdio cstdlib cstring \
        deque functional iomanip iostream iterator limits list map memory numeric optional queue \
        set sstream stack stdexcept string string_view tuple unordered_map unordered_set utility \
        vector",
    before_adapter: "",
};

static C_DIALECT: Dialect = Dialect {
    language: &C,
    variable: "CC",
    usual_compiler: "cc",
    gcc: "gcc",
    clang: "clang",
    // Newer compilers refuse what these name, and older ones only warn. A mark must not differ.
    flags: &[
        "-std=gnu17",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
    ],
    bounds_check_flags: &["-DTILECHECK_FENCED"],
    is_cpp: false,
    extensions: &["c"],
    common_headers: "stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h",
    // An adapter that does not fit the submission must not build, and then misread it.
    before_adapter: "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n\
        #pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n\
        #pragma GCC diagnostic error \"-Wint-conversion\"\n",
};

fn read_failure(failure: &mut Failure) {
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
