//! Candidates in child processes: C++, Python and JavaScript files, and any command.
//! All of them speak the one line protocol.

use super::language::{Language, cpp, script};
use super::session::{Session, Speaker};
use crate::candidate::{Answer, Candidate, Failure, Offer, Question};
use crate::sandbox::{
    child::Launch,
    confine::{self, Confinement, Scratch},
};
use crate::{Error, spec::Profile, text::FileError};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::OnceLock,
};

/// Which candidates are confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sandbox {
    None,
    /// A script or a command is taken to be the user's own, with modules and data to reach.
    CppOnly,
    All,
}

impl Sandbox {
    /// A command has no language.
    pub fn confines(self, language: Option<Language>) -> bool {
        self == Sandbox::All || (self == Sandbox::CppOnly && language == Some(Language::Cpp))
    }
}

/// The compiler and the interpreters. Each is looked for once, when first needed.
pub(crate) struct Tools {
    pub sandbox: Sandbox,
    cxxflags: Vec<String>,
    compiler: OnceLock<Result<cpp::Compiler, String>>,
    interpreters: [OnceLock<Result<script::Interpreter, String>>; 2],
}

impl Tools {
    pub fn new(sandbox: Sandbox, cxxflags: Vec<String>) -> Tools {
        Tools { sandbox, cxxflags, compiler: OnceLock::new(), interpreters: Default::default() }
    }

    fn compiler(&self) -> Result<&cpp::Compiler, Error> {
        let confined = self.sandbox.confines(Some(Language::Cpp));
        let found = self.compiler.get_or_init(|| cpp::Compiler::find(&self.cxxflags, confined));
        found.as_ref().map_err(|cause| Error::Machine(cause.clone()))
    }

    fn interpreter(&self, language: Language) -> Result<&script::Interpreter, Error> {
        let slot = &self.interpreters[usize::from(language == Language::Python)];
        let found = slot.get_or_init(|| script::Interpreter::find(language));
        found.as_ref().map_err(|cause| Error::Machine(cause.clone()))
    }

    /// The protections under which a class is built and run.
    pub fn class_protections(&self) -> Vec<String> {
        confine::protections(self.sandbox != Sandbox::None)
    }

    /// What grading this source file would owe to the tools.
    pub fn describe(&self, main: &Path) -> Result<Conditions, Error> {
        let language = Language::of(main).unwrap_or(Language::Cpp);
        let (identity, folders) = match language {
            Language::Cpp => {
                self.compiler().map(|tool| (tool.identity(), tool.readable.clone()))?
            }
            _ => self
                .interpreter(language)
                .map(|tool| (tool.version.clone(), tool.readable.clone()))?,
        };
        let confined = self.sandbox.confines(Some(language));
        let identity = format!("{identity}\n{:?}", confine::protections(confined));
        let readable =
            if confined { [folders, confine::system_paths()].concat() } else { Vec::new() };
        Ok(Conditions { identity, readable })
    }
}

/// The conditions under which a file is graded.
pub(crate) struct Conditions {
    /// The toolchain and the protections. It changes whenever a mark could.
    pub identity: String,
    /// The folders that the submission may read, if it is confined.
    pub readable: Vec<PathBuf>,
}

enum Source {
    /// A file, and the folder that its siblings may come from.
    File {
        language: Language,
        path: PathBuf,
        root: PathBuf,
        sizes: Vec<usize>,
    },
    Command(Vec<OsString>),
}

/// A file or a command as a candidate. Nothing is built or run before `start`.
pub(crate) struct Program<'a> {
    tools: &'a Tools,
    source: Source,
    // The child must be gone before its folder is removed, and fields drop in this order.
    session: Option<Session>,
    scratch: Scratch,
}

impl<'a> Program<'a> {
    /// `root` defaults to the file's own folder. A C++ template is built for `sizes`.
    pub fn file(
        tools: &'a Tools,
        path: &Path,
        root: Option<&Path>,
        sizes: Vec<usize>,
    ) -> Result<Self, Error> {
        let absolute = std::path::absolute(path).and_then(|path| path.metadata().map(|_| path));
        let absolute = absolute.map_err(|error| FileError::new(path, error))?;
        let language = Language::of(path).ok_or_else(|| {
            FileError::new(path, "expected .h, .hpp, .cpp, .cc, .py, .js, .mjs or .cjs; for any other program, use `-- COMMAND`")
        })?;
        let root = root.or(absolute.parent()).unwrap_or(Path::new("/")).into();
        Program::new(tools, Source::File { language, path: absolute, root, sizes })
    }

    pub fn command(tools: &'a Tools, words: Vec<OsString>) -> Result<Self, Error> {
        Program::new(tools, Source::Command(words))
    }

    fn new(tools: &'a Tools, source: Source) -> Result<Self, Error> {
        Ok(Program { tools, source, session: None, scratch: Scratch::new()? })
    }

    fn is_confined(&self) -> bool {
        self.tools.sandbox.confines(match self.source {
            Source::File { language, .. } => Some(language),
            Source::Command(_) => None,
        })
    }

    /// The protections under which it is built and run.
    pub fn protections(&self) -> Vec<String> {
        confine::protections(self.is_confined())
    }

    /// A session that has not started yet, and any warnings from the build.
    fn prepare(&self, profile: Profile) -> Result<Result<(Session, Vec<String>), Failure>, Error> {
        let confined = self.is_confined();
        match &self.source {
            Source::File { language: Language::Cpp, .. } if profile != Profile::Exam => Err(Error::Settings(
                "a C++ file is graded in the exam profile; for the classic game, start from `tilecheck init protocol`".into(),
            )),
            Source::File { language: Language::Cpp, path, root, sizes } => {
                let built = self.tools.compiler()?.build(path, root, sizes, &self.scratch)?;
                Ok(built.map(|(launch, warnings)| (Session::new(launch, Speaker::Cpp, profile), warnings)))
            }
            Source::File { language, path, root, .. } => {
                let interpreter = self.tools.interpreter(*language)?;
                let launch = interpreter.launch(path, confined.then_some(root), &self.scratch)?;
                Ok(Ok((Session::new(launch, Speaker::Script, profile), Vec::new())))
            }
            Source::Command(words) => {
                let mut launch = Launch::new(words.clone());
                if confined {
                    let program = which::which(&words[0]).ok();
                    let installed = program.iter().flat_map(|program| confine::installation(program));
                    let readable = installed.chain(std::env::current_dir()).collect();
                    launch.confinement = Some(Confinement::interpreted(&self.scratch, readable));
                }
                Ok(Ok((Session::new(launch, Speaker::Command, profile), Vec::new())))
            }
        }
    }
}

impl Candidate for Program<'_> {
    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        let (session, warnings) = match self.prepare(profile)? {
            Ok(prepared) => prepared,
            Err(failure) => return Ok(Err(failure)),
        };
        let session = self.session.insert(session);
        let offer = match (session.connect()?, session.speaker) {
            (Ok(offer), _) => offer,
            // It built, so it gets a verdict: whatever its global objects did, on every board.
            (Err(failure), Speaker::Cpp) => {
                self.tools.compiler()?.prove()?;
                session.fail_for_good(failure);
                Offer::default()
            }
            (Err(failure), _) => return Ok(Err(script::without_our_frames(failure))),
        };
        Ok(Ok(Offer { warnings, ..offer }))
    }

    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        self.session.as_mut().expect("grading starts a candidate before it asks").ask(question)
    }

    fn restart(&mut self) -> bool {
        self.session.as_mut().map(Session::disconnect).is_some()
    }
}
