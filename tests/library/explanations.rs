//! What a finding says when no known fault fits exactly.

use crate::{Grid, grade, json, quick_classic, quick_exam, right};
use serde_json::json;
use std::path::Path;
use tilecheck::{Case, Direction, Direction::*, Report, Settings};

/// An engine that does this to each line, read from the wall.
pub fn by_line(mut push: impl FnMut(&mut Vec<u64>)) -> impl FnMut(&mut Grid, Direction) {
    move |grid, way| {
        let size = grid.len();
        for number in 0..size {
            let place = |step: usize| match way {
                Left => (number, step),
                Right => (number, size - 1 - step),
                Up => (step, number),
                Down => (size - 1 - step, number),
            };
            let mut line: Vec<_> = (0..size).map(place).map(|(r, c)| grid[r][c]).collect();
            push(&mut line);
            line.resize(size, 0);
            (0..size).map(place).zip(line).for_each(|((r, c), cell)| grid[r][c] = cell);
        }
    }
}

/// Slides and merges. `merge` gives the tiles that a pair of this value becomes.
pub fn push_with(line: &mut Vec<u64>, merge: impl Fn(u64) -> Vec<u64>) {
    line.retain(|&cell| cell != 0);
    let (mut rest, mut result) = (&line[..], Vec::new());
    while let [first, tail @ ..] = rest {
        let is_pair = tail.first() == Some(first);
        result.extend(if is_pair { merge(*first) } else { vec![*first] });
        rest = &tail[usize::from(is_pair)..];
    }
    *line = result;
}

pub fn push(line: &mut Vec<u64>) {
    push_with(line, |tile| vec![2 * tile]);
}

/// Merges each tile into the one before it, even if a merge has just made that one.
pub fn chain(tiles: &mut Vec<u64>) {
    tiles.dedup_by(|next, kept| {
        let is_pair = next == kept;
        *kept <<= u8::from(is_pair);
        is_pair
    });
}

fn exam() -> Settings {
    quick_exam().sizes(3..=6)
}

/// For each finding: its faults, or what it resembles, and its first symptom.
pub fn gist(report: &Report) -> Vec<String> {
    let gist = |finding: &tilecheck::Finding| {
        let likeness = finding.resembles().map(|id| format!("like {id}"));
        let words = finding.faults().map(String::from).chain(likeness);
        words.chain(finding.symptoms().next().map(String::from)).collect::<Vec<_>>().join(", ")
    };
    let mut all: Vec<_> = report.findings().iter().map(gist).collect();
    all.sort();
    all
}

#[track_caller]
fn assert_happens(report: &Report, words: &str) {
    let condition = report.findings()[0].condition();
    assert!(condition.is_some_and(|text| text.starts_with(words)), "{report}");
}

#[test]
fn a_missing_table_entry_is_described_with_its_tile_and_a_board_that_is_right() {
    let table = |tile| if tile == 0x80 { vec![] } else { vec![2 * tile] };
    let report = grade(by_line(|line| push_with(line, table)), &exam());
    insta::assert_snapshot!(report);
}

#[test]
fn a_tile_that_is_not_used_up_appears_whenever_something_merges() {
    let keeps = by_line(|line| push_with(line, |tile| vec![2 * tile, tile]));
    let report = grade(keeps, &quick_classic());
    assert_eq!(report.findings()[0].title(), "a tile appears from nowhere");
    assert_happens(&report, "only when the line has a pair to merge (all ");
}

