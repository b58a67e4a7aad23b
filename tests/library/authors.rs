//! What an engine's author calls from tests: adapters, single checks, inputs and transcripts.

use crate::{Grid, board, right, students};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use std::{
    cell::Cell,
    collections::BTreeSet,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};
use tilecheck::{
    Board, Candidate, Case, Direction,
    Direction::*,
    Error, Game, Position, Settings, assert_conforms, assert_move,
    candidate::{Answer, Failure, Query, Question},
    check_invariants, check_move, from_bitboard, from_board, from_exponents, from_game, from_grid,
    from_numbers,
    strategies::positions_within,
    transcript,
};

const CROWDED: &str = "2 64 64 8 / 4 . 4 2 / 16 2 . . / 8 8 2 32";

fn position(rows: &str, direction: Direction) -> Position {
    Position { board: board(rows), direction }
}

fn panic_message(call: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(call)).unwrap_err().downcast().unwrap()
}

/// Right, except that a 128 which a merge makes vanishes.
fn loses_128(grid: &mut Grid, direction: Direction) {
    let had_one = grid.concat().contains(&128);
    right(grid, direction);
    for cell in grid.iter_mut().flatten().filter(|cell| **cell == 128 && !had_one) {
        *cell = 0;
    }
}

#[test]
fn whatever_a_move_returns_is_checked() {
    fn verdict(candidate: impl Candidate) -> Vec<String> {
        let Err(mismatch) = check_move(candidate, &Settings::classic(), &position(CROWDED, Left))
        else {
            return Vec::new();
        };
        mismatch.finding().unwrap().faults().map(String::from).collect()
    }
    let shift = |grid: &mut Grid, way| {
        let moved = Board::from_values(grid).unwrap().shift(way);
        *grid = moved.board.to_values();
        (moved.score, moved.moved)
    };
    assert!(verdict(from_grid(shift)).is_empty());
    assert!(verdict(from_grid(|grid, way| Some(shift(grid, way).0))).is_empty());
    assert_eq!(verdict(from_grid(|grid, way| shift(grid, way).0 / 2)), ["wrong-score"]);
    assert_eq!(verdict(from_grid(|grid, way| -(shift(grid, way).0 as i32))), ["wrong-score"]);
    assert_eq!(verdict(from_grid(|grid, way| !shift(grid, way).1)), ["wrong-moved"]);
    assert_eq!(verdict(from_grid(|grid, way| (false, shift(grid, way).0))), ["wrong-moved"]);
}

#[test]
fn cells_reach_each_shape_of_engine_as_documented() {
    let start = position("2 4 . . / 8 . . . / . . . . / . . . .", Left);
    let settings = Settings::classic();
    let bitboard = from_bitboard(|bits, _| {
        assert_eq!(bits, 0x0003_0021);
        (bits, 0)
    });
    check_move(bitboard, &settings, &start).unwrap();
    let exponents = from_exponents(|grid: &mut [[i8; 4]; 4], _| {
        assert_eq!(grid[..2], [[1, 2, 0, 0], [3, 0, 0, 0]]);
    });
    check_move(exponents, &settings, &start).unwrap();
    for nonsense in [-1, 127] {
        let engine = from_exponents(|grid: &mut [[i8; 4]; 4], _| grid[3][3] = nonsense);
        assert!(check_move(engine, &settings, &start).unwrap_err().finding().is_some());
    }
}

#[test]
fn an_engine_that_cannot_hold_the_settings_is_told_why() {
    let three = position("2 . . / . . . / . . .", Left);
    let says = |candidate: Box<dyn Candidate>, settings: Settings, position: &Position| {
        check_move(candidate, &settings, position).unwrap_err().to_string()
    };
    let fixed = || Box::new(from_grid(|_: &mut [[u8; 4]; 4], _| {}));
    assert!(says(fixed(), Settings::exam(), &three).contains("the grid is 4 by 4"));
    assert!(says(fixed(), Settings::classic().sizes([3]), &three).contains("declares only size 4"));
    let large = position("256 . . . / . . . . / . . . . / . . . .", Left);
    assert!(says(fixed(), Settings::classic(), &large).contains("256 does not fit in u8"));
    let bitboard = Box::new(from_bitboard(|bits, _| bits));
    assert!(says(bitboard, Settings::exam(), &three).contains("cannot hold the exam's tile 0x1"));
}

