//! Java: the methods of one class, which the classes in `runner/` call by reflection.

mod build;
mod jdk;
mod scan;
mod sources;

use super::{
    adapter::{AdapterTemplate, ShippedAdapter},
    compiled,
    interface::{KnownGood, Language, ToolOptions, Toolchain},
};
use crate::{
    candidate::{Failure, FailureKind},
    spec::Profile,
};

static ADAPTERS: [ShippedAdapter; 1] = [ShippedAdapter {
    file_name: "berkeley-model.java",
    about: "the Model class of Berkeley's CS61B, with tilt(Side)",
    text: include_str!("berkeley-model.java"),
    fits: scan::is_berkeley_model,
}];

pub(super) struct Java;

impl Language for Java {
    fn name(&self) -> &'static str {
        "Java"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn defines(&self, source: &str, profile: Profile) -> bool {
        scan::Unit::new(source).offering_class(source, profile).is_some()
    }

    fn definitions(&self, source: &str) -> Vec<String> {
        scan::definitions(source)
    }

    fn shipped_adapters(&self) -> &'static [ShippedAdapter] {
        &ADAPTERS
    }

    fn adapter_template(&self, source: &str) -> Option<AdapterTemplate> {
        let names = self.definitions(source);
        Some(compiled::template("TilecheckAdapter.java", include_str!("adapter.java"), &names))
    }

    fn is_compiled(&self) -> bool {
        true
    }

    fn find_toolchain(&self, options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
        Ok(Box::new(jdk::Jdk::find(options)?))
    }

    fn requirements(&self) -> &'static str {
        jdk::REQUIREMENTS
    }

    fn known_good(&self) -> Vec<KnownGood> {
        let source = "class Good { static void move(int[][] board, String direction) {} }\n";
        vec![KnownGood { file_name: "Good.java", source, profile: Profile::Classic }]
    }

    fn read_failure(&self, failure: &mut Failure) {
        if !matches!(failure.kind, FailureKind::Exception | FailureKind::Build) {
            return;
        }
        let thrown = failure.detail.split([':', '\n']).next().unwrap_or_default().to_owned();
        compiled::locate(failure);
        match thrown.strip_prefix("java.lang.").unwrap_or_default() {
            _ if failure.kind == FailureKind::Build => {}
            "StackOverflowError" => compiled::overflowed_its_stack(failure),
            "OutOfMemoryError" => failure.reclassify(FailureKind::OutOfMemory),
            "ArrayIndexOutOfBoundsException" | "IndexOutOfBoundsException" => {
                failure.reclassify(FailureKind::OutOfRange);
                failure.hint = Some("check the first and last round of each loop");
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_that_offers_the_move_is_found() {
        for (source, expected) in [
            ("class A {} public class B { int move(int[][] b, String d) { } }", Some("B")),
            (
                "class A { static class In { void move(long b[][], A.Way d) throws E {} } }",
                Some("A$In"),
            ),
            ("class A { static Object TILECHECK = Map.of(\"game\", G.class); }", Some("A")),
            ("class A { static Object TILECHECK = Map.of(\"fours\", 0.2); }", None),
            ("class A { void move(int[][] b, int d) {} }", None),
            (
                "class A { void f() { move(b, \"left\"); } /* void move(int[][] b, String d) {} */ }",
                None,
            ),
            ("class A { String s = \"\"\"\n void move(int[][] b, String d) {}\"\"\"; }", None),
        ] {
            let found = scan::Unit::new(source).offering_class(source, Profile::Classic);
            assert_eq!(found.as_deref(), expected, "{source}");
        }
    }

    #[test]
    fn a_file_is_placed_by_its_package_and_its_public_class() {
        let unit =
            scan::Unit::new("package a.b;\nenum Way {}\npublic final class Game { class In {} }");
        assert_eq!(unit.path().to_str(), Some("a/b/Game.java"));
        assert_eq!(unit.types, ["Game", "Way"]);
    }
}
