//! The conversation with one long-lived child, which is replaced whenever it breaks down.

use super::patience::Patience;
use crate::sandbox::{
    child::{Child, Event, Launch},
    log::Log,
    watch::{Limits, Watch},
};
use crate::{
    Error,
    candidate::{
        Answer, Failure, FailureKind, Offer, Question, Reply,
        protocol::{self, Message},
    },
    spec::Profile,
};
use std::{os::unix::process::ExitStatusExt, process::ExitStatus, time::Duration};

const FLOOD_BYTES: usize = 64 << 10;
const LOG_BYTES: usize = 1200;
const LOG_LINES: usize = 12;

/// Who wrote the side of the protocol that we talk to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Speaker {
    Cpp,
    Script,
    /// The user did. It shares stdout with stray output, and may be broken.
    Command,
}

pub(crate) struct Session {
    launch: Launch,
    pub speaker: Speaker,
    profile: Profile,
    child: Option<Child>,
    last_id: u64,
    replies: u64,
    /// How much it has printed since it was last started afresh on purpose.
    printed: usize,
    lasting_failure: Option<Failure>,
    patience: Patience,
}

/// How an exchange ended when it brought no reply.
enum Silence {
    Ended(ExitStatus),
    TimedOut,
    Garbled(String),
}

impl Session {
    pub fn new(launch: Launch, speaker: Speaker, profile: Profile) -> Session {
        Session {
            launch,
            speaker,
            profile,
            child: None,
            last_id: 0,
            replies: 0,
            printed: 0,
            lasting_failure: None,
            patience: Patience::default(),
        }
    }

    pub fn disconnect(&mut self) {
        (self.child, self.printed) = (None, 0);
    }

    /// Printing can take far longer than moving, and must not cost marks. So once a submission has
    /// printed much, our driver silences its streams. A finding is asked afresh, and keeps its output.
    fn is_muted(&self) -> bool {
        self.speaker == Speaker::Cpp && self.printed > FLOOD_BYTES
    }

    /// Every later question gets this failure, without starting anything.
    pub fn fail_for_good(&mut self, failure: Failure) {
        self.lasting_failure = Some(failure);
    }

    /// Starts a child and greets it.
    pub fn connect(&mut self) -> Result<Result<Offer, Failure>, Error> {
        let program = self.launch.words[0].to_string_lossy();
        let mut child = Child::spawn(&self.launch, Log::new(LOG_BYTES))
            .map_err(Error::io(format!("start `{program}`")))?;
        // A command may have to compile itself first, and a script to import large libraries.
        let cpu = Duration::from_secs([10, 30, 300][self.speaker as usize]);
        let mut watch = Watch::new(Limits { cpu, idle: Duration::from_secs(10) });
        let outcome = self.exchange(&mut child, 0, &protocol::hello(self.profile), &mut watch)?;
        let failure = match outcome {
            Ok(message) => match message.error() {
                Some(error) => {
                    Failure::new(FailureKind::Build, error.trim_start_matches("contract: "))
                }
                None => match message.into_offer() {
                    Ok(offer) => {
                        child.log.take(0);
                        self.child = Some(child);
                        return Ok(Ok(offer));
                    }
                    Err(cause) if self.speaker == Speaker::Command => {
                        return Err(Error::Adapter(cause));
                    }
                    Err(cause) => Failure::new(FailureKind::Build, cause),
                },
            },
            Err(silence) if self.speaker == Speaker::Command => {
                return Err(self.broken(child, silence, "hello"));
            }
            Err(silence) => {
                let failure = explain(silence, &mut child, &watch);
                let detail =
                    format!("while starting, before any board was asked: {}", failure.detail);
                return Ok(Err(Failure { detail, ..failure }));
            }
        };
        Ok(Err(Failure { output: child.log.take(LOG_LINES), ..failure }))
    }

