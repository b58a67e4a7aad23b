//! Runs a confined child under `ptrace`, to see which of its system calls are denied. That shows
//! them in any language, even if the code ignores the error. It is too slow for grading itself.

use super::{Denial, Launch, Log, pipes::Pipes};
use crate::{Error, candidate::interrupt};
use libc::{c_int, c_long};
use rustix::{
    io::retry_on_intr,
    process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid},
};
use std::{
    collections::{BTreeSet, HashMap},
    ffi::CStr,
    fs::File,
    io,
    os::unix::fs::FileExt,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

const POLL: Duration = Duration::from_millis(20);
const MOST_DENIALS: usize = 200;
const GET_SYSCALL_INFO: c_long = 0x420e;
const SYSCALL_STOP: c_int = libc::SIGTRAP | 0x80;

/// The kernel's `ptrace_syscall_info`, which not every C library declares.
#[derive(Default)]
#[repr(C)]
struct Call {
    /// 1 on the way in, and 2 on the way out.
    stage: u8,
    _architecture: u32,
    _registers: [u64; 2],
    /// The call's number on the way in, and its result on the way out.
    value: i64,
    arguments: [u64; 6],
}

/// Sends each request once the one before has its reply, and waits that long for the reply. Where
/// the system forbids tracing, nothing is seen.
pub(crate) fn watch(
    launch: &Launch,
    requests: &[(String, Duration)],
    is_reply: impl Fn(&[u8]) -> bool,
) -> Result<BTreeSet<Denial>, Error> {
    let Some(work) = launch.confinement.as_ref().and_then(|it| it.work_folder()) else {
        return Ok(BTreeSet::new());
    };
    work.reset().map_err(Error::io("empty a temporary folder"))?;
    let (mut pipes, ends) = Pipes::new().map_err(Error::io("make a pipe"))?;
    let (sender, started) = mpsc::channel();
    thread::scope(|scope| {
        // Only the thread that starts a child can trace it.
        let tracer = scope.spawn(move || {
            let Ok(pid) = launch.start_after(ends, trace_me) else { return BTreeSet::new() };
            let _ = sender.send(pid);
            trace(pid)
        });
        if let Ok(pid) = started.recv() {
            let outcome = converse(&mut pipes, requests, is_reply);
            let _ = kill_process_group(pid, Signal::KILL);
            outcome?;
        }
        Ok(tracer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// For a child to call. It then stops as its program begins.
fn trace_me() -> io::Result<()> {
    // SAFETY: this request reads none of its other arguments.
    #[allow(unsafe_code, reason = "rustix has no call for it")]
    let result = unsafe { libc::ptrace(libc::PTRACE_TRACEME, 0, 0_usize, 0_usize) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn converse(
    pipes: &mut Pipes,
    requests: &[(String, Duration)],
    is_reply: impl Fn(&[u8]) -> bool,
) -> Result<(), Error> {
    let mut log = Log::new(0);
    for (request, limit) in requests {
        pipes.send(request);
        let sent = Instant::now();
        while !pipes.take_line(&mut log).is_some_and(|line| is_reply(&line)) {
            interrupt::check()?;
            if sent.elapsed() > *limit || pipes.is_stdout_closed() {
                return Ok(());
            }
            if !pipes.may_hold_a_line() {
                pipes.read(POLL, &mut log).map_err(Error::io("wait for a child process"))?;
            }
        }
    }
    Ok(())
}

/// Follows all the child's threads to their end.
fn trace(pid: Pid) -> BTreeSet<Denial> {
    let mut denials = BTreeSet::new();
    let mut begun = HashMap::new();
    let mut has_options = false;
    while let Ok(Some((thread, status))) = retry_on_intr(|| waitpgid(pid, WaitOptions::empty())) {
        let Some(mut signal) = status.stopping_signal() else { continue };
        let is_event = status.as_raw() >> 16 != 0;
        if signal == SYSCALL_STOP {
            let call = current_call(thread);
            if call.stage == 1 {
                begun.insert(thread, call);
            } else if let Some(entry) = begun.remove(&thread)
                && denials.len() < MOST_DENIALS
            {
                denials.extend(denial(thread, &entry, call.value));
            }
        }
        // These stops come from the tracing itself, and are no signals for the child.
        if !has_options || is_event || matches!(signal, SYSCALL_STOP | libc::SIGSTOP) {
            signal = 0;
        }
        if !has_options {
            let options = libc::PTRACE_O_TRACESYSGOOD
                | libc::PTRACE_O_TRACECLONE
                | libc::PTRACE_O_TRACEEXEC
                | libc::PTRACE_O_EXITKILL;
            command(libc::PTRACE_SETOPTIONS as c_long, thread, options);
            has_options = true;
        }
        command(libc::PTRACE_SYSCALL as c_long, thread, signal);
    }
    denials
}

/// It fails only if the thread has been killed meanwhile.
fn command(request: c_long, thread: Pid, value: c_int) {
    let id = c_long::from(thread.as_raw_nonzero().get());
    // SAFETY: these requests take a number and no pointer.
    #[allow(unsafe_code, reason = "rustix has no call for it")]
    unsafe {
        libc::syscall(libc::SYS_ptrace, request, id, 0_usize, c_long::from(value))
    };
}

fn current_call(thread: Pid) -> Call {
    let id = c_long::from(thread.as_raw_nonzero().get());
    let mut call = Call::default();
    // SAFETY: the kernel writes no more than the size that it is given, and any bytes make a `Call`.
    #[allow(unsafe_code, reason = "rustix has no call for it")]
    unsafe {
        libc::syscall(libc::SYS_ptrace, GET_SYSCALL_INFO, id, size_of::<Call>(), &raw mut call)
    };
    call
}

/// seccomp refuses with `EPERM`, and Landlock with `EACCES`.
#[allow(non_upper_case_globals, reason = "they are the C library's names")]
fn denial(thread: Pid, call: &Call, result: i64) -> Option<Denial> {
    use libc::*;
    let path = |argument: usize| text_at(thread, call.arguments[argument]);
    let opening = |argument: usize| {
        let writes = call.arguments[argument + 1] as c_int & O_ACCMODE != O_RDONLY;
        path(argument).map(if writes { Denial::Write } else { Denial::Read })
    };
    match (c_int::try_from(result.checked_neg()?).ok()?, call.value as c_long) {
        (EPERM, SYS_clone) => Some(Denial::Subprocess),
        // The C library tries local sockets of its own accord.
        (EPERM, SYS_socket) if matches!(call.arguments[0] as c_int, AF_INET | AF_INET6) => {
            Some(Denial::Network)
        }
        (EPERM, SYS_fchmod | SYS_fchmodat | SYS_utimensat) => Some(Denial::Metadata),
        (EACCES, SYS_openat) => opening(1),
        (EACCES, SYS_mkdirat | SYS_unlinkat) => path(1).map(Denial::Write),
        (EACCES, SYS_renameat2) => path(3).map(Denial::Write),
        #[cfg(target_arch = "x86_64")]
        older => match older {
            (EPERM, SYS_fork | SYS_vfork) => Some(Denial::Subprocess),
            (EPERM, SYS_chmod) => Some(Denial::Metadata),
            (EACCES, SYS_open) => opening(0),
            (EACCES, SYS_creat | SYS_mkdir | SYS_unlink | SYS_rmdir) => path(0).map(Denial::Write),
            (EACCES, SYS_rename) => path(1).map(Denial::Write),
            _ => None,
        },
        #[cfg(not(target_arch = "x86_64"))]
        _ => None,
    }
}

fn text_at(thread: Pid, address: u64) -> Option<String> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    File::open(format!("/proc/{thread}/mem")).ok()?.read_at(&mut bytes, address).ok()?;
    Some(CStr::from_bytes_until_nul(&bytes).ok()?.to_string_lossy().into_owned())
}
