//! The Rust starter: named cases, a snapshot and a fuzz target, with a copy of the library.
//!
//! The copy is what makes the project build on any machine, however this binary was installed.

use crate::{
    candidate::from_grid,
    engine::{Board, Direction},
    grade::Settings,
    testing::transcript,
};
use include_dir::{Dir, DirEntry, include_dir};
use std::path::{Path, PathBuf};

/// Where the copy of the library goes.
pub(super) const LIBRARY: &str = "third-party/tilecheck";

static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");
static SPEC_CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/spec-cases");

type Files = Vec<(PathBuf, Vec<u8>)>;

/// The files to write in `folder`, and what to do next. A manifest that is there is left alone.
pub(super) fn project(folder: &Path) -> (Files, String) {
    let mut texts = vec![
        ("tests/engine/mod.rs", include_str!("starters/rust/engine.rs").to_string()),
        ("tests/spec_cases.rs", include_str!("starters/rust/spec_cases.rs").into()),
        ("tests/cases/mine.yaml", include_str!("starters/rust/mine.yaml").into()),
        ("tests/tilecheck.rs", include_str!("starters/rust/tilecheck.rs").into()),
        ("tests/snapshots/tilecheck__behaviour.snap", snapshot()),
        ("fuzz/fuzz_targets/moves.rs", include_str!("starters/rust/fuzz_target.rs").into()),
    ];
    let mut to_add = String::new();
    for (name, start, rest) in [
        ("Cargo.toml", PACKAGE, test_sections()),
        ("fuzz/Cargo.toml", FUZZ_PACKAGE, fuzz_sections()),
    ] {
        if folder.join(name).exists() {
            to_add += &format!("\n\nfirst add this to {name}:\n\n{}", rest.trim_end());
        } else {
            texts.push((name, format!("{start}\n{rest}")));
        }
    }
    if !folder.join("fuzz").exists() {
        texts.push(("fuzz/.gitignore", "target\ncorpus\nartifacts\n".into()));
    }
    let mut files: Files =
        texts.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    files.extend(library());
    (files, format!("cargo test{to_add}"))
}

const PACKAGE: &str = r#"[package]
name = "my-2048"
version = "0.1.0"
edition = "2024"
"#;

const FUZZ_PACKAGE: &str = r#"[package]
name = "my-2048-fuzz"
version = "0.0.0"
edition = "2024"
publish = false

[package.metadata]
cargo-fuzz = true

[workspace]
"#;

fn test_sections() -> String {
    format!(
        r#"[dev-dependencies]
insta = "1"
tilecheck = {{ path = "{LIBRARY}", default-features = false, features = ["harness"] }}

[[test]]
name = "spec_cases"
harness = false
"#
    )
}

fn fuzz_sections() -> String {
    format!(
        r#"[dependencies]
libfuzzer-sys = "0.4"
tilecheck = {{ path = "../{LIBRARY}", default-features = false }}
# Once tests/engine/mod.rs calls your crate, name it here too:
# my-2048 = {{ path = ".." }}

[[bin]]
name = "moves"
path = "fuzz_targets/moves.rs"
test = false
doc = false
"#
    )
}

/// The transcript of a right engine of the starter's shape, as insta stores it.
fn snapshot() -> String {
    let right = from_grid(|grid: &mut Vec<Vec<u64>>, direction: Direction| {
        let moved = Board::from_values(grid).expect("only boards are asked").shift(direction);
        *grid = moved.board.to_values();
        moved.score
    });
    format!("---\nsource: tests/tilecheck.rs\n---\n{}", transcript(right, &Settings::classic()))
}

fn library() -> Files {
    let root = Path::new(LIBRARY);
    let mut files = vec![
        (root.join("Cargo.toml"), library_manifest().into()),
        (root.join("LICENSE"), include_str!("../../../LICENSE").into()),
    ];
    add_folder(&mut files, &SOURCE, &root.join("src"));
    add_folder(&mut files, &SPEC_CASES, &root.join("spec-cases"));
    files.retain(|(path, _)| *path != root.join("src/main.rs"));
    files
}

fn add_folder(files: &mut Files, folder: &Dir<'_>, root: &Path) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_folder(files, inner, root),
            DirEntry::File(file) => files.push((root.join(file.path()), file.contents().into())),
        }
    }
}

/// Our manifest, without the sections that name files which the copy lacks.
fn library_manifest() -> String {
    const KEPT: [&str; 4] = ["[package]", "[features]", "[dependencies", "[target."];
    let mut manifest = String::new();
    let mut keeping = false;
    for line in include_str!("../../../Cargo.toml").lines() {
        if line.starts_with('[') {
            keeping = KEPT.iter().any(|header| line.starts_with(header));
        }
        if keeping {
            manifest += line;
            manifest += "\n";
        }
    }
    // In a workspace the copy becomes a member, which is built with its default features and tested.
    manifest.replacen("\ndefault = [", "\nfull = [", 1) + "[lib]\ntest = false\ndoctest = false\n"
}
