//! Boards for the checks outside the move: full or nearly so, won or nearly so, and for spawning.

use super::{lines, whole};
use crate::{
    engine::{Board, Direction, Line, Random, Tile, cell_index},
    spec::Domain,
};

const MOST_BLANKS_COUNTED: usize = 15;

/// How many different tiles these boards are made of: at most eight, which stay below the goal.
fn small_values(domain: &Domain) -> usize {
    domain.values_below_goal().min(8)
}

/// A full board on which no neighbours are equal. What is equal is left to chance, so some have
/// equal tiles on a diagonal or at the two sides of a row's end.
fn stuck(domain: &Domain, size: usize, random: &mut Random) -> Board {
    let values = random.between(3, small_values(domain) - 1);
    let tiles: Line = (0..values).map(|steps| Some(domain.tile(steps))).collect();
    let mut board = Board::blank(size);
    for at in 0..size * size {
        let left = if at % size > 0 { board.cells()[at - 1] } else { None };
        let above = if at >= size { board.cells()[at - size] } else { None };
        let allowed: Line = tiles.iter().copied().filter(|&it| it != left && it != above).collect();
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
    let spare = Some(domain.tile(small_values(domain) - 1));
    let largest = domain.largest_at_rest();
    let goal = domain.goal.tile().exponent();
    let large = (goal - 1..=goal + 2).map(Tile::from_exponent).chain([largest]);
    let large: Vec<_> = large.filter(|tile| *tile <= largest).collect();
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
    let length = (cells - 1).min(MOST_BLANKS_COUNTED);
    let parts =
        (0..cells).step_by(length).map(|start| &places[start.min(cells - length)..][..length]);
    let uneven =
        [&places[..length.div_ceil(2)], &[0, 1, cells - 1], &[size - 1, cells - size, cells - 1]];
    parts.chain(uneven).map(|blanks| with(stuck(domain, size, random), blanks, None)).collect()
}

/// One tile, too large to pass for a new one, that has one step to go in this direction.
pub(crate) fn about_to_slide(domain: &Domain, size: usize, direction: Direction) -> Board {
    lines::pack(size, direction, &[Line::from_iter([None, Some(domain.tile(2))])])
}

/// The easiest boards on which to count the new tiles of an engine that gets most moves wrong.
pub(crate) fn one_step_from_a_wall(domain: &Domain, size: usize) -> Vec<Board> {
    Direction::LISTED.map(|direction| about_to_slide(domain, size, direction)).into()
}

/// A move in this direction makes the goal in this line, so many steps from the wall.
pub(crate) fn about_to_win(
    domain: &Domain,
    size: usize,
    direction: Direction,
    line: usize,
    step: usize,
) -> Board {
    let half = Some(domain.goal.short_by(1));
    let in_the_way = (0..step).map(|at| Some(domain.tile(2 + at % 2)));
    let mut board = Board::blank(size);
    board.set_line(direction, line, &Line::from_iter(in_the_way.chain([half, half])));
    board
}

/// A move in this direction scores as much as the goal, but makes no tile above half of it.
pub(crate) fn short_of_a_win(domain: &Domain, size: usize, direction: Direction) -> Board {
    let pair = Line::from_iter([Some(domain.goal.short_by(2)); 2]);
    lines::pack(size, direction, &[pair.clone(), pair])
}

/// A move in this direction makes the goal, with a small merge in a later line, in an earlier one,
/// or if there is room, in the same one.
pub(crate) fn about_to_win_among_merges(
    domain: &Domain,
    size: usize,
    direction: Direction,
) -> [Board; 3] {
    let (half, small) = (Some(domain.goal.short_by(1)), Some(domain.tile(2)));
    [(0, size - 1), (size - 1, 0), (0, 0)].map(|(winning, other)| {
        let mut board = Board::blank(size);
        board.set_line(direction, other, &[small; 4][..if winning == other { 4 } else { 2 }]);
        board.set_line(direction, winning, &[half; 2]);
        board
    })
}

/// Two moves in this direction score more than the goal between them, without making it.
pub(crate) fn points_without_a_win(
    domain: &Domain,
    size: usize,
    direction: Direction,
) -> Option<Board> {
    let [quarter, eighth] = [2, 3].map(|merges| Some(domain.goal.short_by(merges)));
    let mut board = Board::blank(size);
    board.set_line(direction, 0, &[quarter; 2]);
    board.set_line(direction, 1, &[eighth, eighth, quarter]);
    (size > 2).then_some(board)
}

/// One line scores as much as the goal in this direction, but makes no tile above half of it.
pub(crate) fn one_line_short_of_a_win(domain: &Domain, size: usize, direction: Direction) -> Board {
    let mut board = Board::blank(size);
    board.set_line(direction, 0, &[Some(domain.goal.short_by(2)); 4]);
    board
}

/// A move in this direction scores more than 16 bits hold, and the move back scores again.
pub(crate) fn high_scoring(domain: &Domain, size: usize, direction: Direction) -> Option<Board> {
    let large = Tile::from_exponent(14);
    if size < 3 || domain.largest <= large {
        return None;
    }
    let mut board = Board::blank(size);
    board.set_line(direction, 0, &[Some(large); 2]);
    board.set_line(direction, 1, &[Some(large); 2]);
    board.set_line(direction, 2, &[2, 2, 3].map(|steps| Some(domain.tile(steps))));
    Some(board)
}

/// A chequerboard of two tiles, neither of which a new tile can equal.
pub(crate) fn lost(domain: &Domain, size: usize) -> Board {
    Board::from_fn(size, |row, column| Some(domain.tile(2 + (row + column) % 2)))
}

/// After a move in this direction, any new tile ends the game.
pub(crate) fn about_to_lose(domain: &Domain, size: usize, direction: Direction) -> Board {
    one_step_back(lost(domain, size), direction, 0)
}

/// After a move in this direction and its new tile, the board is full and has one pair, which lies
/// across the move. There is a board for each place of that pair.
pub(crate) fn about_to_have_one_pair(
    domain: &Domain,
    size: usize,
    direction: Direction,
) -> Vec<Board> {
    // Above the two tiles of a lost board.
    const STEPS: usize = 4;
    let mut boards = Vec::new();
    // The line that moves must be a third, apart from the pair's two.
    if domain.values_below_goal() <= STEPS || size < 3 {
        return boards;
    }
    for line in 0..size - 1 {
        for step in 0..size {
            let places = [line, line + 1].map(|line| cell_index(size, direction, line, step));
            let full = with(lost(domain, size), &places, Some(domain.tile(STEPS)));
            boards.push(one_step_back(full, direction, (line + 2) % size));
        }
    }
    boards
}

/// Draws one line of a full board back from the wall. Its last tile falls off.
fn one_step_back(mut board: Board, direction: Direction, number: usize) -> Board {
    let mut line = board.line(direction, number);
    line.rotate_right(1);
    line[0] = None;
    board.set_line(direction, number, &line);
    board
}
