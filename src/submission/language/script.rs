//! What interpreted languages share: a small runner loads the file and speaks the protocol.

use super::interface::{BuildRequest, Built, Copied, Runner, StartError, Toolchain};
use crate::{
    candidate::{Failure, FailureKind},
    sandbox::{Confinement, Launch, Memory},
    text::pattern,
};
use regex_lite::{Captures, Regex};
use serde::de::DeserializeOwned;
use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{LazyLock, OnceLock},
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
    /// The runner's files, by name and text. The first is the one to run.
    pub runner: &'static [(&'static str, &'static str)],
    pub environment: Vec<(&'static str, OsString)>,
    pub confined: bool,
    pub memory: Memory,
    /// See [`Runner::finds_loops`].
    pub finds_loops: bool,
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
        let runner_for = |script: &Path, root: &Path| {
            let mut launch =
                Launch::on_fds_3_and_4([&self.program, &runner_files[0], script, root]);
            launch.words.extend(adapter_file.clone().map(Into::into));
            launch.environment.clone_from(&self.environment);
            Runner {
                has_adapter: adapter_file.is_some(),
                finds_loops: self.finds_loops,
                ..Runner::new(launch, START_UP)
            }
        };
        if !self.confined {
            return Ok(Built {
                runner: runner_for(request.main, request.root),
                warnings: Vec::new(),
            });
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
        let mut readable = self.readable.clone();
        readable.push(request.root.into());
        runner.launch.confinement =
            Some(Confinement::submission(request.scratch, work, readable, self.memory));
        Ok(Built { runner, warnings: Vec::new() })
    }
}

/// Patterns of an interpreter's messages, each with what to say. The first that matches counts.
pub(super) struct Advice {
    table: &'static [(&'static str, &'static str)],
    /// A run may ask for advice on hundreds of exceptions.
    compiled: OnceLock<Vec<Regex>>,
}

impl Advice {
    pub const fn new(table: &'static [(&'static str, &'static str)]) -> Advice {
        Advice { table, compiled: OnceLock::new() }
    }

    fn on(&self, message: &str) -> Option<&'static str> {
        let compile = || self.table.iter().map(|(sign, _)| pattern(sign)).collect();
        let at = self.compiled.get_or_init(compile).iter().position(|it| it.is_match(message))?;
        Some(self.table[at].1)
    }
}

/// Gives an exception its hint, and a file that does not load its likely cause.
pub(super) fn explain(failure: &mut Failure, hints: &Advice, causes: &Advice) {
    if failure.kind == FailureKind::Exception {
        failure.hint = failure.hint.or(hints.on(&failure.detail));
    } else if failure.kind == FailureKind::Build
        && let Some(cause) = causes.on(&failure.detail)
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

/// A function as its source shows it.
pub(super) struct Function<'a> {
    pub name: &'a str,
    /// The names of those that have no default.
    pub parameters: Vec<&'a str>,
    has_optional_ones: bool,
}

impl Function<'_> {
    /// `list` is what stands between the brackets.
    pub fn new<'a>(name: &'a str, list: &'a str) -> Function<'a> {
        let is_optional = |text: &str| text.contains(['=', '*']) || text.contains("...");
        let required =
            list.split(',').take_while(|it| !is_optional(it)).filter(|it| it.trim() != "/");
        let names = required.map(|it| it.split(':').next().unwrap_or_default().trim());
        Function {
            name,
            parameters: names.filter(|name| !name.is_empty()).collect(),
            has_optional_ones: is_optional(list),
        }
    }

    pub fn could_take_two(&self) -> bool {
        self.parameters.len() == 2 || (self.parameters.len() < 2 && self.has_optional_ones)
    }

    /// Whether it could take a board, perhaps with the score so far.
    fn takes_a_board(&self) -> bool {
        match self.parameters[..] {
            [board] | [board, "score"] => !matches!(board, "self" | "event" | "evt" | "e"),
            _ => false,
        }
    }
}

/// Whether there are four functions of a board whose names differ only in their direction. The
/// shipped adapters for this shape have the same pattern.
pub(super) fn has_a_function_for_each_direction(functions: &[Function<'_>]) -> bool {
    static LEFT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^((?:move|merge|slide|shift|push|swipe|tilt)?(?:board|grid|tiles)?)left(move)?$")
    });
    let movers = functions.iter().filter(|function| function.takes_a_board());
    let names: Vec<_> = movers.map(|it| it.name.to_lowercase().replace('_', "")).collect();
    names.iter().filter(|name| LEFT.is_match(name)).any(|left| {
        ["right", "up", "down"].iter().all(|other| names.contains(&left.replace("left", other)))
    })
}

/// A text with what the pattern matches taken out, but for its line ends.
pub(super) fn blanked(source: &str, unwanted: &Regex) -> String {
    let line_ends = |found: &Captures<'_>| found[0].matches('\n').collect::<String>();
    unwanted.replace_all(source, line_ends).into_owned()
}

/// Puts a submission's signatures in a template, as comments.
pub(super) fn fill_in(template: &str, comment: &str, signatures: &[String]) -> String {
    let lines: Vec<_> = signatures.iter().map(|line| format!("{comment}   {line}")).collect();
    if lines.is_empty() {
        return template.into();
    }
    template.replace(&format!("{comment}   (nothing was found)"), &lines.join("\n"))
}
