//! Which groups a run grades, and what each weighs.

use super::{
    groups::{Group, Pattern, PerGroup},
    settings::Settings,
};
use crate::{
    spec::{Check, Domain, Kind, Profile},
    text::counted,
};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Selection {
    /// The groups to grade. Within a section, each direction and size has a weight of 1 to share.
    /// A check of the game that weighs 0 is made, but not marked.
    pub weights: BTreeMap<Group, f64>,
    graded: PerGroup<bool>,
    /// The groups that `only` rules out.
    pub left_out: Vec<Group>,
    /// The patterns of `only` that match no group of this run.
    unused: Vec<String>,
}

impl Selection {
    pub fn new(settings: &Settings, domain: &Domain) -> Selection {
        let only = &settings.only;
        let patterns: Vec<_> = only.iter().map(|text| Pattern::new(text)).collect();
        let mut selection = Selection {
            weights: BTreeMap::new(),
            graded: PerGroup::default(),
            left_out: Vec::new(),
            unused: Vec::new(),
        };
        for group in domain.sizes.iter().flat_map(|&size| Group::all(size)) {
            let Some(weight) = weight(group, settings, domain) else { continue };
            if only.is_empty() || patterns.iter().any(|pattern| matches(pattern, group)) {
                selection.weights.insert(group, weight);
                selection.graded[group] = true;
            } else {
                selection.left_out.push(group);
            }
        }
        for (text, pattern) in only.iter().zip(&patterns) {
            if !selection.weights.keys().any(|&group| matches(pattern, group)) {
                selection.unused.push(text.clone());
            }
        }
        selection
    }

    pub fn has(&self, group: Group) -> bool {
        self.graded[group]
    }

    /// Whether the boards of this group are asked. The checks of the game need them too: for their
    /// scores and new tiles, and to know which moves can be relied on.
    pub fn needs(&self, group: Group) -> bool {
        let needs_moves =
            |check| check != Check::Full && self.has(Group::Game(check, group.size()));
        self.has(group) || Check::ALL.into_iter().any(needs_moves)
    }

    /// The sizes at which something is graded.
    pub fn sizes(&self) -> Vec<usize> {
        let sizes: BTreeSet<_> = self.weights.keys().map(|group| group.size()).collect();
        sizes.into_iter().collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.left_out.is_empty() {
            let groups = counted(self.left_out.len(), "group");
            let were = if self.left_out.len() == 1 { "was" } else { "were" };
            warnings.push(format!("{groups} {were} left out; the mark is for the others"));
        }
        for pattern in &self.unused {
            warnings
                .push(format!("`{pattern}` matches no group of this profile, sizes and rubric"));
        }
        warnings
    }
}

fn matches(pattern: &Pattern, group: Group) -> bool {
    pattern.matches(&group.to_string())
}

/// `None` for a group that is not asked.
fn weight(group: Group, settings: &Settings, domain: &Domain) -> Option<f64> {
    let rubric = &settings.rubric;
    match group {
        _ if rubric.section_weight(group.section()) == 0.0 => None,
        Group::Game(..) if domain.profile == Profile::Exam => None,
        Group::Game(Check::SpawnRate, size) if size != domain.main_size() => None,
        Group::Game(check, _) => Some(settings.check_weight(check)),
        Group::Move(kind, ..) if rubric.rule_weight(kind) == 0.0 => None,
        Group::Move(kind, _, size) => {
            let kinds = Kind::all(kind.section(), size);
            Some(rubric.rule_weight(kind) / kinds.map(|kind| rubric.rule_weight(kind)).sum::<f64>())
        }
    }
}

#[test]
fn a_check_of_the_game_needs_the_moves_of_its_size_but_does_not_grade_them() {
    for (only, needs_moves) in [("game/score/4", true), ("game/full/4", false)] {
        let settings = Settings::classic().sizes([3, 4]).only(only);
        let selection = Selection::new(&settings, &settings.validate().unwrap());
        let [at_3, at_4] = [3, 4].map(|size| Group::all(size)[0]);
        assert_eq!([selection.needs(at_3), selection.needs(at_4)], [false, needs_moves]);
        assert!(!selection.has(at_4));
    }
}
