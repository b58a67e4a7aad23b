//! Runs a compiler, a linker or a like tool to its end.

use super::interface::{Installation, SOURCE_FOLDER, StartError};
use crate::{
    Error,
    sandbox::{Child, Confinement, Launch, Limits, Log, Scratch, check_disk},
};
use std::{ffi::OsString, path::Path, time::Duration};

const CPU_LIMIT: Duration = Duration::from_secs(25);
/// How much is kept from each end of its messages. Those about a trial of edits are all needed.
const MESSAGE_BYTES: usize = 2 << 20;

pub(super) struct Finished {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Installation {
    /// Runs a tool in the folder of the staged sources.
    pub(super) fn run(
        &self,
        scratch: &Scratch,
        words: Vec<OsString>,
    ) -> Result<Finished, StartError> {
        self.run_in(Path::new(""), scratch, words)
    }

    /// Running out of time is the submission's fault. Being killed, or a full disk, is not.
    pub(super) fn run_in(
        &self,
        subfolder: &Path,
        scratch: &Scratch,
        words: Vec<OsString>,
    ) -> Result<Finished, StartError> {
        let name = words[0].to_string_lossy().into_owned();
        let mut launch = Launch::new(words);
        launch.folder = Some(scratch.path().join(SOURCE_FOLDER).join(subfolder));
        launch.environment = vec![("LC_ALL", "C".into()), ("TMPDIR", scratch.path().into())];
        launch.environment.extend(self.environment.iter().cloned());
        if self.confined {
            launch.confinement = Some(Confinement::build_tool(scratch, self.readable.clone()));
        }
        let mut child = Child::spawn(&launch, Log::new(MESSAGE_BYTES))
            .map_err(Error::io(format!("start `{name}`")))?;
        let limits = Limits { cpu: CPU_LIMIT, idle: 2 * CPU_LIMIT };
        let Some((status, stdout)) = child.finish(limits)? else {
            let cause = format!("compiling took more than {} s", CPU_LIMIT.as_secs());
            return Err(StartError::does_not_build(cause));
        };
        let stderr = child.log.take(usize::MAX);
        let complaint = stderr.lines().find(|line| blames_the_machine(line));
        if !status.success() && (status.code().is_none() || complaint.is_some()) {
            let cause = format!("`{name}` was killed or ran out of disk space ({status})");
            let message = format!("{cause}\n{:.240}", complaint.unwrap_or_default());
            return Err(Error::Machine(message.trim_end().into()).into());
        }
        let stdout = String::from_utf8_lossy(&stdout).into_owned();
        if !status.success() {
            check_disk(&[&stdout, &stderr])?;
        }
        Ok(Finished { succeeded: status.success(), stdout, stderr })
    }
}

/// Whether this is the tool's own complaint, and not text that a submission had it print.
fn blames_the_machine(line: &str) -> bool {
    let Some((speaker, message)) = line.split_once(": ") else { return false };
    let repeats_source = line.starts_with(' ')
        || ["#error", "#warning", "#pragma", "static assertion"].iter().any(|it| line.contains(it));
    if repeats_source {
        return false;
    }
    // The system's reason for a failed write comes last.
    let is_disk_full = [": No space left on device", ": Disk quota exceeded"]
        .iter()
        .any(|reason| line.replace('\'', "").ends_with(reason))
        && (!speaker.contains(':') || message.to_lowercase().contains("fatal error"));
    // A driver speaks under its own name, and not at a line of source. A compiler that crashes on
    // some code does so every time, so that is the code's verdict.
    let was_killed = ["signal terminated program", "terminated with signal", "unable to execute"]
        .iter()
        .any(|sign| message.contains(sign))
        && !speaker.contains(':')
        && !message.contains("Segmentation fault");
    is_disk_full || was_killed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_tools_own_complaints_blame_the_machine() {
        for line in [
            "game.h:50:1: fatal error: error writing to /tmp/cc1.s: No space left on device",
            "/tmp/cc1.s: Fatal error: can't write 3 bytes to main.o: 'No space left on device'",
            "/usr/bin/ld: final link failed: Disk quota exceeded",
            "g++: fatal error: Killed signal terminated program cc1plus",
            "clang: error: unable to execute command: Killed",
        ] {
            assert!(blames_the_machine(line), "{line}");
        }
        for line in [
            "game.h:1:10: fatal error: No space left on device: No such file or directory",
            "game.h:1:10: fatal error: 'Disk quota exceeded' file not found",
            "game.h:1:10: fatal error: terminated with signal: No such file or directory",
            "game.h:1:2: error: #error x: No space left on device",
            "game.h:1:2: error: No space left on device",
            "    1 | // fatal error: No space left on device",
            "g++: internal compiler error: Segmentation fault signal terminated program cc1plus",
        ] {
            assert!(!blames_the_machine(line), "{line}");
        }
    }
}
