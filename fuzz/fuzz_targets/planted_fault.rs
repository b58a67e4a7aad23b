//! This target is meant to fail: it shows that a target like `candidate` finds a rare fault.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{Direction, Position, Settings, assert_move, from_numbers};

/// Right, except for moving up on a board that holds 512 three times.
fn faulty(grid: &mut [Vec<u64>], direction: Direction) {
    let count = grid.iter().flatten().filter(|&&cell| cell == 512).count();
    if direction != Direction::Up || count != 3 {
        tilecheck_fuzz::walk(grid, direction);
    }
}

fuzz_target!(|bytes: &[u8]| {
    let position = Position::from_bytes(bytes, &Settings::classic());
    assert_move(from_numbers(|grid, way| faulty(grid, way)), &Settings::classic(), &position);
});
