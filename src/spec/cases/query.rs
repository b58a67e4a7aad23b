//! The questions that an end state answers.

/// A yes-or-no question about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Query {
    /// Is no cell blank?
    IsFull,
    /// Is there a blank, or a pair of equal neighbours?
    HasMovesLeft,
    /// Has some tile reached the goal, which is 2048 unless another is declared?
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
}
