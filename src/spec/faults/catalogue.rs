//! Every known fault. To add a fault of the move, add an entry here and nothing else.

use super::{Fault, GameModel, MISSPELT, Model, Shape, Tweak};
use crate::engine::{NoRoom, Tile, spawn};

const fn ways(ways: &'static [Tweak]) -> Shape {
    Shape::Move { ways, parameters: &[0] }
}

pub(crate) static CATALOGUE: &[Fault] = &[
    Fault {
        id: "no-move",
        explanation: "the board is left as it was",
        hint: "check that each direction is handled, and that the result reaches the caller's grid, not a copy",
        shape: ways(&[|m, _| m.route = |_| None]),
    },
    Fault {
        id: "swapped-directions",
        explanation: "the tiles move toward the wrong wall",
        hint: "grid[0] is the top row and grid[r][0] the left end; check each reversal and transposition",
        shape: ways(&[
            |m, _| m.route = |way| Some(way.turned(2)),
            |m, _| m.route = |way| Some(way.turned(1)),
            |m, _| m.route = |way| Some(way.turned(3)),
        ]),
    },
    Fault {
        id: "one-step",
        explanation: "a tile moves one cell, not all the way",
        hint: "keep moving each tile until it meets the wall or another tile",
        shape: ways(&[
            |m, _| m.line = |m, line| m.sweep(line, 1..line.len(), true),
            |m, _| (m.first_slide, m.last_slide) = (step_each, Model::skip),
            |m, _| (m.first_slide, m.last_slide) = (Model::skip, step_each),
            |m, _| (m.first_slide, m.last_slide) = (step_at_once, Model::skip),
            |m, _| (m.first_slide, m.last_slide) = (Model::skip, step_at_once),
        ]),
    },
    Fault {
        id: "incomplete-slide",
        explanation: "the slide stops early and leaves a gap",
        hint: "a fixed number of passes is not enough; copy the tiles, in order, to the first free cells",
        shape: Shape::Move {
            ways: &[
                |m, rounds| m.slide_in_rounds(rounds, step_at_once),
                |m, rounds| m.slide_in_rounds(rounds, step_each),
                |m, rounds| m.slide_in_rounds(rounds, step_from_far_end),
                |m, rounds| m.slide_in_rounds(rounds, erase_and_skip),
                |m, rounds| {
                    (m.rounds, m.first_slide, m.last_slide) = (rounds, step_from_far_end, step_each)
                },
            ],
            parameters: &[1, 2, 3, 4],
        },
    },
    Fault {
        id: "reversed-order",
        explanation: "the tiles reach the wall in reverse order",
        hint: "a line that is reversed before sliding must be reversed again afterwards, and only then",
        shape: ways(&[
            |m, _| m.line = |m, line| reversed(line, |line| m.slide_merge_slide(line)),
            |m, _| m.last_slide = |m, line| reversed(line, |line| m.slide(line)),
        ]),
    },
    Fault {
        id: "fixed-size",
        explanation: "only the first few rows or columns are touched",
        hint: "loop up to the size of the board, not to a constant",
        shape: Shape::Move {
            ways: &[
                |m, n| (m.lines_touched, m.cells_touched) = (n as usize, n as usize),
                |m, n| m.lines_touched = n as usize,
                |m, n| m.cells_touched = n as usize,
            ],
            parameters: &[4, 3, 5],
        },
    },
    Fault {
        id: "row-wrap",
        explanation: "the end of one line merges with the start of the next",
        hint: "with a flat index, stop at the end of each row",
        shape: ways(&[
            |m, _| m.board = merge_as_one_line,
            |m, _| m.board = |m, cells, n| last_line_first(m, cells, n, merge_as_one_line),
            |m, _| m.board = merge_into_next_line,
            |m, _| m.board = |m, cells, n| last_line_first(m, cells, n, merge_into_next_line),
        ]),
    },
    Fault {
        id: "no-merge",
        explanation: "tiles slide, but never merge",
        hint: "after sliding, replace two equal neighbours with one tile of twice the value",
        shape: ways(&[|m, _| m.joins = |_, _, _| false]),
    },
    Fault {
        id: "chain-merge",
        explanation: "a tile made by a merge merges again in the same move",
        hint: "after a merge, go on to the next tile, or mark the new one as used",
        shape: ways(&[|m, _| m.merges_again = true]),
    },
    Fault {
        id: "cascade",
        explanation: "merging goes on until nothing changes",
        hint: "make one merging pass for each move; only the sliding may repeat",
        shape: ways(&[
            |m, _| m.line = |m, line| m.until_settled(line, Model::slide_merge_slide),
            |m, _| m.line = |m, line| m.until_settled(line, merge_first_pair),
            |m, _| m.line = |m, line| m.until_settled(line, |m, l| m.sweep(l, 1..l.len(), true)),
            |m, _| {
                m.line =
                    |m, line| m.until_settled(line, |m, l| m.sweep(l, (1..l.len()).rev(), true));
            },
        ]),
    },
    Fault {
        id: "far-pair",
        explanation: "of three equal tiles, the wrong two merge",
        hint: "look for pairs starting at the wall that the tiles move toward",
        shape: ways(&[|m, _| m.from_far_end = true]),
    },
    Fault {
        id: "one-merge",
        explanation: "only one pair in each line merges",
        hint: "after a merge, go on through the rest of the line",
        shape: ways(&[|m, _| m.merges_per_line = 1]),
    },
    Fault {
        id: "no-gap-merge",
        explanation: "equal tiles with blanks between them do not merge",
        hint: "slide first, then merge, then slide again",
        shape: ways(&[|m, _| m.first_slide = Model::skip]),
    },
    Fault {
        id: "gap-after-merge",
        explanation: "a merge leaves a gap behind it",
        hint: "slide once more after merging",
        shape: ways(&[
            |m, _| m.last_slide = Model::skip,
            |m, _| m.line = merge_leaving_gap_on_other_side,
        ]),
    },
    Fault {
        id: "merge-through",
        explanation: "equal tiles merge past a different tile between them",
        hint: "stop looking for a partner at the first tile that is not blank",
        shape: ways(&[
            |m, _| m.looks_past = usize::MAX,
            |m, _| m.looks_past = 1,
            |m, _| m.line = merge_with_nearest_equal,
        ]),
    },
    Fault {
        id: "merge-unequal",
        explanation: "tiles of different values are added together",
        hint: "merge two tiles only if they are equal",
        shape: ways(&[|m, _| m.joins = |_, _, _| true]),
    },
    Fault {
        id: "no-double",
        explanation: "a pair becomes one tile of the old value",
        hint: "the tile that a merge makes has twice the value",
        shape: ways(&[|m, _| m.sum = |_, a, _| a]),
    },
    Fault {
        id: "hex-as-decimal",
        explanation: "hex digits are treated as decimal ones",
        hint: "read and write tiles in base 16: 0x8 + 0x8 is 0x10, not 0x16",
        shape: ways(&[
            |m, _| m.sum = |_, a, _| write_decimal(read_decimal(a).saturating_mul(2)),
            |m, _| m.sum = |_, a, _| write_decimal(a.saturating_mul(2)),
            |m, _| m.sum = |_, a, _| read_decimal(a).saturating_mul(2),
        ]),
    },
    Fault {
        id: "bad-spelling",
        explanation: "the values are right, but are written in the wrong way",
        hint: "in the exam write \"0x10\", in lower case with no padding, and \"\" for a blank; in the classic game, numbers and 0",
        shape: ways(&[
            |m, _| {
                m.misspells = true;
                m.sum = |_, a, b| a.wrapping_add(b) | MISSPELT;
            },
            |m, _| m.misspells = true,
        ]),
    },
    Fault {
        id: "tile-cap",
        explanation: "the largest tiles stick, wrap or vanish when they merge",
        hint: "the table or integer type that holds tiles ends too soon",
        shape: Shape::Move {
            ways: &[
                |m, cap| m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { a },
                |m, cap| m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { 0 },
                |m, cap| m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { 1 },
                |m, cap| m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { 2 },
                |m, cap| m.capped(cap).joins = |m, a, b| a == b && a < m.cap,
                |m, cap| m.capped(cap).line = |m, line| in_narrow_cells(m, line, 0),
                |m, cap| m.capped(cap).line = |m, line| in_narrow_cells(m, line, m.cap),
                |m, cap| {
                    m.capped(cap).last_slide = |m, line| {
                        overflow(m, line, 0);
                        m.slide(line);
                    }
                },
                |m, cap| {
                    m.capped(cap).last_slide = |m, line| {
                        m.slide(line);
                        overflow(m, line, 0);
                    }
                },
            ],
            parameters: &[32768, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 65536, 1 << 31],
        },
    },
    Fault {
        id: "stale-state",
        explanation: "something kept from an earlier call changes the answer",
        hint: "make flags and buffers local to the call, or clear them when it starts",
        shape: Shape::State(|m, _| m.keeps_flags = true),
    },
    Fault {
        id: "wrong-score",
        explanation: "the score is wrong",
        hint: "a move scores the sum of all the tiles that its merges make; keep it in a wide integer",
        shape: Shape::Game(|g| g.score = |result| result.score / 2),
    },
    Fault {
        id: "wrong-moved",
        explanation: "the flag that says whether anything moved is wrong",
        hint: "a move has moved exactly if the board changed, by sliding or by merging",
        shape: Shape::Game(|g| g.moved = |result| result.score > 0),
    },
    Fault {
        id: "spawn-on-no-move",
        explanation: "a tile is added after a move that changed nothing",
        hint: "add a tile only if the board changed",
        shape: Shape::Game(|g| g.spawns_after = Some(|_| true)),
    },
    Fault {
        id: "spawn-count",
        explanation: "a spawn adds no tile, adds several, or overwrites one",
        hint: "list the blanks, pick one, and put exactly one tile there",
        shape: Shape::Game(|g| {
            g.spawn = |board, random| (0..2).try_for_each(|_| spawn(board, GameModel::TWO, random));
        }),
    },
    Fault {
        id: "spawn-place",
        explanation: "the new tile does not land on each blank equally often",
        hint: "list all the blanks and pick one with a single uniform draw; check the ends of the range",
        shape: Shape::Game(|g| {
            g.spawn = |board, random| {
                let all_but_last = board.blanks().count().saturating_sub(1);
                let at = board.blanks().nth(random.below(all_but_last)).ok_or(NoRoom)?;
                board.cells_mut()[at] = Some(Tile::from_exponent(1 + u8::from(random.percent(10))));
                Ok(())
            };
        }),
    },
    Fault {
        id: "spawn-rate",
        explanation: "new tiles are not a 4 one time in ten and otherwise a 2",
        hint: "use `random() < 0.1`; note that `> 90` of 0..99 is 9 values, not 10",
        shape: Shape::Game(|g| {
            g.spawn = |board, random| {
                let at = board.blanks().nth(random.below(board.blanks().count())).ok_or(NoRoom)?;
                board.cells_mut()[at] = Some(Tile::from_exponent(1 + u8::from(random.percent(9))));
                Ok(())
            };
        }),
    },
    Fault {
        id: "wrong-game-over",
        explanation: "the test for the end of the game is wrong",
        hint: "the game is over only if the board is full and no two neighbours are equal; check the last row and column, and do not wrap",
        shape: Shape::Game(|g| g.has_moves_left = |board| !board.is_full()),
    },
    Fault {
        id: "wrong-win",
        explanation: "the test for a win is wrong",
        hint: "look at every cell for a tile of 2048 or more",
        shape: Shape::Game(|g| g.won = |board| board.tiles().any(|tile| tile == Tile::WINNING)),
    },
];

