//! The conversation with one long-lived child, which is replaced whenever it breaks down.

mod breakdown;

use super::{
    batching::Batching,
    contract::Binding,
    language::{Language, Runner, StartError},
    no_reply::{FLOOD_BYTES, LOG_BYTES, LOG_LINES, NoReply},
    time_budget::TimeBudget,
};
use crate::{
    Board, Error,
    candidate::{
        Answer, Failure, FailureKind, Question, Reply, Step, TimePolicy,
        protocol::{self, Message},
    },
    sandbox::{Child, CpuTimer, Denial, Event, Limits, Log, check_disk},
    spec::Profile,
};
use serde_json::Value;
use std::collections::BTreeSet;

const HELLO_ID: u64 = 0;

pub(super) struct Session {
    runner: Runner,
    /// `None` for a user's command, which shares stdout with stray output and may be broken.
    language: Option<&'static Language>,
    /// How a runner is asked. A command is asked in the protocol's own words.
    pub binding: Binding,
    profile: Profile,
    budget: TimeBudget,
    child: Option<Child>,
    /// Whether the child is replaced when its leaks near a limit.
    watches_leaks: bool,
    batching: Batching,
    /// The id of the last question that was asked.
    last_id: u64,
    replies: u64,
    /// How much it has printed since it was last started afresh on purpose.
    printed: usize,
    lasting_failure: Option<Failure>,
    /// In a trial, the line that chooses the edits.
    pub switches: String,
}

/// A reply, and an excerpt of what was printed meanwhile; or why there was none.
type Outcome = Result<(Message, String), Failure>;

/// What came of asking once.
enum Attempt {
    Settled(Outcome),
    /// The machine or the earlier questions may be to blame, so it counts only if it happens again.
    Doubtful(Failure),
}

impl Attempt {
    fn into_outcome(self) -> Outcome {
        match self {
            Attempt::Settled(outcome) => outcome,
            Attempt::Doubtful(failure) => Err(failure),
        }
    }
}

/// What becomes of a child that has replied.
enum Sequel {
    Kept,
    /// An exception may have left its memory in any state, or requests are ahead that it voids.
    Spoilt,
    /// A file that is opened on each call and never closed, or a growing log, would meet a limit
    /// only because we ask so many boards of one process.
    Worn,
}

/// Writes a request with the id that it is given.
type Request<'a> = &'a dyn Fn(&Session, u64) -> String;

impl Session {
    pub fn new(
        runner: Runner,
        language: Option<&'static Language>,
        profile: Profile,
        time: TimePolicy,
    ) -> Session {
        Session {
            runner,
            language,
            binding: Binding::default(),
            profile,
            budget: TimeBudget::new(time),
            child: None,
            watches_leaks: false,
            batching: Batching::default(),
            last_id: HELLO_ID,
            replies: 0,
            printed: 0,
            lasting_failure: None,
            switches: String::new(),
        }
    }

    pub fn disconnect(&mut self) {
        self.drop_child();
        self.printed = 0;
    }

    fn drop_child(&mut self) {
        self.child = None;
        self.batching.ahead.clear();
    }

