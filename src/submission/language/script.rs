//! What interpreted languages share: a small runner loads the file and speaks the protocol.

use super::interface::{BuildRequest, Built, Copied, Runner, StartError, Toolchain};
use crate::sandbox::{Confinement, Launch, Memory};
use serde::de::DeserializeOwned;
use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

/// A script may import large libraries.
const START_UP: Duration = Duration::from_secs(30);

pub(super) struct Interpreter {
    /// The real program. What is on the path may be a shell shim, which is slow and needs to fork.
    pub program: PathBuf,
    pub version: String,
    /// Its installation, and wherever else it finds packages.
    pub readable: Vec<PathBuf>,
    pub runner_name: &'static str,
    pub runner_source: &'static str,
    pub environment: Vec<(&'static str, OsString)>,
    pub confined: bool,
}

/// Has an interpreter describe itself in a last line of JSON. `needed` is for the error.
pub(super) fn ask_about_itself<T: DeserializeOwned>(
    program: &OsStr,
    arguments: [&str; 2],
    needed: &str,
) -> Result<T, String> {
    let unusable =
        |cause| format!("cannot run `{}`: {cause}; it needs {needed}", program.display());
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output();
    let output = output.map_err(|error| unusable(error.to_string()))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    serde_json::from_str(stdout.lines().last().unwrap_or_default()).map_err(|_| {
        unusable(format!("it said {:?}", String::from_utf8_lossy(&output.stderr).trim()))
    })
}

impl Toolchain for Interpreter {
    fn version(&self) -> String {
        self.version.clone()
    }

    /// Where it finds packages decides whether an import works.
    fn identity(&self) -> String {
        format!("{}\n{:?}", self.version, self.readable)
    }

    fn readable(&self) -> &[PathBuf] {
        &self.readable
    }

    fn build(&self, request: &BuildRequest<'_>) -> Result<Built, StartError> {
        let runner_file = request.scratch.write(self.runner_name, self.runner_source)?;
        let runner_for = |script: &Path| {
            let mut launch = Launch::on_fds_3_and_4([&self.program, &runner_file, script]);
            launch.environment.clone_from(&self.environment);
            Runner::new(launch, START_UP)
        };
        if !self.confined {
            return Ok(Built { runner: runner_for(request.main), warnings: Vec::new() });
        }

        // It runs in a copy of its folder, where it can read its data and also write a log.
        let mut work = request.scratch.work();
        let copy = work.hold_copy_of(request.root);
        let script = copy.join(request.main.strip_prefix(request.root).unwrap_or(request.main));
        let mut runner = runner_for(&script);
        runner.copied = Some(Copied { original: request.root.into(), copy });
        runner.launch.folder = script.parent().map(Into::into);
        // A thread for each core of a large machine would use up the memory limit.
        runner.launch.environment.push(("OMP_NUM_THREADS", "1".into()));
        let mut readable = self.readable.clone();
        readable.push(request.root.into());
        runner.launch.confinement =
            Some(Confinement::submission(request.scratch, work, readable, Memory::Data));
        Ok(Built { runner, warnings: Vec::new() })
    }
}
