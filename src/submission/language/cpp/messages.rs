//! The part of a compiler's or a linker's output that a student needs.

use super::sources::{ADAPTER_FOLDER, GLUE};
use crate::{submission::language::compiled, text::pattern};
use std::collections::{BTreeMap, BTreeSet};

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
    let output = with_short_names(&output);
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
    let lines = each_error_once(lines);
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

/// Calls a string `std::string`, whatever the library calls it.
fn with_short_names(output: &str) -> String {
    let long = pattern(concat!(
        r"(std::)?(__\w+::)?basic_string<char",
        r"(, (std::)?(__\w+::)?char_traits<char>, (std::)?(__\w+::)?allocator<char> ?)?>",
    ));
    let alias = pattern(r"'[^']*' [{(]aka ('(const )?std::string')[})]");
    alias.replace_all(&long.replace_all(output, "std::string"), "$1").into()
}

/// A template has its errors again at each size, and code that is copied has them in each copy.
/// Notes on the library's own source go too, and so does the template's full name.
fn each_error_once(lines: Vec<String>) -> Vec<String> {
    let diagnostic = pattern(r"^(\S[^:]*):(\d+):(\d+): (error|note): (.*)");
    let mut kept = Vec::new();
    let mut places = BTreeSet::new();
    // Each message in each file, with its place in `kept` and the lines that have it.
    let mut errors = BTreeMap::<(&str, &str), (usize, Vec<&str>)>::new();
    // The lines that say where the next error is.
    let mut context = Vec::new();
    let (mut is_repeat, mut is_left_out) = (false, false);
    for line in &lines {
        match diagnostic.captures(line).map(|parts| parts.extract().1) {
            Some([file, number, column, "error", message]) => {
                is_repeat = !places.insert((file, number, column));
                if !is_repeat {
                    let first = (kept.len() + context.len(), Vec::new());
                    let (_, numbers) = errors.entry((file, message)).or_insert(first);
                    is_repeat = !numbers.is_empty();
                    if !numbers.contains(&number) {
                        numbers.push(number);
                    }
                }
                is_left_out = is_repeat;
            }
            Some([file, ..]) => is_left_out = is_repeat || file.starts_with('/'),
            None if line.contains(": In instantiation of ") => continue,
            None if line.starts_with(' ') && context.is_empty() => {}
            None if is_error(line) => (is_repeat, is_left_out) = (false, false),
            None => {
                context.push(line.clone());
                continue;
            }
        }
        if !is_left_out {
            kept.append(&mut context);
            kept.push(line.clone());
        }
        context.clear();
    }
    kept.append(&mut context);
    for (at, numbers) in errors.into_values().filter(|(_, numbers)| numbers.len() > 1) {
        let noun = if numbers.len() == 2 { "line" } else { "lines" };
        kept[at] += &format!(" (also on {noun} {})", numbers[1..].join(", "));
    }
    kept
}

/// Linkers name our object files and offsets in them. Only what is missing is of use.
pub(super) fn of_linker(output: &str) -> String {
    let output = with_short_names(output);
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

#[test]
fn an_error_is_shown_once_and_a_string_by_its_usual_name() {
    let mut output = String::new();
    for (size, line) in [(3, 9), (3, 21), (4, 9), (4, 21)] {
        output += &format!(
            "\
game.h: In instantiation of 'void f() [with long unsigned int size = {size}]':
game.h:{line}:5: error: no match for 'operator*' (operand types are \
'std::array<std::__cxx11::basic_string<char>, {size}>::value_type' \
{{aka 'std::__cxx11::basic_string<char>'}} and 'int')
    {line} | a = a * 2;
/usr/include/c++/12/complex:392:5: note: candidate: 'template<class _Tp> operator*'
  392 | operator*(const complex<_Tp>& __x, const complex<_Tp>& __y)
"
        );
    }
    output += "game.h:30:1: error: expected ';'\ngame.h:29:1: note: to match this";
    let expected = "\
game.h:9:5: error: no match for 'operator*' (operand types are 'std::string' and 'int') \
(also on line 21)
    9 | a = a * 2;
game.h:30:1: error: expected ';'
game.h:29:1: note: to match this";
    assert_eq!(of_compiler(&output, "game.h", "f", "void f()"), expected);
}
