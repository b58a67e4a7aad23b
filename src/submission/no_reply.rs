//! Why a child gave no reply, and how to say so.

use crate::{
    Error,
    candidate::{Failure, FailureKind},
    sandbox::{Child, CpuTimer},
};
use std::{os::unix::process::ExitStatusExt, process::ExitStatus};

/// A child that prints more than this is flooding its output.
pub(super) const FLOOD_BYTES: usize = 64 << 10;
/// How much is kept from each end of what a child prints.
pub(super) const LOG_BYTES: usize = 1200;
pub(super) const LOG_LINES: usize = 12;

pub(super) enum NoReply {
    Ended(ExitStatus),
    TimedOut,
    OverQuota,
    /// It wrote this where only replies belong.
    Garbled(String),
}

impl NoReply {
    /// SIGKILL comes from outside: the machine may have been short of memory.
    pub fn was_killed(&self) -> bool {
        matches!(self, NoReply::Ended(status) if status.signal() == Some(libc::SIGKILL))
    }

    /// As a verdict on the code that was asked.
    pub fn into_failure(self, child: &mut Child, timer: &CpuTimer) -> Failure {
        let failure = match self {
            NoReply::Garbled(line) => Failure::new(FailureKind::Nonsense, line),
            NoReply::OverQuota => {
                Failure::new(FailureKind::Flood, "wrote more to its folder than is allowed")
            }
            NoReply::TimedOut if child.log.total > FLOOD_BYTES => {
                Failure::new(FailureKind::Flood, "still printing when its time was up")
            }
            NoReply::TimedOut if timer.was_mostly_asleep() => {
                Failure::hang("still asleep or waiting when its time was up")
            }
            NoReply::TimedOut => Failure::hang("still computing when its CPU time was up"),
            NoReply::Ended(status) => ending(status),
        };
        // It is cut to its first and last lines once the language has read it.
        Failure { output: child.log.take(usize::MAX), ..failure }
    }

    /// As the fault of a user's command that does not speak the protocol properly.
    pub fn into_adapter_error(self, mut child: Child, request: &str) -> Error {
        let cause = match self {
            _ if has_half_a_reply(&child) => format!(
                "its reply to {request} is half a line; end each reply with a newline, then flush"
            ),
            NoReply::Ended(status) => {
                let advice =
                    if status.success() { "; keep reading requests until stdin ends" } else { "" };
                format!("it {} before it answered {request}{advice}", ending(status).detail)
            }
            _ => format!(
                "it did not answer {request}; reply with one line of JSON that has the request's \
                 id, and flush stdout after it"
            ),
        };
        child.log_unfinished_line();
        let output = child.log.take(LOG_LINES);
        if output.is_empty() {
            Error::Adapter(cause)
        } else {
            Error::Adapter(format!("{cause}\nit printed:\n{output}"))
        }
    }
}

pub(super) fn has_half_a_reply(child: &Child) -> bool {
    child.unfinished_line().contains(&b'{')
}

fn ending(status: ExitStatus) -> Failure {
    let Some(signal) = status.signal() else {
        let code = status.code().unwrap_or(-1);
        return Failure::new(FailureKind::Exit, format!("exited with code {code}"));
    };
    Failure::crash(match signal {
        libc::SIGSEGV => {
            "had a segmentation fault (SIGSEGV): a bad pointer or index, or endless recursion"
                .into()
        }
        libc::SIGABRT => {
            "aborted (SIGABRT): a failed assertion, or a call to abort or terminate".into()
        }
        libc::SIGFPE => "had an arithmetic fault (SIGFPE): an integer division by zero".into(),
        libc::SIGILL | libc::SIGTRAP => {
            "hit a trap (SIGILL or SIGTRAP): perhaps a function ended without returning its value"
                .into()
        }
        libc::SIGKILL => "was killed (SIGKILL)".into(),
        other => match signal_hook::low_level::signal_name(other) {
            Some(name) => format!("was ended by signal {name}"),
            None => format!("was ended by signal {other}"),
        },
    })
}
