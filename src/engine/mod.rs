//! Tiles, boards, the move and the game. No I/O, and no knowledge of grading.

mod board;
mod direction;
mod game;
pub(crate) mod line;
mod parse;
mod random;
mod tile;

pub use board::{Board, BoardError, Moved};
pub use direction::{Direction, DirectionError};
pub use game::{Game, NoRoom};
pub use tile::{Notation, Tile, TileError};

pub(crate) use board::{cell_index, places};
pub(crate) use game::spawn;
pub(crate) use line::Line;
pub(crate) use parse::split_row;
pub(crate) use random::Random;
pub(crate) use tile::{Cell, excerpt, parse_cell, value_of};
