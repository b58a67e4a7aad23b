//! The labelled lines under a finding, and at the end of a report. JSON has all of it in full.

use super::{Finding, Report, SpawnedBy, Verdict};
use crate::{
    spec::{Check, sizes},
    text::{counted, printable, some_of},
};
use std::collections::BTreeMap;

/// A label, and its text.
type Remark = (&'static str, String);

/// Up to this many checks that are not on offer are named one by one.
const CHECKS_NAMED: usize = 3;

impl Finding {
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        self.remarks_declaring("in a rubric, the adapter or the file")
    }

    /// `place` is where this reader makes a declaration.
    pub(super) fn remarks_declaring(&self, place: &str) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let mut add = |label, text: Option<String>| remarks.extend(text.map(|text| (label, text)));
        let shown = |text: &Option<String>| text.as_deref().map(|text| printable(text.trim_end()));
        // A report that an earlier release stored has only the condition.
        add("happens", self.happens.clone().or(self.condition.clone()));
        add("at", self.place());
        add("shape", self.shape());
        add("detail", shown(&self.detail));
        add("new tile", self.new_tile.map(|[r, c]| format!("row {}, column {}", r + 1, c + 1)));
        if self.faults.len() > 1 {
            add("also shows", Some(self.faults[1..].join(", ")));
        }
        if !self.cases.is_empty() {
            add("your cases", Some(some_of(&self.cases)));
        }
        add("output", shown(&self.output));
        let place = if self.is_declarable { format!(" {place}") } else { String::new() };
        add("hint", self.hint.clone().map(|hint| hint + &place));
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
    /// What comes before the findings, since it may be their cause.
    pub(crate) fn opening_remarks(&self) -> Vec<Remark> {
        self.compiler_warnings.iter().map(|text| ("compiler warning", printable(text))).collect()
    }

    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        remarks.extend(self.binding.iter().map(|calls| ("binding", printable(calls))));
        remarks.extend(self.adapter.iter().map(|name| ("adapter", printable(name))));
        remarks.extend(self.warnings.iter().map(|text| ("warning", printable(text))));
        if self.conforms() {
            remarks.extend(self.on_what_a_pass_rests_on());
        }
        remarks.extend(self.on_cases());
        remarks.extend(self.on_checks_not_made());
        remarks.extend(self.on_known_failures());
        remarks
    }

    fn on_what_a_pass_rests_on(&self) -> Vec<Remark> {
        let mut remarks = vec![("asked", self.what_was_asked())];
        remarks.extend(self.played.map(|played| ("played", played.to_string())));
        for rate in &self.spawns {
            let source = match rate.question {
                _ if self.spawns.len() == 1 => "",
                SpawnedBy::Move => "after a move, ",
                SpawnedBy::Spawn => "on request, ",
            };
            let percent = 100.0 * rate.rate;
            remarks.push(("spawns", format!("{source}{percent:.1}% of the new tiles were 4s")));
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
        let mut unoffered = self.not_checked.clone();
        unoffered.retain(|check| self.obstacles.iter().all(|obstacle| obstacle.check != *check));
        if !unoffered.is_empty() {
            let why = match self.binding {
                Some(_) => "the binding reaches only the move; an adapter can offer more",
                None => "not offered",
            };
            remarks.push(("not checked", format!("{} ({why})", by_topic(unoffered))));
        }
        for obstacle in &self.obstacles {
            remarks
                .push(("not checked", format!("{} ({})", obstacle.check.name(), obstacle.reason)));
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

/// Lists the checks. In a long list, a topic stands for its checks if all of them are there.
fn by_topic(mut checks: Vec<Check>) -> String {
    use Check::*;
    let whole_game: Vec<_> = Check::ALL.into_iter().filter(|&it| it != SpawnOnNoMove).collect();
    let is_long = checks.len() > CHECKS_NAMED;
    let mut topics = Vec::new();
    for (topic, members) in [
        ("all but the move", &whole_game[..]),
        ("new tiles", &Check::OF_NEW_TILES),
        ("endings", &[Full, GameOver, Win]),
        ("whole games", &[RunningScore, MoveCount, Reset]),
    ] {
        if is_long && members.iter().all(|member| checks.contains(member)) {
            checks.retain(|check| !members.contains(check));
            topics.push(topic);
        }
    }
    Vec::from_iter(checks.iter().map(|check| check.name()).chain(topics)).join(", ")
}
