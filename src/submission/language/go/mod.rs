//! Go: the functions of one package, which the program in `runner/` calls by reflection.

mod build;
mod packages;
mod scan;
mod sources;
mod toolchain;

use super::{
    adapter::AdapterTemplate,
    compiled,
    interface::{KnownGood, Language, ToolOptions, Toolchain},
};
use crate::{
    candidate::{Failure, FailureKind, Location},
    spec::Profile,
    text::pattern,
};
use regex_lite::Regex;
use std::sync::LazyLock;

/// What the runtime exits with when it gives up.
const FATAL_EXIT: &str = "exited with code 2";

pub(super) struct Go;

impl Language for Go {
    fn name(&self) -> &'static str {
        "Go"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["go"]
    }

    fn defines(&self, source: &str, profile: Profile) -> bool {
        scan::defines(source, profile)
    }

    fn definitions(&self, source: &str) -> Vec<String> {
        scan::definitions(source)
    }

    fn adapter_template(&self, source: &str) -> Option<AdapterTemplate> {
        // The underscore hides it from `go build`, which would take it for a file of the package.
        let names = self.definitions(source);
        Some(compiled::template("_adapter.go", include_str!("adapter.go"), &names))
    }

    fn is_compiled(&self) -> bool {
        true
    }

    fn find_toolchain(&self, options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
        Ok(Box::new(toolchain::GoTools::find(options)?))
    }

    fn requirements(&self) -> &'static str {
        toolchain::REQUIREMENTS
    }

    fn known_good(&self) -> Vec<KnownGood> {
        let source =
            "package good\nimport _ \"math/rand\"\nfunc Move(board [][]int, direction string) {}\n";
        vec![KnownGood { file_name: "good.go", source, profile: Profile::Classic }]
    }

    fn read_failure(&self, failure: &mut Failure) {
        if failure.kind == FailureKind::Exit && failure.detail.ends_with(FATAL_EXIT) {
            read_last_words(failure);
        } else if failure.kind == FailureKind::Exception && failure.detail.starts_with("panic: ") {
            compiled::locate(failure);
            read_panic(failure);
        }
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
        compiled::overflowed_its_stack(failure);
        // The innermost frame is only where the stack happened to end. The recursive call repeats.
        let times = |frame: &&Location| frames.iter().filter(|other| other == frame).count();
        failure.location = frames.iter().max_by_key(times).cloned().map(Box::new);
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
    fn the_move_is_a_function_that_takes_a_string_or_is_in_a_declared_game() {
        for (source, expected) in [
            ("func Move(board [][]int, direction string) int {}", true),
            ("func tilecheckMove(\n\tb *Grid,\n\tway string,\n) {}", true),
            ("var TILECHECK = map[string]any{\"game\": load}", true),
            ("var TILECHECK = map[string]any{\"fours\": 0.2}", false),
            ("func move(board [][]int, direction int) {}", false),
            ("func (g *Game) Move(board [][]int, direction string) {}", false),
            ("const help = `\nfunc Move(b [][]int, d string) {}`", false),
        ] {
            assert_eq!(Go.defines(source, Profile::Classic), expected, "{source}");
        }
    }

    #[test]
    fn imports_are_found_in_every_form_but_not_in_comments() {
        let source = "package a\nimport \"fmt\" // \"os\"\nimport r \"math/rand\"\n\
            import (\n\t_ \"a/b\" // (x)\n\t// \"net\"\n\t\"sort\"\n)\nvar s = \"import\"";
        assert_eq!(scan::imports(source), ["fmt", "math/rand", "a/b", "sort"]);
    }
}
