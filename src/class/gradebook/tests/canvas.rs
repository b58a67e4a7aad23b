use super::support::*;
use crate::class::gradebook::Columns;

const EXAM: Option<&str> = Some("Exam");

#[test]
fn only_the_marks_change_however_the_export_was_saved() {
    let forms: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| format!("\u{feff}{}\n\n", text.replace('\r', "")).into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| {
            let text = format!("\u{feff}{}", text.replace(',', "\t"));
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
        |text| format!("sep=;\n{}---\n", text.replace(',', ";").replace('.', ",")).into(),
        |text| text.to_uppercase().trim_end().into(),
        |text| text.replace(",101,", ",101.0,").into(),
    ];
    for saved in forms {
        fill(CANVAS_CLASS, saved(CANVAS), Some("exam"))
            .is(saved(&CANVAS.replace("4.5,,", "4.5,70,")))
            .says("match no one student in it: who_104")
            .says("having no submission: P")
            .says("(missing)");
    }
}

#[test]
fn a_part_of_a_heading_will_do_if_one_assignment_has_it() {
    let export = CANVAS.replace("Lab 1 (11)", "Mock exam 10 (11)").replace("Exam", "Final exam 2");
    let with = |part| fill(CANVAS_CLASS, &export, Some(part));
    for part in ["FINAL", "exam  2", "12"] {
        with(part).is(export.replace("4.5,,", "4.5,70,")).says("column \"Final exam 2 (12)\"");
    }
    with("exam").is("").says("one of [\"Mock exam 10 (11)\", \"Final exam 2 (12)\"]");
    for part in ["exam 1", "Score"] {
        with(part).is("").says("no column is called");
    }
}

#[test]
fn marks_are_scaled_to_the_assignments_maximum() {
    fill(CANVAS_CLASS, CANVAS, Some("Lab 1 (11)"))
        .is(CANVAS.replace("4.5", "3.5"))
        .says("scaled from 100 to its maximum of 5")
        .says("export just before you import, or delete the other assignments' columns");
    let nearly = [("doe_101_900_game.h", Some(99.9))];
    fill(&nearly, CANVAS, Some("Lab 1")).is(CANVAS.replace("4.5", "4.99"));
    let large = CANVAS.replace("100.00", "\"1,000.00\"");
    fill(CANVAS_CLASS, &large, EXAM).is(large.replace("4.5,,", "4.5,700,"));
}

#[test]
fn the_maximum_is_found_in_any_language_or_else_its_absence_is_stated() {
    for label in ["Points\u{a0}Possible", "Puntos posibles"] {
        let export = CANVAS.replace("Points Possible", label);
        fill(CANVAS_CLASS, &export, Some("Lab 1")).is(export.replace("4.5", "3.5"));
    }
    fill(CANVAS_CLASS, CANVAS.replace("5.00", ""), Some("Lab 1"))
        .says("it gives no maximum, so marks are out of 100");
}

