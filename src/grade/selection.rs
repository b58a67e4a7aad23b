//! Which groups a run grades, and what each weighs.

use super::groups::{Check, Group, Pattern, PerGroup};
use crate::{
    Error,
    engine::Board,
    spec::{Domain, Kind, Profile, Rubric, Section},
    text::{counted, suggest},
};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Selection {
    /// The groups to grade. Within a section, each direction and size has a weight of 1 to share.
    pub weights: BTreeMap<Group, f64>,
    graded: PerGroup<bool>,
    /// The groups that `only` rules out.
    pub left_out: Vec<Group>,
    /// The patterns of `only` that match no group of this run.
    unused: Vec<String>,
}

impl Selection {
    pub fn new(rubric: &Rubric, only: &[String], domain: &Domain) -> Selection {
        let patterns: Vec<_> = only.iter().map(|text| Pattern::new(text)).collect();
        let mut selection = Selection {
            weights: BTreeMap::new(),
            graded: PerGroup::default(),
            left_out: Vec::new(),
            unused: Vec::new(),
        };
        for group in domain.sizes.iter().flat_map(|&size| Group::all(size)) {
            let weight = weight(group, rubric, domain.profile);
            if weight == 0.0 {
                continue;
            }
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

fn weight(group: Group, rubric: &Rubric, profile: Profile) -> f64 {
    match group {
        _ if rubric.section_weight(group.section()) == 0.0 => 0.0,
        Group::Game(..) if profile == Profile::Exam => 0.0,
        Group::Game(..) => 1.0,
        Group::Move(kind, ..) if rubric.rule_weight(kind) == 0.0 => 0.0,
        Group::Move(kind, _, size) => {
            let kinds = Kind::all(kind.section(), size);
            rubric.rule_weight(kind) / kinds.map(|kind| rubric.rule_weight(kind)).sum::<f64>()
        }
    }
}

/// Refuses a pattern that could match no group of any run. It is a typing mistake, and the groups
/// that were meant would go unchecked.
pub(super) fn check_pattern(text: &str) -> Result<(), Error> {
    let pattern = Pattern::new(text);
    let mut groups = (Board::MIN_SIZE..=Board::MAX_SIZE).flat_map(Group::all);
    if groups.any(|group| matches(&pattern, group)) {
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
