//! The toolchains of one run, each found once and checked before any submission is blamed.

use super::{
    adapters::Choice,
    greeting::Greeting,
    language::{
        self, Adapter, BuildRequest, KnownGood, Language, StartError, ToolOptions, Toolchain,
    },
    session::Session,
};
use crate::{
    Error,
    candidate::{Question, TimePolicy},
    engine::{Direction, Game},
    sandbox::{Denial, Scratch, confine},
};
use std::{
    collections::{BTreeMap, BTreeSet},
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
    pub(super) fn confines(self, language: Option<&Language>) -> bool {
        match self {
            Sandbox::None => false,
            Sandbox::CompiledOnly => language.is_some_and(|language| language.is_compiled),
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
    routine_denials: BTreeMap<&'static str, OnceLock<BTreeSet<Denial>>>,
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
        Tools {
            sandbox,
            adapter: None,
            cxxflags,
            toolchains: slots(),
            conditions: slots(),
            routine_denials: slots(),
        }
    }

    pub(super) fn toolchain(&self, language: &Language) -> Result<&dyn Toolchain, Error> {
        let search = self.toolchains[language.name].get_or_init(|| {
            let confined = self.sandbox.confines(Some(language));
            (language.find_toolchain)(&ToolOptions { confined, cxxflags: &self.cxxflags })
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
        Ok(self.conditions[language.name].get_or_init(|| self.conditions_of(language, toolchain)))
    }

    fn conditions_of(&self, language: &Language, toolchain: &dyn Toolchain) -> Conditions {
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

    /// Builds and asks submissions that are known to be good. It is done each time before one is
    /// blamed for not starting, so that an old interpreter, a wrong flag or a disk that has filled
    /// up is an error and not a zero.
    pub(super) fn check_toolchain(&self, language: &'static Language) -> Result<(), Error> {
        let failure = match language
            .known_good
            .iter()
            .try_for_each(|it| self.run(language, it, ask_a_move))
        {
            Ok(()) => return Ok(()),
            Err(StartError::Tilecheck(error)) => return Err(error),
            Err(StartError::Submission(failure)) => failure,
        };
        let mut message = format!(
            "this machine cannot build and run even a right submission in {}, with {}\nit needs {}",
            language.name,
            self.toolchain(language)?.version(),
            language.requirements,
        );
        if self.sandbox.confines(Some(language)) {
            message += "; also check TMPDIR, and whether it works with --no-sandbox";
        }
        let message = format!("{message}\n{}\n{}", failure.detail, failure.output);
        Err(Error::Machine(message.trim_end().into()))
    }

    /// What confinement denies the language's own runtime, whatever the submission.
    pub(super) fn routine_denials(
        &self,
        language: &'static Language,
    ) -> Result<BTreeSet<Denial>, Error> {
        let slot = &self.routine_denials[language.name];
        if let Some(denials) = slot.get() {
            return Ok(denials.clone());
        }
        let watch =
            |session: &mut Session, question: Question<'_>| Ok(session.watch(Some(question))?);
        match self.run(language, &language.known_good[0], watch) {
            Ok(denials) => Ok(slot.get_or_init(|| denials).clone()),
            Err(StartError::Tilecheck(error)) => Err(error),
            Err(StartError::Submission(_)) => Ok(BTreeSet::new()),
        }
    }

    fn run<T>(
        &self,
        language: &'static Language,
        good: &KnownGood,
        ask: impl Fn(&mut Session, Question<'_>) -> Result<T, StartError>,
    ) -> Result<T, StartError> {
        let folder = Scratch::new()?;
        let root = folder.path().join("good");
        let main = folder.write(root.join(good.file_name), good.source)?;
        let choice = Choice::make(None, language, &main, good.profile).map_err(Error::from)?;
        let game = Game::new(0);
        let sizes = &[game.board().size()];
        let scratch = Scratch::new()?;
        let built = self.toolchain(language)?.build(&BuildRequest {
            main: &main,
            adapter: choice.adapter.as_ref(),
            root: &root,
            profile: good.profile,
            sizes,
            bounds_checks: true,
            scratch: &scratch,
        })?;
        let mut session =
            Session::new(built.runner, Some(language), good.profile, TimePolicy::default());
        let profile = good.profile;
        Greeting { language, profile, sizes, is_guessed: false, chosen: None }
            .greet(&mut session)?;
        ask(&mut session, Question::Move(game.board(), Direction::Left))
    }
}

fn ask_a_move(session: &mut Session, question: Question<'_>) -> Result<(), StartError> {
    session.ask(question)?.map(drop).map_err(StartError::Submission)
}

fn slots<T>() -> BTreeMap<&'static str, OnceLock<T>> {
    language::ALL.iter().map(|language| (language.name, OnceLock::new())).collect()
}
