//! One case, and whether it is right.

use super::Query;
use crate::{
    engine::{Board, Direction, Notation},
    spec::{Goal, Profile, Rule, Script},
    text::FileError,
};
use std::{path::Path, sync::Arc};

const MAX_BOARD_IN_NAME: usize = 200;

/// One entry of a case file: a move and its result, a board and what is true of it, or a game to play.
///
/// ```
/// for case in tilecheck::Case::builtin() {
///     assert_eq!(case.check(), Ok(()), "{}", case.name());
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub(crate) name: String,
    pub(crate) file: Arc<Path>,
    pub(crate) board: Board,
    pub(crate) claim: Claim,
    /// How the author wrote tiles.
    pub(crate) notation: Notation,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Claim {
    Move {
        direction: Direction,
        after: Board,
        rule: Option<Rule>,
        score: Option<u64>,
    },
    State(Vec<(Query, bool)>),
    /// Each step keeps the rules. It starts on the case's board.
    Game(Script),
}

/// How a case disagrees with the reference.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WrongCase(String);

impl Case {
    /// A move and its result. A name has 1 to 1,000 bytes.
    ///
    /// ```
    /// use tilecheck::{Case, Direction};
    /// let case = Case::from_move("a pair", "2 2 / . .".parse()?, Direction::Left, "4 . / . .".parse()?);
    /// assert_eq!(case.clone().with_score(4).check(), Ok(()));
    /// assert!(case.to_yaml().contains("move: left"));
    /// # Ok::<(), tilecheck::BoardError>(())
    /// ```
    pub fn from_move(name: &str, before: Board, direction: Direction, after: Board) -> Case {
        let claim = Claim::Move { direction, after, rule: None, score: None };
        Case::new(name, before, claim, Profile::Classic)
    }

    /// A board, and the answer to one question about it.
    pub fn from_state(name: &str, board: Board, query: Query, answer: bool) -> Case {
        Case::new(name, board, Claim::State(vec![(query, answer)]), Profile::Classic)
    }

    /// A game, each step of which must keep the rules.
    pub fn from_script(name: &str, mut script: Script) -> Case {
        // A case file has no game without a step.
        if script.length() == 0 {
            script = script.then_play(1);
        }
        Case::new(name, script.start.clone(), Claim::Game(script), Profile::Classic)
    }

    /// Also says what the move scores. An end state has no score, and is left as it is.
    #[must_use]
    pub fn with_score(mut self, points: u64) -> Case {
        if let Claim::Move { score, .. } = &mut self.claim {
            *score = Some(points);
        }
        self
    }

    /// Its name, which is unique in its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it came from.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The board before the move, the board of an end state, or the start of a game.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The direction, if it is a move.
    pub fn direction(&self) -> Option<Direction> {
        match self.claim {
            Claim::Move { direction, .. } => Some(direction),
            _ => None,
        }
    }

    /// The board after the move, if it is a move.
    pub fn after(&self) -> Option<&Board> {
        match &self.claim {
            Claim::Move { after, .. } => Some(after),
            _ => None,
        }
    }

    /// What the move scores, if the case says.
    pub fn score(&self) -> Option<u64> {
        match self.claim {
            Claim::Move { score, .. } => score,
            _ => None,
        }
    }

    /// What an end state says of its board. A move says none of this.
    pub fn answers(&self) -> &[(Query, bool)] {
        match &self.claim {
            Claim::State(answers) => answers,
            _ => &[],
        }
    }

    /// Its script, if it is a game.
    pub fn script(&self) -> Option<&Script> {
        if let Claim::Game(script) = &self.claim { Some(script) } else { None }
    }

    /// Compares the case with the reference engine.
    pub fn check(&self) -> Result<(), WrongCase> {
        self.check_for(Goal::USUAL)
    }

    pub(crate) fn check_for(&self, goal: Goal) -> Result<(), WrongCase> {
        let wrong = |message: String| Err(WrongCase(message));
        match &self.claim {
            Claim::Move { direction, after, rule, score } => {
                let right = self.board.shift(*direction);
                if right.board != *after {
                    let right = self.block(&right.board);
                    let claimed = self.block(after);
                    return wrong(format!("moving {direction} gives\n{right}      not\n{claimed}"));
                }
                if let Some(score) = *score
                    && score != right.score
                {
                    return wrong(format!("the move scores {}, not {score}", right.score));
                }
                if let Some(rule) = rule
                    && !self.board.lines(*direction).any(|line| rule.shows_in(&line))
                {
                    let name = rule.name();
                    return wrong(format!("no line along the move shows the rule `{name}`"));
                }
            }
            Claim::Game(_) => {}
            Claim::State(answers) => {
                for (query, said) in answers {
                    if goal.answer(*query, &self.board) != *said {
                        return wrong(format!("`{}` is {}, not {said}", query.name(), !said));
                    }
                }
            }
        }
        Ok(())
    }

    /// [`check`](Self::check), with an error that names the file and the case.
    pub(crate) fn validate(&self, goal: Goal) -> Result<(), FileError> {
        self.check_for(goal).map_err(|wrong| {
            let built = self.file().as_os_str().is_empty();
            let file = if built { Path::new("Settings::cases") } else { self.file() };
            FileError::new(file, format!("the case {:?} is wrong: {wrong}", self.name))
        })
    }

    /// A case whose answer comes from the reference. It has no score, which not every move gives.
    pub(crate) fn of_move(
        name: &str,
        board: Board,
        direction: Direction,
        profile: Profile,
    ) -> Case {
        let after = board.shift(direction).board;
        let claim = Claim::Move { direction, after, rule: None, score: None };
        Case::new(name, board, claim, profile)
    }

    pub(crate) fn new(name: &str, board: Board, claim: Claim, profile: Profile) -> Case {
        Case {
            name: name.into(),
            file: Path::new("").into(),
            board,
            claim,
            notation: profile.notation(),
        }
    }

    /// The same, named for its move, so that cases of different moves can go in one file.
    pub(crate) fn named_for_move(board: Board, direction: Direction, profile: Profile) -> Case {
        Case::of_move("", board, direction, profile).self_named()
    }

    /// With a name that says what it asks.
    pub(crate) fn self_named(self) -> Case {
        let text = self.board.to_text(self.notation);
        let rows = text.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" "));
        let asked = match &self.claim {
            Claim::Move { direction, .. } => direction.to_string(),
            Claim::State(answers) => {
                Vec::from_iter(answers.iter().map(|it| it.0.name())).join(", ")
            }
            Claim::Game(script) => format!("{:.MAX_BOARD_IN_NAME$}", script.to_string()),
        };
        Case {
            name: format!("{asked} on {:.MAX_BOARD_IN_NAME$}", Vec::from_iter(rows).join(" / ")),
            ..self
        }
    }

    pub(crate) fn rule(&self) -> Option<Rule> {
        match self.claim {
            Claim::Move { rule, .. } => rule,
            _ => None,
        }
    }

    /// A board as the lines of a YAML block.
    pub(super) fn block(&self, board: &Board) -> String {
        board.to_text(self.notation).lines().map(|row| format!("      {row}\n")).collect()
    }
}
