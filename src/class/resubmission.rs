//! Canvas renames a file that is handed in again: `game.h` becomes `game-1.h`.

use super::{
    names,
    roster::Student,
    unpack::{Unpacked, is_zip},
};
use crate::Error;
use std::{collections::BTreeSet, path::Path};

/// The names of a student's Canvas uploads, the latest first.
pub(super) fn uploads(student: &Student) -> Vec<String> {
    let numbered = student
        .entries
        .iter()
        .filter_map(|(entry, upload)| Some((std::cmp::Reverse((*upload)?), entry.parts.join("/"))));
    BTreeSet::from_iter(numbered).into_iter().map(|(_, name)| name).collect()
}

/// Whether one of `uploads` is a later version of this one, going by their names.
pub(super) fn is_outdated(name: &str, uploads: &[String]) -> bool {
    let original = names::before_renaming(name);
    let latest = uploads.iter().find(|other| names::before_renaming(other) == original);
    latest.is_some_and(|latest| latest != name)
}

/// The latest upload of each name gets that name back, or the student's includes would break.
pub(super) fn restore_names(files: &mut Unpacked, mut uploads: Vec<String>) -> Result<(), Error> {
    // A file that another one includes as `util-2.h` was called that all along.
    let is_renamed = |name: &String| names::before_renaming(name) != *name;
    for path in files.digests.keys() {
        if !uploads.iter().any(is_renamed) {
            break;
        }
        let Some(source) = files.source(path)? else { continue };
        uploads.retain(|name| {
            !is_renamed(name) || path == Path::new(name) || !refers_to(&source, name)
        });
    }
    for name in &uploads {
        let (path, outdated) = (Path::new(name), is_outdated(name, &uploads));
        if is_zip(path) {
            files.superseded.extend(outdated.then(|| path.into()));
        } else if is_renamed(name) {
            files.superseded.insert(path.into());
            if !outdated {
                files.duplicate(path, Path::new(&names::before_renaming(name)))?;
            }
        }
    }
    Ok(())
}

/// Whether the name ends a quoted path, with or without its extension.
fn refers_to(source: &str, name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let quoted = |name| ['"', '\'', '>'].iter().any(|end| source.contains(&format!("{name}{end}")));
    quoted(name) || quoted(stem)
}
