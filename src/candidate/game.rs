//! A Rust type with methods like [`Game`]'s as a candidate.

use super::{
    Answer, Candidate, Failure, Offer, Query, Question, RawBoard, panic,
    player::{Controls, Player},
};
use crate::{
    Error,
    engine::{Board, Direction, Game},
    spec::Profile,
};

/// A game to grade through [`from_game`], which needs `load`, `rows` and `shift`. Each of the others is checked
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
    ///
    /// A game that has no way to do this leaves it out, and goes through [`from_play`].
    fn load(&mut self, _board: &Board) {
        panic!("this game has no `load`: write one, or use `from_play`");
    }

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
    InProcess { game: Methods(game), player: Player::default(), can_load: true }
}

/// A candidate from a game that cannot be loaded, but has a [`reset`](Playable::reset). It is
/// checked by play alone: on the boards that come up, and with no search for a smaller one.
pub fn from_play(game: impl Playable) -> impl Candidate {
    InProcess { game: Methods(game), player: Player::default(), can_load: false }
}

struct Methods<G>(G);

impl<G: Playable> Controls for Methods<G> {
    fn load(&mut self, board: &Board) {
        self.0.load(board);
    }

    fn shift(&mut self, direction: Direction) -> (Option<i64>, Option<bool>) {
        (None, self.0.shift(direction))
    }

    fn spawn(&mut self) -> Option<()> {
        self.0.place_random()
    }

    fn reset(&mut self) -> Option<()> {
        self.0.reset()
    }

    fn board(&mut self) -> RawBoard {
        RawBoard::from_numbers(&self.0.rows())
    }

    fn score(&mut self) -> Option<i64> {
        self.0.score()
    }

    fn moves(&mut self) -> Option<i64> {
        self.0.moves()
    }

    fn answer(&mut self, query: Query) -> Option<bool> {
        match query {
            Query::IsFull => self.0.is_full(),
            Query::HasMovesLeft => self.0.has_moves_left(),
            Query::Won => self.0.won(),
        }
    }

    fn is_known_to_be_full(&mut self) -> bool {
        !self.0.rows().iter().any(|row| row.contains(&0))
    }
}

struct InProcess<G> {
    game: Methods<G>,
    player: Player,
    can_load: bool,
}

impl<G: Playable> InProcess<G> {
    /// A method that panics is there, and will get its verdict.
    fn offers(&mut self, question: Question<'_>) -> bool {
        if !self.can_load {
            // A new game has room for a tile. Queries are asked only in play.
            let spawns = || Ok(self.game.reset().and_then(|()| self.game.spawn()));
            return matches!(question, Question::Spawn(_)) && panic::catch(spawns) != Ok(None);
        }
        let loads = panic::catch(|| {
            self.game.load(question.board());
            Ok(())
        });
        loads.is_ok()
            && panic::catch(|| Ok(self.player.reply(&mut self.game, question))) != Ok(None)
    }

    /// A size that the game is sure to take: the one that it has now.
    fn safe_size(&self) -> Option<usize> {
        match panic::catch(|| Ok(self.game.0.rows().len())) {
            Ok(size @ 1..) => Some(size),
            _ => self.game.0.sizes()?.first().copied(),
        }
    }
}

impl<G: Playable> Candidate for InProcess<G> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let answer = panic::catch_in(question, || {
            self.player.reply(&mut self.game, question).map_or_else(panic::not_offered, Ok)
        });
        self.player.learn(question, &answer);
        Ok(answer)
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        if profile == Profile::Exam && !self.can_load {
            let cause = "the exam loads each board; use `Settings::classic()`";
            return Err(Error::Settings(cause.into()));
        } else if profile == Profile::Exam {
            return Ok(Ok(Offer::default()));
        }
        let size = self.safe_size().filter(|&size| Board::empty(size).is_ok()).unwrap_or(4);
        let board = &Board::opening(size);
        let queries = Query::ALL.into_iter().filter(|&q| self.offers(Question::Query(board, q)));
        let mut offer = Offer {
            queries: queries.collect(),
            spawn: self.offers(Question::Spawn(board)),
            play: true,
            resume: true,
            cannot_load: !self.can_load,
            spawns_on_move: self.game.0.spawns_on_move(),
            max_tile: self.game.0.max_tile(),
            sizes: if self.can_load { self.game.0.sizes() } else { Some(vec![size]) },
            ends_at_win: self.game.0.ends_at_win(),
            ..Offer::default()
        };
        if let Some(tile) = self.game.0.goal() {
            offer.set_goal(tile)?;
        }
        if let Some(share) = self.game.0.fours() {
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
