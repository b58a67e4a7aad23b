//! The wording and the cells that all the renderings share.

use super::{Finding, Grid, Report, Scope, Status};
use crate::{
    Direction, Profile,
    spec::sizes,
    text::{counted, one_line, printable, some_of, thousands},
};
use serde_json::Value;
use std::collections::BTreeSet;

/// One board of a finding.
pub(crate) struct Panel {
    pub label: &'static str,
    pub rows: Vec<Vec<Shown>>,
}

pub(crate) struct Shown {
    /// `.` for a blank. Whatever could be mistaken for a right cell is in quotes.
    pub text: String,
    pub differs: bool,
    /// The value, if the cell is a tile.
    pub tile: Option<u64>,
}

impl Shown {
    fn new(cell: &Value, differs: bool, profile: Profile) -> Shown {
        let (text, value) = match (cell, profile) {
            (Value::String(text), Profile::Exam) if text.is_empty() => (".".into(), None),
            (Value::String(text), Profile::Exam)
                if text.starts_with("0x") && text.chars().all(char::is_alphanumeric) =>
            {
                (text.clone(), u64::from_str_radix(&text[2..], 16).ok())
            }
            (Value::Number(number), Profile::Classic) if number.as_u64() == Some(0) => {
                (".".into(), None)
            }
            (other, _) => (one_line(&other.to_string()), other.as_u64()),
        };
        Shown { text, differs, tile: value.filter(|value| value.is_power_of_two()) }
    }
}

impl Finding {
    /// The fault or failure, what it means, and where it was seen.
    pub(crate) fn headline(&self, report: &Report) -> String {
        let label = self.faults.first().or(self.failure.as_ref());
        let label = label.map(|label| format!("{label}: ")).unwrap_or_default();
        let places = self.places(report);
        let places = if places.is_empty() { places } else { format!(" ({places})") };
        format!("{label}{}{places}", self.title)
    }

    fn places(&self, report: &Report) -> String {
        let describe = |scope: &Scope| {
            let names: Vec<_> = scope.directions.iter().map(|way| way.name()).collect();
            let directions = Some(names.join(", ")).filter(|_| (1..4).contains(&names.len()));
            let sizes = (scope.sizes != report.sizes).then(|| sizes::describe(&scope.sizes));
            directions.into_iter().chain(sizes).collect::<Vec<_>>().join(" at ")
        };
        if self.scope.len() <= 2 {
            return self.scope.iter().map(describe).collect::<Vec<_>>().join("; ");
        }
        let seen = |way: &Direction| self.scope.iter().any(|scope| scope.directions.contains(way));
        let sizes: BTreeSet<_> = self.scope.iter().flat_map(|scope| scope.sizes.clone()).collect();
        let all = Scope {
            directions: Direction::LISTED.into_iter().filter(seen).collect(),
            sizes: Vec::from_iter(sizes),
        };
        Some(describe(&all))
            .filter(|text| !text.is_empty())
            .map_or("here and there".into(), |text| format!("here and there: {text}"))
    }

    /// What was asked about the boards shown.
    pub(crate) fn asked(&self) -> String {
        match (self.direction, self.question.as_str()) {
            (Some(direction), "play") => format!("move {direction}, in a game"),
            (None, "play") if self.step.is_some() => {
                format!("{}, in a game", self.step.as_deref().unwrap_or_default())
            }
            (Some(direction), _) => format!("move {direction}"),
            (None, "move") => "the new tile, after a move that leaves this board".into(),
            (None, question) => question.into(),
        }
    }

