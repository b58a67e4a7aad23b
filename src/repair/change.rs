//! A change to a syntax tree, and the text that it gives.

use super::layout;
use crate::{report::Edit, submission::language::syntax::Node};
use similar::{DiffTag, TextDiff};

/// In the order in which a tutor would think of them: what says most about the mistake comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Syntax,
    Reference,
    FirstValue,
    Call,
    Spelling,
    Guard,
    Unsigned,
    Indentation,
    Jump,
    Bound,
    Direction,
    Comparison,
    Index,
    Result,
    Constant,
    Operator,
    Variable,
    Keyword,
    Order,
    Missing,
    Condition,
    Extra,
}

impl Kind {
    pub fn words(self) -> &'static str {
        match self {
            Kind::Syntax => "the syntax",
            Kind::Reference => "what is copied and what is shared",
            Kind::FirstValue => "a variable's first value",
            Kind::Call => "a call",
            Kind::Spelling => "how a cell is written",
            Kind::Guard => "a test for blanks",
            Kind::Unsigned => "an unsigned number",
            Kind::Indentation => "the indentation",
            Kind::Jump => "a break or continue",
            Kind::Bound => "a loop's bound",
            Kind::Direction => "a direction",
            Kind::Comparison => "a comparison",
            Kind::Index => "an index",
            Kind::Result => "what becomes of a result",
            Kind::Constant => "a value",
            Kind::Operator => "an operator",
            Kind::Variable => "the choice of a variable",
            Kind::Keyword => "a keyword",
            Kind::Order => "where a statement stands",
            Kind::Missing => "a step",
            Kind::Condition => "a condition",
            Kind::Extra => "a statement that should not be there",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Before,
    Instead,
    After,
}

/// Text before or after a node is a statement, with no indentation of its own.
#[derive(Clone)]
pub(super) struct Part<'t> {
    pub node: Node<'t>,
    pub side: Side,
    pub text: String,
    /// The statement that the text is a copy of.
    pub original: Option<Node<'t>>,
}

impl<'t> Part<'t> {
    pub fn new(side: Side, node: Node<'t>, text: impl Into<String>) -> Part<'t> {
        Part { node, side, text: text.into(), original: None }
    }

    pub fn copy(side: Side, node: Node<'t>, original: Node<'t>) -> Part<'t> {
        let text = layout::dedented(original.text(), original);
        Part { node, side, text, original: Some(original) }
    }

    /// The bytes to replace, and with what. A statement gets a line of its own if its neighbour has one.
    fn splice(&self) -> (usize, usize, String) {
        let (node, range) = (self.node, self.node.range());
        let margin = layout::margin(node);
        let statement = layout::indented(&self.text, margin);
        match (self.side, layout::line_end_after(node)) {
            (Side::Instead, _) => (range.start, range.end, self.text.clone()),
            (Side::Before, Some(_)) => {
                let end = layout::end_of_code_before(node);
                (end, end, format!("\n{margin}{statement}"))
            }
            (Side::Before, None) => (range.start, range.start, format!("{statement} ")),
            (Side::After, Some(end)) => (end, end, format!("\n{margin}{statement}")),
            (Side::After, None) => (range.end, range.end, format!(" {statement}")),
        }
    }
}

/// It has several parts if it moves a statement, or is made in several places.
#[derive(Clone)]
pub(super) struct Change<'t> {
    pub kind: Kind,
    pub parts: Vec<Part<'t>>,
}

/// `None` if two of the parts overlap.
pub(super) fn changed<'t>(source: &str, parts: &[&Part<'t>]) -> Option<String> {
    let mut splices = Vec::from_iter(parts.iter().map(|part| part.splice()));
    splices.sort_by_key(|&(start, end, _)| (start, end));
    let (mut text, mut done) = (String::new(), 0);
    for (start, end, new) in splices {
        text.push_str(source.get(done..start)?);
        text.push_str(&new);
        done = end;
        // A statement that is deleted takes its line with it.
        let line_start = text.rfind('\n').map_or(0, |at| at + 1);
        let rest = source[end..].split('\n').next().unwrap_or_default();
        if new.is_empty() && text[line_start..].trim().is_empty() && rest.trim().is_empty() {
            text.truncate(line_start.saturating_sub(1));
            done += rest.len();
        }
    }
    Some(text + &source[done..])
}

/// The lines that differ. What is added goes with the line before it.
pub(super) fn edits(file: &str, kind: Kind, source: &str, changed: &str) -> Vec<Edit> {
    let [old, new] = [source, changed].map(|text| Vec::from_iter(text.lines()));
    let mut replacements = Vec::from_iter(old.iter().map(|&line| vec![line]));
    for step in TextDiff::from_slices(&old, &new).ops() {
        let (tag, old_lines, new_lines) = step.as_tag_tuple();
        let added = &new[new_lines];
        match tag {
            DiffTag::Equal => {}
            DiffTag::Insert if old_lines.start == 0 => {
                replacements[0].splice(..0, added.iter().copied());
            }
            DiffTag::Insert => replacements[old_lines.start - 1].extend(added),
            DiffTag::Delete | DiffTag::Replace => {
                let mut added = added.iter().copied();
                for number in old_lines.clone() {
                    replacements[number] = Vec::from_iter(added.next());
                }
                replacements[old_lines.end - 1].extend(added);
            }
        }
    }
    let mut edits = Vec::new();
    for ((was, now), line) in old.iter().zip(replacements).zip(1..) {
        if now != [*was] {
            let (was, now) = (was.to_string(), Some(now.join("\n")));
            edits.push(Edit { file: file.into(), line, kind: kind.words().into(), was, now });
        }
    }
    // Such a line is right as it stands.
    if edits.iter().all(|edit| edit.added().is_some()) {
        edits.iter_mut().for_each(|edit| edit.kind += " that is missing after it");
    }
    edits
}

/// The text that a reader gets by making these edits, which is the one to confirm.
pub(super) fn with_edits(source: &str, edits: &[Edit]) -> String {
    let mut text = String::new();
    for (line, number) in source.lines().zip(1..) {
        let edit = edits.iter().find(|edit| edit.line == number);
        text.push_str(edit.and_then(|edit| edit.now.as_deref()).unwrap_or(line));
        text.push('\n');
    }
    text
}

#[test]
fn lines_that_are_changed_added_or_deleted_give_the_same_text_back() {
    let source = "a\nb\nc\n";
    for (changed, expected) in [
        ("a\nx\nc\n", vec![(2, "x")]),
        ("a\nb\nx\ny\nc\n", vec![(2, "b\nx\ny")]),
        ("x\na\nb\nc\n", vec![(1, "x\na")]),
        ("x\ny\nz\nc\n", vec![(1, "x"), (2, "y\nz")]),
        ("a\n", vec![(2, ""), (3, "")]),
    ] {
        let edits = edits("game.h", Kind::Bound, source, changed);
        let found = edits.iter().map(|edit| (edit.line, edit.now.as_deref().unwrap()));
        assert_eq!(Vec::from_iter(found), expected);
        assert_eq!(with_edits(source, &edits).trim_end(), changed.trim_end());
    }
}