    /// See [`crate::candidate::Examinee::foresee`]. A user's command is always asked in
    /// lock-step: the protocol does not say that it must take two requests from one read.
    pub fn foresee(&mut self, questions: &[Question<'_>]) {
        if !self.batching.ahead.is_empty() {
            self.drop_child();
        }
        if self.is_command() || !self.batching.is_open() {
            return;
        }
        let ids = self.last_id + 1..;
        let requests: Vec<_> = ids.zip(questions).map(|(id, &q)| self.request(id, q)).collect();
        if let Some(child) = &mut self.child {
            child.send(&requests.concat());
            self.batching.ahead = requests.into();
        }
    }

    fn request(&self, id: u64, question: Question<'_>) -> String {
        if self.is_command() {
            return protocol::request(id, question, self.profile.notation());
        }
        self.request_to_runner(id, &self.binding.actions(question), question.board())
    }

    fn request_to_runner(&self, id: u64, actions: &str, board: &Board) -> String {
        let mute = if self.is_muted() { "mute\n" } else { "" };
        let start = format!("{}{mute}{{\"id\":{id},\"do\":\"{actions}\",", self.switches);
        protocol::ending_with(start, board, self.profile.notation())
    }

    /// The same runner, as if nothing had been asked.
    pub fn begin_again(self, time: TimePolicy) -> Session {
        Session::new(self.runner, self.language, self.profile, time)
    }

    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    /// Every later question gets this failure, without starting anything.
    pub fn fail_for_good(&mut self, failure: Failure) {
        self.lasting_failure = Some(failure);
    }

    fn is_command(&self) -> bool {
        self.language.is_none()
    }

    /// Printing can take far longer than moving, and must not cost marks. So once a submission has
    /// printed much, its runner is told to silence it. A finding is asked afresh, and keeps its output.
    fn is_muted(&self) -> bool {
        self.runner.can_mute && self.printed > FLOOD_BYTES
    }

    /// Starts a child and gives its reply to hello.
    pub fn connect(&mut self) -> Result<Message, StartError> {
        // The last child's files are about to go, and with them the sign that they filled the disk.
        check_disk(&[])?;
        let program = self.runner.launch.words[0].to_string_lossy();
        let mut child = Child::spawn(&self.runner.launch, Log::new(LOG_BYTES))
            .map_err(Error::io(format!("start `{program}`")))?;
        let limits =
            Limits { cpu: self.runner.start_up_cpu, idle: self.budget.policy.asleep_at_start };
        let mut timer = CpuTimer::new(limits);
        child.send(&(self.switches.clone() + &protocol::hello(self.profile)));
        let message = match self.exchange(&mut child, HELLO_ID, &mut timer)? {
            Ok(message) => message,
            Err(why) if self.is_command() => {
                return Err(why.into_adapter_error(child, "hello").into());
            }
            Err(why) => {
                let mut failure = self.read(why.into_failure(&mut child, &timer))?;
                failure.detail.insert_str(0, "while starting, before any board was asked: ");
                return Err(StartError::Submission(failure));
            }
        };
        let output = child.log.take(LOG_LINES);
        let Some(cause) = message.error() else {
            // What it holds open from the start is no leak, and a new child would not help.
            self.watches_leaks = !self.is_command() && !child.is_nearing_a_limit();
            self.child = Some(child);
            return Ok(message);
        };
        self.check_adapter(&message)?;
        let failure = Failure { output, ..Failure::new(FailureKind::Build, cause) };
        Err(StartError::Submission(self.read(failure)?))
    }

    fn check_adapter(&self, message: &Message) -> Result<(), Error> {
        if self.runner.has_adapter && message.says("blames_adapter") {
            return Err(Error::Adapter(message.error().unwrap_or_default()));
        }
        Ok(())
    }

    /// What confinement denies a new process as it starts, and then as it answers the question.
    #[cfg(target_os = "linux")]
    pub fn watch(&mut self, question: Option<Question<'_>>) -> Result<BTreeSet<Denial>, Error> {
        self.disconnect();
        let policy = &self.budget.policy;
        let mut requests = vec![(protocol::hello(self.profile), policy.asleep_at_start)];
        requests.extend(question.map(|it| (self.request(HELLO_ID + 1, it), policy.per_question)));
        let is_reply = |line: &[u8]| Message::parse(line).is_some();
        crate::sandbox::watch(&self.runner.launch, &requests, is_reply)
    }

    #[cfg(not(target_os = "linux"))]
    pub fn watch(&mut self, _: Option<Question<'_>>) -> Result<BTreeSet<Denial>, Error> {
        Ok(BTreeSet::new())
    }

    pub fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let request: Request<'_> = &|session, id| session.request(id, question);
        let outcome = match question {
            // A game ends with its process, and that is no fault of the step.
            Question::Resume(..) if self.child.is_none() => return Ok(Ok(Reply::default())),
            // A game that lacks a reset has nothing to call for one.
            Question::Resume(_, Step::Reset)
                if !self.is_command() && self.binding.actions(question).is_empty() =>
            {
                return Ok(Ok(Reply::default()));
            }
            Question::Resume(..) => match self.attempt(request)? {
                Attempt::Settled(outcome) => outcome,
                Attempt::Doubtful(_) => return Ok(Ok(Reply::default())),
            },
            _ => self.converse(request)?,
        };
        let answer =
            outcome.and_then(|(message, output)| self.answer_in(message, output, question));
        if answer.is_err() {
            self.void_batch();
        }
        self.binding.learn(question, &answer);
        Ok(answer)
    }

    /// Has a runner perform these actions, and gives their raw values.
    pub fn perform(&mut self, actions: &str, board: &Board) -> Result<Vec<Value>, StartError> {
        match self.converse(&|session, id| session.request_to_runner(id, actions, board))? {
            Ok((message, _)) => Ok(values_in(&message).into()),
            Err(failure) => {
                Err(StartError::Submission(Failure { kind: FailureKind::Build, ..failure }))
            }
        }
    }

    fn answer_in(&self, message: Message, output: String, question: Question<'_>) -> Answer {
        let notation = self.profile.notation();
        let reply = if self.is_command() {
            message.into_reply(notation)
        } else {
            self.binding.reply(question, values_in(&message), notation)
        };
        match reply {
            Ok(reply) => Ok(Reply { output, ..reply }),
            Err(why) => Err(Failure { output, ..Failure::new(FailureKind::Nonsense, why) }),
        }
    }

