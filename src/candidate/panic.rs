//! Turns a panic in a candidate into a verdict.

use super::{Answer, Failure, FailureKind};
use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `call`. If it panics, the message goes into the verdict and not onto the screen, where
/// there could be hundreds. Other panics, and other threads, still reach the earlier hook.
pub(super) fn catch<T>(call: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CATCHING.get() {
            true => CAUGHT.set(info.to_string()),
            false => earlier(info),
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    CATCHING.set(outer);
    result.unwrap_or_else(|_| Err(Failure::new(FailureKind::Panic, CAUGHT.take())))
}

/// The answer of a candidate that was asked something that it never offered.
pub(crate) fn not_offered() -> Answer {
    Err(Failure::new(FailureKind::Nonsense, "this was not on offer"))
}
