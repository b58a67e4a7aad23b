//! The compiler's warnings that may bear on a wrong answer. They take a build of their own.

use super::{compiler::Compiler, glue, sources, unit::Compiled};
use crate::{sandbox::Scratch, submission::language::interface::SOURCE_FOLDER, text::pattern};
use regex_lite::Regex;
use std::{path::Path, sync::LazyLock};

const MOST_SHOWN: usize = 5;
/// GCC follows unset variables only when it optimises. The last three would bury the rest.
const FLAGS: &str = "-O1 -g0 -S -o /dev/null -Wall -Wextra -Wimplicit-fallthrough -Wno-error \
    -Wno-sign-compare -Wno-unused-parameter -Wno-unused-variable";
/// The starts of the names of the warnings that are about behaviour, in GCC and in clang.
const TELLING: &str = "uninitialized maybe-uninitialized sometimes-uninitialized \
    implicit-fallthrough return-type return-local-addr return-stack-address dangling-pointer \
    dangling-else type-limits tautological array-bounds aggressive-loop-optimizations empty-body \
    misleading-indentation parentheses unused-value unused-comparison unused-but-set \
    sequence-point unsequenced div-by-zero division-by-zero infinite-recursion bool-compare \
    logical-not-parentheses sizeof address string-compare overflow switch";
/// GCC files this advice on style under `parentheses`, beside `=` for `==`.
const ONLY_STYLE: &str = "'&&' within '||'";

/// A build that goes wrong here has nothing to add.
pub(super) fn gather(
    compiler: &Compiler,
    units: &[Compiled],
    sizes: &[usize],
    scratch: &Scratch,
) -> Vec<String> {
    if compiler.is_told_not_to_warn() {
        return Vec::new();
    }
    // A template gives the same warnings at one size as at all.
    let size = glue::sizes_flag(&sizes[..1]);
    let mut arguments: Vec<&str> = FLAGS.split_whitespace().collect();
    arguments.push(&size);
    let mut output = String::new();
    for Compiled { text, .. } in units {
        if let Ok(finished) = compiler.compile(text, &arguments, scratch) {
            output += &finished.stderr;
            output += "\n";
        }
    }
    telling(&output)
}

fn telling(output: &str) -> Vec<String> {
    static WARNING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(.+?):(\d+):\d+: warning: (.+) \[-W([^\]]+)\]$"));
    let mut warnings = Vec::new();
    for parts in output.lines().filter_map(|line| WARNING.captures(line)) {
        let (_, [file, line, message, name]) = parts.extract();
        let Some(file) = sources::own_name(&Path::new(SOURCE_FOLDER).join(file)) else {
            continue;
        };
        let is_telling = TELLING.split_whitespace().any(|start| name.starts_with(start));
        let warning = format!("{file}:{line}: {message:.200}");
        if is_telling && !message.contains(ONLY_STYLE) && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings.truncate(MOST_SHOWN);
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_warnings_about_behaviour_in_the_students_files_are_kept() {
        let output = "\
game.h:28:9: warning: this statement may fall through [-Wimplicit-fallthrough=]
game.h:28:9: warning: this statement may fall through [-Wimplicit-fallthrough=]
game.h:3:1: warning: unused function 'f' [-Wunused-function]
game.h:4:1: warning: suggest parentheses around '&&' within '||' [-Wparentheses]
/usr/include/c++/12/array:9:1: warning: 'a' may be used uninitialized [-Wmaybe-uninitialized]
tilecheck_glue.cpp:9:1: warning: 'b' is used uninitialized [-Wuninitialized]
../adapter/a.h:9:1: warning: 'c' is used uninitialized [-Wuninitialized]
./../angled/../source/lib/util.h:7:2: warning: 'd' is used uninitialized [-Wuninitialized]";
        let expected = [
            "game.h:28: this statement may fall through",
            "lib/util.h:7: 'd' is used uninitialized",
        ];
        assert_eq!(telling(output), expected);
    }
}
