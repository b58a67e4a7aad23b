//! `marks.csv`. Scripts read it by position, so new columns go at the end.

use crate::{
    class::{
        row::{Row, cell},
        sheet::escape_formula,
    },
    text::one_line,
};
use std::{io, path::Path};

type Column = (&'static str, fn(&Row<'_>) -> String);

/// How many of them the first release wrote.
const FIRST_COLUMNS: usize = 10;

const COLUMNS: [Column; 14] = [
    ("submission", |row| row.name()),
    ("status", |row| row.status.name().into()),
    ("mark", |row| cell(&row.mark)),
    ("slide", |row| cell(&row.slide)),
    ("merge", |row| cell(&row.merge)),
    ("faults", |row| row.faults.join(" ")),
    ("game", |row| cell(&row.game)),
    ("file", |row| row.file.clone()),
    ("reason", |row| row.reason.clone()),
    ("feedback", |row| row.page()),
    ("review", |row| row.review_text()),
    ("late", |row| if row.student.late { "yes" } else { "" }.into()),
    ("adjustment", |row| row.adjusted.as_ref().map(|it| it.steps.clone()).unwrap_or_default()),
    ("note", |row| row.adjusted.as_ref().map(|it| one_line(&it.note)).unwrap_or_default()),
];

pub(super) fn contents(rows: &[Row<'_>]) -> io::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(COLUMNS.map(|(heading, _)| heading))?;
    for row in rows {
        csv.write_record(COLUMNS.map(|(_, value)| escape_formula(&value(row))))?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Whether a file has the headings of this release or an earlier one.
pub(in crate::class) fn has_our_headings(contents: &[u8]) -> bool {
    let Ok(headings) = csv::Reader::from_reader(contents).headers().cloned() else { return false };
    let ours = COLUMNS.iter().take(headings.len()).map(|(heading, _)| *heading);
    headings.len() >= FIRST_COLUMNS && headings.iter().eq(ours)
}

/// Those who have an adjustment or a note in the file that an earlier run wrote.
pub(in crate::class) fn adjusted_in(path: &Path) -> Vec<String> {
    #[derive(serde::Deserialize)]
    struct Earlier {
        submission: String,
        adjustment: String,
        note: String,
    }
    let Ok(mut csv) = csv::Reader::from_path(path) else { return Vec::new() };
    let rows = csv.deserialize::<Earlier>().map_while(Result::ok);
    let adjusted = rows.filter(|row| !row.adjustment.is_empty() || !row.note.is_empty());
    adjusted.map(|row| row.submission).collect()
}
