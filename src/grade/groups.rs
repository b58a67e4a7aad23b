//! Groups, among which marks are shared, and patterns that match their ids.

use crate::{
    engine::{Board, Direction},
    spec::{Kind, Rule, Section, cases::Query},
};
use std::{
    fmt,
    ops::{Index, IndexMut},
};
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

/// A value for each group. It is looked up for every board, so it is a table and not a map.
#[derive(Clone)]
pub(super) struct PerGroup<T>(Vec<T>);

impl<T> PerGroup<T> {
    /// Each rule and `mixed` in each of two sections and four directions, and then the checks.
    const OF_MOVES: usize = Rule::NAMES.len() * 2 * Direction::ALL.len();
    const AT_EACH_SIZE: usize = Self::OF_MOVES + Check::ALL.len();

    fn place(group: Group) -> usize {
        let within_size = match group {
            Group::Move(kind, direction, _) => {
                let section = usize::from(kind.section() == Section::Merge);
                (kind.number() * 2 + section) * Direction::ALL.len() + direction as usize
            }
            Group::Game(check, _) => Self::OF_MOVES + check as usize,
        };
        group.size() * Self::AT_EACH_SIZE + within_size
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }
}

impl<T: Clone + Default> Default for PerGroup<T> {
    fn default() -> Self {
        PerGroup(vec![T::default(); (Board::MAX_SIZE + 1) * Self::AT_EACH_SIZE])
    }
}

impl<T> Index<Group> for PerGroup<T> {
    type Output = T;

    fn index(&self, group: Group) -> &T {
        &self.0[Self::place(group)]
    }
}

impl<T> IndexMut<Group> for PerGroup<T> {
    fn index_mut(&mut self, group: Group) -> &mut T {
        &mut self.0[Self::place(group)]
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
