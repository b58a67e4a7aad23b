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

    /// Whether some tile is 2048 or more.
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
}

/// A candidate from a whole game. See [`Playable`].
pub fn from_game(game: impl Playable) -> impl Candidate {
    Player(game)
}

struct Player<G>(G);

impl<G: Playable> Player<G> {
    fn state(&self) -> Reply {
        let board = RawBoard::from_numbers(&self.0.rows());
        Reply { score: self.0.score(), moves: self.0.moves(), ..Reply::board(board) }
    }

    fn query(&mut self, query: Query) -> Option<bool> {
        match query {
            Query::IsFull => self.0.is_full(),
            Query::HasMovesLeft => self.0.has_moves_left(),
            Query::Won => self.0.won(),
        }
    }

    /// `None` if the game lacks a method that the question needs.
    fn reply(&mut self, question: Question<'_>) -> Option<Reply> {
        self.0.load(question.board());
        Some(match question {
            Question::Move(_, direction) => {
                let before = self.0.score();
                let moved = self.0.shift(direction);
                let score = self.0.score().zip(before).map(|(now, then)| now.wrapping_sub(then));
                Reply { score, moved, ..self.state() }
            }
            Question::Spawn(_) => self.0.place_random().map(|()| self.state())?,
            Question::Query(_, query) => Reply { answer: Some(self.query(query)?), ..self.state() },
            Question::Play(_, steps) => {
                let mut states = vec![self.state()];
                for step in steps {
                    match *step {
                        Step::Shift(direction) => drop(self.0.shift(direction)),
                        Step::Spawn => self.0.place_random()?,
                        Step::Reset if self.0.reset().is_none() => break,
                        Step::Reset => {}
                    }
                    states.push(self.state());
                }
                Reply { states, ..Reply::default() }
            }
        })
    }

    /// A method that panics is there, and will get its verdict.
    fn offers(&mut self, question: Question<'_>) -> bool {
        let loads = panic::catch(|| {
            self.0.load(question.board());
            Ok(())
        });
        loads.is_ok() && panic::catch(|| Ok(self.reply(question))) != Ok(None)
    }
}

impl<G: Playable> Candidate for Player<G> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        Ok(panic::catch(|| self.reply(question).map_or_else(panic::not_offered, Ok)))
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        if profile == Profile::Exam {
            return Ok(Ok(Offer::default()));
        }
        // The methods are tried at a size that the game is sure to take: the one that it has now.
        let sizes = self.0.sizes();
        let own = panic::catch(|| Ok(self.0.rows().len())).ok().filter(|&size| size > 0);
        let size = own.or(sizes.as_ref().and_then(|sizes| sizes.first().copied())).unwrap_or(4);
        let game = Game::with_size(size, 0).unwrap_or_default();
        let board = game.board();
        let queries = Query::ALL.into_iter().filter(|&q| self.offers(Question::Query(board, q)));
        Ok(Ok(Offer {
            queries: queries.collect(),
            spawn: self.offers(Question::Spawn(board)),
            play: true,
            spawns_on_move: self.0.spawns_on_move(),
            max_tile: self.0.max_tile(),
            sizes,
            ..Offer::default()
        }))
    }
}

impl Playable for Game {
    fn load(&mut self, board: &Board) {
        Game::load(self, board.clone());
    }

    fn rows(&self) -> Vec<Vec<u64>> {
        self.board().to_values()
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
