//! The Rust starter: named cases, a snapshot, properties and fuzz targets, with a copy of the library.
//!
//! The copy is what makes the project build on any machine, however this binary was installed.

use crate::{candidate::from_game, engine::Game, grade::Settings, testing::transcript};
use include_dir::{Dir, DirEntry, include_dir};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Where the copy of the library goes.
pub(super) const LIBRARY: &str = "third-party/tilecheck";
/// What in `src` belongs to the command alone.
const OF_THE_COMMAND: [&str; 8] =
    ["class", "cli", "main.rs", "playtest", "repair", "report/html", "sandbox", "submission"];
const LIBRARY_FEATURES: [&str; 3] = ["arbitrary", "libtest-mimic", "proptest"];

const MANIFEST: &str = include_str!("../../../Cargo.toml");
static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");
static SPEC_CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/spec-cases");
static FUZZ_TARGETS: Dir<'_> =
    include_dir!("$CARGO_MANIFEST_DIR/src/cli/init/starters/rust/fuzz_targets");

type Files = Vec<(PathBuf, Vec<u8>)>;

/// The files to write in `folder`, and what to do next. A manifest that is there is left alone.
pub(super) fn project(folder: &Path) -> (Files, String) {
    let name = crate_name(folder);
    let mut texts = vec![
        ("tests/engine/mod.rs", include_str!("starters/rust/engine.rs").to_string()),
        ("tests/spec_cases.rs", include_str!("starters/rust/spec_cases.rs").into()),
        ("tests/cases/mine.yaml", include_str!("starters/rust/mine.yaml").into()),
        ("tests/tilecheck.rs", include_str!("starters/rust/tilecheck.rs").into()),
        ("tests/snapshots/tilecheck__behaviour.snap", snapshot()),
    ];
    let mut to_add = String::new();
    for (file, start, rest) in [
        ("Cargo.toml", format!("[package]\nname = {name:?}\n{PACKAGE}"), test_sections()),
        (
            "fuzz/Cargo.toml",
            format!("[package]\nname = \"{name}-fuzz\"\n{FUZZ_PACKAGE}"),
            fuzz_sections(&name, folder.join("src/lib.rs").exists()),
        ),
    ] {
        if folder.join(file).exists() {
            to_add += &format!("\n\nfirst add this to {file}:\n\n{}", rest.trim_end());
        } else {
            texts.push((file, format!("{start}\n{rest}")));
        }
    }
    for (file, ignored) in [
        (".gitignore", "/target\n*.snap.new\n"),
        ("fuzz/.gitignore", "target\ncorpus\nartifacts\n"),
    ] {
        if !folder.join(file).exists() {
            texts.push((file, ignored.into()));
        }
    }
    let mut files: Files =
        texts.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    add_folder(&mut files, &FUZZ_TARGETS, Path::new("fuzz/fuzz_targets"));
    files.extend(library());
    (files, format!("cargo test{to_add}"))
}

/// The manifest's, or for a new project, the folder's.
fn crate_name(folder: &Path) -> String {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    let manifest: Value = basic_toml::from_str(&manifest).unwrap_or_default();
    if let Some(name) = manifest["package"]["name"].as_str() {
        return name.into();
    }
    let folder = std::path::absolute(folder.join(".")).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '_', "-");
    // Cargo takes no name that starts with a digit, or that a dependency has.
    let is_taken = ["tilecheck", "insta", "proptest", "test"].contains(&name.as_str());
    if name.starts_with(char::is_alphabetic) && !is_taken { name } else { format!("my-{name}") }
}

const PACKAGE: &str = r#"version = "0.1.0"
edition = "2024"
"#;

const FUZZ_PACKAGE: &str = r#"version = "0.0.0"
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
proptest = "1"
tilecheck = {{ path = "{LIBRARY}", features = ["harness", "proptest"] }}

[[test]]
name = "spec_cases"
harness = false

# The tests ask many thousands of boards. Debug information would make the first build half as long again.
[profile.dev.package.tilecheck]
opt-level = 2
debug = false
"#
    )
}

