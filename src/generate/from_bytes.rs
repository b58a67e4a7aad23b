//! A fuzzer's bytes as a position or a script. Any bytes will do, and one byte decides one thing.

use super::Position;
use crate::{
    engine::{Board, Direction},
    spec::{Domain, MOVES_TO_LOSE, Script, Turn},
};

/// A longer script is slow, and shows nothing more.
const MOST_STEPS: usize = 1500;

/// Past its end, every byte is 0.
struct Bytes<'a>(std::slice::Iter<'a, u8>);

impl Bytes<'_> {
    fn below(&mut self, bound: usize) -> usize {
        usize::from(self.0.next().map_or(0, |&byte| byte % bound as u8))
    }

    fn board(&mut self, domain: &Domain) -> Board {
        let mut board = Board::blank(domain.sizes[self.below(domain.sizes.len())]);
        // Tiles come from a window of values, often a narrow one, so that merges are common.
        let widths = [3, 2, 4, domain.values()];
        let width = widths[self.below(widths.len())];
        let lowest = self.below(domain.values() - width + 1);
        for (cell, &byte) in board.cells_mut().iter_mut().zip(&mut self.0) {
            let steps = usize::from(byte % (width as u8 + 1)).checked_sub(1);
            *cell = steps.map(|steps| domain.tile(lowest + steps));
        }
        board
    }
}

pub(crate) fn position(bytes: &[u8], domain: &Domain) -> Position {
    let mut bytes = Bytes(bytes.iter());
    let direction = Direction::LISTED[bytes.below(Direction::LISTED.len())];
    Position { board: domain.fit(&bytes.board(domain), direction), direction }
}

pub(crate) fn script(bytes: &[u8], domain: &Domain) -> Script {
    let mut bytes = Bytes(bytes.iter());
    let is_from_the_start = bytes.below(4) == 0;
    let mut start =
        if is_from_the_start { Board::opening(domain.main_size()) } else { bytes.board(domain) };
    if start.tiles().next().is_none() {
        start = Board::opening(start.size());
    }
    let mut turns = Vec::new();
    let mut length = 0;
    for &byte in bytes.0 {
        let turn = match byte {
            // Only a player that looks at the board lasts for hundreds of moves.
            244..=249 => Turn::Auto(10 << (byte - 244)),
            250 => Turn::Lose(MOVES_TO_LOSE),
            251 => Turn::Reset,
            _ => Turn::Shift(Direction::LISTED[usize::from(byte) % 4]),
        };
        length += turn.length();
        if length > MOST_STEPS {
            break;
        }
        turns.push(turn);
    }
    Script { start, turns }
}
