//! What it means when a child gives an error, or no reply at all.

use super::{Attempt, Session};
use crate::{
    Error,
    candidate::{Failure, FailureKind, protocol::Message},
    sandbox::{Child, CpuTimer, Event, Limits, Log, check_disk},
    submission::{
        language,
        no_reply::{LOG_BYTES, LOG_LINES, NoReply, has_half_a_reply},
    },
};
use rustix::process::Signal;
use std::time::Duration;

const LOOP_SEARCH: Duration = Duration::from_millis(300);
const SLOW_LOOP: &str =
    "check that each round of each loop brings its end nearer; if it does, the code is too slow";

impl Session {
    pub(super) fn unanswered(
        &mut self,
        why: NoReply,
        mut child: Child,
        timer: &CpuTimer,
    ) -> Result<Attempt, Error> {
        if self.blames_adapter(&why, &child, timer) {
            let question =
                if self.replies == 0 { "the first question" } else { "the second question" };
            return Err(why.into_adapter_error(child, question));
        }
        let was_killed = why.was_killed();
        self.note_output(&child);
        let mut failure = why.into_failure(&mut child, timer);
        if failure.kind == FailureKind::Hang && !timer.was_mostly_asleep() {
            self.find_loop(&mut child, &mut failure)?;
        }
        drop(child);
        match self.failed(failure, timer)? {
            Attempt::Settled(Err(failure)) if was_killed => Ok(Attempt::Doubtful(failure)),
            attempt => Ok(attempt),
        }
    }

    pub(super) fn failed(&mut self, failure: Failure, timer: &CpuTimer) -> Result<Attempt, Error> {
        self.void_batch();
        let mut failure = self.read(failure)?;
        self.budget.failed(timer.spent(), &mut failure);
        // Running out of memory at once may be the sum of small leaks on earlier questions.
        if failure.kind == FailureKind::OutOfMemory && !failure.runaway {
            self.drop_child();
            return Ok(Attempt::Doubtful(failure));
        }
        Ok(Attempt::Settled(Err(failure)))
    }

    /// The search slows the code, so it begins only once the hang is a verdict.
    fn find_loop(&self, child: &mut Child, hang: &mut Failure) -> Result<(), Error> {
        if !self.runner.finds_loops {
            return Ok(());
        }
        child.signal(Signal::PROF);
        let mut timer = CpuTimer::new(Limits { cpu: LOOP_SEARCH, idle: LOOP_SEARCH });
        if let Event::Line(line) = child.next(&mut timer)?
            && let Some(message) = Message::parse(&line)
        {
            hang.location = message.place("loop");
        }
        hang.hint = Some(SLOW_LOOP);
        Ok(())
    }

    pub(super) fn failure_in(&self, message: &Message, error: &str) -> Failure {
        if message.says("breaks_contract") {
            return Failure::new(FailureKind::Nonsense, format!("{error:.500}"));
        }
        let mut excerpt = Log::new(2 * LOG_BYTES);
        excerpt.push(error.as_bytes());
        let mut failure = Failure::new(FailureKind::Exception, excerpt.take(2 * LOG_LINES));
        if !self.is_command() {
            failure.location = message.place("location");
            failure.lacks_a_part = message.says("lacks_a_part");
        }
        failure
    }

    /// Has the language say what a failure means. A command may be written in any of them.
    pub(super) fn read(&self, mut failure: Failure) -> Result<Failure, Error> {
        check_disk(&[&failure.detail, &failure.output])?;
        failure.detail = self.runner.with_real_paths(failure.detail);
        failure.output = self.runner.with_real_paths(failure.output);
        match self.language {
            Some(language) => (language.read_failure)(&mut failure),
            None => language::ALL.iter().for_each(|language| (language.read_failure)(&mut failure)),
        }
        failure.location =
            failure.location.and_then(|location| self.runner.confirm(*location)).map(Box::new);
        if let Some(post_mortem) = &self.runner.post_mortem {
            post_mortem.explain(&mut failure);
        }
        let mut excerpt = Log::new(failure.output.len());
        excerpt.push(failure.output.as_bytes());
        failure.output = excerpt.take(LOG_LINES);
        Ok(failure)
    }

    /// A command that has never answered a question, and now sleeps, ends or stops in the middle
    /// of a line, is far likelier to be a broken adapter than a broken engine. So is one that ends
    /// after its first answer: it has no loop.
    fn blames_adapter(&self, why: &NoReply, child: &Child, timer: &CpuTimer) -> bool {
        if !self.is_command() {
            return false;
        }
        let asleep = matches!(why, NoReply::TimedOut) && timer.was_mostly_asleep();
        let finished = matches!(why, NoReply::Ended(status) if status.success());
        match self.replies {
            0 => asleep || finished || has_half_a_reply(child),
            1 => finished && self.last_id == 2,
            _ => false,
        }
    }
}
