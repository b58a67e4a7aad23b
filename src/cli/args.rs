//! The command line, as clap reads it.

use super::init::Starter;
use crate::{
    Direction, Profile, Settings, Tile, class::Shard, playtest::Keys, report::feedback::Feedback,
    spec::sizes,
};
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::{ffi::OsString, num::NonZeroUsize, path::PathBuf, time::Duration};

/// A conformance harness, fuzzer and grader for the rules of 2048
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 conforms; 1 does not; 2 bad usage, a malformed file, or a fault of tilecheck or its machine."
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Mark one implementation, and show its mistakes
    #[command(
        after_help = "Examples:\n  tilecheck grade game.h\n  tilecheck grade engine.py --profile classic\n  tilecheck grade --profile classic -- ./my-adapter\n  tilecheck grade --builtin far-pair"
    )]
    Grade(Grade),
    /// Check a finished game, in a page or a terminal, by playing it
    #[command(
        after_help = "Examples:\n  tilecheck playtest index.html\n  tilecheck playtest http://localhost:5173\n  tilecheck playtest -- python3 game.py\n\nExit codes: 0 right in all that was seen; 1 wrong; 2 it could not be read."
    )]
    Playtest(Playtest),
    /// Hunt for wrong answers for a while, and save each as a case
    #[command(after_help = "Example:\n  tilecheck fuzz engine.js --profile classic --time 30s")]
    Fuzz(Fuzz),
    /// Mark every submission in a folder or a zip
    #[command(
        after_help = "Example:\n  tilecheck class submissions.zip --out marks --gradebook export.csv"
    )]
    Class(Class),
    /// Check, score or export case files
    #[command(subcommand, after_help = "Example:\n  tilecheck cases check my-cases.yaml")]
    Cases(Cases),
    /// List the mistakes that tilecheck can name
    #[command(after_help = "Example:\n  tilecheck faults | grep merge")]
    Faults,
    /// List the shipped adapters, or print one
    #[command(after_help = "Example:\n  tilecheck adapters python-directions > course.py")]
    Adapters {
        /// The one to print, for you to edit and give to --adapter
        name: Option<String>,
    },
    /// Move the board on stdin and print the result, or ask a submission for that move
    #[command(
        after_help = "Examples:\n  echo '2 2 4 / . . . / . 8 .' | tilecheck move left\n  echo '0x2 0x2 0x2 / . . . / . . .' | tilecheck move right --with game.h"
    )]
    Move(Move),
    /// Play the game in the terminal
    #[command(after_help = "Example:\n  tilecheck play --size 5 --hex")]
    Play(Play),
    /// Write starter files; none is ever overwritten
    #[command(after_help = "Example:\n  tilecheck init python")]
    Init {
        kind: Starter,
        /// Where to write them; for `adapter`, the submission that it is for
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  tilecheck completions bash > ~/.local/share/bash-completion/completions/tilecheck"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub(super) enum Cases {
    /// Are these cases well formed, and right?
    #[command(after_help = "Example:\n  tilecheck cases check my-cases.yaml more-cases/")]
    Check {
        /// Files or folders [default: the built-in cases]
        paths: Vec<PathBuf>,
    },
    /// Which known faults would these cases catch?
    #[command(after_help = "Example:\n  tilecheck cases score my-cases.yaml --profile classic")]
    Score(Score),
    /// Write the built-in cases to a folder
    #[command(after_help = "Example:\n  tilecheck cases export spec-cases")]
    Export { dir: PathBuf },
}

#[derive(Args)]
pub(super) struct Boards {
    /// The version of the rules
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub profile: Profile,
    /// Board sizes, such as 4 or 3-6 [default: 3-20 for exam, 4 for classic]
    #[arg(long, value_parser = sizes::parse)]
    pub sizes: Option<std::vec::Vec<usize>>,
    /// The largest tile to hold or make [default: 0x400 for exam, 32768 for classic]
    #[arg(long, value_name = "N")]
    pub max_tile: Option<Tile>,
}

impl Boards {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::new(self.profile);
        settings.sizes.clone_from(&self.sizes);
        settings.max_tile = self.max_tile.map(Tile::value);
        settings
    }
}

