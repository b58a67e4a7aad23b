//! The labelled lines under a finding, and at the end of a report. JSON has all of it in full.

use super::{Finding, Report, Verdict};
use crate::{
    spec::sizes,
    text::{counted, printable, some_of},
};
use std::collections::BTreeMap;

/// A label, and its text.
type Remark = (&'static str, String);

/// Up to this many checks that are not on offer are named one by one.
const CHECKS_NAMED: usize = 3;

impl Finding {
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let mut add = |label, text: Option<String>| remarks.extend(text.map(|text| (label, text)));
        let shown = |text: &Option<String>| text.as_deref().map(|text| printable(text.trim_end()));
        add("happens", self.condition.clone());
        add("at", self.place());
        add("shape", self.shape());
        add("detail", shown(&self.detail));
        add("new tile", self.new_tile.map(|[r, c]| format!("row {}, column {}", r + 1, c + 1)));
        if let Some(sample) = self.sliding {
            let boards = counted(sample.asked as usize, "sliding board");
            add("sliding", Some(format!("{} of a sample of {boards} are right", sample.right)));
        }
        if self.faults.len() > 1 {
            add("also shows", Some(self.faults[1..].join(", ")));
        }
        if !self.cases.is_empty() {
            add("your cases", Some(some_of(&self.cases)));
        }
        add("output", shown(&self.output));
        add("hint", self.hint.clone());
        remarks
    }

    /// `game.h:27`, and that line of source.
    pub(crate) fn place(&self) -> Option<String> {
        let place = self.location.as_ref()?;
        let source = self.source_line.as_ref().map(|line| format!(":  {}", line.trim()));
        Some(printable(&format!("{}:{}{}", place.file, place.line, source.unwrap_or_default())))
    }

    /// The shape of an answer that is no square of the right size.
    fn shape(&self) -> Option<String> {
        let actual = self.actual.as_ref()?;
        let size = self.before.as_ref()?.len();
        if actual.len() == size && actual.iter().all(|row| row.len() == size) {
            return None;
        }
        let lengths: Vec<_> = actual.iter().map(|row| row.len().to_string()).collect();
        let rows = counted(actual.len(), "row");
        Some(format!("{rows}, of lengths [{}]; the board is {size} by {size}", lengths.join(", ")))
    }
}

impl Report {
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        remarks.extend(self.adapter.iter().map(|name| ("adapter", printable(name))));
        remarks.extend(self.compiler_warnings.iter().map(|text| ("compiler", printable(text))));
        remarks.extend(self.warnings.iter().map(|text| ("warning", printable(text))));
        if self.conforms() {
            remarks.push(("asked", self.what_was_asked()));
        }
        remarks.extend(self.on_cases());
        for rate in &self.spawns {
            let source = match rate.question.as_str() {
                _ if self.spawns.len() == 1 => "",
                "move" => "after a move, ",
                _ => "on request, ",
            };
            remarks.push(("spawns", format!("{source}{rate}")));
        }
        remarks.extend(self.on_checks_not_made());
        remarks.extend(self.on_known_failures());
        if !self.protections.is_empty() {
            remarks.push(("protections", protections_in_brief(&self.protections)));
        }
        remarks
    }

    fn what_was_asked(&self) -> String {
        let Some(every) = &self.every_line else { return "only square boards".into() };
        let sizes = sizes::describe(&every.sizes);
        let tile = self.profile.notation().spell(every.max_tile);
        format!("only square boards; every possible line at {sizes}, with tiles up to {tile}")
    }

    fn on_cases(&self) -> Vec<Remark> {
        let mut failed = Vec::new();
        let mut not_asked = BTreeMap::<&str, Vec<String>>::new();
        let mut passed = 0;
        for case in &self.cases {
            let name = case.name.clone();
            match case.verdict {
                Verdict::Passed => passed += 1,
                Verdict::Failed => failed.push(name),
                Verdict::NotAsked => {
                    not_asked
                        .entry(case.reason.as_deref().unwrap_or_default())
                        .or_default()
                        .push(name);
                }
            }
        }
        let mut remarks = Vec::new();
        if !self.cases.is_empty() {
            let unasked = self.cases.len() - passed - failed.len();
            let names =
                if failed.is_empty() { String::new() } else { format!(" ({})", some_of(&failed)) };
            let tally =
                format!("{passed} passed, {} failed{names}, {unasked} not asked", failed.len());
            remarks.push(("your cases", tally));
        }
        for (reason, names) in not_asked {
            let count = counted(names.len(), "case");
            remarks.push(("skipped", format!("{count} of yours: {reason} ({})", some_of(&names))));
        }
        remarks
    }

    fn on_checks_not_made(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let mut unoffered: Vec<_> = self.not_checked.iter().map(String::as_str).collect();
        unoffered.retain(|check| self.obstacles.iter().all(|obstacle| obstacle.check != *check));
        if unoffered.len() > CHECKS_NAMED {
            unoffered = by_topic(unoffered);
        }
        if !unoffered.is_empty() {
            remarks.push(("not checked", format!("{} (not offered)", unoffered.join(", "))));
        }
        for obstacle in &self.obstacles {
            remarks.push(("not checked", format!("{} ({})", obstacle.check, obstacle.reason)));
        }
        if !self.not_marked.is_empty() {
            remarks.push(("checked, but not marked", self.not_marked.join(", ")));
        }
        remarks
    }

    fn on_known_failures(&self) -> Vec<Remark> {
        let Some(known) = &self.known_failures else { return Vec::new() };
        let expected = format!("{} failed as listed", counted(known.expected.len(), "group"));
        let mut remarks = vec![("known failures", expected)];
        for (label, ids) in [
            ("failed, but not listed", &known.unexpected_failures),
            ("listed, but passed", &known.unexpected_passes),
            ("listed, but no such group", &known.unmatched),
        ] {
            if !ids.is_empty() {
                remarks.push((label, some_of(ids)));
            }
        }
        remarks
    }
}

/// Puts a topic in the place of its checks, wherever all of them are listed.
fn by_topic(mut checks: Vec<&str>) -> Vec<&str> {
    let topics: [(&str, &[&str]); 4] = [
        (
            "all but the move",
            &[
                "score",
                "moved",
                "spawn-count",
                "spawn-place",
                "spawn-rate",
                "full",
                "game-over",
                "win",
                "running-score",
                "move-count",
                "reset",
            ],
        ),
        ("new tiles", &["spawn-count", "spawn-place", "spawn-rate"]),
        ("endings", &["full", "game-over", "win"]),
        ("whole games", &["running-score", "move-count", "reset"]),
    ];
    for (topic, members) in topics {
        if members.iter().all(|member| checks.contains(member)) {
            checks.retain(|check| !members.contains(check));
            checks.push(topic);
        }
    }
    checks
}

fn protections_in_brief(protections: &[String]) -> String {
    let has = |name: &str| protections.iter().any(|protection| protection == name);
    let lacking: Vec<_> = ["Landlock", "seccomp"].into_iter().filter(|name| !has(name)).collect();
    if !has("resource limits") {
        "time limits only".into()
    } else if lacking.is_empty() {
        "confined".into()
    } else {
        format!("partly confined, without {}", lacking.join(" or "))
    }
}
