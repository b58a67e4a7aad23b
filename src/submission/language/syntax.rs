//! A source file's syntax tree, from tree-sitter. It gives one for text with errors too.

use super::outline::Definition;
use crate::submission::contract::Function;
use std::ops::Range;

const MOST_HEAD_CHARS: usize = 120;

pub(crate) struct Tree<'s> {
    tree: tree_sitter::Tree,
    source: &'s str,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    node: tree_sitter::Node<'t>,
    source: &'t str,
}

impl<'s> Tree<'s> {
    pub fn parse(source: &'s str, grammar: impl Into<tree_sitter::Language>) -> Tree<'s> {
        let mut parser = tree_sitter::Parser::new();
        parser
            .set_language(&grammar.into())
            .expect("the grammars suit this version of tree-sitter");
        Tree { tree: parser.parse(source, None).expect("nothing cancels it"), source }
    }

    pub fn root(&self) -> Node<'_> {
        Node { node: self.tree.root_node(), source: self.source }
    }
}

impl<'t> Node<'t> {
    fn of(self, node: tree_sitter::Node<'t>) -> Node<'t> {
        Node { node, ..self }
    }

    pub fn kind(self) -> &'static str {
        self.node.kind()
    }

    pub fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    /// No other node of its tree has it.
    pub fn id(self) -> usize {
        self.node.id()
    }

    pub fn is_the(self, other: Option<Node<'_>>) -> bool {
        other.is_some_and(|other| other.id() == self.id())
    }

    pub fn has_error(self) -> bool {
        self.node.has_error()
    }

    pub fn parent(self) -> Option<Node<'t>> {
        self.ancestors().next()
    }

    /// All the text of its file.
    pub fn source(self) -> &'t str {
        self.source
    }

    pub fn range(self) -> Range<usize> {
        self.node.byte_range()
    }

    pub fn text(self) -> &'t str {
        self.source.get(self.range()).unwrap_or_default()
    }

    pub fn field(self, name: &str) -> Option<Node<'t>> {
        self.node.child_by_field_name(name).map(|node| self.of(node))
    }

    pub fn fields(self, name: &str) -> Vec<Node<'t>> {
        let mut cursor = self.node.walk();
        self.node.children_by_field_name(name, &mut cursor).map(|node| self.of(node)).collect()
    }

    /// Empty if there is no such field.
    pub fn text_of(self, field: &str) -> &'t str {
        self.field(field).map_or("", Node::text)
    }

    /// Without punctuation and comments.
    pub fn children(self) -> Vec<Node<'t>> {
        let mut cursor = self.node.walk();
        let all = self.node.named_children(&mut cursor);
        all.filter(|node| !node.is_extra() || node.is_error()).map(|node| self.of(node)).collect()
    }

    /// With keywords, operators and punctuation.
    pub fn parts(self) -> Vec<Node<'t>> {
        let mut cursor = self.node.walk();
        let all = self.node.children(&mut cursor);
        all.filter(|node| !node.is_extra() || node.is_error()).map(|node| self.of(node)).collect()
    }

    pub fn children_of(self, field: &str) -> Vec<Node<'t>> {
        self.field(field).map(Node::children).unwrap_or_default()
    }

    /// Those of these kinds in and below it, in the order of the text.
    pub fn find(self, kinds: &[&str]) -> Vec<Node<'t>> {
        let mut found = Vec::new();
        let mut waiting = vec![self];
        while let Some(node) = waiting.pop() {
            if kinds.contains(&node.kind()) {
                found.push(node);
            }
            waiting.extend(node.children().into_iter().rev());
        }
        found
    }

    /// How many levels there are below it.
    pub fn height(self) -> usize {
        let (mut level, mut height) = (self.children(), 0);
        while !level.is_empty() {
            level = level.into_iter().flat_map(Node::children).collect();
            height += 1;
        }
        height
    }

    /// The innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'t>> {
        std::iter::successors(self.node.parent(), |node| node.parent()).map(move |it| self.of(it))
    }

    pub fn is_within(self, kinds: &[&str]) -> bool {
        self.ancestors().any(|node| kinds.contains(&node.kind()))
    }

    /// Its head ends where the first body in it begins.
    pub(super) fn definition(self, function: Function, is_member: bool) -> Definition {
        let body = self.field("body").or_else(|| self.children().last()?.field("body"));
        let end = body.map_or(self.range().end, |body| body.range().start);
        let words: Vec<_> = self.source[self.range().start..end].split_whitespace().collect();
        let head = format!("{:.MOST_HEAD_CHARS$}", words.join(" ").trim_end_matches(':'));
        // To name a class is not to call all its methods.
        let code = if self.kind().contains("class") { None } else { body };
        let names =
            code.map(|it| it.find(&["identifier", "property_identifier"])).unwrap_or_default();
        Definition {
            function,
            is_member,
            head,
            mentions: names.iter().map(|it| it.text().into()).collect(),
        }
    }
}
