//! The checks outside the move, on a game written apart from the reference with one bug at a time.

use crate::{Grid, blanks, findings, json, quick_classic, students, tiles};
use tilecheck::{Board, Direction, Playable, Report};

struct Clone2048 {
    bug: &'static str,
    /// Whether `shift` adds the tile, as most clones do.
    all_in_one: bool,
    /// A cell that gets a new tile only if there is no other blank.
    shunned: Option<usize>,
    grid: Grid,
    /// The grid before the last move. It is kept only so that its rows can be used again.
    before: Grid,
    score: i64,
    moves: i64,
    random: u64,
}

impl Clone2048 {
    fn below(&mut self, bound: usize) -> usize {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 7;
        self.random ^= self.random << 17;
        (self.random >> 20) as usize % bound
    }

    fn add_tile(&mut self) {
        let n = self.grid.len();
        let overwrites = self.bug.ends_with("overwrites");
        let mut blanks = if overwrites { (0..n * n).collect() } else { blanks(&self.grid) };
        if blanks.is_empty() || (self.bug == "sometimes adds none" && self.below(50) == 0) {
            return;
        }
        if self.bug == "picks a row first" {
            let mut rows: Vec<_> = blanks.iter().map(|at| at / n).collect();
            rows.dedup();
            let row = rows[self.below(rows.len())];
            blanks.retain(|at| at / n == row);
        }
        if let Some(shunned) = self.shunned.filter(|_| blanks.len() > 1) {
            blanks.retain(|&at| at != shunned);
        }
        let at = match self.bug {
            "first blank" => blanks[0],
            "never the last blank" => blanks[self.below((blanks.len() - 1).max(1))],
            _ => blanks[self.below(blanks.len())],
        };
        let percent = self.bug.strip_suffix('%').map_or(10, |rate| rate.parse().unwrap());
        self.grid[at / n][at % n] =
            if self.below(100) < percent { if self.bug == "spawns 8" { 8 } else { 4 } } else { 2 };
    }
}

/// A tile of 2^k has taken (k - 1) 2^k points to make from 2s.
fn points(grid: &Grid) -> i64 {
    grid.iter()
        .flatten()
        .filter(|&&cell| cell != 0)
        .map(|&cell| cell as i64 * i64::from(cell.ilog2()))
        .sum()
}

impl Playable for Clone2048 {
    fn load(&mut self, board: &Board) {
        crate::load(&mut self.grid, board);
        if self.bug == "forgets the old score" {
            self.score = 0;
        }
    }

    fn rows(&self) -> Grid {
        self.grid.clone()
    }

    fn shift(&mut self, way: Direction) -> Option<bool> {
        self.before.clone_from(&self.grid);
        match self.bug {
            "through" => students::searches_the_whole_row(&mut self.grid, way, true),
            "swapped" => students::up_is_down(&mut self.grid, way),
            "far pair" | "far pair, and scores in a byte" => {
                students::pairs_from_the_far_end(&mut self.grid, way)
            }
            "one step" => students::single_pass(&mut self.grid, way),
            "far pair, and leaves a 4 behind" => {
                students::pairs_from_the_far_end(&mut self.grid, way);
                if way == Direction::Left && self.before[1] == [4; 4] {
                    self.grid[1][2] = 4;
                }
            }
            _ => students::correct(&mut self.grid, way),
        }
        let (moved, gain) = (self.before != self.grid, points(&self.grid) - points(&self.before));
        self.score = match self.bug {
            "scores the old value" => self.score + gain / 2,
            "scores in a byte" | "far pair, and scores in a byte" => {
                self.score + i64::from(gain as i8)
            }
            "scores the board" => self.grid.concat().iter().sum::<u64>() as i64,
            "forgets the old score" => gain,
            _ => self.score + gain,
        };
        self.moves += i64::from(moved || self.bug == "counts blocked moves");
        let spawns = if self.bug == "adds two" { 2 } else { 1 };
        if self.all_in_one && (moved || self.bug.contains("always spawns")) {
            (0..spawns).for_each(|_| self.add_tile());
        }
        Some(match self.bug {
            "always moved" => true,
            "moved only if merged" => gain > 0,
            "overlooks one row that moves" if way == Direction::Left => self
                .before
                .iter()
                .zip(&self.grid)
                .any(|(old, new)| old != new && *old != [0, 8, 0, 4]),
            _ => moved,
        })
    }

