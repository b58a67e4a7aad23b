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

/// Slides, and merges pairs starting from the wall. Returns the score.
#[inline]
pub(crate) fn shift(line: &mut [Cell]) -> u64 {
    let mut score = 0;
    let mut free = 0;
    // The tile that came to rest last, unless a merge made it.
    let mut waiting = None;
    for at in 0..line.len() {
        let Some(tile) = line[at].take() else { continue };
        if waiting == Some(tile) {
            line[free - 1] = Some(tile.doubled());
            score += tile.doubled().value();
            waiting = None;
        } else {
            line[free] = Some(tile);
            free += 1;
            waiting = Some(tile);
        }
    }
    score
}
