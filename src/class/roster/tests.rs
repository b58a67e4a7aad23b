//! Who is in a download, and which of their files is graded.

use super::Roster;
use crate::{
    class::layout::Several,
    submission::files::{Download, Unmarked, Work, fixtures::*},
};
use std::{fs, path::Path};

#[derive(Clone, Copy)]
enum Packed {
    Folder,
    Zip,
    TarGz,
}
use Packed::*;

struct Found {
    /// `name file`, or `name status`.
    rows: Vec<String>,
    notes: String,
    roster: Roster,
    works: Vec<Result<Work, Unmarked>>,
}

fn read_at(path: &Path, depth: Option<usize>, preferred: Option<&str>) -> Found {
    let roster = Roster::read(&Download::open(path).unwrap(), Default::default(), depth).unwrap();
    let find = |student: &super::Student| {
        Work::find(
            &student.files,
            crate::submission::files::Wanted { preferred, ..Default::default() },
        )
    };
    let works: Vec<_> = roster.students.iter().map(find).collect();
    let rows = roster.students.iter().zip(&works).map(|(student, work)| match work {
        Ok(work) => format!("{} {}", student.name, work.main.display()),
        Err(Unmarked::Untried(why, _)) => {
            format!("{} {}", student.name, format!("{why:?}").to_lowercase())
        }
        Err(Unmarked::Error(error)) => panic!("{error}"),
    });
    Found { rows: rows.collect(), notes: roster.notes.join("\n"), roster, works }
}

fn read_with(
    packed: Packed,
    files: &Files<'_>,
    depth: Option<usize>,
    preferred: Option<&str>,
) -> Found {
    let archive = match packed {
        Folder => return read_at(folder(files).path(), depth, preferred),
        Zip => zip(files),
        TarGz => gzip(&tar(files)),
    };
    read_at(&folder(&[("in", &archive)]).path().join("in"), depth, preferred)
}

/// Headers are work, unless their names say otherwise.
fn read(packed: Packed, names: &[&str], depth: Option<usize>) -> Found {
    let is_work = |name: &str| name.ends_with(".h") && !name.contains("util");
    let files: Vec<_> =
        names.iter().map(|&name| (name, if is_work(name) { WORK } else { b"" })).collect();
    read_with(packed, &files, depth, None)
}

#[test]
fn nobody_vanishes_into_a_wrapper() {
    for (packed, files, rows) in [
        (Folder, &["all/ann/game.h", "all/bo/game.h"][..], &["ann game.h", "bo game.h"][..]),
        (Folder, &["exam/ann/game.h", "exam/bo/answer.pdf"], &["ann game.h", "bo missing"]),
        (Folder, &["all/ann.h", "all/bo.h", "all/cy.pdf"], &["ann ann.h", "bo bo.h", "cy missing"]),
        (Zip, &["all/ann.h", "all/bo.pdf"], &["ann ann.h", "bo missing"]),
        (TarGz, &["all/ann.h", "all/bo.pdf"], &["ann ann.h", "bo missing"]),
        (
            Folder,
            &["README.txt", "all/ann/game.h", "all/bo/game.h"],
            &["README missing", "ann game.h", "bo game.h"],
        ),
        (
            Zip,
            &["README.txt", "all/ann/game.h", "all/bo/a.pdf", "all/cy/a.pdf"],
            &["README missing", "ann game.h", "bo missing", "cy missing"],
        ),
    ] {
        let found = read(packed, files, None);
        assert_eq!(found.rows, rows);
        assert!(found.notes.ends_with("/ (--depth 1)"), "{}", found.notes);
    }
}

#[test]
fn one_students_project_is_not_taken_for_a_class() {
    for (packed, files, rows) in [
        (
            Folder,
            &["ann/src/game.h", "ann/essay/a.pdf", "ann/shots/a.png"][..],
            &["ann src/game.h"][..],
        ),
        (Zip, &["ann/game.h", "ann/hexutil.h", "ann/notes.txt"], &["ann game.h"]),
        (Folder, &["ann/game.h", "ann/backup/game.h", "bo.pdf"], &["ann game.h", "bo missing"]),
    ] {
        let found = read(packed, files, None);
        assert_eq!(found.rows, rows);
        assert!(
            found
                .notes
                .ends_with("(--depth 0); if the one folder holds the whole class, use --depth 1")
        );
    }
}

