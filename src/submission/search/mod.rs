//! Finds the move of a file that lacks the contract's, by trying its functions. What is found is
//! written out as an adapter, and the file is graded through that.

mod choice;
mod explorer;
mod families;
pub(super) mod outcome;
mod trying;
mod ways;

use super::{
    adapters,
    contract::found::Found,
    language::{self, Adapter, Language, StartError},
    tools::Tools,
};
use crate::{Error, Profile};
use explorer::Explorer;
use outcome::{Bound, NoBinding, Search};
use std::path::Path;

const LINES_OF_A_LOAD_ERROR: usize = 8;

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
    let Some(exploring) = &language.exploring else { return Ok(Err(NoBinding::NotSearched)) };
    let outline = (language.outline)(&adapters::read_source(paths[0])?);
    // An answer to the exam has helpers that move tiles too, but they are not what it offers.
    if outline.has_the_name(Profile::Exam) {
        return Ok(Err(NoBinding::NotSearched));
    }
    let file_name = language.template.file_name;
    let adapter = |name, text| Adapter { name, file_name: file_name.into(), text, original: None };
    let own = adapter("the explorer".into(), (exploring.explorer)(&outline));
    let confining = tools.confining(language);
    let toolchain = confining.as_ref().unwrap_or(tools).toolchain(language)?;
    let (mut explorer, survey) = match Explorer::start(toolchain, language, &own, paths) {
        Ok(started) => started,
        Err(StartError::Submission(failure)) => {
            let lines = Vec::from_iter(failure.detail.lines().take(LINES_OF_A_LOAD_ERROR));
            return Ok(Err(NoBinding::DoesNotLoad(lines.join("\n"))));
        }
        Err(StartError::Tilecheck(Error::Adapter(cause))) => {
            return Ok(Err(NoBinding::NotListed(cause)));
        }
        Err(StartError::Tilecheck(error)) => return Err(error),
    };
    let candidates = ways::candidates(&mut explorer, &survey)?;
    let bound = |found: &Found| Bound {
        adapter: adapter(found.describe(), (exploring.adapter)(found)),
        functions: choice::functions(found).into_iter().map(String::from).collect(),
        reach: choice::reach(found, &outline).into_iter().map(String::from).collect(),
        merges: found.merges,
        is_the_contracts: found.is_the_contracts(),
    };
    Ok(match choice::whole_moves(candidates, &outline) {
        Ok(found) if found.is_empty() => Err(NoBinding::NothingMoved(explorer.calls)),
        Ok(found) => Ok(found.iter().map(bound).collect()),
        Err(doubt) => Err(NoBinding::Unclear(doubt)),
    })
}
