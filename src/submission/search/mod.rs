//! Finds the move of a file that lacks the contract's, by trying its functions. What is found is
//! written out as an adapter, and the file is graded through that.

mod choice;
mod explorer;
mod families;
pub(super) mod outcome;
mod trying;

use super::{
    contract::{
        self,
        found::{Argument, Found},
    },
    language::{self, Adapter, Language, MAX_SOURCE_MIB, StartError},
    tools::Tools,
};
use crate::{
    Error, Profile,
    text::{self, counted},
};
use explorer::Explorer;
use outcome::{Bound, Search};
use std::path::Path;

impl Tools {
    /// Both paths are absolute. Trying runs code that nobody meant to run, so it is always confined.
    pub fn search(&self, main: &Path, root: &Path) -> Result<Search, Error> {
        if let Some(known) = self.searches.lock().ok().and_then(|all| all.get(main).cloned()) {
            return Ok(known);
        }
        let search = search(self, language::for_main_file(main)?, [main, root])?;
        if let Ok(mut all) = self.searches.lock() {
            // A class's students are unpacked one after another, and then removed.
            all.retain(|path, _| path.exists());
            all.insert(main.into(), search.clone());
        }
        Ok(search)
    }
}

fn search(tools: &Tools, language: &'static Language, paths: [&Path; 2]) -> Result<Search, Error> {
    let Some(exploring) = &language.exploring else { return Ok(Search::default()) };
    let outline = (language.outline)(&text::source(&text::read(paths[0], MAX_SOURCE_MIB)?));
    // An answer to the exam has helpers that move tiles too, but they are not what it offers.
    if outline.has_the_name(Profile::Exam) {
        return Ok(Search::default());
    }
    let file_name = language.template.file_name;
    let adapter = |name, text| Adapter { name, file_name: file_name.into(), text, original: None };
    let own = adapter("the explorer".into(), (exploring.explorer)(&outline));
    let confining = tools.confining(language);
    let toolchain = confining.as_ref().unwrap_or(tools).toolchain(language)?;
    let none = |account| Ok(Search { bindings: Vec::new(), account });
    let (mut explorer, survey) = match Explorer::start(toolchain, language, &own, paths) {
        Ok(started) => started,
        Err(StartError::Submission(failure)) => {
            let lines = Vec::from_iter(failure.detail.lines().take(8));
            return none(format!(
                "no call could be tried, since it does not load:\n{}",
                lines.join("\n")
            ));
        }
        Err(StartError::Tilecheck(Error::Adapter(cause))) => {
            return none(format!("no call could be tried: {cause}"));
        }
        Err(StartError::Tilecheck(error)) => return Err(error),
    };
    let candidates = trying::candidates(&mut explorer, &survey)?;
    let found = match choice::whole_moves(candidates, &outline) {
        Ok(found) if found.is_empty() => {
            let calls = counted(explorer.calls, "call");
            return none(format!(
                "in {calls}, with the board as a parameter, a global or a field, nothing moved a lone tile to each wall"
            ));
        }
        Ok(found) => found,
        Err(doubt) => return none(doubt),
    };
    let bound = |found: &Found| {
        let (function, arguments) = &found.calls[0];
        let is_called_so = match &arguments[..] {
            [Argument::Board, Argument::Word(word)] => word == "left",
            // Where parameters have types, the contract passes an enum too.
            [Argument::Board, Argument::Constant(_, code)] => {
                code.eq_ignore_ascii_case(&format!("{}.left", function.types[1]))
            }
            _ => false,
        };
        Bound {
            adapter: adapter(found.describe(), (exploring.adapter)(found)),
            functions: found.calls.iter().map(|(function, _)| function.name.clone()).collect(),
            reach: choice::reach(found, &outline).into_iter().map(String::from).collect(),
            merges: found.merges,
            is_the_contracts: found.is_plain
                && is_called_so
                && contract::is_named_as_the_move(&function.name, Profile::Classic),
        }
    };
    Ok(Search { bindings: found.iter().map(bound).collect(), account: String::new() })
}
