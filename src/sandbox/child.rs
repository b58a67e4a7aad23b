//! One child process: its start, its limits, and its end.

use super::{
    CpuTimer, Launch, Limits, Log, cpu_timer,
    pipes::{PIPE_SIZE, Pipes},
    work_folder::{Fullness, Quota},
};
use crate::{Error, candidate::interrupt};
use rustix::{
    io::{Errno, retry_on_intr},
    process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
        waitpid,
    },
};
use std::{
    io, os::unix::process::ExitStatusExt, path::PathBuf, process::ExitStatus, time::Duration,
};

/// Stdout closes a moment before the process is gone. This is how often we look meanwhile.
const EXIT_POLL: Duration = Duration::from_micros(500);
/// A child that has this much output waiting may be asleep only because we were slow to read it.
const BACKLOG_BYTES: usize = PIPE_SIZE / 4;
/// Descriptors are handed out lowest first, so a child that has this one is leaking them.
const LEAKED_DESCRIPTOR: u32 = 200;
const MOST_STDOUT_BYTES: usize = 16 << 20;

pub(crate) enum Event {
    Line(Vec<u8>),
    Ended(ExitStatus),
    TimedOut,
    /// It has put more in its work folder than it may.
    OverQuota,
}

/// Dropping it kills the child's whole process group.
pub(crate) struct Child {
    /// It is also the id of its group.
    pid: Pid,
    pipes: Pipes,
    pub log: Log,
    status: Option<ExitStatus>,
    quota: Option<Quota>,
    leaked_descriptor: PathBuf,
}

impl Child {
    pub fn spawn(launch: &Launch, log: Log) -> io::Result<Child> {
        let mut quota = None;
        if let Some(work) = launch.confinement.as_ref().and_then(|it| it.work_folder()) {
            quota = Some(work.reset()?);
        }
        let (pipes, ends) = Pipes::new()?;
        let pid = launch.start(ends).map_err(|error| with_a_way_on(error, launch))?;
        let leaked_descriptor = format!("/proc/{pid}/fd/{LEAKED_DESCRIPTOR}").into();
        Ok(Child { pid, pipes, log, status: None, quota, leaked_descriptor })
    }

    pub fn with_line_end(mut self, byte: u8) -> Child {
        self.pipes.line_end = byte;
        self
    }

    pub fn send(&mut self, request: &str) {
        self.pipes.send(request);
    }

    /// Whether it has written more than has been handed out, so that `next` may not have to wait.
    pub fn is_ahead(&self) -> bool {
        self.pipes.may_hold_a_line()
    }

    pub fn signal(&self, signal: Signal) {
        if self.status.is_none() {
            let _ = kill_process(self.pid, signal);
        }
    }

    /// Gives it no input, and waits for its end and its stdout. `None` if a limit passes first.
    pub fn finish(&mut self, limits: Limits) -> Result<Option<(ExitStatus, Vec<u8>)>, Error> {
        self.pipes.close_stdin();
        let mut timer = CpuTimer::new(limits);
        let mut stdout = Vec::new();
        loop {
            match self.next(&mut timer)? {
                Event::Line(line) if stdout.len() < MOST_STDOUT_BYTES => stdout.extend(line),
                Event::Line(_) => {}
                Event::Ended(status) => return Ok(Some((status, stdout))),
                Event::TimedOut | Event::OverQuota => return Ok(None),
            }
        }
    }

    /// What it has written to stdout since the last line end.
    pub fn unfinished_line(&self) -> &[u8] {
        self.pipes.pending()
    }

    pub fn log_unfinished_line(&mut self) {
        self.pipes.move_pending_to(&mut self.log);
    }

    /// Whether its open files, or the files that it has written, are on their way to a limit.
    pub fn is_nearing_a_limit(&self) -> bool {
        self.quota.as_ref().is_some_and(|quota| quota.fullness != Fullness::Roomy)
            || self.leaked_descriptor.is_symlink()
    }

    /// Waits for a line on stdout, for the child's end, or for a limit to pass.
    pub fn next(&mut self, timer: &mut CpuTimer) -> Result<Event, Error> {
        let failed = |error| Error::io("wait for a child process")(error);
        loop {
            interrupt::check()?;
            if timer.until_next_tick().is_zero() {
                // The sample comes before the read, which would wake a child that is held up by us.
                let sample = cpu_timer::sample(self.pid);
                self.reap_if_exited().map_err(failed)?;
                let bytes = self.pipes.read(Duration::ZERO, &mut self.log).map_err(failed)?;
                let is_over_limit = timer.tick(sample, bytes >= BACKLOG_BYTES)?;
                if is_over_limit && self.status.is_none() {
                    return Ok(Event::TimedOut);
                }
            } else {
                self.wait_for_output(timer.until_next_tick()).map_err(failed)?;
            }
            if self.quota.as_mut().map(Quota::measure) == Some(Fullness::Over) {
                return Ok(Event::OverQuota);
            }
            if let Some(line) = self.pipes.take_line(&mut self.log) {
                return Ok(Event::Line(line));
            }
            if let Some(status) = self.status {
                return Ok(Event::Ended(status));
            }
        }
    }

    fn wait_for_output(&mut self, mut wait: Duration) -> io::Result<()> {
        if self.pipes.is_stdout_closed() {
            self.reap_if_exited()?;
            wait = wait.min(EXIT_POLL);
        }
        if self.status.is_none() && !self.pipes.may_hold_a_line() {
            self.pipes.read(wait, &mut self.log)?;
        }
        Ok(())
    }

    fn reap_if_exited(&mut self) -> io::Result<()> {
        // NOWAIT leaves it unreaped, so that its id cannot be reused before the group is killed.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if self.status.is_none() && waitid(WaitId::Pid(self.pid), options)?.is_some() {
            self.status = Some(self.end()?);
            self.pipes.read(Duration::ZERO, &mut self.log)?;
        }
        Ok(())
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        let _ = kill_process_group(self.pid, Signal::KILL);
        // An unconfined child may have left the group.
        let _ = kill_process(self.pid, Signal::KILL);
        let ended = retry_on_intr(|| waitpid(Some(self.pid), WaitOptions::empty()))?;
        let (_, status) = ended.ok_or(Errno::CHILD)?;
        Ok(ExitStatus::from_raw(status.as_raw()))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.status.is_none() {
            let _ = self.end();
        }
    }
}

/// The error of a step between fork and exec does not say which step it was.
fn with_a_way_on(error: io::Error, launch: &Launch) -> io::Error {
    if launch.confinement.is_none() || error.kind() == io::ErrorKind::NotFound {
        return error;
    }
    let advice = "if this system refuses confinement, --no-sandbox runs without it";
    io::Error::new(error.kind(), format!("{error}; {advice}"))
}