    pub fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        if let Some(failure) = &self.lasting_failure {
            return Ok(Err(failure.clone()));
        }
        let was_muted = self.is_muted();
        match self.ask_once(question)? {
            // This may be the machine's doing, so it only counts if it happens twice.
            Err(failure) if failure.detail == KILLED => self.ask_once(question),
            Err(flood) if flood.kind == FailureKind::Flood && !was_muted && self.is_muted() => {
                Ok(self
                    .ask_once(question)?
                    .map_err(|muted| if muted.runaway { flood } else { muted }))
            }
            answer => Ok(answer),
        }
    }

    fn ask_once(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let Some(mut child) = self.child.take() else {
            return match self.connect()? {
                Ok(_) => self.ask_once(question),
                Err(failure) => {
                    if failure.runaway {
                        self.fail_for_good(failure.clone());
                    }
                    Ok(Err(failure))
                }
            };
        };
        self.last_id += 1;
        let notation = self.profile.notation();
        let mut request = protocol::request(self.last_id, question, notation);
        if self.is_muted() {
            request.insert_str(0, "mute\n");
        }
        let limit = self.patience.limit();
        let mut watch = Watch::new(Limits { cpu: limit, idle: limit });
        let outcome = self.exchange(&mut child, self.last_id, &request, &mut watch)?;
        let spent = watch.cpu.max(watch.idle);
        self.printed += child.log.total;

        let mut failure = match outcome {
            Ok(message) => {
                self.replies += 1;
                let output = child.log.take(LOG_LINES);
                // After a C++ exception the heap and the statics may be in any state.
                let error = message.error();
                // And a file that is opened on each call, and never closed, would run into the limit only
                // because we ask so many boards of one process.
                let leaks = || self.last_id.is_multiple_of(32) && child.open_files() > 64;
                if self.speaker != Speaker::Cpp || (error.is_none() && !leaks()) {
                    self.child = Some(child);
                }
                let reply = match error {
                    Some(error) => Err(thrown(&error)),
                    None => message
                        .into_reply(notation)
                        .map_err(|why| Failure::new(FailureKind::Nonsense, why)),
                };
                match reply {
                    Ok(reply) => {
                        self.patience.answered(spent);
                        return Ok(Ok(Reply { output, ..reply }));
                    }
                    Err(failure) => Failure { output, ..failure },
                }
            }
            Err(silence) if self.blames_adapter(&silence, &child, &watch) => {
                let question =
                    if self.replies == 0 { "the first question" } else { "the second question" };
                return Err(self.broken(child, silence, question));
            }
            Err(silence) => explain(silence, &mut child, &watch),
        };
        self.patience.failed(spent, &mut failure);
        Ok(Err(failure))
    }

    fn exchange(
        &self,
        child: &mut Child,
        id: u64,
        request: &str,
        watch: &mut Watch,
    ) -> Result<Result<Message, Silence>, Error> {
        child.send(request);
        loop {
            let line = match child.next(watch)? {
                Event::Line(line) => line,
                Event::Ended(status) => return Ok(Err(Silence::Ended(status))),
                Event::TimedOut => return Ok(Err(Silence::TimedOut)),
            };
            match (Message::parse(&line, self.profile.notation()), self.speaker) {
                (Some(message), _) if message.id == id => {
                    child.log.push(&line[..message.offset]);
                    return Ok(Ok(message));
                }
                (Some(message), Speaker::Command) => {
                    let wrong = format!("{:.40}", message.id.to_string());
                    return Err(Error::Adapter(format!(
                        "it answered request {id} with the wrong id, {wrong}; send one reply to each request, and copy its id"
                    )));
                }
                (None, Speaker::Command) => child.log.push(&line),
                _ => {
                    return Ok(Err(Silence::Garbled(format!(
                        "{:.200}",
                        String::from_utf8_lossy(&line)
                    ))));
                }
            }
        }
    }

    /// A command that has never answered a question, and now sleeps, ends or stops in the middle
    /// of a line, is far likelier to be a broken adapter than a broken engine. So is one that ends
    /// after its first answer: it has no loop.
    fn blames_adapter(&self, silence: &Silence, child: &Child, watch: &Watch) -> bool {
        let asleep = matches!(silence, Silence::TimedOut) && watch.idle > watch.cpu;
        let finished = matches!(silence, Silence::Ended(status) if status.success());
        self.speaker == Speaker::Command
            && match self.replies {
                0 => asleep || finished || child.pending.contains(&b'{'),
                1 => finished && self.last_id == 2,
                _ => false,
            }
    }

    fn broken(&self, mut child: Child, silence: Silence, request: &str) -> Error {
        let half_a_line = child.pending.contains(&b'{');
        let cause = match silence {
            _ if half_a_line => format!(
                "its reply to {request} is half a line; end each reply with a newline, then flush"
            ),
            Silence::Ended(status) => {
                let advice =
                    if status.success() { "; keep reading requests until stdin ends" } else { "" };
                format!("it {} before it answered {request}{advice}", ending(status).detail)
            }
            _ => format!(
                "it did not answer {request}; reply with one line of JSON that has the request's id, and flush stdout after it"
            ),
        };
        let pending = std::mem::take(&mut child.pending);
        child.log.push(&pending);
        let output = child.log.take(LOG_LINES);
        Error::Adapter(if output.is_empty() {
            cause
        } else {
            format!("{cause}\nit printed:\n{output}")
        })
    }
}

