//! Copies one student's files, and what is in their archives, to a temporary folder. What cannot
//! be copied is left out with its reason, so that nothing beside the work can block it.

use super::{
    archive::{self, ArchiveError},
    digest::digest,
    entry::{Bytes, Content, Entry},
    names,
    unmarked::Unmarked,
};
use crate::{
    Error,
    candidate::Untried,
    sandbox::Scratch,
    submission::language::{self, MAX_SOURCE_MIB},
    text,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt, fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

const MAX_FILES: usize = 10_000;
const MAX_BYTES: u64 = 128 << 20;
/// Archives have a larger allowance of their own, as most of a large one is never unpacked.
const MAX_ARCHIVE_BYTES: u64 = 1 << 30;
const MAX_ARCHIVE_DEPTH: usize = 3;

/// Something that was handed in, but could not be unpacked.
#[derive(Debug)]
pub(super) struct LeftOut {
    path: PathBuf,
    cause: String,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.200}: {}", self.path.display().to_string(), self.cause)
    }
}

pub(super) struct Unpacked {
    scratch: Scratch,
    /// Each file, by its path below the root.
    pub digests: BTreeMap<PathBuf, String>,
    /// Files and archives that have a newer or a truer name.
    pub superseded: BTreeSet<PathBuf>,
    pub left_out: Vec<LeftOut>,
    /// Hidden files and folders, and tools' folders.
    pub ignored: BTreeSet<PathBuf>,
    files_left: usize,
    bytes_left: u64,
    archive_bytes_left: u64,
}

/// What is likelier to matter is unpacked first, in case a limit is reached.
fn priority(entry: &Entry) -> impl Ord + use<> {
    let path = entry.path();
    let is_package = entry.parts.iter().any(|name| names::is_package_folder(name));
    let is_data = !language::is_source(&path) && !names::is_archive(&path);
    (is_package, is_data, entry.parts.len(), names::is_archive(&path))
}

impl Unpacked {
    pub fn new(entries: Vec<&Entry>) -> Result<Unpacked, Unmarked> {
        let mut files = Unpacked {
            scratch: Scratch::new()?,
            digests: BTreeMap::new(),
            superseded: BTreeSet::new(),
            left_out: Vec::new(),
            ignored: BTreeSet::new(),
            files_left: MAX_FILES,
            bytes_left: MAX_BYTES,
            archive_bytes_left: MAX_ARCHIVE_BYTES,
        };
        files.add_all(Path::new(""), entries, 0)?;
        Ok(files)
    }

    pub fn root(&self) -> PathBuf {
        self.scratch.path().join("submission")
    }

    pub fn is_superseded(&self, path: &Path) -> bool {
        path.ancestors().any(|path| self.superseded.contains(path))
    }

    /// What was left out, but could have held the work or a part of it.
    pub fn left_out_work(&self) -> impl Iterator<Item = &LeftOut> {
        self.left_out.iter().filter(|LeftOut { path, .. }| {
            (language::is_source(path) || names::is_archive(path)) && !self.is_superseded(path)
        })
    }

    /// `depth` counts the archives that these entries are in.
    fn add_all(
        &mut self,
        folder: &Path,
        mut entries: Vec<&Entry>,
        depth: usize,
    ) -> Result<(), Unmarked> {
        entries.retain(|entry| !matches!(entry.content, Content::Folder));
        self.ignore_hidden(folder, &mut entries);
        entries.sort_by_cached_key(|entry| priority(entry));
        let listed = entries.len();
        for entry in entries {
            let path = folder.join(entry.path());
            if self.files_left == 0 {
                let cause = if listed > MAX_FILES {
                    format!("{listed} entries are more than the limit of {MAX_FILES}")
                } else {
                    format!("more than the limit of {MAX_FILES} files in all")
                };
                self.left_out.push(LeftOut { path, cause });
                break;
            }
            self.files_left -= 1;
            let added = match &entry.content {
                Content::Folder => continue,
                Content::ToolFolder => {
                    self.ignored.insert(path);
                    continue;
                }
                Content::Unusable(cause) => Err(refused(cause)),
                Content::File(bytes) if names::is_archive(&path) => {
                    self.add_archive(&path, bytes, depth)
                }
                Content::File(bytes) => self.add_file(&path, bytes),
            };
            match added {
                Err(Unmarked::Untried(Untried::Refused, cause)) => {
                    self.left_out.push(LeftOut { path, cause })
                }
                other => other?,
            }
        }
        Ok(())
    }

