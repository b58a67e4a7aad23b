//! Wrong engines written as students write them, and apart from the fault models.
#![allow(clippy::needless_range_loop, reason = "index loops are the point")]

use crate::Grid;
use tilecheck::Direction::{self, *};

fn transpose(grid: &mut Grid) {
    for r in 0..grid.len() {
        for c in 0..r {
            (grid[r][c], grid[c][r]) = (grid[c][r], grid[r][c]);
        }
    }
}

fn mirror(grid: &mut Grid) {
    grid.iter_mut().for_each(|row| row.reverse());
}

/// Turns the board so that the move is to the left, and back afterwards.
fn as_left(grid: &mut Grid, way: Direction, left: impl FnOnce(&mut Grid)) {
    let (vertical, backward) = (matches!(way, Up | Down), matches!(way, Right | Down));
    vertical.then(|| transpose(grid));
    backward.then(|| mirror(grid));
    left(grid);
    backward.then(|| mirror(grid));
    vertical.then(|| transpose(grid));
}

fn each_row(grid: &mut Grid, way: Direction, left: impl FnMut(&mut Vec<u64>)) {
    as_left(grid, way, |grid| grid.iter_mut().for_each(left));
}

fn compress(row: &mut [u64]) {
    let mut free = 0;
    for i in 0..row.len() {
        if row[i] != 0 {
            row.swap(free, i);
            free += 1;
        }
    }
}

fn combine(row: &mut [u64]) {
    for i in 0..row.len() - 1 {
        if row[i] != 0 && row[i] == row[i + 1] {
            row[i] *= 2;
            row[i + 1] = 0;
        }
    }
}

/// Compress, merge in some way, compress.
fn around(grid: &mut Grid, way: Direction, mut merge: impl FnMut(&mut [u64])) {
    each_row(grid, way, |row| {
        compress(row);
        merge(row);
        compress(row);
    });
}

pub fn correct(grid: &mut Grid, way: Direction) {
    around(grid, way, combine);
}

pub fn works_on_a_copy(grid: &mut Grid, way: Direction) {
    correct(&mut grid.clone(), way);
}

pub fn up_is_down(grid: &mut Grid, way: Direction) {
    correct(
        grid,
        if way == Up {
            Down
        } else if way == Down {
            Up
        } else {
            way
        },
    );
}

pub fn rows_are_columns(grid: &mut Grid, way: Direction) {
    transpose(grid);
    correct(grid, way);
    transpose(grid);
}

pub fn never_mirrors_back(grid: &mut Grid, way: Direction) {
    matches!(way, Up | Down).then(|| transpose(grid));
    matches!(way, Right | Down).then(|| mirror(grid));
    correct(grid, Left);
    matches!(way, Up | Down).then(|| transpose(grid));
}

pub fn never_transposes_back(grid: &mut Grid, way: Direction) {
    matches!(way, Up | Down).then(|| transpose(grid));
    correct(grid, if matches!(way, Left | Up) { Left } else { Right });
}

/// Quarter turns before the move, and as many again where it needs the rest of the circle.
pub fn turns_back_the_wrong_way(grid: &mut Grid, way: Direction) {
    let turns = [Left, Down, Right, Up].iter().position(|&other| other == way).unwrap();
    let turn = |grid: &mut Grid| {
        (0..turns).for_each(|_| {
            transpose(grid);
            mirror(grid)
        })
    };
    turn(grid);
    correct(grid, Left);
    turn(grid);
}

pub fn single_pass(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| {
        for i in 1..row.len() {
            if row[i - 1] == 0 || row[i - 1] == row[i] {
                row[i - 1] += row[i];
                row[i] = 0;
            }
        }
    });
}

/// Each blank is erased, and the loop goes on without looking at what took its place.
pub fn erases_while_iterating(grid: &mut Grid, way: Direction) {
    let squeeze = |row: &mut Vec<u64>| {
        for i in 0..row.len() {
            if row[i] == 0 {
                row.remove(i);
                row.push(0);
            }
        }
    };
    each_row(grid, way, |row| {
        squeeze(row);
        combine(row);
        squeeze(row);
    });
}

