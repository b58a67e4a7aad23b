//! Faults that only long games show, and the checks that an author runs on a game.

use proptest::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tilecheck::{
    Board, Candidate, Case, Direction, Game, Playable, Position, Report, Script, Settings,
    assert_game, assert_invariants,
    candidate::{Answer, Failure, Offer, Question},
    check_game, check_invariants, check_move, from_exponents, from_game, from_grid, from_play,
    grade,
    invariant::Invariant,
    strategies::{positions_within, scripts_within},
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    FreezesAtTwelve,
    CountsInAByte,
    ScoresInSixteenBits,
    WinsByPoints,
    WinsByOneMovesPoints,
    ForgetsTheWin,
    SometimesAddsAnEightLate,
    OverTooSoon,
}

const FAULTS: [(Fault, &str); 8] = [
    (Fault::FreezesAtTwelve, "goes wrong in a game"),
    (Fault::CountsInAByte, "the move count is wrong"),
    (Fault::ScoresInSixteenBits, "the score is wrong"),
    (Fault::WinsByPoints, "the test for a win is wrong"),
    (Fault::WinsByOneMovesPoints, "the test for a win is wrong"),
    (Fault::ForgetsTheWin, "the test for a win is wrong"),
    (Fault::SometimesAddsAnEightLate, "not 2s and 4s"),
    (Fault::OverTooSoon, "end of the game"),
];

/// Its move adds the new tile, and its win is a flag.
struct Mine {
    game: Game,
    fault: Fault,
    score: u64,
    moves: u64,
    has_won: bool,
}

fn mine(fault: Fault, seed: u64) -> Mine {
    Mine { game: Game::new(seed), fault, score: 0, moves: 0, has_won: false }
}

impl Playable for Mine {
    fn load(&mut self, board: &Board) {
        self.game.load(board);
        (self.score, self.moves, self.has_won) = (0, 0, board.won());
    }

    fn rows(&self) -> Vec<Vec<u64>> {
        self.game.board().to_values()
    }

    fn shift(&mut self, direction: Direction) -> Option<bool> {
        let result = self.game.board().shift(direction);
        if !result.moved || (self.fault == Fault::FreezesAtTwelve && self.moves >= 11) {
            return Some(false);
        }
        self.game.load(&result.board);
        Game::place_random(&mut self.game).unwrap();
        if self.fault == Fault::SometimesAddsAnEightLate
            && self.moves > 100
            && self.moves.is_multiple_of(7)
        {
            let mut rows = self.rows();
            let at = (0..16).find(|at| {
                result.board.get(at / 4, at % 4).is_none() && rows[at / 4][at % 4] > 0
            })?;
            rows[at / 4][at % 4] = 8;
            self.game.load(&Board::from_values(&rows).unwrap());
        }
        self.moves += 1;
        self.score += result.score;
        self.has_won = match self.fault {
            Fault::WinsByPoints => self.has_won || self.score >= 2048,
            Fault::WinsByOneMovesPoints => self.has_won || result.score >= 2048,
            Fault::ForgetsTheWin if result.score > 0 => result.score >= 2048 && result.board.won(),
            _ => result.board.won(),
        };
        Some(true)
    }

    fn score(&self) -> Option<i64> {
        Some(if self.fault == Fault::ScoresInSixteenBits { self.score % 65536 } else { self.score }
            as i64)
    }

    fn moves(&self) -> Option<i64> {
        Some(if self.fault == Fault::CountsInAByte { self.moves % 256 } else { self.moves } as i64)
    }

    fn has_moves_left(&mut self) -> Option<bool> {
        let board = self.game.board();
        Some(board.has_moves_left() && !(self.fault == Fault::OverTooSoon && board.is_full()))
    }

    fn won(&mut self) -> Option<bool> {
        Some(self.has_won)
    }

    fn reset(&mut self) -> Option<()> {
        self.game.reset();
        (self.score, self.moves, self.has_won) = (0, 0, false);
        Some(())
    }

    fn spawns_on_move(&self) -> bool {
        true
    }
}

fn titles(report: &Report) -> Vec<&str> {
    report.findings().iter().map(|finding| finding.title()).collect()
}

fn played(report: &Report) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&report.to_json()).unwrap()["played"].take()
}

#[test]
fn the_standard_run_plays_past_the_win_and_says_so() {
    for seed in 0..4 {
        let report =
            grade(from_game(mine(Fault::None, seed)), &Settings::classic().quick()).unwrap();
        let played = played(&report);
        assert!(
            report.conforms() && report.to_string().contains("from the start reached 2048"),
            "{report}"
        );
        assert!(
            played["most_moves"].as_u64() > Some(1000)
                && played["best_score"].as_u64() > Some(65535),
            "{played}"
        );
    }
}

#[test]
fn each_fault_of_a_long_game_is_found_alone() {
    let settings = Settings::classic().quick();
    for (fault, title) in FAULTS {
        let report = grade(from_game(mine(fault, 1)), &settings).unwrap();
        assert!(
            matches!(titles(&report)[..], [only] if only.contains(title)),
            "{fault:?}\n{report}"
        );
        assert!(report.findings()[0].case().is_some(), "{fault:?}");
        let is_by_points = matches!(fault, Fault::WinsByPoints | Fault::WinsByOneMovesPoints);
        assert_eq!(report.to_string().contains("2048 points do not"), is_by_points, "{report}");
    }
}

