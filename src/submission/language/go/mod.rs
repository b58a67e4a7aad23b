//! Go: the functions of one package, which the program in `runner/` calls by reflection.

mod build;
mod outline;
mod packages;
mod sources;
mod toolchain;

use super::{adapter::AdapterTemplate, compiled, interface::Language};
use crate::{
    candidate::{Failure, FailureKind},
    text::pattern,
};
use regex_lite::Regex;
use std::sync::LazyLock;

pub(super) static GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    fragment_extensions: &[],
    is_compiled: true,
    requirements: toolchain::REQUIREMENTS,
    exam_move: "func Move0x800(g [][]string, direction string)",
    classic_move: "func Move(board [][]int, direction string)",
    known_good: &[
        "package good\nimport _ \"math/rand\"\nfunc Move(board [][]int, direction string) {}\n",
    ],
    shipped_adapters: &[],
    // The underscore hides it from `go build`, which would take it for a file of the package.
    template: AdapterTemplate { file_name: "_adapter.go", text: include_str!("adapter.go") },
    exploring: None,
    outline: outline::read,
    reads_as_saved: |_| true,
    find_toolchain: |options| Ok(Box::new(toolchain::GoTools::find(options)?)),
    read_failure,
};

fn read_failure(failure: &mut Failure) {
    if failure.kind == FailureKind::Exit {
        read_last_words(failure);
    } else if failure.detail.starts_with("panic: ") {
        compiled::locate(failure);
        read_panic(failure);
    }
}

fn read_panic(failure: &mut Failure) {
    let signs = ["index out of range", "slice bounds out of range"];
    if signs.iter().any(|sign| failure.detail.contains(sign)) {
        failure.reclassify(FailureKind::OutOfRange);
        failure.hint = Some("check the first and last round of each loop");
    } else {
        failure.reclassify(FailureKind::Panic);
    }
}

/// The runtime prints why it gave up, and then stacks full of addresses, which are cut.
fn read_last_words(failure: &mut Failure) {
    static LAST_WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)(?:^runtime: .*\n)*(?:fatal error: (.*)|(panic: .*))\n(?s:.*)\b(?:goroutine|runtime)\b",
        )
    });
    let output = failure.output.clone();
    let Some(words) = LAST_WORDS.captures(&output) else { return };
    let (printed, trace) = output.split_at(words.get(0).map_or(0, |all| all.start()));
    let frames = compiled::their_frames(trace);
    failure.location = frames.first().cloned().map(Box::new);
    failure.output = printed.trim_end().into();
    let cause = words.get(1).or(words.get(2)).map_or("", |cause| cause.as_str());
    failure.detail = cause.into();
    if words.get(2).is_some() {
        read_panic(failure);
    } else if cause == "stack overflow" {
        compiled::overflowed_its_stack(failure, &frames);
    } else if cause.contains("memory") {
        failure.reclassify(FailureKind::OutOfMemory);
    } else {
        failure.reclassify(FailureKind::Crash);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_found_in_every_form_but_not_in_comments() {
        let source = "package a\nimport \"fmt\" // \"os\"\nimport r \"math/rand\"\n\
            import (\n\t_ \"a/b\" // (x)\n\t// \"net\"\n\t\"sort\"\n)\nvar s = \"import\"";
        assert_eq!(outline::imports(source), ["fmt", "math/rand", "a/b", "sort"]);
    }
}
