//! The part of a compiler's or a linker's output that a student needs.

use super::{scan::FUNCTION, sources::GLUE};

const MOST_LINES: usize = 24;
const LINE_LENGTH: usize = 240;
/// These say which function an error is in.
const LINES_BEFORE_ERROR: usize = 2;
const SIGNATURE: &str = "the submission must define, outside any class:\n\n  \
    using cell = std::string;\n  enum class Move { up, down, left, right };\n  \
    template <std::size_t size>\n  void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction);";
/// How libstdc++ spells `std::string` for the linker.
const LONG_STRING: &str =
    "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >";

pub(super) fn no_function(file: &str) -> String {
    format!("{file}: there is no function `{FUNCTION}`; {SIGNATURE}")
}

pub(super) fn first_error(messages: &str) -> &str {
    messages.lines().find(|line| is_error(line)).unwrap_or(messages)
}

fn is_error(line: &str) -> bool {
    line.contains("error")
}

pub(super) fn of_compiler(output: &str) -> String {
    let lines: Vec<&str> =
        output.lines().filter(|line| is_error(line) || !line.contains(GLUE)).collect();
    // Warnings can come first, but it is the first error that matters.
    let error = lines.iter().position(|line| is_error(line));
    let start = error.unwrap_or(0).saturating_sub(LINES_BEFORE_ERROR);
    let shown = excerpt(&lines[start..]);
    let our_call_failed = error.is_some_and(|at| lines[at].contains(GLUE));
    if our_call_failed && output.contains(FUNCTION) {
        format!("{SIGNATURE}\n\n{shown}")
    } else {
        shown
    }
}

/// Linkers name our object files and offsets in them. Only what is missing is of use.
pub(super) fn of_linker(output: &str) -> String {
    let output = output.replace(LONG_STRING, "std::string");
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
    let shorten = |line: &&str| format!("{:.LINE_LENGTH$}", line.trim_start_matches("./"));
    lines.iter().take(MOST_LINES).map(shorten).collect::<Vec<_>>().join("\n")
}
