//! Copies one student's files, and what is in their archives, to a temporary folder.

use super::{
    Unmarked,
    download::{Content, Download, Entry},
    names, resubmission,
    roster::Student,
    store,
};
use crate::{Error, sandbox::Scratch, submission::language, text};
use sha2::{Digest, Sha256};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};
use zip::ZipArchive;

const PER_STUDENT: Limits = Limits { files: 10_000, bytes: 128 << 20 };
const ARCHIVES_DEEP: usize = 3;
/// A larger file is data, whatever its name, and is not searched for the function.
pub(super) const LARGEST_SOURCE_MIB: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub files: usize,
    pub bytes: u64,
}

pub(super) struct Unpacked {
    scratch: Scratch,
    /// Each file, by its path below the root.
    pub digests: BTreeMap<PathBuf, String>,
    /// Files and archives that have a newer or a truer name.
    pub superseded: BTreeSet<PathBuf>,
    /// What was left out, and why.
    pub left_out: Vec<String>,
    left: Limits,
}

pub(super) fn is_zip(name: &Path) -> bool {
    name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Lists an archive without junk. It is refused, before anything is unpacked, if it is unsafe.
pub(super) fn open_archive(
    file: File,
    limits: Limits,
) -> Result<(ZipArchive<File>, Vec<Entry>), String> {
    let damaged = |error| format!("not a zip archive that can be read ({error})");
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    if archive.len() > limits.files {
        return Err(format!(
            "{} entries are more than the limit of {}",
            archive.len(),
            limits.files
        ));
    }
    let (mut entries, mut bytes) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let item = archive.by_index_raw(index).map_err(damaged)?;
        let name = item.name().map_err(damaged)?.replace('\\', "/");
        let parts: Vec<String> =
            name.split('/').filter(|part| !matches!(*part, "" | ".")).map(String::from).collect();
        if name.starts_with('/')
            || name.get(1..3) == Some(":/")
            || parts.iter().any(|part| part == "..")
        {
            return Err(format!("the path {name:.100} escapes from the archive"));
        } else if parts.is_empty() || parts.iter().any(|part| names::is_junk(part)) {
            continue;
        } else if item.is_symlink() {
            return Err(format!("{name:.100} is a link"));
        }
        bytes = bytes.saturating_add(item.size());
        if bytes > limits.bytes {
            return Err(format!("it unpacks to more than the limit of {} MiB", limits.bytes >> 20));
        }
        entries.push(Entry {
            parts,
            content: if name.ends_with('/') { Content::Folder } else { Content::Zipped(index) },
        });
    }
    Ok((archive, entries))
}

pub(super) fn student(download: &Download, student: &Student) -> Result<Unpacked, Unmarked> {
    let (digests, superseded, left_out) = Default::default();
    let mut files =
        Unpacked { scratch: Scratch::new()?, digests, superseded, left_out, left: PER_STUDENT };
    let uploads = resubmission::uploads(student);
    let mut entries: Vec<_> = student.entries.iter().filter(|(e, _)| !e.parts.is_empty()).collect();
    entries.sort_by_key(|(_, upload)| std::cmp::Reverse(*upload));
    for (entry, _) in entries {
        let name = entry.parts.join("/");
        match files.add_entry(download, Path::new(&name), &entry.content) {
            // That may be why it was handed in again.
            Err(Unmarked::Refused(_)) if resubmission::is_outdated(&name, &uploads) => {}
            added => added?,
        }
    }
    resubmission::restore_names(&mut files, uploads)?;
    Ok(files)
}

fn refusal(path: &Path, cause: impl std::fmt::Display) -> Unmarked {
    Unmarked::Refused(format!("{:.200}: {cause}", path.display().to_string()))
}

impl Unpacked {
    pub fn root(&self) -> PathBuf {
        self.scratch.path().join("submission")
    }

    fn add_entry(
        &mut self,
        download: &Download,
        path: &Path,
        content: &Content,
    ) -> Result<(), Unmarked> {
        match content {
            Content::Folder => {}
            Content::Unusable(why) => self.left_out.push(format!("{} {why}", path.display())),
            _ => download
                .read(content, |bytes| self.add(path, bytes, 0))
                .map_err(|error| refusal(path, error))??,
        }
        Ok(())
    }

