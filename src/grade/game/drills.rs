//! Drills: games whose steps are all fixed beforehand, so that one question plays each.

use crate::{
    candidate::{Query, Step},
    engine::{Board, Direction, Random},
    generate::end_states,
    grade::terms::Terms,
    spec::{Script, Turn},
};

const RANDOM_GAMES: usize = 40;
const MOVES: usize = 10;
/// More moves than a byte can count.
const LONG_GAME: usize = 300;
const PERCENT_FILLED: usize = 85;
/// The most that a new tile adds to the sum of a board.
const NEW_TILE: u64 = 4;

/// A board to load, and the steps to take from it.
#[derive(Clone)]
pub(super) struct Drill {
    pub board: Board,
    pub steps: Vec<Step>,
}

impl Drill {
    pub fn steps_before_reset(&self) -> usize {
        self.steps.iter().take_while(|&&step| step != Step::Reset).count()
    }

    /// The same up to this step, as a case can hold it.
    pub fn script_through(&self, last: usize) -> Script {
        let turns = self.steps[..=last].iter().filter_map(|step| match *step {
            Step::Shift(direction) => Some(Turn::Shift(direction)),
            Step::Spawn => None,
            Step::Reset => Some(Turn::Reset),
        });
        let mut turns = Vec::from_iter(turns);
        if turns.is_empty() {
            turns.push(Turn::Auto(1));
        }
        Script { start: self.board.clone(), turns }
    }

    pub fn without_reset(&self) -> Drill {
        Drill { board: self.board.clone(), steps: self.steps[..self.steps_before_reset()].into() }
    }
}

/// For a message.
pub(super) fn names(steps: &[Step]) -> String {
    const MOST_NAMED: usize = 16;
    let names = Vec::from_iter(steps.iter().take(MOST_NAMED).map(|step| step.name())).join(", ");
    if steps.len() > MOST_NAMED {
        format!("{names} and {} more", steps.len() - MOST_NAMED)
    } else {
        names
    }
}

/// What the games may ask for.
pub(super) struct Repertoire {
    pub size: usize,
    pub directions: Vec<Direction>,
    /// Whether to ask for new tiles between moves.
    pub spawns: bool,
    /// The queries that only play can put to the test, and that need an ending in every place.
    pub flags: Vec<Query>,
}

/// The plainest come first, so that an engine which crashes in some still shows what it can do.
pub(super) fn all(terms: &Terms, allowed: &Repertoire, random: &mut Random) -> Vec<Drill> {
    let Repertoire { size, ref directions, .. } = *allowed;
    let domain = &terms.domain;
    let mut drills = Vec::new();
    let mut add = |board: Board, moves: &[Step], after_reset: &[Direction]| {
        let shifts = after_reset.iter().map(|&direction| Step::Shift(direction));
        let steps = moves.iter().copied().chain([Step::Reset]).chain(shifts).collect();
        drills.push(Drill { board, steps });
    };
    // Two tiles in line may be stuck one way, but not also the other way.
    let after_reset = &directions[..directions.len().min(2)];

    add(end_states::about_to_slide(domain, size, directions[0]), &[], &[]);
    for &direction in directions {
        add(end_states::about_to_slide(domain, size, direction), &[Step::Shift(direction)], &[]);
    }
    add(end_states::lost(domain, size), &[], after_reset);
    for &direction in directions {
        for (board, moves) in wins(terms, allowed, direction) {
            add(board, &moves, after_reset);
        }
        for (board, moves) in losses(terms, allowed, direction) {
            add(board, &moves, after_reset);
        }
    }
    for _ in 0..RANDOM_GAMES {
        let mut steps = Vec::new();
        while steps.len() < MOVES {
            // The same way twice over is often blocked, and a blocked move must not count.
            steps.extend([Step::Shift(random.pick(directions))].repeat(random.between(1, 2)));
        }
        if allowed.spawns {
            steps.insert(random.below(MOVES), Step::Spawn);
        }
        if let Some(board) = small_tiles(terms, size, steps.len(), random) {
            add(board, &steps, after_reset);
        }
    }
    let first = directions[0];
    if directions.contains(&first.opposite()) {
        let to_and_fro = [first, first.opposite()].map(Step::Shift);
        if let Some(board) = end_states::high_scoring(domain, size, first) {
            add(board, &to_and_fro.repeat(2), after_reset);
        }
        // Only a game that adds no tile of its own lasts this long when it is played blind.
        if !terms.offer.spawns_on_move {
            add(
                end_states::about_to_slide(domain, size, first),
                &to_and_fro.repeat(LONG_GAME / 2),
                &[],
            );
        }
    }
    let blind = Vec::from_iter((0..LONG_GAME).map(|_| Step::Shift(random.pick(directions))));
    if terms.offer.spawns_on_move
        && let Some(board) = small_tiles(terms, size, blind.len(), random)
    {
        add(board, &blind, &[]);
    }
    drills
}

/// Games that a move in this direction wins, or nearly does.
fn wins(terms: &Terms, allowed: &Repertoire, direction: Direction) -> Vec<(Board, Vec<Step>)> {
    let (domain, size) = (&terms.domain, allowed.size);
    if domain.largest_made() < domain.goal.tile() {
        return Vec::new();
    }
    let shift = Step::Shift(direction);
    let first = end_states::about_to_win(domain, size, direction, 0, 0);
    let mut games = vec![(end_states::short_of_a_win(domain, size, direction), vec![shift])];
    games.push((first.clone(), vec![shift]));
    games.push((end_states::one_line_short_of_a_win(domain, size, direction), vec![shift]));
    games.extend(
        end_states::about_to_win_among_merges(domain, size, direction).map(|it| (it, vec![shift])),
    );
    games.extend(
        end_states::points_without_a_win(domain, size, direction).map(|it| (it, vec![shift; 2])),
    );
    let back = direction.opposite();
    if domain.largest >= domain.goal.tile() && allowed.directions.contains(&back) {
        games.push((first, vec![shift, Step::Shift(back)]));
    }
    if allowed.flags.contains(&Query::Won) {
        for line in 0..size {
            for step in 0..size - 1 {
                let board = end_states::about_to_win(domain, size, direction, line, step);
                games.push((board, vec![shift]));
            }
        }
    }
    games
}

/// Games in which a move in this direction, and its new tile, fill the board.
fn losses(terms: &Terms, allowed: &Repertoire, direction: Direction) -> Vec<(Board, Vec<Step>)> {
    let moves = if terms.offer.spawns_on_move {
        vec![Step::Shift(direction)]
    } else if allowed.spawns {
        vec![Step::Shift(direction), Step::Spawn]
    } else {
        return Vec::new();
    };
    let mut boards = vec![end_states::about_to_lose(&terms.domain, allowed.size, direction)];
    if allowed.flags.contains(&Query::HasMovesLeft) {
        boards.extend(end_states::about_to_have_one_pair(&terms.domain, allowed.size, direction));
    }
    boards.into_iter().map(|board| (board, moves.clone())).collect()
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
