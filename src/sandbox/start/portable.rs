//! Starts a child with the standard library.

use crate::sandbox::{Launch, pipes::ChildEnds};
use rustix::process::Pid;
use std::{io, os::unix::process::CommandExt, process::Command};

pub(in crate::sandbox) fn start(launch: &Launch, ends: ChildEnds) -> io::Result<Pid> {
    let mut command = Command::new(&launch.words[0]);
    command.args(&launch.words[1..]).env_clear().envs(launch.variables()).process_group(0);
    command.stdin(ends.stdin).stdout(ends.stdout).stderr(ends.stderr);
    if let Some(folder) = &launch.folder {
        command.current_dir(folder);
    }
    let restraints = launch.restraints()?;
    // SAFETY: `enter` only makes system calls.
    #[allow(unsafe_code, reason = "limits can only be set between fork and exec")]
    unsafe {
        command.pre_exec(move || restraints.enter())
    };
    Ok(Pid::from_child(&command.spawn()?))
}
