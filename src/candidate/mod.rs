//! The one trait through which anything is graded, and the adapters that implement it.
//!
//! Most engines need only [`from_grid`], [`from_exponents`], [`from_bitboard`] or [`from_game`].
//! Implement [`Candidate`] yourself for anything else:
//!
//! ```
//! use tilecheck::candidate::{Answer, Candidate, Failure, Question, Reply};
//!
//! struct Mine;
//!
//! impl Candidate for Mine {
//!     fn ask(&mut self, question: Question<'_>) -> Result<Answer, tilecheck::Error> {
//!         Ok(match question {
//!             Question::Move(board, direction) => Ok(Reply::board(board.shift(direction).board)),
//!             _ => Err(Failure::crash("only moves are offered")),
//!         })
//!     }
//! }
//!
//! tilecheck::assert_conforms(Mine, &tilecheck::Settings::classic());
//! ```

mod failure;
mod function;
mod game;
mod grid;
pub(crate) mod interrupt;
pub(crate) mod panic;
pub(crate) mod player;
#[cfg(any(feature = "cli", feature = "arbitrary"))]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a fuzz target only reads replies"))]
pub(crate) mod protocol;
mod raw;
#[cfg(feature = "cli")]
mod search;
mod serve;
mod time_policy;

pub use crate::spec::cases::Query;
pub use failure::Failure;
#[doc(hidden)]
pub use function::__as_array;
pub use function::{
    from_bitboard, from_board, from_exponents, from_grid, from_numbers, from_strings,
};
pub use game::{Playable, from_game, from_play};
pub use grid::{Bitboard, Grid, GridCell, Number, Returned};
#[cfg(feature = "arbitrary")]
#[doc(hidden)]
pub use protocol::__read_reply;
pub use raw::RawBoard;
pub use serve::serve;

pub(crate) use failure::{FailureKind, Location, Untried};
pub(crate) use raw::{MISSPELT, Misspelt};
#[cfg(feature = "cli")]
pub(crate) use search::Search;
pub(crate) use time_policy::TimePolicy;

use crate::{
    Error,
    engine::{Board, Direction},
    spec::{Goal, Profile, Share},
};

/// An implementation of the rules, under test.
///
/// Its crash, hang or nonsense is an [`Answer`]. An [`Error`] means that tilecheck failed.
pub trait Candidate {
    /// Answers one question. Only moves, and what [`start`](Self::start) offered, are asked.
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error>;

    /// Gets ready, and says what is on offer. A [`Failure`] here is reported as `build-error`.
    fn start(&mut self, _profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        Ok(Ok(Offer::default()))
    }

    /// Forgets all earlier questions, if that can be done, and says whether it was.
    fn restart(&mut self) -> bool {
        false
    }
}

/// A candidate as grading sees it, with what only tilecheck's own child processes can do.
pub(crate) trait Examinee: Candidate {
    /// These are the next questions, in order, so a process may be sent them all at once. Any other
    /// call, or an answer that is a failure, voids the rest.
    fn foresee(&mut self, _questions: &[Question<'_>]) {}

    /// Boards that reach different parts of its own code.
    #[cfg(feature = "cli")]
    fn explore(&mut self, _search: &Search) -> Result<Vec<Board>, Error> {
        Err(Search::unsupported())
    }
}

impl Examinee for &mut (dyn Candidate + '_) {}

impl<C: Candidate + ?Sized> Candidate for &mut C {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        C::ask(self, question)
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        C::start(self, profile)
    }

    fn restart(&mut self) -> bool {
        C::restart(self)
    }
}

impl<C: Candidate + ?Sized> Candidate for Box<C> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        C::ask(self, question)
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        C::start(self, profile)
    }

    fn restart(&mut self) -> bool {
        C::restart(self)
    }
}

/// What a candidate can do besides the move. The exam profile takes no notice of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The sizes that it handles, if not all.
    pub sizes: Option<Vec<usize>>,
    /// The largest tile that it can hold, if there is one.
    pub max_tile: Option<u64>,
    /// It adds a tile as part of each move that changes the board.
    pub spawns_on_move: bool,
    /// It answers [`Question::Spawn`].
    pub spawn: bool,
    /// The [`Question::Query`]s that it answers.
    pub queries: Vec<Query>,
    /// It answers [`Question::Play`].
    pub play: bool,
    /// It answers [`Question::Resume`] too.
    pub resume: bool,
    /// Play stops at the goal: it need not move, or add a tile, once the board is won.
    pub ends_at_win: bool,
    /// It answers nothing but [`Question::Resume`].
    pub(crate) cannot_load: bool,
    /// The tile that wins, if it is not 2048.
    pub(crate) goal: Option<Goal>,
    /// The share of new tiles that are 4s, if it is not meant to be one in ten.
    pub(crate) fours: Option<Share>,
    /// The declarations are an adapter's, and not the submission's own.
    pub(crate) is_from_adapter: bool,
    /// Things that the reader of the report should know.
    pub(crate) warnings: Vec<String>,
}