    /// The boards to show. Cells differ from those of the expected board, or else the one before.
    pub(crate) fn panels(&self, profile: Profile) -> Vec<Panel> {
        let panel = |label, grid: &Grid, other: Option<&Grid>| {
            let differs = |r: usize, c: usize| {
                self.new_tile != Some([r, c])
                    && other.is_some_and(|other| {
                        other.get(r).and_then(|row| row.get(c)) != Some(&grid[r][c])
                    })
            };
            let row = |r: usize| {
                (0..grid[r].len())
                    .map(|c| Shown::new(&grid[r][c], differs(r, c), profile))
                    .collect()
            };
            Panel { label, rows: (0..grid.len()).map(row).collect() }
        };
        let (before, expected) = (self.before.as_ref(), self.expected.as_ref());
        // After a reset every cell may rightly differ.
        let compared =
            if self.step.as_deref() == Some("reset") { None } else { expected.or(before) };
        [
            before.map(|grid| panel("before", grid, None)),
            expected.map(|grid| panel("expected", grid, None)),
            self.actual.as_ref().map(|grid| panel("your answer", grid, compared)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// The labelled lines under the boards.
    pub(crate) fn remarks(&self) -> Vec<(&'static str, String)> {
        let listed = |items: &[String]| (!items.is_empty()).then(|| items.join(", "));
        let shape = self.actual.as_ref().zip(self.before.as_ref()).and_then(|(actual, before)| {
            let lengths: Vec<_> = actual.iter().map(|row| row.len().to_string()).collect();
            let square =
                actual.len() == before.len() && actual.iter().all(|row| row.len() == before.len());
            (!square).then(|| {
                format!(
                    "{}, of lengths [{}]; the board is {2} by {2}",
                    counted(actual.len(), "row"),
                    lengths.join(", "),
                    before.len()
                )
            })
        });
        let remarks = [
            ("shape", shape),
            ("detail", self.detail.as_deref().map(|text| printable(text.trim_end()))),
            ("also shows", listed(self.faults.get(1..).unwrap_or_default())),
            ("breaks", listed(&self.invariants).filter(|_| self.faults.is_empty())),
            ("your cases", (!self.cases.is_empty()).then(|| some_of(&self.cases))),
            ("output", self.output.as_deref().map(|text| printable(text.trim_end()))),
            ("hint", self.hint.clone()),
        ];
        remarks.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
    }
}

impl Report {
    /// What the mark rests on.
    pub(crate) fn basis(&self) -> String {
        match self.status {
            Status::BuildError => "build-error".into(),
            _ => format!("{} boards, {}", thousands(self.boards), sizes::describe(&self.sizes)),
        }
    }

    /// The labelled lines after the findings.
    pub(crate) fn remarks(&self) -> Vec<(&'static str, String)> {
        let mut remarks: Vec<_> =
            self.warnings.iter().map(|text| ("warning", printable(text))).collect();
        for skipped in self.skipped.iter().filter(|skipped| !skipped.builtin) {
            remarks.push((
                "skipped",
                format!("{} of yours: {}", counted(skipped.cases as usize, "case"), skipped.reason),
            ));
        }
        remarks.extend(self.spawns.iter().map(|rate| ("spawns", rate.to_string())));
        let is_offered = |check: &String| self.obstacles.iter().any(|o| o.check == *check);
        let unoffered: Vec<_> =
            self.not_checked.iter().filter(|c| !is_offered(c)).cloned().collect();
        if !unoffered.is_empty() {
            remarks.push(("not checked", format!("{} (not offered)", unoffered.join(", "))));
        }
        for obstacle in &self.obstacles {
            remarks.push(("not checked", format!("{} ({})", obstacle.check, obstacle.reason)));
        }
        if let Some(known) = &self.known_failures {
            remarks.push((
                "known failures",
                format!("{} failed as listed", counted(known.expected.len(), "group")),
            ));
            let surprises = [
                ("failed, but not listed", &known.unexpected_failures),
                ("listed, but passed", &known.unexpected_passes),
                ("listed, but no such group", &known.unmatched),
            ];
            remarks.extend(
                surprises
                    .into_iter()
                    .filter(|(_, ids)| !ids.is_empty())
                    .map(|(label, ids)| (label, some_of(ids))),
            );
        }
        if !self.protections.is_empty() {
            remarks.push(("protections", self.protections.join(", ")));
        }
        remarks
    }
}
