//! Who is in a download, and which of their files is graded.

use crate::{
    class::{MARK, marks},
    support::*,
};
use std::fs;

/// Marks a zip or a folder of these files. Headers are work, unless their names say otherwise.
fn mark(input: &str, files: &[&str], options: &str) -> (Run, Vec<String>) {
    let work = |name: &str| name.ends_with(".h") && !name.contains("util") && !name.contains("q-3");
    let files =
        files.iter().map(|&name| (name, if work(name) { SLIDES_ONLY } else { "" }.as_bytes()));
    let project = Project::new();
    if input.ends_with(".zip") {
        project.file(input, zip(&files.collect::<Vec<_>>()));
    } else {
        files.for_each(|(name, contents)| _ = project.file(&format!("{input}/{name}"), contents));
    }
    let run = project.run(&format!("class {input} {MARK} {options}"));
    run.expect(0, "layout: ");
    (run, marks(&project))
}

#[test]
fn nobody_vanishes_into_a_wrapper() {
    for (input, files, rows) in [
        ("in", &["all/ann/game.h", "all/bo/game.h"][..], &["ann fail 70", "bo fail 70"][..]),
        ("in", &["exam/ann/game.h", "exam/bo/answer.pdf"], &["ann fail 70", "bo missing"]),
        (
            "in",
            &["all/ann.h", "all/bo.h", "all/cy.pdf"],
            &["ann fail 70", "bo fail 70", "cy missing"],
        ),
        ("in.zip", &["all/ann.h", "all/bo.pdf"], &["ann fail 70", "bo missing"]),
        (
            "in",
            &["README.txt", "all/ann/game.h", "all/bo/game.h"],
            &["ann fail 70", "bo fail 70", "README missing"],
        ),
        (
            "in.zip",
            &["README.txt", "all/ann/game.h", "all/bo/a.pdf", "all/cy/a.pdf"],
            &["ann fail 70", "bo missing", "cy missing", "README missing"],
        ),
    ] {
        assert_eq!(mark(input, files, "").1, rows);
    }
}

#[test]
fn one_students_project_is_not_taken_for_a_class() {
    for (input, files, rows) in [
        ("in", &["ann/src/game.h", "ann/essay/a.pdf", "ann/shots/a.png"][..], &["ann fail 70"][..]),
        ("in.zip", &["ann/game.h", "ann/hexutil.h", "ann/notes.txt"], &["ann fail 70"]),
        ("in", &["ann/game.h", "ann/backup/game.h", "bo.pdf"], &["ann fail 70", "bo missing"]),
    ] {
        let (run, found) = mark(input, files, "");
        assert_eq!(found, rows);
        run.expect(0, "(--depth 0); if the one folder holds the whole class, use --depth 1");
    }
}

#[test]
fn depth_says_where_the_students_are_and_namesakes_stay_apart() {
    let files = ["list.txt", "A/ann/game.h", "A/bo/a.pdf", "B/ann/a.pdf", "B/cy.h"];
    let rows = ["A/ann fail 70", "B/ann missing", "bo missing", "cy fail 70", "list missing"];
    assert_eq!(mark("in.zip", &files, "--depth 1").1, rows);
}

