//! Puts questions to the candidate. Nothing else in grading talks to it.

use super::{observation::Observation, terms::Terms};
use crate::{
    Error,
    candidate::{Answer, Examinee, Failure, FailureKind, Question, interrupt},
    engine::{Board, Direction},
};
use std::time::Instant;

const QUESTIONS_BETWEEN_NEWS: u64 = 64;

/// How far a run has got.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command shows progress"))]
pub(crate) struct Progress {
    pub asked: u64,
    /// Roughly how many questions the run will have.
    pub planned: u64,
    pub wrong: u64,
    /// When the candidate was built and ready.
    pub started: Instant,
}

pub(super) struct Examiner<'a> {
    candidate: &'a mut dyn Examinee,
    pub terms: &'a Terms,
    progress: Option<&'a mut dyn FnMut(Progress)>,
    /// Only the command reads the clock: some of the library's targets have none.
    pub started: Option<Instant>,
    pub asked: u64,
    pub planned: u64,
    wrong: u64,
    /// How many questions have brought no reply.
    pub failures: u64,
    /// How many questions have ended in a hang or the like. They are what costs time.
    pub runaways: u64,
}

impl<'a> Examiner<'a> {
    pub fn new(candidate: &'a mut dyn Examinee, terms: &'a Terms) -> Self {
        Examiner {
            candidate,
            terms,
            progress: None,
            started: None,
            asked: 0,
            planned: 0,
            wrong: 0,
            failures: 0,
            runaways: 0,
        }
    }

    pub fn reporting_to<'p: 'a>(mut self, progress: Option<&'p mut dyn FnMut(Progress)>) -> Self {
        if let Some(progress) = progress {
            self.progress = Some(progress);
            self.started = Some(Instant::now());
        }
        self
    }

    /// See [`Examinee::foresee`].
    pub fn foresee<'q>(&mut self, questions: impl Iterator<Item = Question<'q>>) {
        self.candidate.foresee(&Vec::from_iter(questions));
    }

    /// A reply that comes from here has the fields that its question needs.
    #[inline]
    pub fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        interrupt::check()?;
        let direction = if let Question::Move(_, way) = question { Some(way) } else { None };
        if self.terms.offer.cannot_load && !matches!(question, Question::Resume(..)) {
            let cause = "the game cannot be loaded, so no one board can be asked; use `check_game`";
            return Err(Error::Settings(cause.into()));
        }
        // A game goes on from wherever it has got to.
        debug_assert!(
            matches!(question, Question::Resume(..))
                || self.terms.domain.admits(question.board(), direction)
        );
        // It is looked at where it lies: moving a reply about costs as much as making it.
        let mut outcome = self.candidate.ask(question);
        if let Ok(answer) = &mut outcome {
            refuse_if_incomplete(question, answer);
            self.count(answer);
        }
        outcome
    }

    fn count(&mut self, answer: &Answer) {
        self.asked += 1;
        if let Err(failure) = answer {
            self.failures += 1;
            self.runaways += u64::from(failure.runaway);
        }
        if (self.asked.is_multiple_of(QUESTIONS_BETWEEN_NEWS) || answer.is_err())
            && let (Some(progress), Some(started)) = (&mut self.progress, self.started)
        {
            let Examiner { asked, planned, wrong, .. } = *self;
            progress(Progress { asked, planned, wrong, started });
        }
    }

    #[inline]
    pub fn observe(&mut self, board: Board, direction: Direction) -> Result<Observation, Error> {
        let answer = self.ask(Question::Move(&board, direction))?;
        let seen = Observation::new(board, direction, answer, self.terms.offer.spawns_on_move);
        self.wrong += u64::from(!seen.right);
        Ok(seen)
    }

    /// Asks again, in a fresh process if there can be one.
    pub fn observe_afresh(&mut self, seen: &Observation) -> Result<Observation, Error> {
        self.restart();
        self.observe(seen.board.clone(), seen.direction)
    }

    /// See [`Examinee::explore`].
    #[cfg(feature = "cli")]
    pub fn explore(&mut self, search: &crate::candidate::Search) -> Result<Vec<Board>, Error> {
        self.candidate.explore(search)
    }

    pub fn restart(&mut self) -> bool {
        self.candidate.restart()
    }
}

/// Turns a reply that lacks what the question needs into a failure.
#[inline]
fn refuse_if_incomplete(question: Question<'_>, answer: &mut Answer) {
    let Ok(reply) = answer else { return };
    let (field, is_missing) = match question {
        Question::Query(..) => ("answer", reply.answer.is_none()),
        Question::Resume(..) => return,
        Question::Play(..) => ("states", reply.states.is_empty()),
        Question::Move(..) | Question::Spawn(_) => ("board", reply.board.is_none()),
    };
    if is_missing {
        let failure = Failure::new(FailureKind::Nonsense, format!("the reply has no `{field}`"));
        *answer = Err(Failure { output: std::mem::take(&mut reply.output), ..failure });
    }
}
