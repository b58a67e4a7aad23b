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
    submission::language::interface::{BuildRequest, StartError, has_extension},
    text,
};
use std::{
    collections::BTreeSet,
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
    pub compiler: &'a Compiler,
    pub request: &'a BuildRequest<'a>,
    /// What to link, the graded file's first.
    pub units: Vec<Compiled>,
}

/// Another source file of the submission.
struct Helper {
    path: PathBuf,
    /// It is named after a header that is in use, as `game.cpp` is after `game.h`.
    is_companion: bool,
    /// It is a test or has a `main`.
    is_program: bool,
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

impl Linker<'_> {
    /// Gives all that was linked. Other files are compiled one by one, the likeliest first, only while
    /// something is missing; and one is linked only if it defines a thing that is missing.
    pub fn link(mut self, sources: &mut Sources<'_>) -> Result<Vec<Compiled>, StartError> {
        self.request.scratch.write("driver.o", self.compiler.driver()?)?;
        let Err(mut reason) = self.run_linker()? else { return Ok(self.units) };
        let helpers = helpers(sources, self.request.main, self.compiler.dialect.extensions);
        if helpers.is_empty() {
            return Err(StartError::does_not_build(reason));
        }
        let mut linked = self.symbols_of(&self.units[0].object)?;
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
                    self.units[0]
                        .warnings
                        .push(format!("a file does not compile, and is left out ({error})"));
                    first_errors.get_or_insert(failure.detail);
                    is_own_helper_broken |= helper.is_companion && !helper.is_program;
                }
                Err(StartError::Submission(_)) => {}
                Err(error) => return Err(error),
            }
            if self.take_what_is_wanted(&mut spare, &mut linked) {
                reason = match self.run_linker()? {
                    Ok(()) => return Ok(self.units),
                    Err(reason) => reason,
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
    ) -> Result<(Symbols, Compiled), StartError> {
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
        Ok((self.symbols_of(&unit.object)?, compiled))
    }

    /// Says whether it took any.
    fn take_what_is_wanted(
        &mut self,
        spare: &mut Vec<(Symbols, Compiled)>,
        linked: &mut Symbols,
    ) -> bool {
        let before = self.units.len();
        while let Some(at) =
            spare.iter().position(|(it, _)| !it.defined.is_disjoint(&linked.wanted))
        {
            let (symbols, unit) = spare.remove(at);
            self.units.push(unit);
            linked.add(symbols);
        }
        self.units.len() > before
    }

    /// The inner error is the linker's reason.
    fn run_linker(&self) -> Result<Result<(), String>, StartError> {
        // The user's flags may have named a language.
        let mut arguments = vec!["-x", "none", ENTRY, DROP_UNUSED, "-o", "../program"];
        if self.units.len() > 1 {
            arguments.extend(FIRST_DEFINITION_WINS);
        }
        if self.compiler.links_library_statically(self.request.scratch) {
            arguments.extend(STATIC_LIBRARY);
        }
        arguments.extend(self.units.iter().map(|unit| unit.object.as_str()));
        arguments.extend(["../driver.o", "-lm"]);
        let finished = self.compiler.run(&arguments, self.request.scratch)?;
        Ok(if finished.succeeded { Ok(()) } else { Err(messages::of_linker(&finished.stderr)) })
    }

    /// `nm` comes with the linker, and reads whatever that reads.
    fn symbols_of(&self, object: &str) -> Result<Symbols, StartError> {
        let nm = self.compiler.run(&["-print-prog-name=nm"], self.request.scratch)?.stdout;
        let words = [nm.trim(), "-g", "-P", object].map(Into::into);
        let listing = self.compiler.installation.run(self.request.scratch, words.into())?;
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
