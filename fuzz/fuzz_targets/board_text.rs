//! Whatever reads as a board prints, in both notations, as text that reads as the same board.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{Board, Direction, Notation};

fuzz_target!(|text: &str| {
    if let Ok(board) = text.parse::<Board>() {
        for board in [board.shift(Direction::Left).board, board] {
            for notation in [Notation::Decimal, Notation::Hex] {
                assert_eq!(board.to_text(notation).parse(), Ok(board.clone()));
            }
        }
    }
});
