//! Numbers, lists and suggestions as a sentence needs them.

use super::one_line;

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
    let shown = ids.iter().take(5).map(|id| one_line(id)).collect::<Vec<_>>().join(", ");
    if ids.len() > 5 { format!("{shown} and {} more", ids.len() - 5) } else { shown }
}

/// `did you mean …?` if one of `known` is close to `word`, and else the list of them.
pub(crate) fn suggest(word: &str, known: &[&str]) -> String {
    let word: String = word.chars().take(40).collect();
    let distances = known.iter().map(|name| (strsim::damerau_levenshtein(&word, name), name));
    match distances.min().filter(|(distance, name)| *distance <= (name.len() / 3).max(2)) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => format!("expected one of: {}", known.join(", ")),
    }
}
