//! Builds a C++ submission into a program that speaks the protocol.

mod flags;
pub(crate) mod scan;
pub(crate) mod sources;

use crate::sandbox::{
    child::{Child, Event, Launch},
    confine::{self, Confinement, Scratch},
    log::Log,
    watch::{Limits, Watch},
};
use crate::submission::session::{Session, Speaker};
use crate::{
    Error,
    candidate::{Failure, FailureKind},
    spec::Profile,
};
use std::{
    env,
    ffi::OsString,
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
    time::Duration,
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
/// What a test framework includes for its users, and so what submissions come to rely on.
const COMMON_HEADERS: &str = "algorithm array cassert cctype cmath cstddef cstdint cstdio cstdlib cstring deque \
    functional iomanip iostream iterator limits list map memory numeric optional queue set sstream stack stdexcept \
    string string_view tuple unordered_map unordered_set utility vector";
const CPU_LIMIT: Duration = Duration::from_secs(25);
const MESSAGE_LINES: usize = 24;
const GLUE: &str = "tilecheck_glue.cpp";
const SIGNATURE: &str = "the submission must define, outside any class:\n\n  \
    using cell = std::string;\n  enum class Move { up, down, left, right };\n  \
    template <std::size_t size>\n  void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction);";

pub(crate) struct Compiler {
    /// The program and its flags.
    words: Vec<OsString>,
    version: String,
    pub readable: Vec<PathBuf>,
    /// The files and folders that the user's flags name.
    named: Vec<PathBuf>,
    fingerprint: OnceLock<Vec<u8>>,
    /// The driver's object file, which is the same for a whole class.
    driver: OnceLock<Vec<u8>>,
    confined: bool,
}

/// Why one attempt at a build failed.
enum Refusal {
    Messages(String),
    /// More headers would not help.
    Final(String),
}

impl Compiler {
    pub fn find(flags: &[String], confined: bool) -> Result<Compiler, String> {
        let setting =
            env::var("CXX").ok().filter(|text| !text.trim().is_empty()).unwrap_or("c++".into());
        // A path may have spaces in it, and `ccache g++` is two words.
        let words = if Path::new(&setting).is_file() { None } else { shlex::split(&setting) };
        let words = words.filter(|words| !words.is_empty()).unwrap_or(vec![setting.clone()]);
        let missing = |cause: String| {
            format!("cannot run the C++ compiler `{setting}`: {cause}; install one, or set CXX")
        };
        let program = which::which(&words[0]).map_err(|_| missing("not found".into()))?;
        let version =
            Command::new(&program).args(&words[1..]).arg("--version").stdin(Stdio::null()).output();
        let version = version.map_err(|error| missing(error.to_string()))?.stdout;

        let programs = words.iter().filter_map(|word| which::which(word).ok());
        let mut readable: Vec<_> =
            programs.flat_map(|program| confine::installation(&program)).collect();
        let mut all = vec![program.into_os_string()];
        all.extend(words[1..].iter().map(OsString::from).chain(FLAGS.map(OsString::from)));
        let version = String::from_utf8_lossy(&version).into_owned();
        if version.contains("Free Software Foundation") {
            // A submission fits in this much, and collecting garbage takes a tenth of GCC's time.
            all.push("--param=ggc-min-heapsize=400000".into());
        }
        let (flags, named) = flags::anchored(flags)?;
        all.extend(flags);
        readable.extend(named.clone());
        let (fingerprint, driver) = Default::default();
        Ok(Compiler { words: all, version, readable, named, fingerprint, driver, confined })
    }

    pub fn identity(&self) -> String {
        let files = self.fingerprint.get_or_init(|| flags::fingerprint(&self.named));
        format!("{}{:?}{files:?}", self.version, &self.words[1..])
    }

    /// How to run the submission, with any warnings about it; or why it does not build.
    pub fn build(
        &self,
        main: &Path,
        root: &Path,
        sizes: &[usize],
        scratch: &Scratch,
    ) -> Result<Result<(Launch, Vec<String>), Failure>, Error> {
        let name = sources::stage(main, root, scratch)?;
        let messages = match self.attempt(&name, sizes, "", scratch)? {
            Ok(launch) => return Ok(Ok((launch, Vec::new()))),
            Err(Refusal::Final(messages)) => messages,
            Err(Refusal::Messages(first)) => {
                match self.attempt(&name, sizes, COMMON_HEADERS, scratch)? {
                    Ok(launch) => {
                        let error =
                            first.lines().find(|line| line.contains("error")).unwrap_or_default();
                        let warning = format!(
                            "an #include is missing: it builds only once the common standard headers are added ({error})"
                        );
                        return Ok(Ok((launch, vec![warning])));
                    }
                    // The second list lacks the errors that would have been forgiven.
                    Err(Refusal::Messages(second) | Refusal::Final(second)) => {
                        std::cmp::min_by_key(first, second, |text| text.matches("error").count())
                    }
                }
            }
        };
        self.prove()?;
        Ok(Err(Failure::new(FailureKind::Build, messages)))
    }

    /// Builds and starts a submission that is known to be good. It is done before any submission
    /// is blamed, so that a broken compiler, a wrong flag or a full disk is an error and not a zero.
    pub fn prove(&self) -> Result<(), Error> {
        let scratch = Scratch::new()?;
        let good = "enum class Move { up, down, left, right };\ntemplate <class G> void move_0x800(G&, Move) {}\n";
        scratch.write(Path::new(sources::FOLDER).join("good.h"), good)?;
        let cause = match self.attempt("good.h", &[3], "", &scratch)? {
            Err(Refusal::Messages(messages) | Refusal::Final(messages)) => messages,
            Ok(launch) => match Session::new(launch, Speaker::Cpp, Profile::Exam).connect()? {
                Ok(_) => return Ok(()),
                Err(failure) => format!("{}\n{}", failure.detail, failure.output),
            },
        };
        let advice = if self.confined { ", and whether it works with --no-sandbox" } else { "" };
        Err(Error::Machine(format!(
            "the C++ compiler cannot build and run even a right submission; check CXX, --cxxflags and TMPDIR{advice}\n{cause}"
        )))
    }

    fn attempt(
        &self,
        name: &str,
        sizes: &[usize],
        headers: &str,
        scratch: &Scratch,
    ) -> Result<Result<Launch, Refusal>, Error> {
        let mut text: String =
            headers.split_whitespace().map(|header| format!("#include <{header}>\n")).collect();
        text += &format!("#include \"{name}\"\n");
        let glue = format!("../{GLUE}");
        // Only after preprocessing is it certain which namespace the function is in.
        scratch.write(GLUE, &text)?;
        if let Err(refusal) = self.run(&["-E", &glue, "-o", "../expanded.ii"], scratch)? {
            return Ok(Err(refusal));
        }
        let expanded = fs::read(scratch.path().join("expanded.ii"))
            .map_err(|_| Error::Machine("the C++ compiler wrote no output; check CXX".into()))?;
        let expanded = String::from_utf8_lossy(&expanded);
        if !expanded.contains("move_0x800") {
            return Ok(Err(Refusal::Final(format!(
                "{name}: there is no function `move_0x800`; {SIGNATURE}"
            ))));
        }
        // If braces do not match, the compiler explains that better than we could.
        let (namespace, of_move) = scan::namespaces(&expanded);
        let path =
            |names: &[&str]| names.iter().map(|name| format!("::{name}")).collect::<String>();
        let sizes: Vec<_> = sizes.iter().map(ToString::to_string).collect();
        let macros = [
            (
                "OPEN_NAMESPACE",
                namespace.iter().map(|name| format!("namespace {name} {{ ")).collect(),
            ),
            ("CLOSE_NAMESPACE", "}".repeat(namespace.len())),
            ("NAMESPACE", path(&namespace)),
            ("MOVE", of_move.map_or("Move".into(), |names| path(&names) + "::Move")),
            ("SIZES", sizes.join(",")),
        ];
        text.extend(
            macros.iter().map(|(name, value)| format!("#define TILECHECK_{name} {value}\n")),
        );
        scratch.write(GLUE, text + include_str!("glue.cpp"))?;
        match self.driver()? {
            Ok(object) => scratch.write("driver.o", object)?,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if let Err(refusal) =
            self.run(&[&glue, "-x", "none", "../driver.o", "-o", "../program"], scratch)?
        {
            return Ok(Err(refusal));
        }

        // The confined linker may not change permissions.
        let program = scratch.path().join("program");
        fs::set_permissions(&program, fs::Permissions::from_mode(0o700))
            .map_err(Error::io("find the compiled program"))?;
        let sanitized =
            self.words.iter().any(|word| word.to_string_lossy().starts_with("-fsanitize="));
        Ok(Ok(Launch {
            folder: Some(scratch.work()),
            environment: vec![(
                "ASAN_OPTIONS",
                "detect_leaks=0:abort_on_error=1:hard_rss_limit_mb=1024".into(),
            )],
            confinement: self
                .confined
                .then(|| Confinement::native(scratch, self.readable.clone(), sanitized)),
            ..Launch::aside([program])
        }))
    }

    fn driver(&self) -> Result<Result<&[u8], Refusal>, Error> {
        if let Some(object) = self.driver.get() {
            return Ok(Ok(object));
        }
        let scratch = Scratch::new()?;
        scratch.write(Path::new(sources::FOLDER).join("driver.cpp"), include_str!("driver.cpp"))?;
        if let Err(refusal) = self.run(&["-c", "driver.cpp", "-o", "../driver.o"], &scratch)? {
            return Ok(Err(refusal));
        }
        let object = fs::read(scratch.path().join("driver.o"))
            .map_err(Error::io("read the compiled driver"))?;
        Ok(Ok(self.driver.get_or_init(|| object)))
    }

    fn run(&self, arguments: &[&str], scratch: &Scratch) -> Result<Result<(), Refusal>, Error> {
        let search = ["-iquote", ".", "-idirafter", "."];
        let launch = Launch {
            folder: Some(scratch.path().join(sources::FOLDER)),
            environment: vec![("LC_ALL", "C".into()), ("TMPDIR", scratch.path().into())],
            confinement: self
                .confined
                .then(|| Confinement::compiler(scratch, self.readable.clone())),
            ..Launch::new(
                self.words
                    .iter()
                    .cloned()
                    .chain(search.iter().chain(arguments).map(OsString::from)),
            )
        };
        let mut child = Child::spawn(&launch, Log::new(16 << 10))
            .map_err(Error::io("start the C++ compiler"))?;
        child.close_input();
        let mut watch = Watch::new(Limits { cpu: CPU_LIMIT, idle: 2 * CPU_LIMIT });
        let status = loop {
            match child.next(&mut watch)? {
                Event::Line(line) => child.log.push(&line),
                Event::Ended(status) => break status,
                Event::TimedOut => {
                    let cause = format!("compiling took more than {} s", CPU_LIMIT.as_secs());
                    return Ok(Err(Refusal::Final(cause)));
                }
            }
        };
        let output = child.log.take(usize::MAX / 2);
        if status.success() {
            Ok(Ok(()))
        } else if status.code().is_none() || output.lines().any(blames_the_machine) {
            Err(Error::Machine(format!(
                "the C++ compiler was killed or ran out of disk space ({status})\n{}",
                first_messages(&output)
            )))
        } else {
            Ok(Err(Refusal::Messages(first_messages(&output))))
        }
    }
}

/// Whether this is the compiler's own complaint, and not text that a submission had it print.
fn blames_the_machine(line: &str) -> bool {
    let signs = [
        "signal terminated program",
        "terminated with signal",
        "unable to execute command",
        "No space left on device",
        "Disk quota exceeded",
    ];
    let quoted = line.starts_with(' ')
        || ["#error", "#warning", "#pragma", "static assertion"]
            .iter()
            .any(|word| line.contains(word));
    // A compiler that crashes on some code does so every time, so that is the code's verdict.
    !quoted && !line.contains("Segmentation fault") && signs.iter().any(|sign| line.contains(sign))
}

fn first_messages(output: &str) -> String {
    let ours = |line: &&str| line.contains(GLUE) && !line.contains("error");
    let lines = output
        .lines()
        .filter(|line| !ours(line))
        .map(|line| format!("{:.240}", line.trim_start_matches("./")));
    let lines: Vec<_> = lines.collect();
    // Warnings can come first, but it is the first error that matters.
    let start = lines
        .iter()
        .position(|line| line.contains("error"))
        .map_or(0, |error| error.saturating_sub(2));
    let shown = lines[start..].iter().take(MESSAGE_LINES).cloned().collect::<Vec<_>>().join("\n");
    let call_failed = lines[start..]
        .iter()
        .find(|line| line.contains("error"))
        .is_some_and(|line| line.contains(GLUE));
    if call_failed && output.contains("move_0x800") {
        format!("{SIGNATURE}\n\n{shown}")
    } else {
        shown
    }
}