/// Each tile steps into a blank, starting at the wall, so that a whole train moves up by one.
fn step_each(model: &Model, line: &mut [u64]) {
    model.each_round(|| model.sweep(line, 1..line.len(), false));
}

fn step_from_far_end(model: &Model, line: &mut [u64]) {
    model.each_round(|| model.sweep(line, (1..line.len()).rev(), false));
}

/// Only the tiles that had a blank ahead of them when the round began take a step.
fn step_at_once(model: &Model, line: &mut [u64]) {
    model.each_round(|| {
        let free: Vec<_> =
            (1..line.len()).filter(|&at| line[at - 1] == 0 && line[at] != 0).collect();
        model.sweep(line, free.into_iter(), false);
    });
}

/// Each blank is erased, but the loop then skips the cell that took its place.
fn erase_and_skip(model: &Model, line: &mut [u64]) {
    model.each_round(|| {
        for at in 0..line.len() {
            if line[at] == 0 {
                line[at..].rotate_left(1);
            }
        }
    });
}

/// Every tile above the cap becomes `replacement`, as if stored in too few bits.
fn overflow(model: &Model, line: &mut [u64], replacement: u64) {
    line.iter_mut().filter(|cell| **cell > model.cap).for_each(|cell| *cell = replacement);
}

/// The tiles overflow as the board is loaded, and again when they merge.
fn in_narrow_cells(model: &Model, line: &mut [u64], replacement: u64) {
    overflow(model, line, replacement);
    (model.first_slide)(model, line);
    model.merge(line);
    overflow(model, line, replacement);
    (model.last_slide)(model, line);
}

