//! Our own part of a program, such as a runner, which is the same for a whole class.

use std::sync::{Mutex, PoisonError};

/// A class's jobs all start together, and each would otherwise build its own.
#[derive(Default)]
pub(super) struct BuiltOnce<T>(Mutex<Option<T>>);

impl<T: Clone> BuiltOnce<T> {
    /// A failure is not kept, since its cause may pass: the next caller tries again.
    pub fn get_or_build<E>(&self, build: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let built = kept.take().map_or_else(build, Ok)?;
        Ok(kept.insert(built).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{
        sync::atomic::{AtomicUsize, Ordering},
        thread,
        time::Duration,
    };

    #[test]
    fn jobs_that_start_together_share_one_build_and_a_failure_is_tried_again() {
        let runner = BuiltOnce::default();
        assert_eq!(runner.get_or_build(|| Err("disk full")), Err("disk full"));

        let builds = AtomicUsize::new(0);
        let build = || {
            builds.fetch_add(1, Ordering::Relaxed);
            thread::sleep(Duration::from_millis(20));
            Ok::<_, ()>("runner")
        };
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert_eq!(runner.get_or_build(build), Ok("runner")));
            }
        });
        assert_eq!(builds.into_inner(), 1);
    }
}
