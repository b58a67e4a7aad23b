//! The files in which a move is searched for, where none has the contract's or a course's shape.

use super::{unpack::Unpacked, wanted::Wanted};
use crate::{Error, submission::language};
use std::{
    cmp::Reverse,
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// Each takes a process, and in Java a build.
const MOST: usize = 6;
const WORDS: [&str; 10] =
    ["left", "right", "down", "move", "merge", "slide", "shift", "board", "grid", "2048"];

/// These seldom hold the game itself.
const FAR_FOLDERS: [&str; 6] = ["vendor", "frameworks", "dist", "build", "backups", "old"];

/// The likeliest come first.
pub(super) fn to_search(files: &Unpacked, wanted: Wanted<'_>) -> Result<Vec<PathBuf>, Error> {
    let mut ranked = Vec::new();
    let mut seen = BTreeSet::new();
    for (path, digest) in &files.digests {
        let Some(source) = files.source(path)?.filter(|_| !files.is_superseded(path)) else {
            continue;
        };
        let outline = language::outline(path, &source);
        let suitability = wanted.suitability(path, &source, &outline);
        if suitability.is_whole() {
            return Ok(Vec::new());
        }
        if wanted.may_search(path)
            && !outline.definitions.is_empty()
            && !is_no_game(path)
            && seen.insert(digest)
        {
            let source = source.to_lowercase();
            let words = WORDS.iter().filter(|word| source.contains(*word)).count();
            let is_far = path.iter().any(|folder| FAR_FOLDERS.iter().any(|it| folder == *it));
            ranked.push(((is_far, Reverse(words)), path.clone()));
        }
    }
    let is_preferred = |path: &PathBuf| wanted.preferred.is_some_and(|name| path.ends_with(name));
    if ranked.iter().any(|(_, path)| is_preferred(path)) {
        ranked.retain(|(_, path)| is_preferred(path));
    }
    ranked.sort();
    Ok(ranked.into_iter().take(MOST).map(|(_, path)| path).collect())
}

/// A test, or a library that has been copied in.
pub(super) fn is_no_game(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    ["test", ".min.", "jquery", ".d.ts"].iter().any(|sign| name.contains(sign))
}
