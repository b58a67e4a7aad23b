//! `move`, `cases`, `faults`, `init`, `fuzz`, and the options for an engine's own CI.

use crate::support::*;
use std::{fs, path::Path};

#[test]
fn move_answers_in_the_notation_that_it_was_given() {
    let project = Project::new();
    assert_eq!(
        project.run_with("move left", b"2 2 4\n. . .\n. 8 .\n").expect(0, "score 4, moved").out,
        "4 4 .\n. . .\n8 . .\n"
    );
    assert_eq!(
        project.run_with("move Down", b"\xef\xbb\xbf0X8,\r\n\r\n0x8,1\r\n---\r\n").out,
        ".    .\n0x10 0x1\n"
    );
    project
        .run_with("move up", b"\n2 2\n. 0x16\n")
        .expect(2, "stdin:3:3: row 2, column 2: 0x16 is not a power of two: sixteen is 0x10");
    project
        .run_with("move up", &vec![b' '; (1 << 20) + 1])
        .expect(2, "stdin: larger than the limit of 1 MiB");
}

#[test]
fn exported_cases_check_clean_and_a_wrong_one_exits_1() {
    let project = Project::new();
    project.run("cases export mine").expect(0, "wrote mine/triple.yaml");
    assert_eq!(
        project.run("cases check mine").expect(0, "cases, all right").out,
        project.run("cases check").out
    );
    project.file(
        "mine/more/a.YML",
        "cases: [{name: oops, move: up, before: . . / 2 ., after: . . / 2 .}]",
    );
    project
        .run("cases check mine")
        .expect(1, "mine/more/a.YML: the case \"oops\" is wrong")
        .expect(1, "1 wrong");
    project.run("cases export mine").expect(2, "already exists");
}

#[test]
fn faults_lists_the_ids_that_reports_use() {
    insta::assert_snapshot!(Project::new().run("faults").out);
}

#[test]
fn each_subcommands_help_has_an_example_and_completions_know_the_options() {
    let project = Project::new();
    for command in [
        "grade",
        "fuzz",
        "class",
        "cases",
        "cases check",
        "cases score",
        "cases export",
        "faults",
        "move",
        "play",
        "init",
        "completions",
    ] {
        project.run(&format!("{command} --help")).expect(0, "Example").expect(
            0,
            &format!("\n  tilecheck {command}").replace("\n  tilecheck move", "| tilecheck move"),
        );
    }
    project.run("completions zsh").expect(0, "--known-failures");
}

