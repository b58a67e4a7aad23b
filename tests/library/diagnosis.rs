use crate::{
    Grid, board, findings, grade, quick_classic, quick_exam, right, students::*, tiles, witness,
};
use serde_json::json;
use tilecheck::{
    Candidate, Direction,
    Direction::*,
    Error, Position, Report, Settings,
    candidate::{Answer, Question},
};

type Engine = fn(&mut Grid, Direction);

fn exam() -> Settings {
    quick_exam().sizes(3..=8)
}

#[track_caller]
fn assert_named(report: &Report, faults: &[&str]) {
    let mut named: Vec<_> = report.faults().collect();
    named.sort_unstable();
    assert_eq!((named, findings(report).len()), (faults.to_vec(), faults.len()), "{report}");
}

#[test]
fn engines_written_apart_from_the_models_are_named_with_at_most_four_tiles() {
    let engines: [(Engine, &str); 25] = [
        (works_on_a_copy, "no-move"),
        (up_is_down, "swapped-directions"),
        (rows_are_columns, "swapped-directions"),
        (never_mirrors_back, "swapped-directions"),
        (never_transposes_back, "swapped-directions"),
        (turns_back_the_wrong_way, "swapped-directions"),
        (single_pass, "one-step"),
        (erases_blanks_and_then_partners, "incomplete-slide"),
        (two_passes_before_merging, "no-gap-merge"),
        (erases_while_iterating, "incomplete-slide"),
        (three_bubble_passes, "incomplete-slide"),
        (mirrors_after_sliding, "reversed-order"),
        (loops_to_four, "fixed-size"),
        (flat_array, "row-wrap"),
        (only_compresses, "no-merge"),
        (stack_without_flags, "chain-merge"),
        (while_something_changed, "cascade"),
        (recursive_merge, "cascade"),
        (pairs_from_the_far_end, "far-pair"),
        (breaks_after_a_merge, "one-merge"),
        (merges_first, "no-gap-merge"),
        (no_second_compress, "gap-after-merge"),
        (|grid, way| searches_the_whole_row(grid, way, true), "merge-through"),
        (adds_any_neighbours, "merge-unequal"),
        (forgets_to_double, "no-double"),
    ];
    let mut right_at_size_4 = Vec::new();
    for (engine, fault) in engines {
        let report = grade(engine, &exam());
        assert_named(&report, &[fault]);
        assert!(witness(&findings(&report)[0]).1 <= 4, "{report}");
        let report = grade(engine, &quick_classic());
        if report.conforms() {
            right_at_size_4.push(fault);
        } else {
            assert_named(&report, &[fault]);
        }
    }
    // On a line of 4, two passes bring a pair together, three slide it, and a loop to 4 covers it.
    assert_eq!(right_at_size_4, ["no-gap-merge", "incomplete-slide", "fixed-size"]);
}

#[test]
fn a_cap_shows_only_once_the_largest_tile_is_raised() {
    assert!(grade(sixteen_bits, &quick_classic()).conforms());
    for engine in [sixteen_bits, sixteen_bit_sums] {
        assert_named(&grade(engine, &quick_classic().max_tile(65536)), &["tile-cap"]);
    }
}

