//! `move`: one board from stdin, put to the reference or to a submission.

use super::{Exit, args, catch_interrupts, output, tools::tools};
use crate::{
    Board, Error, FileError, Notation, Position, Report, Settings,
    grade::appeal::{Ruling, appeal},
    report::text::{self as text_report, Colour},
    submission::{Program, Sandbox},
    text,
};
use std::path::Path;

const BOARD_MIB: u64 = 1;

pub(super) fn run(args: &args::Move) -> Result<Exit, Error> {
    let name = Path::new("stdin");
    let typed = text::board_lines(&text::read_from(std::io::stdin().lock(), name, BOARD_MIB)?);
    let board: Board = typed.parse().map_err(|error| {
        FileError::new(name, &error).at_cell(text::Position::of_cell(&typed, &error))
    })?;
    let notation = if typed.contains(['x', 'X']) { Notation::Hex } else { Notation::Decimal };
    let position = Position { board, direction: args.direction };
    match &args.with {
        None => by_the_reference(&position, notation),
        Some(path) => by_a_submission(&position, notation, path, args),
    }
}

/// The board goes to stdout alone, so that moves can be chained with pipes.
fn by_the_reference(position: &Position, notation: Notation) -> Result<Exit, Error> {
    let result = position.board.shift(position.direction);
    output::print(&result.board.to_text(notation))?;
    let moved = if result.moved { "moved" } else { "nothing moved" };
    output::note(&format!("score {}, {moved}", result.score));
    Ok(Exit::Conforms)
}

fn by_a_submission(
    position: &Position,
    notation: Notation,
    path: &Path,
    args: &args::Move,
) -> Result<Exit, Error> {
    let mut settings = Settings::new(args.profile).sizes([position.board.size()]);
    settings.max_tile = args.max_tile.map(|tile| tile.value());
    let tools = tools(&args.running, Sandbox::CompiledOnly)?;
    catch_interrupts()?;
    let mut program = Program::file(&tools, path, None, &settings)?;
    match appeal(&mut program, &settings, position)? {
        Ruling::Right(answer) => {
            output::print(
                &answer.valid().map(|board| board.to_text(notation)).unwrap_or_default(),
            )?;
            output::note("the answer is right");
            Ok(Exit::Conforms)
        }
        Ruling::Wrong(mut report) => {
            program.describe_in(&mut report)?;
            output::print(&explanation(&report))?;
            Ok(Exit::DoesNotConform)
        }
    }
}

/// A report's findings, without the marks that one board cannot give.
fn explanation(report: &Report) -> String {
    let colour = if output::wants_colour() { Colour::On } else { Colour::Off };
    let mut parts = Vec::new();
    if let Some(messages) = &report.build_messages {
        parts.push(format!("it does not build or load:\n\n{}\n", text::printable(messages)));
    }
    if !report.compiler_warnings.is_empty() {
        let line = |warning: &String| format!("compiler warning: {}\n", text::printable(warning));
        parts.push(report.compiler_warnings.iter().map(line).collect());
    }
    parts.extend(
        report
            .findings
            .iter()
            .map(|finding| text_report::without_marks(finding, report.profile, colour)),
    );
    parts.join("\n")
}