fn fuzz_sections(name: &str, has_library: bool) -> String {
    let unless = if has_library { "" } else { "# Once your crate has a library:\n# " };
    let mut text = format!(
        r#"[dependencies]
libfuzzer-sys = "0.4"
tilecheck = {{ path = "../{LIBRARY}" }}
{unless}{name} = {{ path = ".." }}
"#
    );
    for target in FUZZ_TARGETS.files().map(|file| file.path()) {
        let (name, file) = (target.file_stem().unwrap_or_default().display(), target.display());
        text += &format!(
            "\n[[bin]]\nname = \"{name}\"\npath = \"fuzz_targets/{file}\"\ntest = false\ndoc = false\n"
        );
    }
    text
}

/// The transcript of a right game, as insta stores it.
fn snapshot() -> String {
    let transcript = transcript(from_game(Game::new(0)), &Settings::classic());
    format!("---\nsource: tests/tilecheck.rs\n---\n{transcript}")
}

fn library() -> Files {
    let root = Path::new(LIBRARY);
    let mut files = vec![
        (root.join("Cargo.toml"), library_manifest(MANIFEST).into()),
        (root.join("LICENSE"), include_str!("../../../LICENSE").into()),
        // `cargo fmt --all` comes here too, and would look for the command's modules.
        (root.join("rustfmt.toml"), "disable_all_formatting = true\n".into()),
    ];
    add_folder(&mut files, &SOURCE, &root.join("src"));
    add_folder(&mut files, &SPEC_CASES, &root.join("spec-cases"));
    files.retain(|(path, _)| {
        !OF_THE_COMMAND.iter().any(|it| path.starts_with(root.join("src").join(it)))
    });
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

/// Our manifest, without what belongs to the command, the tests or the build script. It is parsed,
/// since cargo lays it out otherwise in a package. JSON spells these values as TOML does.
fn library_manifest(ours: &str) -> String {
    let ours: Value = basic_toml::from_str(ours).expect("cargo has read it");
    let mut manifest = String::from("[package]\n");
    for key in ["name", "version", "edition", "rust-version", "license"] {
        manifest += &format!("{key} = {}\n", ours["package"][key]);
    }
    manifest += "\n[dependencies]\n";
    for (name, entry) in ours["dependencies"].as_object().into_iter().flatten() {
        if entry["optional"] == true && !LIBRARY_FEATURES.contains(&name.as_str()) {
            continue;
        }
        manifest += &match entry.as_object() {
            Some(fields) => {
                let fields = fields.iter().map(|(key, value)| format!("{key} = {value}"));
                format!("{name} = {{ {} }}\n", Vec::from_iter(fields).join(", "))
            }
            None => format!("{name} = {entry}\n"),
        };
    }
    // In a workspace the copy becomes a member, whose tests would be run.
    format!(
        r#"{}

[features]
arbitrary = ["dep:arbitrary"]
harness = ["dep:libtest-mimic"]
proptest = ["dep:proptest"]

[lints.rust]
unexpected_cfgs = "allow"

[lib]
test = false
doctest = false
"#,
        manifest.trim_end()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_librarys_manifest_is_made_from_a_packaged_one_too() {
        let packaged = r#"
            [package]
            name = "tilecheck"
            version = "1.0.0"
            edition = "2024"
            rust-version = "1.89"
            license = "MIT"
            build = "build.rs"
            autolib = false
            [dependencies.serde]
            version = "1"
            features = ["derive"]
            [dependencies.clap]
            version = "4"
            optional = true
        "#;
        for manifest in [packaged, MANIFEST] {
            let library: Value = basic_toml::from_str(&library_manifest(manifest)).unwrap();
            assert_eq!(library["dependencies"]["serde"]["features"][0], "derive");
            assert!(library["dependencies"]["clap"].is_null());
            assert!(
                library["package"]["build"].is_null() && library["package"]["autolib"].is_null()
            );
        }
    }
}
