//! How long each question may take, given what the earlier ones took.

use crate::candidate::{Failure, FailureKind, TimePolicy};
use std::time::Duration;

#[derive(Default)]
pub(super) struct TimeBudget {
    pub policy: TimePolicy,
    /// How much of the policy's grace has been used.
    overtime: Duration,
    slowest_answer: Duration,
    slow_crashes: Duration,
    hangs: u32,
}

impl TimeBudget {
    pub fn new(policy: TimePolicy) -> TimeBudget {
        TimeBudget { policy, ..TimeBudget::default() }
    }

    pub fn limit(&self) -> Duration {
        let policy = &self.policy;
        let full = policy.per_question + policy.grace.saturating_sub(self.overtime);
        let short = policy.short_limit + policy.slowest_answer_factor * self.slowest_answer;
        if self.hangs < policy.hangs_at_full_limit { full } else { full.min(short) }
    }

    pub fn answered(&mut self, spent: Duration) {
        self.overtime += spent.saturating_sub(self.policy.per_question);
        self.slowest_answer = self.slowest_answer.max(spent);
    }

    /// Also settles whether the failure is too slow to be asked for again and again.
    pub fn failed(&mut self, spent: Duration, failure: &mut Failure) {
        self.overtime += spent.saturating_sub(self.policy.per_question);
        if spent < self.policy.slow_crash {
            // One impossible allocation is an ordinary exception, unlike a loop that eats memory.
            if failure.kind == FailureKind::OutOfMemory {
                failure.runaway = false;
            }
        } else if !failure.runaway {
            self.slow_crashes += spent;
            failure.runaway = self.slow_crashes > self.policy.slow_crashes_in_all;
        }
        if failure.runaway {
            self.hangs += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hangs so many times, and gives the time that it took.
    fn hang(budget: &mut TimeBudget, times: usize) -> Duration {
        let once = |_| {
            let limit = budget.limit();
            budget.failed(limit, &mut Failure::hang(""));
            limit
        };
        (0..times).map(once).sum()
    }

    #[test]
    fn each_board_keeps_its_second_while_three_sizes_hang_everywhere() {
        let mut budget = TimeBudget::new(TimePolicy::default());
        assert_eq!(hang(&mut budget, 3 * 2 * 4), Duration::from_secs(28));
        assert_eq!(budget.limit(), Duration::from_secs(1));
    }

    #[test]
    fn hanging_at_two_sizes_in_three_takes_well_under_a_minute() {
        assert_eq!(
            hang(&mut TimeBudget::new(TimePolicy::default()), 12 * 2 * 4),
            Duration::from_secs(37)
        );
    }

    #[test]
    fn slow_code_keeps_the_time_that_it_needs_however_often_it_hangs() {
        for (slowest, limit) in [(0, 100), (60, 400), (900, 1000)] {
            let mut budget = TimeBudget::new(TimePolicy::default());
            budget.answered(Duration::from_millis(slowest));
            hang(&mut budget, 100);
            assert_eq!(budget.limit(), Duration::from_millis(limit));
        }
    }

    #[test]
    fn a_crash_counts_as_a_hang_only_once_slow_ones_add_up() {
        let mut budget = TimeBudget::new(TimePolicy::default());
        let mut is_runaway = |milliseconds, kind| {
            let mut failure = Failure::new(kind, "");
            budget.failed(Duration::from_millis(milliseconds), &mut failure);
            failure.runaway
        };
        assert!((0..40).all(|_| !is_runaway(500, FailureKind::Crash)));
        assert!(is_runaway(500, FailureKind::Crash) && !is_runaway(0, FailureKind::Crash));
        assert!(
            is_runaway(500, FailureKind::OutOfMemory) && !is_runaway(0, FailureKind::OutOfMemory)
        );
    }
}
