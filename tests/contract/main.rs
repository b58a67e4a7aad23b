//! Runs one table of behaviours in every language, as a file and in a class, with the flags that
//! users get. Where a toolchain is missing its rows are ignored; under CI that is a failure.

#[path = "../support/mod.rs"]
mod support;
mod table;

use libtest_mimic::{Arguments, Completion, Trial};
use serde_json::Value;
use std::{collections::BTreeSet, env, fs};
use support::Project;
use table::{Row, TABLE, Verdict};

/// The extension, the program that it needs, and its helpers followed by sections of `== name`.
const LANGUAGES: [(&str, &str, &str); 7] = [
    ("java", "javac", include_str!("engines/engine.java.txt")),
    ("go", "go", include_str!("engines/engine.go.txt")),
    ("rs", "rustc", include_str!("engines/engine.rs.txt")),
    ("cpp", "c++", include_str!("engines/engine.cpp.txt")),
    ("c", "cc", include_str!("engines/engine.c.txt")),
    ("py", "python3", include_str!("engines/engine.py.txt")),
    ("js", "node", include_str!("engines/engine.js.txt")),
];
const MOVES: [&str; 2] = ["slide", "merge"];
const OPTIONS: &str = "--profile classic --quick";

fn main() {
    let mut trials = Vec::new();
    for (extension, tool, engine) in LANGUAGES {
        for row in TABLE.iter().filter(|row| !row.not_in.contains(&extension)) {
            trials.push(Trial::ignorable_test(format!("{extension}::{}", row.name), move || {
                if which::which(tool).is_err() && env::var_os("CI").is_none() {
                    return Ok(Completion::ignored_with(format!("it needs {tool}")));
                }
                try_row(row, &format!("in/ann/engine.{extension}"), &source(engine, row));
                Ok(Completion::Completed)
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn source(engine: &str, row: &Row) -> String {
    let sections: Vec<_> = engine.split("\n== ").collect();
    let section =
        |name: &str| sections.iter().find_map(|it| it.strip_prefix(name)?.strip_prefix('\n'));
    let mut parts = vec![sections[0]];
    parts.extend(row.sections.iter().map(|name| section(name).expect(name)));
    parts.extend(row.declares.and(section("declaration")));
    parts.extend(section("end"));

    let (key, value) = row.declares.unwrap_or_default();
    let rust_type = match value.parse::<f64>() {
        Ok(number) if number < 1.0 => "f64",
        Ok(_) => "u64",
        Err(_) => "bool",
    };
    (parts.join("\n") + "\n")
        .replace("FAULT", if row.is_faulty { "1" } else { "0" })
        .replace("WINNING", &row.winning.to_string())
        .replace("KEY", key)
        .replace("CAPITALS", &key.to_uppercase())
        .replace("RUST_TYPE", rust_type)
        .replace("PYTHON_VALUE", &value.replace("true", "True"))
        .replace("VALUE", value)
}

fn try_row(row: &Row, file: &str, source: &str) {
    let project = Project::new();
    // Each group that hangs takes its time, and one shows the verdict.
    let only = if let Verdict::Breaks(_) = row.verdict { "--only slide/slide/left" } else { "" };
    let alone =
        project.file(file, source).run(&format!("grade {file} {OPTIONS} {only} --format json"));
    assert_verdict(&alone.json(), row.verdict);
    assert_eq!(alone.code, i32::from(!matches!(row.verdict, Verdict::Passes(_))));

    // A class is marked on the checks that its rubric lists.
    let report = alone.json();
    let mut made = &groups(&report, "passed") | &groups(&report, "failed");
    if let Some(Verdict::FailsChecks(checks)) = row.in_a_class {
        made.extend(checks);
    }
    let checks = made.iter().filter(|it| !MOVES.contains(it)).map(|it| format!("{it}: 1"));
    project.file("rubric.yaml", format!("checks: {{{}}}", Vec::from_iter(checks).join(", ")));
    project
        .run(&format!("class in --out out --rubric rubric.yaml {OPTIONS} {only}"))
        .expect(0, "1 submission");
    if let Verdict::NotGraded(why) = row.verdict {
        assert!(project.read("out/marks.csv").contains(&format!("ann,{why},")));
        return;
    }
    let stored = fs::read_dir(project.path("out/results")).unwrap().next().unwrap().unwrap().path();
    let stored: Value = serde_json::from_slice(&fs::read(stored).unwrap()).unwrap();
    assert_verdict(&stored["report"], row.in_a_class.unwrap_or(row.verdict));
}

/// A group of the game is `game/CHECK/SIZE`, and a move's starts with its section.
fn groups<'a>(report: &'a Value, list: &str) -> BTreeSet<&'a str> {
    let names = report["groups"][list].as_array().unwrap().iter().flat_map(Value::as_str);
    names.flat_map(|it| it.trim_start_matches("game/").split('/').next()).collect()
}

fn assert_verdict(report: &Value, verdict: Verdict) {
    let (passed, failed) = (groups(report, "passed"), groups(report, "failed"));
    let is_met = match verdict {
        Verdict::Passes(checks) => {
            let made = passed.iter().filter(|it| !MOVES.contains(it));
            report["mark"] == 100.0
                && report["status"] == "pass"
                && checks.iter().all(|it| passed.contains(it))
                && (!checks.is_empty() || made.count() == 0)
        }
        Verdict::FailsChecks(checks) => failed == BTreeSet::from_iter(checks.iter().copied()),
        Verdict::Breaks(kinds) => {
            report["mark"] == 0.0 && kinds.iter().any(|it| report["findings"][0]["failure"] == *it)
        }
        Verdict::MovesWrongly => failed.contains("slide") && failed.contains("merge"),
        Verdict::DoesNotBuild => {
            report["status"] == "build-error" && report["not_graded"].is_null()
        }
        Verdict::NotGraded(why) => report["status"] == "build-error" && report["not_graded"] == why,
    };
    let [status, messages, warnings] =
        ["status", "build_messages", "warnings"].map(|key| &report[key]);
    let first = ["failure", "title", "detail"].map(|key| report["findings"][0][key].to_string());
    assert!(
        is_met,
        "expected {verdict:?}, got {status}: passed {passed:?}, failed {failed:?}\n{first:?}\n{messages}\n{warnings}"
    );
}
