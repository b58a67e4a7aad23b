//! How long each question may take, given what the earlier ones took.

use crate::candidate::{Failure, FailureKind};
use std::time::Duration;

/// What each question may take, in CPU time and in time spent asleep.
const PER_QUESTION: Duration = Duration::from_secs(1);
/// Questions may go over that by this much in all, for a lookup table or a JIT compiler.
const GRACE: Duration = Duration::from_secs(4);
/// Hanging at three sizes in each section and direction makes 24 hangs. Only a candidate that hangs
/// at scattered sizes has more, and it gets a shorter limit so that it is still done in a minute.
const PATIENT_HANGS: u32 = 26;
/// That limit is this much, plus a multiple of its slowest answer: slow is still not wrong.
const SHORT_LIMIT: Duration = Duration::from_millis(100);
const SLOWEST_ANSWER_TIMES: u32 = 5;
/// Once crashes that took their time have used this much, further ones count as hangs. It is enough
/// for endless recursion in a few rules to cost those rules alone, even on a slow machine.
const SLOW_CRASHES: Duration = Duration::from_secs(20);
const SLOW: Duration = Duration::from_millis(30);

#[derive(Default)]
pub(crate) struct Patience {
    overtime: Duration,
    slowest_answer: Duration,
    slow_crashes: Duration,
    hangs: u32,
}

impl Patience {
    pub fn limit(&self) -> Duration {
        let full = PER_QUESTION + GRACE.saturating_sub(self.overtime);
        let short = SHORT_LIMIT + SLOWEST_ANSWER_TIMES * self.slowest_answer;
        if self.hangs < PATIENT_HANGS { full } else { full.min(short) }
    }

    pub fn answered(&mut self, spent: Duration) {
        self.overtime += spent.saturating_sub(PER_QUESTION);
        self.slowest_answer = self.slowest_answer.max(spent);
    }

    /// Also settles whether the failure is too slow to be asked for again and again.
    pub fn failed(&mut self, spent: Duration, failure: &mut Failure) {
        self.overtime += spent.saturating_sub(PER_QUESTION);
        if spent < SLOW {
            // One impossible allocation is an ordinary exception, unlike a loop that eats memory.
            failure.runaway &= failure.kind != FailureKind::OutOfMemory;
        } else if !failure.runaway {
            self.slow_crashes += spent;
            failure.runaway = self.slow_crashes > SLOW_CRASHES;
        }
        self.hangs += u32::from(failure.runaway);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hangs so many times, and gives the time that it took.
    fn hang(patience: &mut Patience, times: usize) -> Duration {
        let once = |_| {
            let limit = patience.limit();
            patience.failed(limit, &mut Failure::hang(""));
            limit
        };
        (0..times).map(once).sum()
    }

    #[test]
    fn each_board_keeps_its_second_while_three_sizes_hang_everywhere() {
        let mut patience = Patience::default();
        assert_eq!(hang(&mut patience, 3 * 2 * 4), Duration::from_secs(28));
        assert_eq!(patience.limit(), Duration::from_secs(1));
    }

    #[test]
    fn hanging_at_two_sizes_in_three_takes_well_under_a_minute() {
        assert_eq!(hang(&mut Patience::default(), 12 * 2 * 4), Duration::from_secs(37));
    }

    #[test]
    fn slow_code_keeps_the_time_that_it_needs_however_often_it_hangs() {
        for (slowest, limit) in [(0, 100), (60, 400), (900, 1000)] {
            let mut patience = Patience::default();
            patience.answered(Duration::from_millis(slowest));
            hang(&mut patience, 100);
            assert_eq!(patience.limit(), Duration::from_millis(limit));
        }
    }

    #[test]
    fn a_crash_counts_as_a_hang_only_once_slow_ones_add_up() {
        let mut patience = Patience::default();
        let mut is_runaway = |milliseconds, trouble| {
            let mut failure = Failure::new(trouble, "");
            patience.failed(Duration::from_millis(milliseconds), &mut failure);
            failure.runaway
        };
        assert!((0..40).all(|_| !is_runaway(500, FailureKind::Crash)));
        assert!(is_runaway(500, FailureKind::Crash) && !is_runaway(0, FailureKind::Crash));
        assert!(
            is_runaway(500, FailureKind::OutOfMemory) && !is_runaway(0, FailureKind::OutOfMemory)
        );
    }
}
