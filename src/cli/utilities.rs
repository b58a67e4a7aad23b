//! The commands that grade nothing.

use super::{
    Exit,
    args::Play,
    catch_interrupts, fresh_seed,
    init::{self, Starter},
    output, play,
};
use crate::{
    Case, Error, Game,
    faults::CATALOGUE,
    submission::adapters,
    text::{counted, printable},
};
use std::path::{Path, PathBuf};

const WRONG_CASES_SHOWN: usize = 20;

pub(super) fn check_cases(paths: &[PathBuf]) -> Result<Exit, Error> {
    let mut cases = if paths.is_empty() { Case::builtin().to_vec() } else { Vec::new() };
    for path in paths {
        cases.extend(Case::load(path)?);
    }
    let mut lines = Vec::new();
    let mut wrong = 0;
    for case in &cases {
        let Err(error) = case.validate(crate::spec::Goal::USUAL) else { continue };
        wrong += 1;
        if wrong <= WRONG_CASES_SHOWN {
            lines.push(printable(error.to_string().trim_end()));
        }
    }
    let (tally, exit) = match wrong {
        0 => ("all right".into(), Exit::Conforms),
        _ => (format!("{wrong} wrong"), Exit::DoesNotConform),
    };
    lines.push(format!("{}, {tally}", counted(cases.len(), "case")));
    output::print_lines(lines)?;
    Ok(exit)
}

pub(super) fn export_cases(folder: &Path) -> Result<Exit, Error> {
    output::print_lines(wrote(&init::export_cases(folder)?))
}

pub(super) fn init(starter: Starter, folder: &Path) -> Result<Exit, Error> {
    let (files, next) = init::write(starter, folder)?;
    let enter = if folder == Path::new(".") || matches!(starter, Starter::Adapter) {
        String::new()
    } else {
        format!("cd {} && ", folder.display())
    };
    output::print_lines(wrote(&files).chain([format!("next: {enter}{}", next.trim_end())]))
}

fn wrote(files: &[PathBuf]) -> impl Iterator<Item = String> {
    files.iter().map(|path| format!("wrote {}", path.strip_prefix(".").unwrap_or(path).display()))
}

pub(super) fn adapters(name: Option<&str>) -> Result<Exit, Error> {
    match name {
        Some(name) => output::print(adapters::shipped_named(name)?.text),
        None => output::print_lines(
            adapters::shipped().map(|adapter| format!("{:24}{}", adapter.name(), adapter.about)),
        ),
    }
}

pub(super) fn faults() -> Result<Exit, Error> {
    output::print_lines(
        CATALOGUE.iter().map(|fault| format!("{:20}{}", fault.id, fault.explanation)),
    )
}

pub(super) fn play(args: &Play) -> Result<Exit, Error> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let game = Game::with_size(args.size, seed)
        .map_err(|error| Error::Settings(format!("--size: {error}")))?;
    let mut game = if args.hex { game.into_hex() } else { game };
    if args.color_test {
        game.color_test()
            .map_err(|_| Error::Settings("--color-test needs a size of 4 or more".into()))?;
    }
    catch_interrupts()?;
    let game = play::run(game)?;
    output::print(&format!(
        "{game}score {}, {}, seed {seed}\n",
        game.score(),
        counted(game.moves() as usize, "move")
    ))
}
