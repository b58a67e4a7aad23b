//! What a JavaScript file defines, going by its text alone.

use super::super::{
    interface::function_name,
    script::{self, Function},
};
use crate::{spec::Profile, text::pattern};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// A declaration, or a function or an arrow that is given a name.
const FUNCTION: &str = concat!(
    r"\bfunction\s+(?<declared>[\w$]+)\s*\((?<list>[^()]*)\)",
    r"|(?:\b(?:const|let|var)\s+|\bexports\.)(?<assigned>[\w$]+)\s*=\s*(?:async\s*)?",
    r"(?:function\s*[\w$]*\s*\((?<long>[^()]*)\)|\((?<short>[^()]*)\)\s*=>|(?<bare>[\w$]+)\s*=>)",
);
/// A class, a method, or a property that holds a function.
const MEMBER: &str = concat!(
    r"\bclass\s+(?<class>[\w$]+)|(?<method>[\w$]+)\s*\([^()]*\)\s*\{",
    r"|(?<property>[\w$]+)\s*[=:]\s*(?:async\s*)?(?:function\b\s*\([^()]*\)|\([^()]*\)\s*=>)",
);
const KEYWORDS: [&str; 8] =
    ["if", "for", "while", "switch", "catch", "function", "with", "extends"];

static DEFINITION: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{FUNCTION}|{MEMBER}")));

/// The text without its comments and strings.
fn code(source: &str) -> String {
    static PROSE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"\\.|//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"#,
        )
    });
    script::blanked(source, &PROSE)
}

fn first_of<'a>(found: &Captures<'a>, groups: &[&str]) -> Option<&'a str> {
    groups.iter().find_map(|group| found.name(group)).map(|part| part.as_str())
}

fn name_in<'a>(found: &Captures<'a>) -> Option<&'a str> {
    let name = first_of(found, &["declared", "assigned", "class", "method", "property"])?;
    if KEYWORDS.contains(&name) { None } else { Some(name) }
}

fn functions(code: &str) -> Vec<Function<'_>> {
    let mut functions = Vec::new();
    for found in DEFINITION.captures_iter(code) {
        if let Some(name) = first_of(&found, &["declared", "assigned"]) {
            let list = first_of(&found, &["list", "long", "short", "bare"]).unwrap_or_default();
            functions.push(Function::new(name, list));
        }
    }
    functions
}

pub(super) fn defines(source: &str, profile: Profile) -> bool {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)(?:\bfunction\s+|\bexports\.|^(?:export\s+)?(?:const|let|var)\s+|exports\s*=\s*\{\s*)(move\w*)",
        )
    });
    static GAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^[^/*\n]*\bTILECHECK\s*[=:]\s*\{[^}]*\bgame\b"));
    if profile == Profile::Classic && GAME.is_match(source) {
        return true;
    }
    NAMED.captures_iter(&code(source)).any(|found| &found[1] == function_name(profile))
}

pub(super) fn has_another_move(source: &str) -> bool {
    static EXPORTED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\bexports?(?:\.|\s+(?:async\s+)?(?:function|const|let|var)\s+|\s*(?:=|default)?\s*\{[^}]*\b)move\b",
        )
    });
    let code = code(source);
    let is_unlike = |it: &Function<'_>| it.name == "move" && !it.could_take_two();
    let is_another = !EXPORTED.is_match(&code) || functions(&code).iter().any(is_unlike);
    is_another && !code.contains("TILECHECK")
}

pub(super) fn definitions(source: &str) -> Vec<String> {
    let code = code(source);
    let names = DEFINITION.captures_iter(&code).filter_map(|found| name_in(&found));
    names.filter(|name| *name != "constructor").map(String::from).collect()
}

/// The start of each definition. Members are indented.
pub(super) fn signatures(source: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for found in DEFINITION.captures_iter(&code(source)).filter(|found| name_in(found).is_some()) {
        let indent = if first_of(&found, &["method", "property"]).is_some() { "  " } else { "" };
        let words: Vec<_> = found[0].trim_end_matches('{').split_whitespace().collect();
        lines.push(format!("{indent}{:.100}", words.join(" ")));
    }
    lines
}

/// Those that are members of an object, as in `{ left: (board) => … }`.
fn functions_in_objects(code: &str) -> Vec<Function<'_>> {
    static PROPERTY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"[{,]\s*(?:async\s+)?(?<name>[\w$]+)\s*(?::\s*(?:async\s*)?(?:function\b\s*[\w$]*)?)?",
            r"\s*\((?<list>[^()]*)\)\s*(?:=>|\{)",
        ))
    });
    let mut functions = Vec::new();
    for found in PROPERTY.captures_iter(code) {
        let (_, [name, list]) = found.extract();
        functions.push(Function::new(name, list));
    }
    functions
}

pub(super) fn has_directions(source: &str) -> bool {
    let code = code(source);
    let has_four = script::has_a_function_for_each_direction;
    (has_four(&functions(&code)) || has_four(&functions_in_objects(&code)))
        && !has_mate_game(source)
}

pub(super) fn has_mate_game(source: &str) -> bool {
    let names = definitions(source);
    let needed = ["Game", "moveLeft", "moveRight", "moveUp", "moveDown", "getState"];
    needed.iter().all(|it| names.iter().any(|name| name == it))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn four(template: &str) -> String {
        ["Left", "Right", "Up", "Down"].map(|way| template.replace("WAY", way)).join("\n")
    }

    #[test]
    fn a_file_has_at_most_one_shape() {
        let class =
            |methods: &str| format!("class Game {{\n getState() {{}}\n{}\n}}", four(methods));
        for (source, shapes) in [
            (four("function moveWAY(board) {}"), [true, false]),
            (four("export const slideWAY = async (grid, score) => {};"), [true, false]),
            (four("exports.moveWAY = board => {};"), [true, false]),
            (format!("const go = {{{}}}", four("WAY: function f(board) {},")), [true, false]),
            (format!("const go = {{{}}}", four("moveWAY(board) {},")), [true, false]),
            (class("moveWAY(board) {}").replace("getState", "draw"), [false, false]),
            (four("function canMoveWAY(board) {}"), [false, false]),
            (four("function moveWAY() {}"), [false, false]),
            (four("// function moveWAY(board) {}"), [false, false]),
            (class("moveWAY() { if (x) {} }"), [false, true]),
            (class("moveWAY = () => this.go();"), [false, true]),
            (four("game.moveWAY();") + "const game = new Game(); game.getState();", [false, false]),
        ] {
            assert_eq!([has_directions(&source), has_mate_game(&source)], shapes, "{source}");
        }
    }

    #[test]
    fn a_move_that_is_not_the_contracts_is_told_apart() {
        assert!(has_another_move("function move(board, key) {}"));
        assert!(has_another_move("export function move(key) {}"));
        assert!(!has_another_move("function move(b, d) {}\nmodule.exports = { moveLeft, move };"));
    }
}
