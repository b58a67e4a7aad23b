//! Says which board an engine hangs on. A call in this process cannot be stopped, so the test
//! goes on hanging.

use crate::{
    Error,
    candidate::{Answer, Candidate, Failure, Offer, Question},
    engine::Board,
    spec::Profile,
};
use std::{
    io::{self, Write},
    sync::{Arc, Mutex, Weak},
    thread,
    time::Duration,
};

/// A question is reported after one to two times this.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Asked {
    count: u64,
    /// The question that is not yet answered.
    open: Option<(&'static str, &'static str, Board)>,
}

pub(super) struct Watched<C> {
    candidate: C,
    asked: Arc<Mutex<Asked>>,
}

impl<C> Watched<C> {
    pub fn new(candidate: C) -> Watched<C> {
        let asked = Arc::default();
        let seen = Arc::downgrade(&asked);
        // Where there are no threads, a hang goes unreported.
        let _ = thread::Builder::new().spawn(move || watch(&seen));
        Watched { candidate, asked }
    }

    fn set(&self, open: Option<(&'static str, &'static str, Board)>) {
        if let Ok(mut asked) = self.asked.lock() {
            *asked = Asked { count: asked.count + 1, open };
        }
    }
}

fn watch(asked: &Weak<Mutex<Asked>>) {
    let mut last_count = 0;
    loop {
        thread::sleep(PATIENCE);
        let Some(asked) = asked.upgrade() else { return };
        let Ok(asked) = asked.lock() else { return };
        if let Some((question, step, board)) =
            asked.open.as_ref().filter(|_| asked.count == last_count)
        {
            let text = format!(
                "\ntilecheck: the engine seems to hang on this board ({question}{step}):\n\n{board}\n"
            );
            // `eprintln` would be held back until the test ends.
            let _ = io::stderr().write_all(text.as_bytes());
            return;
        }
        last_count = asked.count;
    }
}

impl<C: Candidate> Candidate for Watched<C> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let (name, step) = match question {
            Question::Move(_, direction) => ("move ", direction.name()),
            Question::Resume(_, step) => ("in a game, ", step.name()),
            Question::Play(..) => ("in a game that starts on it", ""),
            Question::Spawn(_) => ("a new tile", ""),
            Question::Query(_, query) => ("", query.name()),
        };
        self.set(Some((name, step, question.board().clone())));
        let answer = self.candidate.ask(question);
        self.set(None);
        answer
    }

    fn start(&mut self, profile: Profile) -> Result<Result<Offer, Failure>, Error> {
        self.candidate.start(profile)
    }

    fn restart(&mut self) -> bool {
        self.candidate.restart()
    }
}