pub fn erases_blanks_and_then_partners(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| {
        let size = row.len();
        for i in 0..size {
            if row.get(i) == Some(&0) {
                row.remove(i);
            }
        }
        for i in 0..size {
            if i + 1 < row.len() && row[i] != 0 && row[i] == row[i + 1] {
                row[i] += row.remove(i + 1);
            }
        }
        row.resize(size, 0);
    });
}

pub fn two_passes_before_merging(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| {
        for _ in 0..2 {
            for i in 0..row.len() - 1 {
                if row[i] == 0 {
                    row.swap(i, i + 1);
                }
            }
        }
        combine(row);
        compress(row);
    });
}

pub fn three_bubble_passes(grid: &mut Grid, way: Direction) {
    let bubble = |row: &mut Vec<u64>| {
        for i in (0..3).flat_map(|_| 1..row.len()).collect::<Vec<_>>() {
            if row[i - 1] == 0 {
                row.swap(i - 1, i);
            }
        }
    };
    each_row(grid, way, |row| {
        bubble(row);
        combine(row);
        bubble(row);
    });
}

pub fn mirrors_after_sliding(grid: &mut Grid, way: Direction) {
    as_left(grid, way, |grid| {
        correct(grid, Right);
        mirror(grid);
    });
}

pub fn loops_to_four(grid: &mut Grid, way: Direction) {
    let n = grid.len().min(4);
    let mut corner: Grid = grid[..n].iter().map(|row| row[..n].to_vec()).collect();
    correct(&mut corner, way);
    for r in 0..n {
        grid[r][..n].copy_from_slice(&corner[r]);
    }
}

pub fn flat_array(grid: &mut Grid, way: Direction) {
    as_left(grid, way, |grid| {
        grid.iter_mut().for_each(|row| compress(row));
        let mut flat = grid.concat();
        combine(&mut flat);
        *grid = flat.chunks(grid.len()).map(<[u64]>::to_vec).collect();
        grid.iter_mut().for_each(|row| compress(row));
    });
}

pub fn only_compresses(grid: &mut Grid, way: Direction) {
    around(grid, way, |_| {});
}

/// Each tile walks to the wall and merges with what it meets. `blocked` says which cells may not.
fn walk(row: &mut [u64], blocked: &mut [bool], marks: bool) {
    for start in 1..row.len() {
        let mut i = start;
        while i > 0 && row[i] != 0 && row[i - 1] == 0 {
            row.swap(i - 1, i);
            i -= 1;
        }
        if i > 0 && row[i] != 0 && row[i - 1] == row[i] && !blocked[i - 1] {
            (row[i - 1], row[i], blocked[i - 1]) = (row[i] * 2, 0, marks);
        }
    }
}

pub fn stack_without_flags(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| walk(row, &mut [false; 32], false));
}

/// The flags are the bits of a byte, so that from the ninth cell on they are lost.
pub fn flags_in_a_byte(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| {
        let (mut merged, mut out) = (0_u8, Vec::new());
        for &tile in row.iter().filter(|&&cell| cell != 0) {
            let last = out.len().wrapping_sub(1);
            if out.last() == Some(&tile) && u64::from(merged) >> last & 1 == 0 {
                out[last] *= 2;
                merged |= (1_u64 << last) as u8;
            } else {
                out.push(tile);
            }
        }
        out.resize(row.len(), 0);
        *row = out;
    });
}

pub fn static_flags() -> impl FnMut(&mut Grid, Direction) {
    let mut merged = [[false; 32]; 32];
    move |grid, way| {
        as_left(grid, way, |grid| {
            (0..grid.len()).for_each(|r| walk(&mut grid[r], &mut merged[r], true))
        })
    }
}

pub fn while_something_changed(grid: &mut Grid, way: Direction) {
    loop {
        let before = grid.clone();
        single_pass(grid, way);
        if before == *grid {
            break;
        }
    }
}

