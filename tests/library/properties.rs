//! Why the reference deserves trust: it keeps every invariant, and a second move agrees with it.

use proptest::{prelude::*, test_runner::RngSeed};
use tilecheck::{
    Board, Direction, Notation, Settings,
    invariant::{Invariant, Reference},
    strategies::{boards, positions},
};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[test]
fn the_reference_keeps_every_invariant_at_every_size() {
    for size in Board::MIN_SIZE..=Board::MAX_SIZE {
        proptest!(seeded(if size <= 8 { 150 } else { 12 }), |(position in positions(size..=size))| {
            prop_assert_eq!(Invariant::broken(&mut Reference, &position.board, position.direction), []);
        });
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_printed_board_reads_back(board in boards(2..=32)) {
        for notation in [Notation::Hex, Notation::Decimal] {
            prop_assert_eq!(board.to_text(notation).parse(), Ok(board.clone()));
        }
    }

    #[test]
    fn any_position_is_fitted_into_the_exam_before_it_is_asked(position in positions(2..=32)) {
        let strict = tilecheck::from_board(|board, direction| {
            let after = board.shift(direction).board;
            assert!((3..=20).contains(&board.size()) && after.tiles().all(|tile| tile.value() < 0x800));
            after
        });
        tilecheck::assert_move(strict, &Settings::exam(), &position);
    }
}

/// Built on another idea than the reference's: a run of n equal tiles becomes n / 2 doubles, and
/// one single if n is odd.
fn by_runs(line: &[u64]) -> (Vec<u64>, u64) {
    let tiles: Vec<u64> = line.iter().copied().filter(|&cell| cell != 0).collect();
    let (mut after, mut score) = (Vec::new(), 0);
    for run in tiles.chunk_by(|a, b| a == b) {
        after.extend(vec![2 * run[0]; run.len() / 2]);
        after.extend(vec![run[0]; run.len() % 2]);
        score += 2 * run[0] * (run.len() / 2) as u64;
    }
    after.resize(line.len(), 0);
    (after, score)
}

fn agree_on_every_line(values: &[u64], length: usize) {
    let line = |number: usize| {
        (0..length as u32).map(|at| values[number / values.len().pow(at) % values.len()]).collect()
    };
    let count = values.len().pow(length as u32);
    for first in (0..count).step_by(length) {
        let rows: Vec<Vec<u64>> =
            (first..first + length).map(|number| line(number % count)).collect();
        let (expected, scores): (Vec<_>, Vec<_>) = rows.iter().map(|row| by_runs(row)).unzip();
        let moved = Board::from_values(&rows).unwrap().shift(Direction::Left);
        assert_eq!((moved.moved, moved.score), (expected != rows, scores.iter().sum()), "{rows:?}");
        assert_eq!(moved.board.to_values(), expected, "{rows:?}");
    }
}

#[test]
fn a_second_move_agrees_on_every_line_of_three_values_up_to_length_10() {
    (2..=10).for_each(|length| agree_on_every_line(&[0, 2, 4, 8], length));
}

#[test]
fn a_second_move_agrees_on_every_line_of_4_cells_up_to_32768() {
    let values: Vec<u64> = [0].into_iter().chain((0..=15).map(|exponent| 1 << exponent)).collect();
    agree_on_every_line(&values, 4);
}
