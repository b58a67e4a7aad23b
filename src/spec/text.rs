//! Reads text files however they were saved, and says where one is wrong.

use crate::engine::Board;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::{fmt, fs::File, io::Read, path::Path};

/// The limit for a file whose kind has no lower one.
pub(crate) const MAX_MIB: u64 = 64;

/// An input file that cannot be read or is malformed. It prints as `path:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: String,
    position: Option<(usize, usize)>,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: impl AsRef<Path>, cause: impl fmt::Display) -> FileError {
        let path = path.as_ref().display().to_string();
        FileError { path, position: None, cause: cause.to_string() }
    }

    /// Lines and columns count from 1.
    pub(crate) fn at(self, line: usize, column: usize) -> FileError {
        FileError { position: Some((line, column)), ..self }
    }

    /// Moves an error about a board's row or cell to that place in `text`, where the board starts
    /// after `skipped` lines.
    pub(crate) fn at_cell(self, text: &str, skipped: usize) -> FileError {
        let number_after = |word| {
            let digits = self.cause.split_once(word)?.1.split([' ', ',', ':']).next()?;
            digits.parse::<usize>().ok()?.checked_sub(1)
        };
        let lines = text.lines().zip(1..).skip(skipped);
        let rows =
            lines.flat_map(|(line, number)| line.split('/').map(move |row| (row, line, number)));
        let mut rows = rows.filter(|(row, ..)| !row.trim().is_empty());
        let Some((row, source, line)) = number_after("row ").and_then(|row| rows.nth(row)) else {
            return self;
        };
        let cell = number_after("column ").and_then(|column| Board::split_row(row).nth(column));
        // The cell is a part of the line, so their addresses give its place.
        let offset =
            cell.unwrap_or(row.trim_start()).as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        let column = source.get(..offset).map_or(1, |before| before.chars().count() + 1);
        self.at(line, column)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.path, self.cause),
            None => write!(f, "{}: {}", self.path, self.cause),
        }
    }
}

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
    encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
}

/// The text of a source file, with `\n` for every line end.
pub(crate) fn source(bytes: &[u8]) -> String {
    let text = decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The text of a data file: line ends are `\n`, and spaces are plain.
pub(crate) fn normalize(bytes: &[u8]) -> String {
    let text = source(bytes);
    if text.is_ascii() { text } else { text.replace('\u{a0}', " ").replace('\u{feff}', "") }
}

/// The text of a board on its own, with comments and YAML's document marks blanked out.
pub(crate) fn board_lines(bytes: &[u8]) -> String {
    let text = normalize(bytes);
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    lines.flat_map(|line| [if line.trim() == "---" { "" } else { line }, "\n"]).collect()
}

pub(crate) fn read(path: &Path, max_mib: u64) -> Result<Vec<u8>, FileError> {
    read_from(File::open(path).map_err(|error| FileError::new(path, error))?, path, max_mib)
}

pub(crate) fn read_from(
    source: impl Read,
    name: &Path,
    max_mib: u64,
) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    match source.take((max_mib << 20) + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= max_mib << 20 => Ok(bytes),
        Ok(_) => Err(FileError::new(name, format!("larger than the limit of {max_mib} MiB"))),
        Err(error) => Err(FileError::new(name, error)),
    }
}

/// `did you mean …?` if one of `known` is close to `word`, and else the list of them.
pub(crate) fn suggest(word: &str, known: &[&str]) -> String {
    let word: String = word.chars().take(40).collect();
    let distances = known.iter().map(|name| (strsim::damerau_levenshtein(&word, name), name));
    match distances.min().filter(|(distance, name)| *distance <= (name.len() / 3).max(2)) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => format!("expected one of: {}", known.join(", ")),
    }
}
