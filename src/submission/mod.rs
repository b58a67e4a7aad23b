//! From a student's files, or a command, to a running candidate.

pub(crate) mod language;
mod patience;
mod program;
mod session;

pub(crate) use program::{Program, Sandbox, Tools};
