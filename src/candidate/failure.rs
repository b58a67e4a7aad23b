//! The ways in which a candidate can fail to reply.

/// Why a candidate gave no reply. It is a verdict on the candidate, not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub(crate) kind: FailureKind,
    /// The particulars, which may be the candidate's own words.
    pub(crate) detail: String,
    /// An excerpt of what it printed meanwhile.
    pub(crate) output: String,
    /// It used up so much time that asking more of the same would be too slow.
    pub(crate) runaway: bool,
    pub(crate) location: Option<Box<Location>>,
    /// What to try, if the evidence says more than the kind does. It gives no board away.
    pub(crate) hint: Option<&'static str>,
    /// The submission does not have something that its adapter calls.
    pub(crate) lacks_a_part: bool,
    pub(crate) untried: Option<Untried>,
}

/// Why work was never put to the test, and so has no mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Untried {
    /// No move was found in it.
    Missing,
    /// Several were, and they differ.
    Ambiguous,
    /// It may be in something that is unsafe, damaged or too large.
    Refused,
}

/// The submission's own line at which it failed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub(crate) struct Location {
    /// As the student knows it: relative to the submission's folder.
    pub file: String,
    /// Counting from 1.
    pub line: u32,
    /// The text of that line.
    pub source: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only a child process fails in most of these ways")
)]
pub(crate) enum FailureKind {
    Exception,
    Panic,
    Crash,
    OutOfRange,
    Exit,
    Hang,
    Flood,
    OutOfMemory,
    Nonsense,
    /// It does not compile or load, or lacks the function.
    Build,
}

impl FailureKind {
    fn is_runaway(self) -> bool {
        matches!(self, Self::Hang | Self::Flood | Self::OutOfMemory)
    }

    /// Its id in JSON, what happened in plain words, and what to try.
    pub fn describe(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Exception => (
                "exception",
                "an exception was thrown",
                "check the values that reach the line that threw it",
            ),
            Self::Panic => {
                ("panic", "the code panicked", "check the values that reach the line that panicked")
            }
            Self::Crash => (
                "crash",
                "the program crashed",
                "run it under a debugger, and look at the values where it stops",
            ),
            Self::OutOfRange => (
                "out-of-range",
                "an index was out of range",
                "check the first and last round of each loop",
            ),
            Self::Exit => (
                "exit",
                "the program exited instead of returning",
                "return from the function; do not call exit",
            ),
            Self::Hang => (
                "hang",
                "no answer came in time: an endless loop or wait",
                "check that each loop can end on this board",
            ),
            Self::Flood => (
                "flood",
                "far too much was printed, as by an endless loop",
                "check that each loop can end on this board, and print less",
            ),
            Self::OutOfMemory => (
                "out-of-memory",
                "the program ran out of memory",
                "look for a loop that keeps adding to a container",
            ),
            Self::Nonsense => (
                "nonsense",
                "the reply is not of the right form",
                "compare it with docs/adapters.md, or docs/protocol.md for a command",
            ),
            Self::Build => {
                ("build", "the code could not be built or loaded", "start with the first message")
            }
        }
    }
}

impl Failure {
    /// The candidate broke down on this question.
    pub fn crash(detail: impl Into<String>) -> Failure {
        Failure::new(FailureKind::Crash, detail)
    }

    /// The candidate did not answer in time. The rest of that size and direction is not asked.
    pub fn hang(detail: impl Into<String>) -> Failure {
        Failure::new(FailureKind::Hang, detail)
    }

    /// What to blame. Which limit a runaway loop meets first is a matter of timing, so they are one.
    pub(crate) fn cause(&self) -> FailureKind {
        match self.kind {
            FailureKind::Flood | FailureKind::OutOfMemory if self.runaway => FailureKind::Hang,
            kind => kind,
        }
    }

    /// Makes it a failure of another kind, with the same detail and output.
    #[cfg(feature = "cli")]
    pub(crate) fn reclassify(&mut self, kind: FailureKind) {
        self.kind = kind;
        self.runaway = kind.is_runaway();
    }

    #[cfg(feature = "cli")]
    pub(crate) fn untried(why: Untried, detail: impl Into<String>) -> Failure {
        Failure { untried: Some(why), ..Failure::new(FailureKind::Build, detail) }
    }

    pub(crate) fn new(kind: FailureKind, detail: impl Into<String>) -> Failure {
        Failure {
            kind,
            detail: detail.into(),
            output: String::new(),
            runaway: kind.is_runaway(),
            location: None,
            hint: None,
            lacks_a_part: false,
            untried: None,
        }
    }
}
