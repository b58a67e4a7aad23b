//! A game to play: a start, and steps.

use crate::engine::{Board, Direction};
use std::fmt;

/// No script takes more steps than this, so that none runs on without end.
const MOST_STEPS: usize = 100_000;
/// How long `lose` tries. A large board never fills up.
pub(crate) const MOVES_TO_LOSE: usize = 400;

/// A board to start a game on, and the steps to take. The game adds its own tiles, so two plays of
/// one script may differ. [`check_game`](crate::check_game) plays it.
///
/// ```
/// use tilecheck::{Direction, Script};
/// let script = Script::new("2 2 / . .".parse()?, [Direction::Left, Direction::Down]).then_play(30);
/// assert_eq!(script.to_string(), "left, down, auto 30");
/// # Ok::<(), tilecheck::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub(crate) start: Board,
    pub(crate) turns: Vec<Turn>,
}

/// A new tile follows each move that changes the board, so there is no turn for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Shift(Direction),
    /// So many moves by a player that looks at the board, and plays well.
    Auto(usize),
    /// Up to so many by one that plays badly, to reach the end.
    Lose(usize),
    Reset,
}

impl Script {
    /// These moves, from this board.
    pub fn new(start: Board, moves: impl IntoIterator<Item = Direction>) -> Script {
        Script { start, turns: moves.into_iter().map(Turn::Shift).collect() }
    }

    /// Then so many moves more, each chosen by looking at the board, unless the game ends first.
    #[must_use]
    pub fn then_play(mut self, moves: usize) -> Script {
        self.turns.push(Turn::Auto(moves));
        self
    }

    /// The board that it starts on.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// How many steps it takes at most, without the new tiles.
    pub(crate) fn length(&self) -> usize {
        length_of(&self.turns)
    }
}

fn length_of(turns: &[Turn]) -> usize {
    turns.iter().fold(0, |sum, turn| turn.length().saturating_add(sum))
}

impl Turn {
    /// Reads the steps of a script. Spaces will do for commas.
    pub fn parse_all(steps: &str) -> Result<Vec<Turn>, String> {
        let steps = steps.to_lowercase();
        let words = steps.split([',', ';', ' ', '\t', '\n']).filter(|word| !word.is_empty());
        let mut words = words.peekable();
        let mut turns = Vec::new();
        while let Some(word) = words.next() {
            let mut count = || words.next_if(|it| it.parse::<usize>().is_ok())?.parse().ok();
            turns.push(match (word, word.parse()) {
                (_, Ok(direction)) => Turn::Shift(direction),
                ("auto", _) => {
                    Turn::Auto(count().ok_or("`auto` needs a number of moves after it")?)
                }
                ("lose", _) => Turn::Lose(count().unwrap_or(MOVES_TO_LOSE)),
                ("reset", _) => Turn::Reset,
                _ => {
                    let known = "left, right, up, down, auto 100, lose or reset";
                    return Err(format!("`{word:.40}` is not a step: write {known}"));
                }
            });
        }
        if !(1..=MOST_STEPS).contains(&length_of(&turns)) {
            return Err(format!("a game has 1 to {MOST_STEPS} steps"));
        }
        Ok(turns)
    }

    pub fn length(self) -> usize {
        match self {
            Turn::Auto(moves) | Turn::Lose(moves) => moves,
            Turn::Shift(_) | Turn::Reset => 1,
        }
    }

    /// The same, cut off after so many moves.
    pub fn at_most(self, length: usize) -> Turn {
        match self {
            Turn::Auto(moves) => Turn::Auto(moves.min(length)),
            Turn::Lose(moves) => Turn::Lose(moves.min(length)),
            single => single,
        }
    }
}

/// The steps, as a case file has them.
impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.turns.iter().map(|turn| match turn {
            Turn::Shift(direction) => direction.to_string(),
            Turn::Auto(moves) => format!("auto {moves}"),
            Turn::Lose(moves) => format!("lose {moves}"),
            Turn::Reset => "reset".into(),
        });
        f.write_str(&Vec::from_iter(words).join(", "))
    }
}
