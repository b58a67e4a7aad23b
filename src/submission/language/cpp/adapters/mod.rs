//! Adapters for C and C++: what goes before one, the shipped one, and the template.

use super::{
    contract::ADAPTER_MARK,
    functions::{Function, functions},
    glue::{DECLARED, define},
};
use crate::submission::language::adapter::ShippedAdapter;
use std::collections::BTreeSet;

pub(super) const EXAM_TEMPLATE: &str = include_str!("template_exam.cpp");

/// `directions.c` has the same list.
const SPELLINGS: [&str; 7] =
    ["moveLeft", "move_left", "moveleft", "MoveLeft", "leftMove", "left_move", "leftmove"];

/// The one text suits both languages.
pub(in crate::submission::language) const fn directions(file_name: &'static str) -> ShippedAdapter {
    ShippedAdapter {
        file_name,
        about: "int moveLeft(int board[4][4]) and so on, or move_left or leftMove",
        text: include_str!("directions.c"),
        fits: has_a_function_for_each_direction,
    }
}

fn has_a_function_for_each_direction(source: &str) -> bool {
    let functions = functions(source);
    let takes_a_grid = |function: &Function<'_>| match &function.parameters[..] {
        [board] => matches!(board[..], ["int", _, "[", .., "]", "[", _, "]"]),
        _ => false,
    };
    let has = |name: &str| {
        let is_it = |it: &&Function<'_>| it.name == name && it.namespace == Some(Vec::new());
        functions.iter().filter(is_it).any(takes_a_grid)
    };
    let has_all_four = |left: &&str| {
        let others = [("right", "Right"), ("up", "Up"), ("down", "Down")];
        has(left)
            && others
                .iter()
                .all(|(way, capital)| has(&left.replace("left", way).replace("Left", capital)))
    };
    SPELLINGS.iter().any(has_all_four)
}

pub(in crate::submission::language) fn definitions(source: &str) -> Vec<String> {
    functions(source).iter().map(|function| function.name.into()).collect()
}

pub(in crate::submission::language) fn template(source: &str) -> String {
    let names = definitions(source).join(", ");
    include_str!("template.c").replace("DEFINITIONS", &format!("{names:.400}"))
}

/// Voids the submission's own declarations, and tells the adapter which functions it has.
pub(super) fn preamble(source: &str) -> String {
    let mut lines = BTreeSet::new();
    for name in DECLARED {
        lines.insert(format!("#undef TILECHECK_{name}\n"));
    }
    for function in functions(source) {
        lines.insert(define(&format!("HAS_{}", function.name), "1"));
        if matches!(function.returns, "int" | "long" | "short") {
            lines.insert(define(&format!("INT_{}", function.name), "1"));
        }
    }
    format!("{ADAPTER_MARK}\n{}", String::from_iter(lines))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_adapter_fits_only_grids_of_int() {
        for (head, expected) in [
            ("int moveWAY(int board[4][4])", true),
            ("static void moveWAY(int b[][SIZE])", true),
            ("void moveWAY()", false),
            ("int moveWAY(int row[4])", false),
            ("bool moveWAY(uint8_t board[4][4])", false),
            ("int moveWAY(int board[4][4], int *score)", false),
        ] {
            let source =
                ["Left", "Right", "Up", "Down"].map(|way| head.replace("WAY", way) + " {}\n");
            assert_eq!(has_a_function_for_each_direction(&source.concat()), expected, "{head}");
            assert!(!has_a_function_for_each_direction(&source[1..].concat()), "{head}");
        }
    }
}
