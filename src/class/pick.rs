//! Chooses the file to grade among a student's. It never guesses between different ones.

use super::{Unmarked, names, store, unpack::Unpacked};
use crate::{spec::Profile, submission::language};
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// What is known of one source file.
struct File<'a> {
    path: &'a Path,
    digest: String,
    defines: bool,
    superseded: bool,
    /// It may be an attempt at the function under a wrong name.
    mentions_moves: bool,
    declares_move: bool,
    includes: Vec<PathBuf>,
}

pub(super) fn main_file(
    files: &Unpacked,
    profile: Profile,
    preferred: Option<&str>,
) -> Result<PathBuf, Unmarked> {
    let mut sources = Vec::new();
    for path in files.digests.keys() {
        let Some(source) = files.source(path)? else { continue };
        sources.push(File {
            path,
            digest: store::digest(source.as_bytes()),
            defines: language::defines(path, &source, profile),
            superseded: path.ancestors().any(|path| files.superseded.contains(path)),
            mentions_moves: source.to_lowercase().contains("move"),
            declares_move: language::declares_directions(&source),
            includes: language::included_names(&source)
                .filter_map(|name| Path::new(name).file_name())
                .map(Into::into)
                .collect(),
        });
    }
    // A name that only looked like a resubmission's counts after all if nothing else will do.
    let superseded = !sources.iter().any(|file| file.defines && !file.superseded);
    let found = sources.iter().filter(|file| file.defines && file.superseded == superseded);
    // A body that cannot stand alone is graded through the header that declares `Move` and includes it.
    let whole = found.map(|file| {
        let includes_it = |other: &&File<'_>| {
            other.declares_move && other.includes.iter().any(|name| file.path.ends_with(name))
        };
        sources.iter().find(includes_it).filter(|_| !file.declares_move).unwrap_or(file)
    });
    let mut choices: Vec<_> = whole.filter(|file| !language::is_fragment(file.path)).collect();
    if let Some(name) = preferred {
        let exactly = |file: &&File<'_>| file.path.ends_with(name);
        let renamed = |file: &&File<'_>| {
            Path::new(&names::before_renaming(&file.path.to_string_lossy())).ends_with(name)
        };
        if choices.iter().any(exactly) {
            choices.retain(exactly);
        } else if choices.iter().any(renamed) {
            choices.retain(renamed);
        }
    }
    let function = language::function_name(profile);
    let is_named = |file: &File<'_>| preferred.is_some_and(|name| file.path.ends_with(name));
    let later_attempt =
        sources.iter().find(|file| superseded && !file.superseded && file.mentions_moves);
    // Of identical copies, the one that has its helpers beside it.
    let rank = |file: &&&File<'_>| {
        let beside = sources.iter().filter(|other| other.path.parent() == file.path.parent());
        (Reverse(beside.count()), file.path.as_os_str().len())
    };
    match choices.iter().min_by_key(rank) {
        Some(best) if choices.iter().all(|file| same_work(file, best, &sources)) => {
            match later_attempt {
                Some(later) if !is_named(best) => Err(Unmarked::Ambiguous(format!(
                    "the latest {} does not define {function}, but the earlier {} does; --file NAME takes that",
                    some_of([later.path].into_iter()),
                    some_of([best.path].into_iter())
                ))),
                _ => Ok(best.path.into()),
            }
        }
        Some(_) => Err(Unmarked::Ambiguous(format!(
            "several files define {function}: {}; keep one, or choose with --file NAME",
            some_of(choices.iter().map(|file| file.path))
        ))),
        None if !files.left_out.is_empty() => Err(Unmarked::Refused(files.left_out[0].clone())),
        None if files.digests.is_empty() => {
            Err(Unmarked::Missing("no files were submitted".into()))
        }
        None => Err(Unmarked::Missing(format!(
            "no source file defines {function}; the files are {}",
            some_of(files.digests.keys().map(PathBuf::as_path))
        ))),
    }
}

/// Whether two files are the same, and so are the sources that both have in and below their folders.
fn same_work(a: &File<'_>, b: &File<'_>, sources: &[File<'_>]) -> bool {
    let around = |file: &File<'_>| -> BTreeMap<_, _> {
        let folder = file.path.parent().unwrap_or(Path::new(""));
        let below = |other: &File<'_>| {
            Some((other.path.strip_prefix(folder).ok()?.to_owned(), other.digest.clone()))
        };
        sources.iter().filter_map(below).collect()
    };
    let theirs = around(b);
    a.digest == b.digest
        && around(a)
            .iter()
            .all(|(path, digest)| theirs.get(path).is_none_or(|other| other == digest))
}

fn some_of<'a>(paths: impl Iterator<Item = &'a Path>) -> String {
    crate::text::some_of(&paths.map(|path| path.display().to_string()).collect::<Vec<_>>())
}
