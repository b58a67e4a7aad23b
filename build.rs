//! Hashes the source and the built-in cases, so that the stored results of a class do not outlive
//! a change to the grader. It also stops a build of the command for Windows, with one message.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
};
use walkdir::WalkDir;

fn main() -> io::Result<()> {
    // The library alone stores no results.
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    if env::var_os("CARGO_CFG_UNIX").is_none() {
        println!(
            "cargo::error=the tilecheck command needs Unix: on Windows, use WSL. \
             For the library alone, set `default-features = false`"
        );
        return Ok(());
    }
    let mut hasher = DefaultHasher::new();
    for folder in ["src", "spec-cases"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
            // An editor's lock file is a link to nothing, and its swap files are hidden.
            let Ok(entry) = entry else { continue };
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.file_type().is_file() && !is_hidden {
                entry.path().hash(&mut hasher);
                fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=TILECHECK_SOURCE_HASH={:016x}", hasher.finish());
    Ok(())
}