/// It speaks protocol 1 as it was first released.
struct WithoutResume<C>(C);

impl<C: Candidate> Candidate for WithoutResume<C> {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, tilecheck::Error> {
        assert!(!matches!(question, Question::Resume(..)));
        self.0.ask(question)
    }

    fn start(
        &mut self,
        profile: tilecheck::Profile,
    ) -> Result<Result<Offer, Failure>, tilecheck::Error> {
        Ok(self.0.start(profile)?.map(|mut offer| {
            offer.resume = false;
            offer
        }))
    }
}

#[test]
fn a_game_that_cannot_be_resumed_is_played_too() {
    let graded = |fault| {
        grade(WithoutResume(from_game(mine(fault, 2))), &Settings::classic().quick()).unwrap()
    };
    let right = graded(Fault::None);
    assert!(right.conforms() && played(&right)["largest_tile"] == 2048, "{right}");
    for fault in [Fault::FreezesAtTwelve, Fault::ScoresInSixteenBits, Fault::WinsByPoints] {
        assert!(!graded(fault).conforms(), "{fault:?}");
    }
}

/// It has no `load`, and adds a tile only when it is told to.
struct Unloadable(Game, fn(&Board, Direction) -> Board);

impl Playable for Unloadable {
    fn rows(&self) -> Vec<Vec<u64>> {
        self.0.board().to_values()
    }

    fn shift(&mut self, direction: Direction) -> Option<bool> {
        let after = self.1(self.0.board(), direction);
        self.0.load(&after);
        None
    }

    fn place_random(&mut self) -> Option<()> {
        Game::place_random(&mut self.0).ok()
    }

    fn is_full(&mut self) -> Option<bool> {
        Some(self.0.board().is_full())
    }

    fn reset(&mut self) -> Option<()> {
        self.0.load(&Board::empty(4).unwrap());
        Some(())
    }
}

#[test]
fn a_game_that_cannot_be_loaded_is_checked_by_play_alone() {
    let settings = Settings::classic();
    let right = || from_play(Unloadable(Game::new(3), |board, way| board.shift(way).board));
    let report = grade(right(), &settings).unwrap();
    assert!(report.conforms() && report.mark() == 100.0, "{report}");
    assert!(
        report
            .not_checked()
            .all(|check| !["full", "reset", "spawn-count", "spawn-rate"].contains(&check))
    );
    let script = Script::new(Board::empty(4).unwrap(), []).then_play(200);
    check_game(right(), &settings, &script).unwrap();
    let position = Position::from_bytes(b"any", &settings);
    assert!(
        check_move(right(), &settings, &position)
            .unwrap_err()
            .to_string()
            .contains("use `check_game`")
    );

    let slides = || from_play(Unloadable(Game::new(3), Board::slide));
    let report = grade(slides(), &settings).unwrap();
    assert_eq!((report.section_mark("merge"), report.findings().len()), (Some(0.0), 1), "{report}");
    assert!(
        check_game(slides(), &settings, &script)
            .unwrap_err()
            .to_string()
            .contains("steps: reset, ")
    );

    for (fault, title) in FAULTS.into_iter().filter(|it| {
        ![Fault::ScoresInSixteenBits, Fault::FreezesAtTwelve, Fault::WinsByOneMovesPoints]
            .contains(&it.0)
    }) {
        let report = grade(from_play(mine(fault, 4)), &settings).unwrap();
        assert!(
            matches!(titles(&report)[..], [only] if only.contains(title)),
            "{fault:?}\n{report}"
        );
    }
    assert!(!grade(from_play(mine(Fault::FreezesAtTwelve, 4)), &settings).unwrap().conforms());
}

