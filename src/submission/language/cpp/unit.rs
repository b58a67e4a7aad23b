//! Compiles one of a submission's files to an object file.

use super::{compiler::Compiler, glue, messages, scan, sources};
use crate::{Error, sandbox::Scratch, submission::language::interface::StartError};
use std::{fs, path::Path};

/// What a test framework includes for its users, and so what submissions come to rely on.
const COMMON_HEADERS: &str = "algorithm array cassert cctype cmath cstddef cstdint cstdio cstdlib \
    cstring deque functional iomanip iostream iterator limits list map memory numeric optional \
    queue set sstream stack stdexcept string string_view tuple unordered_map unordered_set utility \
    vector";

pub(super) struct Unit<'a> {
    pub compiler: &'a Compiler,
    pub scratch: &'a Scratch,
    /// The staged file and the object file, as seen from the folder of the staged sources.
    pub name: String,
    pub object: String,
}

enum Attempt {
    Worked,
    Refused { messages: String },
}

impl Unit<'_> {
    /// For the file that defines the function. It may give a warning.
    pub fn compile_with_glue(&self, sizes: &[usize]) -> Result<Option<String>, StartError> {
        self.forgiving_missing_includes(|includes| {
            // Only after preprocessing is it certain which namespace the function is in.
            if let refused @ Attempt::Refused { .. } =
                self.run(includes, &["-E", "-o", "../expanded.ii"])?
            {
                return Ok(refused);
            }
            let expanded = fs::read(self.scratch.path().join("expanded.ii")).map_err(|_| {
                Error::Machine("the C++ compiler wrote no output; check CXX".into())
            })?;
            let expanded = String::from_utf8_lossy(&expanded);
            if !expanded.contains(scan::FUNCTION) {
                return Err(StartError::does_not_build(messages::no_function(&self.name)));
            }
            // If braces do not match, the compiler explains that better than we could.
            let glue = glue::text(&scan::interface(&expanded), sizes);
            self.run(&format!("{includes}{glue}"), &["-c", "-o", &self.object])
        })
    }

    /// For a file of helpers. It may give a warning.
    pub fn compile_alone(&self) -> Result<Option<String>, StartError> {
        self.forgiving_missing_includes(|includes| self.run(includes, &["-c", "-o", &self.object]))
    }

    /// `attempt` is given the lines that include the file: alone, then after the common headers.
    fn forgiving_missing_includes(
        &self,
        attempt: impl Fn(&str) -> Result<Attempt, StartError>,
    ) -> Result<Option<String>, StartError> {
        let own = format!("#include \"{}\"\n", self.name);
        let Attempt::Refused { messages: first } = attempt(&own)? else { return Ok(None) };
        let common: String =
            COMMON_HEADERS.split_whitespace().map(|name| format!("#include <{name}>\n")).collect();
        match attempt(&format!("{common}{own}"))? {
            Attempt::Worked => Ok(Some(format!(
                "an #include is missing: it builds only once the common standard headers are \
                 added ({})",
                messages::first_error(&first)
            ))),
            // The second list lacks the errors that would have been forgiven.
            Attempt::Refused { messages: second } => {
                let errors = |messages: &String| messages.matches("error").count();
                Err(StartError::does_not_build(std::cmp::min_by_key(first, second, errors)))
            }
        }
    }

    /// The text is compiled from among the staged sources. A quoted include looks beside the file
    /// that has it first, so nothing on any include path can stand in for the submission.
    fn run(&self, text: &str, arguments: &[&str]) -> Result<Attempt, StartError> {
        self.scratch.write(Path::new(sources::FOLDER).join(sources::GLUE), text)?;
        let last_resort = format!("../{}", sources::ANGLED_FOLDER);
        let arguments = [&["-idirafter", &last_resort, sources::GLUE], arguments].concat();
        let finished = self.compiler.run(&arguments, self.scratch)?;
        if finished.succeeded {
            return Ok(Attempt::Worked);
        }
        Ok(Attempt::Refused { messages: messages::of_compiler(&finished.stderr) })
    }
}
