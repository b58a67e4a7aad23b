//! Starts a child without copying tilecheck's memory for it.
//!
//! The standard library can restrain a child only after a fork, which adds much to the cost of a
//! restart. Here, as in `posix_spawn`, the child shares our memory and this thread waits until the
//! child has become its program.

#![allow(unsafe_code, reason = "the standard library has no way to do this")]

use crate::sandbox::{Launch, confine::Restraints, pipes::ChildEnds};
use rustix::{
    process::{Pid, WaitOptions, chdir, setpgid, waitpid},
    stdio::{dup2_stderr, dup2_stdin, dup2_stdout},
};
use std::{
    convert::Infallible,
    ffi::{CStr, CString, c_char, c_int, c_void},
    io, mem, ptr,
};

/// Besides this, the child's stack has room for a copy of the arguments, which `execvpe` may make.
const STACK_BYTES: usize = 64 << 10;
/// A shell's code for a command that it cannot run.
const NOT_STARTED: c_int = 127;

/// A terminal sends these to our whole group, as for Ctrl-Z. If one stopped the child before exec,
/// the thread that waits for it could not stop, and the shell would never get the terminal back.
const STOP_SIGNALS: [c_int; 3] = [libc::SIGTSTP, libc::SIGTTIN, libc::SIGTTOU];

/// All that the child needs, since it may neither allocate nor take a lock.
struct Plan<'a> {
    arguments: Vec<*const c_char>,
    variables: Vec<*const c_char>,
    folder: Option<&'a CStr>,
    ends: &'a ChildEnds,
    restraints: &'a Restraints,
    is_traced: bool,
    usual_mask: libc::sigset_t,
    /// The child leaves this if it cannot become the program.
    error: Option<io::Error>,
}

pub(in crate::sandbox) fn start(launch: &Launch, ends: ChildEnds) -> io::Result<Pid> {
    start_child(launch, ends, false)
}

/// The child stops as its program begins, and this thread is its tracer.
pub(in crate::sandbox) fn start_traced(launch: &Launch, ends: ChildEnds) -> io::Result<Pid> {
    start_child(launch, ends, true)
}

fn start_child(launch: &Launch, ends: ChildEnds, is_traced: bool) -> io::Result<Pid> {
    let mut arguments = Vec::new();
    for word in &launch.words {
        arguments.push(CString::new(word.as_encoded_bytes())?);
    }
    let mut variables = Vec::new();
    for (name, value) in launch.variables() {
        variables.push(CString::new([name, value].join("=".as_ref()).into_encoded_bytes())?);
    }
    let folder = launch.folder.as_ref().map(|it| CString::new(it.as_os_str().as_encoded_bytes()));
    let folder = folder.transpose()?;
    let restraints = launch.restraints()?;
    let mut plan = Plan {
        arguments: pointers(&arguments),
        variables: pointers(&variables),
        folder: folder.as_deref(),
        ends: &ends,
        restraints: &restraints,
        is_traced,
        usual_mask: block_stop_signals(),
        error: None,
    };

    // A stack is aligned as a `u128` is, and grows down from its end.
    let bytes = STACK_BYTES + size_of_val(plan.arguments.as_slice());
    let mut stack = Vec::<u128>::with_capacity(bytes / size_of::<u128>());
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the call returns only once the child is done with the stack and the plan. A signal
    // handler that runs in the child meanwhile does what it would have done in this thread.
    let id = unsafe { libc::clone(run_child, top.cast(), flags, (&raw mut plan).cast()) };
    let pid = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error);
    restore_mask(&plan.usual_mask);
    let pid = pid?;
    if let Some(error) = plan.error {
        let _ = waitpid(Some(pid), WaitOptions::empty());
        return Err(error);
    }
    Ok(pid)
}

/// The list ends with a null.
fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

/// Gives the mask that this thread had.
fn block_stop_signals() -> libc::sigset_t {
    // SAFETY: a set is plain numbers, and each pointer is to a set.
    unsafe {
        let [mut blocked, mut usual]: [libc::sigset_t; 2] = mem::zeroed();
        libc::sigemptyset(&mut blocked);
        for signal in STOP_SIGNALS {
            libc::sigaddset(&mut blocked, signal);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut usual);
        usual
    }
}

fn restore_mask(usual: &libc::sigset_t) {
    // SAFETY: one pointer is to a set, and the other may be null.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, usual, ptr::null_mut()) };
}

extern "C" fn run_child(plan: *mut c_void) -> c_int {
    // SAFETY: `start` passed its plan, and is waiting.
    let plan = unsafe { &mut *plan.cast::<Plan<'_>>() };
    let Err(error) = become_the_program(plan);
    plan.error = Some(error);
    NOT_STARTED
}

fn become_the_program(plan: &Plan<'_>) -> io::Result<Infallible> {
    dup2_stdin(&plan.ends.stdin)?;
    dup2_stdout(&plan.ends.stdout)?;
    dup2_stderr(&plan.ends.stderr)?;
    if let Some(folder) = plan.folder {
        chdir(folder)?;
    }
    setpgid(None, None)?;
    for signal in STOP_SIGNALS {
        // Ignoring it for a moment drops one that came while the child was in our group.
        // SAFETY: what is put back was there before.
        unsafe { libc::signal(signal, libc::signal(signal, libc::SIG_IGN)) };
    }
    restore_mask(&plan.usual_mask);
    // Rust programs ignore this signal, and other programs do not expect that.
    // SAFETY: no handler is installed.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
    // SAFETY: this request reads none of its other arguments.
    if plan.is_traced && unsafe { libc::ptrace(libc::PTRACE_TRACEME, 0, 0_usize, 0_usize) } == -1 {
        return Err(io::Error::last_os_error());
    }
    plan.restraints.enter()?;
    // SAFETY: both lists end with a null, and `start` keeps their strings.
    unsafe { libc::execvpe(plan.arguments[0], plan.arguments.as_ptr(), plan.variables.as_ptr()) };
    Err(io::Error::last_os_error())
}
