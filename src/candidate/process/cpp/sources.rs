//! Copies a submission, and the siblings that it includes, to where the compiler may read.

use crate::{Error, candidate::process::confine::Scratch, spec::text};
use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

/// The folder in the scratch folder that stands in for the submission's own.
pub(super) const FOLDER: &str = "source";

/// Copies `main` and all that it includes from within `root`, as UTF-8. Gives its new name.
/// Nothing else is copied, so a neighbour's work or the results cannot be included.
pub(super) fn stage(main: &Path, root: &Path, scratch: &Scratch) -> Result<String, Error> {
    let real_root = root.canonicalize().map_err(Error::io(format!("read {}", root.display())))?;
    let name = main.strip_prefix(root).unwrap_or(main);
    // An `#include` cannot spell these.
    let staged_name = name.to_string_lossy().replace(['"', '\\', '\n', '\r'], "_");
    let mut waiting = vec![(PathBuf::from(&staged_name), main.to_path_buf())];
    let mut seen = BTreeSet::from([PathBuf::from(&staged_name)]);
    while let Some((name, path)) = waiting.pop() {
        let source = text::decode(&text::read(&path)?);
        let own_folder = name.parent().unwrap_or(Path::new(""));
        for included in source.lines().filter_map(included_name) {
            for name in [own_folder, Path::new("")]
                .iter()
                .filter_map(|folder| within(&folder.join(included)))
            {
                let real = root.join(&name).canonicalize().ok();
                if let Some(real) =
                    real.filter(|real| real.starts_with(&real_root) && real.is_file())
                    && seen.insert(name.clone())
                {
                    waiting.push((name, real));
                }
            }
        }
        scratch.write(Path::new(FOLDER).join(name), source)?;
    }
    Ok(staged_name)
}

pub(crate) fn included_name(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    directive.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

/// The path without `.` and `..`, unless it leads out of the folder that it is relative to.
fn within(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}
