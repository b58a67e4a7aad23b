//! Measures a YAML text before any of it is kept, so that what is too large costs no memory.

use super::events::Error;
use granit_parser::{ErrorKind, Event, Parser};
use std::collections::HashSet;

const NESTING: &str = "levels of nesting";

#[derive(Clone, Copy)]
pub(super) struct Limits {
    depth: usize,
    anchors: usize,
    aliases: usize,
    values: usize,
    /// Entries of the outermost lists, which in a case file are the cases.
    entries: usize,
}

impl Limits {
    pub const STANDARD: Limits = Limits {
        depth: 16,
        anchors: 500_000,
        aliases: 10_000,
        values: 5_500_000,
        entries: 250_000,
    };

    /// Gives the anchors that some alias names. A syntax error ends the count, and is left for the
    /// reader, which may come to an earlier mistake first.
    pub fn check(self, text: &str) -> Result<HashSet<usize>, Error> {
        let mut tally = Tally::default();
        for parsed in Parser::new_from_str(text) {
            let (event, span) = match parsed {
                Ok(event) => event,
                // The parser looks ahead, and so may reach its own, higher limit first.
                Err(error) if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) => {
                    return Err(too_many(self.depth, NESTING, error.marker().index()));
                }
                Err(_) => break,
            };
            tally.add(&event);
            for (count, limit, what) in [
                (tally.open.len(), self.depth, NESTING),
                (tally.anchors, self.anchors, "anchors"),
                (tally.aliases, self.aliases, "aliases"),
                (tally.values, self.values, "YAML values"),
                (tally.entries, self.entries, "cases"),
            ] {
                if count > limit {
                    return Err(too_many(limit, what, span.start.index()));
                }
            }
        }
        Ok(tally.aliased)
    }
}

fn too_many(limit: usize, what: &str, index: usize) -> Error {
    Error::new(format!("more than the limit of {limit} {what} in one file"), index)
}

#[derive(PartialEq)]
enum Collection {
    List,
    Mapping,
}

#[derive(Default)]
struct Tally {
    open: Vec<Collection>,
    anchors: usize,
    aliases: usize,
    aliased: HashSet<usize>,
    values: usize,
    entries: usize,
}

impl Tally {
    fn add(&mut self, event: &Event<'_>) {
        self.anchors += usize::from(event.anchor_id().is_some());
        match event {
            Event::Scalar { .. } => self.add_value(),
            Event::Alias { anchor_id, .. } => {
                self.add_value();
                self.aliases += 1;
                self.aliased.insert(*anchor_id);
            }
            Event::SequenceStart { .. } => {
                self.add_value();
                self.open.push(Collection::List);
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
        if let Some((Collection::List, outer)) = self.open.split_last()
            && !outer.contains(&Collection::List)
        {
            self.entries += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Limits;

    /// A parser that looks for the `:` of a key after a list must not hold all of the list meanwhile.
    #[test]
    fn a_list_in_brackets_is_counted_before_its_end_is_read() {
        let limits = Limits { values: 100, ..Limits::STANDARD };
        for start in ["[", "a:\n  [", "{a: [[", "a:\n- ["] {
            let ends_badly = format!("{start}{}\"", "2,".repeat(10_000));
            assert!(limits.check(&ends_badly).unwrap_err().cause.contains("100 YAML values"));
        }
    }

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