#[test]
fn a_tile_that_overflows_into_the_sign_is_a_cap_but_other_negative_tiles_are_not() {
    let faults = |negated: fn(i64) -> bool| {
        let signed = tilecheck::from_numbers(|grid: &mut Vec<Vec<i64>>, way| {
            let mut plain: Grid =
                grid.iter().map(|row| row.iter().map(|&n| n as u64).collect()).collect();
            right(&mut plain, way);
            for (cell, n) in grid.iter_mut().flatten().zip(plain.concat()) {
                *cell = if negated(n as i64) { -(n as i64) } else { n as i64 };
            }
        });
        let report = tilecheck::grade(signed, &quick_classic()).unwrap();
        report.faults().map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(faults(|n| n > i16::MAX.into()), ["tile-cap"]);
    assert_eq!(faults(|n| n == 64), [""; 0]);
}

#[test]
fn wrong_text_is_named_and_reaches_the_report_as_written() {
    type Spell = fn(u64) -> String;
    let cases: [(&str, Spell, &str, &str); 7] = [
        ("", |n| format!("0X{n:x}"), "bad-spelling", "0X2"),
        ("", |n| format!("{n}"), "bad-spelling", "2"),
        ("", |n| format!("0x{n:02x}"), "bad-spelling", "0x02"),
        ("0x0", |n| format!("{n:#x}"), "bad-spelling", "0x0"),
        ("", |n| format!("0x{n}"), "hex-as-decimal", "0x16"),
        (
            "",
            |n| format!("0x{}", if n > 16 { format!("{:x}", n / 2) } else { n.to_string() }),
            "hex-as-decimal",
            "0x16",
        ),
        (
            "",
            |n| format!("0x{}", format!("{:x}", n / 2).parse::<u64>().unwrap() * 2),
            "hex-as-decimal",
            "0x16",
        ),
    ];
    for (blank, spell, fault, written) in cases {
        let candidate = tilecheck::from_strings(|grid, way| on_strings(grid, way, blank, spell));
        let report = tilecheck::grade(candidate, &exam()).unwrap();
        assert_named(&report, &[fault]);
        assert_eq!(findings(&report)[0]["actual"][0][0], written, "{report}");
    }
}

#[test]
fn a_fault_is_claimed_only_for_the_directions_and_sizes_that_have_it() {
    let report = grade(
        |grid, way| {
            if way == Down && (5..7).contains(&grid.len()) {
                stack_without_flags(grid, way)
            } else {
                right(grid, way)
            }
        },
        &exam(),
    );
    assert_named(&report, &["chain-merge"]);
    assert_eq!(findings(&report)[0]["scope"], json!([{ "directions": ["down"], "sizes": [5, 6] }]));
    assert_eq!(witness(&findings(&report)[0]), (5, 3));
}

#[test]
fn two_faults_at_once_get_a_finding_each_the_costlier_first() {
    let report = grade(one_loop_for_all_and_no_first_slide, &exam());
    assert!(report.faults().eq(["no-gap-merge", "far-pair"]), "{report}");
    let directions: Vec<_> =
        findings(&report).iter().map(|finding| finding["scope"][0]["directions"].clone()).collect();
    assert_eq!(directions, [json!(["left", "right", "up", "down"]), json!(["right", "down"])]);

    assert_named(
        &grade(|grid, way| searches_the_whole_row(grid, way, false), &exam()),
        &["chain-merge", "merge-through"],
    );
    let by_direction = |grid: &mut Grid, way| {
        if way == Up { only_compresses(grid, way) } else { breaks_after_a_merge(grid, way) }
    };
    assert_named(&grade(by_direction, &exam()), &["no-merge", "one-merge"]);
}

#[test]
fn a_fault_that_fits_no_model_gets_no_name_but_its_invariants() {
    let triples = |grid: &mut Grid, way| {
        let before = grid.concat();
        right(grid, way);
        grid.iter_mut()
            .flatten()
            .filter(|cell| **cell == 64 && !before.contains(&64))
            .for_each(|cell| *cell = 96);
    };
    let found = findings(&grade(triples, &exam()));
    assert_eq!((found.len(), &found[0]["faults"], witness(&found[0])), (1, &json!([]), (3, 2)));
    assert_eq!(found[0]["invariants"], json!(["tile sum", "order", "tile count", "doubling"]));
}

#[test]
fn an_unknown_fault_that_looks_like_a_known_one_on_small_boards_gets_no_name() {
    // Merges into the first cell only. At size 3 that is nearly no-merge, and at 4 nearly one-merge.
    let first_cell_only = |grid: &mut Grid, way| {
        if grid.len() == 3 {
            return only_compresses(grid, way);
        }
        let before = grid.concat();
        right(grid, way);
        if before.iter().filter(|&&cell| cell == 2).count() == 3 {
            grid[0][0] = 0;
        }
    };
    let report = grade(first_cell_only, &exam());
    assert!(!report.conforms() && report.faults().count() == 0, "{report}");
}

#[test]
fn a_known_fault_is_still_named_beside_an_unknown_one() {
    let both = |grid: &mut Grid, way| {
        pairs_from_the_far_end(grid, way);
        if grid.len() == 7 {
            grid[3][3] = 0;
        }
    };
    let report = grade(both, &exam());
    assert!(report.faults().eq(["far-pair"]) && findings(&report).len() == 2, "{report}");
}

#[test]
fn a_fault_of_crowded_6_by_6_boards_is_caught_with_any_seed_and_shrunk_to_its_edge() {
    for seed in 0..4 {
        let drops_a_tile = |grid: &mut Grid, way| {
            let crowded = grid.len() == 6 && tiles(grid) >= 28;
            right(grid, way);
            grid.iter_mut()
                .flatten()
                .filter(|cell| crowded && **cell != 0)
                .take(1)
                .for_each(|cell| *cell = 0);
        };
        let found = findings(&grade(drops_a_tile, &quick_exam().seed(seed)));
        assert_eq!(
            (found.len(), &found[0]["faults"], witness(&found[0])),
            (1, &json!([]), (6, 28))
        );
    }
}

#[test]
fn flags_kept_between_calls_are_named_and_not_taken_for_no_merge() {
    assert_named(&grade(static_flags(), &exam()), &["stale-state"]);
}

#[test]
fn answers_that_change_at_random_get_no_name() {
    let mut state = 1_u64;
    let moody = |grid: &mut Grid, way| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        if state >> 63 == 0 { only_compresses(grid, way) } else { right(grid, way) }
    };
    let found = findings(&grade(moody, &exam()));
    assert_eq!(
        (found.len(), &found[0]["faults"], &found[0]["invariants"]),
        (1, &json!([]), &json!(["repeatable"]))
    );
}

