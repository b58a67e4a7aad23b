//! Builds a Rust submission, with plain `rustc`, into a program with the runner.
//!
//! The submission is compiled as a library, so that a `main` of its own is one more function.

use super::{
    glue::{self, GLUE},
    sources,
};
use crate::{
    Error,
    sandbox::{Launch, Memory, Scratch, confine},
    spec::Profile,
    submission::language::{
        build_tool::Finished,
        built_once::BuiltOnce,
        compiled::{self, ADAPTERS_FOLDER, Errors, SourceFile, THEIR_FOLDER},
        interface::{
            BuildRequest, Installation, Runner, SOURCE_FOLDER, StartError, ToolOptions, Toolchain,
        },
    },
};
use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

pub(super) const REQUIREMENTS: &str =
    "rustc 1.75 or later, and `cc` to link with: install them, or set RUSTC";
pub(super) const EXAM: &str = "enum Move { Up, Down, Left, Right }\n\
    fn move_0x800<const N: usize>(g: &mut [[String; N]; N], direction: Move)";
pub(super) const CLASSIC: &str = "enum Move { Up, Down, Left, Right }\n\
    fn make_move(board: &mut [[u32; 4]; 4], direction: Move)";
const NO_CRATES: &str = "\n\nonly the standard library is here; a crate with dependencies is graded \
    in its own tests: see `tilecheck init rust`";
/// Each has code that the other refuses.
const EDITIONS: [&str; 2] = ["--edition=2021", "--edition=2024"];
const RUNNER_LIBRARY: &str = "libtilecheck_runner.rlib";
/// What messages call the scratch folder. `ADAPTERS_FOLDER` is in it.
const OUR_FOLDER: &str = "/tilecheck/";

pub(super) struct Rustc {
    /// The real program. What is on the path may be rustup's proxy, which needs its home folder.
    program: PathBuf,
    installation: Installation,
    runner: BuiltOnce<Vec<u8>>,
}

impl Rustc {
    pub fn find(options: &ToolOptions<'_>) -> Result<Rustc, String> {
        let name = env::var_os("RUSTC").filter(|name| !name.is_empty()).unwrap_or("rustc".into());
        let [sysroot, _] = compiled::ask(Command::new(&name).arg("--print=sysroot"), REQUIREMENTS)?;
        let sysroot = Path::new(sysroot.trim());
        let program = which::which(sysroot.join("bin/rustc")).or_else(|_| which::which(&name));
        let program = program.map_err(|error| format!("cannot find rustc: {error}"))?;
        let [version, _] = compiled::ask(Command::new(&program).arg("--version"), REQUIREMENTS)?;

        let mut readable = confine::parts_of(sysroot);
        for program in [program.clone()].into_iter().chain(which::which("cc")) {
            readable.extend(confine::installation(&program));
        }
        let installation = Installation {
            version: version.trim().into(),
            readable,
            // Each of malloc's arenas reserves 64 MiB of addresses, so threads share one.
            environment: vec![("MALLOC_ARENA_MAX", "1".into())],
            confined: options.confined,
        };
        Ok(Rustc { program, installation, runner: BuiltOnce::default() })
    }

    /// Runs it in the folder of the sources. What it makes goes above that.
    fn run(&self, scratch: &Scratch, flags: &[&str], file: &Path) -> Result<Finished, StartError> {
        let common = ["--cap-lints=allow", "--color=never", "-Ccodegen-units=1", "--out-dir=.."];
        let mut words = vec![OsString::from(&self.program), "-L..".into()];
        words.extend(common.iter().chain(flags).map(OsString::from));
        words.push(scratch.path().join(SOURCE_FOLDER).join(file).into());
        self.installation.run(scratch, words)
    }

    /// Compiles a file of ours.
    fn run_on_text(&self, scratch: &Scratch, flags: &[&str], text: &str) -> Result<(), StartError> {
        let file = scratch.write("tilecheck_runner.rs", text)?;
        let finished = self.run(scratch, &[&[EDITIONS[0]], flags].concat(), &file)?;
        if !finished.succeeded {
            return Err(compiled::refused(&finished.stderr));
        }
        Ok(())
    }

    fn compile_runner(&self, scratch: &Scratch) -> Result<Vec<u8>, StartError> {
        self.run_on_text(
            scratch,
            &["--crate-type=lib", "-Copt-level=s"],
            include_str!("runner.rs"),
        )?;
        let library = fs::read(scratch.path().join(RUNNER_LIBRARY));
        Ok(library.map_err(Error::io("read the compiled runner"))?)
    }

