//! A player that looks at the board. It usually makes 2048, and that is all that it is for.

use crate::engine::{Board, Direction, Tile, places};

/// Worse than any board on which play goes on.
const LOST: i64 = -(1 << 40);
/// What these are worth, where a tile costs the cube of its exponent. They were found by trial.
const BLANK: i64 = 33;
const PAIR: i64 = 43;

/// Of the moves that are allowed and change the board.
pub(crate) fn best_move(board: &Board, allowed: impl Fn(Direction) -> bool) -> Option<Direction> {
    // It pays to look ahead when room is short, which is also when that is cheap.
    let foresight = match board.blanks().count() {
        0..=1 => 2,
        2..=5 => 1,
        _ => 0,
    };
    let moves = moves(board).filter(|(direction, _)| allowed(*direction));
    moves.max_by_key(|(_, after)| prospects(after, foresight)).map(|(direction, _)| direction)
}

pub(crate) fn worst_move(board: &Board, allowed: impl Fn(Direction) -> bool) -> Option<Direction> {
    let moves = moves(board).filter(|(direction, _)| allowed(*direction));
    moves.min_by_key(|(_, after)| tidiness(after)).map(|(direction, _)| direction)
}

fn moves(board: &Board) -> impl Iterator<Item = (Direction, Board)> {
    let all = Direction::LISTED.into_iter().map(|direction| (direction, board.shift(direction)));
    all.filter(|(_, result)| result.moved).map(|(direction, result)| (direction, result.board))
}

/// The mean, over the places of a new 2, of what the best move then leads to.
fn prospects(board: &Board, foresight: usize) -> i64 {
    if foresight == 0 {
        return tidiness(board);
    }
    let (mut sum, mut count) = (0, 0);
    for at in board.blanks() {
        let mut next = board.clone();
        next.cells_mut()[at] = Some(Tile::from_exponent(1));
        let outcomes = moves(&next).map(|(_, after)| prospects(&after, foresight - 1));
        sum += outcomes.max().unwrap_or(LOST);
        count += 1;
    }
    sum / count.max(1)
}

/// Few tiles, equal neighbours, and lines that only rise or only fall are good.
fn tidiness(board: &Board) -> i64 {
    let cells = board.cells();
    let mut total = 0;
    for direction in [Direction::Left, Direction::Up] {
        for line in 0..board.size() {
            let (mut rise, mut fall) = (0, 0);
            let (mut previous, mut last_tile) = (None, 0);
            for at in places(board.size(), direction, line) {
                let weight = cells[at].map_or(0, |tile| i64::from(tile.exponent()).pow(3));
                let change = weight - previous.unwrap_or(weight);
                rise += change.max(0);
                fall += (-change).max(0);
                previous = Some(weight);
                if weight == 0 {
                    total += BLANK;
                } else {
                    total += if weight == last_tile { PAIR - weight } else { -weight };
                    last_tile = weight;
                }
            }
            total -= rise.min(fall);
        }
    }
    total
}

#[test]
fn most_games_are_won_and_any_can_be_lost() {
    let mut wins = 0;
    for seed in 0..20 {
        let mut game = crate::engine::Game::new(seed);
        let mut play = |choose: fn(&Board) -> Option<Direction>, moves: usize| {
            for _ in 0..moves {
                let Some(direction) = choose(game.board()) else { break };
                game.shift(direction);
                game.place_random().unwrap();
            }
            game.board().clone()
        };
        wins += usize::from(play(|board| best_move(board, |_| true), 1200).won());
        assert!(!play(|board| worst_move(board, |_| true), 400).has_moves_left());
    }
    assert!(wins >= 15, "{wins}");
}
