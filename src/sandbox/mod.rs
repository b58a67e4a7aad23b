//! A supervised, confined child process. It knows no language.

pub(crate) mod child;
pub(crate) mod confine;
pub(crate) mod log;
pub(crate) mod watch;

pub(crate) use confine::Scratch;
