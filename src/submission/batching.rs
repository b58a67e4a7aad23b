//! Requests that are sent ahead of their turn, so that the child need not be woken for each.
//!
//! Replies still come one by one and in order, so a crash or a hang falls on the first request that
//! has none. Whatever is harder to lay at one request's door (printing, leaks, an exception that
//! the process survives) sends the conversation back to lock-step.

use std::{collections::VecDeque, time::Duration};

/// Requests go ahead only after this many replies in a row have been uneventful.
const CALM_REPLIES: u64 = 256;
const SHORTEST_PAUSE: Duration = Duration::from_micros(400);
/// About what the quickest runner takes over a request.
const PAUSE_FOR_EACH: Duration = Duration::from_micros(3);

#[derive(Default)]
pub(super) struct Batching {
    /// The requests that the child has been sent, and that have not been asked yet.
    pub ahead: VecDeque<String>,
    calm_replies: u64,
    /// A child that leaks must be replaced in time, so it can never be left to run ahead.
    is_barred: bool,
}

impl Batching {
    pub fn is_open(&self) -> bool {
        self.calm_replies >= CALM_REPLIES && !self.is_barred
    }

    /// Reading each reply as it comes would cost a wake-up for each. After this, one read gets many.
    pub fn pause(&self) {
        if !self.ahead.is_empty() {
            std::thread::sleep(SHORTEST_PAUSE.max(PAUSE_FOR_EACH * self.ahead.len() as u32));
        }
    }

    pub fn note_calm_reply(&mut self) {
        self.calm_replies += 1;
    }

    pub fn note_event(&mut self) {
        self.calm_replies = 0;
    }

    pub fn bar(&mut self) {
        self.is_barred = true;
    }
}