#[test]
fn an_export_that_leaves_a_doubt_is_refused() {
    for (export, column, message) in [
        (
            CANVAS.into(),
            None,
            "export.csv:1:1: say which column takes the marks with --column: one of [\"Lab 1 (11)\", \"Exam (12)\"]",
        ),
        (
            CANVAS.into(),
            Some("Final"),
            "no column is called \"Final\"; the columns are [\"Student\", \"ID\"",
        ),
        (CANVAS.replace("103", "101"), EXAM, "export.csv:5:1: this student's id is on line 3 too"),
        (CANVAS.replace(",1,55,20", ""), EXAM, "export.csv:5:1: this row has 5 cells"),
        (
            CANVAS.replace("Al\"", "Al"),
            EXAM,
            "export.csv:5:1: a quote on this line is never closed",
        ),
        (CANVAS.into(), Some("ID"), "the column \"ID\" says who a student is"),
        (CANVAS.replace("100.00", "lots"), EXAM, "export.csv:2:1: the assignment's maximum"),
        (CANVAS.replace("100.00", "\"1,000\""), EXAM, "is ambiguous"),
        ("name,mark\nann,1\n".into(), None, "expected a Canvas gradebook"),
        ("\n".repeat(200_001), None, "more than the limit of 200000 lines"),
        ("\r\n".repeat(200_000), None, "expected a Canvas gradebook"),
        (
            format!("{CANVAS}{}", ";".repeat(20_000)),
            EXAM,
            "6:1: more than the limit of 20000 cells",
        ),
        (
            format!("{CANVAS}{}", "\"\n\",".repeat(20_000)),
            EXAM,
            "6:1: more than the limit of 20000 cells",
        ),
        (" ".repeat((8 << 20) + 1), None, "larger than the limit of 8 MiB"),
    ] {
        fill(CANVAS_CLASS, export, column).is("").says(message);
    }
    let columns = Columns { marks: EXAM, comments: Some("Notes") };
    fill_columns(CANVAS_CLASS, CANVAS, columns).is("").says("Canvas imports no comments");
}

#[test]
fn rows_that_the_import_skips_are_left_alone() {
    for (cell, note) in
        [("EX", "Jane (excused)"), ("N/A", "skips N/A"), ("n/a", "Jane (earned 70)")]
    {
        let export = CANVAS.replace("4.5,,", &format!("4.5,{cell},"));
        fill(CANVAS_CLASS, &export, EXAM).is(&export).says(note);
    }
}

#[test]
fn a_letter_grade_is_replaced_by_points_with_a_word() {
    fill(CANVAS_CLASS, CANVAS.replace("4.5,,", "4.5,B+,"), EXAM)
        .is(CANVAS.replace("4.5,,", "4.5,70,"))
        .says("replaced: Doé, Jane (was B+)")
        .says("has letter grades");
}

#[test]
fn an_anonymous_id_is_nobodys_user_id() {
    fill(&[("anon_101_900_game.h", Some(70.0))], CANVAS, EXAM)
        .is(CANVAS)
        .says("anonymous ids are not in its export");
}

#[test]
fn split_names_match_and_a_grading_periods_total_is_no_assignment() {
    let export = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Quiz (5),Final Score (2031)
Points Possible,,,,,10.00,(read only)
Doe,Jane,101,5550001.0,jdoe,,
Doe,Sam,102,5550002.0,sdoe,,
Roe,Al,103,5550003.0,aroe,,
";
    let class = [("Jane Doe", Some(70.0)), ("5550002", Some(100.0)), ("Al", Some(50.0))];
    fill(&class, export, None)
        .is(export.replace("jdoe,", "jdoe,7").replace("sdoe,", "sdoe,10"))
        .says("match no one student in it: Al")
        .says("having no submission: Roe, Al");
}

#[test]
fn names_match_in_any_order_and_what_looks_wrong_is_listed() {
    fill(&[("Jane Doe\u{301}", Some(70.0)), ("sam_roe", Some(70.0))], CANVAS, EXAM)
        .is(CANVAS.replace("4.5,,", "4.5,70,").replace("\"12\"", "\"70\""))
        .says("an earlier mark was replaced: Roe, Sam (was 12)");
    fill(&[("jdoe", Some(70.0)), ("s1", Some(0.0))], CANVAS, EXAM)
        .is(CANVAS)
        .says("several submissions");
    let namesakes = CANVAS.replace("Roe, Sam", "Doe, Jane");
    fill(&[("Jane Doe", Some(70.0))], &namesakes, EXAM).is(&namesakes).says("match no one student");

    assert!(!fill(CANVAS_CLASS, CANVAS, EXAM).notes.contains("another name"));
    fill(CANVAS_CLASS, CANVAS.replace("Doé, Jane", "Else, Sue").replace("jdoe", "selse"), EXAM)
        .says("matched by id, but under another name: Else, Sue (doe_101)");
}
