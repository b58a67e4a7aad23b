//! What a Python file defines, going by its text alone.

use super::super::{
    interface::function_name,
    script::{self, Function},
};
use crate::{spec::Profile, text::pattern};
use regex_lite::Regex;
use std::sync::LazyLock;

/// Its indent, its keyword, its name and any parameters.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)^([ \t]*)(def|class)[ \t]+(\w+)[ \t]*(?:\(((?:[^()]|\([^()]*\))*)\))?")
});

/// The text without its comments, strings, and whatever stands in square brackets.
fn code(source: &str) -> String {
    static PROSE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"#.*|(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#)
    });
    static BRACKETS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]"));
    script::blanked(&script::blanked(source, &PROSE), &BRACKETS)
}

fn top_level_functions(code: &str) -> Vec<Function<'_>> {
    let mut functions = Vec::new();
    for found in DEFINITION.captures_iter(code) {
        if let ("", "def", Some(name), Some(list)) =
            (&found[1], &found[2], found.get(3), found.get(4))
        {
            functions.push(Function::new(name.as_str(), list.as_str()));
        }
    }
    functions
}

pub(super) fn defines(source: &str, profile: Profile) -> bool {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?m)^(?:def\s+(move\w*)\s*\(|from\s.*\bas\s+(move\w*)\s*(?:,|$)|(move\w*)\s*=)")
    });
    static GAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?m)^TILECHECK\b[^}]*?(?:["']game["']|[(,]\s*game\s*=)"#));
    if profile == Profile::Classic && GAME.is_match(source) {
        return true;
    }
    let function = function_name(profile);
    let code = code(source);
    let mut names = NAMED.captures_iter(&code);
    names.any(|found| found.iter().flatten().any(|name| name.as_str() == function))
}

pub(super) fn has_another_move(source: &str) -> bool {
    // A string has been taken out by then, which leaves nothing.
    static VALUE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^move[ \t]*=[ \t]*((raw_)?input\b|None|True|False|\d|$)"));
    let code = code(source);
    let is_another = match top_level_functions(&code).iter().rfind(|it| it.name == "move") {
        Some(function) => !function.could_take_two(),
        None => VALUE.is_match(&code),
    };
    is_another && !code.contains("TILECHECK")
}

pub(super) fn definitions(source: &str) -> Vec<String> {
    let code = code(source);
    let names = DEFINITION.captures_iter(&code).map(|found| found[3].to_string());
    names.filter(|name| !name.starts_with("__")).collect()
}

/// The first line of each definition, indented as it is.
pub(super) fn signatures(source: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for found in DEFINITION.captures_iter(&code(source)) {
        let indent = if found[1].is_empty() { "" } else { "    " };
        lines
            .push(format!("{indent}{}", found[0].split_whitespace().collect::<Vec<_>>().join(" ")));
    }
    lines
}

pub(super) fn has_directions(source: &str) -> bool {
    script::has_a_function_for_each_direction(&top_level_functions(&code(source)))
        && !has_coursera_game(source)
}

pub(super) fn has_coursera_game(source: &str) -> bool {
    let names = definitions(source);
    ["TwentyFortyEight", "set_tile", "get_tile", "move"]
        .iter()
        .all(|it| names.iter().any(|name| name == it))
}

/// In a whole game, `merge` is often only the middle step of a move, and must not be taken for all of it.
pub(super) fn has_only_merge(source: &str) -> bool {
    static PART_OF_A_GAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^move$|(^|_|move)(up|down)($|_)|transpose|rotate"));
    let code = code(source);
    let functions = top_level_functions(&code);
    let Some(merge) = functions.iter().rfind(|it| it.name == "merge") else { return false };
    let takes_a_line = match merge.parameters[..] {
        ["line"] => true,
        ["row" | "lst" | "nums" | "tiles" | "values"] => functions.len() == 1,
        _ => false,
    };
    takes_a_line && !definitions(source).iter().any(|name| PART_OF_A_GAME.is_match(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn four(template: &str) -> String {
        ["left", "right", "up", "down"].map(|way| template.replace("WAY", way)).join("\n")
    }

    #[test]
    fn a_file_has_at_most_one_shape() {
        let game = "def merge(line): ...\nclass TwentyFortyEight:\n  def set_tile(s): ...\n  def get_tile(s): ...\n  def move(s, d): ...";
        for (source, shapes) in [
            (
                four("def move_WAY(board: np.Array[int, int], size=(4, 4)): ..."),
                [true, false, false],
            ),
            (four("def WAY(grid, score): ...") + "\ndef merge(line): ...", [true, false, false]),
            (four("def can_move_WAY(board): ..."), [false; 3]),
            (four("def move_WAY(): ..."), [false; 3]),
            (four("def move_WAY(event): ..."), [false; 3]),
            (four("    def move_WAY(board): ..."), [false; 3]),
            (format!("'''\n{}\n'''", four("def move_WAY(board): ...")), [false; 3]),
            (game.into(), [false, true, false]),
            ("def slide(line): ...\ndef merge(line): ...".into(), [false, false, true]),
            ("def compress(row): ...\ndef merge(row): ...".into(), [false; 3]),
        ] {
            let found =
                [has_directions, has_coursera_game, has_only_merge].map(|fits| fits(&source));
            assert_eq!(found, shapes, "{source}");
        }
    }

    #[test]
    fn a_move_that_is_not_the_contracts_is_told_apart() {
        for source in
            ["move = input()", "move = 'a'", "def move(key): ...", "def move(b, r, c): ..."]
        {
            assert!(has_another_move(source), "{source}");
        }
        for source in [
            "def move(b, d): ...",
            "def move(b, d='left'): ...",
            "def move(*a): ...",
            "move = engine.go",
        ] {
            assert!(!has_another_move(source), "{source}");
        }
    }
}
