//! Fills the marks into the instructor's own Canvas gradebook or Moodle grading worksheet.

mod canvas;
mod export;
mod fill;
mod moodle;
mod owners;
#[cfg(test)]
mod tests;

pub(crate) use export::Columns;

use super::{row::Row, sheet::Sheet};
use crate::text::FileError;
use export::Export;
use fill::Filled;
use std::path::Path;

pub(crate) struct Gradebook {
    sheet: Sheet,
    export: Export,
}

impl Gradebook {
    /// Whether this file is a gradebook of either system.
    pub(super) fn is_one(path: &Path) -> bool {
        Sheet::load(path, is_header, "").is_ok()
    }

    pub fn load(path: &Path, wanted: Columns<'_>) -> Result<Gradebook, FileError> {
        let sheet = Sheet::load(
            path,
            is_header,
            "expected a Canvas gradebook (Student, ID, ...) or a Moodle grading worksheet (Participant ids in the first column), with its columns in the order of the export",
        )?;
        let mut export = match canvas::id_column(&sheet, sheet.header) {
            Some(id_column) => canvas::read(&sheet, id_column, wanted)?,
            None => moodle::read(&sheet, wanted)?,
        };
        let heading = sheet.cell(sheet.header, export.column);
        if wanted.marks.is_some_and(|wanted| wanted != heading) {
            export.notes.insert(0, format!("the marks are in the column {heading:?}"));
        }
        Ok(Gradebook { sheet, export })
    }

    pub(super) fn fill(&self, rows: &[Row<'_>], total: f64) -> Filled {
        fill::fill(&self.sheet, &self.export, rows, total)
    }
}

/// A header has a name, an id and a mark at least.
fn is_header(sheet: &Sheet, row: usize) -> bool {
    sheet.width(row) >= 3
        && (canvas::id_column(sheet, row).is_some() || moodle::is_header(sheet, row))
}
