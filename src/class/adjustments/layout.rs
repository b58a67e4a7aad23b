//! Writes a row that fits the instructor's file of adjustments.

use crate::class::{
    names::words,
    sheet::{self, escape_formula},
};

pub(super) const HEADINGS: [&str; 5] = ["submission", "mark", "change", "file", "note"];

pub(in crate::class) struct Layout {
    delimiter: char,
    headings: Vec<String>,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout::new(',', HEADINGS.map(String::from).into())
    }
}

impl Layout {
    /// A file with no column for a mark needs one more.
    pub(super) fn new(delimiter: char, headings: Vec<String>) -> Layout {
        let mut layout = Layout { delimiter, headings };
        if layout.column("mark").is_none() {
            layout.headings.push("mark".into());
        }
        layout
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.headings.iter().position(|heading| words(heading) == [name])
    }

    pub fn headings(&self) -> String {
        self.line(&self.headings)
    }

    /// Fills each of these columns that the file has, and that `cells` leaves empty.
    pub(super) fn row(&self, mut cells: Vec<String>, values: [(&str, String); 3]) -> String {
        cells.resize(self.headings.len(), String::new());
        for (name, value) in values {
            if let Some(column) = self.column(name)
                && cells[column].is_empty()
            {
                cells[column] = value;
            }
        }
        self.line(&cells)
    }

    fn line(&self, cells: &[String]) -> String {
        let cells = cells.iter().map(|cell| sheet::quoted_if_needed(&escape_formula(cell)));
        Vec::from_iter(cells).join(&self.delimiter.to_string())
    }
}
