//! The reference, and an engine for each known fault, as candidates.

use super::{
    Answer, Candidate, Failure, Offer, Query, Question, RawBoard, Reply, from_game, panic,
};
use crate::{
    Error,
    engine::{Board, Direction, Game, Random},
    spec::{
        Profile,
        faults::{CATALOGUE, Fault, GameModel, Model, Shape},
        text,
    },
};

/// `reference`, or the id of a fault.
pub(crate) fn named(name: &str, seed: u64) -> Result<Box<dyn Candidate>, Error> {
    if name == "reference" {
        return Ok(Box::new(from_game(Game::new(seed))));
    }
    let fault = Fault::find(name).ok_or_else(|| {
        let known: Vec<_> =
            ["reference"].into_iter().chain(CATALOGUE.iter().map(|f| f.id)).collect();
        Error::Settings(format!("no built-in engine `{name}`; {}", text::suggest(name, &known)))
    })?;
    let (model, game) = fault.engine();
    Ok(Box::new(Faulty { fault, model, game, random: Random::new(seed), profile: Profile::Exam }))
}

struct Faulty {
    fault: &'static Fault,
    model: Model,
    game: GameModel,
    random: Random,
    profile: Profile,
}

impl Faulty {
    /// An engine with a fault of the move offers nothing else, so that it has that fault alone.
    fn whole_game(&self) -> bool {
        matches!(self.fault.shape, Shape::Game(_)) && self.profile != Profile::Exam
    }

    fn spawned(&mut self, mut board: Board) -> Reply {
        // Without room it adds nothing, as real engines do.
        let _ = (self.game.spawn)(&mut board, &mut self.random);
        Reply::board(board)
    }

    fn shifted(&mut self, board: &Board, direction: Direction) -> Reply {
        if !self.whole_game() {
            return Reply::board(RawBoard::from_model(
                &self.model.apply(board, direction),
                board.size(),
            ));
        }
        let result = board.shift(direction);
        let score = (self.game.score)(&result).try_into().ok();
        let moved = Some((self.game.moved)(&result));
        let spawns = self.game.spawns_after.is_some_and(|spawns| spawns(&result));
        let reply = if spawns { self.spawned(result.board) } else { Reply::board(result.board) };
        Reply { score, moved, ..reply }
    }
}

impl Candidate for Faulty {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        Ok(match question {
            Question::Move(board, direction) => Ok(self.shifted(board, direction)),
            Question::Spawn(board) => Ok(self.spawned(board.clone())),
            Question::Query(board, query) => {
                let answer = match query {
                    Query::IsFull => board.is_full(),
                    Query::HasMovesLeft => (self.game.has_moves_left)(board),
                    Query::Won => (self.game.won)(board),
                };
                Ok(Reply { answer: Some(answer), ..Reply::default() })
            }
            Question::Play(..) => panic::not_offered(),
        })
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        self.profile = profile;
        let mut offer = Offer::default();
        if self.whole_game() {
            offer.spawns_on_move = self.game.spawns_after.is_some();
            offer.spawn = true;
            offer.queries = Query::ALL.into();
        } else if matches!(self.fault.shape, Shape::Game(_)) {
            offer.warnings.push("this fault shows only with --profile classic".into());
        } else if self.model.cap != u64::MAX {
            let needed = self.model.cap * 2;
            offer.warnings.push(format!(
                "this fault shows only with --profile classic --max-tile {needed} or more"
            ));
        }
        Ok(Ok(offer))
    }

    fn restart(&mut self) -> bool {
        self.model = self.fault.engine().0;
        true
    }
}
