//! Wrong ways to slide and merge, for the catalogue to put into a model.

use super::Model;

/// Stands in a cell between two stages, for what is neither a tile nor yet a blank.
pub(super) const HELD: u64 = 1 << 62;

/// Each tile steps into a blank, starting at the wall, so that a whole train moves up by one.
pub(super) fn step_each(model: &Model, line: &mut [u64]) {
    model.each_round(|| model.sweep(line, 1..line.len(), false));
}

/// The same, a number of times that no other fault can change.
pub(super) fn steps<const ROUNDS: usize>(model: &Model, line: &mut [u64]) {
    (0..ROUNDS).for_each(|_| model.sweep(line, 1..line.len(), false));
}

pub(super) fn step_from_far_end(model: &Model, line: &mut [u64]) {
    model.each_round(|| model.sweep(line, (1..line.len()).rev(), false));
}

/// Only the tiles that had a blank ahead of them when the round began take a step.
pub(super) fn step_at_once(model: &Model, line: &mut [u64]) {
    model.each_round(|| {
        let free: Vec<_> =
            (1..line.len()).filter(|&at| line[at - 1] == 0 && line[at] != 0).collect();
        model.sweep(line, free.into_iter(), false);
    });
}

/// Each blank is erased, but the loop then skips the cell that took its place.
pub(super) fn erase_and_skip(model: &Model, line: &mut [u64]) {
    model.each_round(|| {
        for at in 0..line.len() {
            if line[at] == 0 {
                line[at..].rotate_left(1);
            }
        }
    });
}

/// The cells that merges emptied are erased, and other blanks stay where they are.
pub(super) fn erase_held(_: &Model, line: &mut [u64]) {
    line.sort_by_key(|&cell| cell == HELD);
    blank_held(line);
}

pub(super) fn slide_then_blank_held(model: &Model, line: &mut [u64]) {
    model.slide(line);
    blank_held(line);
}

fn blank_held(line: &mut [u64]) {
    line.iter_mut().filter(|cell| **cell == HELD).for_each(|cell| *cell = 0);
}

/// The board was turned for the move, and is turned back wrongly or not at all.
pub(super) fn left_turned<const TRANSPOSED: bool, const MIRRORED: bool, const UPSIDE_DOWN: bool>(
    model: &Model,
    cells: &mut [u64],
    n: usize,
) {
    model.each_line(cells, n, model.line);
    if cells.len() != n * n {
        return;
    }
    let moved = cells.to_vec();
    let flipped = |at: usize, flip: bool| if flip { n - 1 - at } else { at };
    for (at, cell) in cells.iter_mut().enumerate() {
        let (line, step) = (flipped(at / n, UPSIDE_DOWN), flipped(at % n, MIRRORED));
        *cell = moved[if TRANSPOSED { step * n + line } else { line * n + step }];
    }
}

/// Every tile above the cap becomes `replacement`, as if stored in too few bits.
pub(super) fn overflow(model: &Model, line: &mut [u64], replacement: u64) {
    line.iter_mut().filter(|cell| **cell > model.cap).for_each(|cell| *cell = replacement);
}

/// The tiles overflow as the board is loaded, and again when they merge.
pub(super) fn in_narrow_cells(model: &Model, line: &mut [u64], replacement: u64) {
    overflow(model, line, replacement);
    (model.first_slide)(model, line);
    model.merge(line);
    overflow(model, line, replacement);
    (model.last_slide)(model, line);
}

pub(super) fn reversed(line: &mut [u64], stage: impl Fn(&mut [u64])) {
    line.reverse();
    stage(line);
}

/// One pass in which each tile steps or merges, from whichever end the model looks for pairs.
pub(super) fn merging_sweep(model: &Model, line: &mut [u64]) {
    if model.from_far_end {
        model.sweep(line, (1..line.len()).rev(), true);
    } else {
        model.sweep(line, 1..line.len(), true);
    }
}

pub(super) fn merge_first_pair(model: &Model, line: &mut [u64]) {
    let mut once = model.clone();
    once.merges_per_line = 1;
    once.slide_merge_slide(line);
}

