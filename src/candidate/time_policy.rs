//! How long a candidate may take, and what its hangs cost. `docs/rules.md` explains it to users.

use std::time::Duration;

/// Every limit on time, and every rule about hangs. Tests set shorter ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimePolicy {
    /// What each question may take, in CPU time and in time spent asleep.
    pub per_question: Duration,
    /// Questions may go over that by this much in all, for a lookup table or a JIT compiler.
    pub grace: Duration,
    /// How long a child may sleep or wait as it starts. Its language says how long it may compute.
    pub asleep_at_start: Duration,
    /// After this many sizes in a row hang, the rest of that section and direction fails unasked.
    pub hung_sizes_in_a_row: usize,
    /// Hanging at three sizes in each section and direction makes 24 hangs. A candidate with more
    /// than this hangs at scattered sizes, and gets a shorter limit so that it is done in a minute.
    pub hangs_at_full_limit: u32,
    /// The shorter limit is this much, plus a multiple of the slowest answer: slow is not wrong.
    pub short_limit: Duration,
    pub slowest_answer_factor: u32,
    /// A crash that takes this long to come is a slow one.
    pub slow_crash: Duration,
    /// Once slow crashes have used this much, further ones count as hangs. It is enough for endless
    /// recursion in a few rules to cost those rules alone, even on a slow machine.
    pub slow_crashes_in_all: Duration,
    /// Shrinking a board may go on until the whole run has had this many hangs...
    pub hangs_before_shrinking_stops: u64,
    /// ...or for this many more, if the run has had those already.
    pub hangs_for_each_shrink: u64,
}

impl Default for TimePolicy {
    fn default() -> TimePolicy {
        TimePolicy {
            per_question: Duration::from_secs(1),
            grace: Duration::from_secs(4),
            asleep_at_start: Duration::from_secs(10),
            hung_sizes_in_a_row: 3,
            hangs_at_full_limit: 26,
            short_limit: Duration::from_millis(100),
            slowest_answer_factor: 5,
            slow_crash: Duration::from_millis(30),
            slow_crashes_in_all: Duration::from_secs(20),
            hangs_before_shrinking_stops: 20,
            hangs_for_each_shrink: 3,
        }
    }
}
