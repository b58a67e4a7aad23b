//! Sets of board sizes as text: `4`, `3-6`, `3,5-7`.

use crate::engine::Board;

pub(crate) fn parse(text: &str) -> Result<Vec<usize>, String> {
    let size = |text: &str| {
        text.trim().parse().ok().filter(|size| (Board::MIN_SIZE..=Board::MAX_SIZE).contains(size))
    };
    let mut sizes = Vec::new();
    for part in text.split(',') {
        let (low, high) = part.split_once(['-', '–']).unwrap_or((part, part));
        match (size(low), size(high)) {
            (Some(low), Some(high)) if low <= high => sizes.extend(low..=high),
            _ => return Err("sizes run from 2 to 32, and are written 4, 3-6 or 3,5-7".into()),
        }
        sizes.sort_unstable();
        sizes.dedup();
    }
    Ok(sizes)
}

/// The text that `parse` reads back, for ascending sizes.
pub(crate) fn list(sizes: &[usize]) -> String {
    let runs = sizes.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}

/// `size 4` or `sizes 3-6`.
pub(crate) fn describe(sizes: &[usize]) -> String {
    format!("size{} {}", if sizes.len() == 1 { "" } else { "s" }, list(sizes))
}
