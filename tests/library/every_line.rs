//! 100 means that every line was asked, at the sizes where that can be done.

use crate::{Grid, grade, json, right, students};
use serde_json::json;
use std::collections::HashSet;
use tilecheck::{Direction, Direction::*, Settings};

/// How many different lines are asked at this size in each direction, and the largest tile in them.
fn lines_asked(settings: &Settings, size: usize) -> ([usize; 4], u64) {
    let mut lines: [HashSet<Vec<u64>>; 4] = Default::default();
    let spy = |grid: &mut Grid, way: Direction| {
        let column = |at: usize| grid.iter().map(|row| row[at]).collect();
        let is_across = matches!(way, Left | Right);
        lines[way as usize].extend(if is_across {
            grid.clone()
        } else {
            (0..size).map(column).collect()
        });
        right(grid, way);
    };
    assert!(grade(spy, &settings.clone().sizes([size])).conforms());
    let largest = lines.iter().flatten().flatten().copied().max().unwrap();
    (lines.map(|set| set.len()), largest)
}

#[test]
fn every_legal_line_is_asked_in_every_direction() {
    // Of the lines over b values, two top tiles meet in 2b of length 3, and in 3b² - 1 of length 4.
    let illegal_of_3 = 2 * 12;
    assert_eq!(lines_asked(&Settings::exam(), 3), ([12 * 12 * 12 - illegal_of_3; 4], 0x400));
    assert_eq!(lines_asked(&Settings::exam(), 4), ([12 * 12 * 12 * 12 - 431; 4], 0x400));
    assert_eq!(lines_asked(&Settings::classic(), 4), ([64_769; 4], 32768));
}

#[test]
fn the_report_says_where_every_line_was_asked() {
    let claim = |settings: Settings| json(&grade(right, &settings))["every_line"].take();
    let small = || Settings::exam().sizes(3..=5).max_tile(16);
    assert_eq!(claim(small()), json!({ "sizes": [3, 4], "max_tile": 16 }));
    assert_eq!(claim(small().only("3").only("left"))["sizes"], json!([3]));
    assert_eq!([claim(small().quick()), claim(small().only("pair"))], [json!(null), json!(null)]);
    let text = grade(right, &small()).to_string();
    assert!(text.contains("every possible line at sizes 3-4, with tiles up to 0x10"), "{text}");
}

#[test]
fn one_wrong_entry_in_a_table_of_rows_costs_only_its_mixed_group() {
    let table = |grid: &mut Grid, way| {
        let before = grid.clone();
        right(grid, way);
        for (row, old) in grid.iter_mut().zip(before) {
            if way == Left && old == [8192, 2048, 2048, 512] {
                *row = old;
            }
        }
    };
    let report = grade(table, &Settings::classic());
    assert_eq!(json(&report)["groups"]["failed"], json!(["merge/mixed/left/4"]));
    let finding = &report.findings()[0];
    assert!(finding.condition().unwrap().contains("is `8192 2048 2048 512`"), "{report}");
    assert_eq!(finding.resembles().count(), 0, "{report}");
}

#[test]
fn a_row_that_is_found_by_its_value_fails_at_every_seed_and_size() {
    let by_value = |grid: &mut Grid, way| {
        let mut moved = grid.clone();
        right(&mut moved, way);
        for (number, row) in moved.into_iter().enumerate() {
            let first_alike = grid.iter().position(|other| *other == grid[number]).unwrap();
            grid[if way == Left { first_alike } else { number }] = row;
        }
    };
    for (seed, size) in (0..6).zip([3, 4, 5, 9, 14, 20]) {
        let settings = Settings::exam().quick().sizes([size]).only("left").seed(seed);
        let report = grade(by_value, &settings);
        assert!(report.findings()[0].symptoms().any(|id| id == "other-line-matters"), "{report}");
    }
}

#[test]
fn the_largest_tiles_can_be_merged_without_a_larger_one_being_handed_over() {
    let settings = Settings::classic().sizes([2]).merge_largest();
    assert_eq!(lines_asked(&settings, 2), ([16 * 16; 4], 32768));
    let settings = Settings::classic().quick().merge_largest();
    assert!(grade(students::sixteen_bit_sums, &settings).faults().eq(["tile-cap"]));
}
