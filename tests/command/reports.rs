//! Each kind of report, and the error messages.

use crate::support::*;
use insta::assert_snapshot;

const SMALL: &str = "grade --builtin far-pair --sizes 3 --only left";

fn output(line: &str) -> String {
    Project::new().run(line).out
}

#[test]
fn text() {
    assert_snapshot!(
        [
            "far-pair",
            "hex-as-decimal --sizes 4",
            "bad-spelling --sizes 3",
            "spawn-rate --profile classic",
            "spawn-place --profile classic"
        ]
        .map(|what| output(&format!("grade --builtin {what}")))
        .join("\n\n")
    );
}

#[test]
fn text_at_20_by_20() {
    let text = output("grade --builtin chain-merge --sizes 20");
    assert!(text.lines().all(|line| line.len() <= 100));
    assert_snapshot!(text);
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    assert!(output(&format!("CLICOLOR_FORCE=1 {SMALL}")).contains("\x1b[1;31m[0x2]\x1b[0m"));
    assert_eq!(output(&format!("NO_COLOR=1 CLICOLOR_FORCE=1 {SMALL}")), output(SMALL));
    assert!(!output(SMALL).contains('\x1b'));
}

#[test]
fn json() {
    assert_snapshot!(output(&format!("{SMALL} --format json")));
}

#[test]
fn junit() {
    assert_snapshot!(output(
        "grade --builtin far-pair --sizes 3 --only triple/left --only pair/left --format junit"
    ));
}

#[test]
fn gradescope() {
    assert_snapshot!(output(&format!("{SMALL} --format gradescope")));
}

#[test]
fn html() {
    assert_snapshot!(output(&format!("{SMALL} --format html")).split_once("</head>").unwrap().1);
}

#[test]
fn a_submissions_name_and_output_are_escaped_and_a_summary_leaves_the_output_out() {
    let noise = r#"printf("\x1b[2J %#x", tiles[at]); fflush(stdout); abort();"#;
    let project = Project::new();
    project.file("\x1b.c", c::when_merging("#include <stdio.h>\n#include <stdlib.h>\n", noise));
    let grade = "grade '\x1b.c' --sizes 3 --only pair/left --seed 31337";
    let full = project.run(grade);
    assert!(!full.expect(1, "\\u{1b}[2J 0x").out.contains('\x1b'), "{}", full.out);
    let summary = project.run(&format!("{grade} --feedback summary"));
    summary.expect(1, "crash");
    assert!(!summary.out.contains("0x") && !summary.out.contains("31337"), "{}", summary.out);
}

#[test]
fn error_messages() {
    let project = Project::new();
    project
        .file("notes.txt", "")
        .file("game.h", "")
        .file("bad.yaml", "cases:\n  - nmae: x\n")
        .file("known.txt", "format: 2\n");
    project
        .file("rubric.yaml", "sections:\n  slid: 70\n")
        .file("zero.yaml", "rules: {slide: 0, blocked: 0, mixed: 0}")
        .file("minus.yaml", "total: -5");
    let lines = [
        "grade absent.h",
        "grade notes.txt",
        "grade --builtin far-pare",
        "grade --builtin reference --sizes 2-4",
        "grade --builtin reference --max-tile 0x800",
        "grade --builtin reference --only tripel",
        "grade --builtin reference --cases bad.yaml",
        "grade --builtin reference --rubric rubric.yaml",
        "grade --builtin reference --rubric zero.yaml",
        "grade --builtin reference --rubric minus.yaml",
        "grade --builtin reference --known-failures known.txt",
        "grade --builtin reference --sizes 3 --output absent/report.txt",
        "cases check tmp",
        "class tmp --out marks",
        "class notes.txt --out marks",
        "class . --out marks",
        "play",
    ];
    assert_snapshot!(
        lines
            .map(|line| format!(
                "$ tilecheck {line}\n{}\n",
                project.run(line).expect(2, "error: ").err
            ))
            .concat()
    );
}
