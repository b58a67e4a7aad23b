//! `tilecheck class`. To keep these quick, most students hand in one of the same few files, and
//! identical work is graded once.

use crate::support::*;
use std::fs;

const MARK: &str = "--out out --sizes 3 --jobs 2";

/// `submission status mark` for each row of marks.csv.
fn marks(project: &Project) -> Vec<String> {
    let mut csv = csv::Reader::from_path(project.path("out/marks.csv")).unwrap();
    csv.records()
        .map(|row| row.unwrap().iter().take(3).collect::<Vec<_>>().join(" ").trim().into())
        .collect()
}

#[test]
fn every_student_gets_a_row_and_nothing_is_guessed() {
    let project = Project::new();
    let accented = format!("// é\n{CORRECT}");
    let utf16: Vec<u8> =
        format!("\u{feff}{accented}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (header, body) = CORRECT.split_once("template <std::size_t size>\nvoid move").unwrap();
    project
        .file("in/ann.h", SLIDES_ONLY)
        .file("in/bo/deep/er/q2.hpp", utf16)
        .file("in/bo/test.cpp", "#include \"deep/er/q2.hpp\"\nint main() { move_0x800(g, d); }")
        .file(
            "in/cy/work.ZIP",
            zip(&[
                ("__MACOSX/work/._game.h", b"\0"),
                ("work/game.h", &accented.chars().map(|c| c as u8).collect::<Vec<_>>()),
            ]),
        )
        .file("in/di/game.h", FAR_PAIR)
        .file("in/di/old/attempt.h", SLIDES_ONLY)
        .file("in/ed/report.pdf", "%PDF")
        .file("in/flo/.DS_Store", "")
        .file("in/gus/game.h", CORRECT.replace("return text.str();\n}", "return text.str();"))
        .file("in/hal/game.h", format!("{header}#include \"body.tpp\""))
        .file("in/hal/body.tpp", format!("template <std::size_t size>\nvoid move{body}"))
        .file("in/=1+1 <b>.txt", "");
    project
        .run(&format!("class in {MARK}"))
        .expect(0, "di: ambiguous: several files define move_0x800: game.h, old/attempt.h");
    insta::assert_snapshot!(
        project
            .read("out/marks.csv")
            .lines()
            .filter(|line| !line.starts_with("gus,build-error,0,"))
            .collect::<Vec<_>>()
            .join("\n")
    );
    let index = project.read("out/index.html");
    insta::assert_snapshot!(
        index
            .split_once("</head>")
            .unwrap()
            .1
            .split_once("<tr><td><a href=\"feedback/gus")
            .unwrap()
            .0
    );
    assert!(project.read("out/feedback/ann.html").contains("class=\"differs\""));
    assert!(project.read("out/feedback/ed.html").contains("report.pdf"));

    project
        .run(&format!("class in {MARK} --file game.h --feedback summary"))
        .expect(0, "1 graded now, 5 from stored results");
    assert_eq!(marks(&project)[4], "di fail 95");
    let page = project.read("out/feedback/ann.html");
    assert!(page.contains("no-merge") && !page.contains("0x"));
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
            ("doejane_102_5004_work-1.zip", &zip(&[("game.h", SLIDES_ONLY.as_bytes())])),
            ("roeø_103_text.html", b"sorry"),
        ]),
    );
    project.run(&format!("class submissions.zip {MARK}")).expect(0, "3 submissions");
    assert_eq!(
        marks(&project),
        ["doejane_101 pass 100", "doejane_102 fail 70", "roeø_103 missing"]
    );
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
fn a_lone_folder_is_a_wrapper_only_if_it_holds_several_peoples_work() {
    let project = Project::new();
    project
        .file("in/ann/src/game.h", SLIDES_ONLY)
        .file("in/ann/README.md", "")
        .run(&format!("class in {MARK}"));
    assert_eq!(marks(&project), ["ann fail 70"]);
    project
        .file("two/all/ann/game.h", SLIDES_ONLY)
        .file("two/all/bo/game.h", SLIDES_ONLY)
        .run(&format!("class two {MARK}"));
    assert_eq!(marks(&project), ["ann fail 70", "bo fail 70"]);
}

#[test]
fn a_bad_archive_costs_only_its_student() {
    let project = Project::new();
    let nested = (0..4).fold(zip(&[]), |inner, _| zip(&[("inner.zip", &inner)]));
    let names: Vec<_> = (0..10_001).map(|n| n.to_string()).collect();
    let bad = [
        ("escapes", zip(&[("../../../in/planted.h", b"")]), "escapes from the archive"),
        ("rooted", zip(&[("/planted.h", b"")]), "escapes from the archive"),
        ("linked", zip(&[("game.h -> ../good.h", b"")]), "is a link"),
        ("huge", zip(&[("zeros", &vec![0; 129 << 20])]), "limit of 128 MiB"),
        (
            "many",
            zip(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>()),
            "10001 entries",
        ),
        ("nested", nested, "nested more than 3 deep"),
        ("damaged", b"PK\x03\x04".into(), "not a zip archive"),
        ("clash", zip(&[("a", b""), ("a/b", b"")]), "no file can have this name"),
    ];
    for (name, archive, _) in &bad {
        project.file(&format!("in/{name}.zip"), archive);
    }
    let run = project.file("in/good.h", CORRECT).run(&format!("class in {MARK}"));
    run.expect(0, "9 submissions: 1 pass, 8 refused");
    for (name, _, reason) in &bad {
        assert!(
            run.out.lines().any(|line| line.starts_with(name) && line.contains(reason)),
            "{name}\n{}",
            run.out
        );
    }
    assert_eq!(fs::read_dir(project.path("in")).unwrap().count(), 9);
    project.run(&format!("class in/escapes.zip {MARK}")).expect(2, "escapes from the archive");
}

