//! A small engine, in the shapes that real ones have. Only `From<Direction>` is for tilecheck.
#![allow(dead_code, reason = "each example uses its own part")]

use tilecheck::Direction;

/// The engine's own directions.
#[derive(Clone, Copy)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Move {
        match direction {
            Direction::Up => Move::Up,
            Direction::Down => Move::Down,
            Direction::Left => Move::Left,
            Direction::Right => Move::Right,
        }
    }
}

/// The row and column of the cell that is `step` from the wall, in line number `line`.
fn place(size: usize, direction: Move, line: usize, step: usize) -> (usize, usize) {
    match direction {
        Move::Left => (line, step),
        Move::Right => (line, size - 1 - step),
        Move::Up => (step, line),
        Move::Down => (size - 1 - step, line),
    }
}

/// Moves a grid whose blank is `T::default()`. `merge` gives the tile that a pair makes.
fn shift<T: Default + PartialEq, const N: usize>(
    grid: &mut [[T; N]; N],
    direction: Move,
    mut merge: impl FnMut(T) -> T,
) {
    for line in 0..N {
        let places = || (0..N).map(|step| place(N, direction, line, step));
        let cells: Vec<T> = places().map(|(r, c)| std::mem::take(&mut grid[r][c])).collect();
        let mut tiles = cells.into_iter().filter(|cell| *cell != T::default()).peekable();
        for (r, c) in places() {
            let Some(tile) = tiles.next() else { break };
            grid[r][c] = if tiles.next_if_eq(&tile).is_some() { merge(tile) } else { tile };
        }
    }
}

/// Numbers in an array. It returns the score.
pub fn move_numbers(grid: &mut [[u32; 4]; 4], direction: Move) -> u32 {
    let mut score = 0;
    shift(grid, direction, |tile| {
        score += 2 * tile;
        2 * tile
    });
    score
}

/// Exponents in an array.
pub fn move_exponents(grid: &mut [[u8; 4]; 4], direction: Move) {
    shift(grid, direction, |exponent| exponent + 1);
}

/// Sixteen exponents of 4 bits, the top left one lowest.
pub fn move_bitboard(board: u64, direction: Move) -> u64 {
    let mut grid = [[0; 4]; 4];
    for (at, cell) in grid.as_flattened_mut().iter_mut().enumerate() {
        *cell = (board >> (4 * at)) as u8 & 0xf;
    }
    move_exponents(&mut grid, direction);
    grid.as_flattened().iter().rev().fold(0, |bits, &cell| bits << 4 | u64::from(cell))
}

/// The exam's function.
pub fn move_0x800<const N: usize>(grid: &mut [[String; N]; N], direction: Move) {
    shift(grid, direction, |tile| {
        format!("{:#x}", 2 * u32::from_str_radix(&tile[2..], 16).expect("a tile is hex"))
    });
}
