//! Tells a report of this release or an earlier one from any other file.

use crate::{
    report::html,
    text::{self, pattern},
};
use serde_json::Value;
use std::path::Path;

/// A list of known failures that a person has worked on gives way only to another list.
pub(super) fn is_at(path: &Path, writes_a_list: bool) -> bool {
    let Ok(bytes) = text::read(path, text::MAX_MIB) else { return false };
    let text = text::normalize(&bytes);
    is_text(&text)
        || is_json(&text)
        || is_junit(&text)
        || (text.starts_with("<!doctype html>") && html::is_ours(&text))
        || pattern(r"^format: 1\n((slide|merge|game)/[\w/-]+\n)*$").is_match(&text)
        || (writes_a_list && is_edited_list(&text))
}

/// As in `game.h: 70 / 100   slide 70 / 70 …`, or `game.h: not graded`.
fn is_text(text: &str) -> bool {
    pattern(r"^.*: ([\d.]+ / [\d.]+   .*\(|(not graded|right in all that was seen|wrong|could not be read)\n\n)").is_match(text)
}

/// Ours, or Gradescope's with our text in it.
fn is_json(text: &str) -> bool {
    let Ok(json) = serde_json::from_str::<Value>(text) else { return false };
    ["format", "profile", "mark", "findings"].iter().all(|key| json.get(key).is_some())
        || ["format", "status", "findings", "seen"].iter().all(|key| json.get(key).is_some())
        || json["output"].as_str().is_some_and(is_text)
}

fn is_junit(text: &str) -> bool {
    text.starts_with("<?xml") && text.contains(" classname=\"tilecheck.")
}

fn is_edited_list(text: &str) -> bool {
    let entry = pattern(r"^(format: 1|(slide|merge|game|\*)/[\w/*?-]+)$");
    let any_pattern = pattern(r"^[\w/*?-]+$");
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    lines.iter().any(|line| entry.is_match(line))
        && lines.iter().all(|line| entry.is_match(line) || any_pattern.is_match(line))
}