#[test]
fn depth_says_where_the_students_are_and_namesakes_stay_apart() {
    let files = ["list.txt", "A/ann/game.h", "A/bo/a.pdf", "B/ann/a.pdf", "B/cy.h", "C/.DS_Store"];
    let found = read(Zip, &files, Some(1));
    assert_eq!(
        found.rows,
        ["A/ann game.h", "B/ann missing", "bo missing", "cy cy.h", "list missing"]
    );
    assert!(found.notes.ends_with("(--depth 1)\nignored as an empty folder above the students: C"));
}

#[test]
fn a_name_may_start_with_a_dot_and_what_has_no_row_is_listed() {
    let files = [
        ".git/objects/a",
        "all/.DS_Store",
        "all/.ann/game.h",
        "all/.bo.h",
        "all/.cy/a.pdf",
        "all/.gitignore",
        "all/di/game.h",
        "all/ed/.DS_Store",
        "all/venv/game.h",
        "__MACOSX/all/di/._game.h",
    ];
    for packed in [Folder, Zip] {
        let found = read(packed, &files, None);
        assert_eq!(
            found.rows,
            [".ann game.h", ".bo .bo.h", ".cy missing", "di game.h", "ed missing"]
        );
        let ignored =
            "ignored as a tool's folder: .git, all/venv\nignored as a hidden file: all/.gitignore";
        assert!(found.notes.ends_with(ignored), "{}", found.notes);
    }
    let moodle = [". Lee_7_assignsubmission_file/game.h", "Bo_8_assignsubmission_file/game.h"];
    assert_eq!(read(Zip, &moodle, None).rows, [". Lee_7 game.h", "Bo_8 game.h"]);
    let canvas = [".lee_101_5001_game.h", "bo_102_5002_game.h"];
    assert_eq!(read(Zip, &canvas, None).rows, [".lee_101 game.h", "bo_102 game.h"]);
}

#[test]
fn a_folder_that_may_be_a_section_points_to_depth() {
    for (files, several) in [
        (&["A/ann/game.h", "A/bo/game.h"][..], Several::Likely),
        (&["A/ann.h", "A/bo.h"], Several::Likely),
        (&["A/ann_101_5001_game.h"], Several::Likely),
        (&["A/Ann_7_assignsubmission_file/game.h"], Several::Likely),
        (&["Section 1/ann/game.h"], Several::Likely),
        (&["A/ann/game.h", "A/bo/a.pdf"], Several::Possible),
        (&["A/ann.zip", "A/bo.zip"], Several::Possible),
        (&["A/exam/game.h"], Several::Unlikely),
        (&["A/mine.h", "A/shots/a.png", "A/essay/a.pdf"], Several::Unlikely),
        (&["A/src/game.h", "A/shots/a.png", "A/essay/a.pdf"], Several::Unlikely),
    ] {
        let found = read(Zip, &[files, &["zed/game.h"]].concat(), None);
        assert_eq!(found.roster.students[0].several, several, "{files:?}");
        assert_eq!(found.notes.ends_with("use --depth 1"), several != Several::Unlikely);
    }
}

#[test]
fn one_students_link_or_escaping_path_costs_nobody_else() {
    let files = ["ann/game.h -> ../bo/game.h", "bo/game.h", "bo/env/lib64 -> lib", "cy/../../x.h"];
    assert_eq!(read(Zip, &files, None).rows, ["ann refused", "bo game.h", "cy refused"]);
    assert_eq!(read(Folder, &files[..3], None).rows, ["ann refused", "bo game.h"]);
}

#[test]
fn an_archive_is_named_after_its_student_without_any_extension() {
    let work = gzip(&tar(&[("game.h", WORK)]));
    let found = read_with(Folder, &[("ann.tar.gz", &work), ("bo.tar.xz", b"")], None, None);
    assert_eq!(found.rows, ["ann ann.tar.gz/game.h", "bo refused"]);
}

