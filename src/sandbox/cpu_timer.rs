//! Charges a child for the time that it takes, but not for waiting for a busy machine.

use crate::Error;
use rustix::process::Pid;
use std::time::{Duration, Instant};

/// A child that answers sooner than this is never sampled.
const FIRST_TICK: Duration = Duration::from_millis(20);
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// A child that is neither done nor over its limits by then is being starved.
const BACKSTOP: Duration = Duration::from_secs(600);
/// Where the system does not tell CPU time, this many seconds on the clock count as one.
const CLOCK_FOR_CPU: u32 = 5;

/// How long a child may compute, and how long it may sleep or wait.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub cpu: Duration,
    pub idle: Duration,
}

pub(crate) struct CpuTimer {
    limits: Limits,
    last_tick: Instant,
    /// The time between ticks, less any for which tilecheck itself was stopped.
    elapsed: Duration,
    /// The CPU time that the child had used at the first tick.
    baseline: Option<Duration>,
    was_asleep: bool,
    cpu: Duration,
    idle: Duration,
}

/// What all the processes of a group have used, and whether any of them wants to run.
pub(super) struct Sample {
    cpu: Duration,
    runnable: bool,
}

impl CpuTimer {
    pub fn new(limits: Limits) -> CpuTimer {
        CpuTimer {
            limits,
            last_tick: Instant::now(),
            elapsed: Duration::ZERO,
            baseline: None,
            was_asleep: false,
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
        }
    }

    pub(super) fn until_next_tick(&self) -> Duration {
        let cpu_left = self.limits.cpu.saturating_sub(self.cpu);
        let idle_left = self.limits.idle.saturating_sub(self.idle);
        let interval = (self.elapsed / 2).min(cpu_left).min(idle_left);
        interval.clamp(FIRST_TICK, LONGEST_TICK).saturating_sub(self.last_tick.elapsed())
    }

    pub fn was_mostly_asleep(&self) -> bool {
        self.idle > self.cpu
    }

    /// The larger of the two charges.
    pub fn spent(&self) -> Duration {
        self.cpu.max(self.idle)
    }

    /// Charges the time since the last tick, and says whether a limit has been passed. A child
    /// that is asleep because we were slow to read its output is not idle.
    pub(super) fn tick(
        &mut self,
        sample: Option<Sample>,
        waited_for_us: bool,
    ) -> Result<bool, Error> {
        let interval = self.last_tick.elapsed().min(2 * LONGEST_TICK);
        self.last_tick = Instant::now();
        self.elapsed += interval;
        match sample {
            Some(sample) => {
                let baseline = *self.baseline.get_or_insert(sample.cpu);
                self.cpu = sample.cpu.saturating_sub(baseline);
                // One sample could have caught it just after it answered. Two in a row cannot.
                let asleep = !sample.runnable && !waited_for_us;
                if asleep && self.was_asleep {
                    self.idle += interval;
                }
                self.was_asleep = asleep;
            }
            None => self.cpu += interval / CLOCK_FOR_CPU,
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
pub(super) fn sample(group: Pid) -> Option<Sample> {
    let mut total = None;
    for entry in std::fs::read_dir("/proc").ok()?.flatten() {
        let Ok(id) = entry.file_name().to_string_lossy().parse() else { continue };
        // Asking for its group costs far less than opening each process of the machine.
        // SAFETY: the call takes a number and no pointer.
        #[allow(unsafe_code, reason = "rustix's call does not allow for a kernel thread's group 0")]
        if unsafe { libc::getpgid(id) } != group.as_raw_nonzero().get() {
            continue;
        }
        let Ok(process) = procfs::process::Process::new(id) else { continue };
        let Ok(stat) = process.stat() else { continue };
        let sample = total.get_or_insert(Sample { cpu: Duration::ZERO, runnable: false });
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
        sample.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        for thread in process.tasks().into_iter().flatten().flatten() {
            // It is running or ready to (R), or waiting for the disk (D).
            sample.runnable |= thread.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D'));
        }
    }
    total
}

#[cfg(not(target_os = "linux"))]
pub(super) fn sample(_group: Pid) -> Option<Sample> {
    None
}
