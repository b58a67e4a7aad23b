//! Which of one student's files is graded, and why none is.

use super::{Download, MendedCopy, Unmarked, Wanted, Work, fixtures::*};
use std::fs;

fn find(files: &Files<'_>, preferred: Option<&str>) -> Result<Work, Unmarked> {
    let folder = folder(files);
    Work::find(
        &Download::open(folder.path()).unwrap().into_handed_in(),
        Wanted { preferred, ..Default::default() },
    )
}

fn describe(found: &Result<Work, Unmarked>) -> String {
    match found {
        Ok(work) => work.main.display().to_string(),
        Err(Unmarked::Untried(why, cause)) => format!("{why:?}: ").to_lowercase() + cause,
        Err(Unmarked::Error(error)) => panic!("{error}"),
    }
}

fn main_of(files: &Files<'_>) -> String {
    describe(&find(files, None))
}

fn many(folder: &str, extension: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{folder}{number}{extension}")).collect()
}

fn empty_files(names: &[String]) -> Vec<(&str, &[u8])> {
    names.iter().map(|name| (name.as_str(), &b""[..])).collect()
}

#[test]
fn a_bad_archive_is_refused_with_its_reason() {
    let nested = (0..4).fold(zip(&[]), |inner, _| zip(&[("inner.zip", &inner)]));
    let names = many("", " -> x", 10_001);
    let whole = gzip(&tar(&[("game.h", WORK)]));
    // The size that the directory declares for `game.h` follows its compressed size.
    let size = (WORK.len() as u32).to_le_bytes();
    let lying =
        replaced(zip(&[("game.h", WORK)]), &[size, size].concat(), &[size, [1, 0, 0, 0]].concat());
    for (name, archive, reason) in [
        ("a.zip", zip(&[("../../../in/planted.h", WORK)]), "escapes from the archive"),
        ("a.zip", zip(&[("/planted.h", WORK)]), "escapes from the archive"),
        ("a.zip", zip(&[("a/../../planted.h", WORK)]), "escapes from the archive"),
        ("a.tar", replaced(tar(&[("game.h", WORK)]), b"game.h", b"gamf.h"), "not a tar archive"),
        ("a.zip", zip(&[("game.h -> ../good.h", b"")]), "is a link"),
        ("a.tgz", gzip(&tar(&[("game.h -> /good.h", b"")])), "is a link"),
        ("a.zip", zip(&[("zeros", &vec![0; 129 << 20])]), "limit of 128 MiB"),
        ("a.zip", nested, "nested more than 3 deep"),
        ("a.zip", b"PK\x03\x04".into(), "not a zip archive"),
        ("a.zip", replaced(zip(&[("game.h", WORK)]), b"enum", b"mune"), "game.h: Invalid checksum"),
        ("a.zip", lying, "a.zip/game.h: "),
        ("a.zip", zip(&[("a", b""), ("a/b", b"")]), "no file can have this name"),
        ("a.tar.gz", whole[..whole.len() - 4].into(), "not a tar archive"),
        ("a.rar", b"Rar!\x1a\x07".into(), "RAR archives are not read"),
        ("a.zip", b"7z\xbc\xaf\x27\x1c".into(), "7z archives are not read"),
        ("a.tar.xz", b"\xfd7zXZ\0".into(), "xz archives are not read"),
        ("a.7z", b"".into(), ".7z archives are not read"),
    ] {
        let found = main_of(&[(name, &archive)]);
        assert!(found.starts_with("refused: ") && found.contains(reason), "{reason}: {found}");
        assert_eq!(main_of(&[(name, &archive), ("game.h", WORK)]), "game.h");
    }
    let files =
        Work::unpack(&handed_in(&folder(&[("a.zip", &zip(&empty_files(&names)))]))).unwrap();
    let last = files.left_out.last().unwrap().to_string();
    assert!(last.ends_with("10001 entries are more than the limit of 10000"), "{last}");
}

fn handed_in(folder: &tempfile::TempDir) -> Vec<super::HandedIn> {
    Download::open(folder.path()).unwrap().into_handed_in()
}

