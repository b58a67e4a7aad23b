//! The C or C++ compiler on this machine, with the user's flags.

use super::{dialect::Dialect, flags, glue, sources};
use crate::{
    Error,
    sandbox::{Scratch, confine},
    submission::language::{
        build_tool::Finished,
        built_once::BuiltOnce,
        compiled,
        interface::{Installation, SOURCE_FOLDER, StartError, ToolOptions},
    },
};
use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Arc, OnceLock},
};

/// Optimising would cost more time in compiling than it saves in running. `-g1` is the line table.
const FLAGS: [&str; 3] = ["-O0", "-g1", "-pthread"];
/// What a compiler needs from the environment to find headers and libraries.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT"];
/// In a trial, what is undefined and cheap to notice stops the edit. None of this needs a library.
const TRIAL_FLAGS: [&str; 6] = [
    "-w",
    "-g0",
    "-Wno-narrowing",
    "-D_GLIBCXX_DEBUG",
    "-fsanitize=bounds,return,signed-integer-overflow,shift,vla-bound",
    "-fsanitize-undefined-trap-on-error",
];
const DRIVER_HEADERS: [(&str, &str); 5] = [
    ("fence.h", include_str!("driver/fence.h")),
    ("interface.h", glue::INTERFACE),
    ("reply.h", include_str!("driver/reply.h")),
    ("trace.h", include_str!("driver/trace.h")),
    ("trial.h", include_str!("driver/trial.h")),
];

#[derive(Clone, Copy, PartialEq)]
enum Vendor {
    Gcc,
    Clang,
    Unknown,
}

/// The code that is linked with a submission, and runs it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Driver {
    Protocol,
    LibFuzzer,
}

/// Copies share what has been worked out once.
#[derive(Clone)]
pub(crate) struct Compiler {
    pub(super) dialect: &'static Dialect,
    pub(super) driver: Driver,
    pub(super) bounds_checks: bool,
    pub(super) is_trial: bool,
    /// The program, as the user named it.
    command: Vec<OsString>,
    vendor: Vendor,
    user_flags: Vec<OsString>,
    /// Its version is all that `--version` prints.
    pub(super) installation: Installation,
    /// The files and folders that the user's flags name.
    named: Vec<PathBuf>,
    cache: Arc<Cache>,
}

/// What is the same for a whole class.
#[derive(Default)]
struct Cache {
    fingerprint: OnceLock<Vec<u8>>,
    driver_object: BuiltOnce<Vec<u8>>,
    has_static_library: OnceLock<bool>,
    other: OnceLock<Option<Compiler>>,
}

impl Compiler {
    pub(super) fn find(
        dialect: &'static Dialect,
        options: &ToolOptions<'_>,
    ) -> Result<Compiler, String> {
        let setting = env::var(dialect.variable).ok().filter(|text| !text.trim().is_empty());
        let setting = setting.unwrap_or(dialect.usual_compiler.into());
        let (mut user_flags, named) = flags::anchored(options.cxxflags)?;
        // One set of flags serves a class that has both languages.
        user_flags.retain(|flag| {
            let flag = flag.to_string_lossy();
            !flag.starts_with("-std=") || flag.contains("++") == dialect.is_cpp
        });
        Compiler::named(&setting, dialect, user_flags, named, options.confined).map_err(|cause| {
            let (name, variable) = (dialect.language.name, dialect.variable);
            format!(
                "cannot run the {name} compiler `{setting}`: {cause}; install one, or set {variable}"
            )
        })
    }

