//! What grading costs for a Rust candidate. Run it with `cargo bench`.

use divan::{Bencher, black_box, counter::ItemsCount};
use std::path::Path;
use tilecheck::{Board, Candidate, Case, Direction, Settings};

fn main() {
    divan::main();
}

fn reference() -> impl Candidate {
    tilecheck::from_board(|board, direction| board.shift(direction).board)
}

/// Reports the boards graded per second too.
fn grading<C: Candidate>(bencher: Bencher<'_, '_>, candidate: fn() -> C, settings: &Settings) {
    let run = || tilecheck::grade(candidate(), settings).expect("the settings are valid").boards();
    bencher.counter(ItemsCount::new(run())).bench_local(run);
}

#[divan::bench(sample_count = 40)]
fn standard_run(bencher: Bencher<'_, '_>) {
    grading(bencher, reference, &Settings::exam());
}

#[divan::bench(sample_count = 10)]
fn standard_run_with_a_diagnosis(bencher: Bencher<'_, '_>) {
    grading(bencher, || tilecheck::from_board(Board::slide), &Settings::exam());
}

#[divan::bench(sample_count = 5)]
fn exhaustive_4x4(bencher: Bencher<'_, '_>) {
    grading(bencher, reference, &Settings::exam().sizes([4]).exhaustive(9));
}

#[divan::bench]
fn one_4x4_move(bencher: Bencher<'_, '_>) {
    let board: Board = "2 2 4 . / . 8 . 8 / 2 4 2 4 / . . . 2".parse().expect("a board");
    bencher.bench(|| black_box(&board).shift(black_box(Direction::Up)));
}

#[divan::bench(args = [10_000, 100_000], sample_count = 5)]
fn reading_cases(bencher: Bencher<'_, '_>, count: usize) {
    let board = |top| format!("|\n      {top} . .\n{}", "      . . . .\n".repeat(3));
    let (before, after) = (board("2 2"), board("4 ."));
    let cases = (0..count).map(|n| {
        format!("  - name: case {n}\n    move: left\n    before: {before}    after: {after}")
    });
    let text = format!("cases:\n{}", cases.collect::<String>());
    bencher
        .counter(ItemsCount::new(count))
        .bench(|| Case::parse(text.as_bytes(), Path::new("")).expect("valid cases"));
}
