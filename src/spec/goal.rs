//! The tile that wins the game.

use super::cases::Query;
use crate::engine::{Board, Tile};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal(Tile);

impl Goal {
    pub const USUAL: Goal = Goal(Tile::WINNING);
    /// The rules need four values below the goal to show themselves.
    const EXPONENTS: std::ops::RangeInclusive<u8> = 5..=40;

    pub fn new(value: u64) -> Result<Goal, String> {
        match Tile::new(value) {
            Ok(tile) if Self::EXPONENTS.contains(&tile.exponent()) => Ok(Goal(tile)),
            _ => Err(format!("the goal is a power of two from 32 to 2^40, not {value}")),
        }
    }

    pub fn tile(self) -> Tile {
        self.0
    }

    /// The tile that is so many merges short of it.
    pub fn short_by(self, merges: u8) -> Tile {
        Tile::from_exponent(self.0.exponent() - merges)
    }

    pub fn is_reached(self, board: &Board) -> bool {
        board.tiles().any(|tile| tile >= self.0)
    }

    /// The right answer to a query, in a game with this goal.
    pub fn answer(self, query: Query, board: &Board) -> bool {
        match query {
            Query::IsFull => board.is_full(),
            Query::HasMovesLeft => board.has_moves_left(),
            Query::Won => self.is_reached(board),
        }
    }

    /// A game that is won may call itself over or not.
    pub fn allows_either(self, query: Query, board: &Board) -> bool {
        query == Query::HasMovesLeft && self.is_reached(board)
    }

    /// What to tell code that stops playing at `tile`.
    pub fn hint_for_stopping_at(self, tile: Tile) -> String {
        let goal = if tile == self.0 { String::new() } else { format!("`goal` as {tile} and ") };
        format!("if play is meant to stop at {tile}, declare {goal}`ends_at_win`")
    }

    /// What to tell code that is won at `tile`.
    pub fn hint_for_winning_at(tile: Tile) -> String {
        format!("it first says `won` at {tile}; if that is meant, declare `goal` as {tile}")
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
