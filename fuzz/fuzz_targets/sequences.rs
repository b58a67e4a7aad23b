//! Move after move, with no new tiles: each is the one right answer, and the sum never changes.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{Board, Direction, Position, invariant::Invariant::*};

fuzz_target!(|input: ([Direction; 12], Board)| {
    let (directions, mut board) = input;
    let sum = |board: &Board| board.tiles().map(|tile| tile.value()).sum::<u64>();
    let start = sum(&board);
    for direction in directions {
        let position = Position { board, direction };
        tilecheck_fuzz::assert_keeps(&[Packed, Order, WallFirst], &position);
        board = position.board.shift(direction).board;
        assert_eq!(sum(&board), start);
    }
});
