//! A YAML text as a stream of events, in which an alias is replaced by what it names.

use granit_parser::{ErrorKind, Event as Parsed, Parser, ScalarStyle, ScanError, StrInput};
use serde::de;
use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    fmt,
    ops::Range,
};

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct Error {
    pub cause: String,
    /// How many characters of the text come before its place.
    pub index: Option<usize>,
}

impl Error {
    pub fn new(cause: impl Into<String>, index: usize) -> Error {
        Error { cause: cause.into(), index: Some(index) }
    }

    /// The innermost value that an error passes through gives it its place.
    pub fn or_at(self, index: usize) -> Error {
        Error { index: self.index.or(Some(index)), ..self }
    }
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(cause: T) -> Error {
        Error { cause: cause.to_string(), index: None }
    }
}

#[derive(Clone)]
pub(super) enum Kind<'a> {
    /// A scalar without quotes, which may stand for a number, a truth value or nothing.
    Plain(Cow<'a, str>),
    Text(Cow<'a, str>),
    List,
    Mapping,
    /// Of a list, a mapping or the document.
    End,
}

#[derive(Clone)]
pub(super) struct Event<'a> {
    pub kind: Kind<'a>,
    /// How many characters of the text come before it.
    pub index: usize,
}

pub(super) struct Events<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    peeked: Option<Event<'a>>,
    /// The anchors that some alias names. Only their events are kept.
    aliased: HashSet<usize>,
    kept: Vec<Event<'a>>,
    /// Where in `kept` each finished anchor is.
    anchors: HashMap<usize, Range<usize>>,
    /// Each anchor that is being kept: its id, its start in `kept`, and the depth at which it ends.
    unfinished: Vec<(usize, usize, usize)>,
    /// What is left of the alias that is being replaced.
    replaying: Range<usize>,
    depth: usize,
}

impl<'a> Events<'a> {
    pub fn new(text: &'a str, aliased: HashSet<usize>) -> Events<'a> {
        Events {
            text,
            parser: Parser::new_from_str(text),
            peeked: None,
            aliased,
            kept: Vec::new(),
            anchors: HashMap::new(),
            unfinished: Vec::new(),
            replaying: 0..0,
            depth: 0,
        }
    }

    pub fn peek(&mut self) -> Result<&Event<'a>, Error> {
        let event = self.next()?;
        Ok(self.peeked.insert(event))
    }

    pub fn next(&mut self) -> Result<Event<'a>, Error> {
        if let Some(event) = self.peeked.take() {
            return Ok(event);
        }
        let event = self.replay_or_parse()?;
        match event.kind {
            Kind::List | Kind::Mapping => self.depth += 1,
            Kind::End => self.depth = self.depth.saturating_sub(1),
            Kind::Plain(_) | Kind::Text(_) => {}
        }
        if !self.unfinished.is_empty() {
            self.kept.push(event.clone());
        }
        if let Some((id, start, _)) = self.unfinished.pop_if(|anchor| anchor.2 == self.depth) {
            self.anchors.insert(id, start..self.kept.len());
        }
        Ok(event)
    }

    fn replay_or_parse(&mut self) -> Result<Event<'a>, Error> {
        loop {
            if let Some(place) = self.replaying.next() {
                return Ok(self.kept[place].clone());
            }
            let Some(parsed) = self.parser.next() else {
                return Ok(Event { kind: Kind::End, index: 0 });
            };
            let (parsed, span) = parsed.map_err(|error| syntax_error(self.text, &error))?;
            if let Some(id) = parsed.anchor_id().filter(|id| self.aliased.contains(id)) {
                self.unfinished.push((id, self.kept.len(), self.depth));
            }
            let mut index = span.start.index();
            let kind = match parsed {
                Parsed::Alias { anchor_id, .. } => {
                    let unfinished = || Error::new("this alias is inside what it names", index);
                    self.replaying = self.anchors.get(&anchor_id).ok_or_else(unfinished)?.clone();
                    continue;
                }
                // The parser spells a missing value `~`, and puts it at the mark before it.
                Parsed::Scalar { value, style: ScalarStyle::Plain { .. }, .. }
                    if value == "~" && span.slice(self.text) != Some("~") =>
                {
                    Kind::Plain("".into())
                }
                Parsed::Scalar { value, style: ScalarStyle::Plain { .. }, .. } => {
                    Kind::Plain(value)
                }
                Parsed::Scalar { value, style, .. } => {
                    // A block's place is that of its `|` or `>`.
                    if let ScalarStyle::Literal { syntax: Some(block), .. }
                    | ScalarStyle::Folded { syntax: Some(block), .. } = style
                    {
                        index = index.saturating_sub(block.header_chars_before_span as usize);
                    }
                    Kind::Text(value)
                }
                Parsed::SequenceStart { .. } => Kind::List,
                Parsed::MappingStart { .. } => Kind::Mapping,
                Parsed::SequenceEnd { .. } | Parsed::MappingEnd { .. } => Kind::End,
                _ => continue,
            };
            return Ok(Event { kind, index });
        }
    }
}

/// The parser stops where it can go no further, which for a tab or a bracket is not the mistake.
fn syntax_error(text: &str, error: &ScanError) -> Error {
    let index = error.marker().index();
    let offset = text.char_indices().nth(index).map_or(text.len(), |(offset, _)| offset);
    let (before, after) = text.split_at(offset);
    if matches!(error.kind(), ErrorKind::TabInPlainScalar) {
        let to_tab = after.chars().position(|c| c == '\t').unwrap_or(0);
        return Error::new(error.info(), index + to_tab);
    }
    if let Some(earlier) = Parser::new_from_str(before).find_map(Result::err)
        && let ErrorKind::UnclosedFlowCollection { open, .. } = earlier.kind()
    {
        let line = earlier.marker().line();
        let cause = format!("{}; the `{open}` on line {line} is still open here", error.info());
        return Error::new(cause, index);
    }
    Error::new(error.info(), index)
}
