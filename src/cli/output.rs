//! Results go to stdout, and progress to stderr.

use super::Exit;
use crate::Error;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::{
    io::{self, Write},
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

/// A reader that has gone away, as `head` does, is no error.
pub(super) fn print(text: &str) -> Result<Exit, Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write to stdout")(error))
        }
        _ => Ok(Exit::Conforms),
    }
}

pub(super) fn print_lines(lines: impl IntoIterator<Item = String>) -> Result<Exit, Error> {
    print(&lines.into_iter().map(|line| line + "\n").collect::<String>())
}

pub(super) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Whether stdout is a terminal that wants colour. `NO_COLOR` and `CLICOLOR_FORCE` count.
pub(super) fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// A bar on a terminal. In a log it is a line now and then.
pub(super) struct Meter {
    bar: ProgressBar,
    lines_printed: AtomicU64,
}

impl Meter {
    const SECONDS_BETWEEN_LINES: u64 = 10;
    /// Before this much is done, the time spent says more about starting than about the rest.
    const SHARE_FOR_AN_ESTIMATE: f64 = 0.2;

    pub fn new() -> Meter {
        let style = ProgressStyle::with_template("{bar:30} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Meter { bar, lines_printed: AtomicU64::new(0) }
    }

    pub fn show(&self, done: u64, total: u64, message: impl FnOnce() -> String) {
        self.bar.update(|state| {
            state.set_len(total.max(done));
            state.set_pos(done);
        });
        let elapsed = self.bar.elapsed();
        let message = || match Meter::time_left(elapsed, done, total) {
            Some(left) => format!("{}, {:#} left", message(), indicatif::HumanDuration(left)),
            None => message(),
        };
        let due = elapsed.as_secs() / Self::SECONDS_BETWEEN_LINES;
        if !self.bar.is_hidden() {
            self.bar.set_message(message());
        } else if self.lines_printed.fetch_max(due, Ordering::Relaxed) < due {
            note(&message());
        }
    }

    fn time_left(elapsed: Duration, done: u64, total: u64) -> Option<Duration> {
        let share = done as f64 / total as f64;
        if (Self::SHARE_FOR_AN_ESTIMATE..1.0).contains(&share) {
            Some(elapsed.mul_f64((1.0 - share) / share))
        } else {
            None
        }
    }
}

#[test]
fn the_time_left_is_not_guessed_from_a_slow_start() {
    let seconds = Duration::from_secs;
    assert_eq!(Meter::time_left(seconds(10), 7, 9_491), None);
    assert_eq!(Meter::time_left(seconds(10), 25, 100), Some(seconds(30)));
    assert_eq!(Meter::time_left(seconds(10), 0, 0), None);
}
