//! What compiled languages share: finding the compiler, copying sources to where it may read, and
//! reading its messages and the program's.

use super::interface::{BuildRequest, SOURCE_FOLDER, StartError};
use crate::{
    Error,
    candidate::{Failure, FailureKind, Location},
    sandbox::Scratch,
    text::{self, pattern},
};
use regex_lite::Regex;
use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
};

/// What the linker writes, in the scratch folder.
pub(super) const PROGRAM: &str = "program";
/// What a running submission calls its own folder, so that its frames can be told from others.
pub(super) const THEIR_FOLDER: &str = "/submission/";
/// Likewise for the adapter's. Its frames are shown, but are never the place of a failure.
pub(super) const ADAPTERS_FOLDER: &str = "/tilecheck/adapter/";

const MOST_LINES: usize = 24;
const LINE_LENGTH: usize = 240;
/// A line that is on the stack this often calls itself.
const RECURSION_DEPTH: usize = 4;

/// What a tool prints, on stdout and then on stderr, when it is asked about itself. It is not
/// confined, so it must not be shown a submission. `needed` is for the error.
pub(super) fn ask(command: &mut Command, needed: &str) -> Result<[String; 2], String> {
    let program = command.get_program().display().to_string();
    let unusable = |cause| format!("cannot run `{program}`: {cause}; it needs {needed}");
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|error| unusable(error.to_string()))?;
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    if !output.status.success() {
        return Err(unusable(format!("it said {:?}", excerpt(stderr.trim()))));
    }
    Ok([stdout, stderr])
}

/// One of the submission's files, decoded.
pub(super) struct SourceFile {
    /// Its path from the submission's root.
    pub name: PathBuf,
    pub text: String,
}

impl SourceFile {
    pub fn main(request: &BuildRequest<'_>) -> Result<SourceFile, Error> {
        let name = request.main.strip_prefix(request.root).unwrap_or(request.main);
        let text = text::source(&text::read(request.main, text::MAX_MIB)?);
        Ok(SourceFile { name: name.into(), text })
    }

    /// `None` unless it is a plain file within the root, so a neighbour's work is out of reach.
    pub fn read(root: &Path, name: &Path) -> Option<SourceFile> {
        let real = root.join(name).canonicalize().ok()?;
        let name = real.strip_prefix(root.canonicalize().ok()?).ok()?;
        if !real.is_file() {
            return None;
        }
        let text = text::source(&text::read(&real, text::MAX_MIB).ok()?);
        Some(SourceFile { name: name.into(), text })
    }

    pub fn folder(&self) -> &Path {
        self.name.parent().unwrap_or(Path::new(""))
    }

    pub fn stage(&self, scratch: &Scratch) -> Result<(), Error> {
        scratch.write(Path::new(SOURCE_FOLDER).join(&self.name), &self.text).map(drop)
    }
}

/// What the linker wrote. It would make that executable itself, but a confined tool may not.
pub(super) fn linked_program(scratch: &Scratch) -> Result<PathBuf, Error> {
    let program = scratch.path().join(PROGRAM);
    fs::set_permissions(&program, fs::Permissions::from_mode(0o700))
        .map_err(Error::io("find the compiled program"))?;
    Ok(program)
}

/// The start of a compiler's messages.
pub(super) fn excerpt(messages: &str) -> String {
    let shorten = |line| format!("{line:.LINE_LENGTH$}");
    messages.lines().take(MOST_LINES).map(shorten).collect::<Vec<_>>().join("\n").trim_end().into()
}

pub(super) fn refused(messages: &str) -> StartError {
    StartError::does_not_build(excerpt(messages))
}

/// A compiler's errors, by the file that they are in.
#[derive(Default)]
pub(super) struct Errors {
    pub theirs: String,
    pub in_adapter: String,
    /// One is of the adapter's syntax, so no submission could satisfy it.
    pub is_adapter_broken: bool,
    /// It follows the submission's own.
    pub advice: &'static str,
}

impl Errors {
    /// Says whose fault they are. The submission's own come first: they may cause the others. `all`
    /// is shown if they are in neither.
    pub fn blame(&self, request: &BuildRequest<'_>, all: &str) -> StartError {
        let messages = excerpt(&self.in_adapter);
        match request.adapter.map(|adapter| &adapter.name) {
            Some(name) if self.is_adapter_broken => {
                Error::Adapter(format!("{name} cannot be used\n{messages}")).into()
            }
            _ if !self.theirs.is_empty() => {
                StartError::does_not_build(excerpt(&self.theirs) + self.advice)
            }
            Some(name) if !messages.is_empty() => StartError::does_not_build(format!(
                "the adapter {name} uses something that the submission lacks, or has in another form\n{messages}"
            )),
            _ => refused(all),
        }
    }
}

/// The submission's own frames in a trace, the innermost first.
pub(super) fn their_frames(trace: &str) -> Vec<Location> {
    static FRAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"(?:^|[\s(]){THEIR_FOLDER}([^:\n]+):(\d+)")));
    let mut frames = Vec::new();
    for frame in FRAME.captures_iter(trace) {
        if let Ok(line) = frame[2].parse() {
            frames.push(Location { file: frame[1].into(), line, source: None });
        }
    }
    frames
}

/// Finds the place of a failure whose detail is a trace, and names files as their authors do.
pub(super) fn locate(failure: &mut Failure) {
    if let Some(innermost) = their_frames(&failure.detail).into_iter().next() {
        failure.location = Some(Box::new(innermost));
        failure.detail = failure.detail.replace(THEIR_FOLDER, "");
    }
    failure.detail = failure.detail.replace(ADAPTERS_FOLDER, "");
}

/// Which line meets the end of the stack is chance. The call that repeats is not.
pub(super) fn recursive_call(frames: &[Location]) -> Option<&Location> {
    let count = |frame: &Location| frames.iter().filter(|other| *other == frame).count();
    frames.iter().filter(|frame| count(frame) >= RECURSION_DEPTH).min()
}

pub(super) fn overflowed_its_stack(failure: &mut Failure, frames: &[Location]) {
    failure.location = recursive_call(frames).or(frames.first()).cloned().map(Box::new);
    failure.reclassify(FailureKind::Crash);
    failure.detail = "the stack overflowed: endless recursion, or a huge local variable".into();
    failure.hint = Some("check that each recursive call comes nearer to a case that ends it");
}
