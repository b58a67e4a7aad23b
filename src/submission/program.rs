//! Candidates in child processes: a source file in any language, or a command. All of them speak
//! the one line protocol.

use super::{
    Tools,
    adapters::Choice,
    denials::Inquiry,
    greeting::Greeting,
    language::{self, BuildRequest, Compiler, Language, Runner, StartError, Toolchain},
    search::outcome::{Bound, NoBinding, Search as Found},
    session::Session,
    trial::{Edited, Switches},
};
use crate::{
    Board, Error, Report, Settings, Status,
    candidate::{
        Answer, Candidate, Examinee, Failure, FailureKind, Offer, Question, Search, Untried,
    },
    grade::{self, Options},
    sandbox::{Confinement, Launch, Memory, Scratch, check_disk, confine},
    spec::Profile,
    text::FileError,
};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

/// A command may have to compile itself first.
const COMMAND_START_UP: Duration = Duration::from_secs(300);

/// In a trial, for loading and for the moves that probe an adapter.
const STEPS_TO_START: usize = 100_000;

/// Each takes a whole run.
const MOST_RIVALS: usize = 4;

enum Source {
    File(File),
    Command(Vec<OsString>),
}

struct File {
    language: &'static Language,
    path: PathBuf,
    /// The folder that its siblings may come from.
    root: PathBuf,
    sizes: Vec<usize>,
}

/// A file or a command as a candidate. Nothing is built or run before `start`.
pub(crate) struct Program<'a> {
    tools: &'a Tools,
    source: Source,
    choice: Choice,
    /// It stands in for the language's usual one.
    toolchain: Option<&'a dyn Toolchain>,
    edited: Option<Edited>,
    settings: Settings,
    /// The functions that fit as the move, and which of them is being graded.
    rivals: Vec<String>,
    chosen: Option<usize>,
    /// The bindings that were found by trying, if one of them is in use.
    bindings: Vec<Bound>,
    // The child must be gone before its folder is removed, and fields drop in this order.
    session: Option<Session>,
    scratch: Scratch,
}

impl<'a> Program<'a> {
    /// `root` defaults to the file's own folder.
    pub fn file(
        tools: &'a Tools,
        path: &Path,
        root: Option<&Path>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let unreadable = |error| FileError::new(path, error);
        path.metadata().map_err(unreadable)?;
        let language = language::for_main_file(path)?;
        let choice = Choice::make(tools.adapter.as_ref(), language, path, settings.profile)?;
        let path = std::path::absolute(path).map_err(unreadable)?;
        let root = root.or(path.parent()).unwrap_or(Path::new("/")).into();
        let sizes = settings.validate()?.sizes;
        let program =
            Program::new(tools, Source::File(File { language, path, root, sizes }), settings)?;
        Ok(Program { choice, ..program })
    }

    pub fn command(
        tools: &'a Tools,
        words: Vec<OsString>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        if tools.adapter.is_some() {
            return Err(Error::Settings("--adapter is for a source file, not a command".into()));
        }
        Program::new(tools, Source::Command(words), settings)
    }

    fn new(tools: &'a Tools, source: Source, settings: &Settings) -> Result<Self, Error> {
        Ok(Program {
            tools,
            source,
            choice: Choice::default(),
            toolchain: None,
            edited: None,
            settings: settings.clone(),
            rivals: Vec::new(),
            chosen: None,
            bindings: Vec::new(),
            session: None,
            scratch: Scratch::new()?,
        })
    }

    pub(super) fn built_with(self, toolchain: Option<&'a dyn Toolchain>) -> Self {
        Program { toolchain, ..self }
    }

    pub fn edited(self, edited: Edited) -> Self {
        Program { edited: Some(edited), chosen: Some(0), ..self }
    }

    /// For a trial that has started.
    pub fn switch(&mut self, switches: &Switches) {
        if let Some(session) = &mut self.session {
            session.switches = switches.line();
        }
    }

