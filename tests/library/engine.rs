use crate::board;
use tilecheck::{Board, BoardError, Direction, Direction::*, Game, Notation, Tile};

#[test]
fn a_move_reports_the_board_the_score_and_whether_it_moved() {
    let moved = board("2 2 4 4 / . 8 . 8 / . . . . / 2 . . .").shift(Right);
    assert_eq!(moved.board, board(". . 4 8 / . . . 16 / . . . . / . . . 2"));
    assert_eq!((moved.score, moved.moved), (28, true));
    let blocked = board("2 4 / . .").shift(Up);
    assert_eq!((blocked.score, blocked.moved), (0, false));
}

#[test]
fn sliding_does_not_merge() {
    assert_eq!(board("2 . . / . . . / 2 4 .").slide(Down), board(". . . / 2 . . / 2 4 ."));
}

#[test]
fn a_whole_move_is_not_idempotent() {
    let once = board("2 2 4 / . . . / . . .").shift(Left).board;
    assert_eq!(once, board("4 4 . / . . . / . . ."));
    assert_eq!(once.shift(Left).board, board("8 . . / . . . / . . ."));
}

#[test]
fn boards_read_the_same_however_they_are_typed() {
    let expected = Board::from_values(&[[16, 0], [0, 1]]).unwrap();
    for text in [
        "16 .\n_ 1",
        "0x10 0 / \"\" 0X1",
        "16,\r\n,1\r\n",
        "16\t\n\t1\n",
        "\n 16\t.\n\n .\t\t'0x01'",
        "16; .\n.; 1",
    ] {
        assert_eq!(board(text), expected, "{text:?}");
    }
    assert_eq!(expected.to_string(), "16 .\n.  1\n");
    assert_eq!(expected.to_text(Notation::Hex), "0x10 .\n.    0x1\n");
    assert_eq!(
        format!("{expected:?} {0:?} {0:#x}", Tile::new(16).unwrap()),
        "Board(\"16 . / .  1\") 16 0x10"
    );
}

#[test]
fn a_parse_error_says_which_cell_and_why() {
    for (text, message) in [
        ("2 2 / . 0x16", "row 2, column 2: 0x16 is not a power of two: sixteen is 0x10"),
        ("0x32 2 / . .", "row 1, column 1: 0x32 is not a power of two: 32 is 0x20"),
        ("2 0x6 / . .", "row 1, column 2: 0x6 is not a power of two"),
        (
            "2 2 / +2 .",
            "row 2, column 1: \"+2\" is not a tile: write a power of two such as 16 or 0x10, or . for a blank",
        ),
        (
            "2 2 / 0x20000000000000 .",
            "row 2, column 1: 0x20000000000000 is above the largest tile, 2^52",
        ),
        ("2 2 / 2", "row 2 has length 1, but a board of 2 rows needs 2 cells in each"),
        ("2", "a board has 2 to 32 rows, not 1"),
    ] {
        assert_eq!(text.parse::<Board>().unwrap_err().to_string(), message);
    }
    assert_eq!(Board::empty(33), Err(BoardError::Size(33)));
}

#[test]
fn no_board_can_overflow() {
    let max = Tile::MAX.value();
    assert_eq!(Board::from_values(&[[max, 1], [0, 0]]), Err(BoardError::TooLarge));
    let merged = Board::from_values(&[[max / 2, max / 2], [0, 0]]).unwrap().shift(Left).board;
    assert_eq!(Board::from_values(&merged.to_values()).unwrap().to_values()[0], [max, 0]);
    assert!(Game::from_board(merged, 0).place_random().is_err());
    // This seed's first tile is a 2, for which there is just room.
    let halves = (1..52).map(|exponent| 1 << exponent).chain([0; 13]).collect::<Vec<u64>>();
    let mut game =
        Game::from_board(Board::from_values(&halves.chunks(8).collect::<Vec<_>>()).unwrap(), 0);
    assert_eq!([game.place_random().is_ok(), game.place_random().is_ok()], [true, false]);
}

#[test]
fn directions_have_stable_numbers_and_names() {
    assert_eq!([Right, Down, Left, Up].map(|way| way as u8), [0, 1, 2, 3]);
    assert_eq!(
        [0, 1, 2, 3].map(|number| Direction::try_from(number).unwrap()),
        [Right, Down, Left, Up]
    );
    assert_eq!(
        Direction::ALL.map(|way| way.to_string().to_uppercase().parse::<Direction>().unwrap()),
        [Right, Down, Left, Up]
    );
    assert!(Direction::try_from(4).is_err() && "north".parse::<Direction>().is_err());
}

#[test]
fn a_game_counts_only_the_shifts_that_moved_and_adds_no_tile() {
    let mut game = Game::from_board(board("2 2 4 / . . . / . . ."), 0);
    assert_eq!([Up, Left, Left, Left].map(|way| game.shift(way)), [false, true, true, false]);
    assert_eq!((game.score(), game.moves()), (12, 2));
    assert_eq!(game.to_string(), "8 . .\n. . .\n. . .\n");
    game.reset();
    assert_eq!((game.score(), game.moves(), game.board().tiles().count()), (0, 0, 2));
}

#[test]
fn a_game_knows_when_it_is_full_over_and_won() {
    let state = |text| {
        let mut game = Game::from_board(board(text), 0);
        (game.is_full(), game.has_moves_left(), game.won(), game.place_random().is_ok())
    };
    assert_eq!(state("2 4 / 4 2"), (true, false, false, false));
    assert_eq!(state("2 4 / 8 4"), (true, true, false, false));
    assert_eq!(state("1024 . / . ."), (false, true, false, true));
    assert_eq!(state(". 2048 / . ."), (false, true, true, true));
    assert_eq!(state("4096 . / . ."), (false, true, true, true));
}

/// Users keep seeds, so these boards must never change.
#[test]
fn a_seed_gives_the_same_game_everywhere() {
    let mut game = Game::new(2048);
    for turn in 0..60 {
        if game.shift(Direction::ALL[turn % 4]) {
            game.place_random().unwrap();
        }
    }
    insta::assert_snapshot!(format!("{game}{} {}", game.score(), game.moves()));
}

#[test]
fn the_hex_game_starts_from_0x1() {
    let mut game = Game::with_size(20, 1).unwrap().into_hex();
    while game.place_random().is_ok() {}
    let twos = game.board().tiles().filter(|tile| tile.value() == 2).count();
    assert!(
        (20..60).contains(&twos) && game.board().tiles().all(|tile| tile.value() <= 2),
        "{twos}"
    );
    assert!(game.to_string().starts_with("0x"));
}

#[test]
fn the_colour_test_has_each_tile_from_2_to_8192() {
    let mut game = Game::default();
    game.color_test().unwrap();
    assert!(game.board().tiles().map(Tile::value).eq((1..=13).map(|exponent| 1 << exponent)));
    assert!(Game::with_size(3, 0).unwrap().color_test().is_err());
}
