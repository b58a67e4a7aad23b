//! The cases that the harness and the transcript go through, and what they are called.

use crate::{grade::SpotCheck, spec::Case, text::one_line};
use std::collections::HashSet;

pub(super) struct Entry {
    /// `file::rule::name`, unique in the suite.
    pub name: String,
    pub case: Case,
    #[cfg_attr(
        not(feature = "harness"),
        expect(dead_code, reason = "a transcript treats all alike")
    )]
    pub is_own: bool,
    /// Why it cannot be asked.
    pub objection: Option<String>,
}

/// The built-in cases, fitted to the candidate, and then the user's as they were written.
pub(super) fn entries(check: &SpotCheck<'_>, own: &[Case]) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut taken = HashSet::new();
    let builtin = Case::builtin_for(check.domain()).into_iter().map(|case| (case, false));
    for (case, is_own) in builtin.chain(own.iter().map(|case| (case.clone(), true))) {
        let plain = name_of(&case);
        let mut name = plain.clone();
        let mut number = 1;
        while !taken.insert(name.clone()) {
            number += 1;
            name = format!("{plain} #{number}");
        }
        entries.push(Entry { name, objection: check.objection(&case), case, is_own });
    }
    entries
}

fn name_of(case: &Case) -> String {
    let mut parts = Vec::new();
    if let Some(stem) = case.file().file_stem() {
        parts.push(stem.to_string_lossy().into_owned());
    }
    if let Some(rule) = case.rule()
        && parts != [rule.name()]
    {
        parts.push(rule.name().into());
    }
    parts.push(case.name().into());
    one_line(&parts.join("::"))
}
