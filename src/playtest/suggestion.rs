//! What `grade` says of work that has no move to call, but may be a whole game.

use super::page::site::{is_page, pages_in};
use crate::{submission::language, text};
use std::path::Path;
use walkdir::WalkDir;

const FILES_LOOKED_AT: usize = 300;
/// What a program that can be run has, in one language or another.
const SIGNS_OF_A_PROGRAM: [&str; 6] = ["main(", "main (", "__main__", "input(", "curses", "stdin"];

pub(crate) fn for_work(path: &Path) -> Option<String> {
    let folder = if path.is_dir() { path } else { path.parent()? };
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let is_script = path.extension().is_some_and(|it| it == "js" || it == "mjs");
    let has_page = (path.is_dir() || is_script) && !pages_in(folder).is_empty();
    if is_page(path) || has_page {
        let target = if is_page(path) { path } else { folder }.to_string_lossy();
        let target = shlex::try_quote(&target).ok()?;
        return Some(format!(
            "to check the game by playing its page, run: tilecheck playtest {target}"
        ));
    }
    let files = WalkDir::new(path).into_iter().flatten().take(FILES_LOOKED_AT);
    let mut sources =
        files.filter(|file| file.file_type().is_file() && language::is_source(file.path()));
    let is_program = sources.any(|file| {
        let source =
            text::source(&text::read(file.path(), language::MAX_SOURCE_MIB).unwrap_or_default());
        SIGNS_OF_A_PROGRAM.iter().any(|sign| source.contains(sign))
    });
    is_program.then(|| {
        "to check the game by playing it in a terminal, run: tilecheck playtest -- COMMAND".into()
    })
}
