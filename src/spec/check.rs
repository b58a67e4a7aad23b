//! The checks of the game outside the move.

use super::cases::Query;
use serde::{Deserialize, Serialize};

/// A part of the game outside the move. It has a group for each size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Check {
    Score,
    Moved,
    SpawnOnNoMove,
    SpawnCount,
    SpawnPlace,
    SpawnRate,
    Full,
    GameOver,
    Win,
    RunningScore,
    MoveCount,
    Reset,
}

impl Check {
    pub const ALL: [Check; 12] = {
        use Check::*;
        [
            Score,
            Moved,
            SpawnOnNoMove,
            SpawnCount,
            SpawnPlace,
            SpawnRate,
            Full,
            GameOver,
            Win,
            RunningScore,
            MoveCount,
            Reset,
        ]
    };
    pub const NAMES: [&str; 12] = [
        "score",
        "moved",
        "spawn-on-no-move",
        "spawn-count",
        "spawn-place",
        "spawn-rate",
        "full",
        "game-over",
        "win",
        "running-score",
        "move-count",
        "reset",
    ];
    pub const OF_NEW_TILES: [Check; 3] = [Check::SpawnCount, Check::SpawnPlace, Check::SpawnRate];
    /// How many a whole game has. `spawn-on-no-move` is only for a move that adds its own tile.
    pub const OF_A_WHOLE_GAME: usize = Check::ALL.len() - 1;

    /// Its part of a group id, and its key in a rubric.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Check> {
        Check::ALL.into_iter().find(|check| check.name() == name)
    }

    pub fn of_query(query: Query) -> Check {
        match query {
            Query::IsFull => Check::Full,
            Query::HasMovesLeft => Check::GameOver,
            Query::Won => Check::Win,
        }
    }

    /// What is missing from code that does not offer it, and what to write.
    pub fn what_to_write(self) -> (&'static str, &'static str) {
        match self {
            Check::Score => (
                "the move gives no score",
                "have the move return its score: the sum of the tiles that its merges make",
            ),
            Check::Moved => (
                "the move does not say whether anything moved",
                "have the move return `moved`: true if the board changed, else false",
            ),
            Check::SpawnOnNoMove => (
                "the move does not add the new tile itself",
                "add the tile in the move, only if the board changed, and declare `spawns_on_move`",
            ),
            Check::SpawnCount | Check::SpawnPlace | Check::SpawnRate => (
                "nothing adds a new tile",
                "write `spawn(board)`, which puts a 2 or a 4 on a random blank; if the move does \
                 that, declare `spawns_on_move`",
            ),
            Check::Full => (
                "there is no test for a full board",
                "write `is_full(board)`, which says whether no cell is blank",
            ),
            Check::GameOver => (
                "there is no test for the end of the game",
                "write `has_moves_left(board)`, which says whether there is a blank or a pair of \
                 equal neighbours",
            ),
            Check::Win => (
                "there is no test for a win",
                "write `won(board)`, which says whether a tile has reached the goal",
            ),
            Check::RunningScore => (
                "there is no game with a running score",
                "declare a `game` that has a `score`: see \"A whole game\" in docs/adapters.md",
            ),
            Check::MoveCount => (
                "there is no game that counts its moves",
                "declare a `game` that has `moves`: see \"A whole game\" in docs/adapters.md",
            ),
            Check::Reset => (
                "there is no game that can be reset",
                "declare a `game` that has `reset()`: see \"A whole game\" in docs/adapters.md",
            ),
        }
    }
}
