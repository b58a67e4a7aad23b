//! Numbers, lists and suggestions as a sentence needs them.

use super::one_line;
use crate::engine::excerpt;

const IDS_SHOWN: usize = 5;

pub(crate) fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// `1 case`, `2 cases`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
}

/// The first few of many ids.
pub(crate) fn some_of(ids: &[String]) -> String {
    let shown: Vec<_> = ids.iter().take(IDS_SHOWN).map(|id| one_line(id)).collect();
    match ids.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `did you mean …?` if one of `known` is close to `word`, and else the list of them.
pub(crate) fn suggest(word: &str, known: &[&str]) -> String {
    let word = excerpt(word);
    let distances = known.iter().map(|name| (strsim::damerau_levenshtein(&word, name), name));
    if let Some((distance, name)) = distances.min() {
        let typos_allowed = (name.len() / 3).max(2);
        if distance <= typos_allowed {
            return format!("did you mean `{name}`?");
        }
    }
    format!("expected one of: {}", known.join(", "))
}