#[test]
fn conditions_name_the_far_cell_the_size_and_the_other_lines() {
    let drops_the_far_cell = by_line(|line| {
        line.pop();
        push(line)
    });
    let report = grade(drops_the_far_cell, &exam());
    assert_happens(
        &report,
        "only when the cell furthest from the wall in the line holds a tile (all",
    );

    let reverses_long_lines = by_line(|line| {
        let is_long = line.len() >= 5;
        push(line);
        if is_long && line.len() > 1 {
            line.swap(0, 1);
        }
    });
    assert_happens(&grade(reverses_long_lines, &exam()), "only from size 5 (");

    let keeps_its_flag = |grid: &mut Grid, way| {
        let mut has_merged = false;
        by_line(|line| {
            let tiles = line.iter().filter(|&&cell| cell != 0).count();
            push_with(line, |tile| if has_merged { vec![tile, tile] } else { vec![2 * tile] });
            has_merged |= line.len() < tiles;
        })(grid, way)
    };
    let report = grade(keeps_its_flag, &exam());
    let finding = &report.findings()[0];
    assert!(finding.condition().unwrap().contains("when another line has a pair"), "{report}");
    assert!(finding.symptoms().eq(["pair-unmerged", "other-line-matters"]), "{report}");
}

/// Every cell from the top left walks to the wall, whatever the direction, and a cell's flag stays
/// behind when its tile slides on.
fn scans_from_the_top_left(grid: &mut Grid, way: Direction) {
    by_line(|line| {
        let mut merged = vec![false; line.len()];
        let mut order: Vec<_> = (1..line.len()).collect();
        if matches!(way, Right | Down) {
            order.reverse();
        }
        for _ in 0..line.len() {
            for &at in &order {
                if line[at - 1] == 0 {
                    line.swap(at - 1, at);
                } else if line[at - 1] == line[at] && !merged[at - 1] && !merged[at] {
                    (line[at - 1], line[at], merged[at - 1]) = (2 * line[at], 0, true);
                }
            }
        }
    })(grid, way)
}

#[test]
fn two_mistakes_get_a_board_each() {
    let gist = gist(&grade(scans_from_the_top_left, &quick_classic()));
    for symptom in ["merged-twice", "wrong-pair"] {
        assert!(gist.iter().any(|finding| finding.ends_with(symptom)), "{gist:?}");
    }
}

#[test]
fn a_cascade_does_not_hide_a_far_pair() {
    let sweeps = |grid: &mut Grid, way| {
        by_line(|line| {
            for step in 0..12 {
                let at = if matches!(way, Right | Down) { 3 - step % 3 } else { 1 + step % 3 };
                if line[at - 1] == 0 || line[at - 1] == line[at] {
                    (line[at - 1], line[at]) = (line[at - 1] + line[at], 0);
                }
            }
        })(grid, way)
    };
    let report = grade(sweeps, &quick_classic());
    assert_eq!(gist(&report), ["cascade, merged-twice", "far-pair, wrong-pair"], "{report}");
}

#[test]
fn one_mistake_is_not_shown_twice_on_one_board() {
    let chains_until_settled = by_line(|line| {
        line.retain(|&cell| cell != 0);
        for _ in 0..4 {
            chain(line);
        }
    });
    let report = grade(chains_until_settled, &quick_classic());
    assert!(report.findings().len() == 1 && report.faults().any(|id| id == "cascade"), "{report}");
}

#[test]
fn a_near_miss_of_a_model_resembles_it_and_is_not_named() {
    let chains_but_not_64s = by_line(|line| {
        line.retain(|&cell| cell != 0);
        if line.contains(&64) {
            return push(line);
        }
        chain(line);
    });
    let report = grade(chains_but_not_64s, &quick_classic());
    assert_eq!(gist(&report), ["like chain-merge, merged-twice"], "{report}");
    assert!(report.to_string().contains("looks like chain-merge"), "{report}");
}

#[test]
fn a_board_that_comes_back_turned_is_one_finding() {
    let turned = |grid: &mut Grid, way| {
        if matches!(way, Up | Down) {
            grid.reverse();
            grid.iter_mut().for_each(|row| row.reverse());
        }
        right(grid, way);
    };
    let report = grade(turned, &quick_classic());
    assert_eq!(gist(&report), ["turned"], "{report}");
    assert!(report.to_string().contains("after a move down, turned half way round"), "{report}");
}