#[test]
fn two_numbers_in_a_name_do_not_make_a_canvas_download() {
    for names in [["x_2024_1001_game", "x_2024_1002_game"], ["lab_3_5001_ann", "lab_3_5002_bo"]] {
        let files = names.map(|name| format!("{name}.h"));
        let rows = mark("in", &files.each_ref().map(String::as_str), "").1;
        assert_eq!(rows, names.map(|name| format!("{name} fail 70")));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf_8_stay_apart() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let project = Project::new();
    for name in [b"M\xfcller", b"M\xf6ller"] {
        fs::create_dir_all(project.path("in").join(OsStr::from_bytes(name))).unwrap();
    }
    project.run(&format!("class in {MARK}"));
    assert_eq!(marks(&project), ["Möller missing", "Müller missing"]);
}

#[test]
fn a_canvas_download_gives_files_their_names_back_and_takes_the_latest() {
    let includes = format!("#include \"util.h\"\n{CORRECT}");
    let project = Project::new();
    project.file(
        "submissions.zip",
        zip(&[
            ("doejane_101_5001_game.h", SLIDES_ONLY.as_bytes()),
            ("doejane_LATE_101_5002_game-1.h", includes.as_bytes()),
            ("doejane_LATE_101_5003_util-2.h", b""),
            ("doejane_102_5004_work.zip", b"damaged"),
            ("doejane_102_5005_work-1.zip", &zip(&[("game.h", CORRECT.as_bytes())])),
            ("doejane_102_5006_work-2.zip", &zip(&[("game.h", SLIDES_ONLY.as_bytes())])),
            ("roeø_103_text.html", b"sorry"),
        ]),
    );
    project.run(&format!("class submissions.zip {MARK}")).expect(0, "layout: a Canvas download");
    assert_eq!(
        marks(&project),
        ["doejane_101 pass 100", "doejane_102 fail 70", "roeø_103 missing"]
    );
}

#[test]
fn a_name_that_only_looks_like_a_resubmission_costs_nothing() {
    let both = "#include \"util.h\"\n#include \"util-2.h\"\nstatic_assert(one + two == 3);";
    let project = Project::new();
    project
        .file("in/ann_101_5001_q-2.h", SLIDES_ONLY)
        .file("in/ann_101_5002_q-3.h", "")
        .file("in/bo_102_5003_part-1.zip", zip(&[("game.h", SLIDES_ONLY.as_bytes())]))
        .file("in/bo_102_5004_part-2.zip", zip(&[("essay.txt", b"")]))
        .file("in/cy_103_5005_game.h", format!("{both}\n{SLIDES_ONLY}"))
        .file("in/cy_103_5006_util.h", "const int one = 1;")
        .file("in/cy_103_5007_util-2.h", "const int two = 2;");
    project.run(&format!("class in {MARK}"));
    assert_eq!(marks(&project), ["ann_101 fail 70", "bo_102 fail 70", "cy_103 fail 70"]);
}

#[test]
fn an_earlier_upload_does_not_stand_in_for_a_misspelt_later_one_unasked() {
    let project = Project::new();
    project
        .file("in/ann_101_5001_game-1.h", SLIDES_ONLY)
        .file("in/ann_101_5002_game-2.h", CORRECT.replace("move_0x800", "move_800"));
    project.run(&format!("class in {MARK}")).expect(0, "but the earlier game-1.h does");
    assert_eq!(marks(&project), ["ann_101 ambiguous"]);
    project.run(&format!("class in {MARK} --file game-1.h")).expect(0, "1 fail");
}

#[test]
fn identical_files_with_different_helpers_are_not_the_same_work() {
    let project = Project::new();
    for (folder, value) in [("v1", 1), ("final", 2)] {
        let game = format!("#include \"util.h\"\nstatic_assert(n == 2);\n{SLIDES_ONLY}");
        project.file(&format!("in/ann/{folder}/game.h"), game);
        project.file(&format!("in/ann/{folder}/util.h"), format!("const int n = {value};"));
    }
    project.run(&format!("class in {MARK}")).expect(0, "1 ambiguous");
    project.run(&format!("class in {MARK} --file final/game.h")).expect(0, "1 fail");
}

#[test]
fn a_moodle_download_is_read_in_each_of_its_layouts_and_inside_a_wrapper() {
    let project = Project::new();
    let names = [
        "Ann Lee_7_assignsubmission_file/game.h",
        "Ann Lee_7_assignsubmission_onlinetext/a.html",
        "Bo Ng_8_assignsubmission_file_/game.h",
        "Cy_9_assignsubmission_file_game.h",
    ];
    let names = names.map(|name| format!("course/exam/{name}"));
    project.file(
        "all.zip",
        zip(&names.iter().map(|name| (name.as_str(), SLIDES_ONLY.as_bytes())).collect::<Vec<_>>()),
    );
    project.run(&format!("class all.zip {MARK}")).expect(0, "3 submissions");
    assert_eq!(marks(&project), ["Ann Lee_7 fail 70", "Bo Ng_8 fail 70", "Cy_9 fail 70"]);
}

#[test]
fn a_broken_attempt_is_not_passed_over_for_a_starter_that_builds() {
    let project = Project::new();
    project.file("in/ann/game.h", CORRECT.replace("return text.str();\n}", "return text.str();"));
    project.file("in/ann/starter/original.h", SLIDES_ONLY);
    project.run(&format!("class in {MARK}")).expect(0, "1 ambiguous");
    project.run(&format!("class in {MARK} --file game.h")).expect(0, "1 build-error");
}
