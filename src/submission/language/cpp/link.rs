//! Links a submission with the driver, and with those of its other source files that it needs.

use super::{
    compiler::Compiler,
    messages,
    sources::Sources,
    tokens::tokens,
    unit::{Compiled, Unit},
};
use crate::{
    Error,
    sandbox::Scratch,
    submission::language::interface::{BuildRequest, StartError, has_extension},
    text,
};
use std::{
    collections::BTreeSet,
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

/// How many other files are compiled in search of what is missing.
const MOST_HELPERS: usize = 16;

/// The program starts in the driver, so a `main` in the submission is never entered.
const ENTRY: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };
/// Two files may each have a `main`, or include a header whose functions are not inline. The
/// definition that comes first, which is the graded file's, is kept.
const FIRST_DEFINITION_WINS: &[&str] =
    if cfg!(target_os = "macos") { &[] } else { &["-Wl,--allow-multiple-definition"] };
/// A whole game may draw with a library that is not here, in functions that no move calls.
const DROP_UNUSED: &str =
    if cfg!(target_os = "macos") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" };
const STATIC_LIBRARY: [&str; 2] = ["-static-libstdc++", "-static-libgcc"];

pub(super) struct Linker<'a> {
    compiler: &'a Compiler,
    request: &'a BuildRequest<'a>,
    scratch: &'a Scratch,
    /// The object files to link, the graded file's first.
    objects: Vec<String>,
    /// The text that was compiled for each.
    pub units: Vec<String>,
    pub warnings: Vec<String>,
}

/// Another source file of the submission.
struct Helper {
    path: PathBuf,
    /// It is named after a header that is in use, as `game.cpp` is after `game.h`.
    is_companion: bool,
    /// It is a test or has a `main`.
    is_program: bool,
}

struct Spare {
    object: String,
    symbols: Symbols,
    /// Its warnings are given only if it is linked.
    unit: Compiled,
}

#[derive(Default)]
struct Symbols {
    defined: BTreeSet<String>,
    wanted: BTreeSet<String>,
}

impl Symbols {
    fn add(&mut self, other: Symbols) {
        self.defined.extend(other.defined);
        self.wanted.extend(other.wanted);
        self.wanted.retain(|symbol| !self.defined.contains(symbol));
    }
}

enum Link {
    Done(PathBuf),
    Failed { reason: String },
}

