//! Case files as people save them, and what they are told when one is wrong.

use crate::{findings, grade, json, students};
use std::path::Path;
use tilecheck::{Case, Settings};

const FILE: &str = "\
cases:
  - name: café
    rule: triple
    move: left
    before: |
      0x2 0x2 0x2
      .   0x8 0x8
      .   .   .
    after:
      - [\"0x4\", \"0x2\", \"\"]
      - [0x10, ., .]
      - [., _, 0]
    score: 20
";

fn parse(bytes: impl AsRef<[u8]>) -> Result<Vec<Case>, String> {
    Case::parse(bytes.as_ref(), Path::new("my.yaml")).map_err(|error| error.to_string())
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let unmarked = parse(utf16(FILE, u16::to_le_bytes)).unwrap_err();
    assert!(unmarked.contains("if the file is in UTF-16, save it as UTF-8"), "{unmarked}");
    let marked = format!("\u{feff}{FILE}");
    let variants = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        FILE.chars().map(|c| c as u8).collect(),
        FILE.replace('\n', "\r\n").into(),
        FILE.replace('\n', "\n\n").into(),
        FILE.replace('\n', "\n\t\n").into(),
        FILE.replace('\n', "\n           \n").into(),
        format!("---\nformat: 1\n{FILE}---\n# the end\n").into(),
        FILE.replace("left", "Left")
            .replace("0x", "0X")
            .replace("move", "Move")
            .replace("triple", "TRIPLE")
            .into(),
        FILE.replace("0x2 0x2 0x2", "0x2, 0x2,0x2").replace(".   0x8 0x8", ".\t0x8\t0x8").into(),
        FILE.replace("[0x10, ., .]", "16 . .").into(),
    ];
    let expected = format!("{:?}", parse(FILE).unwrap());
    for (number, bytes) in variants.iter().enumerate() {
        assert_eq!(format!("{:?}", parse(bytes).unwrap()), expected, "variant {number}");
    }
    assert_eq!(parse(FILE).unwrap()[0].check(), Ok(()));
}

#[test]
fn a_near_miss_gets_its_line_column_and_cause() {
    let edits = [
        ("    move", "\tmove"),
        ("before", "befor"),
        ("score", "points"),
        ("cases:", "case:"),
        ("left", "west"),
        ("triple", "tripel"),
        ("0x8 0x8", "0x8 0x16"),
        ("0x8 0x8", "0x8"),
        (".   0x8 0x8", ",,3"),
        ("0x10", "0x16"),
        ("[0x10, ., .]", "[0x10, ., ]"),
        ("[0x10, ., .]", "[0x10, ., ."),
        ("before: |", "before: >"),
        ("20", "-1"),
        ("    move: left\n", ""),
        ("    score: 20\n", "    move: up\n"),
        ("    score: 20\n", "    won: true\n"),
        ("    score: 20\n", "  - name: café\n"),
        ("    score: 20\n", "---\ncases: []\n"),
        ("cases:", "format: 2\ncases:"),
        (FILE, "# nothing\n"),
        (FILE, "cases: []\n"),
        (FILE, "- name: x\n"),
    ];
    let messages = edits.map(|(old, new)| {
        format!("{new:?}\n    {}\n", parse(FILE.replacen(old, new, 1)).unwrap_err())
    });
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn a_case_that_disagrees_with_the_reference_says_how() {
    let wrong = |text: String| parse(text).unwrap()[0].check().unwrap_err().to_string();
    assert!(
        wrong(FILE.replace("0x10", "0x8"))
            .starts_with("moving left gives\n      0x4  0x2  .\n      0x10 .    .\n")
    );
    assert_eq!(wrong(FILE.replace("20", "10")), "the move scores 20, not 10");
    assert_eq!(wrong(FILE.replace("triple", "gap")), "no line along the move shows the rule `gap`");
    assert_eq!(
        wrong("cases: [{name: x, board: 2 4 / 4 2, has_moves_left: yes}]".into()),
        "`has_moves_left` is false, not true"
    );
}

#[test]
fn files_past_the_limits_are_refused_before_they_are_parsed() {
    for (text, limit) in [
        ("[".repeat(1 << 20), "16 levels of nesting"),
        ("[\"]\", &a ".repeat(1000), "16 levels of nesting"),
        ("- ".repeat(1000), "16 levels of nesting"),
        (format!("cases: [\"a\n \", {}", "[".repeat(1000)), "16 levels of nesting"),
        (format!("- name: a\n    'b\n  board: {}", "[".repeat(1000)), "16 levels of nesting"),
        (format!("a: b # c\u{2028}cases: {}", "[".repeat(1000)), "16 levels of nesting"),
        // What follows a syntax error cannot be counted, so there must be little of it.
        (format!("cases: [a]]\nb: {}", "[".repeat(1 << 20)), "my.yaml:1:11: "),
        (format!("cases: [\"a\n\", {}", "[".repeat(1 << 20)), "16 levels of nesting"),
        (format!("- name: |\n    text\n  board: {}", "[".repeat(1000)), "16 levels of nesting"),
        (format!("cases: [{}]", "{},".repeat(250_001)), "250000 cases"),
        (format!("a: &a [2]\ncases: [{}]", "*a, ".repeat(10_001)), "10000 aliases"),
        (format!("cases:\n{}", "- x\n".repeat(250_001)), "250000 cases"),
        (FILE.replace("[0x10, ., .]", &format!("[{}]", "2,".repeat(33))), "at most 32 cells"),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.contains(limit), "{message}");
    }
    let brackets_in_names = (0..50).map(|n| format!("- {{name: 'a[{n}', board: 2 . / . ., won: no}} # [[\n- name: >\n    [{n}, it's\n  won: no\n  board: 2 . / . .\n- name: b [{n} *\n  board: 2 . / . .\n  won: no\n"));
    assert_eq!(
        parse(format!("cases:\n{}", brackets_in_names.collect::<String>())).unwrap().len(),
        150
    );
}

