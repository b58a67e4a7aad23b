//! Chooses the files that a Java submission may need. The rest of its package may need libraries
//! that are not here, or be another attempt at the same class.

use super::outline::Unit;
use crate::submission::language::{
    compiled::SourceFile, interface::has_extension, nearby::nearby_files,
};
use std::{cmp::Reverse, path::Path};

/// `project/src/main/java/edu/school/course/game/Model.java` has room to spare.
const SEARCH_DEPTH: usize = 12;

pub(super) struct JavaFile {
    pub source: SourceFile,
    pub unit: Unit,
}

impl JavaFile {
    pub fn new(source: SourceFile) -> JavaFile {
        let mut unit = Unit::new(&source.text);
        // Its errors may hide its class, and javac must be given it to report them.
        if unit.types.is_empty() {
            let stem = source.name.file_stem().unwrap_or_default().to_string_lossy();
            unit.types.push(stem.replace(|c: char| !c.is_alphanumeric(), "_"));
        }
        JavaFile { unit, source }
    }
}

/// `main`, and then each file whose types it or the adapter names, however indirectly.
pub(super) fn needed(root: &Path, main: JavaFile, adapter: Option<&Unit>) -> Vec<JavaFile> {
    let mut others = Vec::new();
    for path in nearby_files(root, SEARCH_DEPTH) {
        if has_extension(&path, &["java"]) {
            others.extend(SourceFile::read(root, &path).map(JavaFile::new));
        }
    }
    // Of two files with the same class, the one that is nearer, and then the one named after it.
    others.sort_by_key(|file| {
        let folders = file.source.folder().iter().zip(main.source.folder());
        let shared = folders.take_while(|(a, b)| a == b).count();
        let is_misnamed = file.source.name.file_name() != file.unit.path().file_name();
        (Reverse(shared), file.source.name.iter().count(), is_misnamed)
    });

    let mut chosen = vec![main];
    loop {
        let units: Vec<_> = chosen.iter().map(|file| &file.unit).chain(adapter).collect();
        let is_needed = |file: &JavaFile| {
            let Unit { package, types, .. } = &file.unit;
            let is_taken = |name| {
                units.iter().any(|unit| unit.package == *package && unit.types.contains(name))
            };
            let is_named = |name: &String| {
                units.iter().any(|user| {
                    let sees_it = user.package == *package
                        || package.split('.').all(|it| user.words.contains(it));
                    sees_it && user.words.contains(name)
                })
            };
            !types.iter().any(is_taken) && types.iter().any(is_named)
        };
        let Some(next) = others.iter().position(is_needed) else { return chosen };
        chosen.push(others.remove(next));
    }
}
