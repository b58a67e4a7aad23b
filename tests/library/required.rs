//! What the rest of the game is worth: checks that are offered, required or unmarked, and the goal.

use crate::{Grid, board, findings, json, quick_classic, quick_exam, right, rubric};
use tilecheck::{Board, Case, Direction, Playable, Report, Settings, candidate::Query, from_game};

/// A right move, and only those other parts that are named.
#[derive(Clone, Default)]
struct Parts {
    grid: Grid,
    points: i64,
    /// What each merge's points are multiplied by.
    score: Option<i64>,
    always_says_moved: bool,
    wins_at: Option<u64>,
    declared_goal: Option<u64>,
    /// Once won it ignores moves. If `remembers`, only a merge can win it.
    stops: bool,
    remembers: bool,
    has_won: bool,
    declares_stop: bool,
}

impl Parts {
    fn holds_the_goal(&self) -> bool {
        self.wins_at.is_some_and(|goal| self.grid.iter().flatten().any(|&tile| tile >= goal))
    }
}

impl Playable for Parts {
    fn load(&mut self, board: &Board) {
        crate::load(&mut self.grid, board);
        self.has_won = !self.remembers && self.holds_the_goal();
    }

    fn rows(&self) -> Grid {
        self.grid.clone()
    }

    fn shift(&mut self, way: Direction) -> Option<bool> {
        if !(self.stops && self.has_won) {
            let made = Board::from_values(&self.grid).unwrap().shift(way);
            self.points += made.score as i64 * self.score.unwrap_or(0);
            self.grid = made.board.to_values();
            self.has_won |= made.score > 0 && self.holds_the_goal();
        }
        self.always_says_moved.then_some(true)
    }

    fn score(&self) -> Option<i64> {
        self.score.map(|_| self.points)
    }

    fn won(&mut self) -> Option<bool> {
        self.wins_at.map(|_| self.has_won)
    }

    fn goal(&self) -> Option<u64> {
        self.declared_goal
    }

    fn ends_at_win(&self) -> bool {
        self.declares_stop
    }
}

fn move_alone() -> Parts {
    Parts { grid: vec![vec![0; 4]; 4], ..Parts::default() }
}

fn grade(parts: &Parts, settings: &Settings) -> Report {
    tilecheck::grade(from_game(parts.clone()), settings).unwrap()
}

fn under(text: &str) -> Settings {
    quick_classic().rubric(rubric(text))
}

fn hint(report: &Report) -> String {
    assert_eq!(report.findings().len(), 1, "{report}");
    findings(report)[0]["hint"].as_str().unwrap().into()
}

#[test]
fn one_mistake_outside_the_move_costs_under_ten_marks_however_little_else_is_offered() {
    let wrong_flag = Parts { always_says_moved: true, ..move_alone() };
    assert_eq!(grade(&wrong_flag, &quick_classic()).mark(), 95.5);
    assert_eq!(grade(&wrong_flag, &quick_classic().sizes(3..=5)).mark(), 95.5);
    // It fails both `score` and `running-score`.
    assert_eq!(grade(&Parts { score: Some(2), ..move_alone() }, &quick_classic()).mark(), 90.9);
}

#[test]
fn listed_checks_share_the_game_by_weight_and_doing_less_never_earns_more() {
    let settings = under("checks: {score: 3, win: 1}");
    let mark = |score, wins_at| grade(&Parts { score, wins_at, ..move_alone() }, &settings).mark();
    assert_eq!(mark(Some(1), Some(2048)), 100.0);
    assert_eq!((mark(Some(1), Some(4096)), mark(Some(1), None)), (87.5, 87.5));
    assert_eq!((mark(Some(2), Some(2048)), mark(None, Some(2048))), (62.5, 62.5));
    assert_eq!(mark(None, None), 50.0);
}

#[test]
fn a_required_check_that_is_not_offered_is_told_what_to_write() {
    let report = grade(&move_alone(), &under("checks: {spawn-count: 1, spawn-rate: 1}"));
    assert!(hint(&report).contains("write `spawn(board)`"), "{report}");
    assert_eq!(report.findings()[0].cost(), 50.0);

    let report = grade(&Parts { score: Some(1), ..move_alone() }, &quick_classic().require("win"));
    assert!(!report.conforms() && hint(&report).contains("write `won(board)`"), "{report}");
    assert!(report.not_checked().any(|check| check == "win"));
    assert!(report.not_checked().all(|check| check != "score"));
}

#[test]
fn a_required_check_that_a_wrong_move_keeps_from_being_made_earns_nothing() {
    let slides = tilecheck::from_grid(|grid: &mut Grid, way| {
        *grid = Board::from_values(grid).unwrap().slide(way).to_values();
        0
    });
    let report = tilecheck::grade(slides, &under("checks: {score: 1}")).unwrap();
    assert_eq!(report.mark(), 35.0);
    assert!(report.to_string().contains("`score` could not be made: no merge was right"));
}

