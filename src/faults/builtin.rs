//! The reference, and an engine for each known fault, as candidates.

use super::{CATALOGUE, Fault, GameModel, Model, Shape};
use crate::candidate::{
    Answer, Candidate, Failure, Offer, Query, Question, RawBoard, Reply, from_game, panic,
};
use crate::{
    Error,
    engine::{Board, Direction, Game, Random},
    spec::Profile,
    text,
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

/// Why a built-in engine may have passed although it has a fault.
pub(crate) fn why_it_passed(name: &str) -> Option<String> {
    let fault = Fault::find(name)?;
    let needed = match (&fault.shape, fault.engine().0.cap) {
        (Shape::Game(_), _) => "--profile classic".into(),
        (_, u64::MAX) => "other sizes or groups".into(),
        (_, cap) => format!("--profile classic --max-tile {}", cap * 2),
    };
    Some(format!("this fault does not show with these settings; try {needed}"))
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
            Question::Play(..) | Question::Resume(..) => panic::not_offered(),
        })
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        self.profile = profile;
        let mut offer = Offer::default();
        if self.whole_game() {
            offer.spawns_on_move = self.game.spawns_after.is_some();
            offer.spawn = !offer.spawns_on_move;
            offer.queries = Query::ALL.into();
        }
        Ok(Ok(offer))
    }

    fn restart(&mut self) -> bool {
        self.model = self.fault.engine().0;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Case, Settings,
        spec::{Claim, Domain},
    };

    /// Rows that are not given are blank, and `/` separates those that are.
    fn values(rows: &str) -> (Vec<u64>, usize) {
        let size = rows.split('/').next().unwrap().split(' ').count();
        let mut cells: Vec<u64> = rows
            .split('/')
            .flat_map(|row| {
                row.split(' ').map(|cell| cell.parse().unwrap_or(0)).chain([0; 8]).take(size)
            })
            .collect();
        cells.resize(size * size, 0);
        (cells, size)
    }

    #[test]
    fn each_model_makes_its_own_mistake() {
        for (id, before, right, wrong) in [
            ("no-move", ". 2 .", "2 . .", ". 2 ."),
            ("swapped-directions", ". 2 .", "2 . .", ". . 2"),
            ("one-step", ". . 2", "2 . .", ". 2 ."),
            ("incomplete-slide", ". . 2 4", "2 4 . .", "2 . 4 ."),
            ("reversed-order", "2 4 .", "2 4 .", "4 2 ."),
            ("fixed-size", ". . . . 2", "2 . . . .", ". . . . 2"),
            ("row-wrap", "2 4 2 4/4", "2 4 2 4/4", "2 4 2 8"),
            ("no-merge", "2 2 .", "4 . .", "2 2 ."),
            ("chain-merge", "2 2 4", "4 4 .", "8 . ."),
            ("cascade", "4 2 2", "4 4 .", "8 . ."),
            ("far-pair", "2 2 2", "4 2 .", "2 4 ."),
            ("one-merge", "2 2 2 2", "4 4 . .", "4 2 2 ."),
            ("no-gap-merge", "2 . 2", "4 . .", "2 2 ."),
            ("gap-after-merge", "2 2 4", "4 4 .", "4 . 4"),
            ("merge-through", "2 4 2", "2 4 2", "4 4 ."),
            ("merge-unequal", "8 16 16 8", "8 32 8 .", "24 24 . ."),
            ("no-double", "2 2 .", "4 . .", "2 . ."),
            ("hex-as-decimal", "8 8 .", "16 . .", "22 . ."),
            ("tile-cap", "32768 32768 . .", "65536 . . .", "32768 . . ."),
        ] {
            let (cells, size) = values(before);
            let board = Board::from_values(&cells.chunks(size).collect::<Vec<_>>()).unwrap();
            let model = Fault::find(id).unwrap().engine().0;
            assert_eq!(model.apply(&board, Direction::Left), values(wrong).0, "{id}");
            assert_eq!(
                board.shift(Direction::Left).board.to_values().concat(),
                values(right).0,
                "{id}"
            );
            assert_eq!(Model::default().apply(&board, Direction::Left), values(right).0, "{id}");
        }
    }

    #[test]
    fn the_yaml_cases_alone_catch_every_fault_of_the_move_that_the_exam_can_express() {
        let exam = Domain::of(Profile::Exam);
        for fault in CATALOGUE.iter().filter(|fault| !matches!(fault.shape, Shape::Game(_))) {
            let mut engine = named(fault.id, 0).unwrap();
            let caught = Case::builtin().iter().any(|case| {
                let Claim::Move { direction, after, .. } = &case.claim else { return false };
                exam.admits(&case.board, Some(*direction))
                    && engine.ask(Question::Move(&case.board, *direction)).unwrap()
                        != Ok(Reply::board(after.clone()))
            });
            assert_eq!(caught, fault.id != "tile-cap", "{}", fault.id);
        }
    }

    #[test]
    fn each_built_in_fault_is_named_alone_with_a_small_witness() {
        for fault in CATALOGUE {
            let settings = match fault.shape {
                Shape::Game(_) => Settings::classic().quick(),
                _ if fault.id == "tile-cap" => Settings::classic().quick().max_tile(65536),
                _ => Settings::exam().quick().sizes(3..=7),
            };
            let report = crate::grade(&mut *named(fault.id, 0).unwrap(), &settings).unwrap();
            assert!(report.faults().eq([fault.id]) && report.findings.len() == 1, "{report}");
            let cells = report.findings[0].before.iter().flatten().flatten();
            let tiles = cells.filter(|cell| **cell != "" && **cell != 0).count();
            assert!(tiles <= 4 || fault.id == "wrong-game-over", "{report}");
        }
    }

    #[test]
    fn no_variant_of_a_fault_is_taken_for_another_fault() {
        let mut harmless = Vec::new();
        for variant in CATALOGUE.iter().flat_map(Fault::variants) {
            let model = Model::with(&[variant]);
            // The exam's tiles never pass such a cap, and only a number can turn negative.
            if (0x400..u64::MAX).contains(&model.cap) || model.turns_negative {
                continue;
            }
            let engine = Faulty {
                fault: variant.fault,
                model,
                game: GameModel::default(),
                random: Random::new(0),
                profile: Profile::Exam,
            };
            // Without `restart`, which would go back to the typical variant.
            struct Plain(Faulty);
            impl Candidate for Plain {
                fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
                    self.0.ask(question)
                }
            }
            let report =
                crate::grade(Plain(engine), &Settings::exam().quick().sizes([3, 4, 7, 9, 11]))
                    .unwrap();
            if report.conforms() {
                harmless.push(format!("{} {}", variant.fault.id, variant.number));
            } else {
                assert!(report.faults().eq([variant.fault.id]), "{}\n{report}", variant.fault.id);
            }
        }
        // Four rounds of erasing clear 15 blanks, and the second variant is only a lenient reading.
        assert_eq!(harmless, ["incomplete-slide 15", "bad-spelling 1"]);
    }
}
