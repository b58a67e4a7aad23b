//! What Rust source defines: its functions, and the types that their parameters name.

use crate::{
    engine::Direction,
    submission::{
        contract::{Function, Parameter},
        language::{
            outline::Outline,
            syntax::{Node, Tree},
        },
    },
};
use std::collections::BTreeMap;

/// An item within one of these belongs to a type or to a function, and not to a module.
const OWNERS: [&str; 4] = ["impl_item", "trait_item", "function_item", "macro_definition"];
/// An alias may name itself.
const MOST_ALIASES: usize = 8;

pub(super) fn parse(source: &str) -> Tree<'_> {
    Tree::parse(source, tree_sitter_rust::LANGUAGE)
}

pub(super) fn items<'t>(root: Node<'t>, kind: &str) -> Vec<Node<'t>> {
    root.find(&[kind]).into_iter().filter(|item| !item.is_within(&OWNERS)).collect()
}

/// The names of the modules around an item, the outermost first.
pub(super) fn modules_around(item: Node<'_>) -> Vec<&str> {
    let modules = item.ancestors().filter(|it| it.kind() == "mod_item");
    modules.map(|it| it.text_of("name")).collect::<Vec<_>>().into_iter().rev().collect()
}

/// The `#[cfg(…)]`s that stand before an item.
pub(super) fn conditions(item: Node<'_>) -> Vec<&str> {
    let siblings = item.ancestors().next().map(Node::children).unwrap_or_default();
    let earlier = siblings.into_iter().rev().skip_while(|it| it.range() != item.range()).skip(1);
    let attributes = earlier.take_while(|it| it.kind() == "attribute_item").map(Node::text);
    attributes.filter(|text| text.replace(' ', "").starts_with("#[cfg(")).collect()
}

/// A crate's aliases, enums and structs, by name.
pub(super) struct Types<'t>(BTreeMap<&'t str, Node<'t>>);

impl<'t> Types<'t> {
    pub fn new(roots: impl Iterator<Item = Node<'t>>) -> Types<'t> {
        let kinds = ["type_item", "use_as_clause", "enum_item", "struct_item"];
        let name = |node: Node<'t>| {
            (node.field("alias").or(node.field("name")).unwrap_or(node).text(), node)
        };
        Types(roots.flat_map(|root| root.find(&kinds)).map(name).collect())
    }

    /// How many arrays, slices or vectors deep a type is, and the name of what is in them.
    fn shape(&self, mut node: Node<'t>) -> (usize, &'t str) {
        let (mut depth, mut aliases) = (0, 0);
        loop {
            let name = node.field("type").filter(|_| node.kind() == "generic_type").unwrap_or(node);
            let name = name.field("name").unwrap_or(name).text();
            let inner = match (node.kind(), self.0.get(name)) {
                ("reference_type", _) => node.field("type"),
                ("array_type", _) => node.field("element").inspect(|_| depth += 1),
                _ if name == "Vec" => {
                    node.children_of("type_arguments").pop().inspect(|_| depth += 1)
                }
                (_, Some(alias)) if aliases < MOST_ALIASES => {
                    aliases += 1;
                    alias.field("type").or(alias.field("path"))
                }
                _ => None,
            };
            match inner {
                Some(inner) => node = inner,
                None => return (depth, name),
            }
        }
    }

    /// The enum or the struct that a type names.
    pub fn definition(&self, node: Node<'t>) -> Option<Node<'t>> {
        let (0, name) = self.shape(node) else { return None };
        self.0.get(name).copied()
    }

    /// How the enum that a type names spells a direction.
    pub fn variant(&self, node: Node<'t>, direction: Direction) -> Option<&'t str> {
        let variants = self.definition(node)?.find(&["enum_variant"]).into_iter();
        variants.map(|it| it.text_of("name")).find(|it| it.eq_ignore_ascii_case(direction.name()))
    }

    pub fn parameter(&self, node: Node<'t>) -> Parameter {
        let (depth, name) = self.shape(node);
        let is_unknown = !self.0.contains_key(name) && name.starts_with(char::is_uppercase);
        match (depth, name) {
            (2, _) => Parameter::Board,
            (0, "str" | "String") => Parameter::Direction,
            (0, _) if self.variant(node, Direction::Left).is_some() => Parameter::Direction,
            // It may come from another file, or from a macro.
            (0, _) if is_unknown => Parameter::Named(String::new()),
            _ => Parameter::Other,
        }
    }

    pub fn function(&self, item: Node<'t>) -> Function {
        // `move` is a keyword.
        let name = match item.text_of("name") {
            "make_move" | "r#move" => "move",
            name => name,
        };
        let of = |it: Node<'t>| it.field("type").map_or(Parameter::Other, |it| self.parameter(it));
        Function {
            name: name.into(),
            scope: modules_around(item).join("::"),
            parameters: item.children_of("parameters").into_iter().map(of).collect(),
            ..Function::default()
        }
    }
}

pub(super) fn read(source: &str) -> Outline {
    let tree = parse(source);
    let types = Types::new([tree.root()].into_iter());
    let mut outline = Outline::default();
    for item in tree.root().find(&["function_item", "struct_item", "enum_item"]) {
        let is_member = item.is_within(&OWNERS);
        let modules = item.ancestors().filter(|it| it.kind() == "mod_item");
        let is_for_tests = modules.flat_map(conditions).any(|it| it.contains("(test)"));
        let function = types.function(item);
        if item.kind() == "function_item" && !is_member && !is_for_tests {
            outline.offered.push(function.clone());
        }
        let function = Function { name: item.text_of("name").into(), ..function };
        outline.definitions.push(item.definition(function, is_member));
    }
    outline
}
