//! Plays until there is nothing more to learn, and begins again whenever a game ends.

use super::{
    driver::{Driver, Sight},
    grid::Reading,
    player::{self, Player},
    record::{Record, Step},
    survey::Controls,
};
use crate::{Board, Direction, Error, spec::Rule};

/// With so many new tiles, a game that never makes a 4 is found out.
pub(super) const LEAST_KEYS: usize = 185;
const MOST_KEYS: usize = 450;
/// Each takes patience, and by then more would teach nothing.
const MOST_ODD_STEPS: usize = 70;
const MOST_GAMES: usize = 25;
/// Once a board is crowded, a game that is often wrong has no move that vouches for another.
const ODD_STEPS_IN_A_ROW: usize = 6;
/// A screen may change several times before it is done.
const MOST_WAITS: usize = 8;
/// So many times, a rule that went wrong is sought out again.
const MOST_RETURNS: usize = 6;

struct Play<'a> {
    driver: &'a mut dyn Driver,
    controls: &'a Controls,
    player: Player,
    record: Record,
    keys: usize,
    odd_steps: usize,
    progress: &'a mut dyn FnMut(usize),
}

pub(super) fn play(
    driver: &mut dyn Driver,
    controls: &Controls,
    seed: u64,
    progress: &mut dyn FnMut(usize),
) -> Result<Record, Error> {
    let player = Player::new(controls.grid.size(), seed);
    let mut play = Play {
        driver,
        controls,
        player,
        record: Record::default(),
        keys: 0,
        odd_steps: 0,
        progress,
    };
    while play.goes_on() && play.record.games.len() < MOST_GAMES {
        play.one_game(seed.wrapping_mul(100).wrapping_add(play.record.games.len() as u64))?;
    }
    Ok(play.record)
}

impl Play<'_> {
    fn goes_on(&self) -> bool {
        // An odd step needs a later one to vouch for it.
        let is_open =
            self.record.steps.last().is_some_and(|step| !step.is_exact() || !step.is_change());
        let wants_more = self.keys < LEAST_KEYS || self.player.wants_more() || is_open;
        wants_more && self.keys < MOST_KEYS && self.odd_steps < MOST_ODD_STEPS
    }

    fn one_game(&mut self, seed: u64) -> Result<(), Error> {
        let game = self.record.games.len();
        self.record.games.push((seed, Vec::new()));
        let mut sight = self.controls.opening.play(self.driver, seed)?;
        // Some games show no board until a key has been pressed.
        for direction in Direction::LISTED.repeat(2) {
            let reading = self.controls.grid.read(&sight);
            if reading.is_none_or(|it| Board::from_values(&it.rows).is_err()) && !sight.has_ended {
                sight = self.press(direction)?;
            }
        }
        let mut reading = self.controls.grid.read(&sight);
        let mut dead: Vec<Step> = Vec::new();
        let mut odd_in_a_row = 0;
        while self.goes_on() && odd_in_a_row < ODD_STEPS_IN_A_ROW {
            let Some(before) = reading.take() else { break };
            let Ok(board) = Board::from_values(&before.rows) else { break };
            // Many games stop at the win.
            if board.won() || !board.has_moves_left() {
                break;
            }
            let Some(direction) =
                self.player.choose(&board, |way| dead.iter().all(|it| it.direction != way))
            else {
                break;
            };
            let (mut step, has_ended) = self.step(game, board, before, direction)?;
            if !dead.is_empty() && step.is_change() && step.new_tiles().is_none() {
                // A key that seemed dead may have moved tiles that were not drawn until now.
                dead.clear();
                step.after = None;
            }
            reading = if has_ended { None } else { step.after.clone() };
            let after = step.board.shift(direction);
            // The last board of a game is often never shown.
            let may_be_last = after.board.blanks().count() == 1;
            let shows_another = after.moved && !step.is_exact() && !step.keeps_the_sum();
            if may_be_last && (has_ended || shows_another) {
                break;
            }
            if has_ended || (after.moved && !step.is_change() && step.after.is_some()) {
                dead.push(step);
                continue;
            }
            // The first screen is often laid out otherwise, or is not yet complete.
            if step.number == 0 && !step.is_exact() && !step.went(direction) {
                continue;
            }
            odd_in_a_row =
                if step.is_exact() || step.went(direction) { 0 } else { odd_in_a_row + 1 };
            if step.is_change() {
                // The game lives, so those keys really did nothing.
                std::mem::take(&mut dead).into_iter().for_each(|step| self.note(step));
            }
            self.note(step);
        }
        if self.goes_on() {
            self.record.stalls.extend(dead.into_iter().next());
        }
        Ok(())
    }

    fn press(&mut self, direction: Direction) -> Result<Sight, Error> {
        self.keys += 1;
        (self.progress)(self.keys);
        if let Some((_, keys)) = self.record.games.last_mut() {
            keys.push((direction, false));
        }
        self.driver.press(&self.controls.keys.toward(direction))
    }

    /// Also says whether the program has ended.
    fn step(
        &mut self,
        game: usize,
        board: Board,
        before: Reading,
        direction: Direction,
    ) -> Result<(Step, bool), Error> {
        let number = self.record.games[game].1.len();
        let mut step =
            Step { game, number, board, before, direction, after: None, screen: String::new() };
        let has_ended = self.look(&mut step)?;
        if has_ended || step.is_exact() || step.is_change() || step.after.is_none() {
            return Ok((step, has_ended));
        }
        // A game may drop a key while it animates.
        step.number += 1;
        let has_ended = self.look(&mut step)?;
        if step.is_change() && !step.is_exact() {
            // One of the two keys did that, and nobody can tell which.
            step.after = None;
        }
        Ok((step, has_ended))
    }

    /// Presses the key, and gives whatever is odd the time to come right.
    fn look(&mut self, step: &mut Step) -> Result<bool, Error> {
        let mut sight = self.press(step.direction)?;
        let score = self.record.score();
        for _ in 0..MOST_WAITS {
            step.after = self.controls.grid.read(&sight);
            if step.is_exact() && score.is_none_or(|which| step.scores_rightly(which)) {
                break;
            }
            self.record.games[step.game].1[step.number].1 = true;
            let Some(later) = self.driver.wait()? else { break };
            sight = later;
        }
        step.screen = sight.text;
        Ok(sight.has_ended)
    }

    fn note(&mut self, step: Step) {
        let is_odd = !step.is_exact();
        self.odd_steps += usize::from(is_odd);
        for lesson in player::lessons(&step.board, step.direction) {
            self.player.has_met(lesson);
            if is_odd && self.odd_steps <= MOST_RETURNS && lesson.0 != Some(Rule::Slide) {
                self.player.wants_again(lesson);
            }
        }
        self.record.steps.push(step);
    }
}
