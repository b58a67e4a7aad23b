//! The languages in which a submission may be written.

pub(crate) mod cpp;
pub(crate) mod script;

use crate::{spec::Profile, text::pattern};
use regex_lite::Regex;
use std::{path::Path, sync::LazyLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Cpp,
    Python,
    JavaScript,
}

impl Language {
    pub fn of(path: &Path) -> Option<Language> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "h" | "hh" | "hpp" | "hxx" | "cc" | "cpp" | "cxx" => Some(Language::Cpp),
            "py" => Some(Language::Python),
            "js" | "mjs" | "cjs" => Some(Language::JavaScript),
            _ => None,
        }
    }
}

pub(crate) fn function_name(profile: Profile) -> &'static str {
    if profile == Profile::Exam { "move_0x800" } else { "move" }
}

/// The body of a template is sometimes kept in a file that only a header includes.
pub(crate) fn is_fragment(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["tpp", "ipp", "inl"].iter().any(|known| extension == *known))
}

pub(crate) fn is_source(path: &Path) -> bool {
    Language::of(path).is_some() || is_fragment(path)
}

pub(crate) fn defines(path: &Path, source: &str, profile: Profile) -> bool {
    static PYTHON: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^(?:def\s+|from\s.*\bas\s+|)(move\w*)(?:\s*[(=]|\s*$|,)"));
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)(?:\bfunction\s+|\bexports\.|^(?:export\s+)?(?:const|let|var)\s+|exports\s*=\s*\{\s*)(move\w*)",
        )
    });
    let names_it = |found: regex_lite::Captures<'_>| &found[1] == function_name(profile);
    match Language::of(path) {
        Some(Language::Python) => PYTHON
            .captures_iter(source)
            .filter(|found| !found[0].starts_with("move") || found[0].ends_with('='))
            .any(names_it),
        Some(Language::JavaScript) => SCRIPT.captures_iter(source).any(names_it),
        _ => profile == Profile::Exam && cpp::scan::defines_the_function(source),
    }
}

/// Whether this source declares the exam's `Move`.
pub(crate) fn declares_directions(source: &str) -> bool {
    static MOVE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\benum\s+(class\s+|struct\s+)?Move\b"));
    source.contains("enum") && MOVE.is_match(source)
}

/// The names of the files whose text this source takes in.
pub(crate) fn included_names(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(cpp::sources::included_name)
}

/// The text of a source file, ready to be saved as UTF-8.
pub(crate) fn as_utf8(path: &Path, source: String) -> String {
    // Python believes a file that names its encoding in the first two lines.
    static DECLARED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+"));
    if Language::of(path) == Some(Language::Python) {
        DECLARED.replace(&source, "${1}utf-8").into()
    } else {
        source
    }
}
