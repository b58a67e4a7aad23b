//! Filling in an instructor's own export.

use crate::support::*;
use std::fs;

const CANVAS: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (11),Exam (12),Current Score\r
    Points Possible,,,,,5.00,100.00,(read only)\r
\"Doé, Jane\",101,s1,jdoe,\"=A\",4.5,,90\r
\"Roe, Sam\",102,s2,sroe,A,3,\"12\",60\r
\"Poe, Al\",103,s3,apoe,A,1,55,20\r
";

fn canvas_class() -> Project {
    let project = Project::new();
    project
        .file("in/doe_101_900_game.h", SLIDES_ONLY)
        .file("in/roe_102_901_a.pdf", "")
        .file("in/who_104_902_a.pdf", "");
    project
}

fn fill(project: &Project, export: impl AsRef<[u8]>, options: &str) -> (Run, Vec<u8>) {
    let run = project
        .file("export.csv", export)
        .run(&format!("class in --out out --sizes 3 --gradebook export.csv {options}"));
    (run, fs::read(project.path("out/gradebook.csv")).unwrap_or_default())
}

#[test]
fn only_the_marks_change_however_the_export_was_saved() {
    let project = canvas_class();
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}\n\n", text.replace('\r', "")).into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| {
            format!("\u{feff}{}", text.replace(',', "\t"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| format!("sep=;\n{}---\n", text.replace(',', ";").replace('.', ",")).into(),
        |text| text.to_uppercase().trim_end().into(),
    ];
    for saved in forms {
        let (run, filled) = fill(&project, saved(CANVAS), "--column exam");
        run.expect(0, "match no one student in it: who_104")
            .expect(0, "having no submission: P")
            .expect(0, "(missing)");
        assert_eq!(filled, saved(&CANVAS.replace("4.5,,", "4.5,70,")));
    }
}

#[test]
fn marks_are_scaled_to_the_assignments_maximum() {
    let (run, filled) = fill(&canvas_class(), CANVAS, "--column 'Lab 1 (11)'");
    run.expect(0, "scaled from 100 to its maximum of 5");
    assert_eq!(filled, CANVAS.replace("4.5", "3.5").as_bytes());
}

#[test]
fn an_export_that_leaves_a_doubt_is_refused_before_any_grading() {
    let project = canvas_class();
    for (export, options, message) in [
        (
            CANVAS.into(),
            "",
            "export.csv:1:1: say which column takes the marks with --column: one of [\"Lab 1 (11)\", \"Exam (12)\"]",
        ),
        (
            CANVAS.replace("103", "101"),
            "--column Exam",
            "export.csv:5:1: this student's id is on line 3 too",
        ),
        (CANVAS.replace(",1,55,20", ""), "--column Exam", "export.csv:5:1: this row has 5 cells"),
        (
            CANVAS.replace("Al\"", "Al"),
            "--column Exam",
            "export.csv:5:1: a quote on this line is never closed",
        ),
        (CANVAS.into(), "--column ID", "the column \"ID\" says who a student is"),
        ("name,mark\nann,1\n".into(), "", "expected a Canvas gradebook"),
        ("\n".repeat(200_001), "", "more than the limit of 200000 lines"),
        ("\r\n".repeat(200_000), "", "expected a Canvas gradebook"),
        (" ".repeat((8 << 20) + 1), "", "larger than the limit of 8 MiB"),
    ] {
        fill(&project, export, options).0.expect(2, message);
        assert!(!project.path("out").exists());
    }
}

