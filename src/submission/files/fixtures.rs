//! Folders and archives for tests. Nothing here is ever compiled, so a few words will do as work.

use flate2::{Compression, write::GzEncoder};
use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
};
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

pub(crate) const WORK: &[u8] = b"enum class Move {};\nvoid move_0x800(G& g, Move d) {}\n";
pub(crate) const OTHER_WORK: &[u8] = b"enum class Move {};\nvoid move_0x800(G& g, Move d) { ; }\n";

/// A name such as `a -> b` makes a link, and one that ends in `/` a folder.
pub(crate) type Files<'a> = [(&'a str, &'a [u8])];

pub(crate) fn folder(files: &Files<'_>) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let (name, target) = name.split_once(" -> ").unwrap_or((name, ""));
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if !target.is_empty() {
            std::os::unix::fs::symlink(target, path).unwrap();
        } else if name.ends_with('/') {
            fs::create_dir_all(path).unwrap();
        } else {
            fs::write(path, contents).unwrap();
        }
    }
    root
}

pub(crate) fn zip(files: &Files<'_>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        let mut options = SimpleFileOptions::default();
        // Stored bytes can be found again and damaged, and thousands of deflaters are slow.
        if contents.len() < 1000 {
            options = options.compression_method(zip::CompressionMethod::Stored);
        }
        if let Some((name, target)) = name.split_once(" -> ") {
            archive.add_symlink(name, target, options).unwrap();
        } else {
            archive.start_file(*name, options).unwrap();
            archive.write_all(contents).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn tar(files: &Files<'_>) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        if let Some((name, target)) = name.split_once(" -> ") {
            header.set_entry_type(tar::EntryType::Symlink);
            archive.append_link(&mut header, name, target).unwrap();
        } else {
            archive.append_data(&mut header, Path::new(name), *contents).unwrap();
        }
    }
    archive.into_inner().unwrap()
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// For archives that no writer would make. The two texts have one length.
pub(crate) fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}
