//! A folder or an archive, as a list of entries. It is only ever read.

use super::{
    archive,
    entry::{Bytes, Content, Entry, HandedIn, Place},
    listing::Listing,
};
use crate::text::{self, FileError};
use std::{
    fs::File,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// The most that a whole class's tar archive may unpack to.
const MAX_BYTES: u64 = 16 << 30;

pub(crate) struct Download {
    pub path: PathBuf,
    /// Sorted by path.
    pub entries: Vec<Entry>,
    pub is_archive: bool,
}

impl Download {
    pub fn open(path: &Path) -> Result<Download, FileError> {
        let is_archive = !path.is_dir();
        let entries = if is_archive {
            let file = File::open(path).map_err(|error| FileError::new(path, error))?;
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let mut bytes_left = MAX_BYTES;
            archive::list(file, &extension, &mut bytes_left)
                .map_err(|error| FileError::new(path, error))?
        } else {
            list_folder(path)?
        };
        Ok(Download { path: path.into(), entries, is_archive })
    }

    /// All of it, as one student's.
    pub fn into_handed_in(self) -> Vec<HandedIn> {
        self.entries.into_iter().map(|entry| HandedIn { entry, upload: None }).collect()
    }
}

/// Links are not followed.
fn list_folder(root: &Path) -> Result<Vec<Entry>, FileError> {
    let parts_below_root = |path: &Path| parts_of(path.strip_prefix(root).unwrap_or(path));
    let mut listing = Listing::default();
    let mut walk = WalkDir::new(root).min_depth(1).into_iter();
    while let Some(item) = walk.next() {
        let item = match item {
            Ok(item) => item,
            Err(error) => {
                let parts = parts_below_root(error.path().unwrap_or(root));
                let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                if parts.is_empty() {
                    return Err(FileError::new(root, cause));
                }
                listing.push(Entry { parts, content: unreadable(cause) });
                continue;
            }
        };
        let parts = parts_below_root(item.path());
        let kind = item.file_type();
        if !listing.admits(&parts, kind.is_dir()) {
            if kind.is_dir() {
                walk.skip_current_dir();
            }
            continue;
        }
        let content = if kind.is_dir() {
            Content::Folder
        } else if !kind.is_file() {
            Content::Unusable(archive::LINK.into())
        } else {
            match item.path().metadata() {
                Ok(about) => {
                    Content::File(Bytes { size: about.len(), place: Place::Disk(item.into_path()) })
                }
                Err(error) => unreadable(error),
            }
        };
        listing.push(Entry { parts, content });
    }
    Ok(listing.finish())
}

fn unreadable(cause: impl std::fmt::Display) -> Content {
    Content::Unusable(format!("it cannot be read ({cause})"))
}

/// A lossy reading would make one student of two whose names are not UTF-8.
fn parts_of(path: &Path) -> Vec<String> {
    path.iter().map(|name| text::decode(name.as_encoded_bytes())).collect()
}