    /// The file's text with the changes that its compiler proposes, in C or C++.
    pub fn fixed_by_compiler(&self, source: &str) -> Result<Option<String>, Error> {
        let Source::File(file) = &self.source else { return Ok(None) };
        let Some(compiler) = Compiler::of(self.toolchain(file.language)?) else { return Ok(None) };
        match compiler.fixed(source, &self.request(file, &self.scratch)) {
            Err(StartError::Tilecheck(error)) => Err(error),
            fixed => Ok(fixed.ok().filter(|fixed| fixed != source)),
        }
    }

    /// Those that may bear on a failure. They take another build.
    pub fn compiler_warnings(&self) -> Vec<String> {
        let post_mortem = self.session.as_ref().and_then(|it| it.runner().post_mortem.as_ref());
        post_mortem.map(|it| it.compiler_warnings(&self.scratch)).unwrap_or_default()
    }

    fn toolchain(&self, language: &Language) -> Result<&'a dyn Toolchain, Error> {
        match self.toolchain {
            Some(toolchain) => Ok(toolchain),
            None => self.tools.toolchain(language),
        }
    }

    fn request<'s>(&'s self, file: &'s File, scratch: &'s Scratch) -> BuildRequest<'s> {
        BuildRequest {
            main: &file.path,
            edited: self.edited.as_ref(),
            adapter: self.choice.adapter.as_ref(),
            root: &file.root,
            profile: self.settings.profile,
            sizes: &file.sizes,
            bounds_checks: self.settings.rubric.bounds_checks,
            scratch,
        }
    }

    fn language(&self) -> Option<&'static Language> {
        match &self.source {
            Source::File(file) => Some(file.language),
            Source::Command(_) => None,
        }
    }

    fn has_guessed_adapter(&self) -> bool {
        self.choice.adapter.is_some() && self.tools.adapter.is_none()
    }

    fn is_confined(&self) -> bool {
        self.tools.sandbox.confines(self.language())
    }

    /// Where several functions fit as the move, each is graded, and there is a mark only if they agree.
    pub fn grade(&mut self, settings: &Settings, options: Options<'_>) -> Result<Report, Error> {
        self.chosen = Some(0);
        self.settings.time = settings.time;
        let mut report = grade::run(self, settings, options)?;
        // Its `move` may take other arguments than the contract's, as `move(direction, board)` does.
        if report.status == Status::Fail && report.section_mark("slide") == Some(0.0) {
            let mut found = self.search()?.unwrap_or_default();
            found.retain(|it| {
                !it.is_the_contracts && it.functions.iter().all(|name| name == "move")
            });
            if !found.is_empty() {
                self.bindings = found;
                report = grade::run(self, settings, Options::default())?;
            }
        }
        self.describe_in(&mut report)?;
        let rivals = self.rivals.clone();
        if rivals.len() < 2 {
            return Ok(report);
        }
        let mut marks = vec![report.mark];
        for number in 1..rivals.len() {
            self.chosen = Some(number);
            marks.push(grade::run(self, settings, Options::default())?.mark);
        }
        if marks.iter().all(|&mark| mark == report.mark) {
            let rivals = rivals.join(" and ");
            report.warnings.push(format!("{rivals} fit as the move, and get the same mark"));
            return Ok(report);
        }
        let each =
            rivals.iter().zip(marks).map(|(name, mark)| format!("{name}, which gets {mark}"));
        grade::unbuilt(settings, language::several_moves(&Vec::from_iter(each)))
    }

    /// Adds to its report how it was built and run, and if it failed, what confinement denied it
    /// and what the compiler warns of. A failure on a full disk is an error.
    pub fn describe_in(&mut self, report: &mut Report) -> Result<(), Error> {
        if !report.conforms() && report.not_graded.is_none() {
            check_disk(&[])?;
            let language = self.language();
            if let Some(session) = &mut self.session {
                Inquiry { session, tools: self.tools, language }.add_to(report)?;
            }
        }
        report.protections = confine::protections(self.is_confined());
        let name = self.choice.adapter.as_ref().map(|adapter| adapter.name.clone());
        *(if self.bindings.is_empty() { &mut report.adapter } else { &mut report.binding }) = name;
        let original = self.choice.adapter.as_ref().and_then(|adapter| adapter.original);
        report.warnings.extend(original.and_then(|it| it.caveat).map(String::from));
        if report.can_hardly_slide() && self.bindings.is_empty() {
            report.warnings.extend(self.choice.doubt.clone());
        }
        // They add little to a failure whose line is known.
        if report.findings.iter().any(|finding| finding.location.is_none()) {
            report.compiler_warnings = self.compiler_warnings();
        }
        Ok(())
    }

    fn command_runner(&self, words: &[OsString]) -> Runner {
        let mut launch = Launch::new(words);
        if self.is_confined() {
            let mut readable = Vec::from_iter(std::env::current_dir());
            if let Ok(program) = which::which(&words[0]) {
                readable.extend(confine::installation(&program));
            }
            let work = self.scratch.work();
            launch.confinement =
                Some(Confinement::submission(&self.scratch, work, readable, Memory::Data));
        }
        Runner { launch, start_up_cpu: COMMAND_START_UP, ..Runner::default() }
    }

    /// It is built only the first time.
    fn new_session(&mut self, profile: Profile) -> Result<Session, StartError> {
        if let Some(session) = self.session.take() {
            return Ok(session.begin_again(self.settings.time));
        }
        let runner = match &self.source {
            Source::Command(words) => self.command_runner(words),
            Source::File(file) => {
                self.toolchain(file.language)?.build(&self.request(file, &self.scratch))?
            }
        };
        Ok(Session::new(runner, self.language(), profile, self.settings.time))
    }

    /// It finds nothing where an adapter is in use, or in the exam, which fixes its signature.
    fn search(&self) -> Result<Found, Error> {
        match &self.source {
            Source::File(file)
                if self.settings.profile == Profile::Classic && self.choice.adapter.is_none() =>
            {
                self.tools.search(&file.path, &file.root)
            }
            _ => Ok(Err(NoBinding::NotSearched)),
        }
    }

    /// The contract comes first. But a whole game would start to play if it were loaded as it stands.
    fn find_and_connect(&mut self, profile: Profile) -> Result<Offer, StartError> {
        if self.choice.seems_to_lack_it && self.bindings.is_empty() {
            let found = self.search()?.unwrap_or_default();
            if !found.iter().any(|it| it.is_the_contracts) {
                self.bindings = found;
            }
        }
        match self.build_and_connect(profile) {
            Err(StartError::Submission(mut failure))
                if failure.untried == Some(Untried::Missing) || self.choice.seems_to_lack_it =>
            {
                match self.search()? {
                    Ok(bindings) => {
                        self.bindings = bindings;
                        return self.build_and_connect(profile);
                    }
                    Err(NoBinding::NotSearched) => {}
                    // The search met the same error.
                    Err(NoBinding::DoesNotLoad(_)) if failure.untried != Some(Untried::Missing) => {
                    }
                    Err(account) => {
                        // It loads, given stand-ins, so all that is wrong is that it has no move.
                        if matches!(account, NoBinding::NothingMoved(_) | NoBinding::Unclear(_)) {
                            failure.untried = Some(Untried::Missing);
                        }
                        failure.detail = format!("{}\n{account}", failure.detail.trim_end());
                    }
                }
                Err(StartError::Submission(failure))
            }
            outcome => outcome,
        }
    }

    /// Takes the chosen one of the bindings that were found, if any were.
    fn bind(&mut self) -> Result<(), StartError> {
        let Some(bound) = self.bindings.get(self.chosen.unwrap_or(0)) else { return Ok(()) };
        self.rivals = self.bindings.iter().map(|it| it.adapter.name.clone()).collect();
        if self.rivals.len() > MOST_RIVALS || (self.rivals.len() > 1 && self.chosen.is_none()) {
            return Err(StartError::Submission(language::several_moves(&self.rivals)));
        }
        if self.choice.adapter.as_ref().is_none_or(|it| it.name != bound.adapter.name) {
            self.choice = Choice { adapter: Some(bound.adapter.clone()), ..Choice::default() };
            self.session = None;
            self.scratch = Scratch::new()?;
        }
        Ok(())
    }

    fn build_and_connect(&mut self, profile: Profile) -> Result<Offer, StartError> {
        self.bind()?;
        let chosen = self.chosen.filter(|_| self.bindings.is_empty());
        let is_guessed = self.has_guessed_adapter();
        let session = self.new_session(profile)?;
        let session = self.session.insert(session);
        if self.edited.as_ref().is_some_and(|edited| edited.is_trial) {
            session.switches = Switches { steps: STEPS_TO_START, on: Vec::new() }.line();
        }
        let Source::File(File { language, sizes, .. }) = &self.source else {
            return Ok(session.connect()?.into_offer().map_err(Error::Adapter)?);
        };
        let greeting = Greeting { language, profile, sizes, is_guessed, chosen };
        let mut offer = match greeting.greet(session) {
            Ok((offer, rivals)) => {
                if self.bindings.is_empty() {
                    self.rivals = rivals;
                }
                offer
            }
            // It built, so it gets a verdict: whatever its global objects did, on every board.
            Err(StartError::Submission(failure))
                if language.is_compiled && failure.kind != FailureKind::Build =>
            {
                self.tools.check_toolchain(language)?;
                session.fail_for_good(failure);
                Offer::default()
            }
            Err(error) => return Err(error),
        };
        // A file that picks its adapter by its shape must not pick its sizes that way.
        if is_guessed && self.settings.imposed {
            offer.sizes = None;
            offer.max_tile = None;
        }
        offer.warnings.extend(session.runner().warnings.iter().cloned());
        Ok(offer)
    }
}

