//! Turns a panic in a candidate into a verdict.

use super::{Answer, Failure, FailureKind, Location, Question};
use crate::{
    engine::{Board, Direction},
    spec::{Case, Profile},
};
use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe, PanicHookInfo},
    sync::Once,
};

/// With `panic = "abort"` nothing can be caught, and the hook has the last word.
const ABORTS: bool = cfg!(panic = "abort");

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Option<Failure>> = const { RefCell::new(None) };
    /// The move under way. It is kept only if a panic would abort.
    static MOVE: Cell<Option<(Board, Direction)>> = const { Cell::new(None) };
}

/// Runs `call`. If it panics, the message goes into the verdict and not onto the screen, where
/// there could be hundreds. Other panics, and other threads, still reach the earlier hook.
#[inline]
pub(super) fn catch<T>(call: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| on_panic(info, &earlier)));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    CATCHING.set(outer);
    result.unwrap_or_else(|_| {
        Err(CAUGHT.take().unwrap_or_else(|| Failure::new(FailureKind::Panic, "")))
    })
}

/// [`catch`], for a call that answers `question`. If it aborts, the board is printed first.
pub(super) fn catch_in(question: Question<'_>, call: impl FnOnce() -> Answer) -> Answer {
    if ABORTS && let Question::Move(board, direction) = question {
        MOVE.set(Some((board.clone(), direction)));
        let answer = catch(call);
        MOVE.set(None);
        return answer;
    }
    catch(call)
}

fn failure(info: &PanicHookInfo<'_>) -> Failure {
    // The standard library's own files have this prefix, wherever it was built.
    let own = info.location().filter(|at| !at.file().starts_with("/rustc/"));
    let location = own.map(|at| Location { file: at.file().into(), line: at.line(), source: None });
    Failure {
        location: location.map(Box::new),
        ..Failure::new(FailureKind::Panic, info.to_string())
    }
}

fn on_panic(info: &PanicHookInfo<'_>, earlier: &dyn Fn(&PanicHookInfo<'_>)) {
    if CATCHING.get() && !ABORTS {
        CAUGHT.set(Some(failure(info)));
        return;
    }
    // This goes first, because the earlier hook may be libFuzzer's, which does not return.
    if ABORTS && let Some((board, direction)) = MOVE.take() {
        let case = Case::named_for_move(board, direction, Profile::Classic);
        eprintln!("\nthe engine panicked on this move:\n\n{}", case.to_yaml());
    }
    earlier(info);
}

/// The answer of a candidate that was asked something that it never offered.
pub(crate) fn not_offered() -> Answer {
    Err(Failure::new(FailureKind::Nonsense, "this was not on offer"))
}
