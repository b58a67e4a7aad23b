//! The changes that are worth trying. Each rule looks at one node, and knows nothing of the others.

mod cells;
mod expressions;
mod idioms;
mod numbers;
mod statements;
#[cfg(test)]
mod tests;

use super::{
    change::{Change, Kind, Part, Side},
    grammar::*,
    layout,
    variables::Variables,
};
use crate::{Profile, submission::language::syntax::Node};
use std::collections::{BTreeMap, BTreeSet};

/// Statements that begin so have no bearing on a board.
const TALK: [&str; 10] = [
    "print",
    "puts",
    "scanf",
    "cout",
    "cerr",
    "cin",
    "std::cout",
    "std::cerr",
    "std::cin",
    "assert",
];
/// What must be known as it compiles, and what holds no code.
const LEFT_ALONE: [&str; 11] = [
    "ERROR",
    "template_argument_list",
    "template_parameter_list",
    "static_assert_declaration",
    "enum_specifier",
    "alias_declaration",
    "array_declarator",
    "preproc_include",
    "import_statement",
    "import_from_statement",
    "global_statement",
];

pub(super) struct Proposer<'t> {
    root: Node<'t>,
    grammar: Grammar,
    profile: Profile,
    variables: Variables<'t>,
    functions: Vec<Node<'t>>,
    changes: Vec<Change<'t>>,
}

/// The likeliest come first.
pub(super) fn all(root: Node<'_>, grammar: Grammar, profile: Profile) -> Vec<Change<'_>> {
    let variables = Variables::of(root, grammar);
    let functions = root.find(&["function_definition"]);
    let mut proposer =
        Proposer { root, grammar, profile, variables, functions, changes: Vec::new() };
    let mut waiting = vec![root];
    while let Some(node) = waiting.pop() {
        if is_left_alone(node) {
            continue;
        }
        proposer.of_numbers(node);
        proposer.of_expressions(node);
        proposer.of_cells(node);
        proposer.of_idioms(node);
        proposer.of_statements(node);
        if !node.is(STRING) {
            waiting.extend(node.children().into_iter().rev());
        }
    }
    let mut changes = proposer.changes;
    changes
        .retain(|change| change.parts.iter().all(|part| is_worth_changing(change.kind, part.node)));
    let mut seen = BTreeSet::new();
    changes.sort_by_key(|change| change.kind);
    changes.retain(|change| {
        seen.insert(Vec::from_iter(
            change.parts.iter().map(|it| (it.node.id(), it.side, it.text.clone())),
        ))
    });
    changes.extend(repeated(&changes));
    changes.sort_by_cached_key(|Change { kind, parts }| {
        // A test can often be bent to make up for a wrong assignment, which is the better line to
        // show. And of `i < n` and `i <= n - 1`, the shorter is.
        let Part { node, text, .. } = &parts[0];
        let growth = text.len().cmp(&node.text().len());
        (*kind, parts.len() > 2, is_in_a_test(*node), growth)
    });
    changes
}

/// Outside functions, each change takes a build of its own. Tables are worth that.
fn is_worth_changing(kind: Kind, node: Node<'_>) -> bool {
    node.is_within(FUNCTION) || node.is_within(TABLE) || kind == Kind::Spelling
}

fn is_in_a_test(node: Node<'_>) -> bool {
    enclosing(node, BRANCH)
        .and_then(condition)
        .is_some_and(|it| it.range().contains(&node.range().start))
}

fn is_left_alone(node: Node<'_>) -> bool {
    match node.kind() {
        "function_definition" => {
            declared(node).is_some_and(|name| name.text() == "main")
                || node.parts().iter().any(|it| it.text() == "constexpr")
        }
        "expression_statement" => {
            let word = node.text().split(['(', ' ', '<', '>']).next().unwrap_or_default();
            TALK.contains(&word.trim_end_matches('f'))
                || TALK.contains(&word)
                || node.text().starts_with(['"', '\''])
        }
        _ => node.is(&LEFT_ALONE),
    }
}

/// The same change wherever the same line stands. A wrong call or spelling need not have the same line.
fn repeated<'t>(changes: &[Change<'t>]) -> Vec<Change<'t>> {
    let mut groups = BTreeMap::<_, Vec<Part<'t>>>::new();
    for Change { kind, parts } in changes {
        let [part] = &parts[..] else { continue };
        let key = match kind {
            Kind::Spelling | Kind::Reference | Kind::Unsigned => ["", "", ""],
            _ => [layout::line(part.node), part.node.text(), &part.text],
        };
        groups.entry((*kind, part.side, key)).or_default().push(part.clone());
        if [Kind::Call, Kind::Spelling].contains(kind) {
            let key = ["", part.node.text(), &part.text];
            groups.entry((*kind, part.side, key)).or_default().push(part.clone());
        }
    }
    let several = groups.into_iter().filter(|(_, parts)| parts.len() > 1);
    several.map(|((kind, ..), parts)| Change { kind, parts }).collect()
}

impl<'t> Proposer<'t> {
    fn propose(&mut self, kind: Kind, parts: Vec<Part<'t>>) {
        self.changes.push(Change { kind, parts });
    }

    fn replace(&mut self, kind: Kind, node: Node<'t>, text: impl Into<String>) {
        let part = Part::new(Side::Instead, node, text);
        if part.text != node.text() {
            self.propose(kind, vec![part]);
        }
    }

    fn exchange(&mut self, kind: Kind, one: Node<'t>, other: Node<'t>) {
        if one.text() != other.text() {
            let parts = [(one, other), (other, one)];
            self.propose(
                kind,
                parts.map(|(node, new)| Part::new(Side::Instead, node, new.text())).into(),
            );
        }
    }

    fn is_python(&self) -> bool {
        self.grammar == Grammar::Python
    }
}

/// Whether it is assigned to, or declared.
fn is_target(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    parent.kind() == "update_expression"
        || parent.kind().contains("pattern") && is_target(parent)
        || !parent.is(BINARY) && node.is_the(parent.field("left"))
        || is_name_only(node)
}

/// Whether it is a name that is being introduced, or that of a member.
fn is_name_only(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| {
        parent.kind().contains("parameter")
            || parent.is(&[
                "reference_declarator",
                "structured_binding_declarator",
                "lambda_capture_specifier",
            ])
            || ["declarator", "name", "attribute"]
                .iter()
                .any(|field| parent.fields(field).iter().any(|it| it.id() == node.id()))
    })
}

/// In the head of a loop, whatever is changed is one of its bounds.
fn kind_at(node: Node<'_>, elsewhere: Kind) -> Kind {
    for around in node.ancestors() {
        if around.is(SUBSCRIPT) && elsewhere != Kind::Comparison {
            return Kind::Index;
        }
        if around.is(LOOP) || around.kind() == "for_in_clause" {
            let is_in_body =
                around.field("body").is_some_and(|it| it.range().contains(&node.range().start));
            return if is_in_body { elsewhere } else { Kind::Bound };
        }
    }
    elsewhere
}

/// The text of `whole`, with something else for a part of it.
fn spliced(whole: Node<'_>, part: Node<'_>, new: &str) -> String {
    let source = whole.source();
    format!(
        "{}{new}{}",
        &source[whole.range().start..part.range().start],
        &source[part.range().end..whole.range().end]
    )
}