#[test]
fn a_translated_moodle_worksheet_is_matched_by_participant_or_by_login() {
    let sheet =
        "ID,\"Vollständiger Name\",E-Mail-Adresse,Status,Bewertung,Bestwertung,\"Zuletzt geändert\"
Teilnehmer/in7,\"Ann Lee\",al@example.org,Abgegeben,,\"25,00\",-
Teilnehmer/in77,\"Bo Ng\",bng@example.org,Abgegeben,,\"25,00\",-
";
    let project = Project::new();
    project
        .file("in/Ann Lee_7_assignsubmission_file/game.h", SLIDES_ONLY)
        .file("in/BNg/game.h", SLIDES_ONLY);
    let (run, filled) = fill(&project, sheet, "");
    run.expect(0, "gradebook.csv");
    assert_eq!(String::from_utf8(filled).unwrap(), sheet.replace(",,", ",\"17,5\","));
}

#[test]
fn a_maximum_in_the_thousands_is_read_and_an_excused_student_is_left_alone() {
    let project = canvas_class();
    let large = CANVAS.replace("100.00", "\"1,000.00\"");
    assert_eq!(
        fill(&project, &large, "--column Exam").1,
        large.replace("4.5,,", "4.5,700,").as_bytes()
    );
    fill(&project, CANVAS.replace("100.00", "lots"), "--column Exam")
        .0
        .expect(2, "export.csv:2:1: the assignment's maximum");
    let excused = CANVAS.replace("4.5,,", "4.5,EX,");
    let (run, filled) = fill(&project, &excused, "--column Exam");
    run.expect(0, "Jane (excused)");
    assert_eq!(filled, excused.as_bytes());
}

#[test]
fn three_digits_after_a_mark_are_decimals_in_moodle_and_a_doubt_in_canvas() {
    let project = Project::new();
    project.file("in/Ann Lee_7_assignsubmission_file/game.h", SLIDES_ONLY);
    let sheet = "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,Ann Lee,Submitted,,100.000\n";
    assert_eq!(fill(&project, sheet, "").1, sheet.replace(",,", ",70,").as_bytes());
    fill(&project, CANVAS.replace("100.00", "\"1,000\""), "--column Exam")
        .0
        .expect(2, "is ambiguous");
}

#[test]
fn the_maximum_is_found_in_any_language_or_else_its_absence_is_stated() {
    let project = canvas_class();
    for label in ["Points\u{a0}Possible", "Puntos posibles"] {
        let export = CANVAS.replace("Points Possible", label);
        assert_eq!(
            fill(&project, &export, "--column 'Lab 1'").1,
            export.replace("4.5", "3.5").as_bytes()
        );
    }
    let (run, _) = fill(&project, CANVAS.replace("5.00", ""), "--column 'Lab 1'");
    run.expect(0, "it gives no maximum, so marks are out of 100");

    let project = Project::new();
    project.file("in/Ann Lee_7_assignsubmission_file/game.h", SLIDES_ONLY);
    for (headings, cells, options) in [
        ("Note,Note maximale", "20", "--column Note"),
        ("Grade,Late days,Maximum Grade", "2,20", ""),
    ] {
        let sheet =
            format!("Id,Name,Status,{headings}\nParticipant 7,Ann Lee,Submitted,,{cells}\n");
        assert_eq!(fill(&project, &sheet, options).1, sheet.replace(",,", ",14,").as_bytes());
    }
}

#[test]
fn names_match_in_any_order_and_what_looks_wrong_is_listed() {
    let project = Project::new();
    project.file("in/Jane Doe\u{301}.h", SLIDES_ONLY).file("in/sam_roe.h", SLIDES_ONLY);
    let (run, filled) = fill(&project, CANVAS, "--column Exam");
    run.expect(0, "an earlier mark was replaced: Roe, Sam (was 12)");
    assert_eq!(filled, CANVAS.replace("4.5,,", "4.5,70,").replace("\"12\"", "\"70\"").as_bytes());

    let project = canvas_class();
    assert!(!fill(&project, CANVAS, "--column Exam").0.out.contains("another name"));
    let (run, _) = fill(
        &project,
        CANVAS.replace("Doé, Jane", "Else, Sue").replace("jdoe", "selse"),
        "--column Exam",
    );
    run.expect(0, "matched by id, but under another name: Else, Sue (doe_101)");
}
