//! The shape of the source: a module imports only from those above it, and files form no cycle.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

const LAYERS: [&str; 16] = [
    "engine",
    "text",
    "error",
    "spec",
    "generate",
    "candidate",
    "faults",
    "report",
    "grade",
    "testing",
    "sandbox",
    "submission",
    "repair",
    "playtest",
    "class",
    "cli",
];

/// A path such as `crate::spec::Case`. A file goes by the path of its module, without `crate`.
type Names = Vec<String>;

/// What one file says, leaving out its unit tests.
#[derive(Default)]
struct Source {
    defined: BTreeSet<String>,
    /// The names that `use` brings in, and the paths that they stand for.
    imports: BTreeMap<String, Names>,
    globs: Vec<Names>,
    /// The paths in its code, and in each `use` but those that only pass a name on.
    used: Vec<Names>,
    passed_on: Vec<Names>,
}

fn tokens(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

fn is_mark(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

fn starts_with_separator(code: &[TokenTree]) -> bool {
    matches!(code, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_mark(Some(second), ':'))
}

/// How many tokens the item at the start of `code` has.
fn item_length(code: &[TokenTree]) -> usize {
    let ends = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => is_mark(Some(other), ';'),
    };
    code.iter().position(ends).map_or(code.len(), |last| last + 1)
}

impl Source {
    fn read(&mut self, code: &[TokenTree], top_level: bool) {
        let mut at = 0;
        while let Some(token) = code.get(at) {
            let before = &code[..at];
            at += 1;
            match token {
                TokenTree::Group(group) if group.to_string().replace(' ', "") == "[cfg(test)]" => {
                    at += item_length(&code[at..]);
                }
                // `pub(in crate::grade)` imports nothing.
                TokenTree::Group(_) if is_word(before.last(), "pub") => {}
                TokenTree::Group(group) => self.read(&tokens(group.stream()), false),
                TokenTree::Ident(word) if word == "use" && !is_mark(code.get(at), '<') => {
                    let length = code[at..].iter().position(|token| is_mark(Some(token), ';'));
                    let tree = &code[at..at + length.unwrap()];
                    let public = before.iter().rev().take(2).any(|t| is_word(Some(t), "pub"));
                    self.read_use(tree, Vec::new(), public);
                    at += tree.len();
                }
                // A field or a method.
                TokenTree::Ident(_) if is_mark(before.last(), '.') && !ends_in_range(before) => {}
                TokenTree::Ident(word) => {
                    let keywords =
                        ["fn", "struct", "enum", "trait", "type", "const", "static", "mod"];
                    if keywords.iter().any(|keyword| is_word(before.last(), keyword)) {
                        if top_level {
                            self.defined.insert(word.to_string());
                        }
                        continue;
                    }
                    let mut path = vec![word.to_string()];
                    while starts_with_separator(&code[at..])
                        && let Some(TokenTree::Ident(next)) = code.get(at + 2)
                    {
                        path.push(next.to_string());
                        at += 3;
                    }
                    self.used.push(path);
                }
                _ => {}
            }
        }
    }

    fn read_use(&mut self, tree: &[TokenTree], mut path: Names, public: bool) {
        let mut alias = None;
        for (at, token) in tree.iter().enumerate() {
            match token {
                TokenTree::Ident(word) if word == "as" => {
                    alias = Some(tree[at + 1].to_string());
                    break;
                }
                TokenTree::Ident(word) if word == "self" && !path.is_empty() => {}
                TokenTree::Ident(word) => path.push(word.to_string()),
                TokenTree::Group(group) => {
                    for branch in tokens(group.stream()).split(|token| is_mark(Some(token), ',')) {
                        if !branch.is_empty() {
                            self.read_use(branch, path.clone(), public);
                        }
                    }
                    return;
                }
                _ => {}
            }
        }
        if is_mark(tree.last(), '*') {
            self.globs.push(path.clone());
        } else {
            self.imports.insert(alias.unwrap_or(path[path.len() - 1].clone()), path.clone());
        }
        if public { &mut self.passed_on } else { &mut self.used }.push(path);
    }
}

fn ends_in_range(code: &[TokenTree]) -> bool {
    code.len() >= 2 && is_mark(code.get(code.len() - 2), '.')
}

/// Where a path leads.
enum Target {
    Module(Names),
    /// Something defined in this file.
    Item(Names),
}

struct Tree(BTreeMap<Names, Source>);

impl Tree {
    fn new(files: impl IntoIterator<Item = (String, String)>) -> Tree {
        let mut tree = BTreeMap::new();
        for (path, text) in files {
            let mut module: Names =
                path.trim_end_matches(".rs").split('/').map(Into::into).collect();
            module.retain(|name| name != "mod" && name != "lib");
            let mut source = Source::default();
            source.read(&tokens(text.parse().unwrap()), true);
            tree.insert(module, source);
        }
        Tree(tree)
    }

    /// Follows a path written in `file`, through any re-exports. `None` if it leaves the crate.
    fn resolve(&self, file: &Names, path: &[String]) -> Option<Target> {
        let mut module = file.clone();
        for (at, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ => match self.look_up(&module, name, at + 1 == path.len())? {
                    Target::Module(inner) => module = inner,
                    item => return Some(item),
                },
            }
        }
        Some(Target::Module(module))
    }

    /// A function may share a module's name. It is taken to be meant at the end of a path.
    fn look_up(&self, module: &Names, name: &String, last: bool) -> Option<Target> {
        let source = &self.0[module];
        let child = [&module[..], std::slice::from_ref(name)].concat();
        let import = source.imports.get(name);
        if self.0.contains_key(&child) && !(last && import.is_some()) {
            return Some(Target::Module(child));
        }
        if source.defined.contains(name) && !self.0.contains_key(&child) {
            return Some(Target::Item(module.clone()));
        }
        match import {
            // `use name::name` of another crate.
            Some(path) if path[0] == *name && !self.0.contains_key(&child) => None,
            Some(path) => self.resolve(module, path),
            None => source.globs.iter().find_map(|glob| {
                let ours = self.0.contains_key(&[&module[..], &glob[..1]].concat());
                if !ours && !["crate", "super"].contains(&glob[0].as_str()) {
                    return None;
                }
                match self.resolve(module, glob)? {
                    Target::Module(other) if self.0[&other].defined.contains(name) => {
                        Some(Target::Item(other))
                    }
                    _ => None,
                }
            }),
        }
    }

    fn violations(&self) -> BTreeSet<String> {
        let layer = |module: &Names| {
            let found = LAYERS.iter().position(|layer| *layer == module[0]);
            found.unwrap_or_else(|| panic!("give `{}` its place in LAYERS", module[0]))
        };
        let mut violations = BTreeSet::new();
        let mut uses = BTreeMap::<Names, BTreeSet<Names>>::new();
        for (file, source) in &self.0 {
            if file.is_empty() {
                continue;
            }
            for path in source.used.iter().chain(&source.passed_on) {
                if let Some(Target::Item(other) | Target::Module(other)) = self.resolve(file, path)
                    && !other.is_empty()
                    && layer(&other) > layer(file)
                {
                    violations.insert(format!("{} imports {}", file.join("/"), other.join("/")));
                }
            }
            for path in &source.used {
                if let Some(Target::Item(other)) = self.resolve(file, path)
                    && other != *file
                {
                    uses.entry(file.clone()).or_default().insert(other);
                }
            }
        }
        let mut done = BTreeSet::new();
        for file in uses.keys() {
            find_cycles(&uses, &mut vec![file], &mut done, &mut violations);
        }
        violations
    }
}

