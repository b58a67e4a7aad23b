//! Canvas renames a file that is handed in again: `game.h` becomes `game-1.h`.

use super::{entry::HandedIn, names, unpack::Unpacked};
use crate::Error;
use std::{cmp::Reverse, path::Path};

/// The latest upload of each name gets that name back, or the student's includes would break.
/// Earlier uploads are marked as superseded.
pub(super) fn restore_names(files: &mut Unpacked, handed_in: &[HandedIn]) -> Result<(), Error> {
    let mut uploads: Vec<_> = handed_in.iter().filter(|file| file.upload.is_some()).collect();
    uploads.sort_by_key(|file| Reverse(file.upload));
    let mut latest_first: Vec<_> = uploads.iter().map(|file| file.entry.parts.join("/")).collect();

    // A file that another one includes as `util-2.h` was called that all along.
    for path in files.digests.keys() {
        if !latest_first.iter().any(|name| is_renamed(name)) {
            break;
        }
        let Some(source) = files.source(path)? else { continue };
        latest_first.retain(|name| {
            !is_renamed(name) || path == Path::new(name) || !refers_to(&source, name)
        });
    }

    for name in &latest_first {
        let path = Path::new(name);
        let original = names::before_renaming(name);
        let latest = latest_first.iter().find(|other| names::before_renaming(other) == original);
        if latest != Some(name) {
            // A later upload takes this name over, unless it is an archive or could not be read.
            let is_replaced = !is_renamed(name)
                && latest.is_some_and(|latest| files.digests.contains_key(Path::new(latest)));
            if !is_replaced {
                files.superseded.insert(path.into());
            }
        } else if is_renamed(name) && files.digests.contains_key(path) {
            files.superseded.insert(path.into());
            files.duplicate(path, Path::new(&original))?;
        }
    }
    Ok(())
}

fn is_renamed(name: &str) -> bool {
    names::before_renaming(name) != name
}

/// Whether the name ends a quoted path, with or without its extension.
fn refers_to(source: &str, name: &str) -> bool {
    let quoted = |name| ['"', '\'', '>'].iter().any(|end| source.contains(&format!("{name}{end}")));
    quoted(name) || quoted(names::stem(name))
}