    /// Gives a file a second name, in place of any file that has that name.
    pub fn duplicate(&mut self, path: &Path, name: &Path) -> Result<(), Error> {
        if let Some(digest) = self.digests.get(path).cloned() {
            fs::copy(self.root().join(path), self.root().join(name))
                .map_err(Error::io("write a temporary file"))?;
            self.digests.insert(name.into(), digest);
        }
        Ok(())
    }

    /// Adds a file. An archive becomes a folder of the same name.
    fn add(&mut self, path: &Path, bytes: &mut dyn Read, depth: usize) -> Result<(), Unmarked> {
        let too_many =
            || refusal(path, format!("more than the limit of {} files", PER_STUDENT.files));
        self.left.files = self.left.files.checked_sub(1).ok_or_else(too_many)?;
        if !is_zip(path) {
            let digest = self.copy(path, bytes, &self.root().join(path))?;
            if self
                .digests
                .insert(path.into(), digest.clone())
                .is_some_and(|earlier| earlier != digest)
            {
                return Err(Unmarked::Ambiguous(format!(
                    "two different files are called {}",
                    path.display()
                )));
            }
            return Ok(self.transcode(path)?);
        }
        if depth == ARCHIVES_DEEP {
            return Err(refusal(
                path,
                format!("archives are nested more than {ARCHIVES_DEEP} deep"),
            ));
        }
        let copy = self.scratch.path().join(format!("archive-{depth}"));
        self.copy(path, bytes, &copy)?;
        let file = File::open(copy).map_err(Error::io("read a temporary file"))?;
        let (mut archive, entries) =
            open_archive(file, PER_STUDENT).map_err(|cause| refusal(path, cause))?;
        for entry in entries {
            if let Content::Zipped(index) = entry.content {
                let inner = path.join(entry.parts.join("/"));
                self.add(
                    &inner,
                    &mut archive.by_index(index).map_err(|error| refusal(&inner, error))?,
                    depth + 1,
                )?;
            }
        }
        Ok(())
    }

    /// Counts the bytes as they come, because an archive can lie about its sizes.
    fn copy(
        &mut self,
        path: &Path,
        bytes: &mut dyn Read,
        target: &Path,
    ) -> Result<String, Unmarked> {
        let unwritable = |error: io::Error| match error.kind() {
            ErrorKind::NotADirectory
            | ErrorKind::IsADirectory
            | ErrorKind::AlreadyExists
            | ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput => {
                refusal(path, format!("no file can have this name ({error})"))
            }
            _ => Error::io("write a temporary file")(error).into(),
        };
        target.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
        let mut file = File::create(target).map_err(unwritable)?;
        let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 32 << 10]);
        while let length @ 1.. = bytes.read(&mut buffer).map_err(|error| refusal(path, error))? {
            let too_large =
                || refusal(path, format!("more than the limit of {} MiB", PER_STUDENT.bytes >> 20));
            self.left.bytes = self.left.bytes.checked_sub(length as u64).ok_or_else(too_large)?;
            hasher.update(&buffer[..length]);
            file.write_all(&buffer[..length]).map_err(unwritable)?;
        }
        Ok(store::hex(&hasher.finalize()))
    }

    /// Rewrites a source file as UTF-8, which is all that interpreters read.
    fn transcode(&self, path: &Path) -> Result<(), Error> {
        let Some(text) = self.source(path)? else { return Ok(()) };
        fs::write(self.root().join(path), language::as_utf8(path, text))
            .map_err(Error::io("write a temporary file"))
    }

    /// The text of a file, if it is source code.
    pub fn source(&self, path: &Path) -> Result<Option<String>, Error> {
        let path = self.root().join(path);
        let wanted = language::is_source(&path)
            && path.metadata().is_ok_and(|about| about.len() <= LARGEST_SOURCE_MIB << 20);
        let bytes = wanted.then(|| text::read(&path, LARGEST_SOURCE_MIB)).transpose()?;
        Ok(bytes.map(|bytes| text::source(&bytes)))
    }
}
