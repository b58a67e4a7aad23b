//! Cases: boards with their right answers, written by people.

mod read;

use super::{Profile, Rule};
use crate::engine::{Board, Direction, Notation};
use crate::text::{self, FileError, yaml};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

macro_rules! embed {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../spec-cases/", $name)))),*]
    };
}

/// The files of `spec-cases/`, in the order in which to read them.
pub(crate) const FILES: [(&str, &str); 13] = embed![
    "slide.yaml",
    "blocked.yaml",
    "pair.yaml",
    "gap.yaml",
    "apart.yaml",
    "triple.yaml",
    "quad.yaml",
    "long-run.yaml",
    "no-chain.yaml",
    "doubling.yaml",
    "whole-boards.yaml",
    "scores.yaml",
    "end-states.yaml"
];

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

/// A yes-or-no question about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Query {
    /// Is no cell blank?
    IsFull,
    /// Is there a blank, or a pair of equal neighbours?
    HasMovesLeft,
    /// Is some tile 2048 or more?
    Won,
}

impl Query {
    pub(crate) const ALL: [Query; 3] = [Query::IsFull, Query::HasMovesLeft, Query::Won];

    /// Its name as a function, as a protocol operation and as a key of a case.
    pub(crate) fn name(self) -> &'static str {
        ["is_full", "has_moves_left", "won"][self as usize]
    }

    pub(crate) fn answer(self, board: &Board) -> bool {
        match self {
            Query::IsFull => board.is_full(),
            Query::HasMovesLeft => board.has_moves_left(),
            Query::Won => board.won(),
        }
    }
}

/// How a case disagrees with the reference.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WrongCase(String);

impl Case {
    /// The cases that come with tilecheck.
    pub fn builtin() -> &'static [Case] {
        static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
            let parse = |(name, text): (&str, &str)| Case::parse(text.as_bytes(), name.as_ref());
            let files = FILES.map(|file| parse(file).expect("the built-in cases are tested"));
            files.concat()
        });
        &CASES
    }

    /// Reads a case file, or all `.yaml` and `.yml` files in and below a folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Case>, FileError> {
        let path = path.as_ref();
        let files = if path.is_dir() { yaml_files(path)? } else { vec![path.into()] };
        if files.is_empty() {
            return Err(FileError::new(path, "no .yaml or .yml file in this folder"));
        }
        let mut cases = Vec::new();
        for file in files {
            cases.extend(Case::parse(&text::read(&file, text::MAX_MIB)?, &file)?);
        }
        Ok(cases)
    }

    /// Reads the contents of a case file. `path` only names it in messages.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Vec<Case>, FileError> {
        yaml::read(bytes, path, read::File(path.into()))
    }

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
                    let [right, after] = [&right.board, after].map(|board| self.block(board));
                    return wrong(format!("moving {direction} gives\n{right}      not\n{after}"));
                }
                if let Some(score) = score.filter(|score| *score != right.score) {
                    return wrong(format!("the move scores {}, not {score}", right.score));
                }
                let lines = || self.board.lines(*direction);
                if let Some(rule) = rule.filter(|rule| !lines().any(|line| rule.shows_in(&line))) {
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

    /// A case file that holds this case alone.
    pub(crate) fn to_yaml(&self) -> String {
        let (name, board) = (yaml::quote(&self.name), self.block(&self.board));
        let mut text = format!("format: 1\ncases:\n  - name: {name}\n");
        match &self.claim {
            Claim::Move { direction, after, score, .. } => {
                let after = self.block(after);
                text += &format!("    move: {direction}\n    before: |\n{board}\n");
                text += &format!("    after: |\n{after}\n");
                text.extend(score.map(|score| format!("    score: {score}\n")));
            }
            Claim::State(answers) => {
                text += &format!("    board: |\n{board}\n");
                text.extend(answers.iter().map(|(q, said)| format!("    {}: {said}\n", q.name())));
            }
        }
        text.replace("\n\n", "\n")
    }

    fn block(&self, board: &Board) -> String {
        board.to_text(self.notation).lines().map(|row| format!("      {row}\n")).collect()
    }
}

fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let unreadable = |error| FileError::new(folder, error);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.starts_with('.') {
            continue;
        } else if entry.file_type().map_err(unreadable)?.is_dir() {
            files.extend(yaml_files(&entry.path())?);
        } else if name.ends_with(".yaml") || name.ends_with(".yml") {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}
