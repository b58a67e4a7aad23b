//! The `tilecheck` command, run for real, by topic. These tests need a C++ compiler and `sh`.

mod adapters;
mod class;
mod commands;
mod compatibility;
mod cpp;
mod misbehaviour;
mod overwriting;
mod repairs;
mod reports;
mod score;
#[path = "../support/mod.rs"]
mod support;
