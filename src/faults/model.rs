//! An engine made of parts that a fault can replace. With none replaced, it is right.

use crate::engine::{Board, Direction, places};
use std::cell::Cell;

/// A step that works on one line of numbers. Index 0 is the wall, and 0 is a blank.
type Stage = fn(&Model, &mut [u64]);

#[derive(Clone)]
pub(crate) struct Model {
    /// The direction that the tiles really take, if any.
    pub route: fn(Direction) -> Option<Direction>,
    /// Only so many lines are moved, and only so many cells of each, from the top left.
    pub lines_touched: usize,
    pub cells_touched: usize,
    /// Moves all lines, laid end to end, given their length.
    pub board: fn(&Model, &mut [u64], usize),
    pub line: Stage,
    pub first_slide: Stage,
    pub last_slide: Stage,
    /// How often a slide that works in rounds goes round.
    pub rounds: u64,
    /// Whether two tiles merge, and what they make.
    pub joins: fn(&Model, u64, u64) -> bool,
    pub sum: fn(&Model, u64, u64) -> u64,
    /// What a merge leaves in the cell that it empties.
    pub emptied: u64,
    /// The largest tile that the engine can hold.
    pub cap: u64,
    /// Whether the tile above that is written as a negative number.
    pub turns_negative: bool,
    pub from_far_end: bool,
    /// How many cells a tile looks past to find a partner.
    pub looks_past: usize,
    pub merges_again: bool,
    pub merges_per_line: usize,
    /// Whether tiles may be written in a wrong way.
    pub misspells: bool,
    /// Whether a merge writes a zero in digits.
    pub writes_zero: bool,
    /// Whether the "has merged" flags outlive a call.
    pub keeps_flags: bool,
    old_flags: Cell<u64>,
    new_flags: Cell<u64>,
}

impl Default for Model {
    fn default() -> Model {
        Model {
            route: Some,
            lines_touched: usize::MAX,
            cells_touched: usize::MAX,
            board: |model, cells, length| model.each_line(cells, length, model.line),
            line: Model::slide_merge_slide,
            first_slide: Model::slide,
            last_slide: Model::slide,
            rounds: 1,
            joins: |_, a, b| a == b,
            sum: |_, a, b| a.wrapping_add(b),
            emptied: 0,
            cap: u64::MAX,
            turns_negative: false,
            from_far_end: false,
            looks_past: 0,
            merges_again: false,
            merges_per_line: usize::MAX,
            misspells: false,
            writes_zero: false,
            keeps_flags: false,
            old_flags: Cell::new(0),
            new_flags: Cell::new(0),
        }
    }
}

impl Model {
    /// The cells after a move, row by row.
    pub fn apply(&self, board: &Board, direction: Direction) -> Vec<u64> {
        let mut values: Vec<u64> = board.values().collect();
        let Some(way) = (self.route)(direction) else { return values };
        let size = board.size();
        let (lines, length) = (self.lines_touched.min(size), self.cells_touched.min(size));
        let skipped =
            if matches!(way, Direction::Left | Direction::Up) { 0 } else { size - length };
        let touched = |line| places(size, way, line).skip(skipped).take(length);
        let mut cells = Vec::with_capacity(lines * length);
        for line in 0..lines {
            cells.extend(touched(line).map(|at| values[at]));
        }
        (self.board)(self, &mut cells, length);
        for (line, moved) in cells.chunks(length).enumerate() {
            for (at, &cell) in touched(line).zip(moved) {
                values[at] = cell;
            }
        }
        self.old_flags.set(self.new_flags.get());
        values
    }

    pub fn each_line(&self, cells: &mut [u64], length: usize, stage: Stage) {
        cells.chunks_mut(length).for_each(|line| stage(self, line));
    }

    pub fn slide_merge_slide(&self, line: &mut [u64]) {
        (self.first_slide)(self, line);
        self.merge(line);
        (self.last_slide)(self, line);
    }

    pub fn skip(&self, _line: &mut [u64]) {}

    pub fn slide(&self, line: &mut [u64]) {
        let mut free = 0;
        for at in 0..line.len() {
            if line[at] != 0 {
                line.swap(free, at);
                free += 1;
            }
        }
    }

    pub fn merge(&self, line: &mut [u64]) {
        if self.from_far_end {
            line.reverse();
        }
        let mut merges = 0;
        for at in 0..line.len() {
            let flag = if self.keeps_flags { 1 << (at % 64) } else { 0 };
            if line[at] == 0 || self.old_flags.get() & flag != 0 {
                continue;
            }
            let mut passed = 0;
            for partner in at + 1..line.len() {
                if merges < self.merges_per_line && self.join(line, at, partner) {
                    merges += 1;
                    self.new_flags.set(self.new_flags.get() | flag);
                    if !self.merges_again {
                        break;
                    }
                } else if passed == self.looks_past {
                    break;
                } else {
                    passed += 1;
                }
            }
        }
        if self.from_far_end {
            line.reverse();
        }
    }

    /// Merges the tile at `from` into the one at `into`, if they go together.
    pub fn join(&self, line: &mut [u64], into: usize, from: usize) -> bool {
        let joins =
            line[into] != 0 && line[from] != 0 && (self.joins)(self, line[into], line[from]);
        if joins {
            (line[into], line[from]) = ((self.sum)(self, line[into], line[from]), self.emptied);
        }
        joins
    }

    /// One pass in the given order, in which each tile takes a step if it can.
    pub fn sweep(&self, line: &mut [u64], order: impl Iterator<Item = usize>, merging: bool) {
        for at in order {
            if line[at - 1] == 0 {
                line.swap(at - 1, at);
            } else if merging {
                self.join(line, at - 1, at);
            }
        }
    }

    /// Both slides go round `rounds` times, and no more.
    pub fn slide_in_rounds(&mut self, rounds: u64, stage: Stage) {
        (self.rounds, self.first_slide, self.last_slide) = (rounds, stage, stage);
    }

    pub fn capped(&mut self, cap: u64) -> &mut Model {
        self.cap = cap;
        self
    }

    pub fn each_round(&self, mut round: impl FnMut()) {
        (0..self.rounds).for_each(|_| round());
    }

    pub fn until_settled(&self, line: &mut [u64], stage: Stage) {
        for _ in 0..line.len() * line.len() {
            let before = line.to_vec();
            stage(self, line);
            if before == line {
                break;
            }
        }
    }
}
