//! One file or folder of a download, wherever its bytes lie.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};
use zip::{ZipReadOptions, read::OwnedZipFileEntry};

#[derive(Clone)]
pub(crate) struct Entry {
    /// Its path. No part is empty, `.` or `..`.
    pub parts: Vec<String>,
    pub content: Content,
}

impl Entry {
    /// Whether the part of its path at this depth names a folder.
    pub fn is_folder_at(&self, depth: usize) -> bool {
        self.parts.len() > depth + 1
            || matches!(self.content, Content::Folder | Content::ToolFolder)
    }

    pub fn path(&self) -> PathBuf {
        self.parts.iter().collect()
    }
}

/// An entry under the path that its student gave it.
#[derive(Clone)]
pub(crate) struct HandedIn {
    pub entry: Entry,
    /// Canvas numbers uploads in the order in which they came.
    pub upload: Option<u64>,
}

#[derive(Clone)]
pub(crate) enum Content {
    Folder,
    /// A folder such as `.git`, whose entries are not listed.
    ToolFolder,
    File(Bytes),
    /// Why it cannot be used: it is a link, say.
    Unusable(String),
}

/// The contents of a file, not yet read.
#[derive(Clone)]
pub(crate) struct Bytes {
    /// As the folder or the archive declares it.
    pub(super) size: u64,
    pub(super) place: Place,
}

pub(super) type SharedFile = Arc<Mutex<File>>;

#[derive(Clone)]
pub(super) enum Place {
    Disk(PathBuf),
    Zip {
        archive: SharedFile,
        member: Arc<OwnedZipFileEntry>,
    },
    /// In a temporary file that holds a tar archive's members, one after the other.
    Spool {
        spool: SharedFile,
        offset: u64,
    },
}

impl Bytes {
    /// Copies at most one byte more than the declared size, because an archive can lie about it.
    pub(super) fn copy_to(&self, target: &mut impl io::Write) -> io::Result<()> {
        let limit = self.size.saturating_add(1);
        let copied = match &self.place {
            Place::Disk(path) => io::copy(&mut File::open(path)?.take(limit), target)?,
            Place::Zip { archive, member } => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let member = OwnedZipFileEntry::as_ref(member);
                let bytes = member.with_reader(&mut *archive, ZipReadOptions::new())?;
                io::copy(&mut bytes.take(limit), target)?
            }
            Place::Spool { spool, offset } => {
                let mut spool = spool.lock().unwrap_or_else(PoisonError::into_inner);
                spool.seek(SeekFrom::Start(*offset))?;
                io::copy(&mut (&mut *spool).take(self.size), target)?
            }
        };
        if copied != self.size {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "its size is not as declared"));
        }
        Ok(())
    }

    /// The caller has checked the size.
    pub(super) fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy_to(&mut bytes)?;
        Ok(bytes)
    }
}