fn distinct_class(project: &Project, students: usize) {
    for n in 0..students {
        project.file(&format!("in/s{n}.h"), format!("// {n}\n{}", [SLIDES_ONLY, CORRECT][n % 2]));
    }
}

#[test]
fn a_run_resumes_after_kill_9_and_regrades_only_what_changed() {
    let project = Project::new();
    distinct_class(&project, 4);
    let stored = || {
        fs::read_dir(project.path("out/results"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some())
    };
    let mut child = project
        .command("class in --out out --sizes 3 --jobs 1")
        .env("TMPDIR", project.path(""))
        .spawn()
        .unwrap();
    wait_until("one result is stored", || stored().count() > 0);
    child.kill().and(child.wait()).unwrap();
    let kept = stored().count();
    project
        .run(&format!("class in {MARK}"))
        .expect(0, &format!("{} graded now, {kept} from stored", 4 - kept));
    assert_eq!(marks(&project), ["s0 fail 70", "s1 pass 100", "s2 fail 70", "s3 pass 100"]);

    let first = project.read("out/marks.csv");
    fs::write(stored().next().unwrap(), "{\"format\":1,").unwrap();
    project.run(&format!("class in {MARK}")).expect(0, "1 graded now, 3 from stored");
    assert_eq!(project.read("out/marks.csv"), first);
    project
        .file("in/late.h", FAR_PAIR)
        .run(&format!("class in {MARK}"))
        .expect(0, "1 graded now, 4 from stored");
    project
        .run(&format!("class in {MARK} --seed 1 --shard 1/5"))
        .expect(0, "1 graded now, 0 from stored");
    project
        .run(&format!("class in {MARK} --cxxflags=-O0 --shard 1/5"))
        .expect(0, "1 graded now, 0 from stored");
}

#[test]
fn shards_share_the_work_and_a_plain_run_sums_up() {
    let project = Project::new();
    distinct_class(&project, 3);
    project.run(&format!("class in {MARK} --shard 1/2")).expect(0, "2 graded now");
    project.run(&format!("class in {MARK} --shard 2/2")).expect(0, "1 graded now");
    assert!(!project.path("out/marks.csv").exists());
    project.run(&format!("class in {MARK}")).expect(0, "0 graded now, 3 from stored");
    assert_eq!(marks(&project).len(), 3);
}

#[test]
fn a_fault_of_the_machine_is_no_mark_and_is_not_stored() {
    let project = Project::new();
    project
        .file("in/ann.h", CORRECT)
        .run(&format!("CXX=absent class in {MARK}"))
        .expect(2, "cannot run the C++ compiler");
    assert_eq!(marks(&project), ["ann error"]);
    project.run(&format!("class in {MARK}")).expect(0, "1 pass");
}

#[test]
fn nobody_vanishes_into_a_wrapper_or_a_name_that_looks_like_canvas() {
    for (files, rows) in [
        (&["exam/ann/game.h", "exam/bo/answer.pdf"][..], &["ann fail 70", "bo missing"][..]),
        (
            &["README.txt", "all/ann/game.h", "all/bo/game.h"],
            &["ann fail 70", "bo fail 70", "README missing"],
        ),
        (&["ann/game.h", "ann/backup/game.h", "bo.pdf"], &["ann fail 70", "bo missing"]),
        (
            &["x_2024_1001_game.h", "x_2024_1002_game.h"],
            &["x_2024_1001_game fail 70", "x_2024_1002_game fail 70"],
        ),
        (
            &["ann_101_5001_q-2.h", "ann_101_5002_q-3.hpp", "ann_101_5003_q-3.h"],
            &["ann_101 fail 70"],
        ),
    ] {
        let project = Project::new();
        for name in files {
            project
                .file(&format!("in/{name}"), if name.contains("q-3") { "" } else { SLIDES_ONLY });
        }
        project.run(&format!("class in {MARK}")).expect(0, "");
        assert_eq!(marks(&project), rows);
    }
}

#[test]
fn a_broken_attempt_is_not_passed_over_for_a_starter_that_builds() {
    let project = Project::new();
    project.file("in/ann/game.h", CORRECT.replace("return text.str();\n}", "return text.str();"));
    project.file("in/ann/starter/original.h", SLIDES_ONLY);
    project.run(&format!("class in {MARK}")).expect(0, "1 ambiguous");
    project.run(&format!("class in {MARK} --file game.h")).expect(0, "1 build-error");
}