impl Offer {
    /// Declares the tile that wins the game: a power of two from 32 up. The default is 2048.
    pub fn set_goal(&mut self, tile: u64) -> Result<(), Error> {
        self.goal = Some(Goal::new(tile).map_err(Error::Settings)?);
        Ok(())
    }

    /// Declares the share of new tiles that are 4s, from 0 to 1. The default is 0.1.
    pub fn set_fours(&mut self, share: f64) -> Result<(), Error> {
        self.fours = Some(Share::new(share).map_err(Error::Settings)?);
        Ok(())
    }
}

/// One thing to ask. Each but [`Resume`](Self::Resume) stands alone.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Question<'a> {
    /// Make a move. The reply has `board`, and may have `score` and `moved`.
    Move(&'a Board, Direction),
    /// Add one tile. The reply has `board`.
    Spawn(&'a Board),
    /// Say yes or no. The reply has `answer`, and may have `board`, which must be unchanged.
    Query(&'a Board, Query),
    /// Load the board and take the steps. The reply has `states`: one after loading, and one after
    /// each step. A state has `board`, and may have `score` (the running one), `moved`, `moves`,
    /// `won`, `has_moves_left` and `is_full`.
    Play(&'a Board, &'a [Step]),
    /// Take one more step in the game of the last question, which left this board. The reply is the
    /// state after it. One with no `board` ends the game, as when there is no reset.
    Resume(&'a Board, Step),
}

impl<'a> Question<'a> {
    pub(crate) fn board(self) -> &'a Board {
        match self {
            Self::Move(board, _) | Self::Spawn(board) => board,
            Self::Query(board, _) | Self::Play(board, _) | Self::Resume(board, _) => board,
        }
    }

    /// The protocol's name for it.
    #[cfg(any(feature = "cli", feature = "arbitrary"))]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Move(..) => "move",
            Self::Spawn(_) => "spawn",
            Self::Query(_, query) => query.name(),
            Self::Play(..) => "play",
            Self::Resume(..) => "resume",
        }
    }
}

/// One step of a [`Question::Play`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Make a move.
    Shift(Direction),
    /// Add one tile. It is asked only of a candidate that offers [`Question::Spawn`].
    Spawn,
    /// Start a new game. A candidate that cannot do so ends its list of states here.
    Reset,
}

impl Step {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Step::Shift(direction) => direction.name(),
            Step::Spawn => "spawn",
            Step::Reset => "reset",
        }
    }
}

/// What came back: a reply, or the reason why there was none.
pub type Answer = Result<Reply, Failure>;

/// A candidate's reply, unchecked. Each [`Question`] says which fields it needs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reply {
    /// The board afterwards.
    pub board: Option<RawBoard>,
    /// The score of the move, or in a state, of the game so far.
    pub score: Option<i64>,
    /// Whether the move changed the board.
    pub moved: Option<bool>,
    /// The answer to a query.
    pub answer: Option<bool>,
    /// In a state, how many moves have changed the board.
    pub moves: Option<i64>,
    /// In a state, whether the game is won.
    pub won: Option<bool>,
    /// In a state, whether the game can go on.
    pub has_moves_left: Option<bool>,
    /// In a state, whether no cell is blank.
    pub is_full: Option<bool>,
    /// The states of a game.
    pub states: Vec<Reply>,
    /// An excerpt of what the candidate printed meanwhile.
    pub output: String,
}

impl Reply {
    /// A reply that holds a board and nothing else.
    pub fn board(board: impl Into<RawBoard>) -> Reply {
        Reply { board: Some(board.into()), ..Reply::default() }
    }

    /// What a state says in answer to a query, if anything.
    pub(crate) fn said(&self, query: Query) -> Option<bool> {
        match query {
            Query::Won => self.won,
            Query::HasMovesLeft => self.has_moves_left,
            Query::IsFull => self.is_full,
        }
    }
}
