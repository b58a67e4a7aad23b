//! Explains a crash from the trace that the driver leaves: the student's line, and a hint that fits.

use super::lines::LineTable;
use crate::{
    candidate::{Failure, FailureKind},
    submission::language::compiled::recursive_call,
    text::pattern,
};
use regex_lite::Regex;
use serde::Deserialize;
use std::sync::LazyLock;

/// `driver/trace.h` prints this, then a [`Trace`] as JSON.
const TRACE_MARK: &str = "tilecheck-trace ";
/// With this much in global variables, a confined program cannot be loaded.
const TOO_MANY_GLOBAL_BYTES: u64 = 1_000_000_000;
/// What the C library prints when it finds its own records overwritten.
const CORRUPTION: [&str; 6] =
    ["stack smashing", "malloc(): ", "free(): ", "corrupted ", "double free", "munmap_chunk(): "];

const NOT_A_NUMBER: &str =
    "the text given to it is not a number; a blank is \"\", so test for that first";
const REFUSED: &str = "the system had just refused something: a submission may use files only in \
    its current folder, and has no network and no other programs";

#[derive(Deserialize)]
struct Trace {
    cause: Cause,
    errno: i32,
    frames: Vec<u64>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Cause {
    Abort,
    BadAddress,
    Division,
    NullPointer,
    OutsideBoard,
    StackOverflow,
    Other,
}

/// The failure has its kind by now.
pub(super) fn explain(failure: &mut Failure, table: &LineTable) {
    let trace = take_trace(&mut failure.output);
    let was_library_check = drop_library_assertion(&mut failure.output);
    let Some(trace) = trace else {
        let bytes = if failure.kind == FailureKind::Crash { table.global_bytes() } else { 0 };
        if bytes >= TOO_MANY_GLOBAL_BYTES {
            failure.kind = FailureKind::OutOfMemory;
            failure.detail = format!(
                "its global and static variables take {:.1} GB, and a submission may use 1 GB",
                bytes as f64 / 1e9
            );
            failure.hint = Some("make the largest array smaller");
        }
        return;
    };
    let lines = table.own_lines(&trace.frames);
    let mut location = lines.first();
    if trace.cause == Cause::StackOverflow {
        let call = recursive_call(&lines);
        describe_overflow(failure, call.is_some());
        location = call.or(location);
    } else if was_library_check && failure.kind == FailureKind::Crash {
        failure.detail = "one of the standard library's checks stopped the program".into();
        failure.hint = Some("check what this line gives to the library, and that it is not empty");
    } else {
        describe(failure, &trace);
    }
    failure.location = location.map(|it| Box::new(table.with_source(it.clone())));
}

/// The last one counts, and none is left in the output.
fn take_trace(output: &mut String) -> Option<Trace> {
    let mut trace = None;
    let mut kept = Vec::new();
    for line in output.lines() {
        match line.strip_prefix(TRACE_MARK) {
            Some(json) => trace = serde_json::from_str(json).ok(),
            None => kept.push(line),
        }
    }
    *output = kept.join("\n").trim_end().into();
    trace
}

/// Its text is about the library's own source. Says whether there was one.
fn drop_library_assertion(output: &mut String) -> bool {
    static ASSERTION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"/\S*/c\+\+/\S+:\d+: .*(Assertion '|assertion ).*"));
    let Some(found) = ASSERTION.find(output) else { return false };
    output.replace_range(found.range(), "");
    output.truncate(output.trim_end().len());
    true
}

fn describe_overflow(failure: &mut Failure, is_recursive: bool) {
    if is_recursive {
        failure.detail = "had a stack overflow: a function kept calling itself".into();
        failure.hint = Some("check that each recursive call comes nearer to a case that stops");
    } else {
        failure.detail = "had a stack overflow: its local variables do not fit on the stack".into();
        failure.hint = Some("look for a huge local array; the whole stack holds about 8 MB");
    }
}

fn describe(failure: &mut Failure, trace: &Trace) {
    let was_refused = matches!(trace.errno, libc::EACCES | libc::EPERM | libc::EROFS);
    let says = |text: &str| failure.detail.contains(text);
    let hint = match (failure.kind, trace.cause) {
        (FailureKind::OutOfRange, _) => "check the first and last round of each loop",
        (_, Cause::OutsideBoard) => {
            failure.reclassify(FailureKind::OutOfRange);
            failure.detail = "it wrote outside the board".into();
            "rows and columns run from 0 to the size minus 1; check the first and last round of \
             each loop"
        }
        (FailureKind::OutOfMemory, _) => {
            "this line asked for more than was left of 1 GB: check the size that it asks for, and \
             that any loop around it ends"
        }
        (FailureKind::Exception, _) if says("invalid_argument: sto") => NOT_A_NUMBER,
        (FailureKind::Exception, _)
            if says("std::length_error") || says("bad_array_new_length") =>
        {
            "this line asked for an impossible size; an unsigned 0 minus 1 is huge"
        }
        (FailureKind::Exception, _) if says("map::at") => "the map has no entry for this key",
        (FailureKind::Exception, _) if says("std::out_of_range") => return,
        (FailureKind::Exception | FailureKind::Exit, _) if was_refused => REFUSED,
        (_, Cause::NullPointer | Cause::BadAddress) if trace.errno == libc::ENOMEM => {
            failure.kind = FailureKind::OutOfMemory;
            failure.detail = "an allocation failed, and its null pointer was then used".into();
            "a submission may use 1 GB: check how much it asks for"
        }
        // A null pointer may be the library's own, in a string beyond the end of an array.
        (_, Cause::NullPointer | Cause::BadAddress) => {
            failure.detail = "had a segmentation fault (SIGSEGV): a bad pointer or index".into();
            match (trace.cause, trace.errno) {
                (Cause::NullPointer, _) if was_refused => REFUSED,
                (Cause::NullPointer, libc::ENOENT) => {
                    "a file had just failed to open, because it is not there"
                }
                _ => "check that each index on this line is in range, and that any pointer is set",
            }
        }
        (_, Cause::Division) => "check what this line divides by; it may be a blank",
        (_, Cause::Abort) if CORRUPTION.iter().any(|sign| failure.output.contains(sign)) => {
            failure.detail = "aborted (SIGABRT): the C library found its memory overwritten".into();
            "the damage was done earlier: look for a write outside an array, or a second free"
        }
        (_, Cause::Abort) if was_refused => REFUSED,
        (_, Cause::Abort) => "see what makes this line give up",
        (_, Cause::StackOverflow | Cause::Other) => return,
    };
    failure.hint = Some(hint);
}