#[test]
fn a_mismatch_shows_its_smallest_board_and_a_case_that_fails_when_pasted() {
    let settings = Settings::classic();
    let asked = Cell::new(0);
    let counting = from_numbers(|grid, way| {
        asked.set(asked.get() + 1);
        loses_128(grid, way);
    });
    let mismatch = check_move(counting, &settings, &position(CROWDED, Left)).unwrap_err();
    insta::assert_snapshot!(mismatch);
    assert!(asked.get() < 200, "{}", asked.get());

    let message = format!("{mismatch:?}");
    let pasted = format!("cases:\n{}", &message[message.find("  - name").unwrap()..]);
    let case = Case::parse(pasted.as_bytes(), Path::new("pasted.yaml")).unwrap().remove(0);
    let again = Position { board: case.board().clone(), direction: case.direction().unwrap() };
    assert_eq!(case.check(), Ok(()));
    assert!(
        check_move(from_numbers(loses_128), &settings, &again).unwrap_err().finding().is_some()
    );
}

#[test]
fn a_position_outside_the_settings_never_passes_for_the_one_that_was_asked() {
    let outside = position("2097152 2097152 / . .", Left);
    let mismatch = check_move(from_numbers(right), &Settings::classic(), &outside).unwrap_err();
    assert!(mismatch.finding().is_none() && mismatch.to_string().contains("outside the settings"));

    let message =
        panic_message(|| assert_move(from_numbers(loses_128), &Settings::classic(), &outside));
    assert!(
        message.contains("left on 64 64 . . /") && message.contains("is not the one"),
        "{message}"
    );
}

#[test]
fn a_wrong_answer_that_does_not_repeat_is_not_shrunk() {
    let mut first = true;
    let flaky = from_numbers(|grid, way| {
        if !std::mem::take(&mut first) {
            right(grid, way);
        }
    });
    let mismatch = check_move(flaky, &Settings::classic(), &position(CROWDED, Up)).unwrap_err();
    assert!(mismatch.to_string().contains("different answers"), "{mismatch}");
    assert_eq!(mismatch.finding().unwrap().before(), Some(board(CROWDED)));
}

#[test]
fn bytes_stand_for_positions_of_every_size_tile_and_direction_in_the_settings() {
    let settings = Settings::classic().sizes([2, 5]).max_tile(256);
    let mut seen = BTreeSet::new();
    for seed in 0..500_u64 {
        let bytes: Vec<u8> = (1..seed % 40).map(|at| (seed * at * at * 7919 % 251) as u8).collect();
        let position = Position::from_bytes(&bytes, &settings);
        check_move(from_numbers(right), &settings, &position).unwrap();
        seen.insert(format!("{} at {}", position.direction, position.board.size()));
        seen.extend(position.board.tiles().map(|tile| tile.to_string()));
    }
    assert_eq!(seen.len(), 4 * 2 + 8, "{seen:?}");
}

#[test]
fn proptest_finds_a_rare_fault_and_shrinks_to_its_true_board() {
    for (settings, smallest) in
        [(Settings::classic(), [64, 64]), (Settings::exam().sizes([3, 20]), [64, 64])]
    {
        let config =
            Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let result = TestRunner::new(config).run(&positions_within(&settings), |position| {
            Ok(check_move(from_numbers(loses_128), &settings, &position)?)
        });
        let Err(TestError::Fail(reason, position)) = result else { panic!("{result:?}") };
        assert!(position.board.tiles().map(|tile| tile.value()).eq(smallest), "{position:?}");
        assert!(position.board.size() <= 4 && reason.message().contains("as a case"), "{reason}");
    }
}