/// Walks on, depth first, from the last file of `trail`.
fn find_cycles<'a>(
    uses: &'a BTreeMap<Names, BTreeSet<Names>>,
    trail: &mut Vec<&'a Names>,
    done: &mut BTreeSet<&'a Names>,
    violations: &mut BTreeSet<String>,
) {
    let file = trail[trail.len() - 1];
    if !done.insert(file) {
        return;
    }
    for next in uses.get(file).into_iter().flatten() {
        if let Some(start) = trail.iter().position(|&earlier| earlier == next) {
            let files: Vec<_> = trail[start..].iter().map(|file| file.join("/")).collect();
            violations.insert(format!("a cycle: {}", files.join(" -> ")));
        } else {
            trail.push(next);
            find_cycles(uses, trail, done, violations);
            trail.pop();
        }
    }
}

#[test]
fn modules_import_only_from_above_and_files_form_no_cycle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        let Some(stem) = name.strip_suffix(".rs") else { continue };
        // A folder with no `mod.rs` holds data, such as starters.
        let in_a_module = !name.contains('/') || path.with_file_name("mod.rs").exists();
        if in_a_module && stem != "main" && !stem.ends_with("/tests") {
            files.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    let violations = Tree::new(files).violations();
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn the_check_sees_through_re_exports() {
    let violations = |board: &str, line: &str| {
        let files = [
            ("lib.rs", "mod engine; mod grade; pub use grade::{Report, grade};"),
            ("grade/mod.rs", "mod result; pub use result::*; pub fn grade() {}"),
            ("grade/result.rs", "use crate::engine::Board; pub struct Report(Board);"),
            ("engine/mod.rs", "mod board; mod line; pub use board::Board; pub use line::Line;"),
            ("engine/board.rs", &format!("pub struct Board; {board}")),
            ("engine/line.rs", &format!("pub struct Line; {line}")),
        ];
        let tree = Tree::new(files.map(|(path, text)| (path.into(), text.into())));
        Vec::from_iter(tree.violations())
    };
    let cycle = ["a cycle: engine/board -> engine/line"];
    assert!(violations("use super::Line;", "// use super::Board;").is_empty());
    assert!(
        violations("use super::Line;", "#[cfg(test)] mod tests { use crate::Report; }").is_empty()
    );
    assert_eq!(violations("use super::{Line as Row};", "use super::Board;"), cycle);
    assert_eq!(
        violations("use super::line; fn f(_: line::Line) {}", "fn f(_: super::Board) {}"),
        cycle
    );
    assert_eq!(violations("", "use crate::{Report};"), ["engine/line imports grade/result"]);
    assert_eq!(violations("", "fn f() { crate::grade() }"), ["engine/line imports grade"]);
}
