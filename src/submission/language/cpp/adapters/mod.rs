//! Adapters for C and C++: what goes before one, and the shipped one.

use super::{
    glue::{DECLARED, define},
    outline::{Core, Shape},
    reader::{ADAPTER_MARK, Text},
};
use crate::submission::{
    contract::Parameter,
    language::{adapter::ShippedAdapter, outline::Outline},
};
use std::collections::BTreeSet;

/// `directions.c` has the same list.
const SPELLINGS: [&str; 7] =
    ["moveLeft", "move_left", "moveleft", "MoveLeft", "leftMove", "left_move", "leftmove"];

/// The one text suits both languages.
pub(super) const fn directions(file_name: &'static str) -> ShippedAdapter {
    ShippedAdapter {
        file_name,
        about: "int moveLeft(int board[4][4]) and so on, or move_left or leftMove",
        text: include_str!("directions.c"),
        fits: has_a_function_for_each_direction,
        is_partial: false,
        caveat: None,
    }
}

fn has_a_function_for_each_direction(outline: &Outline) -> bool {
    let has = |name: &str| {
        outline.definitions.iter().any(|it| {
            let is_global = it.function.name == name && it.function.scope.is_empty();
            let takes_ints = it.head.contains(&format!("{name}(int ")) && it.head.contains("][");
            is_global && takes_ints && it.function.parameters == [Parameter::Board]
        })
    };
    let ways = [("left", "Left"), ("right", "Right"), ("up", "Up"), ("down", "Down")];
    SPELLINGS.iter().any(|left| {
        ways.iter().all(|(way, capital)| has(&left.replace("left", way).replace("Left", capital)))
    })
}

/// Voids the submission's own declarations, and tells the adapter which functions it has.
pub(super) fn preamble(source: &str) -> String {
    let mut lines =
        BTreeSet::from_iter(DECLARED.split(' ').map(|name| format!("#undef TILECHECK_{name}\n")));
    let text = Text::read(source);
    for head in &text.functions {
        lines.insert(define(&format!("HAS_{}", head.name), "1"));
        let kind = match text.shape_of_result(head) {
            Shape { depth: 0, core: Core::Number } => "INT",
            Shape { depth: 0, core: Core::Truth } => "BOOL",
            _ => continue,
        };
        lines.insert(define(&format!("{kind}_{}", head.name), "1"));
    }
    format!("typedef char {ADAPTER_MARK};\n{}", String::from_iter(lines))
}

#[cfg(test)]
mod tests {
    use super::{super::outline::outline, *};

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
            let fits =
                |parts: &[String]| has_a_function_for_each_direction(&outline(&parts.concat()));
            assert_eq!(fits(&source), expected, "{head}");
            assert!(!fits(&source[1..]), "{head}");
        }
    }
}