const KILLED: &str = "was killed (SIGKILL)";

fn explain(silence: Silence, child: &mut Child, watch: &Watch) -> Failure {
    let printed = child.log.total;
    let output = child.log.take(LOG_LINES);
    // The standard libraries' own checks, which the C++ build turns on.
    let checks = [
        "Assertion '__n <",
        "Assertion '__pos <",
        "Assertion '__idx <",
        "Assertion '!this->empty()",
        "Assertion '!empty()",
        "out-of-bounds access",
        "index out of bounds",
    ];
    let failure = match silence {
        Silence::Garbled(line) => Failure::new(FailureKind::Nonsense, line),
        Silence::TimedOut if printed > FLOOD_BYTES => {
            Failure::new(FailureKind::Flood, "still printing when its time was up")
        }
        Silence::TimedOut if watch.idle > watch.cpu => {
            Failure::hang("still asleep or waiting when its time was up")
        }
        Silence::TimedOut => Failure::hang("still computing when its CPU time was up"),
        Silence::Ended(status)
            if status.signal().is_some() && checks.iter().any(|text| output.contains(text)) =>
        {
            Failure::new(
                FailureKind::OutOfRange,
                "the standard library's bounds check stopped the program",
            )
        }
        Silence::Ended(status) => ending(status),
    };
    Failure { output, ..failure }
}

fn ending(status: ExitStatus) -> Failure {
    let Some(signal) = status.signal() else {
        return Failure::new(
            FailureKind::Exit,
            format!("exited with code {}", status.code().unwrap_or(-1)),
        );
    };
    Failure::crash(match signal {
        libc::SIGSEGV => {
            "had a segmentation fault (SIGSEGV): a bad pointer or index, or endless recursion"
                .into()
        }
        libc::SIGABRT => {
            "aborted (SIGABRT): a failed assertion, or a call to abort or terminate".into()
        }
        libc::SIGFPE => "had an arithmetic fault (SIGFPE): an integer division by zero".into(),
        libc::SIGILL | libc::SIGTRAP => {
            "hit a trap (SIGILL or SIGTRAP): perhaps a function ended without returning its value"
                .into()
        }
        libc::SIGKILL => KILLED.into(),
        other => format!(
            "was ended by signal {}",
            signal_hook::low_level::signal_name(other).map_or(other.to_string(), String::from)
        ),
    })
}

/// The failure for a reply that holds an error.
fn thrown(error: &str) -> Failure {
    if let Some(breach) = error.strip_prefix("contract: ") {
        return Failure::new(FailureKind::Nonsense, format!("{breach:.500}"));
    }
    let trouble = match error {
        _ if error.contains("std::bad_alloc") || error.trim_end().ends_with("MemoryError") => {
            FailureKind::OutOfMemory
        }
        _ if error.contains("array::at") || error.contains("_M_range_check") => {
            FailureKind::OutOfRange
        }
        _ => FailureKind::Exception,
    };
    let mut excerpt = Log::new(2 * LOG_BYTES);
    excerpt.push(error.as_bytes());
    Failure::new(trouble, excerpt.take(2 * LOG_LINES))
}
