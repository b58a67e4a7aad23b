//! The files of the crate that a submission's file belongs to.

use super::scan;
use crate::{submission::language::compiled::SourceFile, text::pattern};
use regex_lite::Regex;
use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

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
    static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:crate|super)::"));
    let outline = scan::outline(source);
    PATH.find_iter(outline.code()).any(|path| {
        let is_module = |heading: &str| heading.split_whitespace().any(|word| word == "mod");
        !outline.blocks_around(path.start()).iter().any(|block| is_module(block.heading))
    })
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
    static MODULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bmod\s+(?:r#)?(\w+)\s*;"));
    static NAMED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?:\binclude(?:_str)?!\s*\(|\bpath\s*=)\s*"([^"]+)""#));
    let outline = scan::outline(&file.text);
    let mut names = Vec::new();
    for module in MODULE.captures_iter(outline.code()) {
        let blocks = outline.blocks_around(module.get(0).map_or(0, |whole| whole.start()));
        let inline = blocks.iter().filter_map(|block| block.heading.split_whitespace().last());
        let path = inline.collect::<PathBuf>().join(&module[1]);
        for folder in [file.folder(), &file.name.with_extension("")] {
            names.push(folder.join(&path).with_extension("rs"));
            names.push(folder.join(&path).join("mod.rs"));
        }
    }
    names.extend(NAMED.captures_iter(&file.text).map(|named| file.folder().join(&named[1])));
    names
}
