//! Each invariant is broken by some faulty engine, and only where it should be.

use crate::{Grid, board, right, students};
use tilecheck::{
    Board, Direction,
    invariant::{Invariant, Invariant::*, Outcome, Reference, Subject},
};

fn subject(mut engine: impl FnMut(&mut Grid, Direction)) -> impl Subject {
    move |board: &Board, direction| {
        let mut grid = board.to_values();
        engine(&mut grid, direction);
        Some(Outcome::new(grid.concat(), None))
    }
}

#[track_caller]
fn assert_breaks(mut engine: impl Subject, rows: &str, expected: &[Invariant]) {
    assert_eq!(Invariant::broken(&mut Reference, &board(rows), Direction::Left), []);
    assert_eq!(Invariant::broken(&mut engine, &board(rows), Direction::Left), expected);
}

#[test]
fn a_pair_that_is_not_doubled_breaks_tile_sum() {
    assert_breaks(subject(students::forgets_to_double), "2 2 / . .", &[TileSum, Order, TileCount]);
}

#[test]
fn a_tile_that_changes_line_breaks_tile_sum_though_the_board_keeps_its_sum() {
    let swaps_rows = |_: &Board, _| Some(Outcome::new(vec![4, 0, 2, 0], None));
    assert!(!TileSum.holds(&mut { swaps_rows }, &board("2 . / 4 ."), Direction::Left));
}

#[test]
fn doing_nothing_breaks_packed() {
    assert_breaks(subject(|_, _| {}), ". 2 / . .", &[Packed]);
}

#[test]
fn reversing_tiles_breaks_order() {
    assert_breaks(
        subject(students::mirrors_after_sliding),
        "2 4 / . .",
        &[Order, IdempotentSlide, SecondMove],
    );
}

#[test]
fn merging_unequal_tiles_breaks_order() {
    assert_breaks(subject(students::adds_any_neighbours), "2 4 / . .", &[Order, TileCount]);
}

#[test]
fn pairing_from_the_far_end_breaks_wall_first() {
    assert_breaks(subject(students::pairs_from_the_far_end), "2 2 2 / . . . / . . .", &[WallFirst]);
}

#[test]
fn a_chain_of_merges_breaks_tile_count() {
    assert_breaks(
        subject(students::stack_without_flags),
        "2 2 4 / . . . / . . .",
        &[Order, TileCount],
    );
}

#[test]
fn a_wrong_score_breaks_tile_count() {
    let old_value = |board: &Board, way| {
        let moved = board.shift(way);
        Some(Outcome::new(moved.board.to_values().concat(), Some(moved.score / 2)))
    };
    assert_breaks(old_value, "4 4 / . .", &[TileCount]);
}

#[test]
fn moving_one_step_breaks_idempotent_slide_and_second_move() {
    assert_breaks(
        subject(students::single_pass),
        ". . 2 / . . . / . . .",
        &[Packed, IdempotentSlide, SecondMove],
    );
}

#[test]
fn a_gap_after_a_merge_breaks_second_move_but_not_idempotent_slide() {
    assert_breaks(
        subject(students::no_second_compress),
        "2 2 8 / . . . / . . .",
        &[Packed, SecondMove],
    );
}

#[test]
fn a_slide_that_is_not_finished_breaks_idempotent_slide() {
    struct LazySlide;
    impl Subject for LazySlide {
        fn shift(&mut self, board: &Board, direction: Direction) -> Option<Outcome> {
            Reference.shift(board, direction)
        }
        fn slide(&mut self, board: &Board, direction: Direction) -> Option<Board> {
            let mut grid = board.to_values();
            students::single_pass(&mut grid, direction);
            Board::from_values(&grid).ok()
        }
    }
    assert_breaks(LazySlide, ". . 2 / . . . / . . .", &[IdempotentSlide]);
}

#[test]
fn being_wrong_on_any_one_of_the_eight_images_breaks_symmetry() {
    for (image, way) in [
        (". 2 4 / . . . / . . .", Direction::Left),
        (". . . / . . . / . 2 4", Direction::Left),
        ("4 2 . / . . . / . . .", Direction::Right),
        (". . . / . . . / 4 2 .", Direction::Right),
        (". . . / 2 . . / 4 . .", Direction::Up),
        (". . . / . . 2 / . . 4", Direction::Up),
        ("4 . . / 2 . . / . . .", Direction::Down),
        (". . 4 / . . 2 / . . .", Direction::Down),
    ] {
        let mut stuck = subject(|grid, direction| {
            if (board(image).to_values(), way) != (grid.clone(), direction) {
                right(grid, direction);
            }
        });
        assert!(
            !Symmetry.holds(&mut stuck, &board(". 2 4 / . . . / . . ."), Direction::Left),
            "{image}"
        );
    }
}

#[test]
fn a_cap_on_tiles_breaks_doubling() {
    let capped = subject(|grid, direction| {
        right(grid, direction);
        grid.iter_mut().flatten().for_each(|cell| *cell = (*cell).min(8));
    });
    assert_breaks(capped, "4 4 / . .", &[Doubling]);
}

#[test]
fn running_into_the_next_row_breaks_independent_lines() {
    assert!(!IndependentLines.holds(
        &mut subject(students::flat_array),
        &board("2 4 / 4 ."),
        Direction::Left
    ));
}

#[test]
fn flags_that_outlive_a_call_break_repeatable() {
    assert!(!Repeatable.holds(
        &mut subject(students::static_flags()),
        &board("2 2 / . ."),
        Direction::Left
    ));
}

#[test]
fn an_answer_of_another_size_breaks_everything_and_a_declined_board_nothing() {
    assert_breaks(|_: &Board, _| Some(Outcome::new(vec![2], None)), "2 . / . .", Invariant::ALL);
    assert_breaks(|_: &Board, _| None, "2 . / . .", &[]);
}

#[test]
fn invariants_go_by_the_names_in_the_manual() {
    let manual = include_str!("../../docs/rules.md");
    for invariant in Invariant::ALL {
        assert!(manual.contains(&format!("| {invariant} |")), "{invariant}");
    }
}

#[test]
fn the_reference_offers_its_score_and_its_slide_for_checking() {
    let start = board(". 2 / 2 2");
    assert_eq!(
        Reference.shift(&start, Direction::Left),
        Some(Outcome::new(vec![2, 0, 4, 0], Some(4)))
    );
    assert_eq!(Reference.slide(&start, Direction::Left), Some(board("2 . / 2 2")));
}
