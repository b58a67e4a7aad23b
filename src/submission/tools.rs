//! The toolchains of one run, each found once and checked before any submission is blamed.

use super::{
    greeting::Greeting,
    language::{
        self, Adapter, BuildRequest, Installation, Language, StartError, ToolOptions, Toolchain,
    },
    search::outcome::Search,
    session::Session,
};
use crate::{
    Error,
    candidate::{Question, TimePolicy},
    engine::{Direction, Game},
    sandbox::{Denial, Scratch, confine},
    spec::Profile,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock},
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

/// The compilers and the interpreters.
pub(crate) struct Tools {
    pub sandbox: Sandbox,
    /// The adapter that the user named.
    pub adapter: Option<Adapter>,
    cxxflags: Vec<String>,
    /// By the language's name.
    slots: BTreeMap<&'static str, Slot>,
    /// By the file's path. Choosing a file, grading it and repairing it all need the same one.
    pub(super) searches: Arc<Mutex<BTreeMap<PathBuf, Search>>>,
}

/// What is the same for a whole class in one language. Each is worked out when it is first needed.
#[derive(Default)]
struct Slot {
    /// Or why there is none.
    toolchain: OnceLock<Result<Box<dyn Toolchain>, String>>,
    conditions: OnceLock<Conditions>,
    routine_denials: OnceLock<BTreeSet<Denial>>,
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
        let slots = language::ALL.iter().map(|it| (it.name, Slot::default())).collect();
        Tools { sandbox, adapter: None, cxxflags, slots, searches: Arc::default() }
    }

    /// For code that nobody wrote, which is confined unless the user has said that nothing is.
    /// `None` if these tools would confine it.
    pub fn stricter_for(&self, language: &Language) -> Option<Tools> {
        self.confining(language).filter(|_| self.sandbox != Sandbox::None)
    }

    /// `None` if these tools confine it already.
    pub(super) fn confining(&self, language: &Language) -> Option<Tools> {
        let tools = Tools::new(Sandbox::All, self.cxxflags.clone());
        let tools =
            Tools { adapter: self.adapter.clone(), searches: self.searches.clone(), ..tools };
        (!self.sandbox.confines(Some(language))).then_some(tools)
    }

    pub(super) fn toolchain(&self, language: &Language) -> Result<&dyn Toolchain, Error> {
        let search = self.slots[language.name].toolchain.get_or_init(|| {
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
        Ok(self.slots[language.name].conditions.get_or_init(|| self.conditions_of(toolchain)))
    }

    fn conditions_of(&self, toolchain: &dyn Toolchain) -> Conditions {
        let Installation { version, readable, confined, .. } = toolchain.installation();
        let protections = confine::protections(*confined);
        let mut identity = format!("{version}\n{}\n{protections:?}", toolchain.options());
        if let Some(adapter) = &self.adapter {
            identity += &format!("\n{}\n{}", adapter.name, adapter.text);
        }
        let readable = if *confined {
            [readable.clone(), confine::system_paths()].concat()
        } else {
            Vec::new()
        };
        let readable = readable.iter().flat_map(|folder| folder.canonicalize()).collect();
        Conditions { identity, readable }
    }

    /// Builds and asks submissions that are known to be good. It is done each time before one is
    /// blamed for not starting, so that an old interpreter, a wrong flag or a disk that has filled
    /// up is an error and not a zero.
    pub(super) fn check_toolchain(&self, language: &'static Language) -> Result<(), Error> {
        let answers = |good: &&str| {
            self.run(language, good, |session, it| session.ask(it))?
                .map(drop)
                .map_err(StartError::Submission)
        };
        let failure = match language.known_good.iter().try_for_each(answers) {
            Ok(()) => return Ok(()),
            Err(StartError::Tilecheck(error)) => return Err(error),
            Err(StartError::Submission(failure)) => failure,
        };
        let mut message = format!(
            "this machine cannot build and run even a right submission in {}, with {}\nit needs {}",
            language.name,
            self.toolchain(language)?.installation().version.lines().next().unwrap_or("no version"),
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
        let slot = &self.slots[language.name].routine_denials;
        if let Some(denials) = slot.get() {
            return Ok(denials.clone());
        }
        match self.run(language, language.known_good[0], |session, it| session.watch(Some(it))) {
            Ok(denials) => Ok(slot.get_or_init(|| denials).clone()),
            Err(StartError::Tilecheck(error)) => Err(error),
            Err(StartError::Submission(_)) => Ok(BTreeSet::new()),
        }
    }

    fn run<T>(
        &self,
        language: &'static Language,
        good: &str,
        ask: impl Fn(&mut Session, Question<'_>) -> Result<T, Error>,
    ) -> Result<T, StartError> {
        let profile = Profile::Classic;
        let folder = Scratch::new()?;
        let root = folder.path().join("good");
        let main = folder.write(root.join("good").with_extension(language.extensions[0]), good)?;
        let outline = (language.outline)(good);
        let adapter =
            language.shipped_adapters.iter().find(|it| (it.fits)(&outline)).map(Adapter::from);
        let game = Game::new(0);
        let sizes = &[game.board().size()];
        let scratch = Scratch::new()?;
        let runner = self.toolchain(language)?.build(&BuildRequest {
            main: &main,
            edited: None,
            adapter: adapter.as_ref(),
            root: &root,
            profile,
            sizes,
            bounds_checks: true,
            scratch: &scratch,
        })?;
        let mut session = Session::new(runner, Some(language), profile, TimePolicy::default());
        Greeting { language, profile, sizes, is_guessed: false, chosen: None }
            .greet(&mut session)?;
        Ok(ask(&mut session, Question::Move(game.board(), Direction::Left))?)
    }
}
