//! What a Go file declares and imports.

use crate::{
    spec::Profile,
    submission::language::outline::{C_LIKE, Outline},
    text::pattern,
};
use regex_lite::Regex;
use std::{ops::Range, sync::LazyLock};

/// Where the name in the package clause is.
pub(super) fn package_name(source: &str) -> Option<Range<usize>> {
    static CLAUSE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bpackage\s+(\w+)"));
    Some(CLAUSE.captures(Outline::new(source, &C_LIKE).code())?.get(1)?.range())
}

pub(super) fn imports(source: &str) -> Vec<String> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bimport\b(?:[ \t]*\([^)]*\)|.*)"));
    let mut paths = Vec::new();
    for import in IMPORT.find_iter(Outline::new(source, &C_LIKE).code()) {
        for skipped in C_LIKE.find_iter(&source[import.range()]) {
            if skipped.as_str().starts_with(['"', '`']) {
                paths.push(skipped.as_str().trim_matches(['"', '`']).into());
            }
        }
    }
    paths
}

pub(super) fn definitions(source: &str) -> Vec<String> {
    static DEFINITION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^\s*(?:func\s*(?:\([^)]*\))?|type\s)\s*(\w+)"));
    Outline::new(source, &C_LIKE).names(&DEFINITION)
}

/// What a file offers: each key of the runner's map, and the name that stands behind it. A name
/// may start with `tilecheck`, so that an adapter need not clash with the package that it joins.
pub(super) fn offers(source: &str, profile: Profile) -> Vec<(&'static str, String)> {
    static FUNCTION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\bfunc\s+((?:tilecheck)?(\w+))\s*\(([^)]*)\)"));
    static BOARD_AND_TEXT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[^,]+,\s*\w+\s+string\s*,?\s*$"));
    let outline = Outline::new(source, &C_LIKE);
    let mut offers = Vec::new();
    for function in FUNCTION.captures_iter(outline.code()) {
        let key = match (profile, function[2].to_lowercase().replace('_', "").as_str()) {
            (Profile::Exam, "move0x800") => "move",
            (Profile::Exam, _) => continue,
            (_, "move") => "move",
            (_, "spawn") => "spawn",
            (_, "isfull") => "is_full",
            (_, "hasmovesleft") => "has_moves_left",
            (_, "won") => "won",
            _ => continue,
        };
        if key != "move" || BOARD_AND_TEXT.is_match(&function[3]) {
            offers.push((key, function[1].to_owned()));
        }
    }
    if profile == Profile::Classic {
        offers.extend(outline.names(&DECLARATION).into_iter().map(|name| ("declared", name)));
    }
    offers
}

static DECLARATION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(TILECHECK|tilecheck)\s*="));

/// An adapter's declarations must not clash with any that the submission has.
pub(super) fn with_declarations_renamed(adapter: &str) -> String {
    static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bTILECHECK\b"));
    NAME.replace_all(adapter, "tilecheck").into()
}

pub(super) fn defines(source: &str, profile: Profile) -> bool {
    offers(source, profile)
        .iter()
        .any(|&(key, _)| key == "move" || (key == "declared" && source.contains("\"game\":")))
}
