//! Flags for C++ tests that are about neither the standard nor the headers.

use std::{env, fs, path::Path, process::Command, sync::LazyLock};

/// The headers of C++20 are slow to compile.
const STANDARD: &str = "-std=c++17";
/// Every exam answer needs these two, and GCC spends most of a build on them.
const HEADER: &str = "#include <array>\n#include <string>\n";
/// GCC uses a precompiled header only with the flags that made it, and otherwise reads the plain one.
const AS_TILECHECK_BUILDS: &str = "-g1 -pthread -D_GLIBCXX_ASSERTIONS \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";

/// It is made anew in each run of the tests.
static PRECOMPILED: LazyLock<String> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME"));
    fs::create_dir_all(&folder).unwrap();
    // Another process may be reading the earlier files, so each is replaced in one step.
    let draft = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::write(draft.path().join("exam.h"), HEADER).unwrap();
    let mut compiler = Command::new("c++");
    compiler.current_dir(&draft).arg(STANDARD).args(AS_TILECHECK_BUILDS.split_whitespace());
    assert!(
        compiler
            .args(["-x", "c++-header", "exam.h", "-o", "exam.h.gch"])
            .status()
            .unwrap()
            .success()
    );
    for name in ["exam.h", "exam.h.gch"] {
        fs::rename(draft.path().join(name), folder.join(name)).unwrap();
    }
    format!("-I {} -include exam.h -fpch-preprocess", quoted(folder.to_str().unwrap()))
});

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap().into()
}

/// Warnings take a build of their own, so they are off.
pub fn quick_build() -> String {
    quick_build_with("-w")
}

pub fn quick_build_with(warnings: &str) -> String {
    format!("--cxxflags {}", quoted(&format!("{STANDARD} {warnings} {}", *PRECOMPILED)))
}
