//! Compiles one of a submission's files to an object file.

use super::{
    adapters,
    compiler::{Compiler, Driver},
    glue::{self, Call, Glue},
    messages,
    reader::Text,
    sources::{self, ADAPTER_FOLDER},
};
use crate::{
    Error,
    submission::{
        contract,
        language::{
            adapter::Adapter,
            interface::{BuildRequest, SOURCE_FOLDER, StartError, missing_move, several_moves},
        },
    },
};
use std::{fs, path::Path};

/// A game's own `main`, and what only that calls, can then be dropped with all that they need.
/// Data counts too: the jump table of a `switch` would keep its function.
const DROPPABLE: [&str; 2] = ["-ffunction-sections", "-fdata-sections"];

pub(super) struct Unit<'a> {
    pub compiler: &'a Compiler,
    pub request: &'a BuildRequest<'a>,
    /// The staged file and the object file, as seen from the folder of the staged sources.
    pub name: String,
    pub object: String,
}

/// A unit that compiled.
pub(super) struct Compiled {
    pub object: String,
    /// What the compiler was given.
    pub text: String,
    pub warnings: Vec<String>,
}

/// The text that compiled, or else the compiler's messages.
type Attempt = Result<String, String>;

impl Unit<'_> {
    /// For the file that defines the function, or what the adapter calls.
    pub fn compile_with_glue(&self) -> Result<Compiled, StartError> {
        let adapter = self.stage_adapter()?;
        let outcome = self.forgiving_missing_includes(|includes| {
            let text = format!("{}{includes}{adapter}", glue::INTERFACE);
            // Only after preprocessing is it certain which namespace the function is in.
            if let refused @ Err(_) =
                self.run(text.clone(), &["-E", "-dD", "-o", "../expanded.ii"])?
            {
                return Ok(refused);
            }
            let expanded =
                fs::read(self.request.scratch.path().join("expanded.ii")).map_err(|_| {
                    let variable = self.compiler.dialect.variable;
                    Error::Machine(format!("the compiler wrote no output; check {variable}"))
                })?;
            self.join(text, &String::from_utf8_lossy(&expanded))
        });
        if let (Err(StartError::Submission(failure)), Some(adapter)) =
            (&outcome, self.request.adapter)
            && failure.untried.is_none()
            && !self.compiler.is_trial
        {
            return Err(self.blame(adapter, &failure.detail));
        }
        outcome
    }

    /// For a file of helpers.
    pub fn compile_alone(&self) -> Result<Compiled, StartError> {
        self.forgiving_missing_includes(|includes| self.compile(includes.into()))
    }

    /// Gives the text that takes it in.
    fn stage_adapter(&self) -> Result<String, StartError> {
        let Some(adapter) = self.request.adapter else { return Ok(String::new()) };
        let name = sources::spellable(Path::new(&adapter.file_name));
        self.request.scratch.write(Path::new(ADAPTER_FOLDER).join(&name), &adapter.text)?;
        let staged = self.request.scratch.path().join(SOURCE_FOLDER).join(&self.name);
        let preamble = adapters::preamble(&fs::read_to_string(staged).unwrap_or_default());
        let before = self.compiler.dialect.before_adapter;
        Ok(format!("{preamble}{before}#include \"../{ADAPTER_FOLDER}/{name}\"\n"))
    }

    /// Compiles the text with the glue for the functions that are found in it.
    fn join(&self, text: String, expanded: &str) -> Result<Attempt, StartError> {
        let (dialect, profile) = (self.compiler.dialect, self.request.profile);
        let read = Text::read(expanded);
        let glue = Glue { text: &read, expanded, profile, is_cpp: dialect.is_cpp };
        let mut calls = glue.calls();
        if self.compiler.driver == Driver::LibFuzzer && !calls.iter().any(Call::is_a_move) {
            return Err(
                Error::Settings("--guided needs a plain `move(board, direction)`".into()).into()
            );
        }
        let mut moves = Vec::new();
        if !calls.is_empty() {
            let mut attempt = self.compile(text.clone() + &glue.write(&calls))?;
            // A template that only shares a name with the contract's function does not take a board.
            let has_typed_move = calls.iter().any(|it| it.is_a_move() && !it.is_generic());
            let count = calls.len();
            calls.retain(|it| !it.is_generic() || (it.is_a_move() && !has_typed_move));
            if attempt.is_err() && calls.len() < count {
                attempt = self.compile(text.clone() + &glue.write(&calls))?;
            }
            moves.extend(calls.iter().filter(|it| it.is_a_move()).map(|it| it.function.describe()));
            if attempt.is_ok() || moves.len() < 2 {
                return Ok(attempt);
            }
        }
        // A missing brace can hide a function, so the compiler's own errors come first.
        if let refused @ Err(_) = self.run(text, &["-fsyntax-only"])? {
            return Ok(refused);
        }
        if !moves.is_empty() {
            return Err(StartError::Submission(several_moves(&moves)));
        }
        // An adapter that only makes declarations leaves the function to the submission.
        let is_adapters = read.functions.iter().any(|it| it.is_adapters);
        Err(missing_move(dialect.language, profile, is_adapters))
    }

    /// An adapter is at fault if the first error is one of syntax that it also has on its own. Any
    /// other error in it is something that the submission lacks.
    fn blame(&self, adapter: &Adapter, messages: &str) -> StartError {
        let error = messages::first_error(messages);
        let name = sources::spellable(Path::new(&adapter.file_name));
        if !error.starts_with(&format!("{ADAPTER_FOLDER}/{name}:")) {
            return StartError::does_not_build(messages);
        }
        if messages::is_syntax_error(error) {
            let alone = format!("{}#include \"../{ADAPTER_FOLDER}/{name}\"\n", glue::INTERFACE);
            if let Ok(finished) =
                self.compiler.compile(&alone, &["-fsyntax-only"], self.request.scratch)
                && finished.stderr.contains(error)
            {
                return Error::Adapter(messages.into()).into();
            }
        }
        StartError::does_not_build(format!(
            "{} lacks something that the adapter uses, or has it in another form:\n{messages}",
            self.name
        ))
    }

    /// `attempt` is given the lines that include the file: alone, then after the common headers.
    fn forgiving_missing_includes(
        &self,
        attempt: impl Fn(&str) -> Result<Attempt, StartError>,
    ) -> Result<Compiled, StartError> {
        let own = format!("#include \"{}\"\n", self.name);
        let compiled =
            |text, warnings| Ok(Compiled { object: self.object.clone(), text, warnings });
        let first = match attempt(&own)? {
            Ok(text) => return compiled(text, Vec::new()),
            Err(messages) => messages,
        };
        let common = self.compiler.dialect.common_includes();
        match attempt(&format!("{common}{own}"))? {
            Ok(text) => {
                let warning = format!(
                    "an #include is missing: it builds only once the common standard headers are \
                     added ({})",
                    messages::first_error(&first)
                );
                compiled(text, vec![warning])
            }
            // The second list lacks the errors that would have been forgiven.
            Err(second) => {
                let errors = |messages: &String| messages.matches("error").count();
                Err(StartError::does_not_build(std::cmp::min_by_key(first, second, errors)))
            }
        }
    }

    fn compile(&self, text: String) -> Result<Attempt, StartError> {
        let sizes = glue::sizes_flag(self.request.sizes);
        let mut arguments = vec![&sizes, "-c", "-o", &self.object];
        arguments.extend(DROPPABLE);
        self.run(text, &arguments)
    }

    fn run(&self, text: String, arguments: &[&str]) -> Result<Attempt, StartError> {
        let finished = self.compiler.compile(&text, arguments, self.request.scratch)?;
        if finished.succeeded {
            return Ok(Ok(text));
        }
        if self.compiler.is_trial && messages::only_edits_are_refused(&finished.stderr, &self.name)
        {
            return Err(StartError::does_not_build(finished.stderr));
        }
        let function = contract::move_name(self.request.profile);
        let signature = self.compiler.dialect.language.signature(self.request.profile);
        Ok(Err(messages::of_compiler(&finished.stderr, &self.name, function, signature)))
    }
}
