//! From the evidence of wrong moves to findings. It never changes a mark.

mod causes;
mod findings;
mod models;
mod repeat;

pub(super) use findings::{findings, unrepeatable};
