//! Copies a submission's files, and those that they include, to where the compiler may read.

use crate::{
    Error,
    sandbox::Scratch,
    submission::language::{
        compiled::SourceFile,
        interface::{BuildRequest, SOURCE_FOLDER, StartError},
        nearby::nearby_files,
    },
    text,
};
use std::{
    cell::OnceCell,
    collections::BTreeSet,
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

/// Where `#include <name>` finds the submission's own files, after all the system's.
pub(super) const ANGLED_FOLDER: &str = "angled";
/// Where the adapter is.
pub(super) const ADAPTER_FOLDER: &str = "adapter";
/// The file of ours in `SOURCE_FOLDER` that the compiler is given.
pub(super) const GLUE: &str = "tilecheck_glue.cpp";

/// How far a file is looked for. The root may be anyone's home folder.
const SEARCH_DEPTH: usize = 4;

pub(super) struct Include<'a> {
    pub name: &'a str,
    is_quoted: bool,
}

impl Include<'_> {
    pub fn on(line: &str) -> Option<Include<'_>> {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let operand = directive.strip_prefix("include")?.trim_start();
        let name = operand.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        Some(Include { name, is_quoted: operand.starts_with('"') })
    }
}

/// Only what is included from within the root is copied, so a neighbour's work or the results
/// cannot be. A "name" here is a path from the root.
pub(super) struct Sources<'a> {
    root: &'a Path,
    scratch: &'a Scratch,
    /// A file, and the text to stage in its place.
    edited: Option<(&'a Path, &'a str)>,
    staged: BTreeSet<PathBuf>,
    nearby_files: OnceCell<Vec<PathBuf>>,
}

impl<'a> Sources<'a> {
    fn new(root: &'a Path, scratch: &'a Scratch) -> Sources<'a> {
        let staged = BTreeSet::new();
        Sources { root, scratch, edited: None, staged, nearby_files: OnceCell::new() }
    }

    pub fn of(request: &BuildRequest<'a>) -> Sources<'a> {
        let edited = request.edited.map(|edited| (request.main, edited.text.as_str()));
        Sources { edited, ..Sources::new(request.root, request.scratch) }
    }

    /// Copies a file and all that it includes, as UTF-8. Gives its name in `SOURCE_FOLDER`.
    pub fn stage(&mut self, path: &Path) -> Result<String, StartError> {
        let first = path.strip_prefix(self.root).unwrap_or(path);
        let mut waiting = vec![first.to_path_buf()];
        while let Some(name) = waiting.pop() {
            if !self.staged.insert(name.clone()) {
                continue;
            }
            let path = self.root.join(&name);
            let source = match self.edited {
                Some((edited, text)) if edited == path => text.into(),
                _ => text::source(&text::read(&path, text::MAX_MIB).map_err(Error::from)?),
            };
            self.write(&Path::new(SOURCE_FOLDER).join(spellable(&name)), &source)?;
            let folder = name.parent().unwrap_or(Path::new(""));
            for include in source.lines().filter_map(Include::on) {
                if let Some(found) = self.resolve(&include, folder) {
                    self.signpost(&include, folder, &found)?;
                    waiting.push(found);
                }
            }
        }
        Ok(spellable(first))
    }

    /// Whatever its extension.
    pub fn has_staged_a_file_called(&self, stem: &OsStr) -> bool {
        self.staged
            .iter()
            .any(|name| name.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(stem)))
    }

    /// The paths of the plain files in and below the root, in a fixed order.
    pub fn nearby_files(&self) -> &[PathBuf] {
        self.nearby_files.get_or_init(|| nearby_files(self.root, SEARCH_DEPTH))
    }

    /// The name of the submission's own file that an include in `folder` means, if there is one.
    fn resolve(&self, include: &Include<'_>, folder: &Path) -> Option<PathBuf> {
        for start in [folder, Path::new("")] {
            if let Some(name) = within(&start.join(include.name))
                && SourceFile::read(self.root, &name).is_some()
            {
                return Some(name);
            }
        }
        if include.is_quoted { self.namesake(include.name) } else { None }
    }

    /// The one file that an include could mean where letter case does not matter, or where the
    /// student's build had an include path.
    fn namesake(&self, included: &str) -> Option<PathBuf> {
        let wanted = included.rsplit(['/', '\\']).next()?;
        let is_wanted = |path: &&PathBuf| {
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(wanted))
        };
        match self.nearby_files().iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            [only] => Some(only.strip_prefix(self.root).ok()?.into()),
            _ => None,
        }
    }

    /// Where the compiler will look for an include and find nothing, this leaves a file that
    /// includes `found`. With a second copy, `#pragma once` would not hold.
    fn signpost(&self, include: &Include<'_>, folder: &Path, found: &Path) -> Result<(), Error> {
        let place = if include.is_quoted {
            let is_taken = within(&folder.join(include.name)).is_none_or(|name| {
                let path = self.root.join(name);
                path.exists() || path.ancestors().any(Path::is_file)
            });
            if is_taken {
                return Ok(());
            }
            within(&Path::new(&spellable(folder)).join(include.name))
                .map(|name| Path::new(SOURCE_FOLDER).join(name))
        } else {
            within(Path::new(include.name)).map(|name| Path::new(ANGLED_FOLDER).join(name))
        };
        let Some(place) = place else { return Ok(()) };
        let up = "../".repeat(place.components().count() - 1);
        self.write(&place, &format!("#include \"{up}{SOURCE_FOLDER}/{}\"\n", spellable(found)))
    }

    /// A name that no file can have is the submission's own oddity. The compiler will report it.
    fn write(&self, place: &Path, contents: &str) -> Result<(), Error> {
        self.scratch.write_unless_misnamed(place, contents).map(drop)
    }
}

/// The name of the submission's own file at this path from the scratch folder, if it is one.
pub(super) fn own_name(path: &Path) -> Option<String> {
    let name = within(path)?.strip_prefix(SOURCE_FOLDER).ok()?.to_string_lossy().into_owned();
    if name == GLUE { None } else { Some(name) }
}

/// A name that an `#include` can spell, and that is not our own file's.
pub(super) fn spellable(name: &Path) -> String {
    let text = name.to_string_lossy().replace(['"', '\\', '\n', '\r'], "_");
    if name.starts_with(GLUE) { format!("_{text}") } else { text }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_include_however_odd_is_an_error_of_ours() {
        let long = "x".repeat(300);
        let includes =
            ["game.h/util.h", "a/util.h", "a/util.h/util.h", "lib", "", "\0/util.h", "../util.h"];
        let mut source = format!("#include \"{long}/util.h\"\n");
        for name in includes {
            source += &format!("#include \"{name}\"\n#include <{name}>\n");
        }
        let student = Scratch::new().unwrap();
        let main = student.write("game.h", &source).unwrap();
        student.write("lib/util.h", "// mine").unwrap();
        let scratch = Scratch::new().unwrap();
        let mut sources = Sources::new(student.path(), &scratch);
        assert!(sources.stage(&main).is_ok_and(|name| name == "game.h"));
        let staged =
            |name| std::fs::read_to_string(scratch.path().join(SOURCE_FOLDER).join(name)).unwrap();
        assert_eq!(staged("game.h"), source);
        assert_eq!(staged("a/util.h"), "#include \"../../source/lib/util.h\"\n");
    }
}
