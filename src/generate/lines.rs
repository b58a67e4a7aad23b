//! Lines that put one rule to the test, and packing them into boards.
//!
//! What merges in a rule's lines is kept small, so that a fault of arithmetic costs the `pair`
//! and `mixed` marks, and not those of every rule.

use crate::{
    engine::{Board, Cell, Direction, Line, Random},
    spec::{Domain, Rule, Section},
};
use std::iter::{repeat_n, successors};

/// The digits of `number` in base 4 as cells: a blank, then the three smallest tiles.
pub(super) fn numbered(domain: &Domain, number: u64, length: usize) -> impl Iterator<Item = Cell> {
    (0..length).map(move |place| cell(domain, (number >> (2 * place) & 3) as usize))
}

/// The numbers that have so many digits, read as lines of `length` digits. For sliding, only those in
/// which no line holds a value twice; for merging, all.
pub(super) fn numbers(digits: usize, length: usize, section: Section) -> impl Iterator<Item = u64> {
    let repeats = move |number: u64| {
        (0..digits).step_by(length).any(|start| {
            let each_digit = 0x5555_5555 & ((1 << (2 * length)) - 1);
            let [low, high] = [0, 1].map(|bit| number >> (2 * start + bit) & each_digit);
            [low & !high, high & !low, low & high].iter().any(|places| places.count_ones() > 1)
        })
    };
    let next = move |&number: &u64| {
        let mut next = number + 1;
        // Filling in the blanks below the lowest tile cannot remove a repeat, so carry past them.
        while section == Section::Slide && repeats(next) {
            next += 1 << (next.trailing_zeros() & !1);
        }
        Some(next)
    };
    successors(Some(0), next).take_while(move |number| number >> (2 * digits) == 0)
}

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
    let offsets = 0..=size - rule.example().len();
    let mut lines: Vec<Line> = offsets.clone().map(|at| example(domain, rule, at)).collect();
    let tile = |steps| Some(domain.tile(steps));
    if rule.section() == Section::Merge {
        // The same in a line that is otherwise full and stuck, so that it acts far from the wall.
        lines.extend(offsets.map(|offset| {
            let line = example(domain, rule, offset);
            let own = |at: usize| line.get(at).filter(|_| at >= offset).copied();
            (0..size).map(|at| own(at).unwrap_or(tile(2 + at % 2))).collect()
        }));
    }
    match rule {
        Rule::Pair => lines
            .extend((0..domain.merging_values()).map(|steps| repeat_n(tile(steps), 2).collect())),
        Rule::Gap => {
            lines.push((0..size).map(|at| tile(0).filter(|_| at % (size - 1) == 0)).collect())
        }
        Rule::Apart => lines.push((0..size).map(|at| tile(at % 2)).collect()),
        Rule::LongRun => lines.extend((6..=size).map(|run| repeat_n(tile(0), run).collect())),
        _ => {}
    }
    lines.retain(|line| Rule::of_line(line) == Some(rule));
    lines
}

/// A line of this rule among other tiles and blanks.
pub(super) fn random(domain: &Domain, rule: Rule, size: usize, random: &mut Random) -> Line {
    let attempts = (0..20).map(|_| attempt(domain, rule, size, random));
    let found = attempts.into_iter().find(|line| Rule::of_line(line) == Some(rule));
    found.unwrap_or_else(|| example(domain, rule, 0))
}

fn attempt(domain: &Domain, rule: Rule, size: usize, random: &mut Random) -> Line {
    if rule <= Rule::Blocked {
        let tiles = random.between(1, size);
        return distinct(domain, tiles, if rule == Rule::Slide { size } else { tiles }, random);
    }
    let raised = random.below(2);
    let digits = rule.example().iter().map(|&digit| if digit == 0 { 0 } else { digit + raised });
    let mut core: Line = digits.map(|digit| cell(domain, digit)).collect();
    if random.percent(50) {
        core.reverse();
    }
    let room = size - core.len();
    let mut line = distinct(domain, random.below(room + 1), room, random);
    line.iter_mut().filter(|cell| core.contains(cell)).for_each(|cell| *cell = None);
    let place = random.below(room + 1);
    line.extend(core.iter().copied());
    line[place..].rotate_right(core.len());
    // A blank inside the run, for the rules that do not forbid one.
    if rule >= Rule::Apart && line[size - 1].is_none() && room > place && random.percent(50) {
        line[place + random.between(1, core.len() - 1)..].rotate_right(1);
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
    let runs_into = |a: &Line, b: &Line| {
        a.get(size - 1)
            .copied()
            .flatten()
            .is_some_and(|end| b.iter().flatten().next() == Some(&end))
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