#[test]
fn a_wrong_answer_that_repeats_by_chance_gets_no_name() {
    /// Fails to merge in its first few fresh starts, and in none after them.
    struct Unlucky {
        restarts: usize,
    }
    impl Candidate for Unlucky {
        fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
            let engine: Engine = if self.restarts < 4 { only_compresses } else { right };
            tilecheck::from_numbers(engine).ask(question)
        }

        fn restart(&mut self) -> bool {
            self.restarts += 1;
            true
        }
    }
    let found = findings(&tilecheck::grade(Unlucky { restarts: 0 }, &exam()).unwrap());
    assert_eq!(
        (found.len(), &found[0]["faults"], &found[0]["invariants"]),
        (1, &json!([]), &json!(["repeatable"]))
    );
}

#[test]
fn a_panic_is_a_verdict_and_is_shrunk() {
    let panics = |grid: &mut Grid, way| {
        assert!(tiles(grid) < 11, "too many tiles");
        right(grid, way);
    };
    let found = findings(&grade(panics, &exam()));
    assert_eq!(
        (found.len(), &found[0]["failure"], witness(&found[0])),
        (1, &json!("panic"), (4, 11))
    );
    assert!(found[0]["detail"].as_str().unwrap().contains("too many tiles"));
}

#[test]
fn a_ragged_answer_reaches_the_report() {
    let ragged = |grid: &mut Grid, way| {
        right(grid, way);
        grid[0].retain(|&cell| cell != 0);
    };
    let report = grade(ragged, &quick_classic());
    assert_eq!(findings(&report)[0]["actual"][0], json!([]));
    assert!(report.to_string().contains("of lengths [0, 4, 4, 4]"), "{report}");
}

#[test]
#[should_panic(expected = "chain-merge: a tile made by a merge merges again")]
fn a_failed_assertion_prints_the_report() {
    tilecheck::assert_conforms(tilecheck::from_numbers(stack_without_flags), &exam());
}

#[test]
#[should_panic(expected = "two equal tiles meet, but do not merge")]
fn one_failing_position_is_reported_even_if_the_standard_run_misses_it() {
    let rare = board("2 4 8 16 / . 32 64 128 / 256 . 512 1024 / 2 . . 2");
    let values = rare.to_values();
    let engine = tilecheck::from_numbers(|grid, way| {
        if *grid != values {
            right(grid, way)
        }
    });
    tilecheck::assert_move(engine, &quick_classic(), &Position { board: rare, direction: Left });
}

#[test]
fn a_bound_that_follows_the_size_is_not_a_fixed_size() {
    let skips_the_last_row = |grid: &mut Grid, way| {
        let last = grid[grid.len() - 1].clone();
        right(grid, way);
        if matches!(way, Left | Right) {
            *grid.last_mut().unwrap() = last;
        }
    };
    let report = grade(skips_the_last_row, &quick_exam().sizes(3..=6));
    assert!(!report.conforms() && report.faults().count() == 0, "{report}");
}

#[test]
fn a_misspelt_blank_that_gets_in_the_way_is_one_fault() {
    let leaves_a_space = tilecheck::from_strings(|grid, way| {
        assert_eq!(way, Left);
        for row in grid {
            row.sort_by_key(String::is_empty);
            for i in 1..row.len() {
                if row[i].starts_with("0x") && row[i] == row[i - 1] {
                    row[i - 1] =
                        format!("{:#x}", 2 * u64::from_str_radix(&row[i][2..], 16).unwrap());
                    row[i] = " ".into();
                }
            }
            row.sort_by_key(String::is_empty);
        }
    });
    assert_named(
        &tilecheck::grade(leaves_a_space, &exam().only("left")).unwrap(),
        &["bad-spelling"],
    );
}