    fn named(
        setting: &str,
        dialect: &'static Dialect,
        user_flags: Vec<OsString>,
        named: Vec<PathBuf>,
        confined: bool,
    ) -> Result<Compiler, String> {
        // A path may have spaces in it, and `ccache g++` is two words.
        let given = match shlex::split(setting) {
            Some(words) if !words.is_empty() && !Path::new(setting).is_file() => words,
            _ => vec![setting.into()],
        };
        let program = which::which(&given[0]).map_err(|_| "not found")?;
        let version =
            Command::new(&program).args(&given[1..]).arg("--version").stdin(Stdio::null()).output();
        let version = version.map_err(|error| error.to_string())?.stdout;
        let version = String::from_utf8_lossy(&version).into_owned();
        let vendor = if version.contains("Free Software Foundation") {
            Vendor::Gcc
        } else if version.contains("clang") {
            Vendor::Clang
        } else {
            Vendor::Unknown
        };
        let mut command = vec![program.into_os_string()];
        command.extend(given[1..].iter().map(OsString::from));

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
            dialect,
            driver: Driver::Protocol,
            bounds_checks: true,
            is_trial: false,
            command,
            vendor,
            user_flags,
            installation: Installation { version, readable, environment, confined },
            named,
            cache: Arc::default(),
        })
    }

    pub fn usual_name(&self) -> &'static str {
        if self.vendor == Vendor::Clang { self.dialect.clang } else { self.dialect.gcc }
    }

    /// Another program, with the same flags.
    fn sibling(&self, program: &str) -> Option<Compiler> {
        let flags = self.user_flags.clone();
        Compiler::named(
            program,
            self.dialect,
            flags,
            self.named.clone(),
            self.installation.confined,
        )
        .ok()
    }

    /// clang for GCC, and GCC for clang, if it is installed and works with the user's flags.
    pub fn other(&self) -> Option<&Compiler> {
        let find = || {
            let program =
                if self.vendor == Vendor::Clang { self.dialect.gcc } else { self.dialect.clang };
            self.sibling(program).filter(|it| it.vendor != self.vendor && it.driver().is_ok())
        };
        self.cache.other.get_or_init(find).as_ref()
    }

    /// clang, set to build for libFuzzer.
    pub(super) fn for_fuzzing(&self) -> Option<Compiler> {
        let clang = match self.vendor {
            Vendor::Clang => self.clone(),
            _ => self.sibling(self.dialect.clang)?,
        };
        Some(Compiler { driver: Driver::LibFuzzer, cache: Arc::default(), ..clang })
    }

    /// The flags, the search paths, and the contents of what the flags name.
    pub(super) fn options_identity(&self) -> String {
        let files = self.cache.fingerprint.get_or_init(|| flags::fingerprint(&self.named));
        format!("{:?}{:?}{files:?}", &self.words()[1..], self.installation.environment)
    }

    pub(super) fn is_sanitized(&self) -> bool {
        let mut given = self.command.iter().chain(&self.user_flags);
        given.any(|word| word.to_string_lossy().starts_with("-fsanitize="))
    }

    /// No later flag turns warnings back on.
    pub(super) fn is_told_not_to_warn(&self) -> bool {
        self.user_flags.iter().any(|flag| flag == "-w")
    }

    /// Loading the shared C++ library is most of the cost of a restart. A sanitizer needs it.
    pub(super) fn links_library_statically(&self, scratch: &Scratch) -> bool {
        let is_installed = || {
            let found = self.run(&["-print-file-name=libstdc++.a"], scratch);
            found.is_ok_and(|found| Path::new(found.stdout.trim()).is_absolute())
        };
        self.dialect.is_cpp
            && self.vendor == Vendor::Gcc
            && !self.is_sanitized()
            && *self.cache.has_static_library.get_or_init(is_installed)
    }

    /// The program and all its flags.
    fn words(&self) -> Vec<OsString> {
        let mut flags = [self.dialect.flags, &FLAGS].concat();
        if self.bounds_checks {
            flags.extend(self.dialect.bounds_check_flags);
        } else {
            // From version 15, GCC turns them on by itself.
            flags.push("-D_GLIBCXX_NO_ASSERTIONS");
        }
        match self.vendor {
            // A submission fits in this much, and collecting garbage takes a tenth of GCC's time.
            Vendor::Gcc => flags.push("--param=ggc-min-heapsize=400000"),
            // Compiling and linking are given the same flags.
            Vendor::Clang => flags.push("-Qunused-arguments"),
            Vendor::Unknown => {}
        }
        if self.is_trial {
            flags.extend(TRIAL_FLAGS);
            flags.extend((self.vendor == Vendor::Clang).then_some("-ferror-limit=0"));
        }
        if self.driver == Driver::LibFuzzer {
            // The harness makes its own changes to a board, so traced comparisons would go unused.
            flags.extend(["-fsanitize=fuzzer", "-fno-sanitize-coverage=trace-cmp,stack-depth"]);
        }
        let mut words = self.command.clone();
        words.extend(flags.into_iter().map(OsString::from));
        words.extend(self.user_flags.iter().cloned());
        words
    }

    /// Runs the compiler in the folder of the staged sources.
    pub(super) fn run(
        &self,
        arguments: &[&str],
        scratch: &Scratch,
    ) -> Result<Finished, StartError> {
        let mut words = self.words();
        words.extend(arguments.iter().map(OsString::from));
        self.installation.run(scratch, words)
    }

    /// The text is compiled from among the staged sources. A quoted include looks beside the file
    /// that has it first, so nothing on any include path can stand in for the submission.
    pub(super) fn compile(
        &self,
        text: &str,
        arguments: &[&str],
        scratch: &Scratch,
    ) -> Result<Finished, StartError> {
        scratch.write(Path::new(SOURCE_FOLDER).join(sources::GLUE), text)?;
        let last_resort = format!("../{}", sources::ANGLED_FOLDER);
        let language = self.dialect.language.name.to_lowercase();
        let input = ["-idirafter", &last_resort, "-x", &language, sources::GLUE];
        self.run(&[&input, arguments].concat(), scratch)
    }

    /// The driver's object file.
    pub(super) fn driver(&self) -> Result<Vec<u8>, StartError> {
        self.cache.driver_object.get_or_build(|| self.compile_driver())
    }

    fn compile_driver(&self) -> Result<Vec<u8>, StartError> {
        let scratch = Scratch::new()?;
        for (name, text) in DRIVER_HEADERS {
            scratch.write(Path::new(SOURCE_FOLDER).join(name), text)?;
        }
        // The user's warnings are meant for the submission, and so is an old standard of C.
        let mut arguments = vec!["-w", "-c", "-o", "../driver.o"];
        if !self.dialect.is_cpp {
            arguments.extend(self.dialect.flags);
        }
        let text = match self.driver {
            Driver::Protocol => include_str!("driver/driver.c"),
            Driver::LibFuzzer => {
                arguments.push("-fno-sanitize=fuzzer");
                include_str!("driver/fuzzer.c")
            }
        };
        let finished = self.compile(text, &arguments, &scratch)?;
        if !finished.succeeded {
            return Err(compiled::refused(&finished.stderr));
        }
        let object = fs::read(scratch.path().join("driver.o"));
        Ok(object.map_err(Error::io("read the compiled driver"))?)
    }
}
