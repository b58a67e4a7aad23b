//! Marks many submissions: finds them, grades them in parallel, keeps the results, and sums up.

mod adjustments;
mod feedback;
mod gradebook;
mod layout;
mod ledger;
mod names;
mod overwriting;
mod review;
mod roster;
mod row;
mod run;
mod sheet;
mod source_page;
mod store;
mod summary;

pub(crate) use feedback::Disclosure;
pub(crate) use gradebook::{Columns, Gradebook};
pub(crate) use run::{Adjust, Class, Job, Shard};
