//! The commands that grade nothing.

use super::{
    Exit,
    args::Play,
    catch_interrupts, fresh_seed,
    init::{self, Starter},
    output, play,
};
use crate::{
    Board, Case, Direction, Error, FileError, Game, Notation,
    faults::CATALOGUE,
    text::{self, counted, printable},
};
use std::path::{Path, PathBuf};

const WRONG_CASES_SHOWN: usize = 20;
const BOARD_MIB: u64 = 1;

pub(super) fn check_cases(paths: &[PathBuf]) -> Result<Exit, Error> {
    let mut cases = if paths.is_empty() { Case::builtin().to_vec() } else { Vec::new() };
    for path in paths {
        cases.extend(Case::load(path)?);
    }
    let wrong: Vec<_> = cases.iter().filter_map(|case| Some((case, case.check().err()?))).collect();
    let shown = wrong.iter().take(WRONG_CASES_SHOWN).map(|(case, why)| {
        printable(
            format!("{}: the case {:?} is wrong: {why}", case.file().display(), case.name())
                .trim_end(),
        )
    });
    let tally =
        if wrong.is_empty() { "all right".into() } else { format!("{} wrong", wrong.len()) };
    output::print_lines(shown.chain([format!("{}, {tally}", counted(cases.len(), "case"))]))?;
    Ok(if wrong.is_empty() { Exit::Conforms } else { Exit::DoesNotConform })
}

pub(super) fn export_cases(folder: &Path) -> Result<Exit, Error> {
    output::print_lines(wrote(&init::export_cases(folder)?))
}

pub(super) fn init(starter: Starter, folder: &Path) -> Result<Exit, Error> {
    let (files, next) = init::write(starter, folder)?;
    let enter = if folder == Path::new(".") {
        String::new()
    } else {
        format!("cd {} && ", folder.display())
    };
    output::print_lines(wrote(&files).chain([format!("next: {enter}{}", next.trim_end())]))
}

fn wrote(files: &[PathBuf]) -> impl Iterator<Item = String> {
    files.iter().map(|path| format!("wrote {}", path.strip_prefix(".").unwrap_or(path).display()))
}

pub(super) fn faults() -> Result<Exit, Error> {
    output::print_lines(
        CATALOGUE.iter().map(|fault| format!("{:20}{}", fault.id, fault.explanation)),
    )
}

/// The board goes to stdout alone, so that moves can be chained with pipes.
pub(super) fn shift(direction: Direction) -> Result<Exit, Error> {
    let name = Path::new("stdin");
    let typed = text::board_lines(&text::read_from(std::io::stdin().lock(), name, BOARD_MIB)?);
    let board: Board =
        typed.parse().map_err(|error| FileError::new(name, error).at_cell(&typed, 0))?;
    let result = board.shift(direction);
    output::print(&result.board.to_text(if typed.contains(['x', 'X']) {
        Notation::Hex
    } else {
        Notation::Decimal
    }))?;
    output::note(&format!(
        "score {}, {}",
        result.score,
        if result.moved { "moved" } else { "nothing moved" }
    ));
    Ok(Exit::Conforms)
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
