//! The files around a submission's own.

use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The root may be anyone's home folder.
const SEARCH_ENTRIES: usize = 8000;

/// The paths of the plain files in and below the root, in a fixed order.
pub(super) fn nearby_files(root: &Path, depth: usize) -> Vec<PathBuf> {
    let is_hidden = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    // Files come before folders, so that a large folder cannot crowd out those beside it.
    WalkDir::new(root)
        .max_depth(depth)
        .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()))
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
        .flatten()
        .take(SEARCH_ENTRIES)
        .filter(|entry| entry.file_type().is_file())
        .map(DirEntry::into_path)
        .collect()
}