impl<'a> Linker<'a> {
    pub fn new(
        compiler: &'a Compiler,
        request: &'a BuildRequest<'a>,
        main_object: String,
        main: Compiled,
    ) -> Linker<'a> {
        Linker {
            compiler,
            request,
            scratch: request.scratch,
            objects: vec![main_object],
            units: vec![main.text],
            warnings: main.warnings,
        }
    }

    /// Gives the program. Other files are compiled one by one, the likeliest first, only while
    /// something is missing; and one is linked only if it defines a thing that is missing.
    pub fn link(&mut self, sources: &mut Sources<'_>) -> Result<PathBuf, StartError> {
        self.scratch.write("driver.o", self.compiler.driver()?)?;
        let mut reason = match self.run_linker()? {
            Link::Done(program) => return Ok(program),
            Link::Failed { reason } => reason,
        };
        let helpers = helpers(sources, self.request.main, self.compiler.dialect.extensions);
        if helpers.is_empty() {
            return Err(StartError::does_not_build(reason));
        }
        let mut linked = self.symbols_of(&self.objects[0])?;
        let mut spare = Vec::new();
        let mut first_errors = None;
        let mut is_own_helper_broken = false;
        for (number, helper) in helpers.iter().enumerate() {
            if is_own_helper_broken && !helper.is_companion {
                // An older copy must not be graded in its place.
                break;
            }
            match self.compile(helper, number, sources) {
                Ok(compiled) => spare.push(compiled),
                Err(StartError::Submission(failure))
                    if helper.is_companion || !helper.is_program =>
                {
                    let error = messages::first_error(&failure.detail);
                    self.warnings
                        .push(format!("a file does not compile, and is left out ({error})"));
                    first_errors.get_or_insert(failure.detail);
                    is_own_helper_broken |= helper.is_companion && !helper.is_program;
                }
                Err(StartError::Submission(_)) => {}
                Err(error) => return Err(error),
            }
            if self.take_what_is_wanted(&mut spare, &mut linked) {
                reason = match self.run_linker()? {
                    Link::Done(program) => return Ok(program),
                    Link::Failed { reason } => reason,
                };
            }
        }
        Err(StartError::does_not_build(match first_errors {
            Some(errors) => format!("{errors}\n\n{reason}"),
            None => reason,
        }))
    }

    fn compile(
        &self,
        helper: &Helper,
        number: usize,
        sources: &mut Sources<'_>,
    ) -> Result<Spare, StartError> {
        let unit = Unit {
            compiler: self.compiler,
            request: self.request,
            name: sources.stage(&helper.path)?,
            object: format!("../helper{number}.o"),
        };
        let mut compiled = unit.compile_alone()?;
        if !helper.is_companion {
            compiled
                .warnings
                .push(format!("it is linked with {}, which defines what it needs", unit.name));
        }
        Ok(Spare { symbols: self.symbols_of(&unit.object)?, object: unit.object, unit: compiled })
    }

    /// Says whether it took any.
    fn take_what_is_wanted(&mut self, spare: &mut Vec<Spare>, linked: &mut Symbols) -> bool {
        let before = self.objects.len();
        while let Some(at) =
            spare.iter().position(|file| !file.symbols.defined.is_disjoint(&linked.wanted))
        {
            let file = spare.remove(at);
            self.objects.push(file.object);
            self.units.push(file.unit.text);
            self.warnings.extend(file.unit.warnings);
            linked.add(file.symbols);
        }
        self.objects.len() > before
    }

    fn run_linker(&self) -> Result<Link, StartError> {
        // The user's flags may have named a language.
        let mut arguments = vec!["-x", "none", ENTRY, DROP_UNUSED, "-o", "../program"];
        if self.objects.len() > 1 {
            arguments.extend(FIRST_DEFINITION_WINS);
        }
        if self.compiler.links_library_statically(self.scratch) {
            arguments.extend(STATIC_LIBRARY);
        }
        arguments.extend(self.objects.iter().map(String::as_str));
        arguments.extend(["../driver.o", "-lm"]);
        let finished = self.compiler.run(&arguments, self.scratch)?;
        if !finished.succeeded {
            return Ok(Link::Failed { reason: messages::of_linker(&finished.stderr) });
        }
        // The confined linker may not change permissions.
        let program = self.scratch.path().join("program");
        fs::set_permissions(&program, fs::Permissions::from_mode(0o700))
            .map_err(Error::io("find the compiled program"))?;
        Ok(Link::Done(program))
    }

    /// `nm` comes with the linker, and reads whatever that reads.
    fn symbols_of(&self, object: &str) -> Result<Symbols, StartError> {
        let nm = self.compiler.run(&["-print-prog-name=nm"], self.scratch)?.stdout;
        let words = [nm.trim(), "-g", "-P", object].map(Into::into);
        let listing = self.compiler.tool(self.scratch).run(words.into())?;
        if !listing.succeeded {
            let cause = format!("`nm` cannot read what the compiler wrote: {}", listing.stderr);
            return Err(Error::Machine(cause).into());
        }
        let mut symbols = Symbols::default();
        for line in listing.stdout.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                [name, "U", ..] => symbols.wanted.insert(name.into()),
                // A weak reference, which need not be met.
                [_, "v" | "w", ..] => continue,
                [name, _, ..] => symbols.defined.insert(name.into()),
                _ => continue,
            };
        }
        Ok(symbols)
    }
}

/// The other files that can be compiled, in the order in which to try them.
fn helpers(sources: &Sources<'_>, main: &Path, extensions: &[&str]) -> Vec<Helper> {
    let mut helpers = Vec::new();
    for path in sources.nearby_files() {
        if path == main || !has_extension(path, extensions) {
            continue;
        }
        let Ok(bytes) = text::read(path, text::MAX_MIB) else { continue };
        let stem = path.file_stem().unwrap_or_default();
        let is_test = stem.to_string_lossy().to_lowercase().contains("test");
        helpers.push(Helper {
            path: path.clone(),
            is_companion: sources.has_staged_a_file_called(stem),
            is_program: is_test
                || tokens(&text::source(&bytes)).windows(2).any(|it| it == ["main", "("]),
        });
    }
    helpers.sort_by_key(|helper| {
        let is_elsewhere = helper.path.parent() != main.parent();
        (!helper.is_companion, helper.is_program, is_elsewhere, helper.path.as_os_str().len())
    });
    helpers.truncate(MOST_HELPERS);
    helpers
}
