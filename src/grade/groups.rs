//! Groups, among which marks are shared, and the choice of which ones to grade.

use super::{Settings, game::Check};
use crate::{
    engine::Direction,
    spec::{Domain, Kind, Profile, Section},
};
use std::{collections::BTreeMap, fmt};
use wildmatch::WildMatch;

/// Boards that earn their share together or not at all. It prints as its stable id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Move(Kind, Direction, usize),
    Game(Check, usize),
}

impl Group {
    pub fn section(self) -> Section {
        match self {
            Group::Move(kind, ..) => kind.section(),
            Group::Game(..) => Section::Game,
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

/// The groups of one run.
pub(super) struct Selection {
    /// The groups to grade. Within a section, each direction and size has a weight of 1 to share.
    pub weights: BTreeMap<Group, f64>,
    /// The groups that `only` rules out.
    pub left_out: Vec<Group>,
}

impl Selection {
    pub fn new(settings: &Settings, domain: &Domain) -> Selection {
        let rubric = &settings.rubric;
        let mut weights = BTreeMap::new();
        for &size in &domain.sizes {
            for section in [Section::Slide, Section::Merge] {
                let whole: f64 =
                    Kind::all(section, size).map(|kind| rubric.rule_weight(kind)).sum();
                for kind in Kind::all(section, size) {
                    let share = rubric.rule_weight(kind) / whole;
                    weights.extend(Direction::ALL.map(|way| (Group::Move(kind, way, size), share)));
                }
            }
            if domain.profile != Profile::Exam {
                weights.extend(Check::ALL.map(|check| (Group::Game(check, size), 1.0)));
            }
        }
        weights
            .retain(|group, weight| *weight > 0.0 && rubric.section_weight(group.section()) > 0.0);
        let patterns: Vec<_> = settings.only.iter().map(|text| Pattern::new(text)).collect();
        let ruled_out = |group: &Group| {
            !patterns.is_empty() && !patterns.iter().any(|p| p.matches(&group.to_string()))
        };
        let left_out: Vec<_> = weights.keys().copied().filter(ruled_out).collect();
        for group in &left_out {
            weights.remove(group);
        }
        Selection { weights, left_out }
    }

    pub fn has(&self, group: Group) -> bool {
        self.weights.contains_key(&group)
    }

    pub fn warnings(&self) -> Vec<String> {
        let count = self.left_out.len();
        Vec::from_iter(
            (count > 0)
                .then(|| format!("{count} groups were left out; the mark is for the others")),
        )
    }
}