#[derive(Args)]
pub(super) struct Score {
    /// Files or folders [default: the built-in cases]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub boards: Boards,
    /// How to write the result
    #[arg(long, value_enum, default_value_t = ScoreFormat::Text, ignore_case = true)]
    pub format: ScoreFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ScoreFormat {
    Text,
    Json,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub(super) struct Target {
    /// A file in C++, C, Python, JavaScript, Rust, Java or Go, or a folder or zip with one in it
    #[arg(value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// `reference`, or an engine with one of the faults that `tilecheck faults` lists
    #[arg(long, value_name = "NAME", conflicts_with = "adapter")]
    pub builtin: Option<String>,
    /// A program that speaks the line protocol
    #[arg(last = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
#[command(next_help_heading = "What to check")]
pub(super) struct Rules {
    #[command(flatten)]
    pub boards: Boards,
    /// Chooses the random boards [default: 0; for fuzz, a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Ask every line over a blank and three values up to this length (6 to 16)
    #[arg(long, value_name = "N", default_value_t = 6)]
    pub exhaustive: usize,
    /// For slow engines: do not ask every line with every tile at sizes up to 4
    #[arg(long)]
    pub quick: bool,
    /// Also merge two of the largest tile; no board holds what that makes
    #[arg(long)]
    pub merge_largest: bool,
    /// Add the cases in this file or folder (may be repeated)
    #[arg(long, value_name = "PATH")]
    pub cases: Vec<PathBuf>,
    /// Weights, total and sizes; `tilecheck init rubric` writes one
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// Only the groups that match, such as triple, left/4 or 'merge/*/up' (may be repeated)
    #[arg(long, value_name = "PATTERN")]
    pub only: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Building and running")]
pub(super) struct Running {
    /// Flags for $CXX or $CC, after the defaults (-std=c++20 or gnu17, and -O0)
    #[arg(long, alias = "cflags", value_name = "FLAGS", allow_hyphen_values = true, value_parser = shell_words)]
    pub cxxflags: Option<std::vec::Vec<String>>,
    /// Grade through this adapter: your own file, or one that `tilecheck adapters` lists
    #[arg(long, value_name = "FILE|NAME")]
    pub adapter: Option<PathBuf>,
    /// The file to take when several in a submission define the function
    #[arg(long, value_name = "NAME")]
    pub file: Option<String>,
    /// Confine scripts and commands too, as compiled languages, folders, archives and classes are by default
    #[arg(long)]
    pub sandbox: bool,
    /// Like --sandbox, and refuse to run unless Landlock and seccomp work
    #[arg(long)]
    pub require_sandbox: bool,
    /// Run the submission unconfined, with time limits only; the search for its move is still confined
    #[arg(long, conflicts_with_all = ["sandbox", "require_sandbox"])]
    pub no_sandbox: bool,
}

#[derive(Args)]
#[command(next_help_heading = "The report")]
pub(super) struct Reporting {
    /// How to write it
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    pub format: Format,
    /// Write it here, not to stdout; only an earlier report is replaced
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How much it shows
    #[arg(long, value_enum, default_value_t = Feedback::Full)]
    pub feedback: Feedback,
    /// Exit 0 if exactly the groups listed in this file fail
    #[arg(long, value_name = "FILE")]
    pub known_failures: Option<PathBuf>,
    #[command(flatten)]
    pub repairing: Repairing,
}

#[derive(Args)]
pub(super) struct Repairing {
    /// Show the student the edit that makes every board right, and not only its line
    #[arg(long)]
    pub show_repair: bool,
    /// Do not search for such an edit
    #[arg(long, conflicts_with = "show_repair")]
    pub no_repair: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Junit,
    Html,
    Gradescope,
    KnownFailures,
}

#[derive(Args)]
pub(super) struct Grade {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reporting: Reporting,
}

#[derive(Args)]
pub(super) struct Playtest {
    /// A web game, which is played in Chromium or Chrome
    #[arg(
        value_name = "PAGE|FOLDER|URL",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    pub page: Option<PathBuf>,
    /// A game for the terminal
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// The keys for up, left, down and right, such as wasd or up,left,down,right [default: found by trying]
    #[arg(long, value_parser = Keys::parse)]
    pub keys: Option<Keys>,
    /// What to type before the game begins; \n is Enter
    #[arg(long, value_name = "TEXT")]
    pub opening: Option<String>,
    /// Let a page load from other hosts
    #[arg(long, conflicts_with = "command")]
    pub allow_network: bool,
    /// The share of new tiles that are meant to be 4s
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    pub fours: f64,
    /// Chooses the moves, and a page's random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How to write the report; for a page, html has pictures of the screen
    #[arg(long, value_enum, default_value_t = PlaytestFormat::Text, ignore_case = true)]
    pub format: PlaytestFormat,
    /// Write it here, not to stdout; only an earlier report is replaced
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum PlaytestFormat {
    Text,
    Json,
    Html,
}

#[derive(Args)]
pub(super) struct Fuzz {
    /// How long to hunt, such as 30s or 5m; Ctrl-C ends the hunt early
    #[arg(long, default_value = "30s", value_parser = duration)]
    pub time: Duration,
    /// Let libFuzzer find boards that reach each branch of a C or C++ file; needs clang
    #[arg(long)]
    pub guided: bool,
    /// Where to save the failures, as cases for `grade --cases`
    #[arg(long, value_name = "DIR", default_value = "tilecheck-found")]
    pub out: PathBuf,
    #[command(flatten)]
    pub grade: Grade,
}

#[derive(Args)]
pub(super) struct Class {
    /// A folder of files, a folder for each student, or a Canvas or Moodle download
    #[arg(value_name = "DIR|ZIP")]
    pub input: PathBuf,
    /// Where to keep results and write marks.csv, index.html and feedback
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// How many folders down the students are [default: below any wrapping folders]
    #[arg(long, value_name = "N")]
    pub depth: Option<usize>,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Grade only the Kth of N shares; a last run without --shard writes the summary
    #[arg(long, value_name = "K/N", value_parser = shard)]
    pub shard: Option<Shard>,
    /// A Canvas gradebook or Moodle grading worksheet, to fill in as OUT/gradebook.csv
    #[arg(long, value_name = "EXPORT.csv")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks, if it has several: its heading, or a part of that
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub column: Option<String>,
    /// Also fill a Moodle worksheet's column of comments, which may have another heading
    #[arg(
        long,
        value_name = "HEADING",
        requires = "gradebook",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "Feedback comments"
    )]
    pub comments: Option<String>,
    /// Your decisions: a CSV with `submission`, and any of `mark`, `change` (-5 or -10%), `file` (a mended copy) and `note`
    #[arg(long, value_name = "FILE.csv")]
    pub adjust: Option<PathBuf>,
    /// Take back the adjustments of an earlier run in --out
    #[arg(long, conflicts_with = "adjust")]
    pub no_adjust: bool,
    /// How much the feedback pages show
    #[arg(long, value_enum, default_value_t = Feedback::Full)]
    pub feedback: Feedback,
    #[command(flatten)]
    pub repairing: Repairing,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub(super) struct Move {
    /// left, right, up or down
    pub direction: Direction,
    /// Ask this submission, and explain its answer if it is wrong (exit 1)
    #[arg(long, value_name = "FILE")]
    pub with: Option<PathBuf>,
    /// The version of the rules that the submission is written for
    #[arg(long, value_enum, default_value_t, ignore_case = true, requires = "with")]
    pub profile: Profile,
    /// The largest tile to hold or make [default: 0x400 for exam, 32768 for classic]
    #[arg(long, value_name = "N", requires = "with")]
    pub max_tile: Option<Tile>,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub(super) struct Play {
    /// The side of the board, 2 to 32
    #[arg(long, value_name = "N", default_value_t = 4)]
    pub size: usize,
    /// Play the same game again [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start with one of each tile from 2 to 8192
    #[arg(long)]
    pub color_test: bool,
    /// The 0x800 game: new tiles are 0x1 or 0x2
    #[arg(long)]
    pub hex: bool,
}

fn shell_words(text: &str) -> Result<Vec<String>, &'static str> {
    shlex::split(text).ok_or("a quote is not closed")
}

fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
    match numbers {
        Some((number, count)) if (1..=count).contains(&number) => Ok(Shard { number, count }),
        _ => Err("expected K/N, with K from 1 to N"),
    }
}
