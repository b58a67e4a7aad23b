//! How to start a child.

use super::{
    confine::{self, Confinement, Restraints},
    pipes::ChildEnds,
};
use rustix::process::Pid;
use std::{
    ffi::OsString,
    io,
    os::unix::process::CommandExt,
    path::PathBuf,
    process::Command,
    sync::{Arc, OnceLock},
};

/// How to start a child, as often as needed. It must not be changed once one has been started.
#[derive(Default)]
pub(crate) struct Launch {
    pub words: Vec<OsString>,
    pub folder: Option<PathBuf>,
    /// These are set even for a confined child, which inherits next to nothing.
    pub environment: Vec<(&'static str, OsString)>,
    pub confinement: Option<Confinement>,
    /// Turns address randomisation off where the system allows it, so that a stray pointer that is
    /// read as a number is the same number each time.
    pub fixed_addresses: bool,
    restraints: OnceLock<Arc<Restraints>>,
}

impl Launch {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        Launch { words: words.into_iter().map(Into::into).collect(), ..Launch::default() }
    }

    /// For our own runners: requests arrive on descriptor 3 and replies leave on 4. The code under
    /// test finds nothing on stdin and prints only to the log, from its very first instruction.
    pub fn on_fds_3_and_4(words: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        let redirect = r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#;
        let mut launch = Launch::new(["/bin/sh", "-c", redirect, "tilecheck"]);
        launch.words.extend(words.into_iter().map(Into::into));
        launch
    }

    /// The child leads a process group. The caller must wait for it.
    pub(super) fn start(&self, ends: ChildEnds) -> io::Result<Pid> {
        self.start_after(ends, || Ok(()))
    }

    /// The child calls `first` before it is restrained. That may neither allocate nor take a lock.
    pub(super) fn start_after(
        &self,
        ends: ChildEnds,
        first: fn() -> io::Result<()>,
    ) -> io::Result<Pid> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).process_group(0);
        command.stdin(ends.stdin).stdout(ends.stdout).stderr(ends.stderr);
        if let Some(confinement) = &self.confinement {
            command.env_clear().envs(confine::clean_environment(confinement));
        }
        command.envs(self.environment.clone());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let restraints = self.restraints()?;
        // SAFETY: both functions only make system calls.
        #[allow(unsafe_code, reason = "limits can only be set between fork and exec")]
        unsafe {
            command.pre_exec(move || first().and_then(|()| restraints.enter()))
        };
        Ok(Pid::from_child(&command.spawn()?))
    }

    fn restraints(&self) -> io::Result<Arc<Restraints>> {
        if let Some(restraints) = self.restraints.get() {
            return Ok(restraints.clone());
        }
        let restraints = Restraints::prepare(self.confinement.as_ref(), self.fixed_addresses)?;
        Ok(self.restraints.get_or_init(|| Arc::new(restraints)).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::pipes::Pipes;
    use rustix::process::{WaitOptions, getpgid, waitpid};
    use std::io::ErrorKind;

    #[test]
    fn a_child_has_its_folder_its_variables_a_group_and_the_usual_signals() {
        let script = r#"read -r _; [ "$(pwd -P)" = / ] && [ "$GIVEN" = "a=b c" ] && kill -PIPE $$"#;
        let mut launch = Launch::new(["sh", "-c", script]);
        launch.folder = Some("/".into());
        launch.environment.push(("GIVEN", "a=b c".into()));
        let (mut pipes, ends) = Pipes::new().unwrap();
        let pid = launch.start(ends).unwrap();
        assert_eq!(getpgid(Some(pid)), Ok(pid));
        pipes.close_stdin();
        let (_, status) = waitpid(Some(pid), WaitOptions::empty()).unwrap().unwrap();
        assert_eq!(status.terminating_signal(), Some(libc::SIGPIPE));
    }

    #[test]
    fn a_child_that_cannot_start_gives_the_reason() {
        for (program, folder, kind) in [
            ("no-such-program", "/", ErrorKind::NotFound),
            ("/dev/null", "/", ErrorKind::PermissionDenied),
            ("sh", "/dev/null", ErrorKind::NotADirectory),
            ("s\0h", "/", ErrorKind::InvalidInput),
        ] {
            let mut launch = Launch::new([program]);
            launch.folder = Some(folder.into());
            assert_eq!(launch.start(Pipes::new().unwrap().1).unwrap_err().kind(), kind);
        }
    }
}
