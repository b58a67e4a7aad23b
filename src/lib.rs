//! A conformance harness, fuzzer and grader for the rules of 2048.
//!
//! Turn your move into a [`Candidate`], and assert in a test that it conforms:
//!
//! ```
//! use tilecheck::{Board, Direction, Settings};
//!
//! fn my_move(grid: &mut Vec<Vec<u64>>, direction: Direction) {
//!     *grid = Board::from_values(grid).unwrap().shift(direction).board.to_values();
//! }
//!
//! tilecheck::assert_conforms(tilecheck::from_numbers(my_move), &Settings::classic());
//! ```
//!
//! Or [`grade`] it, and read the mark and the mistakes from the [`Report`]:
//!
//! ```
//! use tilecheck::{Board, Settings};
//!
//! let settings = Settings::exam().sizes(3..=4);
//! let report = tilecheck::grade(tilecheck::from_board(Board::slide), &settings)?;
//! assert_eq!(report.mark(), 70.0);
//! assert!(report.faults().eq(["no-merge"]));
//! # Ok::<(), tilecheck::Error>(())
//! ```
//!
//! [`Board`] and [`Game`] are the reference engine, [`Case`] reads case files, and [`invariant`]
//! holds checks that need no reference. [`from_grid`], [`from_exponents`], [`from_bitboard`] and
//! [`from_exam!`] take engines of other shapes. `run_cases` makes each spec case a named test,
//! [`transcript`] is for snapshots, and [`check_move`], [`check_game`], [`assert_move`] and
//! [`assert_game`] are for property tests and fuzz targets. [`serve`] lets the command grade a whole crate.
//!
//! | feature | adds |
//! |---|---|
//! | `cli` (default) | the `tilecheck` command; turn it off for a light dev-dependency |
//! | `harness` (default) | `run_cases` |
//! | `arbitrary` | `Arbitrary` for [`Position`], [`Script`], [`Board`] and [`Direction`] |
//! | `proptest` | the `strategies` module |

pub mod candidate;
#[cfg(feature = "cli")]
mod class;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod error;
mod faults;
mod generate;
mod grade;
#[cfg(feature = "cli")]
mod playtest;
#[cfg(feature = "cli")]
mod repair;
mod report;
#[cfg(feature = "cli")]
mod sandbox;
mod spec;
#[cfg(feature = "cli")]
mod submission;
mod testing;
mod text;

pub use candidate::{
    Candidate, Playable, from_bitboard, from_board, from_exponents, from_game, from_grid,
    from_numbers, from_play, from_strings, serve,
};
pub use engine::{
    Board, BoardError, Direction, DirectionError, Game, Moved, NoRoom, Notation, Tile, TileError,
};
pub use error::Error;
pub use generate::Position;
pub use grade::{Settings, grade};
pub use report::{Finding, Report, Status};
pub use spec::{Case, Profile, Rubric, Script, cases::WrongCase, invariant};
#[cfg(feature = "harness")]
pub use testing::run_cases;
#[cfg(feature = "proptest")]
pub use testing::strategies;
pub use testing::{
    Mismatch, assert_conforms, assert_game, assert_invariants, assert_move, check_game,
    check_invariants, check_move, transcript,
};
pub use text::FileError;
