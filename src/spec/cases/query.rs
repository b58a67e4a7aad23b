//! The questions that an end state answers.

use crate::engine::Board;

/// A yes-or-no question about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Query {
    /// Is no cell blank?
    IsFull,
    /// Is there a blank, or a pair of equal neighbours?
    HasMovesLeft,
    /// Is some tile 2048 or more?
    Won,
}

impl Query {
    pub(crate) const ALL: [Query; 3] = [Query::IsFull, Query::HasMovesLeft, Query::Won];

    /// Its name as a function, as a protocol operation and as a key of a case.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Query::IsFull => "is_full",
            Query::HasMovesLeft => "has_moves_left",
            Query::Won => "won",
        }
    }

    pub(crate) fn answer(self, board: &Board) -> bool {
        match self {
            Query::IsFull => board.is_full(),
            Query::HasMovesLeft => board.has_moves_left(),
            Query::Won => board.won(),
        }
    }
}
