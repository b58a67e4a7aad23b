//! The table of marks in `docs/rules.md`, row by row, and what rubrics do to it.

use crate::{Grid, findings, grade, json, quick_classic, quick_exam, right, students::*};
use std::collections::BTreeSet;
use tilecheck::{
    Board, Candidate, Direction,
    Direction::*,
    Error, Profile, Report, Settings, Tile,
    candidate::{Answer, Failure, Offer, Question, Reply},
};

fn marks(report: &Report) -> (f64, Option<f64>, Option<f64>) {
    (report.mark(), report.section_mark("slide"), report.section_mark("merge"))
}

fn merges(board: &Board, way: Direction) -> bool {
    board.shift(way).score > 0
}

/// Right, except that it hangs on the boards that the function picks.
struct Hangs<F>(F);

impl<F: FnMut(&Board, Direction) -> bool> Candidate for Hangs<F> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let Question::Move(board, way) = question else { unreachable!() };
        Ok(if (self.0)(board, way) {
            Err(Failure::hang(""))
        } else {
            Ok(Reply::board(board.shift(way).board))
        })
    }
}

#[test]
fn a_correct_engine_gets_100() {
    let report = grade(correct, &Settings::exam());
    assert_eq!((marks(&report), report.conforms()), ((100.0, Some(70.0), Some(30.0)), true));
}

#[test]
fn sliding_without_merging_gets_exactly_70() {
    assert_eq!(marks(&grade(only_compresses, &Settings::exam())), (70.0, Some(70.0), Some(0.0)));
}

#[test]
fn crashing_or_hanging_only_when_merging_gets_exactly_70() {
    let crashes =
        tilecheck::from_board(
            |board, way| if merges(board, way) { panic!() } else { board.slide(way) },
        );
    assert_eq!(tilecheck::grade(crashes, &quick_exam()).unwrap().mark(), 70.0);
    assert_eq!(tilecheck::grade(Hangs(merges), &quick_exam()).unwrap().mark(), 70.0);
}

#[test]
fn merging_wrongly_keeps_all_70_for_sliding() {
    let through = |grid: &mut Grid, way| searches_the_whole_row(grid, way, false);
    for engine in [
        stack_without_flags,
        through,
        recursive_merge,
        forgets_to_double,
        merges_first,
        no_second_compress,
        flat_array,
    ] {
        let report = grade(engine, &quick_exam().sizes([3, 4, 5, 6, 11, 20]).seed(5));
        assert!(report.section_mark("slide") == Some(70.0) && report.mark() < 100.0, "{report}");
    }
}

#[test]
fn a_merge_that_goes_wrong_only_far_from_the_wall_is_caught_at_each_size_that_has_it() {
    let failed = json(&grade(flags_in_a_byte, &quick_exam().only("no-chain")))["groups"].take();
    let groups =
        (11..=20).flat_map(|size| Direction::ALL.map(|way| format!("merge/no-chain/{way}/{size}")));
    let failed = failed["failed"].as_array().unwrap().iter().map(|id| id.as_str().unwrap().into());
    assert_eq!(BTreeSet::from_iter(failed), BTreeSet::from_iter(groups));
}

#[test]
fn the_table_holds_for_an_engine_that_offers_the_rest_of_the_game() {
    struct Scores(fn(&Board, Direction) -> Board);
    impl Candidate for Scores {
        fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
            let Question::Move(board, way) = question else { unreachable!() };
            let mut reply = Reply::board(self.0(board, way));
            reply.score = board.shift(way).score.try_into().ok();
            Ok(Ok(reply))
        }
    }
    let rows_only =
        |b: &Board, way| if matches!(way, Left | Right) { b.shift(way).board } else { b.clone() };
    let report = tilecheck::grade(Scores(rows_only), &quick_classic()).unwrap();
    assert_eq!((report.mark(), report.section_mark("game")), (50.0, Some(2.3)), "{report}");
    assert_eq!(findings(&report)[0]["cost"], 50.0);
}

#[test]
fn left_and_right_alone_get_exactly_50() {
    let rows_only = |grid: &mut Grid, way| {
        if matches!(way, Left | Right) {
            right(grid, way)
        }
    };
    assert_eq!(marks(&grade(rows_only, &Settings::exam())), (50.0, Some(35.0), Some(15.0)));
}

#[test]
fn doing_nothing_gets_0() {
    for settings in [quick_exam(), quick_classic().sizes(2..=5)] {
        assert_eq!(grade(|_, _| {}, &settings).mark(), 0.0);
    }
}

