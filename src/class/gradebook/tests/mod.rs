//! Filling in an instructor's own export.

mod canvas;
mod moodle;
mod support;