#[test]
fn a_check_that_is_not_listed_is_shown_and_costs_nothing() {
    let parts = Parts { score: Some(1), always_says_moved: true, ..move_alone() };
    let report = grade(&parts, &under("checks: {score: 1}"));
    assert_eq!((report.mark(), report.findings()[0].cost()), (100.0, 0.0), "{report}");
    assert!(report.faults().eq(["wrong-moved"]));
    assert_eq!(json(&report)["not_marked"], serde_json::json!(["moved", "running-score"]));
    assert_eq!(grade(&parts, &under("checks: {}")).section_mark("game"), None);
}

#[test]
fn a_requirement_that_nobody_could_meet_is_refused() {
    for (settings, cause) in [
        (quick_classic().require("scor"), "did you mean `score`"),
        (quick_exam().require("score"), "the exam profile has only the move"),
        (under("checks: {score: 1}\nsections: {game: 0}"), "section weighs 0"),
        (under("checks: {win: 1}").max_tile(1024), "below the goal"),
    ] {
        let error = tilecheck::grade(from_game(move_alone()), &settings).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn another_goal_is_suggested_and_then_gets_100() {
    for (goal, remembers) in [(512, false), (512, true), (32, false), (8192, false)] {
        let parts = Parts { wins_at: Some(goal), remembers, ..move_alone() };
        let report = grade(&parts, &quick_classic());
        assert!(hint(&report).contains(&format!("declare `goal` as {goal}")), "{report}");
        let declared = Parts { declared_goal: Some(goal), ..parts.clone() };
        for report in
            [grade(&parts, &under(&format!("goal: {goal}"))), grade(&declared, &quick_classic())]
        {
            assert!(report.conforms() && report.not_checked().all(|it| it != "win"), "{report}");
        }
        assert!(!grade(&declared, &under("goal: 2048")).conforms());
    }
}

#[test]
fn a_game_that_stops_at_its_goal_is_told_what_to_declare() {
    for remembers in [false, true] {
        let parts = Parts { wins_at: Some(2048), stops: true, remembers, ..move_alone() };
        let report = grade(&parts, &quick_classic());
        assert!(hint(&report).contains("stop at 2048, declare `ends_at_win`"), "{report}");
        assert!(grade(&Parts { declares_stop: true, ..parts }, &quick_classic()).conforms());
    }
    let parts = Parts { wins_at: Some(256), stops: true, ..move_alone() };
    let report = grade(&parts, &quick_classic());
    assert!(report.to_string().contains("declare `goal` as 256 and `ends_at_win`"), "{report}");
    assert!(grade(&parts, &under("goal: 256\nends_at_win: true")).conforms());
}

#[test]
fn a_case_is_passed_only_if_all_that_it_says_was_checked() {
    let text = "cases:
      - {name: scored, move: left, before: 2 2 / . ., after: 4 . / . ., score: 4}
      - {name: plain, move: left, before: 2 2 / . ., after: 4 . / . .}
      - {name: two questions, board: 2048 . / . ., won: true, is_full: false}";
    let mut cases = Case::parse(text.as_bytes(), "mine.yaml".as_ref()).unwrap();
    cases.push(Case::from_state("one question", board("2048 . / . ."), Query::Won, true));
    let verdicts = |score| {
        let parts = Parts { score, wins_at: Some(2048), ..move_alone() };
        let report = json(&grade(&parts, &quick_classic().sizes([2]).cases(cases.clone())));
        [0, 1, 2, 3].map(|number| report["cases"][number]["verdict"].as_str().unwrap().to_string())
    };
    assert_eq!(verdicts(None), ["not-asked", "passed", "not-asked", "passed"]);
    assert_eq!(verdicts(Some(1)), ["passed", "passed", "not-asked", "passed"]);
}

#[test]
fn a_test_for_a_stuck_board_that_overlooks_one_place_fails_at_every_size() {
    // Each says whether it looks at a cell, given its row, its column and the last of either.
    let looks: [fn(usize, usize, usize) -> bool; 4] = [
        |r, _, last| r < last,
        |_, c, _| c > 0,
        |r, c, last| r + c < 2 * last,
        |r, c, _| r + c > 0,
    ];
    for (looks, for_blanks) in looks.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let guarded = |grid: &mut Grid, way| {
            let last = grid.len() - 1;
            let mut can_move = false;
            for (r, c) in (0..=last).flat_map(|r| (0..=last).map(move |c| (r, c))) {
                can_move |= grid[r][c] == 0 && (!for_blanks || looks(r, c, last));
                for (r2, c2) in [(r + 1, c), (r, c + 1)] {
                    let is_seen = for_blanks || (looks(r, c, last) && looks(r2, c2, last));
                    can_move |= r2 <= last && c2 <= last && grid[r][c] == grid[r2][c2] && is_seen;
                }
            }
            if can_move {
                right(grid, way);
            }
        };
        let sizes = [3, 4, 9, 13, 20];
        for settings in [quick_exam(), quick_classic()] {
            let failed = &json(&crate::grade(guarded, &settings.sizes(sizes)))["groups"]["failed"];
            for size in sizes {
                let is_here =
                    |id: &str| id.contains("/mixed/") && id.ends_with(&format!("/{size}"));
                let mut ids = failed.as_array().unwrap().iter();
                assert!(ids.any(|id| is_here(id.as_str().unwrap())), "{size} {failed}");
            }
        }
    }
}
