//! What a Java file declares.

use crate::submission::{
    contract::{self, Function, Parameter},
    language::{
        outline::Outline,
        syntax::{Node, Tree},
    },
};
use std::{collections::BTreeSet, ops::Range, path::PathBuf};

const TYPES: [&str; 4] =
    ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];
const METHODS: [&str; 2] = ["method_declaration", "constructor_declaration"];
/// The class of a file whose methods stand outside any.
const UNNAMED: &str = "Unnamed";

#[derive(Default)]
pub(super) struct Unit {
    /// Empty for the unnamed one.
    pub package: String,
    /// Where the whole statement that names the package is.
    pub package_statement: Range<usize>,
    /// Those at the top level. The public one is first.
    pub types: Vec<String>,
    /// All the names that it uses.
    pub words: BTreeSet<String>,
    /// The classes that may hold the contract's methods, as the virtual machine names them.
    pub hosts: Vec<String>,
}

impl Unit {
    pub fn new(source: &str) -> Unit {
        let tree = Tree::parse(source, tree_sitter_java::LANGUAGE);
        let root = tree.root();
        let mut unit = Unit::default();
        let mut is_compact = false;
        for node in root.children() {
            if node.kind() == "package_declaration" {
                unit.package = node.children().last().map_or("", |name| name.text()).into();
                unit.package_statement = node.range();
            } else if TYPES.contains(&node.kind()) {
                let is_public =
                    node.children()[0].text().split_whitespace().any(|it| it == "public");
                unit.types.insert(
                    if is_public { 0 } else { unit.types.len() },
                    node.text_of("name").into(),
                );
            }
            is_compact |= node.kind() == METHODS[0];
        }
        if is_compact {
            unit.types = vec![UNNAMED.into()];
        }
        let words = root.find(&["identifier", "type_identifier"]).into_iter();
        unit.words = words.map(|word| word.text().into()).collect();
        // Loading any other class could open a window.
        for node in root.find(&[METHODS[0], "variable_declarator"]) {
            let name = node.text_of("name");
            let matters =
                name == "TILECHECK" || (node.kind() == METHODS[0] && contract::has_a_role(name));
            if matters
                && !node.is_within(&["block", "constructor_body", "object_creation_expression"])
            {
                let types = node.ancestors().filter(|it| TYPES.contains(&it.kind()));
                let mut names: Vec<_> = types.map(|it| it.text_of("name")).collect();
                names.extend(is_compact.then_some(UNNAMED));
                names.reverse();
                let takes_rows = node.text_of("parameters").matches('[').count() >= 2;
                if name == "TILECHECK" || takes_rows || name.to_lowercase().starts_with("game") {
                    unit.hosts.push(names.join("$"));
                }
            }
        }
        // The move may be inherited.
        if unit.hosts.is_empty() {
            unit.hosts.extend(unit.types.first().cloned());
        }
        unit
    }

    /// Where javac expects it, whatever the student called the file.
    pub fn path(&self) -> PathBuf {
        let stem = self.types.first().map_or(UNNAMED, String::as_str);
        self.package.split('.').collect::<PathBuf>().join(format!("{stem}.java"))
    }
}

pub(super) fn read(source: &str) -> Outline {
    let tree = Tree::parse(source, tree_sitter_java::LANGUAGE);
    let mut outline = Outline::default();
    for node in tree.root().find(&[&TYPES[..], &METHODS, &["variable_declarator"]].concat()) {
        let name = node.text_of("name").into();
        if node.kind() == "variable_declarator" {
            outline.declares_game |= name == "TILECHECK" && node.text().contains("\"game\"");
            continue;
        }
        let parameters = node.children_of("parameters").into_iter().map(parameter).collect();
        let function = Function { name, parameters, ..Function::default() };
        if node.kind() == METHODS[0] && node.field("body").is_some() {
            outline.offered.push(function.clone());
        }
        outline.definitions.push(node.definition(function, METHODS.contains(&node.kind())));
    }
    outline
}

/// The runner sees the real types. Here any class could be an enum of the directions.
fn parameter(node: Node<'_>) -> Parameter {
    match node.text().matches('[').count() {
        2 => Parameter::Board,
        0 if node.text_of("type").starts_with(char::is_uppercase) => Parameter::Direction,
        _ => Parameter::Other,
    }
}

/// Whether this is the `Model` of Berkeley's CS61B.
pub(super) fn is_berkeley_model(outline: &Outline) -> bool {
    let has = |name: &str, count: usize, type_name: &str| {
        outline.definitions.iter().any(|it| {
            it.function.name == name
                && it.function.parameters.len() == count
                && it.head.contains(type_name)
        })
    };
    has("tilt", 1, "Side ") && has("Model", 4, "[]")
}
