//! Cases: boards with their right answers, written by people.

mod case;
mod fit;
mod load;
mod query;
mod read;
mod read_board;
mod write;

pub use case::{Case, WrongCase};
pub use query::Query;

pub(crate) use case::Claim;
#[cfg(feature = "cli")]
pub(crate) use load::FILES;
