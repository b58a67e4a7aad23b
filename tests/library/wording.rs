//! A report has one finding for each cause, and says nothing that is false or a guess.

use crate::{
    Grid, blanks,
    explanations::{by_line, chain, gist, push, push_with},
    findings, grade, json, quick_classic, quick_exam, right,
};
use serde_json::{Value, json};
use tilecheck::{Board, Direction, Direction::*, Playable, Report, from_game};

fn text(finding: &Value, field: &str) -> String {
    finding[field].as_str().unwrap_or_default().into()
}

/// The fault that each finding leads with.
fn named(report: &Report) -> Vec<&str> {
    let mut ids =
        Vec::from_iter(report.findings().iter().map(|it| it.faults().next().unwrap_or("")));
    ids.sort_unstable();
    ids
}

#[track_caller]
fn only_finding(report: &Report) -> Value {
    assert_eq!(report.findings().len(), 1, "{report}");
    findings(report).remove(0)
}

#[test]
fn a_move_that_runs_on_into_others_is_one_finding() {
    for (after, words) in [(&[Down][..], "down"), (&[Down, Left], "down and then left")] {
        let falls_through = |grid: &mut Grid, way| {
            right(grid, way);
            if way == Up {
                after.iter().for_each(|&next| right(grid, next));
            }
        };
        let finding = only_finding(&grade(falls_through, &quick_exam().sizes(3..=5)));
        assert_eq!(finding["detail"], format!("asked to move up, it moves up and then {words}"));
        assert_eq!(finding["resembles"], json!([]));
    }
}

#[test]
fn a_slide_that_reorders_tiles_pays_for_the_merges_that_it_spoils() {
    let fills_gaps_from_the_end = |line: &mut Vec<u64>| {
        while let Some(gap) = line.iter().position(|&cell| cell == 0) {
            line.swap_remove(gap);
        }
    };
    let engine = by_line(|line| {
        fills_gaps_from_the_end(line);
        for at in 1..line.len() {
            if line[at - 1] == line[at] {
                (line[at - 1], line[at]) = (2 * line[at], 0);
            }
        }
        fills_gaps_from_the_end(line);
    });
    let report = grade(engine, &quick_exam().sizes(3..=6));
    assert_eq!(only_finding(&report)["symptoms"][0], "order-changed");
    assert!((report.findings()[0].cost() + report.mark() - 100.0).abs() < 0.11, "{report}");
}

#[test]
fn a_second_symptom_in_the_same_directions_has_its_board_but_no_hint_of_its_own() {
    let two_bad_entries = |tile| match tile {
        8 => vec![],
        64 => vec![tile, tile],
        _ => vec![2 * tile],
    };
    let report = grade(by_line(|line| push_with(line, two_bad_entries)), &quick_classic());
    let defers = |finding: &Value| text(finding, "hint").contains("may be a side effect");
    assert_eq!(Vec::from_iter(findings(&report).iter().map(defers)), [false, true], "{report}");
}

#[test]
fn another_line_is_said_to_matter_only_in_the_directions_where_it_does() {
    let engine = |grid: &mut Grid, way| {
        let mut has_moved = false;
        by_line(|line| {
            let before = line.clone();
            if way != Up || !has_moved {
                push(line);
                line.resize(4, 0);
            }
            has_moved |= *line != before;
            if way == Left && line[0] == line[1] {
                (line[0], line[1]) = (2 * line[0], 0);
            }
        })(grid, way)
    };
    let report = grade(engine, &quick_classic());
    let seen = findings(&report).into_iter().map(|finding| {
        (
            text(&finding, "title").contains("beside another"),
            finding["scope"][0]["directions"].clone(),
        )
    });
    assert_eq!(Vec::from_iter(seen), [(true, json!(["up"])), (false, json!(["left"]))], "{report}");
}

#[test]
fn a_fault_is_named_although_the_tile_that_it_makes_overflows() {
    let engine = by_line(|line| {
        line.retain(|&cell| cell != 0);
        chain(line);
        line.iter_mut().for_each(|cell| *cell %= 65536);
    });
    assert_eq!(
        gist(&grade(engine, &tilecheck::Settings::classic())),
        ["chain-merge, merged-twice"]
    );
}

