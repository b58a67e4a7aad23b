//! From a student's files, or a command, to a running candidate.

pub(crate) mod files;
pub(crate) mod language;
mod marker;
mod patience;
mod program;
mod session;

pub(crate) use marker::Marker;
pub(crate) use program::{Program, Sandbox, Tools};
