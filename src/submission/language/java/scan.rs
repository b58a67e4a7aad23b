//! What a Java file declares.

use crate::{
    spec::Profile,
    submission::language::outline::{C_LIKE, Outline},
    text::pattern,
};
use regex_lite::Regex;
use std::{ops::Range, path::PathBuf, sync::LazyLock};

static TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(\bpublic\s[\w\s-]*?)?\b(?:class|interface|enum|record)\s+([\w$]+)")
});

pub(super) struct Unit {
    pub outline: Outline,
    /// Empty for the unnamed one.
    pub package: String,
    /// Where the whole statement that names the package is.
    pub package_statement: Range<usize>,
    /// Those at the top level. The public one is first.
    pub types: Vec<String>,
}

impl Unit {
    pub fn new(source: &str) -> Unit {
        static PACKAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bpackage\s+([\w.]+)\s*;"));
        let outline = Outline::new(source, &C_LIKE);
        let statement = PACKAGE.captures(outline.code());
        let package = statement.as_ref().map_or("", |it| &it[1]).into();
        let package_statement = statement.and_then(|it| it.get(0)).map_or(0..0, |it| it.range());
        let mut types = Vec::new();
        for found in TYPE.captures_iter(outline.code()) {
            if outline.blocks_around(found.get(0).map_or(0, |it| it.start())).is_empty() {
                let is_public = found.get(1).is_some();
                types.insert(if is_public { 0 } else { types.len() }, found[2].to_owned());
            }
        }
        Unit { outline, package, package_statement, types }
    }

    /// Where javac expects it, whatever the student called the file.
    pub fn path(&self) -> PathBuf {
        let stem = self.types.first().map_or("Unnamed", String::as_str);
        self.package.split('.').collect::<PathBuf>().join(format!("{stem}.java"))
    }

    /// The class that offers the contract, as the virtual machine names it within its package.
    pub fn offering_class(&self, source: &str, profile: Profile) -> Option<String> {
        static EXAM: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"[\w\]>]\s+move_0x800\s*\([^()]*\)[\w\s,.]*\{"));
        static CLASSIC: LazyLock<Regex> = LazyLock::new(|| {
            pattern(concat!(
                r"\bmove\s*\(\s*(?:final\s+)?(?:int|long)\b[\w\s]*(?:\[\s*\][\w\s]*){2},",
                r"\s*(?:final\s+)?[A-Z][\w.]*\s+\w+\s*\)[\w\s,.]*\{",
            ))
        });
        static DECLARATION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bTILECHECK\s*=[^;]*"));
        let code = self.outline.code();
        let found = if profile == Profile::Exam {
            EXAM.find(code)
        } else {
            let game = DECLARATION.find(code).filter(|it| source[it.range()].contains("\"game\""));
            game.or_else(|| CLASSIC.find(code))
        };
        let mut classes = Vec::new();
        for block in self.outline.blocks_around(found?.start()) {
            classes.push(TYPE.captures(block.heading)?[2].to_owned());
        }
        if classes.is_empty() { None } else { Some(classes.join("$")) }
    }
}

pub(super) fn definitions(source: &str) -> Vec<String> {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"\b(?:new|else)\s+\w+|\b(?:class|interface|enum|record)\s+(\w+)|",
            r"[\w\]>]\s+(\w+)\s*\([^()]*\)[\w\s,.]*\{",
        ))
    });
    Outline::new(source, &C_LIKE).names(&DEFINITION)
}

/// Whether this is the `Model` of Berkeley's CS61B.
pub(super) fn is_berkeley_model(source: &str) -> bool {
    static SIGNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            pattern(r"\b(?:boolean|void)\s+tilt\s*\(\s*(?:final\s+)?Side\b"),
            pattern(r"\bModel\s*\(\s*int\s*\[\]\s*\[\][^(),]*,[^(),]*,[^(),]*,\s*boolean\b"),
        ]
    });
    let outline = Outline::new(source, &C_LIKE);
    SIGNS.iter().all(|sign| sign.is_match(outline.code()))
}