#[test]
fn a_direction_that_mirrors_another_wrong_move_is_said_to() {
    let engine = |grid: &mut Grid, way| {
        by_line(|line| {
            if matches!(way, Left | Up) {
                line.reverse();
            }
            for at in (1..line.len()).rev() {
                if line[at - 1] == 0 || line[at - 1] == line[at] {
                    (line[at - 1], line[at]) = (line[at - 1] + line[at], 0);
                }
            }
        })(grid, way)
    };
    let report = grade(engine, &quick_classic());
    assert_eq!(report.findings().len(), 2, "{report}");
    for words in ["left gives the board of your move right, mirrored", "of your move down, mirr"] {
        assert!(report.to_string().contains(words), "{report}");
    }
}

#[test]
fn one_merge_and_far_pair_are_both_named() {
    let merges_the_last_pair = by_line(|line| {
        line.retain(|&cell| cell != 0);
        if let Some(at) = line.windows(2).rposition(|pair| pair[0] == pair[1]) {
            line[at] += line.remove(at + 1);
        }
    });
    let report = grade(merges_the_last_pair, &quick_classic());
    assert_eq!(named(&report), ["far-pair", "one-merge"], "{report}");
}

#[test]
fn chain_merge_and_far_pair_are_both_named() {
    let chains_from_the_far_end = by_line(|line| {
        line.retain(|&cell| cell != 0);
        line.reverse();
        chain(line);
        line.reverse();
    });
    let report = grade(chains_from_the_far_end, &quick_classic());
    assert_eq!(named(&report), ["chain-merge", "far-pair"], "{report}");
}

#[test]
fn moves_that_all_sort_are_not_said_to_copy_each_other() {
    let sorts = by_line(|line| {
        line.sort_by(|a, b| b.cmp(a));
        push(line);
    });
    assert_eq!(only_finding(&grade(sorts, &quick_classic()))["title"], "tiles pass each other");
}

#[test]
fn counts_are_of_the_boards_marked_and_stay_in_the_json() {
    let crashes = by_line(|line| {
        assert!(line.iter().any(|&cell| cell != 0));
        push(line)
    });
    let report = grade(crashes, &quick_exam().sizes([3]));
    let condition = text(&only_finding(&report), "condition");
    let count: u64 = condition.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(count <= report.boards(), "{condition} of {}", report.boards());
    let shown = report.to_string();
    assert!(shown.contains("happens: only when some line is empty\n"), "{shown}");
    assert!(!shown.contains("boards") && json(&report)["findings"][0]["sliding"].is_object());
}

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    NeverSpawnsOrWins,
    MergesThroughAndMayAddNone,
    MissesTheLastColumn,
    LosesBeforeItWins,
    WinsAboveTheScore,
    OneFourInEleven,
}

/// Its move adds the new tile, and sets its flags.
struct Page {
    slip: Slip,
    grid: Grid,
    score: u64,
    has_won: bool,
    is_over: bool,
    random: u64,
}

impl Page {
    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) as usize % bound
    }

    fn board(&self) -> Board {
        Board::from_values(&self.grid).unwrap()
    }

    fn add_tile(&mut self) {
        let free = blanks(&self.grid);
        let may_add_none = self.slip == Slip::MergesThroughAndMayAddNone;
        let pick = self.below(if may_add_none { free.len().max(4) } else { free.len() });
        let is_four = self.below(if self.slip == Slip::OneFourInEleven { 11 } else { 10 }) == 0;
        if let Some(at) = free.get(pick) {
            self.grid[at / 4][at % 4] = if is_four { 4 } else { 2 };
        }
    }
}

impl Playable for Page {
    fn load(&mut self, board: &Board) {
        crate::load(&mut self.grid, board);
        (self.score, self.has_won, self.is_over) = (0, false, false);
    }

    fn rows(&self) -> Grid {
        self.grid.clone()
    }

