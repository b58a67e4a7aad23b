//! Java: the methods of one class, which the classes in `runner/` call by reflection.

mod build;
mod found;
mod jdk;
mod outline;
mod sources;
mod windows;

use super::{
    adapter::{AdapterTemplate, ShippedAdapter},
    compiled,
    interface::{Exploring, Language},
};
use crate::candidate::{Failure, FailureKind};

static ADAPTERS: [ShippedAdapter; 1] = [ShippedAdapter {
    file_name: "berkeley-model.java",
    about: "the Model class of Berkeley's CS61B, with tilt(Side)",
    text: include_str!("berkeley-model.java"),
    fits: outline::is_berkeley_model,
    is_partial: false,
    caveat: None,
}];

pub(super) static JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    fragment_extensions: &[],
    is_compiled: true,
    requirements: jdk::REQUIREMENTS,
    exam_move: "enum Move { UP, DOWN, LEFT, RIGHT }\nstatic void move_0x800(String[][] g, Move direction)",
    classic_move: "static void move(int[][] board, String direction)",
    known_good: &["class Good { static void move(int[][] board, String direction) {} }\n"],
    shipped_adapters: &ADAPTERS,
    template: AdapterTemplate {
        file_name: "TilecheckAdapter.java",
        text: include_str!("adapter.java"),
    },
    exploring: Some(Exploring { explorer: found::explorer, adapter: found::adapter }),
    outline: outline::read,
    reads_as_saved: |_| true,
    find_toolchain: |options| Ok(Box::new(jdk::Jdk::find(options)?)),
    read_failure,
};

fn read_failure(failure: &mut Failure) {
    if !matches!(failure.kind, FailureKind::Exception | FailureKind::Build) {
        return;
    }
    let thrown = failure.detail.split([':', '\n']).next().unwrap_or_default().to_owned();
    let frames = compiled::their_frames(&failure.detail);
    compiled::locate(failure);
    match thrown.strip_prefix("java.lang.").unwrap_or_default() {
        _ if failure.kind == FailureKind::Build => {}
        "StackOverflowError" => compiled::overflowed_its_stack(failure, &frames),
        "OutOfMemoryError" => failure.reclassify(FailureKind::OutOfMemory),
        "ArrayIndexOutOfBoundsException" | "IndexOutOfBoundsException" => {
            failure.reclassify(FailureKind::OutOfRange);
            failure.hint = Some("check the first and last round of each loop");
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_placed_by_its_package_and_its_public_class() {
        let unit = outline::Unit::new(
            "package a.b;\nenum Way {}\npublic final class Game { class In {} }",
        );
        assert_eq!(unit.path().to_str(), Some("a/b/Game.java"));
        assert_eq!(unit.types, ["Game", "Way"]);
    }
}
