//! Where cases come from: the built-in files, and the user's files and folders.

use super::Case;
use crate::text::{self, FileError};
use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};
use walkdir::WalkDir;

macro_rules! embed {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../spec-cases/", $name)))),*]
    };
}

/// The files of `spec-cases/`, in the order in which to read them.
pub(crate) const FILES: [(&str, &str); 14] = embed![
    "slide.yaml",
    "blocked.yaml",
    "pair.yaml",
    "gap.yaml",
    "apart.yaml",
    "triple.yaml",
    "quad.yaml",
    "long-run.yaml",
    "no-chain.yaml",
    "doubling.yaml",
    "whole-boards.yaml",
    "scores.yaml",
    "end-states.yaml",
    "games.yaml"
];

impl Case {
    /// The cases that come with tilecheck.
    pub fn builtin() -> &'static [Case] {
        static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
            let parse = |(name, text): (&str, &str)| Case::parse(text.as_bytes(), name.as_ref());
            let files = FILES.map(|file| parse(file).expect("the built-in cases are tested"));
            files.concat()
        });
        &CASES
    }

    /// Reads a case file, or all `.yaml` and `.yml` files in and below a folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Case>, FileError> {
        let path = path.as_ref();
        let files = if path.is_dir() { yaml_files(path)? } else { vec![path.into()] };
        if files.is_empty() {
            return Err(FileError::new(path, "no .yaml or .yml file in this folder"));
        }
        let mut cases = Vec::new();
        for file in files {
            cases.extend(Case::parse(&text::read(&file, text::MAX_MIB)?, &file)?);
        }
        Ok(cases)
    }
}

/// Links to files count, and hidden files and folders do not.
fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in
        entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let entry = entry.map_err(|error| FileError::new(folder, error))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !entry.file_type().is_dir() && (name.ends_with(".yaml") || name.ends_with(".yml")) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
