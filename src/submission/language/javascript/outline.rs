//! What a JavaScript file seems to define and export.

use crate::submission::{
    contract::{Function, Parameter},
    language::{
        outline::Outline,
        syntax::{Node, Tree},
    },
};

const FUNCTIONS: [&str; 4] =
    ["function_declaration", "method_definition", "function_expression", "arrow_function"];
/// What gives a value a name, with the fields of each.
const NAMINGS: [(&str, &str, &str); 4] = [
    ("variable_declarator", "name", "value"),
    ("assignment_expression", "left", "right"),
    ("pair", "key", "value"),
    ("field_definition", "property", "value"),
];

pub(super) fn read(source: &str) -> Outline {
    let tree = Tree::parse(source, tree_sitter_javascript::LANGUAGE);
    let mut outline = Outline::default();
    let mut kinds = vec![FUNCTIONS[0], FUNCTIONS[1], "class_declaration", "class"];
    kinds.extend(NAMINGS.map(|(kind, ..)| kind));
    for node in tree.root().find(&kinds) {
        let (name, value) = name_and_value(node);
        if name == "TILECHECK" {
            outline.declares_game |=
                value.children().iter().any(|it| name_and_value(*it).0 == "game");
        } else if !name.is_empty()
            && (FUNCTIONS.contains(&value.kind()) || value.kind().starts_with("class"))
        {
            let is_member = node.ancestors().next().is_some_and(|it| it.kind() == "class_body");
            outline.definitions.push(node.definition(function(name, value), is_member));
        }
    }
    for export in exports(tree.root()) {
        let (name, value) = name_and_value(export);
        let own = outline.free_functions().find(|it| it.name == value.text()).cloned();
        outline.offered.push(match own {
            Some(own) => Function { name: name.into(), ..own },
            None if FUNCTIONS.contains(&value.kind()) => function(name, value),
            // It passes on another file's function, and that file is the one to grade.
            None if name == value.text() => continue,
            None => Function::unknown(name),
        });
    }
    outline
}

/// Of a declaration, an assignment, a property or an export. A bare name is its own value.
fn name_and_value(node: Node<'_>) -> (&str, Node<'_>) {
    let (name, value) = match NAMINGS.iter().find(|(kind, ..)| *kind == node.kind()) {
        Some((_, name, value)) => (node.text_of(name), node.field(value)),
        None if node.kind() == "export_specifier" => {
            (node.field("alias").unwrap_or(node).text(), node.field("name"))
        }
        None if node.kind() == "shorthand_property_identifier" => (node.text(), None),
        None => (node.text_of("name"), None),
    };
    (
        name.rsplit(['.', '[']).next().unwrap_or(name).trim_matches(['"', '\'', ']']),
        value.unwrap_or(node),
    )
}

fn exports(root: Node<'_>) -> Vec<Node<'_>> {
    let mut exports = Vec::new();
    for node in root.find(&["export_statement", "assignment_expression"]) {
        match node.text_of("left") {
            "module.exports" => {
                exports.extend(node.children_of("right"));
                exports.extend(
                    node.find(&[FUNCTIONS[1]]).iter().filter(|it| it.text().starts_with("static")),
                );
            }
            left if left.trim_start_matches("module.").starts_with("exports") => exports.push(node),
            "" => {
                for part in node.children() {
                    let is_one = FUNCTIONS.contains(&part.kind());
                    exports.extend(if is_one { vec![part] } else { part.children() });
                }
            }
            _ => {}
        }
    }
    exports
}

fn function(name: &str, node: Node<'_>) -> Function {
    let mut function = Function { name: name.into(), ..Function::default() };
    for parameter in node.children_of("parameters").into_iter().chain(node.field("parameter")) {
        if parameter.kind() == "rest_pattern" {
            function.add_any_number_more();
            break;
        }
        let name = parameter.field("left").unwrap_or(parameter).text();
        function.parameters.push(Parameter::Named(name.into()));
        function.optional +=
            usize::from(function.optional > 0 || parameter.kind() == "assignment_pattern");
    }
    function
}

pub(super) fn has_directions(outline: &Outline) -> bool {
    outline.has_a_function_for_each_direction() && !has_mate_game(outline)
}

pub(super) fn has_mate_game(outline: &Outline) -> bool {
    outline.has_all(&["Game", "moveLeft", "moveRight", "moveUp", "moveDown", "getState"])
}
