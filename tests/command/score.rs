//! `cases score`.

use crate::support::*;
use serde_json::{Value, json};

const TRIPLE: &str = "cases:
  - name: three in a row
    move: left
    before: 2 2 2 . / . . . . / . . . . / . . . .
    after: 4 2 . . / . . . . / . . . . / . . . .
";

fn lists(score: &Value, list: &str, fault: &str) -> bool {
    score[list].as_array().unwrap().contains(&json!(fault))
}

#[test]
fn the_built_in_cases_catch_every_fault_that_can_show() {
    let project = Project::new();
    project.run("cases export all");
    for options in ["", "all", "--profile classic", "all --profile classic"] {
        let run = project.run(&format!("cases score {options} --format json"));
        let score = run.expect(0, "\"missed\": []").json();
        assert!(
            lists(&score, "caught", "stale-state") && lists(&score, "out_of_reach", "tile-cap")
        );
        assert_eq!(lists(&score, "caught", "wrong-win"), options.contains("classic"));
    }
    let score = project.run("cases score --profile classic --max-tile 65536 --format json").json();
    assert!(lists(&score, "caught", "tile-cap"));
}

#[test]
fn adding_the_suggested_cases_leaves_nothing_missed() {
    let project = Project::new();
    project.file("mine.yaml", TRIPLE);
    let score = project.run("cases score mine.yaml --profile classic --format json").json();
    assert_eq!(score["caught_by"]["far-pair"], "three in a row");
    // The case gives no score, so a wrong one gets past it.
    assert!(lists(&score, "missed", "wrong-score") && lists(&score, "missed", "chain-merge"));

    let run = project.run("cases score mine.yaml --profile classic");
    let text = &run.expect(1, "missed chain-merge: ").out;
    let missed = text.lines().skip_while(|line| !line.starts_with("missed"));
    let entries: Vec<_> = missed.filter(|line| line.starts_with("  ")).collect();
    project.file("mine.yaml", format!("{TRIPLE}{}", entries.join("\n")));
    project.run("cases score mine.yaml --profile classic").expect(0, "caught");
}

#[test]
fn a_wrong_case_is_an_error_and_one_outside_the_profile_earns_nothing() {
    let project = Project::new();
    project.file("wrong.yaml", TRIPLE.replace("4 2 . .", "2 4 . ."));
    project.run("cases score wrong.yaml").expect(2, "the case \"three in a row\" is wrong");
    project.file("big.yaml", TRIPLE.replace("2 2 2", "2048 2048 2").replace("4 2 .", "4096 2 ."));
    project.run("cases score big.yaml").expect(1, "0 of ").expect(1, "skipped: 1 case: a tile is");
}
