//! Finds out how a game is played: how it begins, which keys move it, and where its board is.

use super::{
    driver::{Driver, Key, Sight},
    grid::Grid,
    keys::Keys,
};
use crate::{Direction, Error, engine::Random};

/// Going round and round, tiles visit every cell.
const ROUND: [Direction; 4] = [Direction::Left, Direction::Down, Direction::Right, Direction::Up];
/// The board is looked for after each of these numbers of keys. A large one takes long to fill.
const KEYS_BEFORE_LOOKING: [usize; 3] = [28, 56, 112];

pub(super) struct Opening {
    pub nudge: Option<usize>,
    pub typed: Vec<Key>,
}

impl Opening {
    pub fn play(&self, driver: &mut dyn Driver, seed: u64) -> Result<Sight, Error> {
        let sight = driver.start(seed, self.nudge)?;
        if self.typed.is_empty() { Ok(sight) } else { driver.press(&self.typed) }
    }
}

pub(super) struct Controls {
    pub opening: Opening,
    pub keys: Keys,
    pub grid: Grid,
}

/// How far the best attempt got, and the screen that it left.
pub(super) struct Failure {
    pub stage: Stage,
    pub screen: String,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Stage {
    Ended,
    NoNumbers,
    NoKeys,
    /// Some of the four keys moved a board, and others did not.
    SomeKeys,
    NoBoard,
}

pub(super) fn survey(
    driver: &mut dyn Driver,
    candidates: &[Keys],
    typed: Option<&str>,
    seed: u64,
) -> Result<Result<Controls, Failure>, Error> {
    let nudges = if typed.is_some() { 0 } else { driver.nudges().len() };
    let mut best: Option<Failure> = None;
    for nudge in [None].into_iter().chain((0..nudges).map(Some)) {
        let opening = Opening { nudge, typed: Key::typing(typed.unwrap_or_default()) };
        let mut sight = opening.play(driver, seed)?;
        let first = sight.text.clone();
        if sight.has_ended {
            best.get_or_insert(Failure { stage: Stage::Ended, screen: first });
            break;
        }
        for &has_enter in driver.may_need_enter() {
            for keys in candidates.iter().map(|keys| keys.with_enter(has_enter)) {
                // Keys that were not the right ones may have restarted the game, or ended it.
                // One that has shown nothing at all is slow to start again, and has lost nothing.
                let is_mute = first.trim().is_empty() && tiles_in(&sight).is_empty();
                if sight.has_ended || (sight.text != first && !is_mute) {
                    sight = opening.play(driver, seed)?;
                }
                let start = sight.text.clone();
                let mut sights = vec![sight];
                let stage = match try_keys(driver, &keys, &mut sights, seed)? {
                    Ok(grid) => return Ok(Ok(Controls { opening, keys, grid })),
                    Err(stage) => stage,
                };
                sight = sights.pop().unwrap_or_default();
                if best.as_ref().is_none_or(|best| stage > best.stage) {
                    let screen = if stage == Stage::NoBoard { sight.text.clone() } else { start };
                    best = Some(Failure { stage, screen });
                }
            }
        }
    }
    Ok(Err(best.unwrap_or(Failure { stage: Stage::NoKeys, screen: String::new() })))
}

fn try_keys(
    driver: &mut dyn Driver,
    keys: &Keys,
    sights: &mut Vec<Sight>,
    seed: u64,
) -> Result<Result<Grid, Stage>, Error> {
    let mut random = Random::new(seed);
    let mut pressed = Vec::new();
    for count in [2 * ROUND.len()].into_iter().chain(KEYS_BEFORE_LOOKING) {
        while pressed.len() < count && sights.last().is_some_and(|sight| !sight.has_ended) {
            let is_at_random = pressed.len() >= 3 * ROUND.len() && random.percent(40);
            let direction =
                if is_at_random { random.pick(&ROUND) } else { ROUND[pressed.len() % ROUND.len()] };
            pressed.push(direction);
            sights.push(driver.press(&keys.toward(direction))?);
        }
        let tiles = Vec::from_iter(sights.iter().map(tiles_in));
        let changes_tiles =
            |way| (0..pressed.len()).any(|at| pressed[at] == way && tiles[at] != tiles[at + 1]);
        match ROUND.into_iter().filter(|&way| changes_tiles(way)).count() {
            _ if tiles.iter().all(Vec::is_empty) => return Ok(Err(Stage::NoNumbers)),
            // One of them may restart the game, or get it past its title.
            0..=2 => return Ok(Err(Stage::NoKeys)),
            _ => {}
        }
        if count < KEYS_BEFORE_LOOKING[0] {
            continue;
        }
        if let Some(grid) = Grid::find(sights)
            .filter(|grid| 4 * grid.sense_in(sights) >= pressed.len().min(KEYS_BEFORE_LOOKING[0]))
        {
            let boards =
                Vec::from_iter(sights.iter().map(|sight| grid.read(sight).map(|it| it.rows)));
            // A game that adds a tile at any key seems to take them all.
            let moves_a_tile = |at: usize| match (&boards[at], &boards[at + 1]) {
                (Some(then), Some(now)) => then
                    .concat()
                    .into_iter()
                    .zip(now.concat())
                    .any(|(then, now)| then != 0 && now != then),
                _ => false,
            };
            let works = |way| (0..pressed.len()).any(|at| pressed[at] == way && moves_a_tile(at));
            let is_whole = grid.size() > 3 || count == KEYS_BEFORE_LOOKING[2];
            match ROUND.into_iter().filter(|&way| works(way)).count() {
                4 if is_whole => return Ok(Ok(grid)),
                4 => {}
                3 => return Ok(Err(Stage::SomeKeys)),
                _ => return Ok(Err(Stage::NoKeys)),
            }
        }
    }
    Ok(Err(Stage::NoBoard))
}

/// Whatever could be a tile, with its place across the screen. Scrolling does not change that.
fn tiles_in(sight: &Sight) -> Vec<(u64, i64, i64)> {
    let words = sight.views.first().into_iter().flatten();
    let tiles = Vec::from_iter(
        words.filter(|word| word.number().is_some_and(|it| it > 1 && it.is_power_of_two())),
    );
    let top = tiles.first().map_or(0.0, |word| word.top);
    let place = |word: &super::driver::Word| {
        (word.number().unwrap_or(0), word.left as i64, (word.top - top) as i64)
    };
    tiles.into_iter().map(place).collect()
}
