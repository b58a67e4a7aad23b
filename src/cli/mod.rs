//! The `tilecheck` command: arguments, progress and exit codes. It is not part of the library's API.

mod args;
mod class;
mod destination;
mod earlier_report;
mod grading;
mod init;
mod one_board;
mod output;
mod play;
mod playtest;
mod process;
mod score;
mod tools;
mod utilities;

use crate::{Error, text::printable};
use args::{Cases, Cli, Command};
use clap::{CommandFactory, Parser};
use process::{Exit, catch_interrupts, fresh_seed};
use std::process::ExitCode;

/// Runs the command. This is the one place where an error becomes a message.
pub fn main() -> ExitCode {
    let exit = run(Cli::parse().command).unwrap_or_else(|error| {
        output::note(&format!("error: {}", printable(error.to_string().trim_end())));
        if matches!(error, Error::Interrupted) { Exit::Interrupted } else { Exit::Fault }
    });
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit, Error> {
    match command {
        Command::Grade(grade) => grading::grade(&grade),
        Command::Fuzz(fuzz) => grading::fuzz(&fuzz),
        Command::Playtest(playtest) => playtest::playtest(&playtest),
        Command::Class(class) => class::class(&class),
        Command::Cases(Cases::Check { paths }) => utilities::check_cases(&paths),
        Command::Cases(Cases::Export { dir }) => utilities::export_cases(&dir),
        Command::Cases(Cases::Score(args)) => score::score(&args),
        Command::Adapters { name } => utilities::adapters(name.as_deref()),
        Command::Faults => utilities::faults(),
        Command::Move(args) => one_board::run(&args),
        Command::Play(play) => utilities::play(&play),
        Command::Init { kind, dir } => utilities::init(kind, &dir),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilecheck", &mut script);
            output::print(&String::from_utf8_lossy(&script))
        }
    }
}
