//! The instructor's decisions: a mark of their own, a change to the mark, or a mended copy.

mod adjustment;
mod layout;
mod read;
#[cfg(test)]
mod tests;

pub(super) use adjustment::Adjustment;
pub(super) use read::Adjustments;
