//! What the nodes of a tree are called. C is read as C++. Python's names differ from those, so one
//! list serves all three.

use crate::submission::language::syntax::{Node, Tree};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grammar {
    C,
    Cpp,
    Python,
}

pub(super) const FUNCTION: &[&str] = &["function_definition", "lambda_expression"];
pub(super) const BLOCK: &[&str] = &["compound_statement", "case_statement", "block"];
pub(super) const LOOP: &[&str] =
    &["for_statement", "for_range_loop", "while_statement", "do_statement"];
pub(super) const BRANCH: &[&str] = &["if_statement", "elif_clause"];
pub(super) const JUMP: &[&str] = &["break_statement", "continue_statement", "return_statement"];
pub(super) const BINARY: &[&str] =
    &["binary_expression", "binary_operator", "comparison_operator", "boolean_operator"];
pub(super) const ASSIGNMENT: &[&str] =
    &["assignment_expression", "assignment", "augmented_assignment"];
pub(super) const SUBSCRIPT: &[&str] = &["subscript_expression", "subscript"];
pub(super) const CALL: &[&str] = &["call_expression", "call"];
pub(super) const MEMBER: &[&str] = &["field_expression", "attribute"];
pub(super) const NUMBER: &[&str] = &["number_literal", "integer"];
pub(super) const STRING: &[&str] = &["string_literal", "string"];
pub(super) const TABLE: &[&str] = &["initializer_list", "dictionary", "list", "tuple"];
pub(super) const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!="];

impl Grammar {
    pub fn of(language: &str) -> Option<Grammar> {
        match language {
            "C" => Some(Grammar::C),
            "C++" => Some(Grammar::Cpp),
            "Python" => Some(Grammar::Python),
            _ => None,
        }
    }

    pub fn parse(self, source: &str) -> Tree<'_> {
        match self {
            Grammar::Python => Tree::parse(source, tree_sitter_python::LANGUAGE),
            _ => Tree::parse(source, tree_sitter_cpp::LANGUAGE),
        }
    }

    pub fn statement(self, text: &str) -> String {
        if self == Grammar::Python { text.into() } else { format!("{text};") }
    }

    pub fn and(self) -> &'static str {
        if self == Grammar::Python { "and" } else { "&&" }
    }
}

/// The left side, the operator and the right side of an operation or an assignment.
pub(super) fn operands(node: Node<'_>) -> Option<[Node<'_>; 3]> {
    if node.is(BINARY) || node.is(ASSIGNMENT) { node.parts().try_into().ok() } else { None }
}

pub(super) fn operator<'t>(node: Node<'t>) -> &'t str {
    operands(node).map_or("", |[_, operator, _]| operator.text())
}

/// What is indexed, and the index.
pub(super) fn indexing(node: Node<'_>) -> Option<[Node<'_>; 2]> {
    match node.kind() {
        "subscript" => Some([node.field("value")?, node.field("subscript")?]),
        "subscript_expression" => {
            Some([node.field("argument")?, *node.children_of("indices").first()?])
        }
        _ => None,
    }
}

/// The variable that `g[i][j]` or `row.size()` begins with.
pub(super) fn base(node: Node<'_>) -> Node<'_> {
    match node.children().first() {
        Some(&first) if node.is(SUBSCRIPT) || node.is(MEMBER) || node.is(CALL) => base(first),
        _ => node,
    }
}

/// The reverse of [`base`].
pub(super) fn whole_of(variable: Node<'_>) -> Node<'_> {
    variable.ancestors().take_while(|it| base(*it).id() == variable.id()).last().unwrap_or(variable)
}

/// The name of the function or method that it calls, without any scope.
pub(super) fn callee(call: Node<'_>) -> Option<Node<'_>> {
    let mut name = call.field("function").filter(|_| call.is(CALL))?;
    while let Some(inner) = ["name", "field", "attribute"].iter().find_map(|it| name.field(it)) {
        name = inner;
    }
    Some(name)
}

pub(super) fn calls(node: Node<'_>, names: &[&str]) -> bool {
    callee(node).is_some_and(|name| names.contains(&name.text()))
}

/// The test of a branch or a loop, without the brackets that C puts round it.
pub(super) fn condition(node: Node<'_>) -> Option<Node<'_>> {
    if !node.is(BRANCH) && !node.is(LOOP) || node.parts().iter().any(|it| it.text() == "constexpr")
    {
        return None;
    }
    let test = node.field("condition")?;
    match test.kind() {
        "condition_clause" => test.field("value").filter(|it| it.kind() != "declaration"),
        _ if node.kind() == "do_statement" => test.children().pop(),
        _ => Some(test),
    }
}

/// Without a `case`'s label.
pub(super) fn statements(block: Node<'_>) -> Vec<Node<'_>> {
    let mut all = block.children();
    all.retain(|it| !it.is_the(block.field("value")) && it.kind() != "case_statement");
    all
}

/// The expression that a statement consists of.
pub(super) fn expression(statement: Node<'_>) -> Option<Node<'_>> {
    statement.children().pop().filter(|_| statement.kind() == "expression_statement")
}

/// The nearest of these kinds around it, in its own function.
pub(super) fn enclosing<'t>(node: Node<'t>, kinds: &[&str]) -> Option<Node<'t>> {
    node.ancestors().find(|it| it.is(kinds) || it.is(FUNCTION)).filter(|it| it.is(kinds))
}

/// The name that a declarator, or a function, introduces.
pub(super) fn declared(node: Node<'_>) -> Option<Node<'_>> {
    if node.is(&["identifier", "field_identifier"]) {
        return Some(node);
    }
    let inner = node.field("declarator").or(node.field("name"));
    declared(inner.or(node.children().first().copied())?)
}

pub(super) fn integer(node: Node<'_>) -> Option<i64> {
    let digits = node.text().trim_end_matches(['u', 'U', 'l', 'L']);
    if node.is(NUMBER) { digits.parse::<i32>().ok().map(i64::from) } else { None }
}

/// What is between the quotes of a plain string.
pub(super) fn string<'t>(node: Node<'t>) -> Option<&'t str> {
    let text = node.text().strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    (node.is(STRING) || node.kind() == "preproc_arg").then_some(text)
}
