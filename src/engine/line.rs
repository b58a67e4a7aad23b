//! The reference move, on one line. Index 0 is the wall that the tiles move toward.

use super::Cell;

/// The side of the largest board.
pub(super) const MAX_LENGTH: usize = 32;

/// One row or column, read from the wall.
pub(crate) type Line = arrayvec::ArrayVec<Cell, MAX_LENGTH>;

/// Pushes every tile to the wall, keeping their order.
pub(crate) fn slide(line: &mut [Cell]) {
    let mut free = 0;
    for at in 0..line.len() {
        let cell = line[at].take();
        line[free] = cell;
        free += usize::from(cell.is_some());
    }
}

/// Slides, merges pairs starting from the wall, and closes the gaps. Returns the score.
pub(crate) fn shift(line: &mut [Cell]) -> u64 {
    slide(line);
    let mut score = 0;
    for at in 1..line.len() {
        if let Some(tile) = line[at]
            && line[at - 1] == Some(tile)
        {
            let made = tile.doubled();
            line[at - 1] = Some(made);
            // This blank keeps the new tile from merging again.
            line[at] = None;
            score += made.value();
        }
    }
    slide(line);
    score
}
