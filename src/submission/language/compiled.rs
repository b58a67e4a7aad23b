//! What Rust, Java and Go share: finding the compiler, copying sources to where it may read,
//! starting the result, and showing its messages.

use super::{
    adapter::Adapter,
    build_tool::BuildTool,
    interface::{BuildRequest, Copied, Runner, StartError},
};
use crate::{
    Error,
    candidate::{Failure, FailureKind, Location},
    sandbox::{Confinement, Launch, Memory, Scratch},
    text::{self, pattern},
};
use regex_lite::Regex;
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
    time::Duration,
};

/// The folder in the scratch folder that stands in for the submission's own.
pub(super) const SOURCE_FOLDER: &str = "source";
/// What a running submission calls its own folder, so that its frames can be told from others.
pub(super) const THEIR_FOLDER: &str = "/submission/";
/// Likewise for the adapter's. Its frames are shown, but are never the place of a failure.
pub(super) const ADAPTERS_FOLDER: &str = "/tilecheck/adapter/";

/// For the runtime, and for the submission's static data.
const START_UP: Duration = Duration::from_secs(10);
const MOST_LINES: usize = 24;
const LINE_LENGTH: usize = 240;

/// What running a toolchain needs, and what running the programs that it builds does.
pub(super) struct Installation {
    pub version: String,
    pub readable: Vec<PathBuf>,
    pub environment: Vec<(&'static str, OsString)>,
    pub confined: bool,
}

impl Installation {
    pub fn tool<'a>(&'a self, scratch: &'a Scratch) -> BuildTool<'a> {
        BuildTool {
            scratch,
            folder: scratch.path().join(SOURCE_FOLDER),
            environment: self.environment.clone(),
            confined_to: if self.confined { Some(&self.readable) } else { None },
        }
    }

    pub fn runner(
        &self,
        words: Vec<OsString>,
        request: &BuildRequest<'_>,
        memory: Memory,
    ) -> Runner {
        let scratch = request.scratch;
        let mut launch = Launch::on_fds_3_and_4(words);
        launch.folder = Some(scratch.work().path().into());
        launch.environment.clone_from(&self.environment);
        if self.confined {
            let readable = self.readable.clone();
            launch.confinement =
                Some(Confinement::submission(scratch, scratch.work(), readable, memory));
        }
        let copy = scratch.path().join(SOURCE_FOLDER);
        let copied = Some(Copied { original: request.root.into(), copy });
        let has_adapter = request.adapter.is_some();
        Runner { can_mute: true, copied, has_adapter, ..Runner::new(launch, START_UP) }
    }
}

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
}

/// The start of a compiler's messages.
pub(super) fn excerpt(messages: &str) -> String {
    let shorten = |line| format!("{line:.LINE_LENGTH$}");
    messages.lines().take(MOST_LINES).map(shorten).collect::<Vec<_>>().join("\n").trim_end().into()
}

/// No submission could satisfy it.
pub(super) fn broken_adapter(adapter: &Adapter, messages: &str) -> StartError {
    Error::Adapter(format!("{} cannot be used\n{}", adapter.name, excerpt(messages))).into()
}

/// The submission compiles, but not with the adapter.
pub(super) fn does_not_fit(adapter: &Adapter, messages: &str) -> StartError {
    StartError::does_not_build(format!(
        "the adapter {} uses something that the submission lacks, or has in another form\n{}",
        adapter.name,
        excerpt(messages)
    ))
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

pub(super) fn overflowed_its_stack(failure: &mut Failure) {
    failure.reclassify(FailureKind::Crash);
    failure.detail = "the stack overflowed: endless recursion, or a huge local variable".into();
    failure.hint = Some("check that each recursive call comes nearer to a case that ends it");
}

/// What a submission printed before its runtime's last words, which start at the line with `sign`.
pub(super) fn before_line(output: &str, sign: &str) -> String {
    let lines: Vec<_> = output.lines().take_while(|line| !line.contains(sign)).collect();
    lines.join("\n").trim_end().into()
}
