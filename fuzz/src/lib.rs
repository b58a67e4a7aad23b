//! What the fuzz targets share.

use tilecheck::{
    Direction, Position,
    invariant::{Invariant, Reference},
};

/// Asserts that the reference keeps these invariants on this move.
pub fn assert_keeps(invariants: &[Invariant], position: &Position) {
    for invariant in invariants {
        let holds = invariant.holds(&mut Reference, &position.board, position.direction);
        assert!(holds, "{invariant} is broken by {position:?}");
    }
}

/// A move built in another way than the reference's: each tile walks to the wall, and flags keep
/// a new tile from merging again.
pub fn walk(grid: &mut [Vec<u64>], direction: Direction) {
    let size = grid.len();
    for line in 0..size {
        let place = |step: usize| match direction {
            Direction::Left => (line, step),
            Direction::Right => (line, size - 1 - step),
            Direction::Up => (step, line),
            Direction::Down => (size - 1 - step, line),
        };
        let mut merged = vec![false; size];
        for step in (1..size).flat_map(|start| (1..=start).rev()) {
            let (r, c) = place(step);
            let (ahead_r, ahead_c) = place(step - 1);
            let tile = grid[r][c];
            let ahead = grid[ahead_r][ahead_c];
            if tile != 0 && (ahead == 0 || (ahead == tile && !merged[step] && !merged[step - 1])) {
                grid[ahead_r][ahead_c] = ahead + tile;
                grid[r][c] = 0;
                merged[step - 1] = ahead != 0;
            }
        }
    }
}
