//! The toolchains of one run, each found once and checked before any submission is blamed.

use super::{
    language::{self, Adapter, BuildRequest, Language, StartError, ToolOptions, Toolchain},
    session::Session,
};
use crate::{
    Error,
    candidate::{Question, TimePolicy},
    engine::{Direction, Game},
    sandbox::{Scratch, confine},
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::OnceLock,
};

/// Which candidates are confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sandbox {
    None,
    /// A script or a command is taken to be the user's own, with modules and data to reach.
    CompiledOnly,
    All,
}

impl Sandbox {
    /// A command has no language.
    pub(super) fn confines(self, language: Option<&dyn Language>) -> bool {
        match self {
            Sandbox::None => false,
            Sandbox::CompiledOnly => language.is_some_and(Language::is_compiled),
            Sandbox::All => true,
        }
    }
}

/// A toolchain, or why there is none.
type Search = Result<Box<dyn Toolchain>, String>;

/// The compilers and the interpreters.
pub(crate) struct Tools {
    pub sandbox: Sandbox,
    /// The adapter that the user named.
    pub adapter: Option<Adapter>,
    cxxflags: Vec<String>,
    /// By the language's name. Each is looked for when it is first needed.
    toolchains: BTreeMap<&'static str, OnceLock<Search>>,
    /// Likewise, as they are the same for a whole class.
    conditions: BTreeMap<&'static str, OnceLock<Conditions>>,
}

/// The conditions under which a file is graded.
pub(crate) struct Conditions {
    /// The toolchain, the protections and the adapter. It changes whenever a mark could.
    pub identity: String,
    /// The real places of the folders that the submission may read, if it is confined.
    pub readable: Vec<PathBuf>,
}

impl Tools {
    pub fn new(sandbox: Sandbox, cxxflags: Vec<String>) -> Tools {
        Tools { sandbox, adapter: None, cxxflags, toolchains: slots(), conditions: slots() }
    }

    pub(super) fn toolchain(&self, language: &dyn Language) -> Result<&dyn Toolchain, Error> {
        let search = self.toolchains[language.name()].get_or_init(|| {
            let confined = self.sandbox.confines(Some(language));
            language.find_toolchain(&ToolOptions { confined, cxxflags: &self.cxxflags })
        });
        search.as_deref().map_err(|cause| Error::Machine(cause.clone()))
    }

    /// The protections under which a class is built and run.
    pub fn class_protections(&self) -> Vec<String> {
        confine::protections(self.sandbox != Sandbox::None)
    }

    /// What grading this source file would owe to the tools.
    pub fn describe(&self, main: &Path) -> Result<&Conditions, Error> {
        let language = language::for_main_file(main)?;
        let toolchain = self.toolchain(language)?;
        Ok(self.conditions[language.name()].get_or_init(|| self.conditions_of(language, toolchain)))
    }

    fn conditions_of(&self, language: &dyn Language, toolchain: &dyn Toolchain) -> Conditions {
        let confined = self.sandbox.confines(Some(language));
        let mut identity =
            format!("{}\n{:?}", toolchain.identity(), confine::protections(confined));
        if let Some(adapter) = &self.adapter {
            identity += &format!("\n{}\n{}", adapter.name, adapter.text);
        }
        let mut readable = Vec::new();
        if confined {
            readable.extend_from_slice(toolchain.readable());
            readable.extend(confine::system_paths());
        }
        let readable = readable.iter().flat_map(|folder| folder.canonicalize()).collect();
        Conditions { identity, readable }
    }

    /// Builds and asks a submission that is known to be good. It is done each time before one is
    /// blamed for not starting, so that an old interpreter, a wrong flag or a disk that has filled
    /// up is an error and not a zero.
    pub(super) fn check_toolchain(&self, language: &'static dyn Language) -> Result<(), Error> {
        let failure = match self.run_known_good(language) {
            Ok(()) => return Ok(()),
            Err(StartError::Tilecheck(error)) => return Err(error),
            Err(StartError::Submission(failure)) => failure,
        };
        let mut message = format!(
            "this machine cannot build and run even a right submission in {}, with {}\nit needs {}",
            language.name(),
            self.toolchain(language)?.version(),
            language.requirements(),
        );
        if self.sandbox.confines(Some(language)) {
            message += "; also check TMPDIR, and whether it works with --no-sandbox";
        }
        let message = format!("{message}\n{}\n{}", failure.detail, failure.output);
        Err(Error::Machine(message.trim_end().into()))
    }

    fn run_known_good(&self, language: &'static dyn Language) -> Result<(), StartError> {
        let good = language.known_good();
        let folder = Scratch::new()?;
        let root = folder.path().join("good");
        let main = folder.write(root.join(good.file_name), good.source)?;
        let game = Game::new(0);
        let scratch = Scratch::new()?;
        let built = self.toolchain(language)?.build(&BuildRequest {
            main: &main,
            adapter: None,
            root: &root,
            profile: good.profile,
            sizes: &[game.board().size()],
            bounds_checks: true,
            scratch: &scratch,
        })?;
        let mut session =
            Session::new(built.runner, Some(language), good.profile, TimePolicy::default());
        session.connect()?;
        let answer = session.ask(Question::Move(game.board(), Direction::Left))?;
        answer.map(drop).map_err(StartError::Submission)
    }
}

fn slots<T>() -> BTreeMap<&'static str, OnceLock<T>> {
    language::ALL.iter().map(|language| (language.name(), OnceLock::new())).collect()
}
