//! Answers questions by working a game's controls. Every game is played by this code, be it a Rust
//! value or an object in another process.

use super::{Answer, Query, Question, RawBoard, Reply, Step};
use crate::engine::{Board, Direction};

/// A game. `None` means that it lacks that part.
pub(crate) trait Controls {
    fn load(&mut self, board: &Board);
    /// Gives the score and whether it moved, as far as the move itself says.
    fn shift(&mut self, direction: Direction) -> (Option<i64>, Option<bool>);
    fn spawn(&mut self) -> Option<()>;
    fn reset(&mut self) -> Option<()>;
    fn board(&mut self) -> RawBoard;
    fn score(&mut self) -> Option<i64>;
    fn moves(&mut self) -> Option<i64>;
    fn answer(&mut self, query: Query) -> Option<bool>;

    /// Wrong moves may have filled the board, and a spawn is promised a blank.
    fn is_known_to_be_full(&mut self) -> bool {
        false
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    /// The queries that have broken down or changed the board. They would spoil a game.
    harmful: Vec<Query>,
}

impl Player {
    /// `None` if the game lacks a part that the question needs.
    #[inline]
    pub fn reply(&self, game: &mut impl Controls, question: Question<'_>) -> Option<Reply> {
        if !matches!(question, Question::Resume(..)) {
            game.load(question.board());
        }
        match question {
            Question::Move(_, direction) => {
                let before = game.score();
                let (returned, moved) = game.shift(direction);
                let gain = game.score().map(|now| now.wrapping_sub(before.unwrap_or(0)));
                Some(Reply { score: gain.or(returned), moved, ..Reply::board(game.board()) })
            }
            Question::Spawn(_) => {
                game.spawn()?;
                Some(Reply::board(game.board()))
            }
            Question::Query(_, query) => {
                let answer = Some(game.answer(query)?);
                Some(Reply { answer, ..Reply::board(game.board()) })
            }
            Question::Play(_, steps) => {
                let mut states = vec![self.state(game)];
                states.extend(steps.iter().map_while(|&step| self.step(game, step)));
                Some(Reply { states, ..Reply::default() })
            }
            Question::Resume(_, step) => Some(self.step(game, step).unwrap_or_default()),
        }
    }

    /// Takes note of what a game's answer shows about its queries.
    pub fn learn(&mut self, question: Question<'_>, answer: &Answer) {
        if let Question::Query(board, query) = question {
            let after = answer.as_ref().ok().and_then(|reply| reply.board.as_ref()?.valid());
            if after != Some(board) && !self.harmful.contains(&query) {
                self.harmful.push(query);
            }
        }
    }

    /// The state after it. `None` if the game lacks that part.
    fn step(&self, game: &mut impl Controls, step: Step) -> Option<Reply> {
        let mut moved = None;
        match step {
            Step::Shift(direction) => moved = game.shift(direction).1,
            Step::Spawn if game.is_known_to_be_full() => {}
            Step::Spawn => game.spawn()?,
            Step::Reset => game.reset()?,
        }
        Some(Reply { moved, ..self.state(game) })
    }

    fn state(&self, game: &mut impl Controls) -> Reply {
        let (board, score, moves) = (Some(game.board()), game.score(), game.moves());
        let mut ask = |query| if self.harmful.contains(&query) { None } else { game.answer(query) };
        let (won, has_moves_left, is_full) =
            (ask(Query::Won), ask(Query::HasMovesLeft), ask(Query::IsFull));
        Reply { board, score, moves, won, has_moves_left, is_full, ..Reply::default() }
    }
}