#[test]
fn being_wrong_at_one_size_loses_that_sizes_share() {
    for size in [3, 20] {
        let report = grade(
            |grid, way| {
                if grid.len() != size {
                    right(grid, way)
                }
            },
            &quick_exam(),
        );
        assert_eq!(report.mark(), 94.4, "17 of 18 sizes");
    }
}

#[test]
fn one_wrong_answer_is_below_100_even_after_rounding() {
    let mut asked = 0;
    let once = |grid: &mut Grid, way| {
        asked += 1;
        right(grid, way);
        grid[0][0] ^= u64::from(asked == 8000) << 12;
    };
    let report = grade(once, &quick_exam());
    assert_eq!((report.mark(), report.conforms()), (99.9, false));
}

#[test]
fn a_hang_forfeits_only_the_rest_of_its_size_section_and_direction() {
    let on_quads = Hangs(|board: &Board, way| {
        board.size() == 9 && way == Up && board.tiles().map(Tile::value).eq([1; 4])
    });
    let report = tilecheck::grade(on_quads, &quick_exam()).unwrap();
    assert_eq!(
        json(&report)["groups"]["failed"],
        serde_json::json!(["merge/quad/up/9", "merge/long-run/up/9", "merge/mixed/up/9"])
    );
}

#[test]
fn after_three_sizes_in_a_row_hang_the_rest_fail_unasked() {
    let mut largest = 0;
    let hangs = Hangs(|board: &Board, way| {
        largest = largest.max(if way == Down { board.size() } else { 0 });
        way == Down && (5..=7).contains(&board.size())
    });
    let report = tilecheck::grade(hangs, &quick_exam()).unwrap();
    assert_eq!((largest, report.mark()), (7, 77.7), "down keeps 2 of its 18 sizes");
    assert!(report.to_string().contains("sizes 8-20 failed unasked"), "{report}");

    let scattered = Hangs(|board: &Board, _| !board.size().is_multiple_of(3));
    assert_eq!(tilecheck::grade(scattered, &quick_exam()).unwrap().mark(), 33.3);
}

#[test]
fn the_same_seed_gives_the_same_report() {
    let report = |seed| grade(flat_array, &quick_exam().sizes(3..=9).seed(seed)).to_json();
    assert_eq!(report(1), report(1));
}

#[test]
fn findings_share_the_lost_marks_between_them() {
    let report = grade(one_loop_for_all_and_no_first_slide, &quick_exam().sizes(4..=4));
    // Of 28 merge groups, 16 fail without a first slide and 4 from the far end; those 4 overlap.
    let costs: Vec<_> =
        findings(&report).iter().map(|finding| finding["cost"].as_f64().unwrap()).collect();
    assert_eq!((report.mark(), costs), (82.9, vec![15.0, 2.1]));
}

fn with_rubric(text: &str) -> Settings {
    quick_exam().rubric(crate::rubric(text))
}

#[test]
fn a_rubric_sets_the_total_the_weights_and_the_sizes() {
    let thirds = with_rubric("total: 10\nsizes: [3, 5-6]\nsections: {slide: 1, merge: 2}");
    assert_eq!(marks(&grade(correct, &thirds)), (10.0, Some(3.33), Some(6.67)));
    assert_eq!(marks(&grade(only_compresses, &thirds)), (3.33, Some(3.33), Some(0.0)));
    assert_eq!(json(&grade(correct, &thirds))["sizes"], serde_json::json!([3, 5, 6]));

    // At size 3 there are six kinds of merge board, and far-pair fails `triple` and `mixed`.
    assert_eq!(
        grade(pairs_from_the_far_end, &with_rubric("sizes: 3\nrules: {triple: 5}")).mark(),
        82.0
    );
    assert!(
        grade(pairs_from_the_far_end, &with_rubric("sizes: 3\nrules: {triple: 0, mixed: 0}"))
            .conforms()
    );
    assert_eq!(
        marks(&grade(only_compresses, &with_rubric("sizes: 3\nsections: {merge: 0}"))),
        (100.0, Some(100.0), None)
    );
}

#[test]
fn the_least_loss_shows_on_any_total() {
    for (total, best) in [(1.0, 0.999), (12.5, 12.49), (7.125, 7.124), (1000.0, 999.9)] {
        let settings = with_rubric(&format!(
            "total: {total}\nsizes: 4\nrules: {{quad: 0.0001, mixed: 0, gap: 0, no-chain: 0}}"
        ));
        assert_eq!(
            (
                grade(correct, &settings).mark(),
                grade(breaks_after_a_merge, &settings.only("quad").only("slide").only("apart"))
                    .mark()
            ),
            (total, best)
        );
    }
}

