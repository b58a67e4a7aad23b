//! The changes that a compiler proposes for text that it refuses.

use super::{compiler::Compiler, sources::Sources};
use crate::{
    submission::language::interface::{BuildRequest, StartError},
    text::pattern,
};
use regex_lite::Regex;
use std::{ops::Range, sync::LazyLock};

impl Compiler {
    /// `source`, which is the main file's text, with them made. Headers that it lacks are forgiven.
    pub fn fixed(&self, source: &str, request: &BuildRequest<'_>) -> Result<String, StartError> {
        let name = Sources::of(request).stage(request.main)?;
        let text = format!("{}#include \"{name}\"\n", self.dialect.common_includes());
        let flags = ["-w", "-fsyntax-only", "-fdiagnostics-parseable-fixits"];
        Ok(apply(&self.compile(&text, &flags, request.scratch)?.stderr, &name, source))
    }
}

fn apply(messages: &str, name: &str, source: &str) -> String {
    static FIX_IT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"^fix-it:"(?:\./)?(.*)":\{(\d+):(\d+)-(\d+):(\d+)\}:"([^\\]*)"$"#)
    });
    let offset = |line: &str, column: &str| {
        let earlier =
            source.split_inclusive('\n').take(line.parse::<usize>().ok()?.checked_sub(1)?);
        Some(earlier.map(str::len).sum::<usize>() + column.parse::<usize>().ok()?.checked_sub(1)?)
    };
    let mut fixes: Vec<(Range<usize>, &str)> = Vec::new();
    for parts in messages.lines().filter_map(|line| FIX_IT.captures(line)) {
        let (_, [file, line, column, last_line, last_column, text]) = parts.extract();
        let Some((start, end)) = offset(line, column).zip(offset(last_line, last_column)) else {
            continue;
        };
        // One error may come with several proposals for the same place.
        let is_free = fixes.iter().all(|(taken, _)| end < taken.start || taken.end < start);
        if file == name && is_free && source.get(start..end).is_some() {
            fixes.push((start..end, text));
        }
    }
    // GCC proposes nothing for a declaration that lacks its semicolon. It points at the next line.
    let unfinished = messages.lines().find(|it| it.contains("error: expected ',' or ';' before"));
    if let Some(line) =
        unfinished.and_then(|it| it.trim_start_matches("./").strip_prefix(name)?.split(':').nth(1))
        && let Some(earlier) = offset(line, "1").and_then(|start| source.get(..start))
    {
        let last_line = earlier.trim_end().rfind('\n').unwrap_or(0);
        let comment = earlier[last_line..].find("//").map_or(earlier.len(), |at| last_line + at);
        let end = earlier[..comment].trim_end().len();
        fixes = vec![(end..end, ";")];
    }
    fixes.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    let mut fixed = source.to_string();
    for (range, text) in fixes {
        fixed.replace_range(range, text);
    }
    fixed
}

#[test]
fn only_the_first_proposal_for_each_place_in_the_file_is_taken() {
    let messages = r#"game.h:1:10: error: expected ';'
fix-it:"game.h":{1:10-1:10}:";"
fix-it:"./game.h":{2:1-2:5}:"size"
fix-it:"game.h":{2:1-2:5}:"sise"
fix-it:"other.h":{1:1-1:2}:"x"
fix-it:"game.h":{9:90-9:99}:"x""#;
    assert_eq!(apply(messages, "game.h", "int a = 1\nszie++;\n"), "int a = 1;\nsize++;\n");
}
