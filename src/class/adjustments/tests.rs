use super::Adjustments;
use crate::{
    class::roster::Student,
    submission::files::fixtures::{WORK, folder},
};

fn students() -> Vec<Student> {
    let names = [("ann", "ann"), ("Zoë Lee_7", "Zoë Lee"), ("doe_101", "doe"), ("doe_102", "doe")];
    let student = |(name, label): (&str, &str)| Student {
        name: name.into(),
        label: label.into(),
        ..Student::default()
    };
    names.map(student).into()
}

/// `name: final mark: steps: note` for each adjusted student, if the work got 70 and a mended copy 90.
fn apply(csv: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let root = folder(&[("adjust.csv", csv.as_ref()), ("mended/ann.h", WORK), ("a.pdf", b"")]);
    let students = students();
    let adjustments = Adjustments::load(&root.path().join("adjust.csv"), &students, 100.0)
        .map_err(|error| error.to_string().replace(&format!("{}/", root.path().display()), ""))?;
    let describe = |student: &Student| {
        let adjustment = adjustments.of(student)?;
        let current = if adjustment.mended.is_some() { 90.0 } else { 70.0 };
        let it = adjustment.apply(Some(70.0), Some(current), 100.0);
        Some(format!("{}: {}: {}: {}", student.name, it.mark?, it.steps, it.note))
    };
    Ok(students.iter().filter_map(describe).collect())
}

const CLEAN: &str = "submission,mark,change,file,note
ann,,-10%,mended/ann.h,one semicolon
Zoë Lee_7,87.5,-5,,
doe_101,,,,looked at it
";

#[test]
fn each_kind_of_adjustment_applies_however_the_file_was_saved() {
    let semicolons = CLEAN.replace(',', ";").replace("87.5", "87,5");
    let utf16 = format!("\u{feff}{}", CLEAN.replace(',', "\t"));
    let forms: [Vec<u8>; 9] = [
        CLEAN.into(),
        format!(
            "sep=;\r\nExam decisions;;\r\n\r\n{};;;;\r\n",
            semicolons.replace('\n', "\r\n\r\n")
        )
        .into(),
        CLEAN
            .replace("87.5", "\"87,5\"")
            .replace("-10%", "\"−10,00 %\"")
            .replace("-5", "'-5")
            .into(),
        CLEAN.replace("87.5", "87.5%").replace("-5", "(5.00)").replace("/ann", "\\ann").into(),
        CLEAN
            .replace("submission,mark", " Submission , MARK")
            .replace("Zoë Lee_7", "ZOE LEE")
            .into(),
        CLEAN.replace('\n', ",\n").replace("note,", "note,marker").replace("it,", "it,Sam").into(),
        CLEAN.replace("\ndoe", "\nsubmission,mark,change,file,note\ndoe").into(),
        CLEAN.chars().map(|c| c as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for saved in forms {
        assert_eq!(
            apply(&saved).unwrap(),
            [
                "ann: 81: graded 70; the mended copy ann.h gets 90; changed by -10%: one semicolon",
                "Zoë Lee_7: 82.5: graded 70; set to 87.5; changed by -5: ",
                "doe_101: 70: : looked at it",
            ]
        );
    }
}

#[test]
fn a_changed_mark_stays_between_0_and_the_total() {
    let marks = apply("change,submission\n-80,ann\n+40,doe_101\n-0.1,doe_102").unwrap();
    let marks: Vec<_> = marks.iter().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(marks, ["0", "100", "69.9"]);
}

#[test]
fn whatever_leaves_a_doubt_is_an_error_with_its_line() {
    for (csv, message) in [
        (
            "submission,mark\n\nzoe le,1",
            "3:1: no submission is called `zoe le`; did you mean `Zoë Lee_7`?",
        ),
        ("submission,mark\ndoe,1", "2:1: `doe` could be any of doe_101, doe_102"),
        ("submission,mark\n,1", "2:1: this row names no submission"),
        ("submission,mark\nann,1\nANN,2", "3:1: `ann` is on line 2 too"),
        ("submission,mark\nann,101", "2:1: a mark runs from 0 to 100, not 101"),
        ("submission,mark\nann,-5", "2:1: a mark runs from 0 to 100, not -5"),
        ("submission,mark\nann,17/20", "2:1: expected a mark such as 85 or 85%"),
        ("submission,change\nann,-", "2:1: expected a change such as -5 or -10%"),
        ("submission,mark\nann,87,5", "2:1: \"5\" is under no heading"),
        ("submission,chnage,note\nann,,", "1:1: unknown column `chnage`; did you mean `change`?"),
        ("submission,penalty,note\nann,5,", "1:1: unknown column `penalty`"),
        ("submission,mark,Mark\nann,1,2", "1:1: two columns are called `Mark`"),
        ("submission\nann", "1:1: expected one of the columns"),
        ("submission,file\nann,absent.h", "2:1: the mended copy absent.h: No such file"),
        ("submission,file\nann,a.pdf", "2:1: the mended copy a.pdf: expected a source file"),
        ("name,mark\nann,1", " expected a header with `submission`"),
    ] {
        let error = apply(csv).unwrap_err();
        assert!(error.starts_with(&format!("adjust.csv:{message}")), "{error}");
    }
}

#[test]
fn a_proposed_row_is_safe_in_a_sheet_and_is_read_back() {
    let names = ["ann", "=ann", "-", "Lee, \"Zoë\"", "a;=b", "two\nlines"];
    let students = names.map(|name| Student { name: name.into(), ..Student::default() });
    let none = Adjustments::default();
    let rows = students.each_ref().map(|it| none.row_for(it, Some(92.5), "line 3, mended"));
    assert_eq!(rows[1], "'=ann,92.5,,,\"line 3, mended\"");
    assert!(rows[4].starts_with("\"a;=b\","));
    let csv = format!("{}\n{}", none.layout.headings(), rows.join("\n"));
    let root = folder(&[("adjust.csv", csv.as_bytes())]);
    let read = Adjustments::load(&root.path().join("adjust.csv"), &students, 100.0).unwrap();
    for student in &students {
        let adjustment = read.of(student).unwrap();
        assert_eq!((adjustment.mark, adjustment.note.as_str()), (Some(92.5), "line 3, mended"));
    }
}

#[test]
fn a_proposed_row_fits_the_file_in_use_and_keeps_a_penalty() {
    let students = students();
    let root = folder(&[("adjust.csv", b"Change;Submission\n-10%;ann")]);
    let read = Adjustments::load(&root.path().join("adjust.csv"), &students, 100.0).unwrap();
    let [ann, doe] = [0, 2].map(|at| read.row_for(&students[at], Some(100.0), "mended"));
    let csv = format!("{}\n{ann}\n{doe}", read.layout.headings());
    assert_eq!(csv, "Change;Submission;mark\n'-10%;ann;100\n;doe_101;100");
    assert!(apply(csv).unwrap()[0].starts_with("ann: 90: "));
}
