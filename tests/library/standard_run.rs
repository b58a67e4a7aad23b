//! What a run asks.

use crate::{Grid, grade, quick_classic, quick_exam, right, students, tiles};
use std::collections::HashSet;
use tilecheck::{Direction, Direction::*, Settings};

fn questions(settings: &Settings) -> Vec<(Grid, Direction)> {
    let mut asked = Vec::new();
    let spy = |grid: &mut Grid, way| {
        asked.push((grid.clone(), way));
        right(grid, way);
    };
    assert_eq!(grade(spy, settings).boards(), asked.len() as u64);
    asked
}

/// A line of a grid, read from the wall.
fn line(grid: &Grid, way: Direction, number: usize) -> Vec<u64> {
    let cell =
        |at: usize| if matches!(way, Left | Right) { grid[number][at] } else { grid[at][number] };
    let mut line: Vec<_> = (0..grid.len()).map(cell).collect();
    matches!(way, Right | Down).then(|| line.reverse());
    line
}

/// Each line that was asked, with its direction.
fn lines(asked: &[(Grid, Direction)]) -> HashSet<(Vec<u64>, Direction)> {
    let grids = asked.iter();
    grids.flat_map(|(grid, way)| (0..grid.len()).map(|n| (line(grid, *way, n), *way))).collect()
}

fn assert_every_line(lines: &HashSet<(Vec<u64>, Direction)>, length: usize, size: usize) {
    for number in 0..1_usize << (2 * length) {
        let line: Vec<_> = (0..size).map(|at| [0, 1, 2, 4][number >> (2 * at) & 3]).collect();
        assert!(Direction::ALL.iter().all(|&way| lines.contains(&(line.clone(), way))), "{line:?}");
    }
}

#[test]
fn it_asks_every_short_line_and_each_doubling_at_each_size() {
    let asked = questions(&quick_exam());
    assert!(asked.len() >= 5000);
    let lines = lines(&asked);
    (3..=6).for_each(|length| assert_every_line(&lines, length, length));
    for (size, way, exponent) in (3..=20).flat_map(|size| {
        Direction::ALL.into_iter().flat_map(move |way| (0..10).map(move |e| (size, way, e)))
    }) {
        let line = (0..size).map(|at| if at < 2 { 1 << exponent } else { 0 }).collect();
        assert!(lines.contains(&(line, way)), "{size} {way} {exponent}");
    }
    for size in 3..=20 {
        let counts =
            || asked.iter().filter(|(grid, _)| grid.len() == size).map(|(grid, _)| tiles(grid));
        assert_eq!((counts().min(), counts().max()), (Some(0), Some(size * size)));
    }
}

#[test]
fn no_slide_board_ends_one_line_with_the_tile_that_starts_its_neighbour() {
    let mut touching = Vec::new();
    for (grid, way) in questions(&quick_exam().only("slide")) {
        let runs_into = |a, b| {
            let first = line(&grid, way, b).into_iter().find(|&cell| cell != 0);
            line(&grid, way, a).last() == first.as_ref()
        };
        if (1..grid.len()).any(|n| runs_into(n - 1, n) || runs_into(n, n - 1)) {
            touching.push((grid, way));
        }
    }
    assert_eq!(touching, []);
}

#[test]
fn the_classic_game_is_asked_5000_moves_too() {
    assert!(questions(&quick_classic()).len() >= 5000);
}

#[test]
fn exhaustive_raises_the_length_and_a_larger_size_stands_in() {
    assert_every_line(&lines(&questions(&quick_exam().sizes([9]).exhaustive(7))), 7, 9);
}

#[test]
fn a_length_beyond_the_largest_size_runs_on_into_the_next_lines() {
    let asked: HashSet<_> = questions(&quick_exam().sizes([3]).exhaustive(7)).into_iter().collect();
    assert!(asked.len() >= 4 << 14);
    assert!(asked.contains(&(vec![vec![4, 0, 2], vec![1, 1, 4], vec![2, 0, 0]], Left)));
}

#[test]
fn another_seed_asks_other_boards() {
    let settings = quick_exam().sizes([8]);
    assert_ne!(questions(&settings), questions(&settings.clone().seed(1)));
}

#[test]
fn no_board_leaves_the_domain_even_while_shrinking_and_checking_invariants() {
    let settings = [
        (quick_exam(), 1, 0x400),
        (quick_exam().max_tile(8), 1, 8),
        (quick_classic().sizes([2, 5]).max_tile(16), 2, 16),
    ];
    for (settings, smallest, largest) in settings {
        let mut outside = Vec::new();
        let wrong_near_the_top = |grid: &mut Grid, way| {
            let before = grid.clone();
            right(grid, way);
            let mut all = before.iter().chain(grid.iter()).flatten();
            outside.extend(
                all.any(|&cell| cell != 0 && !(smallest..=largest).contains(&cell))
                    .then(|| before.clone()),
            );
            if before.concat().contains(&largest) {
                *grid = before;
                students::single_pass(grid, way);
            }
        };
        assert!(!grade(wrong_near_the_top, &settings).conforms());
        assert_eq!(outside, Vec::<Grid>::new());
    }
}

#[test]
fn the_reference_passes_at_the_edges_of_every_setting() {
    for settings in [
        quick_classic().sizes([2]).max_tile(16),
        quick_classic().sizes([3, 32]).max_tile(1 << 40),
        quick_classic().max_tile(128),
    ] {
        tilecheck::assert_conforms(tilecheck::from_game(tilecheck::Game::new(3)), &settings);
    }
}

#[test]
fn impossible_settings_are_errors() {
    let (exam, classic) = (Settings::exam, Settings::classic);
    for settings in [
        exam().sizes([2]),
        exam().sizes([]),
        exam().max_tile(0x800),
        classic().max_tile(100),
        classic().exhaustive(17),
    ] {
        assert!(matches!(
            tilecheck::grade(tilecheck::from_numbers(right), &settings),
            Err(tilecheck::Error::Settings(_))
        ));
    }
}
