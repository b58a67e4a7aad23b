// The one place that connects your engine to the tests and the fuzz target.

use tilecheck::{Candidate, Direction, Settings};

/// There are also `from_exponents`, `from_bitboard`, `from_exam!`, and `from_game` for a whole game.
pub fn candidate() -> impl Candidate {
    tilecheck::from_grid(my_move)
}

pub fn settings() -> Settings {
    Settings::classic()
}

/// Replace this with a call into your engine. Row 0 is the top, 0 is a blank, and the result is
/// the score.
fn my_move(grid: &mut [[u32; 4]; 4], direction: Direction) -> u32 {
    let size = grid.len();
    let mut score = 0;
    for line in 0..size {
        let place = |step: usize| match direction {
            Direction::Left => (line, step),
            Direction::Right => (line, size - 1 - step),
            Direction::Up => (step, line),
            Direction::Down => (size - 1 - step, line),
        };
        let cells: Vec<u32> = (0..size).map(place).map(|(r, c)| grid[r][c]).collect();
        let mut tiles = cells.into_iter().filter(|&cell| cell != 0).peekable();
        for (r, c) in (0..size).map(place) {
            let mut tile = tiles.next().unwrap_or(0);
            if tiles.next_if_eq(&tile).is_some() {
                tile *= 2;
                score += tile;
            }
            grid[r][c] = tile;
        }
    }
    score
}
