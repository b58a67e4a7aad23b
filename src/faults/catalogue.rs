//! Every known fault. To add a fault of the move, add an entry here.

use super::{Fault, GameModel, Model, Shape, Symptom::*, Tweak, stages::*};
use crate::candidate::MISSPELT;
use crate::engine::{NoRoom, Tile, spawn};

impl Fault {
    pub fn find(id: &str) -> Option<&'static Fault> {
        CATALOGUE.iter().find(|fault| fault.id == id)
    }

    /// The fault that one of this program's own checks finds.
    pub fn known(id: &str) -> &'static Fault {
        Fault::find(id).expect("the ids are constants, and each is tested")
    }
}

const fn ways(ways: &'static [Tweak]) -> Shape {
    Shape::Move { ways, parameters: &[0] }
}

pub(crate) static CATALOGUE: &[Fault] = &[
    Fault {
        id: "no-move",
        explanation: "the board is left as it was",
        hint: "check that each direction is handled, and that the result reaches the caller's grid, not a copy",
        signs: &[Unchanged],
        shape: ways(&[|m, _| m.route = |_| None]),
    },
    Fault {
        id: "swapped-directions",
        explanation: "the tiles move toward the wrong wall",
        hint: "grid[0] is the top row and grid[r][0] the left end; check what each direction runs, and that any reversal or transposition is undone",
        signs: &[GapLeft, LeftItsLine, OrderChanged],
        shape: ways(&[
            |m, _| m.route = |way| Some(way.opposite()),
            |m, _| m.route = |way| Some(way.turned(1)),
            |m, _| m.route = |way| Some(way.turned(3)),
            |m, _| m.board = left_turned::<false, true, false>,
            |m, _| m.board = left_turned::<false, true, true>,
            |m, _| m.board = left_turned::<true, false, false>,
            |m, _| m.board = left_turned::<true, false, true>,
            |m, _| m.board = left_turned::<true, true, false>,
            |m, _| m.board = left_turned::<true, true, true>,
        ]),
    },
    Fault {
        id: "one-step",
        explanation: "a tile moves one cell, not all the way",
        hint: "keep moving each tile until it meets the wall or another tile",
        signs: &[GapLeft],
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
        hint: "start at the wall, and copy the tiles, in order, to the first free cells",
        signs: &[GapLeft],
        shape: Shape::Move {
            ways: &[
                |m, rounds| m.slide_in_rounds(rounds, step_at_once),
                |m, rounds| m.slide_in_rounds(rounds, step_each),
                |m, rounds| m.slide_in_rounds(rounds, step_from_far_end),
                |m, rounds| m.slide_in_rounds(rounds, erase_and_skip),
                |m, _| m.line = walk_from_far_end,
                |m, _| {
                    (m.first_slide, m.emptied, m.last_slide) = (erase_and_skip, HELD, erase_held)
                },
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
        hint: "tiles keep their order; a line that is reversed for the move must be reversed both before and after it",
        signs: &[OrderChanged],
        shape: ways(&[
            |m, _| m.line = |m, line| reversed(line, |line| m.slide_merge_slide(line)),
            |m, _| m.last_slide = |m, line| reversed(line, |line| m.slide(line)),
        ]),
    },
    Fault {
        id: "fixed-size",
        explanation: "only the first few rows or columns are touched",
        hint: "loop over the whole board, not up to a constant or to one short of the size",
        signs: &[],
        shape: Shape::Move {
            ways: &[
                |m, n| (m.lines_touched, m.cells_touched) = (n as usize, n as usize),
                |m, n| m.lines_touched = n as usize,
                |m, n| m.cells_touched = n as usize,
                |m, n| (m.rounds, m.line) = (n, merge_first_cells_only),
            ],
            parameters: &[4, 3, 5],
        },
    },
    Fault {
        id: "row-wrap",
        explanation: "the end of one line merges with the start of the next",
        hint: "stop looking for a partner at the end of each row or column",
        signs: &[],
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
        signs: &[PairUnmerged, Unchanged],
        shape: ways(&[|m, _| m.joins = |_, _, _| false]),
    },
    Fault {
        id: "chain-merge",
        explanation: "a tile made by a merge merges again in the same move",
        hint: "after a merge, go on to the next tile, or mark the new one as used",
        signs: &[MergedTwice],
        shape: ways(&[
            |m, _| m.merges_again = true,
            |m, _| m.line = |m, line| (0..2).for_each(|_| m.slide_merge_slide(line)),
            |m, _| {
                m.line = |m, line| {
                    m.merge(line);
                    m.slide_merge_slide(line);
                }
            },
        ]),
    },
    Fault {
        id: "cascade",
        explanation: "merging goes on until nothing changes",
        hint: "make one merging pass for each move; only the sliding may repeat",
        signs: &[MergedTwice],
        shape: ways(&[
            |m, _| m.line = |m, line| m.until_settled(line, Model::slide_merge_slide),
            |m, _| m.line = |m, line| m.until_settled(line, merge_first_pair),
            |m, _| m.line = |m, line| m.until_settled(line, merging_sweep),
        ]),
    },
    Fault {
        id: "far-pair",
        explanation: "of three equal tiles, the wrong two merge",
        hint: "look for pairs starting at the wall that the tiles move toward",
        signs: &[WrongPair],
        shape: ways(&[|m, _| m.from_far_end = true]),
    },
    Fault {
        id: "one-merge",
        explanation: "merging stops after the first pair",
        hint: "after a merge, go on through the rest of the line, and the other lines",
        signs: &[PairUnmerged],
        shape: ways(&[|m, _| m.merges_per_line = 1, |m, _| m.board = merge_once_in_all]),
    },
    Fault {
        id: "no-gap-merge",
        explanation: "equal tiles with blanks between them fail to merge",
        hint: "slide all the way first, then merge, then slide again",
        signs: &[PairUnmerged],
        shape: ways(&[
            |m, _| m.first_slide = Model::skip,
            |m, _| m.line = merge_or_else_walk,
            |m, _| m.first_slide = steps::<1>,
            |m, _| m.first_slide = steps::<2>,
            |m, _| m.first_slide = steps::<3>,
            |m, _| m.first_slide = steps::<4>,
        ]),
    },
    Fault {
        id: "gap-after-merge",
        explanation: "a merge leaves a gap behind it",
        hint: "slide once more after merging",
        signs: &[GapLeft],
        shape: ways(&[
            |m, _| m.last_slide = Model::skip,
            |m, _| m.line = merge_leaving_gap_on_other_side,
        ]),
    },
    Fault {
        id: "merge-through",
        explanation: "equal tiles merge past a different tile between them",
        hint: "stop looking for a partner at the first tile that is not blank",
        signs: &[OrderChanged],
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
        signs: &[UnequalMerged],
        shape: ways(&[|m, _| m.joins = |_, _, _| true]),
    },
    Fault {
        id: "no-double",
        explanation: "a pair becomes one tile of the old value",
        hint: "the tile that a merge makes has twice the value",
        signs: &[ValueLost],
        shape: ways(&[|m, _| m.sum = |_, a, _| a]),
    },
    Fault {
        id: "hex-as-decimal",
        explanation: "hex digits are treated as decimal ones",
        hint: "read and write tiles in base 16: 0x8 + 0x8 is 0x10, not 0x16",
        signs: &[],
        shape: ways(&[
            |m, _| m.sum = |_, a, _| write_decimal(read_decimal(a).saturating_mul(2)),
            |m, _| m.sum = |_, a, _| write_decimal(a.saturating_mul(2)),
            |m, _| m.sum = |_, a, _| read_decimal(a).saturating_mul(2),
            |m, _| m.sum = |_, a, b| if a == 8 { 0x16 } else { a.wrapping_add(b) },
            // A table of "0x8", "0x16", "0x32" has no entry for the real tiles above 0x8.
            |m, _| m.sum = |_, a, _| if a <= 8 { write_decimal(2 * a) } else { 0 },
            |m, _| m.sum = |_, a, _| if a <= 8 { write_decimal(2 * a) } else { a },
            // Read in base 10, "0x8" ends after its 0, and the merge writes "0x0".
            |m, _| {
                m.writes_zero = true;
                m.sum = |_, _, _| MISSPELT;
            },
        ]),
    },
    Fault {
        id: "bad-spelling",
        explanation: "the values are right, but are written in the wrong way",
        hint: "in the exam write \"0x10\", in lower case with no padding, and \"\" for a blank; in the classic game, numbers and 0",
        signs: &[],
        shape: ways(&[
            |m, _| {
                m.misspells = true;
                m.sum = |_, a, b| a.wrapping_add(b) | MISSPELT;
            },
            |m, _| m.misspells = true,
            |m, _| (m.misspells, m.emptied) = (true, MISSPELT),
        ]),
    },
    Fault {
        id: "tile-cap",
        explanation: "the largest tiles stick, wrap or vanish when they merge",
        hint: "check that any table or integer type that holds tiles goes far enough",
        signs: &[],
        shape: Shape::Move {
            ways: &[
                |m, cap| m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { a },
                |m, cap| m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { 0 },
                |m, cap| m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { 1 },
                |m, cap| m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { 2 },
                |m, cap| m.capped(cap).turns_negative = true,
                |m, cap| {
                    m.capped(cap).sum = |m, a, b| if a < m.cap { a + b } else { HELD };
                    m.last_slide = slide_then_blank_held;
                },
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
            parameters: &[
                32768,
                16,
                32,
                64,
                128,
                256,
                512,
                1024,
                2048,
                4096,
                8192,
                16384,
                65536,
                1 << 31,
            ],
        },
    },
    Fault {
        id: "stale-state",
        explanation: "something kept from an earlier call changes the answer",
        hint: "make flags and buffers local to the call, or clear them when it starts",
        signs: &[],
        shape: Shape::State(|m, _| m.keeps_flags = true),
    },
    Fault {
        id: "wrong-score",
        explanation: "the score is wrong",
        hint: "a move scores the sum of all the tiles that its merges make, and 0 if nothing merges",
        signs: &[],
        shape: Shape::Game(|g| g.score = |result| result.score / 2),
    },
    Fault {
        id: "wrong-moved",
        explanation: "the flag that says whether anything moved is wrong",
        hint: "a move has moved exactly if the board changed, by sliding or by merging",
        signs: &[],
        shape: Shape::Game(|g| g.moved = |result| result.score > 0),
    },
    Fault {
        id: "spawn-on-no-move",
        explanation: "a tile is added after a move that changed nothing",
        hint: "add a tile only if the board changed",
        signs: &[],
        shape: Shape::Game(|g| g.spawns_after = Some(|_| true)),
    },
    Fault {
        id: "spawn-count",
        explanation: "a spawn adds no tile, adds several, or overwrites one",
        hint: "list the blanks, pick one, and put exactly one tile there",
        signs: &[],
        shape: Shape::Game(|g| {
            g.spawn = |board, random| (0..2).try_for_each(|_| spawn(board, GameModel::TWO, random));
        }),
    },
    Fault {
        id: "spawn-place",
        explanation: "the new tile does not land on each blank equally often",
        hint: "list all the blanks and pick one with a single uniform draw; check the ends of the range",
        signs: &[],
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
        explanation: "new tiles are not 2s and 4s in the right proportion",
        hint: "make a 4 if `random() < 0.1`, and otherwise a 2",
        signs: &[],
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
        hint: "the game is over exactly when the board, with its new tile, has no blank and no two equal neighbours",
        signs: &[],
        shape: Shape::Game(|g| g.has_moves_left = |board| !board.is_full()),
    },
    Fault {
        id: "wrong-win",
        explanation: "the test for a win is wrong",
        hint: "the game is won exactly when some tile is 2048 or more",
        signs: &[],
        shape: Shape::Game(|g| g.won = |board| board.tiles().any(|tile| tile == Tile::WINNING)),
    },
];
