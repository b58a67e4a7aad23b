//! What a Go file declares and imports.

use crate::submission::{
    contract::{Function, Parameter},
    language::{
        outline::Outline,
        syntax::{Node, Tree},
    },
};
use std::ops::Range;

/// An adapter's declarations go by the second name, so as not to clash with the submission's.
const DECLARATIONS: [&str; 2] = ["TILECHECK", "tilecheck"];

fn parse(source: &str) -> Tree<'_> {
    Tree::parse(source, tree_sitter_go::LANGUAGE)
}

/// Where the name in the package clause is.
pub(super) fn package_name(source: &str) -> Option<Range<usize>> {
    Some(parse(source).root().find(&["package_clause"]).first()?.children().first()?.range())
}

pub(super) fn imports(source: &str) -> Vec<String> {
    let path = |import: Node<'_>| import.text_of("path").trim_matches(['"', '`']).into();
    parse(source).root().find(&["import_spec"]).into_iter().map(path).collect()
}

/// The name of the variable that holds its declarations, if it has one.
pub(super) fn declarations(source: &str) -> Option<String> {
    Some(declarations_in(parse(source).root())?.text_of("name").into())
}

fn declarations_in(root: Node<'_>) -> Option<Node<'_>> {
    let mut variables = root.find(&["var_spec"]).into_iter();
    variables.find(|it| DECLARATIONS.contains(&it.text_of("name")) && !it.is_within(&["block"]))
}

pub(super) fn with_declarations_renamed(adapter: &str) -> String {
    let mut text = adapter.to_string();
    for name in parse(adapter).root().find(&["identifier"]) {
        if name.text() == DECLARATIONS[0] {
            text.replace_range(name.range(), DECLARATIONS[1]);
        }
    }
    text
}

pub(super) fn read(source: &str) -> Outline {
    let tree = parse(source);
    let mut outline = Outline::default();
    for node in tree.root().find(&["function_declaration", "method_declaration", "type_spec"]) {
        let mut function = Function { name: node.text_of("name").into(), ..Function::default() };
        for list in node.children_of("parameters") {
            let names = list.children().len().saturating_sub(1).max(1);
            function.parameters.extend(vec![parameter(list.text_of("type")); names]);
        }
        // A generic function is no value, so the runner could not be given it.
        if node.kind() == "function_declaration" && node.field("type_parameters").is_none() {
            outline.offered.push(function.clone());
        }
        outline.definitions.push(node.definition(function, node.kind() == "method_declaration"));
    }
    // A variable may hold a function. The runner lists it only if it does.
    for variable in tree.root().find(&["var_spec"]).iter().filter(|it| !it.is_within(&["block"])) {
        if let [value] = variable.children_of("value")[..]
            && ["func_literal", "identifier", "selector_expression"].contains(&value.kind())
        {
            outline.offered.push(Function::unknown(variable.text_of("name")));
        }
    }
    outline.declares_game =
        declarations_in(tree.root()).is_some_and(|it| it.text().contains("\"game\""));
    outline
}

/// The runner sees the real types. Here one with a name of its own could be anything.
fn parameter(type_name: &str) -> Parameter {
    let cell =
        type_name.rsplit([']', '*']).next().unwrap_or_default().trim_end_matches(char::is_numeric);
    match (type_name.matches('[').count(), cell) {
        (2, _) => Parameter::Board,
        (0, "string") => Parameter::Direction,
        (_, "int" | "uint" | "byte" | "rune" | "bool" | "string") => Parameter::Other,
        _ => Parameter::Named(String::new()),
    }
}