/// The new tile takes the place of the second of the pair, not the first.
pub(super) fn merge_leaving_gap_on_other_side(model: &Model, line: &mut [u64]) {
    (model.first_slide)(model, line);
    let slid = line.to_vec();
    model.merge(line);
    let emptied: Vec<_> = (0..line.len()).filter(|&at| slid[at] != 0 && line[at] == 0).collect();
    for at in emptied {
        line.swap(
            at,
            if model.from_far_end { at + 1 } else { at.saturating_sub(1) }.min(line.len() - 1),
        );
    }
}

/// Each tile looks toward the wall for an equal one that has not merged yet.
pub(super) fn merge_with_nearest_equal(model: &Model, line: &mut [u64]) {
    (model.first_slide)(model, line);
    let mut merged = vec![false; line.len()];
    for from in 1..line.len() {
        let mut nearer = (0..from).rev().filter(|&into| model.merges_again || !merged[into]);
        if let Some(into) = nearer.find(|&into| model.join(line, into, from)) {
            merged[into] = true;
        }
    }
    (model.last_slide)(model, line);
}

/// Moves the tile at `from` until something stops it, and gives its new place.
fn walk(line: &mut [u64], from: usize) -> usize {
    let place = from - line[..from].iter().rev().take_while(|&&cell| cell == 0).count();
    line.swap(place, from);
    place
}

pub(super) fn walk_from_far_end(model: &Model, line: &mut [u64]) {
    for from in (1..line.len()).rev() {
        if let place @ 1.. = walk(line, from) {
            model.join(line, place - 1, place);
        }
    }
}

/// A tile merges if its equal is next to it when its turn comes, but not after it has moved.
pub(super) fn merge_or_else_walk(model: &Model, line: &mut [u64]) {
    for from in 1..line.len() {
        if !model.join(line, from - 1, from) {
            walk(line, from);
        }
    }
}

pub(super) fn merge_first_cells_only(model: &Model, line: &mut [u64]) {
    let length = line.len().min(model.rounds as usize);
    (model.first_slide)(model, line);
    model.merge(&mut line[..length]);
    (model.last_slide)(model, line);
}

pub(super) fn merge_once_in_all(model: &Model, cells: &mut [u64], length: usize) {
    model.each_line(cells, length, model.first_slide);
    (1..cells.len()).find(|&at| at % length != 0 && model.join(cells, at - 1, at));
    model.each_line(cells, length, model.last_slide);
}

pub(super) fn merge_as_one_line(model: &Model, cells: &mut [u64], length: usize) {
    model.each_line(cells, length, model.first_slide);
    model.merge(cells);
    model.each_line(cells, length, model.last_slide);
}

/// Finishes one line at a time, but looks one cell too far, into a line that has not slid yet.
pub(super) fn merge_into_next_line(model: &Model, cells: &mut [u64], length: usize) {
    for start in (0..cells.len()).step_by(length) {
        let (end, one_too_far) = (start + length, cells.len().min(start + length + 1));
        (model.first_slide)(model, &mut cells[start..end]);
        model.merge(&mut cells[start..one_too_far]);
        (model.last_slide)(model, &mut cells[start..end]);
    }
}

pub(super) fn last_line_first(
    model: &Model,
    cells: &mut [u64],
    n: usize,
    run: fn(&Model, &mut [u64], usize),
) {
    let flip = |cells: &mut [u64]| {
        cells.reverse();
        cells.chunks_mut(n).for_each(<[u64]>::reverse);
    };
    flip(cells);
    run(model, cells, n);
    flip(cells);
}

/// What the hex digits of `value` come to when read in base 10.
pub(super) fn read_decimal(value: u64) -> u64 {
    format!("{value:x}").parse().unwrap_or(value)
}

/// What the decimal digits of `value` come to behind `0x`.
pub(super) fn write_decimal(value: u64) -> u64 {
    u64::from_str_radix(&value.to_string(), 16).unwrap_or(value)
}
