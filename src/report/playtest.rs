//! What came of playing a game by its keys. Its fields are those of the JSON report.

use super::{
    Finding, Report, SpawnRate, html, json,
    text::{self, Colour},
};
use crate::{
    Profile,
    text::{counted, one_line, printable, some_of},
};
use askama::Template;
use serde::Serialize;

const SCREEN_LINES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Pass,
    Fail,
    Unreadable,
}

#[derive(Debug, Serialize, Template)]
#[template(path = "playtest.html", config = "src/report/html/askama.toml")]
pub(crate) struct Playtest {
    pub format: u32,
    pub name: String,
    pub status: Outcome,
    pub findings: Vec<Finding>,
    /// For each finding, the screen before and after, as JPEGs in base 64.
    #[serde(skip)]
    pub pictures: Vec<Option<[String; 2]>>,
    /// Why it is unreadable, what may help, and what was on the screen.
    pub reason: Option<String>,
    pub advice: Option<String>,
    pub screen: Option<String>,
    pub seen: Option<Seen>,
    /// The rest is for a page.
    pub seed: Option<u64>,
    pub blocked: Vec<String>,
    pub missing: Vec<String>,
    pub exception: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Seen {
    pub keys: String,
    /// What we did to get past its title screen.
    pub opening: Option<String>,
    pub size: usize,
    pub games: usize,
    pub moves: usize,
    pub largest_tile: u64,
    /// As `quad/left`.
    pub rules_not_met: Vec<String>,
    /// Moves that were wrong in a way that was seen too seldom for a finding.
    pub odd_moves: usize,
    pub has_score: bool,
    pub spawns: Option<SpawnRate>,
}

impl Playtest {
    const FORMAT: u32 = 1;

    pub fn new(status: Outcome) -> Playtest {
        Playtest {
            format: Playtest::FORMAT,
            name: String::new(),
            status,
            findings: Vec::new(),
            pictures: Vec::new(),
            reason: None,
            advice: None,
            screen: None,
            seen: None,
            seed: None,
            blocked: Vec::new(),
            missing: Vec::new(),
            exception: None,
        }
    }

    pub fn to_json(&self) -> String {
        json::pretty(self)
    }

    pub fn to_html(&self) -> String {
        html::page(self)
    }

    pub fn to_text(&self, colour: Colour) -> String {
        let code = match self.status {
            Outcome::Pass => "1;32",
            Outcome::Fail => "1;31",
            Outcome::Unreadable => "1;33",
        };
        let mut parts =
            vec![format!("{}: {}\n", one_line(&self.name), colour.paint(code, self.verdict()))];
        for finding in &self.findings {
            let headline = colour.paint("1", &self.headline(finding));
            let evidence = text::evidence(finding, Profile::Classic, colour);
            parts.push(format!(
                "{headline}\n{evidence}\n{}",
                text::remarks(Playtest::remarks_on(finding), "  ", colour)
            ));
        }
        parts.push(text::remarks(self.remarks(), "", colour));
        parts.join("\n")
    }

    fn verdict(&self) -> &'static str {
        match self.status {
            Outcome::Pass => "right in all that was seen",
            Outcome::Fail => "wrong",
            Outcome::Unreadable => "could not be read",
        }
    }

    fn headline(&self, finding: &Finding) -> String {
        let sizes = Vec::from_iter(self.seen.as_ref().map(|seen| seen.size));
        finding.headline(&Report { sizes, ..Report::blank(Profile::Classic, 0, 0.0) })
    }

    fn remarks_on(finding: &Finding) -> Vec<(&'static str, String)> {
        finding.remarks_declaring("with --fours")
    }

    fn remarks(&self) -> Vec<(&'static str, String)> {
        let mut remarks = Vec::new();
        let mut add =
            |label, text: Option<String>| remarks.extend(text.map(|it| (label, printable(&it))));
        add("reason", self.reason.clone());
        add("screen", self.screen.as_deref().map(excerpt));
        add("try", self.advice.clone());
        if let Some(seen) = &self.seen {
            let Seen { size, largest_tile, keys, .. } = seen;
            let (moves, games) = (counted(seen.moves, "move"), counted(seen.games, "game"));
            add(
                "played",
                Some(format!(
                    "{moves} in {games}, on {size} by {size}, with tiles up to {largest_tile}"
                )),
            );
            let opening = seen.opening.as_ref().map(|it| format!(", after {it}"));
            add("keys", Some(format!("{keys}{}", opening.unwrap_or_default())));
            if self.status != Outcome::Unreadable {
                add("checked", Some(seen.checked()));
                let share = |it: &SpawnRate| format!("{} of {} were 4s", it.fours, it.draws);
                add("new tiles", seen.spawns.as_ref().map(share));
                add("not checked", Some(seen.not_checked()));
            }
        }
        let listed = |names: &[String]| (!names.is_empty()).then(|| some_of(names));
        add("blocked", listed(&self.blocked));
        add("missing files", listed(&self.missing));
        add("the page threw", self.exception.clone());
        remarks
    }
}

impl Seen {
    fn checked(&self) -> String {
        let rules = if self.rules_not_met.is_empty() {
            "every rule of the move in every direction"
        } else {
            "the move"
        };
        format!(
            "{rules}, blocked keys, the new tile{}",
            if self.has_score { ", the score" } else { "" }
        )
    }

    fn not_checked(&self) -> String {
        let mut parts = Vec::new();
        if !self.rules_not_met.is_empty() {
            parts.push(format!("{}, which never came up", some_of(&self.rules_not_met)));
        }
        if self.odd_moves > 0 {
            parts.push(format!(
                "{} that looked wrong, too seldom to be sure",
                counted(self.odd_moves, "move")
            ));
        }
        if !self.has_score {
            parts.push("the score, since no number on the screen follows the merges".into());
        }
        parts.push("larger tiles, winning, and where new tiles land".into());
        parts.join("; ")
    }
}

/// The last lines that have something on them. It always has a line end, so that it is set apart.
fn excerpt(screen: &str) -> String {
    let lines = Vec::from_iter(screen.lines().filter(|line| !line.trim().is_empty()));
    if lines.is_empty() {
        return "no text".into();
    }
    lines[lines.len().saturating_sub(SCREEN_LINES)..]
        .iter()
        .map(|line| format!("{:.200}\n", line.trim_end()))
        .collect()
}
