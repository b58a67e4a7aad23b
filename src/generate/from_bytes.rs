//! A fuzzer's bytes as a position or a script. Any bytes will do, and one byte decides one thing.

use super::Position;
use crate::{
    engine::{Board, Direction, Random},
    spec::{Domain, MOVES_TO_LOSE, Script, Turn},
};

/// A longer script is slow, and shows nothing more.
const MOST_STEPS: usize = 1200;
const MOST_STEPS_FROM_A_BOARD: usize = 32;
const SEED_BYTES: usize = 3;
const MOVES_DRAWN: usize = 8;
/// What a board takes before its cells.
const HEADER_BYTES: usize = 3;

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

/// The first byte chooses how the game starts.
pub(crate) fn script(bytes: &[u8], domain: &Domain) -> Script {
    let mut bytes = Bytes(bytes.iter());
    let opening = Board::opening(domain.main_size());
    let mut script = match bytes.below(8) {
        0 => Script::new(opening.clone(), []),
        1 => Script::new(bytes.board(domain), []),
        _ => drawn(
            bytes.0.by_ref().take(SEED_BYTES).fold(0, |seed, &byte| seed << 8 | u64::from(byte)),
            domain,
        ),
    };
    // Long games are slow, and one from the start is as good as any.
    let most_steps = if script.start == opening { MOST_STEPS } else { MOST_STEPS_FROM_A_BOARD };
    if script.start.tiles().next().is_none() {
        script.start = opening;
    }
    let mut length = script.length();
    for &byte in bytes.0 {
        let turn = match byte {
            // Only a player that looks at the board lasts for hundreds of moves.
            232..=249 => Turn::Auto(10 << (byte % 6)),
            250 => Turn::Lose(MOVES_TO_LOSE),
            251 => Turn::Reset,
            _ => Turn::Shift(Direction::LISTED[usize::from(byte) % 4]),
        };
        if length == most_steps {
            break;
        }
        let turn = turn.at_most(most_steps - length);
        length += turn.length();
        script.turns.push(turn);
    }
    script
}

/// A board and a few moves. A fuzzer starts with short inputs, and would be slow to spell these out.
fn drawn(seed: u64, domain: &Domain) -> Script {
    let mut random = Random::new(seed);
    let cells = domain.sizes[domain.sizes.len() - 1].pow(2);
    // The cells past the end of the bytes are blank.
    let length = HEADER_BYTES + random.between(2, 2 * cells).min(cells);
    let bytes = Vec::from_iter((0..length).map(|_| random.below(256) as u8));
    let start = Bytes(bytes.iter()).board(domain);
    Script::new(start, (0..MOVES_DRAWN).map(|_| random.pick(&Direction::LISTED)))
}
