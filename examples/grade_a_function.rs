//! Grades two Rust functions through the `Candidate` trait.
//!
//! `cargo run --example grade_a_function` prints their reports. The test at the end is what an
//! engine's author would write.

use tilecheck::{Direction, Error, Settings};

/// A move on numbers. With `chain`, it has a common bug: a new tile can merge again.
fn shift(grid: &mut [Vec<u32>], direction: Direction, chain: bool) {
    let size = grid.len();
    for line in 0..size {
        let place = |step: usize| match direction {
            Direction::Left => (line, step),
            Direction::Right => (line, size - 1 - step),
            Direction::Up => (step, line),
            Direction::Down => (size - 1 - step, line),
        };
        let mut stack: Vec<u32> = Vec::new();
        let mut may_merge = false;
        for (r, c) in (0..size).map(place) {
            match (std::mem::take(&mut grid[r][c]), stack.last_mut()) {
                (0, _) => {}
                (tile, Some(top)) if may_merge && *top == tile => {
                    *top = 2 * tile;
                    may_merge = chain;
                }
                (tile, _) => {
                    stack.push(tile);
                    may_merge = true;
                }
            }
        }
        for ((r, c), tile) in (0..size).map(place).zip(stack) {
            grid[r][c] = tile;
        }
    }
}

fn main() -> Result<(), Error> {
    for chain in [false, true] {
        let candidate = tilecheck::from_numbers(|grid, direction| shift(grid, direction, chain));
        println!("{}", tilecheck::grade(candidate, &Settings::exam())?);
    }
    Ok(())
}

#[test]
fn my_move_conforms() {
    let candidate = tilecheck::from_numbers(|grid, direction| shift(grid, direction, false));
    tilecheck::assert_conforms(candidate, &Settings::classic());
}
