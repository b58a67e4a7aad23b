//! What interpreted languages share: a small runner loads the file and calls it.

use super::{
    compiled,
    interface::{
        BuildRequest, Copied, Installation, Language, Runner, StartError, Toolchain, has_extension,
    },
};
use crate::{
    candidate::{Failure, FailureKind},
    sandbox::{Confinement, Launch, Memory},
    text::{self, pattern},
};
use regex_lite::Regex;
use serde::de::DeserializeOwned;
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
    time::Duration,
};

/// A script may import large libraries.
const START_UP: Duration = Duration::from_secs(30);

pub(super) struct Interpreter {
    pub language: &'static Language,
    /// The real program. What is on the path may be a shell shim, which is slow and needs to fork.
    pub program: PathBuf,
    /// What is readable includes wherever it finds packages.
    pub installation: Installation,
    /// The runner's files, by name and text. The first is the one to run.
    pub runner: &'static [(&'static str, &'static str)],
    pub memory: Memory,
    /// See [`Runner::finds_loops`].
    pub finds_loops: bool,
    /// An extension that this version cannot run, and what is needed for it.
    pub cannot_run: Option<(&'static str, &'static str)>,
}

/// Has an interpreter describe itself in a last line of JSON. `needed` is for the error.
pub(super) fn ask_about_itself<T: DeserializeOwned>(
    program: &OsStr,
    arguments: [&str; 2],
    needed: &str,
) -> Result<T, String> {
    let [stdout, _] = compiled::ask(Command::new(program).args(arguments), needed)?;
    serde_json::from_str(stdout.lines().last().unwrap_or_default()).map_err(|_| {
        format!(
            "cannot run `{}`: it said {:?}; it needs {needed}",
            program.display(),
            stdout.trim()
        )
    })
}

impl Toolchain for Interpreter {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    /// Where it finds packages decides whether an import works.
    fn options(&self) -> String {
        format!("{:?}", self.installation.readable)
    }

    fn build(&self, request: &BuildRequest<'_>) -> Result<Runner, StartError> {
        if let Some((extension, needs)) = self.cannot_run
            && has_extension(request.main, &[extension])
        {
            return Err(crate::Error::Machine(format!(
                "{needs}, and this is {}",
                self.installation.version
            ))
            .into());
        }
        let mut runner_files = Vec::new();
        for (name, text) in self.runner {
            runner_files.push(request.scratch.write(name, text)?);
        }
        // A confined submission cannot write there.
        let mut adapter_file = None;
        if let Some(adapter) = request.adapter {
            let path = Path::new("adapter").join(&adapter.file_name);
            adapter_file = Some(request.scratch.write(path, &adapter.text)?);
        }
        let saved = text::read(request.main, text::MAX_MIB).map_err(crate::Error::from)?;
        let mut recoded = None;
        let edited = request.edited.map(|edited| edited.text.clone());
        if let Some(text) = edited.or_else(|| self.language.recoded(&saved)) {
            let path = Path::new("recoded").join(request.main.file_name().unwrap_or_default());
            recoded = Some(request.scratch.write(path, text)?);
        }
        let runner_for = |script: &Path, root: &Path| {
            let script = recoded.as_deref().unwrap_or(script);
            let mut launch =
                Launch::on_fds_3_and_4([&self.program, &runner_files[0], script, root]);
            launch.words.extend(adapter_file.clone().map(Into::into));
            launch.environment.clone_from(&self.installation.environment);
            Runner {
                launch,
                start_up_cpu: START_UP,
                has_adapter: adapter_file.is_some(),
                finds_loops: self.finds_loops,
                ..Runner::default()
            }
        };
        if !self.installation.confined {
            return Ok(runner_for(request.main, request.root));
        }

        // It runs in a copy of its folder, where it can read its data and also write a log.
        let mut work = request.scratch.work();
        let copy = work.hold_copy_of(request.root);
        let script = copy.join(request.main.strip_prefix(request.root).unwrap_or(request.main));
        let mut runner = runner_for(&script, &copy);
        runner.copied = Some(Copied { original: request.root.into(), copy });
        runner.launch.folder = script.parent().map(Into::into);
        // A thread for each core of a large machine would use up the memory limit.
        runner.launch.environment.push(("OMP_NUM_THREADS", "1".into()));
        let mut readable = self.installation.readable.clone();
        readable.push(request.root.into());
        runner.launch.confinement =
            Some(Confinement::submission(request.scratch, work, readable, self.memory));
        Ok(runner)
    }
}

/// Patterns of an interpreter's messages, each with what to say. The first that matches counts.
pub(super) type Advice = LazyLock<Vec<(Regex, &'static str)>>;

pub(super) fn advice(table: &[(&str, &'static str)]) -> Vec<(Regex, &'static str)> {
    table.iter().map(|&(sign, words)| (pattern(sign), words)).collect()
}

/// Gives an exception its hint, and a file that does not load its likely cause.
pub(super) fn explain(failure: &mut Failure, hints: &Advice, causes: &Advice) {
    let said = |advice: &Advice| Some(advice.iter().find(|it| it.0.is_match(&failure.detail))?.1);
    if failure.kind == FailureKind::Exception {
        failure.hint = failure.hint.or(said(hints));
    } else if failure.kind == FailureKind::Build
        && let Some(cause) = said(causes)
    {
        failure.detail = format!("{}\n{cause}", failure.detail.trim_end());
    }
}

pub(super) const ENDLESS_RECURSION: &str =
    "a function calls itself without end; check the case that should stop it";
pub(super) const DENIED: &str = "the system refused this; a move should need no files, and \
    confined code may write only in its own folder";
pub(super) const NO_MODULE: &str = "if that is a package, install it for the interpreter that \
    grades; if it is a file of this project, grade the project's whole folder";
