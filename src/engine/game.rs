//! The whole game: a board, a score and new tiles.

use super::{Board, BoardError, Direction, Notation, Random, Tile};
use std::fmt;

const USUAL_SIZE: usize = 4;
const STARTING_TILES: usize = 2;
const PERCENT_FOURS: usize = 10;
/// From 2 to 8192.
const COLOR_TEST_TILES: usize = 13;

/// The reference game. The same seed and moves give the same game on every machine.
///
/// ```
/// use tilecheck::{Direction, Game};
/// let mut game = Game::new(7);
/// while game.has_moves_left() {
///     for direction in Direction::ALL {
///         if game.shift(direction) {
///             game.place_random()?;
///         }
///     }
/// }
/// assert!(game.is_full() && game.score() > 0);
/// # Ok::<(), tilecheck::NoRoom>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    score: u64,
    moves: u64,
    random: Random,
    notation: Notation,
}

/// The board cannot take the tiles that were to be put on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no room on the board")]
#[non_exhaustive]
pub struct NoRoom;

/// Puts `smallest`, or one time in ten its double, on a uniformly chosen blank.
pub(crate) fn spawn(board: &mut Board, smallest: Tile, random: &mut Random) -> Result<(), NoRoom> {
    let at = board.blanks().nth(random.below(board.blanks().count())).ok_or(NoRoom)?;
    let tile = if random.percent(PERCENT_FOURS) { smallest.doubled() } else { smallest };
    if board.sum() + tile.value() > Tile::MAX.value() {
        return Err(NoRoom);
    }
    board.cells_mut()[at] = Some(tile);
    Ok(())
}

impl Game {
    /// A 4×4 game with its two starting tiles.
    pub fn new(seed: u64) -> Game {
        let mut game = Game::from_board(Board::blank(USUAL_SIZE), seed);
        game.reset();
        game
    }

    /// A game of another side, with its two starting tiles.
    pub fn with_size(size: usize, seed: u64) -> Result<Game, BoardError> {
        let mut game = Game::from_board(Board::empty(size)?, seed);
        game.reset();
        Ok(game)
    }

    /// A game that goes on from `board`, with no score and no moves yet.
    pub fn from_board(board: Board, seed: u64) -> Game {
        Game { board, score: 0, moves: 0, random: Random::new(seed), notation: Notation::Decimal }
    }

    /// Starts over as the 0x800 game: new tiles are 0x1 or 0x2, and are drawn in hex.
    pub fn into_hex(mut self) -> Game {
        self.notation = Notation::Hex;
        self.reset();
        self
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Makes a move and returns whether anything moved. It adds no tile.
    pub fn shift(&mut self, direction: Direction) -> bool {
        let result = self.board.shift(direction);
        self.board = result.board;
        self.score = self.score.saturating_add(result.score);
        self.moves += u64::from(result.moved);
        result.moved
    }

    /// Puts a 2, or one time in ten a 4, on a uniformly chosen blank.
    pub fn place_random(&mut self) -> Result<(), NoRoom> {
        let smallest = match self.notation {
            Notation::Hex => Tile::from_exponent(0),
            Notation::Decimal => Tile::from_exponent(1),
        };
        spawn(&mut self.board, smallest, &mut self.random)
    }

    /// The sum of all the tiles that merges have made.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// How many shifts have moved something.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        self.board.is_full()
    }

    /// False only for a full board with no equal neighbours.
    pub fn has_moves_left(&self) -> bool {
        self.board.has_moves_left()
    }

    /// Whether some tile is 2048 or more.
    pub fn won(&self) -> bool {
        self.board.won()
    }

    /// Starts a new game with two tiles. The random source goes on, so it is a different game.
    pub fn reset(&mut self) {
        self.load(Board::blank(self.board.size()));
        for _ in 0..STARTING_TILES {
            self.place_random().expect("the smallest board has four cells");
        }
    }

    /// Replaces the board with one of each tile from 2 to 8192. That takes a side of 4 or more.
    pub fn color_test(&mut self) -> Result<(), NoRoom> {
        let mut board = Board::blank(self.board.size());
        let cells = board.cells_mut().get_mut(..COLOR_TEST_TILES).ok_or(NoRoom)?;
        for (cell, exponent) in cells.iter_mut().zip(1..) {
            *cell = Some(Tile::from_exponent(exponent));
        }
        self.board = board;
        Ok(())
    }

    pub(crate) fn load(&mut self, board: Board) {
        self.board = board;
        self.score = 0;
        self.moves = 0;
    }

    #[cfg(feature = "cli")]
    pub(crate) fn notation(&self) -> Notation {
        self.notation
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(0)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.board.to_text(self.notation))
    }
}