impl Candidate for Program<'_> {
    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        match self.find_and_connect(profile) {
            Ok(offer) => Ok(Ok(offer)),
            Err(StartError::Tilecheck(error)) => Err(error),
            Err(StartError::Submission(mut failure)) => {
                // Nobody is blamed for edited text.
                if let (Some(language), None) = (self.language(), &self.edited) {
                    self.tools.check_toolchain(language)?;
                }
                // What loaded for the search, and then not for its binding, is no fault of theirs.
                if self.choice.is_no_attempt || !self.bindings.is_empty() {
                    failure.untried.get_or_insert(Untried::Missing);
                }
                let does_not_fit = failure.lacks_a_part && self.has_guessed_adapter();
                let advice = if does_not_fit { &self.choice.doubt } else { &self.choice.advice };
                let lacks_it =
                    self.choice.seems_to_lack_it || failure.untried == Some(Untried::Missing);
                if let Some(advice) = advice
                    && (does_not_fit || lacks_it)
                {
                    failure.detail = format!("{}\n{advice}", failure.detail.trim_end());
                }
                Ok(Err(failure))
            }
        }
    }

    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        self.session.as_mut().expect("grading starts a candidate before it asks").ask(question)
    }

    fn restart(&mut self) -> bool {
        let Some(session) = &mut self.session else { return false };
        session.disconnect();
        true
    }
}

impl Examinee for Program<'_> {
    fn foresee(&mut self, questions: &[Question<'_>]) {
        if let Some(session) = &mut self.session {
            session.foresee(questions);
        }
    }

    fn explore(&mut self, search: &Search) -> Result<Vec<Board>, Error> {
        let Source::File(file) = &self.source else { return Err(Search::unsupported()) };
        language::explore(
            self.toolchain(file.language)?,
            &self.request(file, &Scratch::new()?),
            search,
        )
    }
}