#[test]
fn only_marks_the_groups_that_match() {
    let settings = || quick_exam().sizes([4, 14]);
    assert!(grade(pairs_from_the_far_end, &settings().only("pair").only("slide")).conforms());
    let report = grade(pairs_from_the_far_end, &settings().only("triple/*/4"));
    assert_eq!(
        (report.mark(), json(&report)["groups"]["failed"].as_array().unwrap().len()),
        (0.0, 4)
    );
    assert!(
        tilecheck::grade(tilecheck::from_numbers(correct), &settings().only("tripel")).is_err()
    );
}

#[test]
fn a_section_cannot_drop_out_because_its_rules_do_not_fit() {
    let settings = with_rubric(
        "sizes: 3\nrules: {pair: 0, gap: 0, apart: 0, no-chain: 0, triple: 0, mixed: 0}",
    );
    let error = tilecheck::grade(tilecheck::from_numbers(correct), &settings).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the rubric gives `merge` marks, but at size 3 all of its rules weigh 0"
    );
}

#[test]
fn only_asks_no_other_boards_and_says_how_many_groups_it_left_out() {
    let (all, some) = (quick_exam().sizes([3]), quick_exam().sizes([3]).only("left"));
    assert_eq!(json(&grade(correct, &all))["warnings"], serde_json::json!([]));
    let report = grade(|grid, way| if way == Left { right(grid, way) } else { panic!() }, &some);
    let warning = "27 groups were left out; the mark is for the others";
    assert_eq!(json(&report)["warnings"], serde_json::json!([warning]));
}

#[test]
fn a_finding_never_shows_a_cost_of_nothing() {
    let settings = with_rubric("sizes: 3\nrules: {triple: 0.0001, mixed: 0}");
    let report = grade(pairs_from_the_far_end, &settings);
    assert_eq!((report.mark(), &findings(&report)[0]["cost"]), (99.9, &0.1.into()));
}

#[test]
fn a_candidate_that_cannot_start_gets_0_in_each_section_of_the_rubric() {
    struct Unbuilt;
    impl Candidate for Unbuilt {
        fn ask(&mut self, _: Question<'_>) -> Result<Answer, Error> {
            unreachable!()
        }
        fn start(&mut self, _: Profile) -> Result<Result<Offer, Failure>, Error> {
            Ok(Err(Failure::crash("no")))
        }
    }
    let report = json(&tilecheck::grade(Unbuilt, &with_rubric("sections: {merge: 0}")).unwrap());
    assert_eq!((&report["status"], &report["mark"]), (&"build-error".into(), &0.0.into()));
    assert_eq!(
        [0, 1].map(|section| report["sections"][section]["max"].as_f64()),
        [Some(100.0), Some(0.0)]
    );
}

#[test]
fn proportional_credit_pays_for_right_boards_and_keeps_the_table() {
    let settings = with_rubric("credit: proportional\nsizes: 3-5");
    let rows_only = |grid: &mut Grid, way| {
        if matches!(way, Left | Right) {
            right(grid, way)
        }
    };
    let crashes_merging = |grid: &mut Grid, way| {
        assert!(!merges(&Board::from_values(grid).unwrap(), way));
        right(grid, way)
    };
    assert_eq!(grade(correct, &settings).mark(), 100.0);
    assert_eq!(grade(only_compresses, &settings).mark(), 70.0);
    assert_eq!(grade(crashes_merging, &settings).mark(), 70.0);
    assert_eq!(tilecheck::grade(Hangs(merges), &settings).unwrap().mark(), 70.0);
    assert_eq!(grade(rows_only, &settings).mark(), 50.0);
    assert_eq!(grade(|_, _| {}, &settings).mark(), 0.0);

    // The first board of most groups has an empty line, and under whole credit ends the group.
    let crashes_on_an_empty_row = |grid: &mut Grid, way| {
        assert!(grid.iter().all(|row| row.iter().any(|&cell| cell != 0)));
        right(grid, way)
    };
    let whole = grade(crashes_on_an_empty_row, &with_rubric("sizes: 3-5")).mark();
    let part = grade(crashes_on_an_empty_row, &settings).mark();
    assert!(whole < 10.0 && (20.0..80.0).contains(&part), "{whole} {part}");
}
