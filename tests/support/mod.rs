//! A temporary folder in which to run the real command.
#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod c;
mod cpp;

#[allow(unused_imports, reason = "each test binary uses its own part")]
pub use cpp::{Headers, quick_build, quick_build_with};

use serde_json::Value;
use std::{
    env, fs,
    io::Write,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// For what shows on any board.
pub const FEW_BOARDS: &str = "--sizes 3 --quick --only slide/slide/left";
/// Marks the folder `in` on a few boards of each section.
pub const CLASS: &str = "class in --out out --sizes 3 --quick --only right";
pub const CORRECT: &str = include_str!("correct.h");
pub const SLIDES_ONLY: &str = include_str!("../../examples/submissions/slides_only.h");
/// It builds in a fraction of the time of a real one. Its body is `{}`.
pub const DOES_NOTHING: &str = "enum class Move { up, down, left, right };
template <class Grid> void move_0x800(Grid&, Move) {}
";

/// The correct submission, with `top` before it and `first` at the start of its function.
pub fn correct_with(top: &str, first: &str) -> String {
    let head = "size>& g, Move direction) {\n";
    format!("{top}\n{}", CORRECT.replacen(head, &format!("{head}{first}\n"), 1))
}

/// The interpreter itself, or nothing. A version manager's shim takes longer than most runs.
pub static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let query = ["-c", "import sys; print(sys.executable, end='')"];
    let printed = Command::new("python3").args(query).output().map(|output| output.stdout);
    String::from_utf8(printed.unwrap_or_default()).unwrap()
});

pub struct Project {
    folder: TempDir,
    /// A virtual environment with no packages: the machine's own may slow every start, or hide
    /// a missing one.
    python: TempDir,
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new() -> Project {
        let project = Project { folder: TempDir::new().unwrap(), python: TempDir::new().unwrap() };
        fs::create_dir(project.path("tmp")).unwrap();
        if let Some(home) = Path::new(&*PYTHON).parent() {
            let venv = project.python.path();
            fs::create_dir(venv.join("bin")).unwrap();
            symlink(&*PYTHON, venv.join("bin/python3")).unwrap();
            let settings = "include-system-site-packages = false";
            fs::write(venv.join("pyvenv.cfg"), format!("home = {}\n{settings}\n", home.display()))
                .unwrap();
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> &Project {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would split it. Leading `NAME=value` words set the environment.
    pub fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let settings: Vec<_> = words.iter().map_while(|word| word.split_once('=')).collect();
        let mut command = self.program(Path::new(env!("CARGO_BIN_EXE_tilecheck")));
        command.args(&words[settings.len()..]).envs(settings);
        command
    }

    pub fn program(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path())
            .env("TMPDIR", self.path("tmp"))
            .env(
                "PATH",
                format!("{}/bin:{}", self.python.path().display(), env::var("PATH").unwrap()),
            )
            .env_remove("PYTHON")
            .env_remove("VIRTUAL_ENV")
            // With it, Node takes three times as long to start.
            .env_remove("NODE_EXTRA_CA_CERTS")
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Run {
        self.run_with(line, b"")
    }

    #[track_caller]
    pub fn run_with(&self, line: &str, input: &[u8]) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        self.assert_nothing_is_left();
        let here = format!("{}/", self.folder.path().display());
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8(bytes).unwrap().replace(&here, ""));
        Run { code: output.status.code().unwrap(), out, err }
    }

    /// The JSON report on one C++ source, at size 3.
    #[track_caller]
    pub fn grade(&self, source: &str) -> Value {
        let flags = quick_build(Headers::Many);
        self.file("game.h", source)
            .run(&format!("grade game.h --sizes 3 --quick --format json {flags}"))
            .json()
    }

    /// The processes that were started from this project's temporary files.
    pub fn children(&self) -> Vec<String> {
        let lines = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
        let lines = lines.map(|line| String::from_utf8_lossy(&line).into_owned());
        lines.filter(|line| line.contains(self.path("tmp").to_str().unwrap())).collect()
    }

    #[track_caller]
    pub fn assert_nothing_is_left(&self) {
        wait_until("the children are gone", || self.children().is_empty());
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0, "temporary files are left");
    }
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|_| panic!("no JSON: {}{}", self.out, self.err))
    }

    /// Asserts the exit code, and that stdout or stderr holds `text`.
    #[track_caller]
    pub fn expect(&self, code: i32, text: &str) -> &Run {
        let all = format!("{}{}", self.out, self.err);
        assert!(
            self.code == code && all.contains(text),
            "expected {code} and {text:?}, got {}:\n{all}",
            self.code
        );
        self
    }
}

/// Whether this system has both Landlock and seccomp.
pub fn has_sandbox() -> bool {
    let run = Project::new()
        .run("grade --builtin reference --sizes 3 --only slide/slide/left --require-sandbox");
    !run.err.contains("this system lacks")
}

#[track_caller]
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    for (name, contents) in files {
        match name.split_once(" -> ") {
            Some((name, target)) => archive.add_symlink(name, target, options).unwrap(),
            None => {
                archive.start_file(*name, options).unwrap();
                archive.write_all(contents).unwrap();
            }
        }
    }
    archive.finish().unwrap().into_inner()
}
