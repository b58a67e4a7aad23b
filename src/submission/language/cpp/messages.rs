//! The part of a compiler's or a linker's output that a student needs.

use super::sources::{ADAPTER_FOLDER, GLUE};
use crate::submission::language::compiled;

/// These say which function an error is in.
const LINES_BEFORE_ERROR: usize = 2;
/// What no other file's text could mend.
const SYNTAX_ERRORS: [&str; 7] = [
    "error: expected",
    "error: stray",
    "error: #error",
    "missing terminating",
    "unterminated",
    "No such file or directory",
    "file not found",
];
/// How libstdc++ spells `std::string` for the linker.
const LONG_STRING: &str =
    "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >";

/// In a trial, `#line` gives each edit this many lines of its own, far beyond any real one.
pub(crate) const EDIT_LINES: usize = 1_000;
pub(crate) const FIRST_EDIT_LINE: usize = 1_000_000;

/// The numbers of the edits that the compiler complains of.
pub(crate) fn refused_edits(output: &str) -> Vec<usize> {
    let messages = output.lines().filter(|line| !line.starts_with(' '));
    let lines = messages.filter_map(|message| message.split(':').nth(1)?.parse::<usize>().ok());
    lines.filter_map(|line| Some(line.checked_sub(FIRST_EDIT_LINE)? / EDIT_LINES)).collect()
}

/// Whether a trial has errors in its edits, and none in the text around them.
pub(super) fn only_edits_are_refused(output: &str, file: &str) -> bool {
    let mut own = output.lines().filter(|line| line.trim_start_matches("./").starts_with(file));
    !refused_edits(output).is_empty()
        && own.all(|line| !line.contains(" error: ") || !refused_edits(line).is_empty())
}

pub(super) fn first_error(messages: &str) -> &str {
    messages.lines().find(|line| is_error(line)).unwrap_or(messages)
}

pub(super) fn is_syntax_error(line: &str) -> bool {
    SYNTAX_ERRORS.iter().any(|sign| line.contains(sign))
}

/// Indented lines repeat the source.
fn is_error(line: &str) -> bool {
    line.contains("error") && !line.starts_with(' ')
}

/// The glue means nothing to a student, so an error in it is put as one of `file`, whose `function`
/// should have this signature.
pub(super) fn of_compiler(output: &str, file: &str, function: &str, signature: &str) -> String {
    let output = output.replace(&format!("../{ADAPTER_FOLDER}/"), &format!("{ADAPTER_FOLDER}/"));
    let mut lines: Vec<String> = Vec::new();
    let mut is_about_glue = false;
    let mut has_error = false;
    let mut our_call_failed = false;
    for line in output.lines() {
        if !line.starts_with(' ') {
            is_about_glue = line.contains(GLUE);
        }
        if !is_about_glue && !line.contains(GLUE) {
            lines.push(line.into());
        } else if !has_error && let Some((_, message)) = line.split_once("error: ") {
            our_call_failed = true;
            lines = vec![format!("{file}: error: `{function}` cannot be called: {message}")];
        }
        has_error |= is_error(line);
    }
    // Warnings can come first, but it is the first error that matters.
    let error = lines.iter().position(|line| is_error(line));
    let start = error.unwrap_or(0).saturating_sub(LINES_BEFORE_ERROR);
    let shown = excerpt(&Vec::from_iter(lines[start..].iter().map(String::as_str)));
    if !our_call_failed {
        return shown;
    }
    let signature = signature.replace('\n', "\n  ");
    format!("{shown}\n\nthe submission must define, outside any class:\n\n  {signature}")
}

/// Linkers name our object files and offsets in them. Only what is missing is of use.
pub(super) fn of_linker(output: &str) -> String {
    let output = output.replace(LONG_STRING, "std::string");
    if output.contains("relocation truncated") {
        return "link error: its global and static arrays take more than 2 GB".into();
    }
    let mut missing = Vec::new();
    for line in output.lines() {
        let start = line.find("undefined reference").or_else(|| line.find("undefined symbol"));
        if let Some(start) = start
            && !missing.contains(&&line[start..])
        {
            missing.push(&line[start..]);
        }
    }
    if missing.is_empty() {
        return excerpt(&output.lines().collect::<Vec<_>>());
    }
    format!("link error: something is declared and used, but never defined\n{}", excerpt(&missing))
}

fn excerpt(lines: &[&str]) -> String {
    compiled::excerpt(
        &Vec::from_iter(lines.iter().map(|it| it.trim_start_matches("./"))).join("\n"),
    )
}
