//! What was stored with format 1 must open in every later release. Never edit the files in
//! `tests/compat`; add files for a new format beside them.

use crate::support::*;
use serde_json::Value;
use std::fs;

#[test]
fn a_format_1_case_file_opens() {
    let project = Project::new();
    project
        .file("cases.yaml", include_str!("../compat/cases-1.yaml"))
        .run("cases check cases.yaml")
        .expect(0, "3 cases, all right");
    project
        .run("grade --builtin wrong-win --profile classic --cases cases.yaml")
        .expect(1, "your cases: past the goal");
}

#[test]
fn a_format_1_rubric_and_list_of_known_failures_open() {
    let project = Project::new();
    project
        .file("rubric.yaml", include_str!("../compat/rubric-1.yaml"))
        .file("known.txt", include_str!("../compat/known-failures-1.txt"));
    project
        .run("grade --builtin far-pair --rubric rubric.yaml --known-failures known.txt")
        .expect(0, "16 / 20   slide 12 / 12   merge 4 / 8");
}

#[test]
fn a_format_1_class_result_opens() {
    let project = Project::new();
    let class = "class in --out out --sizes 3";
    let old = include_str!("../compat/result-1.json");
    // Under a name that this release would not give it, it is neither taken nor touched.
    let old_name = format!("out/results/{}.json", "0".repeat(64));
    project.file(&old_name, old).file("in/ann.c", c::correct()).run(class).expect(0, "1 pass");
    assert_eq!(project.read(&old_name), old);

    for stored in fs::read_dir(project.path("out/results")).unwrap() {
        fs::write(stored.unwrap().path(), old).unwrap();
    }
    project.run(class).expect(0, "1 from stored results");
    assert!(project.read("out/marks.csv").contains("ann,fail,95,70,25,far-pair"));
    assert!(project.read("out/feedback/ann.html").contains("class=\"differs\""));

    let old = &serde_json::from_str::<Value>(old).unwrap()["report"];
    let opened: tilecheck::Report = serde_json::from_value(old.clone()).unwrap();
    assert_holds(&serde_json::from_str(&opened.to_json()).unwrap(), old);
}

/// `new` may have more fields.
fn assert_holds(new: &Value, old: &Value) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(key, it)| assert_holds(&new[key], it)),
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{old}");
            items.iter().enumerate().for_each(|(at, it)| assert_holds(&new[at], it));
        }
        _ => assert_eq!(new, old),
    }
}
