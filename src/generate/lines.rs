//! Lines that put one rule to the test, and packing them into boards.
//!
//! What merges in a rule's lines is kept small, so that a fault of arithmetic costs the `pair`
//! and `mixed` marks, and not those of every rule.

use crate::{
    engine::{Board, Cell, Direction, Line, Random, line},
    spec::{Domain, Rule, Section},
};
use std::iter::repeat_n;

/// How often to try for a random line of a rule before taking its example.
const ATTEMPTS: usize = 20;

/// Digit 0 is a blank, and 1 the smallest tile.
fn cell(domain: &Domain, digit: usize) -> Cell {
    digit.checked_sub(1).map(|steps| domain.tile(steps))
}

/// The rule's shortest line, starting `offset` cells from the wall.
pub(super) fn example(domain: &Domain, rule: Rule, offset: usize) -> Line {
    let cells = rule.example().iter().map(|&digit| cell(domain, digit));
    repeat_n(None, offset).chain(cells).collect()
}

/// The lines that a rule is always asked with at this size, whatever the seed.
pub(super) fn fixed(domain: &Domain, rule: Rule, size: usize) -> Vec<Line> {
    let tile = |steps| Some(domain.tile(steps));
    let length = rule.example().len();
    let offsets = 0..=size - length;
    let mut lines: Vec<Line> = offsets.clone().map(|at| example(domain, rule, at)).collect();
    if rule.section() == Section::Merge {
        // The same in a line that is otherwise full and stuck, so that it acts far from the wall.
        for offset in offsets {
            let mut line: Line = (0..size).map(|at| tile(2 + at % 2)).collect();
            line[offset..offset + length].copy_from_slice(&example(domain, rule, 0));
            lines.push(line);
        }
    }
    match rule {
        Rule::Pair => {
            for steps in 0..domain.merging_values() {
                lines.push(repeat_n(tile(steps), 2).collect());
            }
        }
        Rule::Gap => {
            let mut at_both_ends: Line = repeat_n(None, size).collect();
            at_both_ends[0] = tile(0);
            at_both_ends[size - 1] = tile(0);
            lines.push(at_both_ends);
        }
        Rule::Apart => lines.push((0..size).map(|at| tile(at % 2)).collect()),
        Rule::LongRun => {
            for run in length + 1..=size {
                lines.push(repeat_n(tile(0), run).collect());
            }
        }
        _ => {}
    }
    lines.retain(|line| Rule::of_line(line) == Some(rule));
    lines
}

/// Pairs of lines in which the second is the first again, its mirror image or its result, and the
/// last two the other way round.
pub(super) fn related(domain: &Domain, section: Section, size: usize) -> Vec<[Line; 2]> {
    // After the last two of these have moved, there is a pair to merge again.
    let starts: &[&[usize]] = match section {
        Section::Slide => &[&[0, 1], &[0, 1, 2]],
        _ => &[&[1, 1], &[2, 1, 1], &[1, 1, 2]],
    };
    let mut pairs = Vec::new();
    for digits in starts.iter().filter(|digits| digits.len() <= size) {
        let cells = digits.iter().map(|&digit| cell(domain, digit));
        let start: Line = cells.chain(repeat_n(None, size)).take(size).collect();
        let mirrored: Line = start.iter().rev().copied().collect();
        let mut result = start.clone();
        line::shift(&mut result);
        pairs.push([start.clone(), start.clone()]);
        for other in [mirrored, result] {
            pairs.push([start.clone(), other.clone()]);
            pairs.push([other, start.clone()]);
        }
    }
    pairs
}

/// A line of this rule among other tiles and blanks.
pub(super) fn random(domain: &Domain, rule: Rule, size: usize, random: &mut Random) -> Line {
    for _ in 0..ATTEMPTS {
        let line = match rule.section() {
            Section::Slide => sliding(domain, rule, size, random),
            _ => merging(domain, rule, size, random),
        };
        if Rule::of_line(&line) == Some(rule) {
            return line;
        }
    }
    example(domain, rule, 0)
}

fn sliding(domain: &Domain, rule: Rule, size: usize, random: &mut Random) -> Line {
    let tiles = random.between(1, size);
    let length = if rule == Rule::Slide { size } else { tiles };
    distinct(domain, tiles, length, random)
}

/// The rule's example, perhaps doubled or reversed, somewhere among tiles that play no part.
fn merging(domain: &Domain, rule: Rule, size: usize, random: &mut Random) -> Line {
    let raised = random.below(2);
    let digits = rule.example().iter().map(|&digit| if digit == 0 { 0 } else { digit + raised });
    let mut core: Line = digits.map(|digit| cell(domain, digit)).collect();
    if random.percent(50) {
        core.reverse();
    }
    let room = size - core.len();
    let mut line = distinct(domain, random.below(room + 1), room, random);
    for cell in &mut line {
        if core.contains(cell) {
            *cell = None;
        }
    }
    let place = random.below(room + 1);
    for (step, &cell) in core.iter().enumerate() {
        line.insert(place + step, cell);
    }
    // A blank inside the run would turn `pair` into `gap`, and `gap` has one already.
    let allows_a_blank = !matches!(rule, Rule::Pair | Rule::Gap);
    let has_one_to_spare = line[size - 1].is_none() && room > place;
    if allows_a_blank && has_one_to_spare && random.percent(50) {
        line.pop();
        line.insert(place + random.between(1, core.len() - 1), None);
    }
    line
}

/// Up to `tiles` different tiles, scattered over `length` cells.
pub(super) fn distinct(domain: &Domain, tiles: usize, length: usize, random: &mut Random) -> Line {
    let mut steps: Vec<usize> = (0..domain.values()).collect();
    random.shuffle(&mut steps);
    let tiles = steps.into_iter().take(tiles).map(|steps| Some(domain.tile(steps)));
    let mut line: Line = tiles.chain(repeat_n(None, length)).take(length).collect();
    random.shuffle(&mut line);
    line
}

/// Whether the far end of either line equals the first tile of the other. Side by side, they would
/// merge for code that runs on into the next line, and a merging mistake must not cost sliding marks.
pub(super) fn touch(size: usize, a: &Line, b: &Line) -> bool {
    let runs_into = |a: &Line, b: &Line| match a.get(size - 1) {
        Some(Some(end)) => b.iter().flatten().next() == Some(end),
        _ => false,
    };
    runs_into(a, b) || runs_into(b, a)
}

/// Adds a line to those waiting to be packed; for sliding, after a blank one if it would `touch`.
pub(super) fn queue(waiting: &mut Vec<Line>, line: Line, section: Section, size: usize) {
    if section == Section::Slide && waiting.last().is_some_and(|last| touch(size, last, &line)) {
        waiting.push(Line::new());
    }
    waiting.push(line);
}

/// Full lines in which nothing moves, and each of which `touch`es both its neighbours.
pub(super) fn touching(domain: &Domain, size: usize) -> Vec<Line> {
    let tile = |number: usize, at| Some(domain.tile((number * (size - 1) + at) % 2));
    (0..size).map(|number| (0..size).map(|at| tile(number, at)).collect()).collect()
}

/// A board that holds these lines, each from the wall. The rest is blank.
pub(super) fn pack(size: usize, direction: Direction, lines: &[Line]) -> Board {
    let mut board = Board::blank(size);
    for (number, line) in lines.iter().enumerate() {
        board.set_line(direction, number, line);
    }
    board
}
