//! Reads text files however they were saved.

use super::FileError;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::{fs::File, io::Read, path::Path};

/// The limit for a file whose kind has no lower one.
pub(crate) const MAX_MIB: u64 = 64;
const MIB: u64 = 1 << 20;

/// The encoding of `bytes`, and the length of their byte order mark.
pub(crate) fn sniff(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        // Without a mark, UTF-16 shows in the zero half of the ASCII that our formats start with.
        [1..=255, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, _, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    })
}

/// The text of a file, with its line ends as they are.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = sniff(bytes);
    let mut text = encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned();
    // The decoder takes room for the worst case, which is three times the file.
    text.shrink_to_fit();
    text
}

/// The text of a source file, with `\n` for every line end.
pub(crate) fn source(bytes: &[u8]) -> String {
    replaced(replaced(decode(bytes), "\r\n", "\n"), "\r", "\n")
}

/// The text of a data file: line ends are `\n`, and spaces are plain.
pub(crate) fn normalize(bytes: &[u8]) -> String {
    replaced(replaced(source(bytes), "\u{a0}", " "), "\u{feff}", "")
}

/// It takes the text, so that a large file is never in memory more than twice.
fn replaced(text: String, from: &str, to: &str) -> String {
    if text.contains(from) { text.replace(from, to) } else { text }
}

/// The text of a board on its own, with comments and YAML's document marks blanked out.
#[cfg(feature = "cli")]
pub(crate) fn board_lines(bytes: &[u8]) -> String {
    let mut board = String::new();
    for line in normalize(bytes).lines() {
        let cells = line.split('#').next().unwrap_or_default();
        if cells.trim() != "---" {
            board.push_str(cells);
        }
        board.push('\n');
    }
    board
}

pub(crate) fn read(path: &Path, max_mib: u64) -> Result<Vec<u8>, FileError> {
    read_from(File::open(path).map_err(|error| FileError::new(path, error))?, path, max_mib)
}

pub(crate) fn read_from(
    source: impl Read,
    name: &Path,
    max_mib: u64,
) -> Result<Vec<u8>, FileError> {
    let max_bytes = max_mib * MIB;
    let mut bytes = Vec::new();
    match source.take(max_bytes + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= max_bytes => Ok(bytes),
        Ok(_) => Err(FileError::new(name, format!("larger than the limit of {max_mib} MiB"))),
        Err(error) => Err(FileError::new(name, error)),
    }
}
