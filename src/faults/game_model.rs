//! The parts of a game outside the move, which a fault can replace. With none replaced, it is right.

use crate::engine::{Board, Moved, NoRoom, Random, Tile, spawn};

#[derive(Clone)]
pub(crate) struct GameModel {
    pub score: fn(&Moved) -> u64,
    pub moved: fn(&Moved) -> bool,
    /// For an engine that adds the tile as part of the move: whether it does after this one.
    pub spawns_after: Option<fn(&Moved) -> bool>,
    pub spawn: fn(&mut Board, &mut Random) -> Result<(), NoRoom>,
    pub has_moves_left: fn(&Board) -> bool,
    pub won: fn(&Board) -> bool,
}

impl GameModel {
    pub const TWO: Tile = Tile::from_exponent(1);
}

impl Default for GameModel {
    fn default() -> GameModel {
        GameModel {
            score: |result| result.score,
            moved: |result| result.moved,
            spawns_after: None,
            spawn: |board, random| spawn(board, GameModel::TWO, random),
            has_moves_left: Board::has_moves_left,
            won: Board::won,
        }
    }
}