pub fn recursive_merge(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| {
        let mut stack: Vec<u64> = Vec::new();
        for mut tile in row.iter().copied().filter(|&cell| cell != 0) {
            while stack.last() == Some(&tile) {
                tile += stack.pop().unwrap();
            }
            stack.push(tile);
        }
        stack.resize(row.len(), 0);
        *row = stack;
    });
}

pub fn pairs_from_the_far_end(grid: &mut Grid, way: Direction) {
    around(grid, way, |row| {
        for i in (1..row.len()).rev() {
            if row[i] != 0 && row[i] == row[i - 1] {
                (row[i], row[i - 1]) = (row[i] * 2, 0);
            }
        }
    });
}

/// Merges left to right whatever the direction, and before sliding.
pub fn one_loop_for_all_and_no_first_slide(grid: &mut Grid, way: Direction) {
    each_row(grid, if matches!(way, Left | Right) { Left } else { Up }, |row| {
        combine(row);
        row.sort_by_key(|&cell| (cell == 0) == matches!(way, Left | Up));
    });
}

pub fn breaks_after_a_merge(grid: &mut Grid, way: Direction) {
    around(grid, way, |row| {
        if let Some(i) = (1..row.len()).find(|&i| row[i] != 0 && row[i] == row[i - 1]) {
            (row[i - 1], row[i]) = (row[i] * 2, 0);
        }
    });
}

pub fn merges_first(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| {
        combine(row);
        compress(row);
    });
}

pub fn no_second_compress(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| {
        compress(row);
        combine(row);
    });
}

/// The search for a partner does not stop at a different tile; and unless `stops`, nor at a merge.
pub fn searches_the_whole_row(grid: &mut Grid, way: Direction, stops: bool) {
    each_row(grid, way, |row| {
        for i in 0..row.len() {
            for j in i + 1..row.len() {
                if row[i] != 0 && row[i] == row[j] {
                    (row[i], row[j]) = (row[i] * 2, 0);
                    if stops {
                        break;
                    }
                }
            }
        }
        compress(row);
    });
}

pub fn adds_any_neighbours(grid: &mut Grid, way: Direction) {
    around(grid, way, |row| {
        row.chunks_exact_mut(2).for_each(|pair| (pair[0], pair[1]) = (pair[0] + pair[1], 0))
    });
}

pub fn forgets_to_double(grid: &mut Grid, way: Direction) {
    around(grid, way, |row| {
        for i in 1..row.len() {
            if row[i] == row[i - 1] {
                row[i] = 0;
            }
        }
    });
}

/// Tiles are kept in 16 bits, so 65536 wraps to a blank.
pub fn sixteen_bits(grid: &mut Grid, way: Direction) {
    around(grid, way, |row| {
        combine(row);
        row.iter_mut().for_each(|cell| *cell &= 0xffff);
    });
}

/// The same, but nothing slides into the blank.
pub fn sixteen_bit_sums(grid: &mut Grid, way: Direction) {
    each_row(grid, way, |row| {
        let mut tiles = row.clone().into_iter().filter(|&cell| cell != 0).peekable();
        for cell in row {
            let tile = tiles.next().unwrap_or(0);
            *cell = tiles.next_if_eq(&tile).map_or(tile, |_| (2 * tile) & 0xffff);
        }
    });
}

/// The right move on strings, with `spell` to write each tile that a merge makes.
pub fn on_strings(grid: &mut [Vec<String>], way: Direction, blank: &str, spell: fn(u64) -> String) {
    let read = |cell: &String| u64::from_str_radix(cell.trim_start_matches("0x"), 16).unwrap_or(0);
    let mut numbers: Grid = grid.iter().map(|row| row.iter().map(read).collect()).collect();
    const MADE: u64 = 1 << 40;
    around(&mut numbers, way, |row| {
        let before = row.to_vec();
        combine(row);
        (0..row.len()).for_each(|i| row[i] += if row[i] > before[i] { MADE } else { 0 });
    });
    for (cell, number) in grid.iter_mut().flatten().zip(numbers.concat()) {
        *cell = match number {
            0 => blank.into(),
            MADE.. => spell(number - MADE),
            _ => format!("{number:#x}"),
        };
    }
}
