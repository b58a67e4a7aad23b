//! Measures a YAML text before serde_yaml gets it. serde_yaml holds a whole document in memory and
//! is quadratic in nesting, so what is too large must be refused first. granit's parser gives one
//! event at a time, and can be stopped.

use super::refusal::Refusal;
use crate::text::Position;
use granit_parser::{ErrorKind, Event, Marker, Parser, ScanError};

const NESTING: &str = "levels of nesting";

#[derive(Clone, Copy)]
pub(super) struct Limits {
    depth: usize,
    aliases: usize,
    values: usize,
    /// Entries of one list. The longest is that of the cases.
    entries: usize,
    /// The most bytes that may go uncounted, and the most bytes times brackets among them.
    uncounted_bytes: usize,
    uncounted_work: usize,
}

impl Limits {
    pub const STANDARD: Limits = Limits {
        depth: 16,
        aliases: 10_000,
        // serde_yaml needs nearly 1 GiB for this many.
        values: 5_500_000,
        entries: 250_000,
        uncounted_bytes: 4 << 20,
        uncounted_work: 1 << 30,
    };

    pub fn check(self, text: &str) -> Result<(), Refusal> {
        let Some(error) = Tally::new(self).count(text.chars())? else { return Ok(()) };
        // The parser may have been holding events back. Ending the text there makes it give them.
        let mut tally = Tally::new(self);
        tally.count(text.chars().take(error.marker().index()))?;

        // serde_yaml accepts some text that the standard does not, such as a list continued with too
        // little indentation. It gets the last word, if what is left cannot cost it much.
        let rest = || text.chars().skip(tally.reached.index());
        let length = rest().count();
        let brackets = rest().filter(|c| matches!(c, '[' | '{')).count();
        if length <= self.uncounted_bytes && length.saturating_mul(brackets) <= self.uncounted_work
        {
            return Ok(());
        }
        Err(Refusal::of_parser(text, position(*error.marker()), &error.info()))
    }
}

enum Collection {
    List { entries: usize },
    Mapping,
}

struct Tally {
    limits: Limits,
    open: Vec<Collection>,
    aliases: usize,
    values: usize,
    /// Where the last event started.
    reached: Marker,
}

impl Tally {
    fn new(limits: Limits) -> Tally {
        let reached = Marker::new(0, 1, 0);
        Tally { limits, open: Vec::new(), aliases: 0, values: 0, reached }
    }

    /// Counts to the end, or to the first syntax error, which it returns.
    fn count(&mut self, text: impl Iterator<Item = char>) -> Result<Option<ScanError>, Refusal> {
        for parsed in Parser::new_from_iter(text.map(as_serde_yaml_reads)) {
            let (event, span) = match parsed {
                Ok(event) => event,
                // The parser looks ahead, and so may reach its own, higher limit first.
                Err(error) if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) => {
                    return Err(self.too_many(self.limits.depth, NESTING));
                }
                Err(error) => return Ok(Some(error)),
            };
            self.reached = span.start;
            self.add(&event);
            self.check()?;
        }
        Ok(None)
    }

    fn add(&mut self, event: &Event<'_>) {
        match event {
            Event::Scalar { .. } => self.add_value(),
            Event::Alias { .. } => {
                self.add_value();
                self.aliases += 1;
            }
            Event::SequenceStart { .. } => {
                self.add_value();
                self.open.push(Collection::List { entries: 0 });
            }
            Event::MappingStart { .. } => {
                self.add_value();
                self.open.push(Collection::Mapping);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                self.open.pop();
            }
            _ => {}
        }
    }

    fn add_value(&mut self) {
        self.values += 1;
        if let Some(Collection::List { entries }) = self.open.last_mut() {
            *entries += 1;
        }
    }

    fn check(&self) -> Result<(), Refusal> {
        let limits = &self.limits;
        let entries = match self.open.last() {
            Some(Collection::List { entries }) => *entries,
            _ => 0,
        };
        for (count, limit, what) in [
            (self.open.len(), limits.depth, NESTING),
            (self.aliases, limits.aliases, "aliases"),
            (self.values, limits.values, "YAML values"),
            (entries, limits.entries, "cases, or other entries of a list,"),
        ] {
            if count > limit {
                return Err(self.too_many(limit, what));
            }
        }
        Ok(())
    }

    fn too_many(&self, limit: usize, what: &str) -> Refusal {
        let cause = format!("more than the limit of {limit} {what} in one file");
        Refusal::new(position(self.reached), &cause)
    }
}

/// serde_yaml follows YAML 1.1, in which these also end a line, and with it a comment.
fn as_serde_yaml_reads(c: char) -> char {
    if matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}') { '\n' } else { c }
}

fn position(marker: Marker) -> Position {
    Position { line: marker.line(), column: marker.col() + 1 }
}

#[cfg(test)]
mod tests {
    use super::Limits;

    #[test]
    fn values_are_counted_exactly_in_blocks_and_in_brackets() {
        let limits = Limits { values: 100, ..Limits::STANDARD };
        let shapes: [fn(usize) -> String; 3] = [
            |count| format!("a:\n{}", "- 2\n".repeat(count - 3)),
            |count| format!("a: [{}]", "2,".repeat(count - 3)),
            |count| format!("{{a: [[{}]]}}", "2,".repeat(count - 4)),
        ];
        for shape in shapes {
            assert!(limits.check(&shape(100)).is_ok());
            for count in [101, 10_000] {
                let cause = limits.check(&shape(count)).unwrap_err().cause;
                assert_eq!(cause, "more than the limit of 100 YAML values in one file");
            }
        }
    }
}