#[test]
fn tar_gzip_and_deflate64_are_read_whatever_they_are_called() {
    let plain = tar(&[("./q/game.h", WORK), ("q/._game.h", OTHER_WORK)]);
    for (name, archive) in
        [("a.tar", &plain), ("a.tar.gz", &gzip(&plain)), ("a.zip", &gzip(&plain))]
    {
        assert_eq!(main_of(&[(name, archive)]), format!("{name}/q/game.h"));
    }
    // Deflate without long matches is Deflate64 too. Both headers give the method before the time.
    let text: Vec<u8> = (0..300).flat_map(|n| format!("// {n}\n").into_bytes()).collect();
    let deflated = zip(&[("game.h", &[WORK, &text].concat())]);
    let method = |number| [number, 0, 0, 0, 0x21, 0];
    let archive = replaced(deflated.clone(), &method(8), &method(9));
    assert_ne!(archive, deflated);
    assert_eq!(main_of(&[("a.zip", &archive)]), "a.zip/game.h");
}

#[test]
fn two_entries_of_one_name_are_ambiguous_only_if_they_are_different_sources() {
    let twice = |name: &str, second| {
        let other = name.to_uppercase();
        let archive = zip(&[(name, WORK), (&other, second), ("x/game.h", WORK)]);
        main_of(&[("a.zip", &replaced(archive, other.as_bytes(), name.as_bytes()))])
    };
    assert_eq!(
        twice("game.h", OTHER_WORK),
        "ambiguous: two different files are called a.zip/game.h"
    );
    assert_eq!(twice("game.h", WORK), "a.zip/game.h");
    assert_eq!(twice("notes.txt", OTHER_WORK), "a.zip/x/game.h");
    let appended = tar(&[("game.h", WORK), ("game.h", OTHER_WORK)]);
    assert!(main_of(&[("a.tar", &appended)]).starts_with("ambiguous"));
}

#[test]
fn what_is_beside_the_work_does_not_block_it() {
    let names =
        ["venv/lib/", "node_modules/a/", ".git/objects/", "env/lib/site-packages/", ".tox/"]
            .map(|folder| many(folder, ".h", 10_001))
            .concat();
    let links = many("data/", " -> x", 10_001);
    let mut files = empty_files(&names);
    files.extend(empty_files(&links));
    files.extend([
        ("env/bin/python -> /usr/bin/python3", &b""[..]),
        ("node_modules/a/game.h", OTHER_WORK),
        (".game.h", OTHER_WORK),
        ("notes.h", b"// void move_0x800(G& g, Move d) {}"),
        ("report.zip", b"damaged"),
        ("src/deep/game.h", WORK),
    ]);
    let work = find(&[("a.zip", &zip(&files))], None).unwrap();
    assert_eq!(work.main.to_str(), Some("a.zip/src/deep/game.h"));
    assert!(
        matches!(&work.left_out()[..], [only] if only.starts_with("a.zip/report.zip: not a zip"))
    );
}

#[test]
fn a_comment_or_a_string_does_not_define_the_function() {
    let python = "def move_0x800(grid, direction): pass\n";
    let script = "function move_0x800(grid, direction) {}\n";
    for (extension, work, mention) in [
        ("py", python, format!("\"\"\"Tests of\n{python}\"\"\"")),
        ("py", python, format!("help = '''\n{python}'''")),
        ("js", script, format!("// {script}")),
        ("js", script, format!("/*\n{script}*/")),
        ("js", script, format!("const help = `\n{script}`, more = 'exports.move_0x800';")),
    ] {
        // Quotes and comment marks that open nothing must not hide the real one.
        let before = match extension {
            "py" => "# it's \"\"\"\nquotes = \"'''\"\n",
            _ => "const glob = '/*', slashes = /\\/*/; // `\n",
        };
        let work = format!("{before}{work}{mention}");
        let [main, other] = ["game", "notes"].map(|name| format!("{name}.{extension}"));
        assert_eq!(main_of(&[(&main, work.as_bytes()), (&other, mention.as_bytes())]), main);
    }
}

