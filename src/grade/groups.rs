//! Groups, among which marks are shared, and patterns that match their ids.

use crate::{
    Error,
    engine::{Board, Direction},
    spec::{Check, Kind, Rule, Section},
    text::suggest,
};
use std::{
    collections::BTreeSet,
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

    pub fn check(self) -> Option<Check> {
        if let Group::Game(check, _) = self { Some(check) } else { None }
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

/// Refuses a pattern that could match no group of any run. It is a typing mistake, and the groups
/// that were meant would go unchecked.
pub(super) fn check_pattern(text: &str) -> Result<(), Error> {
    let pattern = Pattern::new(text);
    let mut groups = (Board::MIN_SIZE..=Board::MAX_SIZE).flat_map(Group::all);
    if groups.any(|group| pattern.matches(&group.to_string())) {
        return Ok(());
    }
    let ids: Vec<_> = Group::all(Board::MAX_SIZE).iter().map(Group::to_string).collect();
    let mut words: BTreeSet<_> = ids.iter().flat_map(|id| id.split('/')).collect();
    words.retain(|word| word.parse::<usize>().is_err());
    let lowered = text.trim().to_lowercase();
    let is_word = |part: &&str| part.contains(char::is_alphabetic) && !part.contains(['*', '?']);
    let advice = match lowered.split('/').filter(is_word).find(|part| !words.contains(part)) {
        Some(unknown) => suggest(unknown, &Vec::from_iter(words)),
        None => format!("ids look like merge/triple/left/4 or {}/score/4", Section::Game.name()),
    };
    Err(Error::Settings(format!("`{text}` matches no group id; {advice}")))
}
