//! Flags for C++ tests that are about neither the standard nor the headers. GCC spends most of a
//! build on the headers, so they are precompiled, and kept in the target folder.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

/// The headers of C++20 are slow to compile.
const STANDARD: &str = "-std=c++17";
/// GCC uses a precompiled header only with the flags that made it, and otherwise reads the plain one.
const AS_TILECHECK_BUILDS: &str = "-g1 -pthread -D_GLIBCXX_ASSERTIONS \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";

static FEW: LazyLock<String> = LazyLock::new(|| flags_to_include("array string"));
/// Without `<iostream>`, which would make every link three times as slow.
static MANY: LazyLock<String> = LazyLock::new(|| {
    flags_to_include(
        "algorithm array cmath deque functional iomanip iterator list map memory numeric optional \
        queue set sstream stack string unordered_map unordered_set vector",
    )
});

pub enum Headers {
    /// The two that every exam answer needs.
    Few,
    /// Also for code that does not build, since that is tried again with the common headers.
    Many,
}

/// Warnings take a build of their own, so they are off.
pub fn quick_build(headers: Headers) -> String {
    quick_build_with(headers, "-w")
}

pub fn quick_build_with(headers: Headers, warnings: &str) -> String {
    let include = match headers {
        Headers::Few => &*FEW,
        Headers::Many => &*MANY,
    };
    format!("--cxxflags {}", quoted(&format!("{STANDARD} {warnings} {include}")))
}

/// There are none for clang, which stops at a precompiled header that does not suit it.
fn flags_to_include(headers: &str) -> String {
    let version = Command::new("c++").arg("--version").output().unwrap().stdout;
    let version = String::from_utf8(version).unwrap();
    if env::var_os("CXX").is_some() || !version.contains("Free Software Foundation") {
        return String::new();
    }
    let folder = precompiled(headers, &version);
    format!("-I {} -include exam.h -fpch-preprocess", quoted(folder.to_str().unwrap()))
}

/// The folder that holds `exam.h` and its precompiled form.
fn precompiled(headers: &str, version: &str) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    (headers, version, STANDARD, AS_TILECHECK_BUILDS).hash(&mut hasher);
    let parent = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = parent.join(format!("headers-{:x}", hasher.finish()));
    if folder.exists() {
        return folder;
    }

    let draft = tempfile::tempdir_in(parent).unwrap();
    let lines = headers.split_whitespace().map(|name| format!("#include <{name}>\n"));
    fs::write(draft.path().join("exam.h"), lines.collect::<String>()).unwrap();
    let mut compiler = Command::new("c++");
    compiler.current_dir(&draft).arg(STANDARD).args(AS_TILECHECK_BUILDS.split_whitespace());
    assert!(compiler.args(["-x", "c++-header", "exam.h"]).status().unwrap().success());
    // Another run of the tests may have been first.
    assert!(fs::rename(&draft, &folder).is_ok() || folder.exists());
    folder
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap().into()
}
