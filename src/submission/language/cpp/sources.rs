//! Copies a submission, and the siblings that it includes, to where the compiler may read.

use crate::{Error, sandbox::Scratch, text};
use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

/// The folder in the scratch folder that stands in for the submission's own.
pub(crate) const FOLDER: &str = "source";

/// Copies `main` and all that it includes from within `root`, as UTF-8. Gives its new name.
/// Nothing else is copied, so a neighbour's work or the results cannot be included.
pub(crate) fn stage(main: &Path, root: &Path, scratch: &Scratch) -> Result<String, Error> {
    let real_root = root.canonicalize().map_err(Error::io(format!("read {}", root.display())))?;
    let name = main.strip_prefix(root).unwrap_or(main);
    // An `#include` cannot spell these.
    let staged_name = name.to_string_lossy().replace(['"', '\\', '\n', '\r'], "_");
    let mut waiting = vec![(PathBuf::from(&staged_name), main.to_path_buf())];
    let mut seen = BTreeSet::from([PathBuf::from(&staged_name)]);
    while let Some((name, path)) = waiting.pop() {
        let source = text::source(&text::read(&path, text::MAX_MIB)?);
        let own_folder = name.parent().unwrap_or(Path::new(""));
        for (line, included) in source.lines().filter_map(|line| Some((line, included_name(line)?)))
        {
            let names = [own_folder, Path::new("")].map(|folder| within(&folder.join(included)));
            let exact = names
                .iter()
                .flatten()
                .map(|name| (name, root.join(name)))
                .find(|(_, path)| path.is_file());
            let loose = || {
                Some((names[0].as_ref().filter(|_| line.contains('"'))?, namesake(root, included)?))
            };
            if let Some((name, path)) = exact.or_else(loose)
                && let Some(real) =
                    path.canonicalize().ok().filter(|real| real.starts_with(&real_root))
                && seen.insert(name.clone())
            {
                waiting.push((name.clone(), real));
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

/// The one file near `root` that an include could mean where letter case does not matter, or where
/// the student's build had an include path.
fn namesake(root: &Path, included: &str) -> Option<PathBuf> {
    let wanted = included.rsplit(['/', '\\']).next()?;
    let (mut folders, mut found) = (vec![root.to_path_buf()], Vec::new());
    for _depth in 0..4 {
        let entries = folders.iter().flat_map(std::fs::read_dir).flatten().flatten().take(2000);
        let (deeper, files): (Vec<_>, Vec<_>) =
            entries.partition(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        found.extend(
            files
                .iter()
                .filter(|file| file.file_name().eq_ignore_ascii_case(wanted))
                .map(|file| file.path()),
        );
        folders = deeper.iter().map(|folder| folder.path()).collect();
    }
    found.pop().filter(|path| found.is_empty() && path.is_file())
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
