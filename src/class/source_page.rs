//! A student's source, with the lines that matter marked. Only the instructor's pages link to it.

use super::{
    review,
    row::{Row, cell},
};
use crate::{
    Report,
    report::html,
    submission::{files::Sources, language},
    text::{one_line, printable, some_of},
};
use askama::Template;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// Work may come with a whole library.
const MAX_FILES: usize = 20;

#[derive(Template)]
#[template(path = "source.html", config = "src/report/html/askama.toml")]
struct SourcePage<'a> {
    row: &'a Row<'a>,
    is_mended_copy: bool,
    build_messages: Option<&'a str>,
    files: Vec<File>,
    not_shown: Vec<String>,
}

struct File {
    name: String,
    lines: Vec<Line>,
}

struct Line {
    number: u32,
    text: String,
    is_marked: bool,
    /// The page opens here.
    is_first_marked: bool,
    /// What a repair puts in its place.
    now: Vec<String>,
}

/// `None` if there is no source to show.
pub(super) fn page(
    row: &Row<'_>,
    report: Option<&Report>,
    sources: &Sources,
    is_mended_copy: bool,
) -> Option<String> {
    let main = report.map(|report| Path::new(&report.name));
    // A place is named from the graded file's folder, or from the root.
    let find = |name: &str| {
        let beside = main.map(|main| main.with_file_name(name));
        let known = |wanted: &Path| sources.paths().find(|path| *path == wanted);
        beside.and_then(|path| known(&path)).or(known(Path::new(name))).map(PathBuf::from)
    };
    let edits = Vec::from_iter(row.repair().into_iter().flat_map(|repair| &repair.edits));
    let mut places = Vec::from_iter(edits.iter().map(|edit| (edit.file.as_str(), edit.line)));
    // Where it fails may be far from the mistake, which an edit proves.
    if let Some(report) = report
        && places.is_empty()
    {
        let failures = report.findings.iter().filter_map(|finding| finding.location.as_ref());
        places.extend(failures.map(|at| (at.file.as_str(), at.line)));
        places.extend(place_of_build_error(report));
    }
    let marked =
        Vec::from_iter(places.into_iter().filter_map(|(name, line)| Some((find(name)?, line))));

    let mut paths = Vec::from_iter(marked.iter().map(|(path, _)| path.as_path()));
    paths.extend(main);
    paths.extend(sources.paths().filter(|path| language::is_source(path)));
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(*path));

    let mut files = Vec::new();
    let mut not_shown = Vec::new();
    for path in paths {
        let name = one_line(&path.display().to_string());
        let text = if files.len() < MAX_FILES { sources.text(path).ok() } else { None };
        let Some(text) = text else {
            not_shown.push(name);
            continue;
        };
        let mut lines = Vec::new();
        for (text, number) in text.lines().zip(1..) {
            let rank = marked.iter().position(|(file, line)| file == path && *line == number);
            let edit = edits
                .iter()
                .find(|edit| edit.line == number && find(&edit.file).as_deref() == Some(path));
            let now =
                edit.and_then(|edit| edit.added().or(edit.now.as_deref())).unwrap_or_default();
            lines.push(Line {
                number,
                text: printable(text),
                is_marked: rank.is_some(),
                is_first_marked: rank == Some(0),
                now: now.lines().map(printable).collect(),
            });
        }
        files.push(File { name, lines });
    }
    if files.is_empty() {
        return None;
    }
    let build_messages = report.and_then(|report| report.build_messages.as_deref());
    Some(html::page(&SourcePage { row, is_mended_copy, build_messages, files, not_shown }))
}

/// A compiler writes `game.h:12:5: error`, and Python `File "game.py", line 12`.
fn place_of_build_error(report: &Report) -> Option<(&str, u32)> {
    fn place<'a>(text: &'a str, separator: &str) -> Option<(&'a str, u32)> {
        let (file, rest) = text.split_once(separator)?;
        Some((file, rest.split([':', ',']).next()?.parse().ok()?))
    }
    let mut frames = report.build_messages.as_deref()?.lines().rev();
    place(review::first_error(report)?, ":").or_else(|| {
        frames.find_map(|line| place(line.trim().strip_prefix("File \"")?, "\", line "))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Profile,
        class::{roster::Student, store::Graded},
        report::{Edit, Repair},
        submission::files::{Download, fixtures::folder},
    };

    fn page_of(report: Report) -> String {
        let root = folder(&[
            ("a.h", b"top\n"),
            ("src/a.h", b"one\r\n</pre><script>\r\nthree\x1b\r\n"),
            ("src/b.py", b"first\nsecond\n"),
            ("essay.txt", b"no source"),
        ]);
        let handed_in = Download::open(root.path()).unwrap().into_handed_in();
        let Ok(sources) = Sources::unpack(&handed_in) else { panic!("not unpacked") };
        let outcome = Ok(Graded::new(report.clone(), Vec::new()));
        page(&Row::new(&Student::default(), &outcome), Some(&report), &sources, false).unwrap()
    }

    fn marked(page: &str) -> Vec<&str> {
        page.lines().filter(|line| line.contains("class=\"marked\"")).collect()
    }

    fn blank() -> Report {
        Report { name: "src/a.h".into(), ..Report::blank(Profile::Exam, 0, 100.0) }
    }

    #[test]
    fn a_repairs_line_is_marked_and_all_is_escaped() {
        let (file, kind, was) = ("a.h".into(), "a guard".into(), "</pre><script>".into());
        let edit = Edit { file, line: 2, kind, was, now: Some("<img>".into()) };
        let repair = Some(Repair { mark: 100.0, edits: vec![edit] });
        let page = page_of(Report { repair, ..blank() });
        let [line] = marked(&page)[..] else { panic!("{page}") };
        assert!(line.contains("id=\"line\"") && line.contains("&#60;script&#62;"), "{line}");
        assert!(page.contains("&#60;img&#62;") && page.contains("second"));
        for absent in ["<script>", "<img>", "\x1b", "no source"] {
            assert!(!page.contains(absent), "{absent}");
        }
    }

    #[test]
    fn the_line_of_a_build_error_is_marked() {
        for (messages, line) in [
            ("a.h: In function f:\na.h:3:1: error: expected ';'", "three"),
            ("File \"b.py\", line 2\n    second\nSyntaxError: expected ':'", "second"),
        ] {
            let page = page_of(Report { build_messages: Some(messages.into()), ..blank() });
            assert!(matches!(marked(&page)[..], [only] if only.contains(line)), "{page}");
        }
    }
}