#[test]
fn two_numbers_in_a_name_do_not_make_a_canvas_download() {
    for names in [["x_2024_1001_game", "x_2024_1002_game"], ["lab_3_5001_ann", "lab_3_5002_bo"]] {
        let files = names.map(|name| format!("{name}.h"));
        let found = read(Folder, &files.each_ref().map(String::as_str), None);
        assert_eq!(found.rows, names.map(|name| format!("{name} {name}.h")));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf_8_stay_apart() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let root = folder(&[]);
    for name in [b"M\xfcller", b"M\xf6ller"] {
        fs::create_dir(root.path().join(OsStr::from_bytes(name))).unwrap();
    }
    assert_eq!(read_at(root.path(), None, None).rows, ["Möller missing", "Müller missing"]);
}

fn text_of(work: &Result<Work, Unmarked>, name: &str) -> Vec<u8> {
    fs::read(work.as_ref().unwrap().root().join(name)).unwrap()
}

#[test]
fn a_canvas_download_gives_files_their_names_back_and_takes_the_latest() {
    let files: &Files<'_> = &[
        ("doejane_101_5001_game.h", OTHER_WORK),
        ("doejane_LATE_101_5002_game-1.h", WORK),
        ("doejane_LATE_101_5003_util-0f8fad5b-d9cb-469f-a165-70867728950e.h", b"new"),
        ("doejane_LATE_101_5000_util-8.h", b"old"),
        ("doejane_102_5004_work.zip", b"damaged"),
        ("doejane_102_5005_work-1.zip", &zip(&[("game.h", OTHER_WORK)])),
        ("doejane_102_5006_work-2.zip", &zip(&[("game.h", WORK)])),
        ("roeø_103_text.html", b"sorry"),
    ];
    let found = read_with(Zip, files, None, None);
    assert!(found.notes.starts_with("layout: a Canvas download"));
    assert_eq!(
        found.rows,
        ["doejane_101 game.h", "doejane_102 work-2.zip/game.h", "roeø_103 missing"]
    );
    assert_eq!(text_of(&found.works[0], "game.h"), WORK);
    assert_eq!(text_of(&found.works[0], "util.h"), b"new");
    assert!(found.works[1].as_ref().unwrap().left_out().is_empty());
    let students = &found.roster.students;
    assert_eq!(Vec::from_iter(students.iter().map(|it| it.late)), [true, false, false]);
    assert_eq!(students[1].saved_as, "doejane_102_5006_work-2.zip");
}

#[test]
fn a_name_that_only_looks_like_a_resubmission_costs_nothing() {
    let both = [b"#include \"util.h\"\n#include \"util-2.h\"\n", WORK].concat();
    let files: &Files<'_> = &[
        ("ann_101_5001_q-2.h", WORK),
        ("ann_101_5002_q-3.h", b""),
        ("bo_102_5003_part-1.zip", &zip(&[("game.h", WORK)])),
        ("bo_102_5004_part-2.zip", &zip(&[("essay.txt", b"")])),
        ("cy_103_5005_game.h", &both),
        ("cy_103_5006_util.h", b"one"),
        ("cy_103_5007_util-2.h", b"two"),
    ];
    let found = read_with(Folder, files, None, None);
    assert_eq!(found.rows, ["ann_101 q-2.h", "bo_102 part-1.zip/game.h", "cy_103 game.h"]);
    assert_eq!(text_of(&found.works[2], "util.h"), b"one");
    assert_eq!(text_of(&found.works[2], "util-2.h"), b"two");
}

#[test]
fn an_earlier_upload_does_not_stand_in_for_a_misspelt_or_damaged_later_one_unasked() {
    let files: &Files<'_> = &[
        ("ann_101_5001_game-1.h", WORK),
        ("ann_101_5002_game-2.h", b"void move_800(G& g, Move d) {}"),
        ("bo_102_5003_work.zip", &zip(&[("game-1.h", WORK)])),
        ("bo_102_5004_work-1.zip", b"damaged"),
    ];
    let found = read_with(Folder, files, None, None);
    assert_eq!(found.rows, ["ann_101 ambiguous", "bo_102 refused"]);
    let reason = found.works[0].as_ref().err().unwrap().to_string();
    assert!(reason.contains("but the earlier game-1.h does"), "{reason}");
    let found = read_with(Folder, files, None, Some("game-1.h"));
    assert_eq!(found.rows, ["ann_101 game-1.h", "bo_102 work.zip/game-1.h"]);
}

#[test]
fn a_moodle_download_is_read_in_each_of_its_layouts_and_inside_a_wrapper() {
    let files = [
        "course/exam/Ann Lee_7_assignsubmission_file/game.h",
        "course/exam/Ann Lee_7_assignsubmission_onlinetext/a.html",
        "course/exam/Bo Ng_8_assignsubmission_file_/game.h",
        "course/exam/Cy_9_assignsubmission_file_game.h",
        "course/exam/Default group_assignsubmission_file/game.h",
    ];
    let rows = ["Ann Lee_7 game.h", "Bo Ng_8 game.h", "Cy_9 game.h", "Default group game.h"];
    assert_eq!(read(Zip, &files, None).rows, rows);
}
