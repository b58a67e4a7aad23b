//! What tilecheck needs from a language.

use super::{
    adapter::{Adapter, AdapterTemplate, ShippedAdapter},
    outline::Outline,
};
use crate::{
    Error,
    candidate::{Failure, FailureKind, Location, Untried},
    sandbox::{Confinement, Launch, Memory, Scratch},
    spec::Profile,
    submission::{contract::found::Found, trial::Edited},
    text,
};
use std::{
    any::Any,
    ffi::OsString,
    path::{Component, Path, PathBuf},
    time::Duration,
};

/// A larger file is data, whatever its name, and is not searched for the function.
pub(crate) const MAX_SOURCE_MIB: u64 = 8;
/// The folder in the scratch folder that stands in for a compiled submission's own.
pub(super) const SOURCE_FOLDER: &str = "source";
/// For a runtime, and for the submission's static data.
const START_UP: Duration = Duration::from_secs(10);

/// What holds for a language on any machine.
pub(crate) struct Language {
    /// As people write it.
    pub name: &'static str,
    /// Of the files that can be graded: in lower case, and without the dot.
    pub extensions: &'static [&'static str],
    /// Of the files that only make sense when another one includes them.
    pub fragment_extensions: &'static [&'static str],
    /// A compiled submission is confined unless the user says otherwise. And once it has built, a
    /// crash as it starts is a verdict on every board, where a script would have failed to load.
    pub is_compiled: bool,
    /// The versions that work, and how to choose one. It follows "it needs".
    pub requirements: &'static str,
    /// The move of each profile as source text, for a file that lacks it.
    pub exam_move: &'static str,
    pub classic_move: &'static str,
    /// Classic submissions that any working toolchain builds, starts and gets one move from, which
    /// need not be right. There is one for each way of loading, and each gets the adapter that it fits.
    pub known_good: &'static [&'static str],
    /// In the classic profile, a file that lacks the move is graded through the only one of these
    /// that it fits.
    pub shipped_adapters: &'static [ShippedAdapter],
    pub template: AdapterTemplate,
    /// For a language in which a move can be found by trying calls.
    pub exploring: Option<Exploring>,
    /// What a file seems to define, without running it. It chooses the file and the adapter.
    pub outline: fn(&str) -> Outline,
    /// Whether a file can be used with its bytes as they are. A compiler is given a decoded copy.
    pub reads_as_saved: fn(&[u8]) -> bool,
    /// The compiler or interpreter on this machine, or a message that says what to install.
    pub find_toolchain: fn(&ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String>,
    /// Refines a failure by what the language's own messages say, and tidies them. It also sees
    /// the failures of users' commands, so it leaves alone what it does not recognise.
    pub read_failure: fn(&mut Failure),
}

/// The text of two adapters.
pub(crate) struct Exploring {
    /// One that lists what a file has, and makes any call of it.
    pub explorer: fn(&Outline) -> String,
    /// One that offers what was found.
    pub adapter: fn(&Found) -> String,
}

impl Language {
    pub fn signature(&self, profile: Profile) -> &'static str {
        if profile == Profile::Exam { self.exam_move } else { self.classic_move }
    }

    /// A file's text, if it has to be saved again as UTF-8.
    pub fn recoded(&self, bytes: &[u8]) -> Option<String> {
        if (self.reads_as_saved)(bytes) { None } else { Some(text::source(bytes)) }
    }
}

/// A language's compiler or interpreter, as found on this machine. A whole class shares one.
pub(crate) trait Toolchain: Any + Send + Sync {
    fn installation(&self) -> &Installation;

    /// Text that changes whenever its options or its libraries could change a mark.
    fn options(&self) -> String {
        String::new()
    }

    fn build(&self, request: &BuildRequest<'_>) -> Result<Runner, StartError>;
}

/// What running a toolchain needs, and what running the programs that it builds does.
#[derive(Clone)]
pub(crate) struct Installation {
    /// Its first line is for people.
    pub version: String,
    /// What it, and what it builds, must be able to read when confined.
    pub readable: Vec<PathBuf>,
    pub environment: Vec<(&'static str, OsString)>,
    pub confined: bool,
}

impl Installation {
    /// For a program that was compiled from the files in [`SOURCE_FOLDER`].
    pub fn runner(&self, mut launch: Launch, request: &BuildRequest<'_>, memory: Memory) -> Runner {
        let scratch = request.scratch;
        launch.folder = Some(scratch.work().path().into());
        launch.environment.extend(self.environment.clone());
        if self.confined {
            let readable = self.readable.clone();
            launch.confinement =
                Some(Confinement::submission(scratch, scratch.work(), readable, memory));
        }
        let copy = scratch.path().join(SOURCE_FOLDER);
        let copied = Some(Copied { original: request.root.into(), copy });
        let has_adapter = request.adapter.is_some();
        Runner {
            launch,
            start_up_cpu: START_UP,
            can_mute: true,
            copied,
            has_adapter,
            ..Runner::default()
        }
    }
}

/// What can be learnt from the files of a build, once its program has failed.
pub(crate) trait PostMortem {
    /// Adds the submission's own line, and a hint. It follows [`Language::read_failure`].
    fn explain(&self, failure: &mut Failure);

