//! Whole games: the score, the move count, new tiles and the end.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilecheck::{Direction, Game};

fuzz_target!(|input: (u8, u64, Vec<Option<Direction>>)| {
    let (size, seed, steps) = input;
    let mut game = Game::with_size(2 + usize::from(size % 4), seed).unwrap();
    let mut score = 0;
    let mut moves = 0;
    // `None` starts a new game, but only once this one is over, so that games get to their end.
    for step in steps {
        let before = game.board().clone();
        let can_move = Direction::ALL.iter().any(|&way| before.shift(way).moved);
        assert_eq!(game.has_moves_left(), can_move);
        assert_eq!(game.is_full(), game.clone().place_random().is_err());
        if let Some(direction) = step {
            let mut expected = before.to_values();
            tilecheck_fuzz::walk(&mut expected, direction);
            let moved = expected != before.to_values();
            assert_eq!((game.shift(direction), &game.board().to_values()), (moved, &expected));
            if moved {
                game.place_random().unwrap();
                let cells = expected.concat().into_iter().zip(game.board().to_values().concat());
                let changed: Vec<_> = cells.filter(|(old, new)| old != new).collect();
                assert!(matches!(changed[..], [(0, 2 | 4)]), "{changed:?}");
                score += before.shift(direction).score;
                moves += 1;
            }
        } else if !can_move {
            game.reset();
            score = 0;
            moves = 0;
        }
        assert_eq!((game.score(), game.moves()), (score, moves));
    }
});