    fn place_random(&mut self) -> Option<()> {
        let spawns = if self.bug == "adds two" { 2 } else { 1 };
        (!self.all_in_one).then(|| (0..spawns).for_each(|_| self.add_tile()))
    }

    fn score(&self) -> Option<i64> {
        Some(self.score)
    }

    fn moves(&self) -> Option<i64> {
        Some(self.moves)
    }

    fn is_full(&mut self) -> Option<bool> {
        let cells = self.grid.len().pow(2);
        Some(tiles(&self.grid) + usize::from(self.bug == "full too soon") >= cells)
    }

    fn has_moves_left(&mut self) -> Option<bool> {
        let (n, flat) = (self.grid.len(), self.grid.concat());
        let pair = |at: usize| match self.bug {
            "full is over" => false,
            "skips the last row and column" if at % n == n - 1 || at / n == n - 1 => false,
            _ => {
                ((at % n < n - 1 || self.bug == "wraps") && flat.get(at + 1) == Some(&flat[at]))
                    || flat.get(at + n) == Some(&flat[at])
            }
        };
        let answer = flat.contains(&0) || (0..n * n).any(pair);
        if self.bug == "tries the moves for real" {
            students::correct(&mut self.grid, Direction::Left);
        }
        Some(answer)
    }

    fn won(&mut self) -> Option<bool> {
        let mut cells = self.grid.concat().into_iter();
        Some(match self.bug {
            "stops at a blank" => cells.take_while(|&cell| cell != 0).any(|cell| cell >= 2048),
            "wins by score" => self.score >= 2048,
            "exactly 2048" => cells.any(|cell| cell == 2048),
            _ => cells.any(|cell| cell >= 2048),
        })
    }

    fn reset(&mut self) -> Option<()> {
        self.moves = 0;
        if self.bug != "reset keeps the score" {
            self.score = 0;
        }
        if self.bug != "reset keeps the board" {
            self.grid.iter_mut().for_each(|row| row.fill(0));
        }
        Some(())
    }

    fn spawns_on_move(&self) -> bool {
        self.all_in_one && self.bug != "does not say that it spawns"
    }
}

fn game(bug: &'static str, all_in_one: bool) -> Clone2048 {
    Clone2048 {
        bug,
        all_in_one,
        shunned: None,
        grid: Vec::new(),
        before: Vec::new(),
        score: 0,
        moves: 0,
        random: 88_172_645_463_325_252,
    }
}

fn grade(bug: &'static str, all_in_one: bool) -> Report {
    tilecheck::grade(tilecheck::from_game(game(bug, all_in_one)), &quick_classic()).unwrap()
}

