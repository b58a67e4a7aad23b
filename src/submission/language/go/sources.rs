//! Finds a submission's package, and those of its own that it imports.

use super::scan;
use crate::{
    submission::language::{compiled::SourceFile, nearby::nearby_files},
    text::pattern,
};
use regex_lite::Regex;
use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

/// The submission's files, and what its `go.mod` says.
pub(super) struct Module<'a> {
    root: &'a Path,
    /// Where `go.mod` is, from the root.
    folder: PathBuf,
    path: Option<String>,
    /// The 21 of `go 1.21`.
    pub minor_version: Option<u32>,
}

impl<'a> Module<'a> {
    pub fn around(root: &'a Path, main: &SourceFile) -> Module<'a> {
        static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?m)^module\s+"?([^\s"]+)"#));
        static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^go\s+1\.(\d+)"));
        let read = |folder: &Path| SourceFile::read(root, &folder.join("go.mod"));
        let Some(file) = main.folder().ancestors().find_map(read) else {
            return Module { root, folder: PathBuf::new(), path: None, minor_version: None };
        };
        Module {
            root,
            folder: file.folder().into(),
            path: PATH.captures(&file.text).map(|found| found[1].into()),
            minor_version: VERSION.captures(&file.text).and_then(|found| found[1].parse().ok()),
        }
    }

    /// The files of the module's own package, or the vendored one, that an import names.
    pub fn imported(&self, import: &str) -> Vec<SourceFile> {
        let own = self.path.as_ref().and_then(|path| Path::new(import).strip_prefix(path).ok());
        match own {
            Some(folder) => self.files_in(&self.folder.join(folder)),
            None => self.files_in(&self.folder.join("vendor").join(import)),
        }
    }

    /// The other files of the package that `main` is in.
    pub fn siblings(&self, main: &SourceFile) -> Vec<SourceFile> {
        let package =
            |file: &SourceFile| scan::package_name(&file.text).map(|at| file.text[at].to_owned());
        let mut files = self.files_in(main.folder());
        files.retain(|file| file.name != main.name && package(file) == package(main));
        files
    }

    /// Without tests, and without those that Go passes over by their names.
    fn files_in(&self, folder: &Path) -> Vec<SourceFile> {
        let mut files = Vec::new();
        for path in nearby_files(&self.root.join(folder), 1) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.ends_with(".go") && !name.ends_with("_test.go") && !name.starts_with('_') {
                files.extend(SourceFile::read(self.root, &path));
            }
        }
        files
    }
}
