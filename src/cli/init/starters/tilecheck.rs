// Checks an engine against the rules of 2048. For scores, new tiles and the end of the game,
// implement `tilecheck::Playable` and use `tilecheck::from_game`.

use tilecheck::{Direction, Settings};

/// Replace this with a call into your engine. Row 0 is the top, and 0 is a blank.
fn my_move(grid: &mut [Vec<u32>], direction: Direction) {
    let size = grid.len();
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
            let tile = tiles.next().unwrap_or(0);
            grid[r][c] = tile + tiles.next_if_eq(&tile).unwrap_or(0);
        }
    }
}

#[test]
fn moves_follow_the_rules() {
    let candidate = tilecheck::from_numbers(|grid, direction| my_move(grid, direction));
    tilecheck::assert_conforms(candidate, &Settings::classic());
}