#[test]
fn text_that_only_looks_like_nesting_or_is_loosely_indented_is_read() {
    let continued = |n| format!("- name: case {n} of\n    [2, 4)\n  board: 2 . / . .\n  won: no\n");
    let file = format!("cases:\n{}", (0..20).map(continued).collect::<String>());
    assert_eq!(parse(file).unwrap()[19].name(), "case 19 of [2, 4)");

    let loose = "cases:\n- name: \"a\nb\"\n  won: no\n  board: [\n[2, .],\n[., .]\n]\n";
    assert_eq!(parse(loose).unwrap()[0].name(), "a b");
}

#[test]
fn a_bad_cell_is_found_after_a_row_of_tabs() {
    let file = "cases:\n- name: a\n  won: no\n  board: |\n    2\t\t\n    \t\t\n    \t3\t\n";
    assert!(parse(file).unwrap_err().starts_with("my.yaml:7:6: row 3, column 2: 3 is not"));
}

#[test]
fn a_folder_stands_for_its_visible_yaml_files_in_order() {
    let folder = tempfile::Builder::new().prefix(".cases").tempdir().unwrap();
    for name in ["b.yaml", "a/z.YML", "c.yaml/d.yml", ".git/e.yaml", ".f.yaml", "g.txt"] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, FILE.replace("café", name)).unwrap();
    }
    let cases = Case::load(folder.path()).unwrap();
    assert!(cases.iter().map(Case::name).eq(["a/z.YML", "b.yaml", "c.yaml/d.yml"]));
}

#[test]
fn a_users_cases_are_asked_named_when_they_fail_and_counted_when_skipped() {
    let outside = "  - {name: small, move: up, before: 2 . / . ., after: 2 . / . .}
  - {name: makes 0x800, move: up, before: 1024 . . / 1024 . . / . . ., after: 2048 . . / . . . / . . .}";
    let settings = Settings::exam().sizes(3..=4);
    let with_cases = settings.clone().cases(parse(format!("{FILE}{outside}")).unwrap());
    let report = grade(students::pairs_from_the_far_end, &with_cases);
    assert_eq!(report.boards(), grade(students::correct, &settings).boards() + 1);
    assert_eq!(findings(&report)[0]["cases"], serde_json::json!(["café"]));
    let skipped = json(&report)["skipped"].as_array().unwrap().clone();
    let reasons: Vec<_> = skipped
        .iter()
        .filter(|entry| entry["builtin"] == false)
        .map(|entry| &entry["reason"])
        .collect();
    assert_eq!(
        reasons,
        ["a tile is, or would be, above 0x400", "not of the sizes 3-4 being graded"]
    );
}

#[test]
fn nobody_is_marked_by_a_wrong_case() {
    let settings = Settings::exam().cases(parse(FILE.replace("0x10", "0x8")).unwrap());
    let error =
        tilecheck::grade(tilecheck::from_numbers(students::correct), &settings).unwrap_err();
    assert!(error.to_string().starts_with("my.yaml: the case \"café\" is wrong"), "{error}");
}

#[test]
fn a_list_of_any_depth_is_refused_at_its_limit_and_not_held_to_its_end() {
    for start in ["cases: [", "{cases: [[", "cases:\n- before: [["] {
        let error = parse(format!("{start}{}", "2, ".repeat(300_000))).unwrap_err();
        assert!(error.contains("limit of 250000 cases"), "{error}");
    }
}
