//! What the commands need of the process itself: its exit code, signals and a seed.

use crate::{Error, candidate::interrupt};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::hash::{BuildHasher, RandomState};

#[derive(Clone, Copy)]
pub(super) enum Exit {
    Conforms = 0,
    DoesNotConform = 1,
    Fault = 2,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

/// For commands that have something to clean up. The others die at once, as usual.
pub(super) fn catch_interrupts() -> Result<(), Error> {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        signal_hook::flag::register(signal, interrupt::FLAG.clone())
            .map_err(Error::io("catch Ctrl-C"))?;
    }
    Ok(())
}

/// A seed that is short enough to type.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) >> 32
}
