//! What a Python file seems to define.

use crate::submission::{
    contract::{Function, Parameter},
    language::{
        outline::Outline,
        syntax::{Node, Tree},
    },
};

const SCOPES: [&str; 2] = ["function_definition", "class_definition"];
/// What is assigned may be a function, unless it is a literal or the like.
const MAY_BE_CALLED: [&str; 6] =
    ["identifier", "attribute", "call", "subscript", "conditional_expression", "assignment"];

pub(super) fn read(source: &str) -> Outline {
    let tree = Tree::parse(source, tree_sitter_python::LANGUAGE);
    let mut outline = Outline::default();
    for node in tree.root().find(&[SCOPES[0], SCOPES[1], "assignment", "aliased_import"]) {
        let is_member = || node.is_within(&SCOPES);
        let offered = match node.kind() {
            "assignment" if node.text_of("left") == "TILECHECK" => {
                let mut keys = node.find(&["pair", "keyword_argument"]).into_iter();
                outline.declares_game |=
                    keys.any(|it| it.text().trim_start_matches(['"', '\'']).starts_with("game"));
                None
            }
            "assignment" if node.text_of("left").contains(',') && !is_member() => {
                let names = node.children_of("left").into_iter().map(Node::text);
                let values = node.children_of("right").into_iter();
                outline
                    .offered
                    .extend(names.zip(values).filter_map(|(name, it)| assigned(name, it)));
                None
            }
            "assignment" if is_member() => None,
            "assignment" => node.field("right").and_then(|it| assigned(node.text_of("left"), it)),
            // A plain import does not count, or every test file would define the move.
            "aliased_import" => Some(Function::unknown(node.text_of("alias"))),
            kind => {
                let function = function(node.text_of("name"), node);
                outline.definitions.push(node.definition(function.clone(), is_member()));
                if kind == SCOPES[0] && !is_member() { Some(function) } else { None }
            }
        };
        outline.offered.extend(offered);
    }
    outline
}

fn assigned(name: &str, value: Node<'_>) -> Option<Function> {
    if value.kind() == "lambda" {
        return Some(function(name, value));
    }
    // As in a game's loop: `move = input().lower()`.
    let may_be_one = MAY_BE_CALLED.contains(&value.kind())
        && !value.text().contains("input(")
        && !value.is_within(&["while_statement", "for_statement"]);
    if may_be_one { Some(Function::unknown(name)) } else { None }
}

fn function(name: &str, node: Node<'_>) -> Function {
    let mut function = Function { name: name.into(), ..Function::default() };
    for parameter in node.children_of("parameters") {
        let text = parameter.text();
        if text == "*" || text.starts_with("**") {
            break;
        } else if text.starts_with('*') {
            function.add_any_number_more();
            break;
        } else if let Some(name) = parameter.find(&["identifier"]).first() {
            function.parameters.push(Parameter::Named(name.text().into()));
            function.optional += usize::from(parameter.field("value").is_some());
        }
    }
    function
}

pub(super) fn has_directions(outline: &Outline) -> bool {
    outline.has_a_function_for_each_direction() && !has_coursera_game(outline)
}

pub(super) fn has_coursera_game(outline: &Outline) -> bool {
    outline.has_all(&["TwentyFortyEight", "set_tile", "get_tile", "move"])
}

/// In a whole game, `merge` is often only the middle step of a move, and must not be taken for all of it.
pub(super) fn has_only_merge(outline: &Outline) -> bool {
    let Some(merge) = outline.free_functions().rfind(|it| it.name == "merge") else { return false };
    let [Parameter::Named(taken)] = merge.required() else { return false };
    let takes_a_line = taken == "line" || outline.free_functions().count() == 1;
    let is_part_of_a_game = |name: &String| {
        let name = name.to_lowercase();
        let is_vertical = |word: &str| ["up", "down"].contains(&word.trim_start_matches("move"));
        name == "move"
            || name.split('_').any(is_vertical)
            || name.contains("transpose")
            || name.contains("rotate")
    };
    takes_a_line && !outline.names().iter().any(is_part_of_a_game)
}
