//! From a student's files, or a command, to a running candidate.

pub(crate) mod adapters;
mod batching;
mod contract;
mod denials;
pub(crate) mod files;
mod greeting;
pub(crate) mod language;
mod marker;
mod no_reply;
mod probe;
mod program;
mod search;
mod session;
#[cfg(test)]
mod tests;
mod time_budget;
mod tools;
mod trial;

pub(crate) use marker::Marker;
pub(crate) use program::Program;
pub(crate) use tools::{Sandbox, Tools};
pub(crate) use trial::{Edited, Switches};