    /// It is unoptimised, so arithmetic that overflows panics, as it does under `cargo run`.
    fn compile(&self, request: &BuildRequest<'_>, crate_root: &Path) -> Result<(), StartError> {
        let scratch = request.scratch.path().display();
        let theirs = format!("--remap-path-prefix={scratch}/{SOURCE_FOLDER}={THEIR_FOLDER}");
        let ours = format!("--remap-path-prefix={scratch}={OUR_FOLDER}");
        let mut failures = Vec::new();
        for edition in EDITIONS {
            let library = ["--crate-type=lib", "--crate-name=submission", "-Cdebuginfo=1"];
            let flags = [&library[..], &["--extern=tilecheck_runner", edition, &ours, &theirs]];
            let finished = self.run(request.scratch, &flags.concat(), crate_root)?;
            if finished.succeeded {
                return Ok(());
            }
            // Otherwise the other edition would fail too, and a compiler too old for it is no help.
            let may_be_the_edition = finished.stderr.contains("2024");
            failures.push(finished.stderr);
            if !may_be_the_edition {
                break;
            }
        }
        let has_a_place = |messages: &&String| messages.contains("-->");
        Err(explain(request, failures.iter().rfind(has_a_place).unwrap_or(&failures[0])))
    }
}

impl Toolchain for Rustc {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn build(&self, request: &BuildRequest<'_>) -> Result<Runner, StartError> {
        let scratch = request.scratch;
        let main = SourceFile::main(request)?;
        let main_name = main.name.clone();
        let mut files = sources::of_crate(request.root, main);
        let mut texts =
            files.iter().map(|file| &file.text).chain(request.adapter.map(|it| &it.text));
        let has_state = texts.any(|text| text.replace("'static", "").contains("static "));
        let pieces = add_glue(request, &mut files, &main_name)?;
        for file in &files {
            file.stage(scratch)?;
        }
        let runner = self.runner.get_or_build(|| self.compile_runner(scratch))?;
        scratch.write(RUNNER_LIBRARY, runner)?;
        self.compile(request, &files[0].name)?;
        let flags = ["--crate-name=program", "--extern=tilecheck_runner", "--extern=submission"];
        self.run_on_text(scratch, &flags, &glue::main(pieces))?;

        let launch = Launch::on_fds_3_and_4([compiled::linked_program(scratch)?]);
        let runner = self.installation.runner(launch, request, Memory::AddressSpace);
        // A panic poisons locks, which would then fail boards that are not at fault.
        Ok(Runner { restarts_after_exception: has_state, ..runner })
    }
}

/// Puts the glue in the adapter if there is one, and else in the main file. Gives its number of pieces.
fn add_glue(
    request: &BuildRequest<'_>,
    files: &mut [SourceFile],
    main_name: &Path,
) -> Result<usize, Error> {
    let main = files.iter().position(|file| file.name == main_name).unwrap_or(0);
    let host = request.adapter.map_or(&files[main].text, |adapter| &adapter.text);
    let texts: Vec<_> = files.iter().map(|file| file.text.as_str()).collect();
    let (mut text, pieces) = glue::insert(request, host, &texts)?;
    if let Some(adapter) = request.adapter {
        // Its own names hide the submission's, so the two cannot clash.
        let name = Path::new("adapter").join(&adapter.file_name);
        let path = request.scratch.write(name, text + "\nuse super::*;\n")?;
        text = format!("{}\n#[path = {path:?}] mod tilecheck_adapter;", files[main].text);
    }
    files[main].text = text;
    files[0].text += "\npub struct Tilecheck;\n";
    Ok(pieces)
}

fn explain(request: &BuildRequest<'_>, messages: &str) -> StartError {
    let staged = format!("{}/{SOURCE_FOLDER}/", request.scratch.path().display());
    let errors_in = |place: &str| {
        let is_there = |error: &&str| {
            error.split_once("--> ").is_some_and(|(_, rest)| rest.starts_with(place))
        };
        let errors: Vec<_> = messages.split("\n\n").filter(is_there).collect();
        let text = errors.join("\n\n").replace(THEIR_FOLDER, "");
        let text = text.replace(ADAPTERS_FOLDER, "").replace(&staged, "");
        let is_ours = |line: &str| line.contains(GLUE) || line.contains("struct Tilecheck");
        // The glue may follow a function's last brace, on a line that is quoted.
        let lines = text.lines().map(|line| line.split("::std::include!").next().unwrap_or(line));
        lines.filter(|line| !is_ours(line)).collect::<Vec<_>>().join("\n")
    };
    let [theirs, mut in_adapter, in_glue] =
        [THEIR_FOLDER, ADAPTERS_FOLDER, &format!("{OUR_FOLDER}{GLUE}")].map(errors_in);
    // Errors of syntax have no code.
    let is_adapter_broken = theirs.is_empty()
        && in_adapter.starts_with("error:")
        && !in_adapter.contains("cannot find");
    let lacks_a_crate = theirs.contains("unlinked crate") || theirs.contains("undeclared crate");
    let mut all = messages.replace(THEIR_FOLDER, "");
    if let Some(error) = in_glue.lines().next() {
        let signature = if request.profile == Profile::Exam { EXAM } else { CLASSIC };
        all = format!("the function cannot be called as this one can:\n\n{signature}\n\n{error}");
        if in_adapter.is_empty() {
            in_adapter.clone_from(&all);
        }
    }
    let advice = if lacks_a_crate { NO_CRATES } else { "" };
    Errors { theirs, in_adapter, is_adapter_broken, advice }.blame(request, &all)
}
