//! A class's folder or zip, as a list of entries. It is only ever read.

use super::{
    names,
    unpack::{self, Limits},
};
use crate::text::{self, FileError};
use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};
use zip::ZipArchive;

const LIMITS: Limits = Limits { files: 200_000, bytes: 16 << 30 };

#[derive(Clone)]
pub(super) struct Entry {
    pub parts: Vec<String>,
    pub content: Content,
}

impl Entry {
    /// Whether the part of its path at this depth names a folder.
    pub fn is_folder_at(&self, depth: usize) -> bool {
        self.parts.len() > depth + 1 || matches!(self.content, Content::Folder)
    }
}

#[derive(Clone)]
pub(super) enum Content {
    Folder,
    File(PathBuf),
    /// Its index in the archive.
    Zipped(usize),
    /// A link, a device or a folder that cannot be read, and which of those.
    Unusable(String),
}

pub(super) struct Download {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
    archive: Option<Mutex<ZipArchive<File>>>,
}

impl Download {
    pub fn open(path: &Path) -> Result<Download, FileError> {
        let mut download = Download { path: path.into(), entries: Vec::new(), archive: None };
        if path.is_dir() {
            walk(path, &[], &mut download.entries).map_err(|error| FileError::new(path, error))?;
        } else {
            let file = File::open(path).map_err(|error| FileError::new(path, error))?;
            let (archive, entries) =
                unpack::open_archive(file, LIMITS).map_err(|cause| FileError::new(path, cause))?;
            (download.archive, download.entries) = (Some(Mutex::new(archive)), entries);
        }
        download.entries.sort_by(|a, b| a.parts.cmp(&b.parts));
        Ok(download)
    }

    /// Lends the bytes of a file to `use_them`.
    pub fn read<T>(
        &self,
        content: &Content,
        use_them: impl FnOnce(&mut dyn Read) -> T,
    ) -> io::Result<T> {
        match (content, &self.archive) {
            (Content::File(path), _) => Ok(use_them(&mut File::open(path)?)),
            (Content::Zipped(index), Some(archive)) => Ok(use_them(
                &mut archive.lock().unwrap_or_else(PoisonError::into_inner).by_index(*index)?,
            )),
            _ => Err(io::ErrorKind::InvalidInput.into()),
        }
    }

    pub fn is_archive(&self) -> bool {
        self.archive.is_some()
    }
}

/// Lists a folder without following links.
fn walk(folder: &Path, above: &[String], entries: &mut Vec<Entry>) -> io::Result<()> {
    for item in fs::read_dir(folder)? {
        let item = item?;
        // A lossy reading would make one student of two whose names are not UTF-8.
        let name = text::decode(item.file_name().as_encoded_bytes());
        if names::is_junk(&name) {
            continue;
        }
        let (parts, kind) = ([above, &[name]].concat(), item.file_type()?);
        let content = if kind.is_dir() {
            let listed = walk(&item.path(), &parts, entries);
            listed.map_or_else(
                |error| Content::Unusable(format!("cannot be read ({error})")),
                |()| Content::Folder,
            )
        } else if kind.is_file() {
            Content::File(item.path())
        } else {
            Content::Unusable("is a link or a special file, and is not followed".into())
        };
        entries.push(Entry { parts, content });
    }
    Ok(())
}
