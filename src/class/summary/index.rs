//! `index.html`.

use crate::{
    Status,
    class::row::{Cause, Row, RowStatus, cell},
    text::one_line,
};
use askama::Template;
use std::{cmp::Reverse, collections::BTreeMap};

#[derive(Template)]
#[template(path = "class.html", config = "src/report/html/askama.toml")]
pub(super) struct Index<'a> {
    pub headline: &'a str,
    pub what_is_marked: Option<String>,
    pub doubtful: Vec<&'a Row<'a>>,
    pub decision_headings: &'a str,
    pub notes: &'a [String],
    pub distribution: Vec<Bar>,
    pub faults: Vec<Bar>,
    pub rows: &'a [Row<'a>],
    pub method: &'a [String],
}

/// All that [`result`] gives.
pub(super) fn results() -> Vec<&'static str> {
    let mut words = vec!["right", "partly right", "wrong"];
    words.extend(RowStatus::ALL.map(RowStatus::name));
    words.push("adjusted");
    words
}

/// A row's status in a teacher's words: to them, 92.5 is no fail.
pub(super) fn result(row: &Row<'_>) -> &'static str {
    match row.status {
        _ if is_overruled(row) => "adjusted",
        RowStatus::Graded(Status::Pass) => "right",
        RowStatus::Graded(Status::Fail) if row.mark > Some(0.0) => "partly right",
        RowStatus::Graded(Status::Fail) => "wrong",
        other => other.name(),
    }
}

/// The status and the sections' marks are then not those of the mark beside them.
fn is_overruled(row: &Row<'_>) -> bool {
    row.adjusted.as_ref().is_some_and(|adjusted| adjusted.has_steps())
}

pub(super) struct Bar {
    label: String,
    meaning: String,
    count: usize,
    /// Of the longest bar.
    percent: usize,
}

/// Tenths of the total, with full marks apart.
pub(super) fn distribution(rows: &[Row<'_>], total: f64) -> Vec<Bar> {
    const FULL: u8 = 10;
    // Rounded, so that three tenths of 1 are shown as 0.3.
    let edge = |tenths: u8| (total * f64::from(tenths) * 1e3).round() / 1e4;
    let mut bars = Vec::new();
    for tenths in (0..=FULL).rev() {
        let range = edge(tenths)..edge(tenths + 1);
        let label = match tenths {
            FULL => total.to_string(),
            _ => format!("{} to under {}", range.start, range.end),
        };
        let count = rows.iter().filter_map(|row| row.mark).filter(|it| range.contains(it)).count();
        bars.push(Bar { label, meaning: String::new(), count, percent: 0 });
    }
    scaled(bars)
}

pub(super) fn faults(rows: &[Row<'_>]) -> Vec<Bar> {
    let mut bars = BTreeMap::new();
    for Cause { id, meaning } in rows.iter().flat_map(|row| &row.causes) {
        let new = || Bar { label: id.clone(), meaning: meaning.clone(), count: 0, percent: 0 };
        bars.entry(id).or_insert_with(new).count += 1;
    }
    let mut bars: Vec<_> = bars.into_values().collect();
    bars.sort_by_key(|bar| Reverse(bar.count));
    scaled(bars)
}

fn scaled(mut bars: Vec<Bar>) -> Vec<Bar> {
    let longest = bars.iter().map(|bar| bar.count).max().unwrap_or(0).max(1);
    for bar in &mut bars {
        bar.percent = (100 * bar.count).div_ceil(longest);
    }
    bars
}
