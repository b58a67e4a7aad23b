//! Reads text files however they were saved.

use super::FileError;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::{fs::File, io::Read, path::Path};

/// The limit for a file whose kind has no lower one.
pub(crate) const MAX_MIB: u64 = 64;
const MIB: u64 = 1 << 20;
/// The detector takes a country's domain as its hint. With this, a close call goes to Windows-1252.
const WESTERN: &[u8] = b"fr";

/// The text of a file, with its line ends as they are, and the encoding that it was saved in.
pub(crate) fn decode_as_saved(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    let mut text = text.into_owned();
    // The decoder takes room for the worst case, which is three times the file.
    text.shrink_to_fit();
    (text, encoding)
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    decode_as_saved(bytes).0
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

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{UTF_8, WINDOWS_1251, WINDOWS_1252};

    #[test]
    fn names_survive_in_the_encodings_that_spreadsheets_save() {
        let western = [
            "Zoë",
            "Müller",
            "Søren",
            "José Peña",
            "Åsa",
            "Çelik",
            "Þór",
            "O’Neil",
            "a\u{a0}b",
            "Šimon",
        ];
        let mut saved = western.map(|name| (name, WINDOWS_1252)).to_vec();
        saved.extend([("Иван Петров", WINDOWS_1251), ("Zoë Иван 王", UTF_8)]);
        for (name, encoding) in saved {
            let text = format!("student,mark\r\n{name},70\r\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