fn reversed(line: &mut [u64], stage: impl Fn(&mut [u64])) {
    line.reverse();
    stage(line);
}

fn merge_first_pair(model: &Model, line: &mut [u64]) {
    let mut once = model.clone();
    once.merges_per_line = 1;
    once.slide_merge_slide(line);
}

/// The new tile takes the place of the second of the pair, not the first.
fn merge_leaving_gap_on_other_side(model: &Model, line: &mut [u64]) {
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
fn merge_with_nearest_equal(model: &Model, line: &mut [u64]) {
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

fn merge_as_one_line(model: &Model, cells: &mut [u64], length: usize) {
    model.each_line(cells, length, model.first_slide);
    model.merge(cells);
    model.each_line(cells, length, model.last_slide);
}

/// Finishes one line at a time, but looks one cell too far, into a line that has not slid yet.
fn merge_into_next_line(model: &Model, cells: &mut [u64], length: usize) {
    for start in (0..cells.len()).step_by(length) {
        let (end, one_too_far) = (start + length, cells.len().min(start + length + 1));
        (model.first_slide)(model, &mut cells[start..end]);
        model.merge(&mut cells[start..one_too_far]);
        (model.last_slide)(model, &mut cells[start..end]);
    }
}

fn last_line_first(model: &Model, cells: &mut [u64], n: usize, run: fn(&Model, &mut [u64], usize)) {
    let flip = |cells: &mut [u64]| {
        cells.reverse();
        cells.chunks_mut(n).for_each(<[u64]>::reverse);
    };
    flip(cells);
    run(model, cells, n);
    flip(cells);
}

/// What the hex digits of `value` come to when read in base 10.
fn read_decimal(value: u64) -> u64 {
    format!("{value:x}").parse().unwrap_or(value)
}

/// What the decimal digits of `value` come to behind `0x`.
fn write_decimal(value: u64) -> u64 {
    u64::from_str_radix(&value.to_string(), 16).unwrap_or(value)
}
