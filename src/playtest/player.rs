//! Chooses each key so as to meet every rule in every direction, and soon.

use crate::{Board, Direction, Tile, engine::Random, spec::Rule};
use std::collections::BTreeMap;

/// A rule of the move, or with `None`, a key that is blocked.
pub(super) type Lesson = (Option<Rule>, Direction);

pub(super) struct Player {
    /// How many more times each should be met.
    wanted: BTreeMap<Lesson, usize>,
    random: Random,
}

/// What this key puts to the test.
pub(super) fn lessons(board: &Board, direction: Direction) -> Vec<Lesson> {
    if !board.shift(direction).moved {
        // On a full board no wrong tile could be added, and many games hang in trying.
        return if board.is_full() { Vec::new() } else { vec![(None, direction)] };
    }
    let lines = Vec::from_iter(board.lines(direction));
    let shown = Rule::ALL.into_iter().filter(|rule| lines.iter().any(|line| rule.shows_in(line)));
    shown.map(|rule| (Some(rule), direction)).collect()
}

pub(super) fn syllabus(size: usize) -> Vec<Lesson> {
    // Five equal tiles in a line hardly ever come up.
    let rules = Rule::ALL.into_iter().filter(|rule| rule.example().len() <= size.min(4));
    let topics = rules.map(Some).chain([None]);
    topics.flat_map(|topic| Direction::LISTED.map(|direction| (topic, direction))).collect()
}

impl Player {
    pub fn new(size: usize, seed: u64) -> Player {
        let times = |(rule, _): Lesson| if rule == Some(Rule::Quad) { 1 } else { 2 };
        let wanted = syllabus(size).into_iter().map(|lesson| (lesson, times(lesson))).collect();
        Player { wanted, random: Random::new(seed) }
    }

    pub fn wants_more(&self) -> bool {
        self.wanted.values().any(|&times| times > 0)
    }

    pub fn has_met(&mut self, lesson: Lesson) {
        self.wanted.entry(lesson).and_modify(|times| *times = times.saturating_sub(1));
    }

    /// Something went wrong there, and must be seen again before it is believed.
    pub fn wants_again(&mut self, lesson: Lesson) {
        self.wanted.entry(lesson).and_modify(|times| *times = (*times).max(3));
    }

    /// `None` if no key that is allowed is worth pressing.
    pub fn choose(
        &mut self,
        board: &Board,
        is_allowed: impl Fn(Direction) -> bool,
    ) -> Option<Direction> {
        let mut best: Option<(usize, Direction)> = None;
        for direction in Direction::LISTED.into_iter().filter(|&it| is_allowed(it)) {
            let (after, gain) = (board.shift(direction), self.gain(board, direction));
            if after.moved || gain > 0 {
                let worth = 1000 * gain + self.prospects(&after.board) + self.random.below(60);
                best = best.max(Some((worth, direction)));
            }
        }
        best.map(|(_, direction)| direction)
    }

    fn gain(&self, board: &Board, direction: Direction) -> usize {
        let is_wanted = |lesson: &Lesson| self.wanted.get(lesson).is_some_and(|&times| times > 0);
        lessons(board, direction).into_iter().filter(is_wanted).count()
    }

    /// What the next key could teach, over the places of a new 2; and what leads to the rare rules.
    fn prospects(&self, board: &Board) -> usize {
        let (mut total, mut count) = (0, 0);
        for at in board.blanks() {
            let mut next = board.clone();
            next.cells_mut()[at] = Some(Tile::from_exponent(1));
            total += 800
                * Direction::ALL.map(|way| self.gain(&next, way)).into_iter().max().unwrap_or(0);
            total += self.hoard(&next);
            count += 1;
        }
        total / count.max(1) + 12 * count.min(4)
    }

    /// Equal tiles that share a line, in the directions that still lack three or four of them.
    fn hoard(&self, board: &Board) -> usize {
        let mut worth = 0;
        for direction in Direction::ALL {
            if [Rule::Triple, Rule::Quad]
                .iter()
                .any(|&rule| self.wanted.get(&(Some(rule), direction)) > Some(&0))
            {
                for line in board.lines(direction) {
                    let copies =
                        |tile: &Tile| line.iter().filter(|cell| **cell == Some(*tile)).count();
                    worth += 3 * line
                        .iter()
                        .flatten()
                        .map(copies)
                        .max()
                        .unwrap_or(0)
                        .saturating_sub(1)
                        .pow(3);
                }
                worth += 4 * board.values().filter(|&value| value == 2).count().min(6);
            }
        }
        worth
    }
}

#[test]
fn every_rule_is_met_in_every_direction_within_a_few_hundred_moves() {
    let mut counts = Vec::from_iter((0..21).map(|seed| {
        let (mut game, mut player) = (crate::Game::new(seed), Player::new(4, seed));
        let mut moves = 0;
        while player.wants_more() {
            moves += 1;
            let Some(direction) =
                player.choose(game.board(), |_| true).filter(|_| game.board().has_moves_left())
            else {
                game = crate::Game::new(1000 * seed + moves);
                continue;
            };
            lessons(game.board(), direction).into_iter().for_each(|it| player.has_met(it));
            if game.shift(direction) {
                game.place_random().unwrap();
            }
        }
        moves
    }));
    counts.sort_unstable();
    assert!(counts[10] < 170 && counts[20] < 400, "{counts:?}");
}
