//! Finds a submission's package, and those of its own that it imports.

use super::outline;
use crate::{
    submission::language::{compiled::SourceFile, nearby::nearby_files},
    text::pattern,
};
use regex_lite::Regex;
use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

/// Beside the folder of the sources.
const STAGED_MODULES: &str = "../modules";

/// The submission's files, and what its `go.mod` says.
pub(super) struct Module<'a> {
    root: &'a Path,
    cache: &'a Path,
    /// Where `go.mod` is, from the root.
    folder: PathBuf,
    /// Empty if there is none.
    go_mod: String,
}

impl<'a> Module<'a> {
    pub fn around(root: &'a Path, main: &SourceFile, cache: &'a Path) -> Module<'a> {
        let read = |folder: &Path| SourceFile::read(root, &folder.join("go.mod"));
        match main.folder().ancestors().find_map(read) {
            Some(file) => Module { root, cache, folder: file.folder().into(), go_mod: file.text },
            None => Module { root, cache, folder: PathBuf::new(), go_mod: String::new() },
        }
    }

    /// The 21 of `go 1.21`.
    pub fn minor_version(&self) -> Option<u32> {
        static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^go\s+1\.(\d+)"));
        VERSION.captures(&self.go_mod)?[1].parse().ok()
    }

    /// The files of the package that an import names: the module's own, or else a vendored one, or
    /// else one that has been downloaded.
    pub fn imported(&self, import: &str) -> Vec<SourceFile> {
        static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?m)^module\s+"?([^\s"]+)"#));
        if let Some(path) = PATH.captures(&self.go_mod)
            && let Ok(folder) = Path::new(import).strip_prefix(&path[1])
        {
            return files_in(self.root, &self.folder.join(folder));
        }
        let vendored = files_in(self.root, &self.folder.join("vendor").join(import));
        if !vendored.is_empty() {
            return vendored;
        }
        let Some(folder) = self.folder_in_cache(import) else { return Vec::new() };
        let stage = |file: SourceFile| SourceFile {
            name: Path::new(STAGED_MODULES).join(&file.name),
            ..file
        };
        files_in(self.cache, &folder).into_iter().map(stage).collect()
    }

    /// It is in the required module that has the longest path.
    fn folder_in_cache(&self, import: &str) -> Option<PathBuf> {
        static REQUIRED: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?m)^(?:require)?[ \t]+(\S+)[ \t]+(v\S+)"));
        let required = REQUIRED.captures_iter(&self.go_mod);
        let holders = required.filter(|module| Path::new(import).starts_with(&module[1]));
        let module = holders.max_by_key(|module| module[1].len())?;
        // The cache spells a capital as `!` and the small letter.
        let mut folder = String::new();
        for letter in format!("{}@{}", &module[1], &module[2]).chars() {
            if letter.is_ascii_uppercase() {
                folder.push('!');
            }
            folder.push(letter.to_ascii_lowercase());
        }
        Some(Path::new(&folder).join(Path::new(import).strip_prefix(&module[1]).ok()?))
    }

    /// The other files of the package that `main` is in.
    pub fn siblings(&self, main: &SourceFile) -> Vec<SourceFile> {
        let package = |file: &SourceFile| {
            outline::package_name(&file.text).map(|at| file.text[at].to_owned())
        };
        let mut files = files_in(self.root, main.folder());
        files.retain(|file| file.name != main.name && package(file) == package(main));
        files
    }
}

/// Without tests, and without those that Go passes over by their names.
fn files_in(root: &Path, folder: &Path) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for path in nearby_files(&root.join(folder), 1) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.ends_with(".go") && !name.ends_with("_test.go") && !name.starts_with('_') {
            files.extend(SourceFile::read(root, &path));
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_is_looked_for_in_the_version_that_is_required() {
        let go_mod =
            "module m\nrequire a.org/Big v1.0.0\nrequire (\n\ta.org/Big/v2 v2.1.0 // indirect\n)\n";
        let nowhere = Path::new("");
        let module =
            Module { root: nowhere, cache: nowhere, folder: PathBuf::new(), go_mod: go_mod.into() };
        let folder = |import| module.folder_in_cache(import);
        assert_eq!(folder("a.org/Big/part"), Some("a.org/!big@v1.0.0/part".into()));
        assert_eq!(folder("a.org/Big/v2"), Some("a.org/!big/v2@v2.1.0".into()));
        assert_eq!(folder("a.org/Bigger"), None);
    }
}
