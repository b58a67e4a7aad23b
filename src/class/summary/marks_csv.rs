//! `marks.csv`. Scripts read it by position, so new columns go at the end.

use crate::{
    class::{
        row::{Row, cell},
        sheet::escape_formula,
    },
    text::one_line,
};
use std::io;

type Column = (&'static str, fn(&Row<'_>) -> String);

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

pub(super) fn write(rows: &[Row<'_>], file: impl io::Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(file);
    csv.write_record(COLUMNS.map(|(heading, _)| heading))?;
    for row in rows {
        csv.write_record(COLUMNS.map(|(_, value)| escape_formula(&value(row))))?;
    }
    csv.flush()
}
