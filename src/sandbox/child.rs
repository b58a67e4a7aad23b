//! One child process: its pipes, its time limits, and its end.

use super::{
    confine::{self, Confinement, Sweeper},
    log::Log,
    watch::{self, Watch},
};
use crate::{Error, candidate::interrupt};
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::ioctl_fionbio,
    process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid},
};
use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Write},
    os::{fd::OwnedFd, unix::process::CommandExt},
    path::PathBuf,
    process::{self, Command, ExitStatus, Stdio},
    time::Duration,
};

/// A longer line is no reply, and goes to the log.
const LONGEST_LINE: usize = 4 << 20;
const PIPE_SIZE: usize = 64 << 10;

/// How to start a child, as often as needed.
pub(crate) struct Launch {
    pub words: Vec<OsString>,
    pub folder: Option<PathBuf>,
    pub environment: Vec<(&'static str, OsString)>,
    pub confinement: Option<Confinement>,
}

impl Launch {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        let words = words.into_iter().map(Into::into).collect();
        Launch { words, folder: None, environment: Vec::new(), confinement: None }
    }

    /// For our own runners: requests arrive on descriptor 3 and replies leave on 4. The code under
    /// test finds nothing on stdin and prints only to the log, from its very first instruction.
    pub fn aside(words: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        let shell = ["/bin/sh", "-c", r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#, "tilecheck"];
        Launch::new(shell.map(OsString::from).into_iter().chain(words.into_iter().map(Into::into)))
    }
}

pub(crate) enum Event {
    Line(Vec<u8>),
    Ended(ExitStatus),
    TimedOut,
}

/// Dropping it kills the child's whole process group.
pub(crate) struct Child {
    process: process::Child,
    input: Option<File>,
    /// Stdout, then stderr, until each is closed.
    outputs: [Option<File>; 2],
    buffer: Box<[u8]>,
    /// What has come from stdout and has not been handed out as a line.
    pub pending: Vec<u8>,
    searched: usize,
    pub log: Log,
    status: Option<ExitStatus>,
    sweeper: Option<Sweeper>,
}

impl Child {
    pub fn spawn(launch: &Launch, log: Log) -> io::Result<Child> {
        let mut command = Command::new(&launch.words[0]);
        command.args(&launch.words[1..]).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        launch.folder.iter().for_each(|folder| _ = command.current_dir(folder));
        confine::apply(&mut command, launch.confinement.as_ref())?;
        let mut process = command.envs(launch.environment.iter().cloned()).spawn()?;
        let file = |pipe: Option<OwnedFd>| pipe.map(File::from);
        let child = Child {
            input: file(process.stdin.take().map(Into::into)),
            outputs: [
                file(process.stdout.take().map(Into::into)),
                file(process.stderr.take().map(Into::into)),
            ],
            process,
            buffer: vec![0; PIPE_SIZE].into(),
            pending: Vec::new(),
            searched: 0,
            log,
            status: None,
            sweeper: launch.confinement.as_ref().and_then(Confinement::sweeper),
        };
        for pipe in child.outputs.iter().chain([&child.input]).flatten() {
            ioctl_fionbio(pipe, true)?;
        }
        Ok(child)
    }

    /// A request fits in the pipe. If it cannot be written, the child is dead or not reading, and
    /// `next` will find that out.
    pub fn send(&mut self, request: &str) {
        let _ = self.input.as_mut().map(|pipe| pipe.write_all(request.as_bytes()));
    }

    /// 0 where the system does not tell.
    pub fn open_files(&self) -> usize {
        std::fs::read_dir(format!("/proc/{}/fd", self.process.id())).map_or(0, Iterator::count)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for a line on stdout, for the child's end, or for a limit to pass.
    pub fn next(&mut self, watch: &mut Watch) -> Result<Event, Error> {
        let failed = |error| Error::io("wait for a child process")(error);
        loop {
            interrupt::check()?;
            let due = watch.until_next_tick().is_zero();
            let sample = due.then(|| watch::sample(self.group())).flatten();
            let closed = self.outputs[0].is_none();
            if (due || closed) && self.status.is_none() && self.has_exited().map_err(failed)? {
                self.status = Some(self.end().map_err(failed)?);
                self.read(Duration::ZERO).map_err(failed)?;
            }
            let mut bytes = 0;
            if self.status.is_none() && (due || self.searched == self.pending.len()) {
                // The pipe closes a moment before the process is gone.
                let wait = if closed { Duration::from_micros(500) } else { Duration::MAX };
                bytes = self.read(wait.min(watch.until_next_tick())).map_err(failed)?;
            }
            self.sweeper.iter_mut().for_each(Sweeper::sweep);
            if due && watch.tick(sample, bytes >= PIPE_SIZE / 4)? && self.status.is_none() {
                return Ok(Event::TimedOut);
            } else if let Some(line) = self.take_line() {
                return Ok(Event::Line(line));
            } else if let Some(status) = self.status {
                return Ok(Event::Ended(status));
            }
        }
    }

    fn take_line(&mut self) -> Option<Vec<u8>> {
        let end = self.pending[self.searched..].iter().position(|&byte| byte == b'\n');
        let line = end.map(|end| self.pending.drain(..=self.searched + end).collect());
        if line.is_none() && self.pending.len() > LONGEST_LINE {
            self.log.push(&std::mem::take(&mut self.pending));
        }
        self.searched = if line.is_some() { 0 } else { self.pending.len() };
        line
    }

    /// Takes what is in the pipes, waiting up to `wait` for something. Gives the number of bytes.
    /// One read empties a pipe, and stdout is polled first, so all that was printed before a reply
    /// is in the log when the reply is seen.
    fn read(&mut self, wait: Duration) -> io::Result<usize> {
        let open = self.outputs.iter().flatten();
        let mut polled: arrayvec::ArrayVec<_, 2> =
            open.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        match poll(&mut polled, wait.try_into().ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready: arrayvec::ArrayVec<_, 2> =
            polled.into_iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let open = self.outputs.iter_mut().enumerate().filter(|(_, pipe)| pipe.is_some());
        let mut total = 0;
        for ((number, pipe), _) in open.zip(ready).filter(|(_, ready)| *ready) {
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut self.buffer)) {
                Ok(0) => *pipe = None,
                Ok(length) => {
                    total += length;
                    let bytes = &self.buffer[..length];
                    if number == 0 { self.pending.extend(bytes) } else { self.log.push(bytes) }
                }
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                    ) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(total)
    }

    fn group(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    /// It leaves the child unreaped, so that its id cannot be reused before the group is killed.
    fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.group()), options)?.is_some())
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        let _ = kill_process_group(self.group(), Signal::KILL);
        // An unconfined child may have left the group.
        let _ = self.process.kill();
        self.process.wait()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.status.is_none() {
            let _ = self.end();
        }
    }
}
