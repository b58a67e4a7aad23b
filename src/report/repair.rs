//! A small edit that makes a wrong submission right, as the JSON report has it.

use crate::text::{one_line, printable};
use serde::{Deserialize, Serialize};
use std::fmt::Write;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Repair {
    /// What the edited text gets.
    pub mark: f64,
    /// All are in one file, in order, and each is of another line.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub file: String,
    pub line: u32,
    /// What is changed, such as "a loop's bound".
    pub kind: String,
    /// The line as it is.
    pub was: String,
    /// What replaces it: any number of lines. `None` if the reader is to work that out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<String>,
}

impl Edit {
    /// The new lines, if the old one stays as it is before them.
    pub fn added(&self) -> Option<&str> {
        self.now.as_ref()?.strip_prefix(&self.was)?.strip_prefix('\n')
    }
}

impl Repair {
    /// As "changing lines 30 and 37 of game.h".
    pub fn change(&self) -> String {
        let lines = Vec::from_iter(self.edits.iter().map(|edit| edit.line.to_string()));
        let lines = match lines.split_last() {
            Some((last, [])) => format!("line {last}"),
            Some((last, others)) => format!("lines {} and {last}", others.join(", ")),
            None => "nothing".into(),
        };
        let file = self.edits.first().map(|edit| format!(" of {}", one_line(&edit.file)));
        format!("changing {lines}{}", file.unwrap_or_default())
    }

    pub fn kind(&self) -> &str {
        self.edits.first().map_or("", |edit| &edit.kind)
    }

    /// The lines with their numbers, and what replaces them if that may be shown.
    pub fn listing(&self) -> String {
        let width = self.edits.last().map_or(0, |edit| edit.line.to_string().len());
        let mut listing = String::new();
        for edit @ Edit { line, was, now, .. } in &self.edits {
            let Some(now) = now else {
                let _ = writeln!(listing, "{line:width$}  {}", was.trim());
                continue;
            };
            // Python's edits may be in the indentation alone.
            let lines = now.lines().chain([was.as_str()]);
            let margins = lines.map(|line| &line[..line.len() - line.trim_start().len()]);
            let indent = margins.filter(|it| was.starts_with(it)).min_by_key(|it| it.len());
            let indent = indent.unwrap_or_default();
            let added = edit.added();
            let sign = if added.is_some() { ' ' } else { '-' };
            let _ = writeln!(listing, "{line:width$} {sign} {}", &was[indent.len()..]);
            for new in added.unwrap_or(now).lines() {
                let _ = writeln!(
                    listing,
                    "{:width$} + {}",
                    "",
                    new.strip_prefix(indent).unwrap_or(new)
                );
            }
        }
        printable(&listing)
    }

    pub fn remarks(&self) -> Vec<(&'static str, String)> {
        let claim = format!("{} makes every board right; look at {}", self.change(), self.kind());
        let is_shown = self.edits.iter().any(|edit| edit.now.is_some());
        vec![("repair", claim), (if is_shown { "edit" } else { "source" }, self.listing())]
    }
}
