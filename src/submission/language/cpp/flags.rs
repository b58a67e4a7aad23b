//! The user's compiler flags, and the files that they name.

use sha2::{Digest, Sha256};
use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

const TAKE_A_PATH: [&str; 6] = ["-I", "-L", "-isystem", "-iquote", "-idirafter", "-include"];

/// The flags with their paths made absolute, because the compiler runs in another folder; and those
/// paths. A compiler would pass over a mistyped folder, and every submission would then get a zero.
pub(crate) fn anchored(flags: &[String]) -> Result<(Vec<OsString>, Vec<PathBuf>), String> {
    let (mut words, mut paths) = (Vec::new(), Vec::new());
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let split =
            TAKE_A_PATH.iter().find_map(|&option| Some((option, flag.strip_prefix(option)?)));
        let Some((option, joined)) = split else {
            words.push(flag.into());
            continue;
        };
        let name = if joined.is_empty() { flags.next().map_or("", String::as_str) } else { joined };
        words.push(option.into());
        match Path::new(name).canonicalize() {
            Ok(path) => {
                words.push(path.clone().into());
                paths.push(path);
            }
            // This may be a header on the search path. If not, the compiler says so.
            Err(_) if option == "-include" => words.push(name.into()),
            Err(error) => return Err(format!("the compiler flag {option} {name}: {error}")),
        }
    }
    Ok((words, paths))
}

/// Changes whenever a file in or below these paths does, so that a course's corrected header counts.
pub(crate) fn fingerprint(paths: &[PathBuf]) -> Vec<u8> {
    // A class's own results may lie there too.
    let matters = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_result = [".json", ".html", ".csv"].iter().any(|kind| name.ends_with(kind));
        entry.depth() == 0 || !(name.starts_with('.') || is_result)
    };
    let walks = paths.iter().map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name());
    let entries = walks.flat_map(|walk| walk.into_iter().filter_entry(matters)).flatten();
    let mut hasher = Sha256::new();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        hasher.update(file.path().as_os_str().as_encoded_bytes());
        hasher.update(Sha256::digest(fs::read(file.path()).unwrap_or_default()));
    }
    hasher.finalize().to_vec()
}
