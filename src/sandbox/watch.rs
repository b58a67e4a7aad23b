//! Charges a child for the time that it takes, but not for waiting for a busy machine.

use crate::Error;
use rustix::process::Pid;
use std::time::{Duration, Instant};

/// A child that answers sooner than this is never sampled.
const FIRST_TICK: Duration = Duration::from_millis(20);
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// A child that is neither done nor over its limits by then is being starved.
const BACKSTOP: Duration = Duration::from_secs(600);

/// How long a child may compute, and how long it may sleep or wait.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub cpu: Duration,
    pub idle: Duration,
}

pub(crate) struct Watch {
    limits: Limits,
    last_tick: Instant,
    /// The time between ticks, less any for which tilecheck itself was stopped.
    elapsed: Duration,
    baseline: Option<Duration>,
    was_asleep: bool,
    pub cpu: Duration,
    pub idle: Duration,
}

/// What all the processes of a group have used, and whether any of them wants to run.
pub(crate) struct Sample {
    cpu: Duration,
    runnable: bool,
}

impl Watch {
    pub fn new(limits: Limits) -> Watch {
        let zero = Duration::ZERO;
        Watch {
            limits,
            last_tick: Instant::now(),
            elapsed: zero,
            baseline: None,
            was_asleep: false,
            cpu: zero,
            idle: zero,
        }
    }

    pub fn until_next_tick(&self) -> Duration {
        let left = self
            .limits
            .cpu
            .saturating_sub(self.cpu)
            .min(self.limits.idle.saturating_sub(self.idle));
        (self.elapsed / 2)
            .min(left)
            .clamp(FIRST_TICK, LONGEST_TICK)
            .saturating_sub(self.last_tick.elapsed())
    }

    /// Charges the time since the last tick, and says whether a limit has been passed. A child
    /// that is asleep because we were slow to read its output is not idle.
    pub fn tick(&mut self, sample: Option<Sample>, waited_for_us: bool) -> Result<bool, Error> {
        let interval = self.last_tick.elapsed().min(2 * LONGEST_TICK);
        self.last_tick = Instant::now();
        self.elapsed += interval;
        match sample {
            Some(sample) => {
                self.cpu = sample.cpu.saturating_sub(*self.baseline.get_or_insert(sample.cpu));
                // One sample could have caught it just after it answered. Two in a row cannot.
                let asleep = !sample.runnable && !waited_for_us;
                if std::mem::replace(&mut self.was_asleep, asleep) && asleep {
                    self.idle += interval;
                }
            }
            // Where the system does not tell, a generous share of the clock stands in.
            None => self.cpu += interval / 5,
        }
        if self.elapsed > BACKSTOP {
            return Err(Error::Machine(
                "the machine is too busy: a child process got almost no CPU time for 10 minutes"
                    .into(),
            ));
        }
        Ok(self.cpu >= self.limits.cpu || self.idle >= self.limits.idle)
    }
}

#[cfg(target_os = "linux")]
pub(crate) fn sample(group: Pid) -> Option<Sample> {
    let entries = std::fs::read_dir("/proc").ok()?.flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
    let (mut ticks, mut runnable, mut found) = (0, false, false);
    for pid in pids {
        let Ok(process) = procfs::process::Process::new(pid) else { continue };
        let Some(stat) =
            process.stat().ok().filter(|stat| stat.pgrp == group.as_raw_nonzero().get())
        else {
            continue;
        };
        found = true;
        ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
        let mut threads = process.tasks().into_iter().flatten().flatten();
        runnable |=
            threads.any(|thread| thread.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D')));
    }
    found.then(|| Sample {
        cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
        runnable,
    })
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn sample(_group: Pid) -> Option<Sample> {
    None
}
