//! Which of the calls that move a lone tile are the whole move.

use super::trying::Candidate;
use crate::{
    Direction,
    submission::{contract::found::Found, language::Outline},
};
use std::collections::BTreeSet;

/// In the name of a function that may merge, although it cannot be tried: it takes a row, say.
const MERGING: [&str; 4] = ["merge", "combine", "add_tiles", "join"];
/// In the name of a function that makes moves only to judge them.
const LOOKING_AHEAD: [&str; 9] =
    ["assess", "evaluat", "suggest", "simulat", "best", "hint", "possible", "valid", "rollout"];

/// As the source names them: Python puts the class before a private name.
pub(super) fn functions(found: &Found) -> BTreeSet<&str> {
    let prefix = format!("_{}", found.owner.name);
    let names = found.calls.iter().map(|(function, _)| function.name.as_str());
    names
        .map(|it| it.strip_prefix(&prefix).filter(|it| it.starts_with("__")).unwrap_or(it))
        .collect()
}

/// The names that these functions use, however indirectly.
pub(super) fn reach<'a>(found: &Found, outline: &'a Outline) -> BTreeSet<&'a str> {
    let mut waiting = Vec::from_iter(functions(found).into_iter().map(String::from));
    let mut reached = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        for definition in outline.definitions.iter().filter(|it| it.function.name == name) {
            waiting.extend(
                definition.mentions.iter().filter(|it| reached.insert(it.as_str())).cloned(),
            );
        }
    }
    reached
}

impl Candidate {
    fn looks_ahead(&self) -> bool {
        let name = self.found.calls[0].0.name.to_lowercase();
        LOOKING_AHEAD.iter().any(|word| name.contains(word))
    }

    fn is_misdirected(&self) -> bool {
        self.headings.iter().zip(Direction::LISTED).any(|(heading, way)| *heading != Some(way))
    }
}

/// Those that are left once helpers are set aside; or why none is clearly the move.
pub(super) fn whole_moves(
    mut all: Vec<Candidate>,
    outline: &Outline,
) -> Result<Vec<Found>, String> {
    // The same functions may work with the board in two forms, or under two names.
    all.sort_by_key(|it| {
        let idle = it.headings.iter().filter(|way| way.is_none()).count();
        (!it.found.merges, !it.reaches_a_wall, idle)
    });
    let mut seen = BTreeSet::new();
    all.retain(|it| {
        seen.insert(Vec::from_iter(functions(&it.found).into_iter().map(String::from)))
    });
    if !all.iter().all(Candidate::looks_ahead) {
        all.retain(|it| !it.looks_ahead());
    }
    let calls = |caller: &Candidate, other: &Candidate| {
        let (own, theirs) = (functions(&caller.found), functions(&other.found));
        own != theirs && reach(&caller.found, outline).is_superset(&theirs)
    };
    let gives_way = |it: &Candidate, other: &Candidate| {
        // Numbers say nothing of direction, so they must not hide that named ones are swapped.
        let keeps_its_word = |named: &Candidate, whole: &Candidate| {
            named.is_named && named.is_misdirected() && !whole.is_named
        };
        // Four thin wrappers and the function that they share come to the same.
        (calls(other, it) && !calls(it, other) && !keeps_its_word(it, other))
            || (calls(it, other) && keeps_its_word(other, it) && other.found.merges)
    };
    let mut whole =
        Vec::from_iter(all.iter().filter(|it| !all.iter().any(|other| gives_way(it, other))));
    if whole.iter().any(|it| it.found.merges) {
        whole.retain(|it| it.found.merges);
    }
    if whole.iter().any(|it| it.reaches_a_wall) {
        whole.retain(|it| it.reaches_a_wall);
    }
    whole.sort_by_key(|it| !it.is_named);
    for candidate in &whole {
        let description = candidate.found.describe();
        if candidate.headings == Direction::LISTED.map(|way| Some(way.transposed())) {
            return Err(format!(
                "rows and columns are exchanged in {description}: either its board is held by columns, or its directions are wrong"
            ));
        }
        if !candidate.reaches_a_wall {
            return Err(format!(
                "a lone tile goes only part of the way in {description}: either its caller repeats it, or it stops too soon"
            ));
        }
        if !candidate.found.merges && candidate.found.is_improvised() {
            return Err(format!(
                "no pair merged in {description}: either it only slides, or its game is not set up as it expects"
            ));
        }
        let reached = reach(&candidate.found, outline);
        let names = outline.definitions.iter().map(|it| it.function.name.as_str());
        let by_name =
            names.filter(|name| MERGING.iter().any(|it| name.to_lowercase().contains(it)));
        let mut mergers = candidate.mergers.iter().map(String::as_str).chain(by_name);
        let merger = mergers
            .find(|name| !reached.contains(name) && !functions(&candidate.found).contains(name));
        if let (false, Some(merger)) = (candidate.found.merges, merger) {
            return Err(format!(
                "{description} only slides, and `{merger}` is apart from it, so that is no whole move"
            ));
        }
    }
    Ok(whole.into_iter().map(|it| it.found.clone()).collect())
}
