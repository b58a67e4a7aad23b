//! The candidate's side of the line protocol.

use super::{Answer, Candidate, Failure, Offer, Query, Question, RawBoard, Reply, Step};
use crate::{
    Error,
    engine::{Board, Direction, Notation},
    spec::Profile,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{self, BufRead, Write};

const VERSION: u64 = 1;

/// Answers the line protocol on stdin and stdout until stdin ends, so that the command can grade a
/// whole crate: `tilecheck grade --profile classic -- cargo run --release`. Unlike a test, that
/// gives a verdict and a board for an endless loop or a stack overflow.
///
/// ```no_run
/// fn main() -> Result<(), tilecheck::Error> {
///     tilecheck::serve(tilecheck::from_game(tilecheck::Game::new(0)))
/// }
/// ```
pub fn serve(mut candidate: impl Candidate) -> Result<(), Error> {
    // Stdout is not held locked, because the engine's own threads may print.
    converse(&mut candidate, io::stdin().lock(), io::stdout())
}

fn converse(
    candidate: &mut dyn Candidate,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<(), Error> {
    let mut notation = Notation::Decimal;
    for line in input.lines() {
        let line = line.map_err(Error::io("read a request"))?;
        if line.trim().is_empty() {
            continue;
        }
        let request: Request = serde_json::from_str(&line).map_err(|error| {
            Error::Adapter(format!("{line:.60} is not a request from `tilecheck`: {error}"))
        })?;
        let outcome = if request.op == "hello" {
            let profile = required(request.profile, "profile")?;
            notation = profile.notation();
            let offer = candidate.start(profile)?;
            if offer.as_ref().is_ok_and(|offer| offer.cannot_load) {
                return Err(Error::Settings(
                    "a game that cannot be loaded cannot be served".into(),
                ));
            }
            offer.map(|offer| write_offer(&offer))
        } else {
            request.put_to(candidate)?.map(|reply| write_reply(&reply, notation))
        };
        let mut message = outcome.unwrap_or_else(|failure| json!({ "error": failure.detail }));
        message["id"] = request.id.into();
        let sent = output.write_all(format!("{message}\n").as_bytes());
        sent.and_then(|()| output.flush()).map_err(Error::io("write a reply"))?;
    }
    Ok(())
}

#[derive(Deserialize)]
struct Request {
    id: u64,
    op: String,
    profile: Option<Profile>,
    direction: Option<Direction>,
    steps: Option<Vec<String>>,
    step: Option<String>,
    board: Option<Vec<Vec<Value>>>,
}

impl Request {
    fn put_to(&self, candidate: &mut dyn Candidate) -> Result<Answer, Error> {
        let raw = RawBoard::from_json(required(self.board.as_ref(), "board")?);
        let board: &Board = required(raw.valid(), "board")?;
        match self.op.as_str() {
            "move" => candidate.ask(Question::Move(board, required(self.direction, "direction")?)),
            "spawn" => candidate.ask(Question::Spawn(board)),
            "play" => {
                let mut steps = Vec::new();
                for name in required(self.steps.as_ref(), "steps")? {
                    steps.push(required(read_step(name), "steps")?);
                }
                candidate.ask(Question::Play(board, &steps))
            }
            "resume" => candidate.ask(Question::Resume(
                board,
                required(self.step.as_deref().and_then(read_step), "step")?,
            )),
            op => match Query::ALL.into_iter().find(|query| query.name() == op) {
                Some(query) => candidate.ask(Question::Query(board, query)),
                None => Ok(Err(Failure::crash(format!("unknown operation {op:?}")))),
            },
        }
    }
}

fn required<T>(field: Option<T>, name: &str) -> Result<T, Error> {
    field.ok_or_else(|| Error::Adapter(format!("a request has no valid `{name}`")))
}

fn read_step(name: &str) -> Option<Step> {
    let shifts = Direction::ALL.map(Step::Shift);
    shifts.into_iter().chain([Step::Spawn, Step::Reset]).find(|step| step.name() == name)
}

fn write_offer(offer: &Offer) -> Value {
    let mut abilities: Vec<_> = offer.queries.iter().map(|query| query.name()).collect();
    for (name, offered) in [
        ("spawn", offer.spawn),
        ("spawns_on_move", offer.spawns_on_move),
        ("play", offer.play),
        ("resume", offer.resume),
    ] {
        if offered {
            abilities.push(name);
        }
    }
    without_nulls(json!({
        "protocol": VERSION,
        "sizes": offer.sizes,
        "max_tile": offer.max_tile,
        "abilities": abilities,
        "goal": offer.goal.map(|goal| goal.tile().value()),
        "ends_at_win": offer.ends_at_win,
        "fours": offer.fours.map(|share| share.get()),
    }))
}

fn write_reply(reply: &Reply, notation: Notation) -> Value {
    let mut fields = json!({
        "board": reply.board.as_ref().map(|board| board.to_json(notation)),
        "score": reply.score,
        "moved": reply.moved,
        "answer": reply.answer,
        "moves": reply.moves,
        "won": reply.won,
        "is_full": reply.is_full,
        "has_moves_left": reply.has_moves_left,
    });
    if !reply.states.is_empty() {
        fields["states"] = reply.states.iter().map(|state| write_reply(state, notation)).collect();
    }
    without_nulls(fields)
}

fn without_nulls(mut message: Value) -> Value {
    if let Value::Object(fields) = &mut message {
        fields.retain(|_, value| !value.is_null());
    }
    message
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::candidate::protocol::{self, Message};

    /// Says the same to everything, and notes what it was asked.
    struct Parrot {
        offer: Offer,
        answer: Answer,
        asked: Vec<String>,
    }

    impl Candidate for Parrot {
        fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
            self.asked.push(format!("{question:?}"));
            Ok(self.answer.clone())
        }

        fn start(&mut self, _: Profile) -> Result<Result<Offer, Failure>, Error> {
            Ok(Ok(self.offer.clone()))
        }
    }

    fn talk(parrot: &mut Parrot, profile: Profile, questions: &[Question<'_>]) -> Vec<Message> {
        let mut input = protocol::hello(profile);
        for (&question, id) in questions.iter().zip(1..) {
            input += &protocol::request(id, question, profile.notation());
        }
        let mut output = Vec::new();
        converse(parrot, input.as_bytes(), &mut output).unwrap();
        let lines = output.lines().map(Result::unwrap);
        lines.map(|line| Message::parse(line.as_bytes()).unwrap()).collect()
    }

    #[test]
    fn every_question_declaration_and_field_crosses_the_protocol_unchanged() {
        let board: Board = "2 16 / . 4".parse().unwrap();
        let mut offer = Offer {
            sizes: Some(vec![2, 4]),
            max_tile: Some(4096),
            spawns_on_move: true,
            spawn: true,
            queries: Query::ALL.into(),
            play: true,
            resume: true,
            ends_at_win: true,
            ..Offer::default()
        };
        offer.set_fours(0.25).unwrap();
        offer.set_goal(512).unwrap();
        let state = Reply {
            moves: Some(3),
            won: Some(true),
            has_moves_left: Some(false),
            ..Reply::board(board.clone())
        };
        let reply = Reply {
            score: Some(-4),
            moved: Some(false),
            answer: Some(true),
            states: vec![state],
            ..Reply::board(RawBoard::from_numbers(&[vec![22, -1], vec![0]]))
        };
        let questions = [
            Question::Move(&board, Direction::Down),
            Question::Spawn(&board),
            Question::Query(&board, Query::HasMovesLeft),
            Question::Play(&board, &[Step::Shift(Direction::Up), Step::Spawn, Step::Reset]),
        ];
        for profile in [Profile::Classic, Profile::Exam] {
            let mut parrot =
                Parrot { offer: offer.clone(), answer: Ok(reply.clone()), asked: vec![] };
            let mut messages = talk(&mut parrot, profile, &questions);
            assert_eq!(parrot.asked, questions.map(|question| format!("{question:?}")));
            assert!(messages.iter().map(|message| message.id.clone()).eq(0..=4));
            assert_eq!(messages.remove(0).into_offer(), Ok(offer.clone()));
            for message in messages {
                assert_eq!(message.into_reply(profile.notation()), Ok(reply.clone()));
            }
        }
    }

    #[test]
    fn a_failure_is_a_reply_and_a_line_that_is_no_request_is_an_error() {
        let answer = Err(Failure::crash("index 4"));
        let mut parrot = Parrot { offer: Offer::default(), answer, asked: vec![] };
        let board = Board::empty(4).unwrap();
        let messages = talk(&mut parrot, Profile::Classic, &[Question::Spawn(&board)]);
        assert_eq!(messages[1].error().as_deref(), Some("index 4"));

        let error = converse(&mut parrot, &b"left\n"[..], io::sink()).unwrap_err();
        assert!(error.to_string().contains("left is not a request"), "{error}");
    }
}
