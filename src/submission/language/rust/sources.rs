//! The files of the crate that a submission's file belongs to.

use super::outline;
use crate::submission::language::{compiled::SourceFile, syntax::Node};
use std::path::{Path, PathBuf};

/// The crate's root comes first. That is `main` itself, unless it needs a `lib.rs` or a `main.rs`
/// that has it as a module.
pub(super) fn of_crate(root: &Path, main: SourceFile) -> Vec<SourceFile> {
    if reaches_upward(&main.text) {
        for folder in main.folder().ancestors() {
            for name in ["lib.rs", "main.rs"] {
                let Some(top) = SourceFile::read(root, &folder.join(name)) else { continue };
                let files = with_modules(root, top);
                if files.iter().any(|file| file.name == main.name) {
                    return files;
                }
            }
        }
    }
    with_modules(root, main)
}

/// Whether it names something outside itself. The `super` of a module within it does not.
fn reaches_upward(source: &str) -> bool {
    let tree = outline::parse(source);
    let is_a_path = |word: &Node<'_>| !word.is_within(&["mod_item", "visibility_modifier"]);
    tree.root().find(&["crate", "super"]).iter().any(is_a_path)
}

fn with_modules(root: &Path, top: SourceFile) -> Vec<SourceFile> {
    let mut files = vec![top];
    let mut searched = 0;
    while searched < files.len() {
        for name in possible_parts(&files[searched]) {
            if let Some(part) = SourceFile::read(root, &name)
                && !files.iter().any(|file| file.name == part.name)
            {
                files.push(part);
            }
        }
        searched += 1;
    }
    files
}

/// Wherever rustc may look for the modules that a file declares, and for the text that it includes.
fn possible_parts(file: &SourceFile) -> Vec<PathBuf> {
    let tree = outline::parse(&file.text);
    let mut names = Vec::new();
    for module in
        tree.root().find(&["mod_item"]).into_iter().filter(|it| it.field("body").is_none())
    {
        let name = module.text_of("name").trim_start_matches("r#");
        let path = PathBuf::from_iter(outline::modules_around(module)).join(name);
        for folder in [file.folder(), &file.name.with_extension("")] {
            names.push(folder.join(&path).with_extension("rs"));
            names.push(folder.join(&path).join("mod.rs"));
        }
    }
    for node in tree.root().find(&["attribute", "macro_invocation"]) {
        if node.text().starts_with("path") || node.text_of("macro").starts_with("include") {
            names.extend(
                node.find(&["string_content"]).iter().map(|it| file.folder().join(it.text())),
            );
        }
    }
    names
}
