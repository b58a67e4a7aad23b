//! The C++ compiler on this machine, with the user's flags.

use super::{flags, messages, sources};
use crate::{
    Error,
    sandbox::{Scratch, confine},
    submission::language::{
        build_tool::{BuildTool, Finished},
        interface::{StartError, ToolOptions},
    },
};
use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
};

/// The library's own checks turn an index out of range into a verdict; libc++ says so only in its
/// debug mode. Optimising would cost more time in compiling than it saves in running.
const FLAGS: [&str; 5] = [
    "-std=c++20",
    "-O0",
    "-pthread",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];
/// What a compiler needs from the environment to find headers and libraries.
const SEARCH_PATHS: [&str; 4] = ["CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT"];

pub(super) struct Compiler {
    /// The program and its flags.
    words: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    /// All that `--version` prints.
    pub version: String,
    pub readable: Vec<PathBuf>,
    pub confined: bool,
    /// The files and folders that the user's flags name.
    named: Vec<PathBuf>,
    fingerprint: OnceLock<Vec<u8>>,
    /// The driver's object file, which is the same for a whole class.
    driver: OnceLock<Vec<u8>>,
}

impl Compiler {
    pub fn find(options: &ToolOptions<'_>) -> Result<Compiler, String> {
        let setting =
            env::var("CXX").ok().filter(|text| !text.trim().is_empty()).unwrap_or("c++".into());
        // A path may have spaces in it, and `ccache g++` is two words.
        let given = match shlex::split(&setting) {
            Some(words) if !words.is_empty() && !Path::new(&setting).is_file() => words,
            _ => vec![setting.clone()],
        };
        let missing = |cause: String| {
            format!("cannot run the C++ compiler `{setting}`: {cause}; install one, or set CXX")
        };
        let program = which::which(&given[0]).map_err(|_| missing("not found".into()))?;
        let version =
            Command::new(&program).args(&given[1..]).arg("--version").stdin(Stdio::null()).output();
        let version = version.map_err(|error| missing(error.to_string()))?.stdout;
        let version = String::from_utf8_lossy(&version).into_owned();

        let mut words = vec![program.into_os_string()];
        words.extend(given[1..].iter().map(OsString::from).chain(FLAGS.map(OsString::from)));
        if version.contains("Free Software Foundation") {
            // A submission fits in this much, and collecting garbage takes a tenth of GCC's time.
            words.push("--param=ggc-min-heapsize=400000".into());
        } else if version.contains("clang") {
            // Compiling and linking are given the same flags.
            words.push("-Qunused-arguments".into());
        }
        let (flags, named) = flags::anchored(options.cxxflags)?;
        words.extend(flags);

        let mut readable = [named.clone(), vec!["/etc/clang".into()]].concat();
        for program in given.iter().flat_map(which::which) {
            readable.extend(confine::installation(&program));
        }
        let mut environment = Vec::new();
        for name in SEARCH_PATHS {
            readable.extend(confine::search_path(name));
            environment.extend(env::var_os(name).map(|value| (name, value)));
        }
        Ok(Compiler {
            words,
            environment,
            version,
            readable,
            confined: options.confined,
            named,
            fingerprint: OnceLock::new(),
            driver: OnceLock::new(),
        })
    }

    /// The flags, the search paths, and the contents of what the flags name.
    pub fn options_identity(&self) -> String {
        let files = self.fingerprint.get_or_init(|| flags::fingerprint(&self.named));
        format!("{:?}{:?}{files:?}", &self.words[1..], self.environment)
    }

    pub fn is_sanitized(&self) -> bool {
        self.words.iter().any(|word| word.to_string_lossy().starts_with("-fsanitize="))
    }

    /// Runs the compiler in the folder of the staged sources.
    pub fn run(&self, arguments: &[&str], scratch: &Scratch) -> Result<Finished, StartError> {
        let mut words = self.words.clone();
        words.extend(arguments.iter().map(OsString::from));
        self.tool(scratch).run(words)
    }

    pub fn tool<'a>(&'a self, scratch: &'a Scratch) -> BuildTool<'a> {
        BuildTool {
            scratch,
            folder: scratch.path().join(sources::FOLDER),
            environment: self.environment.clone(),
            confined_to: if self.confined { Some(&self.readable) } else { None },
        }
    }

    pub fn driver(&self) -> Result<&[u8], StartError> {
        if let Some(object) = self.driver.get() {
            return Ok(object);
        }
        let scratch = Scratch::new()?;
        scratch.write(Path::new(sources::FOLDER).join("driver.cpp"), include_str!("driver.cpp"))?;
        // The user's warnings are meant for the submission.
        let finished = self.run(&["-w", "-c", "driver.cpp", "-o", "../driver.o"], &scratch)?;
        if !finished.succeeded {
            return Err(StartError::does_not_build(messages::of_compiler(&finished.stderr)));
        }
        let object = fs::read(scratch.path().join("driver.o"))
            .map_err(Error::io("read the compiled driver"))?;
        Ok(self.driver.get_or_init(|| object))
    }
}
