//! Games that keep flags, stop at 2048, or have several mistakes at once.

use crate::{Grid, blanks, json, quick_classic, rubric, students, tiles};
use std::collections::BTreeMap;
use tilecheck::{Board, Direction, Direction::*, Playable, Report, Settings};

/// A game as beginners write it: the move adds the tile, and sets `won` and `over`.
struct Flagged {
    bugs: &'static [&'static str],
    grid: Grid,
    /// The grid before the last move. It is kept only so that its rows can be used again.
    before: Grid,
    score: i64,
    moves: i64,
    won: bool,
    over: bool,
    random: u64,
}

impl Flagged {
    fn has(&self, bug: &str) -> bool {
        self.bugs.contains(&bug)
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) as usize % bound
    }

    fn add_tile(&mut self) {
        if self.has("reseeds") {
            self.random = 5;
        }
        let blanks = blanks(&self.grid);
        if blanks.is_empty() {
            return;
        }
        let at = blanks[self.below(blanks.len())];
        let one_in = if self.has("a quarter are 4s") { 4 } else { 10 };
        let is_four = self.below(one_in) == 0 && !self.has("no 4s");
        self.grid[at / 4][at % 4] = if is_four { 4 } else { 2 };
    }

    fn points(&self) -> i64 {
        let tiles = self.grid.iter().flatten().filter(|&&cell| cell != 0);
        tiles.map(|&cell| cell as i64 * i64::from(cell.ilog2())).sum()
    }

    fn seems_stuck(&self) -> bool {
        if tiles(&self.grid) < 16 {
            return false;
        }
        let mut seen = self.grid.clone();
        if self.has("misses the last pair") {
            seen[3][3] = 1;
        }
        !Board::from_values(&seen).unwrap().has_moves_left()
    }

    fn holds_2048(&self) -> bool {
        self.grid.iter().any(|row| row.contains(&2048))
    }
}

impl Playable for Flagged {
    fn load(&mut self, board: &Board) {
        crate::load(&mut self.grid, board);
        self.over = false;
        self.won &= self.has("loading keeps `won`");
    }

    fn rows(&self) -> Grid {
        self.grid.clone()
    }

    fn shift(&mut self, way: Direction) -> Option<bool> {
        if self.has("stops at 2048") && self.holds_2048() {
            return Some(false);
        }
        self.before.clone_from(&self.grid);
        let points = self.points();
        if self.has("far pair") && matches!(way, Right | Down) {
            students::pairs_from_the_far_end(&mut self.grid, way);
        } else if self.has("one step") {
            students::single_pass(&mut self.grid, way);
        } else {
            students::correct(&mut self.grid, way);
        }
        let (moved, merged) = (self.grid != self.before, tiles(&self.grid) < tiles(&self.before));
        assert!(!(merged && self.has("panics on a merge")));
        self.score += self.points() - points;
        self.moves += i64::from(moved || self.has("counts blocked moves"));
        self.won &= !self.has("`won` lasts one move");
        self.won |= merged && self.holds_2048() && !self.has("never sets `won`");
        let skips = (self.has("no tile after sliding down") && way == Down && !merged)
            || (self.has("stops at 2048") && self.holds_2048());
        if moved && !skips {
            self.add_tile();
            if self.has("adds two") {
                self.add_tile();
            }
            self.over = self.seems_stuck() && !self.has("never sets `over`");
        }
        self.over |= self.has("stops at 2048") && self.won;
        Some(moved)
    }

    fn score(&self) -> Option<i64> {
        Some(self.score)
    }

    fn moves(&self) -> Option<i64> {
        Some(self.moves)
    }

    fn has_moves_left(&mut self) -> Option<bool> {
        Some(!self.over)
    }

    fn won(&mut self) -> Option<bool> {
        assert!(!self.has("`won` panics"));
        Some(self.won || self.has("always won"))
    }

    fn reset(&mut self) -> Option<()> {
        assert!(!self.has("reset panics"));
        self.grid = vec![vec![0; 4]; 4];
        self.score = 0;
        self.moves *= i64::from(self.has("reset keeps the moves"));
        self.won &= self.has("reset keeps `won`");
        self.over &= self.has("reset keeps `over`");
        self.add_tile();
        self.add_tile();
        Some(())
    }

    fn spawns_on_move(&self) -> bool {
        true
    }

    fn ends_at_win(&self) -> bool {
        self.has("declares the end")
    }

    fn fours(&self) -> Option<f64> {
        self.has("declares the 4s").then_some(0.25)
    }
}

fn grade_with(bugs: &'static [&'static str], settings: Settings) -> Report {
    let grid = vec![vec![0; 4]; 4];
    let game = Flagged {
        bugs,
        grid,
        before: Vec::new(),
        score: 0,
        moves: 0,
        won: false,
        over: false,
        random: 1,
    };
    tilecheck::grade(tilecheck::from_game(game), &settings).unwrap()
}

fn grade(bugs: &'static [&'static str]) -> Report {
    grade_with(bugs, quick_classic())
}

