//! Groups, among which marks are shared, and patterns that match their ids.

use crate::{
    engine::Direction,
    spec::{Kind, Section, cases::Query},
};
use std::fmt;
use wildmatch::WildMatch;

/// Boards that earn their share together or not at all. It prints as its stable id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Move(Kind, Direction, usize),
    Game(Check, usize),
}

impl Group {
    /// Every group that there is at this size.
    pub fn all(size: usize) -> Vec<Group> {
        let mut groups = Vec::new();
        for kind in Kind::all(Section::Slide, size).chain(Kind::all(Section::Merge, size)) {
            groups.extend(Direction::ALL.map(|direction| Group::Move(kind, direction, size)));
        }
        groups.extend(Check::ALL.map(|check| Group::Game(check, size)));
        groups
    }

    pub fn section(self) -> Section {
        match self {
            Group::Move(kind, ..) => kind.section(),
            Group::Game(..) => Section::Game,
        }
    }

    pub fn size(self) -> usize {
        match self {
            Group::Move(_, _, size) | Group::Game(_, size) => size,
        }
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Group::Move(kind, direction, size) => write!(f, "{kind}/{direction}/{size}"),
            Group::Game(check, size) => write!(f, "game/{}/{size}", check.name()),
        }
    }
}

/// A part of the game outside the move. It has a group for each size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Check {
    Score,
    Moved,
    SpawnOnNoMove,
    SpawnCount,
    SpawnPlace,
    SpawnRate,
    Full,
    GameOver,
    Win,
    RunningScore,
    MoveCount,
    Reset,
}

impl Check {
    pub const ALL: [Check; 12] = {
        use Check::*;
        [
            Score,
            Moved,
            SpawnOnNoMove,
            SpawnCount,
            SpawnPlace,
            SpawnRate,
            Full,
            GameOver,
            Win,
            RunningScore,
            MoveCount,
            Reset,
        ]
    };
    /// The checks that look at the replies to moves.
    pub const OF_MOVES: [Check; 4] =
        [Check::Score, Check::Moved, Check::SpawnOnNoMove, Check::SpawnCount];

    /// Its part of a group id.
    pub fn name(self) -> &'static str {
        match self {
            Check::Score => "score",
            Check::Moved => "moved",
            Check::SpawnOnNoMove => "spawn-on-no-move",
            Check::SpawnCount => "spawn-count",
            Check::SpawnPlace => "spawn-place",
            Check::SpawnRate => "spawn-rate",
            Check::Full => "full",
            Check::GameOver => "game-over",
            Check::Win => "win",
            Check::RunningScore => "running-score",
            Check::MoveCount => "move-count",
            Check::Reset => "reset",
        }
    }

    pub fn of_query(query: Query) -> Check {
        match query {
            Query::IsFull => Check::Full,
            Query::HasMovesLeft => Check::GameOver,
            Query::Won => Check::Win,
        }
    }
}

/// One or more whole parts of a group id, in which `*` and `?` are wildcards.
pub(super) struct Pattern(WildMatch);

impl Pattern {
    pub fn new(text: &str) -> Pattern {
        Pattern(WildMatch::new(&format!("*/{}/*", text.trim().trim_matches('/').to_lowercase())))
    }

    pub fn matches(&self, id: &str) -> bool {
        self.0.matches(&format!("/{id}/"))
    }
}