#[test]
fn any_candidate_is_held_to_the_invariants_and_declining_does_not_pass() {
    struct Declines;
    impl Candidate for Declines {
        fn ask(&mut self, _: Question<'_>) -> Result<Answer, Error> {
            Ok(Err(Failure::crash("not today")))
        }
    }
    let start = position("2 2 2 . / . . . . / . . . . / . . . 32768", Left);
    let check = |candidate: Box<dyn Candidate>| {
        check_invariants(candidate, &Settings::classic(), &start).map_err(|error| error.to_string())
    };
    assert_eq!(check(Box::new(from_game(Game::new(0)))), Ok(()));
    let far_pair = Box::new(from_numbers(students::pairs_from_the_far_end));
    assert!(check(far_pair).unwrap_err().starts_with("the move breaks: wall first\n"));
    assert!(check(Box::new(Declines)).unwrap_err().contains("not today"));
    let no_board = Box::new(from_numbers(|grid: &mut Grid, _| grid.clear()));
    assert!(check(no_board).unwrap_err().contains("not a well-formed board"));
    let left_only = Box::new(from_numbers(|grid, way| {
        assert_eq!(way, Left);
        right(grid, way);
    }));
    assert!(check(left_only).unwrap_err().contains("panicked"));
}

#[test]
fn conforming_does_not_pass_over_a_case_that_was_skipped() {
    let case = Case::from_move("too big", board("64 . / . ."), Left, board("64 . / . ."));
    let settings = Settings::classic().sizes([2]).cases([case]);
    assert_conforms(from_numbers(right), &settings.clone().only("pair"));
    let message = panic_message(|| assert_conforms(from_numbers(right), &settings.max_tile(32)));
    assert!(message.contains("too big: a tile is, or would be, above 32"), "{message}");
}

#[test]
fn a_case_that_is_built_or_loaded_is_written_so_that_it_reads_back() {
    let built = [
        Case::from_move("a: \"b\" # é", board("2 2 / . ."), Left, board("4 . / . .")).with_score(4),
        Case::from_state("over", board("2 4 / 4 2"), Query::HasMovesLeft, false),
    ];
    let cases = [&built[..], Case::builtin()].concat();
    let read = Case::parse(Case::all_to_yaml(&cases).as_bytes(), Path::new("all.yaml")).unwrap();
    assert_eq!(read.len(), cases.len());
    for (old, new) in cases.iter().zip(&read) {
        assert_eq!(
            (old.name(), old.board(), old.direction(), old.after(), old.score(), old.answers()),
            (new.name(), new.board(), new.direction(), new.after(), new.score(), new.answers())
        );
    }
    assert_eq!(
        (read[0].score(), read[1].answers()),
        (Some(4), &[(Query::HasMovesLeft, false)][..])
    );
    assert!(read[2].to_yaml().contains("rule: slide\n"));
}

#[test]
fn every_rule_that_fits_is_asked_in_every_direction() {
    let rules = [
        ("slide", 2),
        ("blocked", 2),
        ("pair", 2),
        ("gap", 3),
        ("apart", 3),
        ("no-chain", 3),
        ("triple", 3),
        ("quad", 4),
        ("long-run", 5),
    ];
    for (settings, size) in [
        (Settings::classic(), 4),
        (Settings::classic().sizes([2]).max_tile(16), 2),
        (Settings::classic().sizes([7]), 7),
        (Settings::exam().sizes([3]), 3),
    ] {
        let text = transcript(from_numbers(right), &settings);
        assert!(!text.contains("WRONG"), "{text}");
        let lines: Vec<_> = text.lines().collect();
        for (rule, length) in rules {
            for way in Direction::ALL {
                let asked = lines.windows(2).any(|pair| {
                    pair[0].contains(&format!("{rule}::"))
                        && pair[1].starts_with(&format!("  {way},"))
                });
                assert_eq!(asked, length <= size, "{rule} {way} at {size}");
            }
        }
    }
}

#[test]
fn a_transcript_records_wrong_answers_and_nothing_that_varies() {
    let settings = Settings::classic();
    let ragged = transcript(from_numbers(|grid: &mut Grid, _| grid.truncate(1)), &settings);
    assert!(ragged.contains("  left: WRONG, not a board: [[2,2,2,0]]\n"), "{ragged}");
    let panics = transcript(from_board(|_, _| panic!("at some line")), &settings);
    assert!(panics.contains("  up: WRONG, panic\n") && !panics.contains("some line"));
    let game = transcript(from_game(Game::new(1)), &settings);
    assert!(game.contains("  has_moves_left false\n") && game.contains("score 4, moved true"));
    assert_eq!(game, transcript(from_game(Game::new(2)), &settings));
}