/// The checks of the game that failed.
fn failed(report: &Report) -> Vec<String> {
    let groups = json(report)["groups"]["failed"].take();
    let ids = groups.as_array().unwrap().iter().map(|id| id.as_str().unwrap());
    ids.filter_map(|id| Some(id.strip_prefix("game/")?.strip_suffix("/4")?.into())).collect()
}

#[test]
fn flags_that_moves_set_are_right() {
    for bugs in [&[][..], &["loading keeps `won`"]] {
        let report = grade(bugs);
        assert_eq!(json(&report)["not_checked"], serde_json::json!(["full"]));
        assert!(report.conforms(), "{report}");
    }
}

#[test]
fn a_flag_that_is_never_set_or_never_cleared_fails_its_own_check() {
    for (bugs, check, detail) in [
        (&["never sets `won`"][..], "win", "`won` should be true"),
        (&["never sets `over`"], "game-over", "`has_moves_left` should be false"),
        (&["reset keeps `won`"], "reset", "`won` should be false"),
        (&["reset keeps `over`"], "reset", "`has_moves_left` should be true"),
        (
            &["`won` lasts one move"],
            "win",
            "`won` should be true, not false: the board holds 2048 (earlier",
        ),
        (&["misses the last pair"], "game-over", "`has_moves_left` should be true"),
        (&["always won"], "win", "`won` should be false"),
        (&["reset panics"], "reset", "the steps were: reset"),
        (&["reset keeps `won`", "loading keeps `won`"], "reset", "`won` should be false"),
    ] {
        let report = grade(bugs);
        assert!(failed(&report) == [check] && report.to_string().contains(detail), "{report}");
    }
}

#[test]
fn a_mistake_does_not_hide_another_and_mending_either_raises_the_mark() {
    let pairs: [(&[&str; 2], &[&str]); 9] = [
        (&["far pair", "reset keeps the moves"], &["reset"]),
        (&["far pair", "no tile after sliding down"], &["spawn-count"]),
        (&["reset panics", "counts blocked moves"], &["move-count", "reset"]),
        (&["`won` panics", "counts blocked moves"], &["win", "move-count"]),
        (&["far pair", "always won"], &["win"]),
        (&["one step", "no 4s"], &["spawn-rate"]),
        (&["panics on a merge", "reset keeps the moves"], &["reset"]),
        (&["adds two", "no 4s"], &["spawn-count", "spawn-rate"]),
        (&["no tile after sliding down", "no 4s"], &["spawn-count", "spawn-rate"]),
    ];
    let mut marks_alone = BTreeMap::new();
    for (bugs, checks) in pairs {
        let both = grade(bugs);
        assert_eq!(failed(&both), checks, "{both}");
        for rest in [&bugs[..1], &bugs[1..]] {
            let alone = *marks_alone.entry(rest).or_insert_with(|| grade(rest).mark());
            assert!(alone > both.mark(), "{rest:?}\n{both}");
        }
    }
}

#[test]
fn a_check_that_cannot_be_made_is_named_with_its_reason() {
    let text = grade(&["panics on a merge"]).to_string();
    assert!(text.contains("not checked: score (no merge was right)"), "{text}");
    assert!(text.contains("not checked: full (not offered)"), "{text}");
}

#[test]
fn a_game_that_stops_at_2048_is_told_to_say_so_and_then_conforms() {
    let report = grade(&["stops at 2048"]);
    assert!(!report.conforms());
    for finding in json(&report)["findings"].as_array().unwrap() {
        assert!(finding["hint"].as_str().unwrap().contains("declare `ends_at_win`"), "{report}");
    }
    let by_rubric = quick_classic().rubric(rubric("ends_at_win: yes"));
    for report in
        [grade(&["stops at 2048", "declares the end"]), grade_with(&["stops at 2048"], by_rubric)]
    {
        assert_eq!(json(&report)["not_checked"], serde_json::json!(["full"]));
        assert!(report.conforms(), "{report}");
    }
}

#[test]
fn another_share_of_4s_is_right_only_if_it_is_declared() {
    let undeclared = grade(&["a quarter are 4s"]).to_string();
    assert!(undeclared.contains("10% should be") && undeclared.contains("declare it as `fours`"));
    assert!(grade(&["a quarter are 4s", "declares the 4s"]).conforms());
    assert_eq!(failed(&grade(&["declares the 4s"])), ["spawn-rate"]);
    let none = quick_classic().rubric(rubric("fours: 0%"));
    assert!(grade_with(&["no 4s", "declares the 4s"], none).conforms());
}

#[test]
fn draws_that_repeat_are_one_finding_about_the_seed() {
    let report = grade(&["reseeds"]);
    assert_eq!(report.findings().len(), 1, "{report}");
    assert!(report.to_string().contains("seed the random generator once"), "{report}");
}

#[test]
fn choosing_one_check_does_not_change_its_verdict() {
    for check in ["reset", "win", "running-score", "spawn-rate"] {
        let report = grade_with(&["far pair"], quick_classic().only(check));
        assert!(report.conforms(), "{report}");
    }
}
