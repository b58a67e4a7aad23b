//! What a search comes to.

use crate::submission::language::Adapter;
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub(crate) struct Search {
    /// More than one means that only their marks can tell whether it matters.
    pub bindings: Vec<Bound>,
    /// If there is none: what was tried, or what is unclear.
    pub account: String,
}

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
