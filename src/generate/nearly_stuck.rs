//! Full boards with a single pair, or a single blank. Code that first tests for a stuck board, and
//! overlooks a place, goes wrong on nothing else.

use super::lines;
use crate::{
    engine::{Board, Direction, Line},
    spec::{Domain, Section},
};

/// Up to this size every place is asked. Above it, the corners, the edges and the middle are.
const LARGEST_SIZE_WITH_EVERY_PLACE: usize = 8;
/// So many different tiles fit in both profiles without winning the usual game.
const MOST_VALUES: usize = 10;

/// Boards of both sections, on each of which something moves in this direction.
pub(super) fn boards(domain: &Domain, size: usize, direction: Direction) -> Vec<Board> {
    let values = domain.values_below_goal().min(MOST_VALUES);
    let mut boards = Vec::new();
    for number in places(size, size - 1) {
        for step in places(size, size - 2) {
            // The pair is of the smallest tile, and nothing else is.
            let mut with_pair = stuck(domain, size, 1..values, 2);
            with_pair[number][step..=step + 1].fill(Some(domain.smallest));
            boards.push(lines::pack(size, direction, &with_pair));
            boards.push(with_blank(domain, size, direction, values, (number, step)));
        }
    }
    boards
}

fn places(size: usize, last: usize) -> Vec<usize> {
    if size <= LARGEST_SIZE_WITH_EVERY_PLACE {
        (0..=last).collect()
    } else {
        vec![0, last / 2, last]
    }
}

/// Lines that cycle through these tiles, each `shift` further on than the one before.
fn stuck(domain: &Domain, size: usize, steps: std::ops::Range<usize>, shift: usize) -> Vec<Line> {
    let tile = |at: usize| Some(domain.tile(steps.start + at % steps.len()));
    (0..size).map(|number| (0..size).map(|at| tile(at + shift * number)).collect()).collect()
}

/// It counts for sliding where there are tiles enough, and then no two lines may `touch`.
fn with_blank(
    domain: &Domain,
    size: usize,
    direction: Direction,
    values: usize,
    (number, step): (usize, usize),
) -> Board {
    let make = |values, shift| {
        let mut all = stuck(domain, size, 0..values, shift);
        all[number][step] = None;
        all
    };
    for shift in 2..values {
        let all = make(values, shift);
        let board = lines::pack(size, direction, &all);
        let touches = all.windows(2).any(|pair| lines::touch(size, &pair[0], &pair[1]));
        if !touches || Section::of_board(&board, direction) == Section::Merge {
            return board;
        }
    }
    lines::pack(size, direction, &make(2, 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Tile, spec::Profile};

    #[test]
    fn each_board_moves_in_one_line_and_may_be_asked() {
        for largest in [4, 15] {
            let sizes: Vec<_> = (2..=12).collect();
            let largest = Tile::from_exponent(largest);
            let domain = Domain { sizes: sizes.clone(), largest, ..Domain::of(Profile::Classic) };
            for (size, way) in sizes.into_iter().zip(Direction::ALL.into_iter().cycle()) {
                for board in boards(&domain, size, way) {
                    let after = board.shift(way).board;
                    let changed = board.lines(way).zip(after.lines(way)).filter(|(a, b)| a != b);
                    assert_eq!(changed.count(), 1, "{way}\n{board}");
                    assert!(board.blanks().count() <= 1 && domain.admits(&board, Some(way)));
                }
            }
        }
    }
}