    /// Those that may bear on a failure. It may take another build, in the same scratch folder.
    fn compiler_warnings(&self, scratch: &Scratch) -> Vec<String>;
}

/// The user's choices that hold for a whole run.
pub(crate) struct ToolOptions<'a> {
    pub confined: bool,
    pub cxxflags: &'a [String],
}

/// One submission to build. All paths are absolute.
pub(crate) struct BuildRequest<'a> {
    /// The file that defines the function, or what the adapter calls.
    pub main: &'a Path,
    /// Text to build in its place, in C, C++ or Python.
    pub edited: Option<&'a Edited>,
    /// If there is one, it offers the contract's functions. Its declarations are trusted in a
    /// class, so none of the submission's may be passed on with them. What the submission lacks is
    /// [`StartError::Submission`]; an adapter that no submission could satisfy is [`Error::Adapter`].
    pub adapter: Option<&'a Adapter>,
    /// The folder that holds all of the submission. Nothing in it may be changed.
    pub root: &'a Path,
    pub profile: Profile,
    /// The board sizes that will be asked, for code that is compiled once for each.
    pub sizes: &'a [usize],
    /// Whether checks that the language leaves optional stop an index that is out of range.
    pub bounds_checks: bool,
    /// Where to build. It lasts for as long as the runner is used.
    pub scratch: &'a Scratch,
}

impl BuildRequest<'_> {
    pub fn is_trial(&self) -> bool {
        self.edited.is_some_and(|edited| edited.is_trial)
    }
}

/// A runner or a command, and how to treat it.
#[derive(Default)]
pub(crate) struct Runner {
    pub launch: Launch,
    /// The CPU time in which it must answer hello.
    pub start_up_cpu: Duration,
    /// It takes the line `mute` as a request to silence the submission's printing.
    pub can_mute: bool,
    /// On SIGPROF it says which loop it is in, and is of no further use.
    pub finds_loops: bool,
    /// An exception may leave its memory in any state.
    pub restarts_after_exception: bool,
    /// Its declarations are an adapter's, so a wrong one is no fault of the submission.
    pub has_adapter: bool,
    /// What the reader of the report should know about the build.
    pub warnings: Vec<String>,
    pub copied: Option<Copied>,
    pub post_mortem: Option<Box<dyn PostMortem>>,
}

/// A submission runs from a copy of its folder, but its messages should name the original.
pub(crate) struct Copied {
    pub original: PathBuf,
    pub copy: PathBuf,
}

impl Runner {
    /// A location is shown even where boards are kept secret. So for code that runs in a copy,
    /// which it can write to, the file and the line must be the original's.
    pub fn confirm(&self, location: Location) -> Option<Location> {
        let Some(Copied { original, .. }) = &self.copied else { return Some(location) };
        let file = Path::new(&location.file);
        if !file.components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let source = text::source(&text::read(&original.join(file), MAX_SOURCE_MIB).ok()?);
        let line = source.lines().nth(location.line.checked_sub(1)? as usize)?;
        Some(Location { source: Some(format!("{:.200}", line.trim())), ..location })
    }

    pub fn with_real_paths(&self, text: String) -> String {
        match &self.copied {
            Some(Copied { original, copy }) if !text.is_empty() => {
                text.replace(&*copy.to_string_lossy(), &original.to_string_lossy())
            }
            _ => text,
        }
    }
}

/// Why a submission was not built or started, by whose fault it is.
pub(crate) enum StartError {
    /// A verdict, once the toolchain has been shown to work.
    Submission(Failure),
    Tilecheck(Error),
}

impl StartError {
    pub fn does_not_build(messages: impl Into<String>) -> StartError {
        StartError::Submission(Failure::new(FailureKind::Build, messages))
    }
}

/// Nothing fits as the move. `is_adapters` says that an adapter should have offered it.
pub(crate) fn missing_move(language: &Language, profile: Profile, is_adapters: bool) -> StartError {
    let signature = language.signature(profile).replace('\n', "\n  ");
    let needs =
        format!("the {profile} profile needs a function that is missing:\n\n  {signature}\n");
    if is_adapters {
        return Error::Adapter(needs).into();
    }
    StartError::Submission(Failure::untried(Untried::Missing, needs))
}

/// Nobody can tell which of these functions was meant.
pub(crate) fn several_moves(descriptions: &[String]) -> Failure {
    let each = descriptions.join("; ");
    let advice = "delete or rename all but one, or write an adapter that calls the one";
    Failure::untried(
        Untried::Ambiguous,
        format!("several functions fit as the move: {each}\n{advice}"),
    )
}

impl From<Error> for StartError {
    fn from(error: Error) -> StartError {
        StartError::Tilecheck(error)
    }
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(extension) = path.extension() else { return false };
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