    /// Editors keep old copies under hidden names. But where all is hidden, as in the file of a
    /// student whose name starts with a dot, that is the work.
    fn ignore_hidden(&mut self, folder: &Path, entries: &mut Vec<&Entry>) {
        let hidden_at = |entry: &Entry| entry.parts.iter().position(|name| names::is_hidden(name));
        if entries.iter().all(|entry| hidden_at(entry).is_some()) {
            return;
        }
        entries.retain(|entry| {
            let Some(depth) = hidden_at(entry) else { return true };
            self.ignored.insert(folder.join(entry.parts[..=depth].join("/")));
            false
        });
    }

    /// An archive becomes a folder of the same name.
    fn add_archive(&mut self, path: &Path, bytes: &Bytes, depth: usize) -> Result<(), Unmarked> {
        if depth == MAX_ARCHIVE_DEPTH {
            return Err(refused(format!("archives are nested more than {MAX_ARCHIVE_DEPTH} deep")));
        }
        let too_large = || refused(ArchiveError::TooLarge(MAX_ARCHIVE_BYTES));
        self.archive_bytes_left =
            self.archive_bytes_left.checked_sub(bytes.size).ok_or_else(too_large)?;
        let unwritable = Error::io("write a temporary file");
        let mut copy = tempfile::tempfile().map_err(Error::io("make a temporary file"))?;
        match bytes.copy_to(&mut copy) {
            Err(error) if is_out_of_space(&error) => return Err(unwritable(error).into()),
            copied => copied.map_err(refused)?,
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match archive::list(copy, &extension, &mut self.archive_bytes_left) {
            Ok(entries) => self.add_all(path, entries.iter().collect(), depth + 1),
            Err(ArchiveError::Io(error)) => Err(unwritable(error).into()),
            Err(ArchiveError::TooLarge(_)) => Err(too_large()),
            Err(error) => Err(refused(error)),
        }
    }

    fn add_file(&mut self, path: &Path, bytes: &Bytes) -> Result<(), Unmarked> {
        let too_large = || refused(format!("more than the limit of {} MiB", MAX_BYTES >> 20));
        self.bytes_left = self.bytes_left.checked_sub(bytes.size).ok_or_else(too_large)?;
        let mut contents = bytes.read().map_err(refused)?;
        let is_searched = is_searched(path, bytes.size);
        // Source that its interpreter could not read becomes UTF-8.
        if is_searched && let Some(text) = language::of(path).and_then(|it| it.recoded(&contents)) {
            contents = text.into();
        }
        let digest = digest(&contents);
        if let Some(earlier) = self.digests.get(path) {
            if is_searched && *earlier != digest {
                let cause = format!("two different files are called {}", path.display());
                return Err(Unmarked::Untried(Untried::Ambiguous, cause));
            }
            return Ok(());
        }
        if let Some(error) =
            self.scratch.write_unless_misnamed(&self.root().join(path), contents)?
        {
            return Err(refused(format!("no file can have this name ({error})")));
        }
        self.digests.insert(path.into(), digest);
        Ok(())
    }

    /// Puts a file of the instructor's in the place of any that has this path.
    pub fn replace(&mut self, path: &Path, bytes: &Bytes) -> Result<(), Unmarked> {
        self.digests.remove(path);
        self.superseded.retain(|above| !path.starts_with(above));
        self.left_out.retain(|left_out| left_out.path != path);
        self.bytes_left = MAX_BYTES;
        match self.add_file(path, bytes) {
            Err(Unmarked::Untried(Untried::Refused, cause)) => {
                Err(refused(LeftOut { path: path.into(), cause }))
            }
            added => added,
        }
    }

    /// Gives a file a second name, in place of any file that has that name.
    pub fn duplicate(&mut self, path: &Path, name: &Path) -> Result<(), Error> {
        let Some(digest) = self.digests.get(path).cloned() else { return Ok(()) };
        fs::copy(self.root().join(path), self.root().join(name))
            .map_err(Error::io("write a temporary file"))?;
        self.digests.insert(name.into(), digest);
        Ok(())
    }

    /// The text of a file, if it is the student's source code.
    pub fn source(&self, path: &Path) -> Result<Option<String>, Error> {
        let on_disk = self.root().join(path);
        let size = on_disk.metadata().map_err(Error::io("read a temporary file"))?.len();
        if !is_searched(path, size) {
            return Ok(None);
        }
        Ok(Some(text::source(&text::read(&on_disk, MAX_SOURCE_MIB)?)))
    }
}

/// Why one entry is left out.
fn refused(cause: impl ToString) -> Unmarked {
    Unmarked::Untried(Untried::Refused, cause.to_string())
}

/// Whether the function is looked for in a file.
pub(super) fn is_searched(path: &Path, size: u64) -> bool {
    let is_package = path.iter().any(|name| names::is_package_folder(&name.to_string_lossy()));
    language::is_source(path) && size <= MAX_SOURCE_MIB << 20 && !is_package
}

fn is_out_of_space(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge
    )
}
