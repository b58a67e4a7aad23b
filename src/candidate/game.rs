//! A Rust type with methods like [`Game`]'s as a candidate.

use super::{Answer, Candidate, Failure, Offer, Query, Question, RawBoard, Reply, Step, panic};
use crate::{
    Error,
    engine::{Board, Direction, Game},
    spec::Profile,
};

/// A game to grade through [`from_game`]. Three methods are required. Each of the others is checked
/// if you implement it, and reported as not offered if it is left to return `None`.
///
/// ```
/// use tilecheck::{Board, Direction, Playable, Settings};
///
/// struct Mine(Board);
///
/// impl Playable for Mine {
///     fn load(&mut self, board: &Board) {
///         self.0 = board.clone();
///     }
///     fn rows(&self) -> Vec<Vec<u64>> {
///         self.0.to_values()
///     }
///     fn shift(&mut self, direction: Direction) -> Option<bool> {
///         self.0 = self.0.shift(direction).board;
///         None
///     }
///     fn won(&mut self) -> Option<bool> {
///         Some(self.0.tiles().any(|tile| tile.value() >= 2048))
///     }
/// }
///
/// tilecheck::assert_conforms(tilecheck::from_game(Mine(Board::empty(4)?)), &Settings::classic());
/// # Ok::<(), tilecheck::BoardError>(())
/// ```
pub trait Playable {
    /// Replaces the board. The score and the move count may be kept or cleared. Keep the random
    /// source going: one that starts over puts each new tile in the same place.
    fn load(&mut self, board: &Board);

    /// The board as rows of numbers, with 0 for a blank.
    fn rows(&self) -> Vec<Vec<u64>>;

    /// Makes a move, and says whether anything moved if the game can tell.
    fn shift(&mut self, direction: Direction) -> Option<bool>;

    /// Adds one tile, and returns `Some(())`. The board has a blank.
    fn place_random(&mut self) -> Option<()> {
        None
    }

    /// The running score.
    fn score(&self) -> Option<i64> {
        None
    }

    /// How many shifts have moved something.
    fn moves(&self) -> Option<i64> {
        None
    }

    /// Whether no cell is blank.
    fn is_full(&mut self) -> Option<bool> {
        None
    }

    /// Whether there is a blank or a pair of equal neighbours. It must change nothing.
    fn has_moves_left(&mut self) -> Option<bool> {
        None
    }

    /// Whether some tile is 2048 or more, or has reached another [`goal`](Self::goal).
    fn won(&mut self) -> Option<bool> {
        None
    }

    /// Starts a new game, with at most two new tiles, and returns `Some(())`.
    fn reset(&mut self) -> Option<()> {
        None
    }

    /// Whether `shift` itself adds a tile after a move that changed the board.
    fn spawns_on_move(&self) -> bool {
        false
    }

    /// The sizes that `load` takes, if not all.
    fn sizes(&self) -> Option<Vec<usize>> {
        None
    }

    /// The largest tile that the game can hold, if there is one.
    fn max_tile(&self) -> Option<u64> {
        None
    }

    /// `rows`, without the numbers in between. Not part of the stable API.
    #[doc(hidden)]
    fn raw_board(&self) -> RawBoard {
        RawBoard::from_numbers(&self.rows())
    }

    /// The tile that wins, if it is not 2048.
    fn goal(&self) -> Option<u64> {
        None
    }

    /// Whether play stops at the goal. Then no move is asked on a won board.
    fn ends_at_win(&self) -> bool {
        false
    }

    /// The share of new tiles that are 4s, if it is not meant to be 0.1.
    fn fours(&self) -> Option<f64> {
        None
    }
}

/// A candidate from a whole game. See [`Playable`].
pub fn from_game(game: impl Playable) -> impl Candidate {
    Player { game, harmful: Vec::new() }
}

struct Player<G> {
    game: G,
    /// The queries that have panicked or changed the board. They would spoil a game.
    harmful: Vec<Query>,
}

impl<G: Playable> Player<G> {
    fn state(&self) -> Reply {
        let board = self.game.raw_board();
        Reply { score: self.game.score(), moves: self.game.moves(), ..Reply::board(board) }
    }

    fn state_in_play(&mut self) -> Reply {
        let mut state = self.state();
        if !self.harmful.contains(&Query::Won) {
            state.won = self.game.won();
        }
        if !self.harmful.contains(&Query::HasMovesLeft) {
            state.has_moves_left = self.game.has_moves_left();
        }
        state
    }

