//! A capped excerpt of what a child prints.

/// The start tells what was being done, and the end how it ended.
pub(crate) struct Log {
    head: Vec<u8>,
    tail: Vec<u8>,
    /// How many bytes each of the two keeps.
    cap: usize,
    pub total: usize,
}

impl Log {
    pub fn new(cap: usize) -> Log {
        Log { head: Vec::new(), tail: Vec::new(), cap, total: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len();
        let (start, rest) = bytes.split_at(bytes.len().min(self.cap - self.head.len()));
        self.head.extend(start);
        self.tail.extend(&rest[rest.len().saturating_sub(self.cap)..]);
        self.tail.drain(..self.tail.len().saturating_sub(self.cap));
    }

    /// The excerpt, with at most `lines` lines from each end. The log is empty afterwards.
    pub fn take(&mut self, lines: usize) -> String {
        if self.total == 0 {
            return String::new();
        }
        let Log { mut head, tail, total, .. } = std::mem::replace(self, Log::new(self.cap));
        if total > head.len() + tail.len() {
            head.extend(b"\n[...]\n");
        }
        head.extend(tail);
        let text = String::from_utf8_lossy(&head);
        let all: Vec<_> = text.lines().collect();
        // The mark for a gap takes a line too.
        if all.len() <= lines.saturating_mul(2).saturating_add(1) {
            return all.join("\n");
        }
        [&all[..lines], &["[...]"], &all[all.len() - lines..]].concat().join("\n")
    }
}
