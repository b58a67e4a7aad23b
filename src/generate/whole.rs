//! Whole boards: sparse, crowded, free of merges, and taken from play.

use super::lines;
use crate::{
    engine::{Board, Direction, Line, Random, spawn},
    spec::Domain,
};

/// How full a board may be, in percent.
const FILLS: [usize; 6] = [15, 50, 70, 85, 95, 100];

/// A board on which no line along the move holds a value twice. `fill` is a percentage.
pub(crate) fn merge_free(
    domain: &Domain,
    size: usize,
    way: Direction,
    fill: usize,
    random: &mut Random,
) -> Board {
    let mut all = Vec::<Line>::new();
    while all.len() < size {
        let tiles = (0..size).map(|_| usize::from(random.percent(fill))).sum();
        let line = lines::distinct(domain, tiles, size, random);
        if !all.last().is_some_and(|last| lines::touch(size, last, &line)) {
            all.push(line);
        }
    }
    lines::pack(size, way, &all)
}

/// A board of tiles from a narrow or a wide range of values, often in long runs.
pub(crate) fn scattered(
    domain: &Domain,
    size: usize,
    way: Direction,
    fill: usize,
    random: &mut Random,
) -> Board {
    let width = random.pick(&[2, 3, 4, domain.values()]);
    let lowest = random.below(domain.values() - width + 1);
    let repeats = random.pick(&[0, 0, 30, 70]);
    let mut board = Board::blank(size);
    let mut steps = lowest;
    for number in 0..size {
        let line = (0..size).map(|_| {
            if !random.percent(repeats) {
                steps = lowest + random.below(width);
            }
            if random.percent(fill) { Some(domain.tile(steps)) } else { None }
        });
        board.set_line(way, number, &line.collect::<Line>());
    }
    domain.fit(&board, way)
}

/// The position after some random moves. A large board takes too long to fill from nothing, so
/// play starts on one that already holds small tiles.
pub(crate) fn played(domain: &Domain, size: usize, way: Direction, random: &mut Random) -> Board {
    let fill = random.between(30, 95);
    let mut board = Board::from_fn(size, |_, _| {
        let steps = random.below(domain.values() - 1).min(random.below(size + 3));
        if random.percent(fill) { Some(domain.tile(steps)) } else { None }
    });
    for _ in 0..random.between(2, 8) {
        let result = board.shift(random.pick(&Direction::ALL));
        board = result.board;
        if result.moved && spawn(&mut board, domain.smallest, random).is_err() {
            break;
        }
    }
    domain.fit(&board, way)
}

/// Any of the kinds above.
pub(crate) fn any(domain: &Domain, size: usize, way: Direction, random: &mut Random) -> Board {
    let fill = random.pick(&FILLS);
    match random.below(6) {
        0 => merge_free(domain, size, way, fill, random),
        1 | 2 => played(domain, size, way, random),
        _ => scattered(domain, size, way, fill, random),
    }
}

/// A random board that counts for this kind of group.
#[cfg(feature = "cli")]
pub(crate) fn of_kind(
    domain: &Domain,
    kind: crate::spec::Kind,
    size: usize,
    way: Direction,
    random: &mut Random,
) -> Board {
    use crate::spec::{Kind, Section};
    match kind {
        Kind::Mixed(Section::Slide) => {
            let fill = random.pick(&FILLS);
            merge_free(domain, size, way, fill, random)
        }
        Kind::Mixed(section) => loop {
            let board = any(domain, size, way, random);
            if Section::of_board(&board, way) == section {
                return board;
            }
        },
        Kind::Rule(rule) => {
            let mut queued = Vec::new();
            for _ in 0..random.between(1, size) {
                let line = lines::random(domain, rule, size, random);
                lines::queue(&mut queued, line, rule.section(), size);
            }
            queued.truncate(size);
            let board = lines::pack(size, way, &queued);
            // A rule's own lines merge only small tiles. A hunt tries the large ones too.
            let top = board.tiles().max().unwrap_or(domain.smallest).exponent();
            let room = domain.largest.exponent().saturating_sub(top + 1);
            let raised = random.between(0, room.into()) as u8;
            board.map_tiles(|tile| crate::engine::Tile::from_exponent(tile.exponent() + raised))
        }
    }
}