#[test]
fn random_scripts_find_each_fault_and_the_shrunk_case_replays_with_other_tiles() {
    let settings = Settings::classic().quick();
    for (fault, title) in FAULTS {
        let mismatch = (0..3000_u64).find_map(|seed| {
            let bytes = (0..60).map(|at| {
                ((seed * 60 + at).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8
            });
            let script = Script::from_bytes(&Vec::from_iter(bytes), &settings);
            check_game(from_game(mine(fault, seed)), &settings, &script).err()
        });
        let mismatch = mismatch.unwrap_or_else(|| panic!("{fault:?} was not found"));
        let finding = mismatch.finding().unwrap();
        assert!(finding.title().contains(title), "{fault:?}\n{mismatch}");

        // What is printed goes at the end of a case file as it is.
        let printed = mismatch.to_string();
        let file = format!(
            "{}{}",
            Case::builtin()[0].to_yaml(),
            printed.split_once("case file:\n").unwrap().1
        );
        let case = Case::parse(file.as_bytes(), "mine.yaml".as_ref()).unwrap().remove(1);
        assert!(case.script().unwrap().to_string().len() < 70, "{mismatch}");
        let report =
            grade(from_game(mine(fault, 99)), &settings.clone().cases([case.clone()])).unwrap();
        assert!(report.to_string().contains("0 passed, 1 failed"), "{mismatch}\n{report}");
        tilecheck::assert_conforms(
            from_game(mine(Fault::None, 99)),
            &settings.clone().cases([case]),
        );
    }
}

#[test]
fn a_failed_assertion_saves_its_case_once_and_speaks_of_no_marks() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings::classic().quick().save_failures(folder.path().join("cases"));
    let message = |run: &dyn Fn()| {
        *catch_unwind(AssertUnwindSafe(run)).unwrap_err().downcast::<String>().unwrap()
    };
    let script =
        Script::new("2 . . . / . . . . / . . . . / . . . 2".parse().unwrap(), []).then_play(50);
    for _ in 0..2 {
        let said = message(&|| {
            assert_game(from_game(mine(Fault::FreezesAtTwelve, 0)), &settings, &script)
        });
        assert!(said.contains("saved as ") && said.contains("steps: auto 12\n"), "{said}");
    }
    assert_eq!(Case::load(folder.path()).unwrap().len(), 1);
    let said =
        message(&|| tilecheck::assert_conforms(tilecheck::from_board(Board::slide), &settings));
    assert!(
        said.contains("no-merge") && !said.contains("cost") && !said.contains("/ 100"),
        "{said}"
    );
    assert_eq!(Case::load(folder.path()).unwrap().len(), 2);
}

#[test]
fn steps_are_read_as_people_write_them() {
    let read = |steps: &str| {
        let file = format!("cases:\n- name: a\n  start: 2 . / . .\n  steps: {steps}\n");
        Case::parse(file.as_bytes(), "a.yaml".as_ref())
            .map(|all| all[0].script().unwrap().to_string())
    };
    for steps in [
        "left, auto 3, reset",
        "LEFT auto 3 Reset",
        "[left, auto 3, reset]",
        "\n  - left\n  - auto 3\n  - reset",
    ] {
        assert_eq!(read(steps).unwrap(), "left, auto 3, reset");
    }
    for (steps, cause) in [
        ("lft", "`lft` is not a step"),
        ("auto", "needs a number"),
        ("[]", "1 to 100000"),
        ("up\n  move: up", "only `name`"),
    ] {
        let error = read(steps).unwrap_err().to_string();
        assert!(error.starts_with("a.yaml:") && error.contains(cause), "{error}");
    }
}

#[test]
fn the_invariants_see_through_a_new_tile_but_not_through_two() {
    let settings = Settings::classic();
    let position = Position {
        board: "2 2 4 . / . . . . / . 8 . . / . . . .".parse().unwrap(),
        direction: Direction::Left,
    };
    assert_invariants(from_game(mine(Fault::None, 0)), &settings, &position, Invariant::ALL);
    struct Twice(Mine);
    impl Playable for Twice {
        fn load(&mut self, board: &Board) {
            self.0.load(board);
        }
        fn rows(&self) -> Vec<Vec<u64>> {
            self.0.rows()
        }
        fn shift(&mut self, direction: Direction) -> Option<bool> {
            self.0.shift(direction);
            Game::place_random(&mut self.0.game).ok().and(None)
        }
        fn spawns_on_move(&self) -> bool {
            true
        }
    }
    let mismatch =
        check_invariants(from_game(Twice(mine(Fault::None, 0))), &settings, &position).unwrap_err();
    assert!(mismatch.to_string().contains("tile sum"), "{mismatch}");
}

/// It names the bounds, as a user's helper would.
fn right_for<G: tilecheck::candidate::Grid<Cell = u64>>(
    write: fn(&mut G, Vec<u64>),
) -> impl Candidate {
    from_grid(move |grid: &mut G, way| {
        let board = Board::from_values(&Vec::from_iter(grid.rows())).unwrap();
        write(grid, board.shift(way).board.to_values().concat());
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn right_engines_of_any_shape_pass_the_usual_recipes(position in positions_within(&Settings::classic())) {
        let settings = Settings::classic();
        check_move(right_for::<[[u64; 5]; 5]>(|grid, cells| grid.as_flattened_mut().copy_from_slice(&cells)), &settings, &position)?;
        check_invariants(right_for::<[u64; 9]>(|grid, cells| grid.copy_from_slice(&cells)), &settings, &position)?;
        check_invariants(from_game(mine(Fault::None, 5)), &settings, &position)?;
        let flat = from_exponents(|cells: &mut [u8; 16], way| {
            let board = Board::from_exponents(&Vec::from_iter(cells.chunks(4))).unwrap();
            cells.copy_from_slice(&board.shift(way).board.to_exponents().unwrap().concat());
        });
        check_move(flat, &settings, &position)?;
    }

    #[test]
    fn right_games_pass_any_script(script in scripts_within(&Settings::classic()), seed: u64) {
        check_game(from_game(mine(Fault::None, seed)), &Settings::classic(), &script)?;
        check_game(from_game(Game::new(seed)), &Settings::classic().sizes([3]).max_tile(64), &script)?;
    }
}
