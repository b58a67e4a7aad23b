//! Finds the contract's functions in Rust source, and what their parameters are.

use crate::{spec::Profile, submission::language::outline::Outline, text::pattern};
use regex_lite::Regex;
use std::sync::LazyLock;

pub(super) fn outline(source: &str) -> Outline {
    static SKIPPED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            // Comments nest, and are followed one level down.
            r"//.*|(?s:/\*(?:/\*.*?\*/|.)*?\*/|",
            r###"\bb?r##".*?"##|\bb?r#".*?"#|\bb?r"[^"]*"|"(?:\\.|[^"\\])*")|'(?:\\.[^']*|[^'\\])'"###,
        ))
    });
    Outline::new(source, &SKIPPED)
}

/// `move` is a keyword.
pub(super) fn move_names(profile: Profile) -> &'static [&'static str] {
    if profile == Profile::Exam { &["move_0x800"] } else { &["make_move", "r#move"] }
}

/// A function that is in no `impl`, trait or other function.
pub(super) struct Function {
    pub name: String,
    /// The names of its const generic parameters.
    pub sizes: Vec<String>,
    pub parameters: Vec<Parameter>,
    /// Where the module that holds it ends.
    pub module_end: usize,
    depth: usize,
}

pub(super) struct Parameter {
    pub passed: Passed,
    /// Without the reference.
    pub type_name: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passed {
    ByValue,
    Shared,
    Mutable,
}

/// Those in modules for tests are left out.
pub(super) fn functions(outline: &Outline) -> Vec<Function> {
    static HEAD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bfn\s+((?:r#)?\w+)([^(){};]*)\("));
    static SIZE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bconst\s+(\w+)"));
    static MODULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bmod\s+\w+\s*$"));
    let code = outline.code();
    let is_module = |heading: &str| MODULE.is_match(heading) && !heading.contains("cfg(test)");
    let mut functions = Vec::new();
    for head in HEAD.captures_iter(code) {
        let opening = head.get(0).map_or(0, |whole| whole.end() - 1);
        let blocks = outline.blocks_around(opening);
        if blocks.iter().all(|block| is_module(block.heading)) {
            functions.push(Function {
                name: head[1].into(),
                sizes: SIZE.captures_iter(&head[2]).map(|size| size[1].into()).collect(),
                parameters: parameters(&code[outline.inside(opening)]),
                module_end: blocks.last().map_or(code.len(), |block| block.body.end),
                depth: blocks.len(),
            });
        }
    }
    functions
}

/// Of several, the one in the fewest modules.
pub(super) fn the_move(functions: &[Function], profile: Profile) -> Option<&Function> {
    let named = functions.iter().filter(|it| move_names(profile).contains(&it.name.as_str()));
    named.min_by_key(|function| function.depth)
}

fn parameters(list: &str) -> Vec<Parameter> {
    static TYPE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s):\s*(&\s*(?:'\w+\s+)?(mut\b)?)?\s*(.*\S)"));
    let mut depth = 0;
    let is_separator = |c: char| {
        match c {
            '<' | '[' | '(' => depth += 1,
            '>' | ']' | ')' => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0
    };
    let mut parameters = Vec::new();
    for found in list.split(is_separator).filter_map(|parameter| TYPE.captures(parameter)) {
        let passed = match (found.get(1), found.get(2)) {
            (None, _) => Passed::ByValue,
            (Some(_), None) => Passed::Shared,
            (Some(_), Some(_)) => Passed::Mutable,
        };
        parameters.push(Parameter { passed, type_name: found[3].into() });
    }
    parameters
}

/// How an enum spells one of its variants, if this source declares it.
pub(super) fn variant(outline: &Outline, enum_name: &str, wanted: &str) -> Option<String> {
    static ENUM: LazyLock<Regex> = LazyLock::new(|| pattern(r"\benum\s+(\w+)\s*\{([^}]*)"));
    let found = ENUM.captures_iter(outline.code()).find(|found| &found[1] == enum_name)?;
    let mut words = found[2].split(|c: char| !c.is_alphanumeric() && c != '_');
    words.find(|word| word.eq_ignore_ascii_case(wanted)).map(String::from)
}

/// Whether anything could outlive a call.
pub(super) fn has_statics(source: &str) -> bool {
    static STATIC: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^'\w])static\s"));
    STATIC.is_match(outline(source).code())
}