    fn converse(&mut self, request: Request<'_>) -> Result<Outcome, Error> {
        if let Some(failure) = &self.lasting_failure {
            return Ok(Err(failure.clone()));
        }
        let was_muted = self.is_muted();
        match self.attempt(request)? {
            Attempt::Doubtful(_) => Ok(self.attempt(request)?.into_outcome()),
            Attempt::Settled(Err(flood))
                if flood.kind == FailureKind::Flood && !was_muted && self.is_muted() =>
            {
                match self.attempt(request)?.into_outcome() {
                    // It runs on when silenced too, and the first failure shows what it printed.
                    Err(muted) if muted.runaway => Ok(Err(flood)),
                    outcome => Ok(outcome),
                }
            }
            Attempt::Settled(outcome) => Ok(outcome),
        }
    }

    fn attempt(&mut self, request: Request<'_>) -> Result<Attempt, Error> {
        let line = request(self, self.last_id + 1);
        // The reply that is on its way would be to another question.
        if self.batching.ahead.front().is_some_and(|sent| *sent != line) {
            self.drop_child();
        }
        if let Some(child) = self.child.take() {
            return self.ask_child(child, &line);
        }
        match self.connect() {
            Ok(_) => self.attempt(request),
            Err(StartError::Tilecheck(error)) => Err(error),
            Err(StartError::Submission(failure)) => {
                if failure.runaway {
                    self.fail_for_good(failure.clone());
                }
                Ok(Attempt::Settled(Err(failure)))
            }
        }
    }

    fn ask_child(&mut self, mut child: Child, request: &str) -> Result<Attempt, Error> {
        self.last_id += 1;
        if self.batching.ahead.pop_front().is_none() {
            child.send(request);
        }
        let has_to_wait = !child.is_ahead();
        if has_to_wait {
            self.batching.pause();
        }
        let limit = self.budget.limit();
        let mut timer = CpuTimer::new(Limits { cpu: limit, idle: limit });
        let message = match self.exchange(&mut child, self.last_id, &mut timer)? {
            Ok(message) => message,
            Err(why) => return self.unanswered(why, child, &timer),
        };
        self.check_adapter(&message)?;
        self.replies += 1;
        let error = message.error();
        // What is printed while requests are ahead may be about any of them, and may be the last
        // words of a crash. It stays in the log until the last of them is settled.
        let mut output = String::new();
        if error.is_some() || self.batching.ahead.is_empty() {
            self.note_output(&child);
            output = child.log.take(LOG_LINES);
        }
        match self.sequel(&child, error.is_some(), has_to_wait) {
            Sequel::Kept => self.child = Some(child),
            Sequel::Spoilt => self.drop_child(),
            Sequel::Worn => {
                self.batching.bar();
                self.drop_child();
            }
        }
        if let Some(error) = error {
            return self.failed(Failure { output, ..self.failure_in(&message, &error) }, &timer);
        }
        self.budget.answered(timer.spent());
        self.batching.note_calm_reply();
        Ok(Attempt::Settled(Ok((message, self.runner.with_real_paths(output)))))
    }

    /// Only a wait can bring news of the child, so only after one is it looked at.
    fn sequel(&self, child: &Child, has_failed: bool, has_waited: bool) -> Sequel {
        if self.watches_leaks && has_waited && child.is_nearing_a_limit() {
            Sequel::Worn
        } else if has_failed
            && (self.runner.restarts_after_exception || !self.batching.ahead.is_empty())
        {
            Sequel::Spoilt
        } else {
            Sequel::Kept
        }
    }

    fn void_batch(&mut self) {
        self.batching.note_event();
        if !self.batching.ahead.is_empty() {
            self.drop_child();
        }
    }

    fn note_output(&mut self, child: &Child) {
        if child.log.total > 0 {
            self.printed += child.log.total;
            self.batching.note_event();
        }
    }

    /// Waits for the reply to a request that has been sent.
    fn exchange(
        &self,
        child: &mut Child,
        id: u64,
        timer: &mut CpuTimer,
    ) -> Result<Result<Message, NoReply>, Error> {
        let why = loop {
            let line = match child.next(timer)? {
                Event::Line(line) => line,
                Event::Ended(status) => break NoReply::Ended(status),
                Event::TimedOut => break NoReply::TimedOut,
                Event::OverQuota => break NoReply::OverQuota,
            };
            match Message::parse(&line) {
                Some(message) if message.id == id => {
                    child.log.push(&line[..message.offset]);
                    return Ok(Ok(message));
                }
                Some(message) if self.is_command() => {
                    return Err(Error::Adapter(format!(
                        "it answered request {id} with the wrong id, {:.40}; send one reply to \
                         each request, and copy its id",
                        message.id.to_string()
                    )));
                }
                None if self.is_command() => child.log.push(&line),
                _ => break NoReply::Garbled(format!("{:.200}", String::from_utf8_lossy(&line))),
            }
        };
        Ok(Err(why))
    }
}

fn values_in(message: &Message) -> &[Value] {
    message.fields.get("values").and_then(Value::as_array).map_or(&[], Vec::as_slice)
}