    fn shift(&mut self, way: Direction) -> Option<bool> {
        let before = self.board();
        self.score += before.shift(way).score;
        match self.slip {
            Slip::MergesThroughAndMayAddNone => {
                crate::students::searches_the_whole_row(&mut self.grid, way, true)
            }
            _ => right(&mut self.grid, way),
        }
        let moved = self.board() != before;
        if self.slip == Slip::NeverSpawnsOrWins {
            return Some(moved);
        }
        if moved {
            self.add_tile();
        }
        let (board, grid) = (self.board(), &self.grid);
        self.has_won =
            if self.slip == Slip::WinsAboveTheScore { self.score > 2048 } else { board.won() };
        let can_merge = |at: usize| {
            let (r, c) = (at / 3, at % 3);
            grid[r][c] == grid[r][c + 1] || grid[r][c] == grid[r + 1][c]
        };
        self.is_over = match self.slip {
            Slip::MissesTheLastColumn => board.is_full() && !(0..9).any(can_merge),
            _ => !board.has_moves_left(),
        };
        Some(moved)
    }

    fn score(&self) -> Option<i64> {
        Some(self.score as i64)
    }

    fn has_moves_left(&mut self) -> Option<bool> {
        Some(!self.is_over)
    }

    fn won(&mut self) -> Option<bool> {
        Some(match self.slip {
            Slip::LosesBeforeItWins => self.board().has_moves_left() && self.board().won(),
            _ => self.has_won,
        })
    }

    fn spawns_on_move(&self) -> bool {
        true
    }
}

fn play(slip: Slip) -> Report {
    let grid = vec![vec![0; 4]; 4];
    let page = Page { slip, grid, score: 0, has_won: false, is_over: false, random: 7 };
    tilecheck::grade(from_game(page), &quick_classic()).unwrap()
}

#[test]
fn what_no_move_ever_does_is_not_said_to_be_done_wrongly() {
    let report = play(Slip::NeverSpawnsOrWins);
    let titles = Vec::from_iter(report.findings().iter().map(|finding| finding.title()));
    assert_eq!(titles, ["no move adds a new tile", "no move wins the game"], "{report}");
}

#[test]
fn a_wrong_move_is_not_shown_as_a_wrong_new_tile() {
    let report = play(Slip::MergesThroughAndMayAddNone);
    let all = findings(&report);
    let spawn = all.iter().find(|finding| finding["faults"][0] == "spawn-count").unwrap();
    assert_eq!(spawn["actual"], spawn["expected"], "{report}");
    assert!(!text(spawn, "title").contains("no move"), "{report}");
}

#[test]
fn a_game_that_ends_too_soon_is_shown_the_pair_that_it_missed() {
    let finding = only_finding(&play(Slip::MissesTheLastColumn));
    let detail = text(&finding, "detail");
    let at_an_edge = ["column 4 can merge with the one below it", "the tile in row 4, "];
    assert!(at_an_edge.iter().any(|words| detail.contains(words)), "{detail}");
    assert!(!text(&finding, "hint").contains("flag"), "{finding}");
}

#[test]
fn a_win_that_only_a_stuck_board_loses_says_so() {
    let finding = only_finding(&play(Slip::LosesBeforeItWins));
    assert_eq!(finding["happens"], "only when no move is left");
}

#[test]
fn a_win_by_score_is_shown_on_a_board_with_no_winning_tile() {
    let finding = only_finding(&play(Slip::WinsAboveTheScore));
    assert!(text(&finding, "detail").contains("not true: no tile is 2048 or more"), "{finding}");
}

#[test]
fn a_wrong_share_of_fours_is_measured_and_its_cause_is_not_guessed() {
    let report = play(Slip::OneFourInEleven);
    let finding = only_finding(&report);
    assert!(text(&finding, "detail").starts_with("about 9."), "{report}");
    assert!(text(&finding, "hint").starts_with("make a 4 if a random number"), "{report}");
    assert!(report.to_string().contains("declare it as `fours` in a rubric"), "{report}");
}

#[test]
fn a_hang_has_no_hint_about_another_language() {
    struct Hangs;
    impl tilecheck::Candidate for Hangs {
        fn ask(
            &mut self,
            _: tilecheck::candidate::Question<'_>,
        ) -> Result<tilecheck::candidate::Answer, tilecheck::Error> {
            Ok(Err(tilecheck::candidate::Failure::hang("")))
        }
    }
    let finding = only_finding(&tilecheck::grade(Hangs, &quick_classic()).unwrap());
    assert_eq!(finding["hint"], "check that each loop can end on this board");
}