    /// `None` if the game lacks a method that the question needs.
    #[inline]
    fn reply(&mut self, question: Question<'_>) -> Option<Reply> {
        self.game.load(question.board());
        match question {
            Question::Move(_, direction) => {
                let before = self.game.score();
                let moved = self.game.shift(direction);
                let score = self.game.score().zip(before).map(|(now, then)| now.wrapping_sub(then));
                Some(Reply { score, moved, ..self.state() })
            }
            Question::Spawn(_) => {
                self.game.place_random()?;
                Some(self.state())
            }
            Question::Query(_, query) => {
                let answer = match query {
                    Query::IsFull => self.game.is_full()?,
                    Query::HasMovesLeft => self.game.has_moves_left()?,
                    Query::Won => self.game.won()?,
                };
                Some(Reply { answer: Some(answer), ..self.state() })
            }
            Question::Play(_, steps) => self.play(steps),
        }
    }

    fn play(&mut self, steps: &[Step]) -> Option<Reply> {
        let mut states = vec![self.state_in_play()];
        for step in steps {
            match *step {
                Step::Shift(direction) => drop(self.game.shift(direction)),
                // Wrong moves may have filled the board, and `place_random` is promised a blank.
                Step::Spawn if !self.game.rows().concat().contains(&0) => {}
                Step::Spawn => self.game.place_random()?,
                Step::Reset if self.game.reset().is_none() => break,
                Step::Reset => {}
            }
            states.push(self.state_in_play());
        }
        Some(Reply { states, ..Reply::default() })
    }

    /// A method that panics is there, and will get its verdict.
    fn offers(&mut self, question: Question<'_>) -> bool {
        let loads = panic::catch(|| {
            self.game.load(question.board());
            Ok(())
        });
        loads.is_ok() && panic::catch(|| Ok(self.reply(question))) != Ok(None)
    }

    /// A size that the game is sure to take: the one that it has now.
    fn safe_size(&self) -> Option<usize> {
        match panic::catch(|| Ok(self.game.rows().len())) {
            Ok(size @ 1..) => Some(size),
            _ => self.game.sizes()?.first().copied(),
        }
    }
}

impl<G: Playable> Candidate for Player<G> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let answer =
            panic::catch_in(question, || self.reply(question).map_or_else(panic::not_offered, Ok));
        if let Question::Query(board, query) = question {
            let after = answer.as_ref().ok().and_then(|reply| reply.board.as_ref()?.valid());
            if after != Some(board) && !self.harmful.contains(&query) {
                self.harmful.push(query);
            }
        }
        Ok(answer)
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        if profile == Profile::Exam {
            return Ok(Ok(Offer::default()));
        }
        let sample = self.safe_size().and_then(|size| Game::with_size(size, 0).ok());
        let sample = sample.unwrap_or_default();
        let board = sample.board();
        let queries = Query::ALL.into_iter().filter(|&q| self.offers(Question::Query(board, q)));
        let mut offer = Offer {
            queries: queries.collect(),
            spawn: self.offers(Question::Spawn(board)),
            play: true,
            spawns_on_move: self.game.spawns_on_move(),
            max_tile: self.game.max_tile(),
            sizes: self.game.sizes(),
            ends_at_win: self.game.ends_at_win(),
            ..Offer::default()
        };
        if let Some(tile) = self.game.goal() {
            offer.set_goal(tile)?;
        }
        if let Some(share) = self.game.fours() {
            offer.set_fours(share)?;
        }
        Ok(Ok(offer))
    }
}

impl Playable for Game {
    fn load(&mut self, board: &Board) {
        Game::load(self, board.clone());
    }

    fn rows(&self) -> Vec<Vec<u64>> {
        self.board().to_values()
    }

    fn raw_board(&self) -> RawBoard {
        self.board().clone().into()
    }

    fn shift(&mut self, direction: Direction) -> Option<bool> {
        Some(Game::shift(self, direction))
    }

    fn place_random(&mut self) -> Option<()> {
        Game::place_random(self).ok()
    }

    fn score(&self) -> Option<i64> {
        Game::score(self).try_into().ok()
    }

    fn moves(&self) -> Option<i64> {
        Game::moves(self).try_into().ok()
    }

    fn is_full(&mut self) -> Option<bool> {
        Some(Game::is_full(self))
    }

    fn has_moves_left(&mut self) -> Option<bool> {
        Some(Game::has_moves_left(self))
    }

    fn won(&mut self) -> Option<bool> {
        Some(Game::won(self))
    }

    fn reset(&mut self) -> Option<()> {
        Game::reset(self);
        Some(())
    }
}