#[track_caller]
fn assert_named(bugs: &[&'static str], fault: &str) {
    for (bug, all_in_one) in bugs.iter().flat_map(|bug| [(bug, false), (bug, true)]) {
        let report = grade(bug, all_in_one);
        assert!(
            report.faults().eq([fault]) && findings(&report).len() == 1 && report.mark() < 100.0,
            "{bug} {all_in_one}\n{report}"
        );
    }
}

#[test]
fn a_right_game_gets_100_with_everything_checked() {
    for all_in_one in [false, true] {
        let report = grade("", all_in_one);
        assert_eq!(
            (report.mark(), &json(&report)["not_checked"]),
            (100.0, &serde_json::json!([])),
            "{report}"
        );
    }
}

#[test]
fn wrong_scores_are_named() {
    assert_named(
        &["scores the old value", "scores in a byte", "scores the board", "forgets the old score"],
        "wrong-score",
    );
}

#[test]
fn wrong_moved_flags_are_named() {
    assert_named(
        &["always moved", "moved only if merged", "overlooks one row that moves"],
        "wrong-moved",
    );
}

#[test]
fn a_spawn_after_a_blocked_move_is_named() {
    assert!(grade("always spawns", true).faults().eq(["spawn-on-no-move"]));
    let report = grade("always spawns, and overwrites", true);
    assert!(report.faults().eq(["spawn-on-no-move", "spawn-count"]), "{report}");
    assert_eq!(report.section_mark("slide"), Some(35.0));
}

#[test]
fn wrong_numbers_of_new_tiles_are_named() {
    assert_named(&["adds two", "sometimes adds none", "overwrites"], "spawn-count");
}

#[test]
fn unfair_places_are_named() {
    assert_named(&["first blank", "never the last blank", "picks a row first"], "spawn-place");
}

#[test]
fn wrong_rates_are_named_and_reported_with_their_interval() {
    assert_named(&["0%", "9%", "20%", "25%", "50%", "spawns 8"], "spawn-rate");
    let measured = &json(&grade("9%", false))["spawns"][0];
    let [low, high] = [0, 1].map(|end| measured["interval"][end].as_f64().unwrap());
    assert!(low < 0.09 && 0.09 < high && high < 0.1, "{measured}");
}

#[test]
fn wrong_ends_of_the_game_are_named() {
    assert_named(&["full is over", "skips the last row and column", "wraps"], "wrong-game-over");
    assert_named(&["stops at a blank", "wins by score", "exactly 2048"], "wrong-win");
}

#[test]
fn a_fault_of_the_move_is_named_alone_even_when_a_new_tile_comes_with_it() {
    assert_named(&["far pair"], "far-pair");
    assert_named(&["swapped"], "swapped-directions");
    for (bug, fault) in [("through", "merge-through"), ("one step", "one-step")] {
        let report = grade(bug, true);
        assert!(report.faults().eq([fault]), "{report}");
    }
}

#[test]
fn a_tile_that_a_wrong_merge_leaves_behind_is_not_taken_for_a_second_new_one() {
    let report = grade("far pair, and leaves a 4 behind", true);
    assert!(report.mark() < 100.0 && report.faults().all(|it| it != "spawn-count"), "{report}");
}

#[test]
fn faults_outside_the_catalogue_fail_their_own_group() {
    for (bug, group) in [
        ("full too soon", "game/full/4"),
        ("tries the moves for real", "game/game-over/4"),
        ("counts blocked moves", "game/move-count/4"),
        ("reset keeps the score", "game/reset/4"),
        ("reset keeps the board", "game/reset/4"),
    ] {
        let report = grade(bug, false);
        assert_eq!(
            (report.faults().count(), &json(&report)["groups"]["failed"]),
            (0, &serde_json::json!([group])),
            "{report}"
        );
    }
}

#[test]
fn an_engine_that_spawns_without_saying_so_is_told_to() {
    let report = grade("does not say that it spawns", true);
    assert!(
        report.faults().count() == 0 && report.to_string().contains("declare `spawns_on_move`"),
        "{report}"
    );
}

#[test]
fn what_is_not_offered_is_listed_and_costs_nothing() {
    let report = crate::grade(students::correct, &quick_classic());
    assert_eq!((report.mark(), report.section_mark("game")), (100.0, None));
    assert_eq!(json(&report)["not_checked"].as_array().unwrap().len(), 11);
    assert!(report.to_string().contains("not checked: all but the move (not offered)"), "{report}");
}

#[test]
fn a_game_of_one_fixed_size_is_asked_only_what_it_offers() {
    struct SixBySix(Grid);
    impl Playable for SixBySix {
        fn load(&mut self, board: &Board) {
            assert_eq!(board.size(), 6);
            self.0 = board.to_values();
        }
        fn rows(&self) -> Grid {
            self.0.clone()
        }
        fn shift(&mut self, way: Direction) -> Option<bool> {
            students::correct(&mut self.0, way);
            None
        }
    }
    for start in [vec![vec![0; 6]; 6], Vec::new()] {
        tilecheck::assert_conforms(
            tilecheck::from_game(SixBySix(start)),
            &quick_classic().sizes([6]),
        );
    }
}

#[test]
fn a_wrong_score_is_not_hidden_by_a_wrong_move() {
    let report = grade("far pair, and scores in a byte", true);
    assert!(report.faults().eq(["wrong-score", "far-pair"]), "{report}");
    // Ten of twelve checks pass, and the move has 32/35 of its marks.
    assert_eq!((report.section_mark("game"), report.mark()), (Some(38.1), 83.8), "{report}");
}

#[test]
fn any_one_cell_that_is_shunned_is_noticed() {
    for cell in 0..25 {
        let game = tilecheck::from_game(Clone2048 { shunned: Some(cell), ..game("", false) });
        let report =
            tilecheck::grade(game, &quick_classic().sizes(4..=5).only("spawn-place/5")).unwrap();
        assert!(report.faults().eq(["spawn-place"]), "{cell}");
    }
}

#[test]
fn winning_is_not_checked_where_no_board_can_be_won() {
    let report =
        tilecheck::grade(tilecheck::from_game(game("", false)), &quick_classic().max_tile(1024))
            .unwrap();
    assert_eq!(json(&report)["not_checked"], serde_json::json!(["win"]));
}