#[test]
fn a_few_packages_are_unpacked_but_never_graded() {
    let work = find(&[("game.h", WORK), ("node_modules/a/game.h", OTHER_WORK)], None).unwrap();
    assert_eq!(work.main.to_str(), Some("game.h"));
    assert!(work.root().join("node_modules/a/game.h").exists());
}

#[test]
fn what_was_not_searched_is_named_when_the_work_is_missing() {
    assert_eq!(
        main_of(&[("a.pdf", b""), (".old/game.h", WORK), ("venv/game.h", WORK)]),
        "missing: no source file defines move_0x800; the files are a.pdf; not searched, being hidden or a tool's: .old, venv"
    );
    assert_eq!(main_of(&[(".DS_Store", b"")]), "missing: no files were submitted");
}

#[test]
fn identical_files_with_different_helpers_are_not_the_same_work() {
    let files: &Files<'_> =
        &[("v1/game.h", WORK), ("v1/util.h", b"1"), ("final/game.h", WORK), ("final/util.h", b"2")];
    assert!(main_of(files).starts_with("ambiguous: several files define move_0x800"));
    assert_eq!(describe(&find(files, Some("final/game.h"))), "final/game.h");
    assert_eq!(main_of(&files[1..]), "final/game.h");
}

#[test]
fn a_broken_attempt_is_not_passed_over_for_a_starter_that_builds() {
    let broken = [b"int helper() { return 1;\n", WORK].concat();
    let files: &Files<'_> = &[("game.h", &broken), ("starter/original.h", WORK)];
    assert!(main_of(files).starts_with("ambiguous"));
    assert_eq!(describe(&find(files, Some("game.h"))), "game.h");
}

#[test]
fn the_file_that_defines_the_function_is_found_however_it_was_saved() {
    let accented = format!("// é\n{}", String::from_utf8_lossy(WORK));
    let utf16: Vec<u8> =
        format!("\u{feff}{accented}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252: Vec<u8> = accented.chars().map(|c| c as u8).collect();
    let test: &[u8] = b"#include \"deep/er/q2.hpp\"\nint main() { move_0x800(g, d); }";
    for saved in [utf16, windows_1252] {
        let work = find(&[("deep/er/q2.hpp", &saved), ("test.cpp", test)], None).unwrap();
        assert_eq!(crate::text::source(&fs::read(work.root().join(&work.main)).unwrap()), accented);
    }
}

#[test]
fn a_mended_copy_takes_the_place_of_one_file_or_of_all() {
    let mend = |original: &Files<'_>, copy: &Files<'_>, name: &str| {
        let copy_folder = folder(copy);
        let copy = MendedCopy::open(&copy_folder.path().join(name)).unwrap();
        let work = copy.put_in(&handed_in(&folder(original)), Default::default()).unwrap();
        let read = |path| fs::read(work.root().join(path)).unwrap_or_default();
        (work.main.display().to_string(), read(work.main.as_path()), read("src/util.h".as_ref()))
    };
    let original: &Files<'_> = &[("src/game.h", WORK), ("src/util.h", b"1")];
    let result = |main: &str, text: &[u8], util: &[u8]| (main.into(), text.to_vec(), util.to_vec());
    assert_eq!(
        mend(original, &[("ann.h", OTHER_WORK)], "ann.h"),
        result("src/game.h", OTHER_WORK, b"1")
    );
    assert_eq!(
        mend(original, &[("a.hpp", OTHER_WORK)], "a.hpp"),
        result("src/a.hpp", OTHER_WORK, b"1")
    );
    assert_eq!(mend(original, &[("util.h", b"2")], "util.h"), result("src/game.h", WORK, b"2"));
    assert_eq!(mend(original, &[("all/q.h", OTHER_WORK)], "all"), result("q.h", OTHER_WORK, b""));

    let ambiguous: &Files<'_> = &[("game.h", b"void move_0x800() {}"), ("old/game.h", WORK)];
    assert_eq!(
        mend(ambiguous, &[("game.h", OTHER_WORK)], "game.h"),
        result("game.h", OTHER_WORK, b"")
    );
    assert_eq!(mend(&[("a.pdf", b"")], &[("ann.h", WORK)], "ann.h"), result("ann.h", WORK, b""));
}
