//! What a search comes to.

use crate::submission::language::Adapter;
use std::collections::BTreeSet;

/// If there are several bindings, only their marks can tell whether it matters.
pub(crate) type Search = Result<Vec<Bound>, NoBinding>;

#[derive(Clone)]
pub(crate) struct Bound {
    pub adapter: Adapter,
    /// Its functions, and all the names that they use.
    pub functions: BTreeSet<String>,
    pub reach: BTreeSet<String>,
    pub merges: bool,
    /// It calls `move(board, "left")`, so the file may be asked without it.
    pub is_the_contracts: bool,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum NoBinding {
    #[error("")]
    NotSearched,
    #[error("no call could be tried, since it does not load:\n{0}")]
    DoesNotLoad(String),
    #[error("no call could be tried: {0}")]
    NotListed(String),
    #[error(
        "in {0} calls, with the board as a parameter, a global or a field, nothing moved a lone tile to each wall"
    )]
    NothingMoved(usize),
    /// Something moves tiles, but it may not be the move.
    #[error("{0}")]
    Unclear(String),
}