#[test]
fn a_closed_pipe_is_no_panic() {
    for line in ["faults", "completions bash", "grade --builtin reference --sizes 3 --format json"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Project::new().command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[test]
fn init_writes_a_starter_that_runs_and_never_overwrites() {
    let project = Project::new();
    project.run("init cpp").expect(0, "next: tilecheck grade game.h");
    project.run("grade game.h --sizes 3 --quick --cxxflags '-std=c++17 -w'").expect(1, "no-move");
    project.file("game.h", "mine").run("init cpp").expect(2, "game.h already exists");
    assert_eq!(project.read("game.h"), "mine");

    project.run("init rubric").expect(0, "rubric.yaml");
    let grade = "grade --builtin far-pair --sizes 3-5";
    assert_eq!(project.run(&format!("{grade} --rubric rubric.yaml")).out, project.run(grade).out);

    project.run("init rust app").expect(0, "wrote app/Cargo.toml");
    project.file("lib/Cargo.toml", "mine").run("init rust lib").expect(0, "[dev-dependencies]");
    assert_eq!(project.read("lib/Cargo.toml"), "mine");
}

mod rust_starter {
    include!("../../src/cli/init/starters/rust/engine.rs");
}

/// CI builds the whole project, which is too slow to do here.
#[test]
fn the_rust_starter_conforms_matches_its_snapshot_and_names_no_outside_path() {
    use rust_starter::{candidate, settings};
    let project = Project::new();
    project.run("init rust").expect(0, "wrote third-party/tilecheck\nnext: cargo test\n");
    let mine = tilecheck::Case::load(project.path("tests/cases")).unwrap();
    tilecheck::assert_conforms(candidate(), &settings().cases(mine));
    let snapshot = project.read("tests/snapshots/tilecheck__behaviour.snap");
    assert!(
        snapshot.ends_with(&format!("---\n{}", tilecheck::transcript(candidate(), &settings())))
    );
    assert!(project.read("Cargo.toml").contains("path = \"third-party/tilecheck\""));
    assert_eq!(project.read("third-party/tilecheck/src/lib.rs"), include_str!("../../src/lib.rs"));
    assert!(!project.path("third-party/tilecheck/src/cli").exists());

    project.file("theirs/Cargo.toml", "[package]\nname = 'slider'").file("theirs/src/lib.rs", "");
    project.run("init rust theirs").expect(0, "first add this to Cargo.toml");
    assert!(project.read("theirs/fuzz/Cargo.toml").contains("\nslider = { path = \"..\" }"));
}

#[test]
fn the_gradescope_bundle_works_in_a_copy_of_its_layout() {
    let project = Project::new();
    project.run("init gradescope autograder/source").expect(0, "zip");
    project
        .file("autograder/source/rubric.yaml", "total: 20\nsizes: 3")
        .file("autograder/results/.keep", "");
    fs::copy(
        project.path("autograder/source/run_autograder"),
        project.path("autograder/run_autograder"),
    )
    .unwrap();
    let run = |script| {
        let mut command = project.program(Path::new("bash"));
        assert!(
            command
                .arg(script)
                .env("AUTOGRADER_ROOT", project.path("autograder"))
                .output()
                .unwrap()
                .status
                .success()
        );
    };
    run("autograder/source/setup.sh");
    for (file, source, score, words) in [
        ("notes.txt", String::new(), 0.0, "no source file defines"),
        ("q2/game.c", c::slides_only(), 14.0, "no-merge"),
    ] {
        project.file(&format!("autograder/submission/{file}"), source);
        run("autograder/run_autograder");
        let results: serde_json::Value =
            serde_json::from_str(&project.read("autograder/results/results.json")).unwrap();
        assert!(
            results["score"] == score && results["output"].as_str().unwrap().contains(words),
            "{results}"
        );
    }
}

#[test]
fn fuzz_saves_each_failure_as_a_case_that_grade_replays() {
    let project = Project::new();
    for (fault, options) in [
        ("far-pair", "--sizes 3-5"),
        ("wrong-win", "--profile classic --quick"),
        ("wrong-score", "--profile classic --quick"),
    ] {
        let run =
            project.run(&format!("fuzz --builtin {fault} {options} --time 100ms --out {fault}"));
        run.expect(1, "with --seed ").expect(1, &format!("saved {fault}/{fault}-1.yaml"));
        project.run(&format!("cases check {fault}")).expect(0, "1 case, all right");
        project
            .run(&format!("grade --builtin {fault} {options} --cases {fault}"))
            .expect(1, "your cases: ");
    }
    let boards = |line: String| project.run(&line).expect(0, "").json()["boards"].as_u64().unwrap();
    for only in ["--quick", "--only triple/up"] {
        let options = format!("--builtin reference --sizes 3 {only} --format json");
        assert!(
            boards(format!("fuzz {options} --time 300ms")) > boards(format!("grade {options}"))
        );
    }
    assert!(!project.path("tilecheck-found").exists());
}

#[test]
fn known_failures_pass_ci_until_anything_about_them_changes() {
    let project = Project::new();
    let with = |list: &str, options: &str| {
        project
            .file("known.txt", list)
            .run(&format!("grade --sizes 4 --quick --known-failures known.txt {options}"))
    };
    let list = project.run("grade --builtin far-pair --sizes 4 --format known-failures").out;
    assert!(list.starts_with("format: 1\nmerge/triple/right/4\n"), "{list}");
    with(&list, "--builtin far-pair")
        .expect(0, "91.4 / 100")
        .expect(0, "8 groups failed as listed");
    with(&list, "--builtin far-pair --only left").expect(0, "2 groups failed as listed");
    with(&list, "--builtin far-pair --format junit").expect(0, "<skipped");
    with("triple # all four ways\nmerge/mixed\n", "--builtin far-pair").expect(0, "8 groups");
    with("triple", "--builtin far-pair").expect(1, "failed, but not listed: merge/mixed/right/4");
    with(&list, "--builtin reference").expect(1, "listed, but passed: merge/triple/right/4");
    with(&format!("{list}merge/tripel/up/4"), "--builtin far-pair")
        .expect(1, "no such group: merge/tripel/up/4");
}

#[test]
fn move_with_a_submission_explains_that_one_board() {
    let project = Project::new();
    project.file("game.c", c::far_pair());
    let ask = |line: &str, board: &str| project.run_with(line, board.as_bytes());
    let triple = "0x8 0x8 0x8 / . 0x1 . / . . .";
    ask("move left --with game.c", triple).expect(0, "0x10 0x8  .\n0x1  .    .");
    let wrong = ask("move right --with game.c", triple);
    wrong.expect(1, "far-pair: of three equal tiles").expect(1, "[0x10][0x8]");
    assert!(!wrong.out.contains("cost"), "{}", wrong.out);
    ask("move left --with game.c", "2 2 / . .").expect(2, "sizes run from 3 to 20");
}
