//! The wording and the cells that all the renderings share.

use super::{Finding, Grid, Report, Scope, Status};
use crate::{Direction, Profile, spec::sizes, text::one_line};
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
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only pages colour tiles"))]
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
        match self.places(report).as_str() {
            "" => self.statement(""),
            places => self.statement(&format!(" ({places})")),
        }
    }

    /// The title, after its label, and before `places` and what it resembles.
    pub(super) fn statement(&self, places: &str) -> String {
        let label = self.faults.first().or(self.failure.as_ref());
        let label = label.map(|label| format!("{label}: ")).unwrap_or_default();
        let likeness = self.resembles.first().map(|id| format!("; looks like {id}"));
        format!("{label}{}{places}{}", self.title, likeness.unwrap_or_default())
    }

    fn places(&self, report: &Report) -> String {
        let describe = |scope: &Scope| {
            let names: Vec<_> = scope.directions.iter().map(|way| way.name()).collect();
            let mut parts = Vec::new();
            if !names.is_empty() && names.len() < Direction::ALL.len() {
                parts.push(names.join(", "));
            }
            if scope.sizes != report.sizes {
                parts.push(sizes::describe(&scope.sizes));
            }
            parts.join(" at ")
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
        match describe(&all).as_str() {
            "" => "here and there".into(),
            places => format!("here and there: {places}"),
        }
    }

    /// What it costs.
    pub(crate) fn price(&self, report: &Report) -> String {
        if self.cost == 0.0 {
            return "nothing, as this check is not marked".into();
        }
        format!("{} of {}", self.cost, report.max)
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
        // After a reset every cell may rightly differ.
        let compared = match self.step.as_deref() {
            Some("reset") => None,
            _ => self.expected.as_ref().or(self.before.as_ref()),
        };
        let boards = [
            ("before", &self.before, None),
            ("expected", &self.expected, None),
            ("your answer", &self.actual, compared),
        ];
        let mut panels = Vec::new();
        for (label, grid, compared) in boards {
            let Some(grid) = grid else { continue };
            let shown = |r: usize, c: usize| {
                let is_same =
                    |other: &Grid| other.get(r).and_then(|row| row.get(c)) == Some(&grid[r][c]);
                let differs = !compared.is_none_or(is_same) && self.new_tile != Some([r, c]);
                Shown::new(&grid[r][c], differs, profile)
            };
            let row = |r: usize| (0..grid[r].len()).map(|c| shown(r, c)).collect();
            panels.push(Panel { label, rows: (0..grid.len()).map(row).collect() });
        }
        panels
    }

    /// It is shown apart from the others, so that nobody takes it for an answer.
    pub(crate) fn similar_board(&self, profile: Profile) -> Option<Panel> {
        let row = |row: &Vec<Value>| row.iter().map(|it| Shown::new(it, false, profile)).collect();
        let rows = self.nearest_right.as_ref()?.iter().map(row).collect();
        Some(Panel { label: "a similar board that you get right", rows })
    }
}

impl Report {
    /// The mark, if there is one.
    pub(crate) fn outcome(&self) -> String {
        match self.not_graded {
            Some(_) => "not graded".into(),
            None => format!("{} / {}", self.mark, self.max),
        }
    }

    /// What the mark rests on.
    pub(crate) fn basis(&self) -> String {
        if self.status == Status::BuildError {
            return self.status.name().into();
        }
        sizes::describe(&self.sizes)
    }
}
