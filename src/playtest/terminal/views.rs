//! The words on a terminal's screen, with their places.

use crate::{playtest::driver::Word, text::pattern};
use regex_lite::Regex;
use std::sync::LazyLock;

/// How blanks are shown where numbers are not lined up.
const BLANKS: [&str; 6] = [".", "_", "-", "*", "·", "x"];

/// A game that scrolls has its board at a steady distance from its last line of drawing, or from
/// the cursor. One that prints lists has its columns only in the order of their cells.
pub(super) fn of(screen: &vt100::Screen) -> Vec<Vec<Word>> {
    let lines = Vec::from_iter(screen.rows(0, screen.size().1.get()));
    let is_drawing = |line: &String| line.trim().len() > 2 && !line.contains(char::is_alphabetic);
    let last_drawn = lines.iter().rposition(is_drawing).unwrap_or(0);
    let mut views = Vec::new();
    for counts_cells in [false, true] {
        for origin in [0, last_drawn, screen.cursor_position().0.into()] {
            let rows = lines.iter().zip(-(origin as i32)..);
            views
                .push(rows.flat_map(|(line, row)| words(line, row.into(), counts_cells)).collect());
        }
    }
    views
}

fn words(line: &str, top: f64, counts_cells: bool) -> Vec<Word> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\+?\d+(\.0\b)?|[A-Za-z]+|\S"));
    let mut words = Vec::new();
    let mut cells = 0;
    for found in WORD.find_iter(line) {
        let text = found.as_str().trim_end_matches(".0").to_string();
        let mut left = line[..found.start()].chars().count();
        let mut width = text.chars().count();
        if counts_cells {
            (left, width) = (2 * cells, 1);
            // NumPy ends each number with a point.
            let is_point =
                text == "." && line[..found.start()].ends_with(|it: char| it.is_ascii_digit());
            cells +=
                usize::from(text.parse::<u64>().is_ok() || BLANKS.contains(&&*text) && !is_point);
        }
        if text.contains(char::is_alphanumeric) {
            words.push(Word {
                text,
                left: left as f64,
                right: (left + width) as f64,
                top,
                bottom: top + 1.0,
            });
        }
    }
    words
}
