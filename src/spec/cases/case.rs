//! One case, and whether it is right.

use super::Query;
use crate::{
    engine::{Board, Direction, Notation},
    spec::{Profile, Rule},
    text::FileError,
};
use std::{path::Path, sync::Arc};

/// One entry of a case file: a move and its result, or a board and what is true of it.
///
/// ```
/// for case in tilecheck::Case::builtin() {
///     assert_eq!(case.check(), Ok(()), "{}", case.name());
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) name: String,
    pub(crate) file: Arc<Path>,
    pub(crate) board: Board,
    pub(crate) claim: Claim,
    /// How the author wrote tiles.
    pub(crate) notation: Notation,
}

#[derive(Clone, Debug)]
pub(crate) enum Claim {
    Move { direction: Direction, after: Board, rule: Option<Rule>, score: Option<u64> },
    State(Vec<(Query, bool)>),
}

/// How a case disagrees with the reference.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WrongCase(String);

impl Case {
    /// Its name, which is unique in its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it came from.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Compares the case with the reference engine.
    pub fn check(&self) -> Result<(), WrongCase> {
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
            Claim::State(answers) => {
                for (query, said) in answers {
                    if query.answer(&self.board) != *said {
                        return wrong(format!("`{}` is {}, not {said}", query.name(), !said));
                    }
                }
            }
        }
        Ok(())
    }

    /// [`check`](Self::check), with an error that names the file and the case.
    pub(crate) fn validate(&self) -> Result<(), FileError> {
        self.check().map_err(|wrong| {
            FileError::new(self.file(), format!("the case {:?} is wrong: {wrong}", self.name))
        })
    }

    /// A case whose answer comes from the reference.
    pub(crate) fn of_move(
        name: &str,
        board: Board,
        direction: Direction,
        profile: Profile,
    ) -> Case {
        let result = board.shift(direction);
        let claim =
            Claim::Move { direction, after: result.board, rule: None, score: Some(result.score) };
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

    pub(crate) fn direction(&self) -> Option<Direction> {
        match self.claim {
            Claim::Move { direction, .. } => Some(direction),
            Claim::State(_) => None,
        }
    }

    /// A board as the lines of a YAML block.
    pub(super) fn block(&self, board: &Board) -> String {
        board.to_text(self.notation).lines().map(|row| format!("      {row}\n")).collect()
    }
}
