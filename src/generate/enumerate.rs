//! Every line over some tiles, in order, and packed into boards.

use super::lines;
use crate::{
    engine::{Board, Cell, Direction, Line, Tile, line},
    spec::{Domain, Rule, Section},
};

/// A blank and the three smallest tiles: enough for every rule to show.
pub(super) const SMALL_BASE: usize = 4;
/// Above this, the lines of a 4×4 board would number in the millions.
const LARGEST_ENUMERATED: Tile = Tile::from_exponent(15);

/// Counts through all the ways to fill some cells. Digit 0 is a blank, and 1 the smallest tile.
/// The first cell changes fastest.
pub(super) struct Odometer<'a> {
    domain: &'a Domain,
    base: usize,
    cells: Line,
    /// If set, no run of this many cells may hold a tile twice.
    distinct_within: Option<usize>,
    has_begun: bool,
    is_done: bool,
}

impl<'a> Odometer<'a> {
    /// `cells` cells, read as lines of `length`. For sliding, no line holds a value twice.
    pub fn new(
        domain: &'a Domain,
        base: usize,
        cells: usize,
        length: usize,
        section: Section,
    ) -> Self {
        let distinct_within = if section == Section::Slide { Some(length) } else { None };
        let cells = std::iter::repeat_n(None, cells).collect();
        Odometer { domain, base, cells, distinct_within, has_begun: false, is_done: false }
    }

    /// The next way to fill the cells. The first is all blanks.
    pub fn advance(&mut self) -> Option<&[Cell]> {
        if self.has_begun {
            let mut place = self.turn(0);
            // The cells below `place` are blank, and filling them in cannot remove a repeat.
            while !self.is_done && self.has_a_repeat() {
                place = self.turn(place);
            }
        }
        self.has_begun = true;
        if self.is_done { None } else { Some(&self.cells) }
    }

    /// Adds one at this place, and gives the place at which the carry stopped.
    fn turn(&mut self, from: usize) -> usize {
        let top = self.domain.tile(self.base - 2);
        for (place, cell) in self.cells.iter_mut().enumerate().skip(from) {
            *cell = match *cell {
                None => Some(self.domain.smallest),
                Some(tile) if tile == top => None,
                Some(tile) => Some(tile.doubled()),
            };
            if cell.is_some() {
                return place;
            }
        }
        self.is_done = true;
        from
    }

    fn has_a_repeat(&self) -> bool {
        let repeats = |line: &[Cell]| Section::of_line(line) == Section::Merge;
        self.distinct_within.is_some_and(|length| self.cells.chunks(length).any(repeats))
    }
}

impl Iterator for Odometer<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.advance()?.try_into().ok()
    }
}

/// Every line of this length over the small tiles that belongs to a section. Each board holds
/// lines of one rule.
pub(super) fn by_rule(
    domain: &Domain,
    length: usize,
    section: Section,
    size: usize,
    direction: Direction,
) -> impl Iterator<Item = (Rule, Board)> {
    let mut all = Odometer::new(domain, SMALL_BASE, length, length, section);
    let mut waiting: [Vec<Line>; Rule::ALL.len()] = Default::default();
    std::iter::from_fn(move || {
        let mut ready = None;
        for line in all.by_ref() {
            let Some(rule) = Rule::of_line(&line).filter(|rule| rule.section() == section) else {
                continue;
            };
            lines::queue(&mut waiting[rule as usize], line, section, size);
            if waiting[rule as usize].len() >= size {
                ready = Some(rule);
                break;
            }
        }
        let has_left_overs = |rule: &Rule| !waiting[*rule as usize].is_empty();
        let rule = ready.or_else(|| Rule::ALL.into_iter().find(has_left_overs))?;
        Some((rule, take_board(&mut waiting[rule as usize], size, direction)))
    })
}

/// The largest tile in the lines that `every_line` gives.
pub(super) fn largest_in_every_line(domain: &Domain) -> Tile {
    domain.largest.min(LARGEST_ENUMERATED)
}

/// How many values a cell takes in `every_line`.
pub(super) fn full_base(domain: &Domain) -> usize {
    usize::from(largest_in_every_line(domain).exponent() - domain.smallest.exponent()) + 2
}

/// Every line of a section that the domain admits, whatever its rule.
pub(super) fn every_line(
    domain: &Domain,
    section: Section,
    size: usize,
    direction: Direction,
) -> impl Iterator<Item = Board> {
    let is_legal = move |cells: &Line| {
        let mut after = cells.clone();
        line::shift(&mut after);
        Section::of_line(cells) == section
            && after.iter().all(|&c| c <= Some(domain.largest_made()))
    };
    let mut all = Odometer::new(domain, full_base(domain), size, size, section).filter(is_legal);
    let mut waiting = Vec::new();
    std::iter::from_fn(move || {
        while waiting.len() < size
            && let Some(line) = all.next()
        {
            lines::queue(&mut waiting, line, section, size);
        }
        if waiting.is_empty() { None } else { Some(take_board(&mut waiting, size, direction)) }
    })
}

fn take_board(waiting: &mut Vec<Line>, size: usize, direction: Direction) -> Board {
    let count = waiting.len().min(size);
    let board = lines::pack(size, direction, &waiting[..count]);
    waiting.drain(..count);
    board
}