#[test]
fn a_merge_that_gives_no_value_is_not_called_decimal() {
    let forgets_to_return = tilecheck::from_strings(|grid, way| {
        crate::students::on_strings(grid, way, "", |_| "None".into())
    });
    let report = tilecheck::grade(forgets_to_return, &exam()).unwrap();
    assert_eq!(gist(&report), ["not-a-tile"], "{report}");
}

#[test]
fn a_crash_has_its_condition_and_the_share_of_sliding_that_is_right() {
    let crashes = by_line(|line| {
        assert!(line.iter().any(|&cell| cell != 0));
        push(line)
    });
    let report = grade(crashes, &exam());
    assert_happens(&report, "only when some line is empty (all ");
    let sliding = json(&report)["findings"][0]["sliding"].take();
    assert!(sliding["asked"] == 200 && (40..190).contains(&sliding["right"].as_u64().unwrap()));
}

#[test]
fn each_of_the_users_cases_has_a_verdict_even_after_a_crash() {
    let file = "cases:
      - {name: crashes, move: left, before: 2 2 . / . . . / . . ., after: 4 . . / . . . / . . .}
      - {name: is right, move: left, before: 8 8 . / . . . / . . ., after: 16 . . / . . . / . . .}
      - {name: goes up, move: up, before: 8 . . / . . . / . . ., after: 8 . . / . . . / . . .}";
    let cases = Case::parse(file.as_bytes(), Path::new("mine.yaml")).unwrap();
    let crashes =
        by_line(|line| push_with(line, |tile| vec![2 * tile; (tile / 8).ilog2() as usize + 1]));
    let report = grade(crashes, &quick_exam().sizes([3]).only("left").cases(cases));
    assert_eq!(
        json(&report)["cases"],
        json!([
            { "name": "crashes", "verdict": "failed", "reason": null },
            { "name": "is right", "verdict": "passed", "reason": null },
            { "name": "goes up", "verdict": "not-asked", "reason": "its group is not being graded" },
        ])
    );
    assert!(report.to_string().contains("1 passed, 1 failed (crashes), 1 not asked"), "{report}");
}

#[test]
fn the_header_has_the_sizes_that_were_graded() {
    let text = grade(right, &Settings::exam().quick().only("left/4")).to_string();
    assert!(text.lines().next().unwrap().ends_with("   (size 4)"), "{text}");
}

#[test]
fn panics_at_different_lines_are_different_findings() {
    let first_line = line!() + 2;
    let panics = |grid: &mut Grid, way| {
        assert_ne!(way, Up);
        assert_ne!(way, Down);
        right(grid, way)
    };
    let findings = crate::findings(&grade(panics, &exam()));
    let places: Vec<_> = findings.iter().map(|finding| finding["location"].clone()).collect();
    assert_eq!(places, [0, 1].map(|n| json!({ "file": file!(), "line": first_line + n })));
}

#[test]
fn a_tile_that_never_slides_is_not_said_to_move_one_step() {
    let merges_in_place = by_line(|line| {
        for at in 1..line.len() {
            if line[at - 1] == line[at] {
                (line[at - 1], line[at]) = (2 * line[at], 0);
            }
        }
    });
    let report = grade(merges_in_place, &quick_classic());
    assert_eq!(report.faults().count(), 0, "{report}");
    assert_eq!(report.findings()[0].symptoms().next(), Some("gap-left"), "{report}");
}

#[test]
fn a_named_fault_is_shown_on_a_board_that_shows_what_its_name_says() {
    let walks_from_the_far_end = by_line(|line| {
        for mut at in (1..line.len()).rev() {
            while at > 0 && line[at - 1] == 0 {
                line.swap(at - 1, at);
                at -= 1;
            }
            if at > 0 && line[at - 1] == line[at] {
                (line[at - 1], line[at]) = (2 * line[at], 0);
            }
        }
    });
    let report = grade(walks_from_the_far_end, &quick_classic());
    assert_eq!(gist(&report), ["incomplete-slide, gap-left"], "{report}");
}
