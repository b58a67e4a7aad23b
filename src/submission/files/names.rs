//! What the name of a file or folder says about it.

use crate::text::pattern;
use regex_lite::Regex;
use std::{path::Path, sync::LazyLock};

/// What archivers and file managers leave behind. Nobody hands it in on purpose.
pub(super) fn is_junk(name: &str) -> bool {
    name.starts_with("._") || matches!(name, "__MACOSX" | ".DS_Store" | "Thumbs.db" | "desktop.ini")
}

/// Folders that tools fill. They can be huge, hold links, and keep old copies of the work.
const TOOL_FOLDERS: [&str; 19] = [
    ".cache",
    ".git",
    ".github",
    ".gradle",
    ".hg",
    ".history",
    ".idea",
    ".ipynb_checkpoints",
    ".mypy_cache",
    ".pytest_cache",
    ".svn",
    ".venv",
    ".vs",
    ".vscode",
    "CMakeFiles",
    "__pycache__",
    "site-packages",
    "target",
    "venv",
];

pub(super) fn is_tool_folder(name: &str) -> bool {
    TOOL_FOLDERS.contains(&name)
}

/// A folder of other people's code, which the work may import but is never in.
pub(crate) fn is_package_folder(name: &str) -> bool {
    name == "node_modules"
}

pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// Whether this is called an archive, in a format that is read or not.
pub(crate) fn is_archive(path: &Path) -> bool {
    const EXTENSIONS: [&str; 12] =
        ["zip", "tar", "tgz", "gz", "rar", "7z", "bz2", "tbz2", "xz", "txz", "zst", "zipx"];
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// `ann` for `ann.h` and for `ann.tar.gz`.
pub(crate) fn stem(file: &str) -> &str {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)^(.+?)(?:\.tar)?\.[^.]*$"));
    match PATTERN.captures(file).and_then(|found| found.get(1)) {
        Some(stem) => stem.as_str(),
        None => file,
    }
}

/// `game.h` for `game-1.h` or `game-<uuid>.h`, as Canvas names a resubmission, and for
/// `game (1).h`, as a browser does.
pub(crate) fn before_renaming(file: &str) -> String {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)^(.+?)",
            r"(?:-\d{1,2}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d{1,2}\))+",
            r"((?:\.tar)?\.[^.]+)$",
        ))
    });
    PATTERN.replace(file, "$1$2").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resubmission_gets_its_name_back() {
        for (saved, original) in [
            ("game-1.h", "game.h"),
            ("game (2).h", "game.h"),
            ("game-1-1.h", "game.h"),
            ("game-0f8fad5b-d9cb-469f-a165-70867728950e.h", "game.h"),
            ("work-2.tar.gz", "work.tar.gz"),
            ("work.tar-2.gz", "work.tar.gz"),
            ("game-2048.h", "game-2048.h"),
            ("game.h", "game.h"),
        ] {
            assert_eq!(before_renaming(saved), original);
        }
    }

    #[test]
    fn a_stem_lacks_the_whole_extension() {
        let files =
            ["ann.h", "ann.tar.gz", "ann.TAR.xz", "ann.tar", "ann.lee.zip", ".ann.h", ".ann"];
        assert_eq!(files.map(stem), ["ann", "ann", "ann", "ann", "ann.lee", ".ann", ".ann"]);
    }
}
