//! The short games that a candidate is asked to play.

use crate::{
    candidate::Step,
    engine::{Board, Direction, Random, Tile},
    generate::end_states,
    grade::terms::Terms,
};

const RANDOM_GAMES: usize = 40;
const MOVES: usize = 10;
const PERCENT_FILLED: usize = 85;
/// The most that a new tile adds to the sum of a board.
const NEW_TILE: u64 = 4;

pub(super) struct Game {
    pub board: Board,
    pub steps: Vec<Step>,
}

/// The plainest come first, so that an engine which crashes in some still shows what it can do.
/// Moves go in `directions` only. `spawns` says whether to ask for new tiles between them.
pub(super) fn all(
    terms: &Terms,
    size: usize,
    directions: &[Direction],
    spawns: bool,
    random: &mut Random,
) -> Vec<Game> {
    let domain = &terms.domain;
    let mut games = Vec::new();
    let mut add = |board: Board, moves: Vec<Step>, after_reset: &[Direction]| {
        let shifts = after_reset.iter().map(|&direction| Step::Shift(direction));
        let steps = moves.into_iter().chain([Step::Reset]).chain(shifts).collect();
        games.push(Game { board, steps });
    };
    // Two tiles in line may be stuck one way, but not also the other way.
    let after_reset = &directions[..directions.len().min(2)];

    add(end_states::about_to_slide(domain, size, directions[0]), Vec::new(), &[]);
    for &direction in directions {
        let board = end_states::about_to_slide(domain, size, direction);
        add(board, vec![Step::Shift(direction)], &[]);
    }
    add(end_states::lost(domain, size), Vec::new(), after_reset);
    for &direction in directions {
        if domain.largest_made() >= Tile::WINNING {
            for start in [end_states::short_of_a_win, end_states::about_to_win] {
                add(start(size, direction), vec![Step::Shift(direction)], after_reset);
            }
        }
        let board = end_states::about_to_lose(domain, size, direction);
        if terms.offer.spawns_on_move {
            add(board, vec![Step::Shift(direction)], after_reset);
        } else if spawns {
            add(board, vec![Step::Shift(direction), Step::Spawn], after_reset);
        }
    }
    for _ in 0..RANDOM_GAMES {
        let mut steps = Vec::new();
        while steps.len() < MOVES {
            // The same way twice over is often blocked, and a blocked move must not count.
            steps.extend([Step::Shift(random.pick(directions))].repeat(random.between(1, 2)));
        }
        if spawns {
            steps.insert(random.below(MOVES), Step::Spawn);
        }
        if let Some(board) = small_tiles(terms, size, steps.len(), random) {
            add(board, steps, after_reset);
        }
    }
    games
}

/// A board whose tiles, with all that so many steps can add, sum to no more than the largest tile,
/// so that no move can leave the domain. `None` if that tile is too small for a game.
fn small_tiles(terms: &Terms, size: usize, steps: usize, random: &mut Random) -> Option<Board> {
    let domain = &terms.domain;
    let reserved = NEW_TILE * steps as u64 + domain.smallest.value();
    let mut allowance = domain.largest.value().checked_sub(reserved)?;
    let mut board = Board::blank(size);
    // The first cell has a tile to move, and the second stays blank for a new one.
    board.cells_mut()[0] = Some(domain.smallest);
    for cell in &mut board.cells_mut()[2..] {
        let tile = domain.tile(random.below(3));
        if tile.value() <= allowance && random.percent(PERCENT_FILLED) {
            allowance -= tile.value();
            *cell = Some(tile);
        }
    }
    Some(board)
}
