//! Boards for the checks outside the move: full or nearly so, won or nearly so, and for spawning.

use super::whole;
use crate::{
    engine::{Board, Direction, Random, Tile},
    spec::Domain,
};

/// A full board on which no neighbours are equal. What is equal is left to chance, so some have
/// equal tiles on a diagonal or at the two sides of a row's end.
fn stuck(domain: &Domain, size: usize, random: &mut Random) -> Board {
    let values = random.between(3, domain.values().min(8) - 1);
    let mut board = Board::blank(size);
    for at in 0..size * size {
        let left = (at % size > 0).then(|| board.cells()[at - 1]).flatten();
        let above = at.checked_sub(size).and_then(|above| board.cells()[above]);
        let tiles = (0..values).map(|steps| Some(domain.tile(steps)));
        let allowed: Vec<_> = tiles.filter(|tile| *tile != left && *tile != above).collect();
        board.cells_mut()[at] = random.pick(&allowed);
    }
    board
}

fn with(mut board: Board, places: &[usize], tile: Option<Tile>) -> Board {
    for &at in places {
        board.cells_mut()[at] = tile;
    }
    board
}

/// Stuck boards, and boards that differ from one by a blank, a pair or a large tile at each place.
pub(crate) fn around_the_end(domain: &Domain, size: usize, random: &mut Random) -> Vec<Board> {
    let cells = size * size;
    // Above all that `stuck` uses, so that a planted pair is the only one.
    let spare = Some(domain.tile(domain.values().min(8) - 1));
    let large = (10..=13).map(Tile::from_exponent).chain([domain.largest]);
    let large: Vec<_> = large.filter(|tile| *tile <= domain.largest).collect();
    let mut boards = Vec::new();
    for at in 0..cells {
        let mut plant =
            |places: &[usize], tile| boards.push(with(stuck(domain, size, random), places, tile));
        plant(&[], None);
        plant(&[at], None);
        // Past the end of a row or column these are no pair, though a scan that wraps sees one.
        for other in [at + 1, at + size, at + size - 1] {
            plant(&[at, other % cells], spare);
        }
        for &tile in &large {
            plant(&[at], Some(tile));
        }
        boards.extend(large.iter().map(|&tile| with(Board::blank(size), &[at], Some(tile))));
        boards.push(whole::any(domain, size, Direction::Left, random));
    }
    boards.retain(|board| board.tiles().next().is_some());
    boards
}

/// Boards with a blank in each place in turn, then with more and more blanks.
pub(crate) fn for_spawning(domain: &Domain, size: usize, random: &mut Random) -> Vec<Board> {
    let cells = size * size;
    let mut places: Vec<usize> = (0..cells).collect();
    let mut boards: Vec<_> =
        (0..cells).map(|at| with(stuck(domain, size, random), &[at], None)).collect();
    for blanks in 2..cells {
        random.shuffle(&mut places);
        boards.push(with(stuck(domain, size, random), &places[..blanks], None));
    }
    boards
}

/// Boards on which to count where new tiles land. Each has 2 to 15 blanks, and each cell is blank
/// on some board. The last ones share their blanks unevenly among the rows and columns.
pub(crate) fn for_counting(domain: &Domain, size: usize, random: &mut Random) -> Vec<Board> {
    let cells = size * size;
    let mut places: Vec<usize> = (0..cells).collect();
    random.shuffle(&mut places);
    let length = (cells - 1).min(15);
    let parts =
        (0..cells).step_by(length).map(|start| &places[start.min(cells - length)..][..length]);
    let uneven =
        [&places[..length.div_ceil(2)], &[0, 1, cells - 1], &[size - 1, cells - size, cells - 1]];
    parts.chain(uneven).map(|blanks| with(stuck(domain, size, random), blanks, None)).collect()
}
