//! Lists a zip, tar or tar.gz archive. Its first bytes say which it is, whatever it is called.

use super::{
    entry::{Bytes, Content, Entry, Place},
    listing::Listing,
};
use crate::text;
use flate2::read::MultiGzDecoder;
use std::{
    fs::File,
    io::{self, BufReader, Read, Seek},
    sync::{Arc, Mutex},
};
use zip::{read::Config, unstable::read::ZipIterable};

/// The most files that an archive may list.
const MAX_FILES: usize = 200_000;
pub(super) const LINK: &str = "it is a link or a special file, and is not followed";

/// Formats that are not read, by the bytes that they start with.
const OTHER_FORMATS: [(&str, &[u8]); 5] = [
    ("RAR", b"Rar!"),
    ("7z", b"7z\xbc\xaf"),
    ("bzip2", b"BZh"),
    ("xz", b"\xfd7zXZ"),
    ("zstd", b"\x28\xb5\x2f\xfd"),
];
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const TAR_MAGIC: &[u8] = b"ustar";
const TAR_MAGIC_OFFSET: usize = 257;

#[derive(Debug, thiserror::Error)]
pub(super) enum ArchiveError {
    #[error("not a zip archive that can be read ({0})")]
    Zip(#[from] zip::result::ZipError),
    #[error("not a tar archive that can be read ({0})")]
    Tar(io::Error),
    #[error("{0} archives are not read; use zip or tar.gz")]
    Format(String),
    #[error("the path {0:.100} escapes from the archive")]
    Escapes(String),
    #[error("it has more than the limit of {MAX_FILES} files")]
    TooMany,
    #[error("it unpacks to more than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    /// The fault is the machine's.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A zip's members are read later, one by one. A tar archive can only be read from its start, so
/// it is unpacked now, and what it unpacks to is taken from `bytes_left`.
pub(super) fn list(
    mut file: File,
    extension: &str,
    bytes_left: &mut u64,
) -> Result<Vec<Entry>, ArchiveError> {
    let mut start = Vec::new();
    file.rewind()?;
    (&file).take((TAR_MAGIC_OFFSET + TAR_MAGIC.len()) as u64).read_to_end(&mut start)?;
    file.rewind()?;

    if start.get(TAR_MAGIC_OFFSET..) == Some(TAR_MAGIC) && !start.starts_with(b"PK") {
        return list_tar(BufReader::new(file), bytes_left);
    }
    if start.starts_with(GZIP_MAGIC) {
        return list_tar(MultiGzDecoder::new(file), bytes_left);
    }
    if let Some((format, _)) = OTHER_FORMATS.iter().find(|(_, magic)| start.starts_with(magic)) {
        return Err(ArchiveError::Format(format.to_string()));
    }
    match extension.to_lowercase().as_str() {
        _ if start.starts_with(b"PK") => list_zip(file),
        "tar" | "tgz" | "gz" => list_tar(BufReader::new(file), bytes_left),
        other @ ("rar" | "7z" | "bz2" | "tbz2" | "xz" | "txz" | "zst") => {
            Err(ArchiveError::Format(format!(".{other}")))
        }
        _ => list_zip(file),
    }
}

fn list_zip(file: File) -> Result<Vec<Entry>, ArchiveError> {
    let archive = Arc::new(Mutex::new(file.try_clone()?));
    // `ZipArchive` would keep only the last of two members of one name.
    let mut directory = ZipIterable::try_new(file, Config::default())?;
    let mut listing = Listing::default();
    for member in directory.files()? {
        let member = member?;
        let is_folder = member.is_dir();
        let name = member.name().unwrap_or_else(|_| text::decode(member.name_raw()).into());
        let Some(parts) = admit(&mut listing, &name, is_folder)? else { continue };
        let content = if is_folder {
            Content::Folder
        } else if member.is_symlink() {
            Content::Unusable(LINK.into())
        } else {
            let size = member.size();
            let place = Place::Zip { archive: archive.clone(), member: Arc::new(member.into()) };
            Content::File(Bytes { size, place })
        };
        listing.push(Entry { parts, content });
    }
    Ok(listing.finish())
}

fn list_tar(bytes: impl Read, bytes_left: &mut u64) -> Result<Vec<Entry>, ArchiveError> {
    let max_bytes = *bytes_left;
    let mut archive = tar::Archive::new(bytes.take(max_bytes));
    let listed = spool_members(&mut archive);
    let mut rest = archive.into_inner();
    // gzip's checksum comes after the last member.
    let checked = io::copy(&mut rest, &mut io::sink());
    *bytes_left = rest.limit();
    if *bytes_left == 0 {
        return Err(ArchiveError::TooLarge(max_bytes));
    }
    let entries = listed?;
    checked.map_err(ArchiveError::Tar)?;
    Ok(entries)
}

fn spool_members(archive: &mut tar::Archive<impl Read>) -> Result<Vec<Entry>, ArchiveError> {
    let mut writer = tempfile::tempfile()?;
    let spool = Arc::new(Mutex::new(writer.try_clone()?));
    let mut listing = Listing::default();
    let mut offset = 0;
    for member in archive.entries().map_err(ArchiveError::Tar)? {
        let mut member = member.map_err(ArchiveError::Tar)?;
        let kind = member.header().entry_type();
        // `git archive` keeps the commit's id in such a header.
        if kind.is_pax_global_extensions() {
            continue;
        }
        let name = text::decode(&member.path_bytes());
        let Some(parts) = admit(&mut listing, &name, kind.is_dir())? else { continue };
        let content = if kind.is_dir() {
            Content::Folder
        } else if kind.is_file() {
            let size = io::copy(&mut member, &mut writer).map_err(blame_copy)?;
            let place = Place::Spool { spool: spool.clone(), offset };
            offset += size;
            Content::File(Bytes { size, place })
        } else {
            Content::Unusable(LINK.into())
        };
        listing.push(Entry { parts, content });
    }
    Ok(listing.finish())
}

/// Only the system's errors have a number. The others come from decoding.
fn blame_copy(error: io::Error) -> ArchiveError {
    if error.raw_os_error().is_some() { ArchiveError::Io(error) } else { ArchiveError::Tar(error) }
}

/// The parts of a member's path, if it is to be listed.
fn admit(
    listing: &mut Listing,
    name: &str,
    is_folder: bool,
) -> Result<Option<Vec<String>>, ArchiveError> {
    if listing.files() > MAX_FILES {
        return Err(ArchiveError::TooMany);
    }
    let name = name.replace('\\', "/");
    let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
    let mut parts: Vec<String> = parts.map(String::from).collect();
    let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
    let first_step_up = parts.iter().position(|part| part == "..");
    if (is_absolute && !parts.is_empty()) || first_step_up == Some(0) {
        return Err(ArchiveError::Escapes(name));
    }
    // `ann/../../x` is ann's doing, and must not cost the rest of a class.
    if let Some(depth) = first_step_up {
        parts.truncate(depth);
        parts.push("…".into());
        let content = Content::Unusable(ArchiveError::Escapes(name).to_string());
        listing.push(Entry { parts, content });
        return Ok(None);
    }
    Ok(if listing.admits(&parts, is_folder) { Some(parts) } else { None })
}
