//! Puts questions to the candidate. Nothing else in grading talks to it.

use crate::{
    Candidate, Error,
    candidate::{Answer, Failure, FailureKind, Offer, Question, RawBoard, interrupt},
    engine::{Board, Direction, Moved, value_of},
    spec::Domain,
};

/// How far a run has got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub asked: u64,
    /// Roughly how many questions the run will have.
    pub planned: u64,
    pub wrong: u64,
}

pub(super) struct Examiner<'a> {
    candidate: &'a mut dyn Candidate,
    pub domain: &'a Domain,
    pub offer: &'a Offer,
    progress: &'a mut dyn FnMut(Progress),
    pub asked: u64,
    pub planned: u64,
    wrong: u64,
    /// How many questions have ended in a hang or the like. They are what costs time.
    pub runaways: u64,
}

/// A direction and a size: the unit within which a diagnosis holds or does not.
pub(super) type Spot = (Direction, usize);

/// A move that was asked, and what came of it.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    pub board: Board,
    pub direction: Direction,
    pub expected: Moved,
    pub answer: Answer,
    /// Whether the tiles moved as they should. Scores and new tiles are judged elsewhere.
    pub right: bool,
}

impl Observation {
    pub fn spot(&self) -> Spot {
        (self.direction, self.board.size())
    }

    /// The board that came back, unless the candidate failed to reply.
    pub fn actual(&self) -> Option<&RawBoard> {
        self.answer.as_ref().ok()?.board.as_ref()
    }

    pub fn trouble(&self) -> Option<FailureKind> {
        self.answer.as_ref().err().map(|failure| failure.kind)
    }
}

impl<'a> Examiner<'a> {
    pub fn new(
        candidate: &'a mut dyn Candidate,
        domain: &'a Domain,
        offer: &'a Offer,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Examiner { candidate, domain, offer, progress, asked: 0, planned: 0, wrong: 0, runaways: 0 }
    }

    /// A reply that comes from here has the fields that its question needs.
    pub fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        interrupt::check()?;
        let direction = if let Question::Move(_, way) = question { Some(way) } else { None };
        debug_assert_eq!(self.domain.objection(question.board(), direction), None);
        let answer = self.candidate.ask(question)?.and_then(|reply| {
            let missing = match question {
                Question::Query(..) => reply.answer.is_none().then_some("answer"),
                Question::Play(..) => reply.states.is_empty().then_some("states"),
                _ => reply.board.is_none().then_some("board"),
            };
            let Some(field) = missing else { return Ok(reply) };
            let failure =
                Failure::new(FailureKind::Nonsense, format!("the reply has no `{field}`"));
            Err(Failure { output: reply.output, ..failure })
        });
        self.asked += 1;
        self.runaways += u64::from(answer.as_ref().is_err_and(|failure| failure.runaway));
        if self.asked.is_multiple_of(64) || answer.is_err() {
            (self.progress)(Progress {
                asked: self.asked,
                planned: self.planned,
                wrong: self.wrong,
            });
        }
        Ok(answer)
    }

    pub fn observe(&mut self, board: Board, direction: Direction) -> Result<Observation, Error> {
        let answer = self.ask(Question::Move(&board, direction))?;
        let expected = board.shift(direction);
        let mut seen = Observation { board, direction, expected, answer, right: false };
        seen.right = seen.actual().is_some_and(|actual| match self.offer.spawns_on_move {
            false => actual.valid() == Some(&seen.expected.board),
            true => Change::between(&seen.expected.board, actual)
                .is_some_and(|c| c.is_a_spawn(seen.expected.moved)),
        });
        self.wrong += u64::from(!seen.right);
        Ok(seen)
    }

    /// Asks again, in a fresh process if there can be one.
    pub fn observe_afresh(&mut self, seen: &Observation) -> Result<Observation, Error> {
        self.restart();
        self.observe(seen.board.clone(), seen.direction)
    }

    pub fn restart(&mut self) -> bool {
        self.candidate.restart()
    }
}

/// How an answer differs from a board, cell by cell.
pub(super) struct Change {
    /// The place and value of what stands on a former blank.
    pub added: Vec<(usize, u64)>,
    /// What stands where another tile stood.
    pub replaced: Vec<u64>,
}

impl Change {
    /// `None` if the answer is not a square of numbers of the same size.
    pub fn between(board: &Board, answer: &RawBoard) -> Option<Change> {
        let mut change = Change { added: Vec::new(), replaced: Vec::new() };
        for (at, (&old, new)) in board.cells().iter().zip(answer.values(board.size())?).enumerate()
        {
            match old {
                _ if value_of(old) == new => {}
                None => change.added.push((at, new)),
                Some(_) => change.replaced.push(new),
            }
        }
        Some(change)
    }

    /// Whether adding a tile, rightly or wrongly, accounts for it, so that the move was right.
    fn is_a_spawn(&self, moved: bool) -> bool {
        match (&self.added[..], &self.replaced[..]) {
            ([] | [_] | [(_, 2 | 4), (_, 2 | 4)], []) => true,
            ([], [2 | 4]) => moved,
            _ => false,
        }
    }
}
