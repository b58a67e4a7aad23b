//! A child's three pipes, none of which may ever block tilecheck.

use super::Log;
use arrayvec::ArrayVec;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, ioctl_fionbio},
};
use std::{
    io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write},
    os::fd::AsFd,
    time::Duration,
};

pub(super) const PIPE_SIZE: usize = 64 << 10;
/// A longer line is no reply, and goes to the log.
const LONGEST_LINE: usize = 4 << 20;

/// Each pipe is `None` once it is closed.
pub(super) struct Pipes {
    stdin: Option<PipeWriter>,
    stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    buffer: Box<[u8]>,
    /// What stdin has had no room for yet.
    unsent: Vec<u8>,
    /// What has come from stdout, and how much of that has been handed out as lines.
    received: Vec<u8>,
    taken: usize,
    /// How far `received` has been searched for a line end.
    searched: usize,
    pub line_end: u8,
}

/// The other end of each pipe.
pub(super) struct ChildEnds {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub stderr: PipeWriter,
}

impl Pipes {
    pub fn new() -> io::Result<(Pipes, ChildEnds)> {
        let (stdin, to_stdin) = io::pipe()?;
        let (from_stdout, stdout) = io::pipe()?;
        let (from_stderr, stderr) = io::pipe()?;
        for end in [to_stdin.as_fd(), from_stdout.as_fd(), from_stderr.as_fd()] {
            ioctl_fionbio(end, true)?;
        }
        let pipes = Pipes {
            stdin: Some(to_stdin),
            stdout: Some(from_stdout),
            stderr: Some(from_stderr),
            buffer: vec![0; PIPE_SIZE].into(),
            unsent: Vec::new(),
            received: Vec::new(),
            taken: 0,
            searched: 0,
            line_end: b'\n',
        };
        Ok((pipes, ChildEnds { stdin, stdout, stderr }))
    }

    /// What does not fit in the pipe now goes in while replies are read.
    pub fn send(&mut self, requests: &str) {
        self.unsent.extend(requests.as_bytes());
        self.flush();
    }

    /// If nothing can be written, the child is dead or not reading, and the wait for its reply
    /// finds that out.
    fn flush(&mut self) {
        let Some(stdin) = &mut self.stdin else { return };
        if self.unsent.is_empty() {
            return;
        }
        match stdin.write(&self.unsent) {
            Ok(length) => drop(self.unsent.drain(..length)),
            Err(error) if is_passing(&error) => {}
            Err(_) => self.unsent.clear(),
        }
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    pub fn is_stdout_closed(&self) -> bool {
        self.stdout.is_none()
    }

    pub fn may_hold_a_line(&self) -> bool {
        self.searched < self.received.len()
    }

    /// What has come from stdout and has not been handed out as a line.
    pub fn pending(&self) -> &[u8] {
        &self.received[self.taken..]
    }

    pub fn take_line(&mut self, log: &mut Log) -> Option<Vec<u8>> {
        let unsearched = &self.received[self.searched..];
        if let Some(offset) = unsearched.iter().position(|&byte| byte == self.line_end) {
            self.searched += offset + 1;
            let start = std::mem::replace(&mut self.taken, self.searched);
            return Some(self.received[start..self.taken].into());
        }
        self.searched = self.received.len();
        if self.pending().len() > LONGEST_LINE {
            self.move_pending_to(log);
        }
        None
    }

    pub fn move_pending_to(&mut self, log: &mut Log) {
        log.push(self.pending());
        self.searched = self.received.len();
        self.taken = self.searched;
    }

    /// Takes what is in the pipes, waiting up to `wait` for something. Gives the number of bytes.
    /// One read empties a pipe, and stdout is polled first, so all that was printed before a reply
    /// is in the log when the reply is seen.
    pub fn read(&mut self, wait: Duration, log: &mut Log) -> io::Result<usize> {
        let [stdout_is_ready, stderr_is_ready] = self.poll(wait)?;
        self.flush();
        let mut total = 0;
        if stdout_is_ready {
            let bytes = read_once(&mut self.stdout, &mut self.buffer)?;
            self.received.drain(..self.taken);
            self.searched -= std::mem::take(&mut self.taken);
            self.received.extend(bytes);
            total += bytes.len();
        }
        if stderr_is_ready {
            let bytes = read_once(&mut self.stderr, &mut self.buffer)?;
            log.push(bytes);
            total += bytes.len();
        }
        Ok(total)
    }

    /// Whether there is anything to read from stdout, and from stderr.
    fn poll(&self, wait: Duration) -> io::Result<[bool; 2]> {
        let outputs = [&self.stdout, &self.stderr];
        let mut polled: ArrayVec<PollFd<'_>, 3> =
            outputs.into_iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        if let Some(stdin) = &self.stdin
            && !self.unsent.is_empty()
        {
            polled.push(PollFd::new(stdin, PollFlags::OUT));
        }
        match poll(&mut polled, Timespec::try_from(wait).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut results = polled.iter().map(|pipe| !pipe.revents().is_empty());
        Ok(outputs.map(|pipe| pipe.is_some() && results.next() == Some(true)))
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Closes the pipe when it has ended.
fn read_once<'a>(pipe: &mut Option<PipeReader>, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
    let Some(file) = pipe else { return Ok(&[]) };
    match file.read(buffer) {
        Ok(0) => {
            *pipe = None;
            Ok(&[])
        }
        Ok(length) => Ok(&buffer[..length]),
        Err(error) if is_passing(&error) => Ok(&[]),
        Err(error) => Err(error),
    }
}
