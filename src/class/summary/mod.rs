//! What the instructor gets: lines on the terminal, `marks.csv`, `index.html`, the filled gradebook
//! and the feedback zip.

mod index;
pub(super) mod marks_csv;

use super::{
    feedback,
    gradebook::Gradebook,
    ledger::Ledger,
    row::{Row, RowStatus},
    store::{GRADEBOOK, INDEX, MARKS, SOURCES, Store, ZIP},
};
use crate::{Error, report::html, spec::Check, text::counted};

/// The terminal lists no more rows for review than this.
const MAX_REVIEW_LINES: usize = 20;

pub(crate) struct Summary<'a> {
    pub(super) rows: Vec<Row<'a>>,
    pub(super) total: f64,
    pub(super) graded_now: usize,
    pub(super) reused: usize,
    pub(super) marks_move_alone: bool,
    /// The first line of the file of adjustments that the rows' decisions fit.
    pub(super) decision_headings: String,
    /// How the students were found, and how they were confined.
    pub(super) method: Vec<String>,
    pub(super) store: &'a Store,
}

/// What came of writing the files.
pub(crate) struct Written {
    /// What was written, who did not match, and what to know before importing.
    pub lines: Vec<String>,
    /// A gradebook was given, and no mark could be put in it.
    pub is_gradebook_unfilled: bool,
}

impl Summary<'_> {
    /// Why tilecheck could not do its part for someone, if it could not.
    pub fn first_error(&self) -> Option<&str> {
        let row = self.rows.iter().find(|row| row.status == RowStatus::Error)?;
        Some(&row.reason)
    }

    /// The outcome for the terminal: the headline, then whoever needs a look.
    pub fn lines(&self) -> Vec<String> {
        let mut headline =
            self.headline(&RowStatus::ALL.map(RowStatus::name), |row| row.status.name());
        let adjusted = self.rows.iter().filter(|row| row.adjusted.is_some()).count();
        if adjusted > 0 {
            headline += &format!("; {adjusted} adjusted");
        }
        let mut lines = vec![
            headline,
            format!("{} graded now, {} from stored results", self.graded_now, self.reused),
        ];
        lines.extend(self.what_is_marked().map(|text| format!("\n{text}\n")));
        let doubtful = self.doubtful();
        if !doubtful.is_empty() {
            lines.push(format!("\n{} for review; --adjust records a decision:", doubtful.len()));
            for row in doubtful.iter().take(MAX_REVIEW_LINES) {
                let mark = row.mark.map(|mark| format!(" ({mark})")).unwrap_or_default();
                lines.push(format!("{}{mark}: {}", row.name(), row.review_text()));
            }
            if doubtful.len() > MAX_REVIEW_LINES {
                lines.push(format!("and {} more in marks.csv", doubtful.len() - MAX_REVIEW_LINES));
            }
            lines.push(String::new());
        }
        lines.extend(self.method.iter().cloned());
        lines
    }

    pub fn write(&self, gradebook: Option<&Gradebook>) -> Result<Written, Error> {
        let store = self.store;
        let mut files = vec![MARKS, INDEX, "feedback/"];
        let writing = |name| Error::io(format!("write {name}"));
        store.write(MARKS, &marks_csv::contents(&self.rows).map_err(writing(MARKS))?)?;
        if let Some(zip) = feedback::zip(&self.rows, &store.out).map_err(writing(ZIP))? {
            store.write(ZIP, &zip)?;
            files.push(ZIP);
        }
        let sources = format!("{SOURCES}/");
        if self.rows.iter().any(|row| row.has_source_page) {
            files.push(&sources);
        }
        let mut notes = Vec::new();
        let mut is_gradebook_unfilled = false;
        if let Some(gradebook) = gradebook {
            let filled = gradebook.fill(&self.rows, self.total);
            store.write(GRADEBOOK, &filled.bytes)?;
            files.push(GRADEBOOK);
            is_gradebook_unfilled = !filled.has_marks;
            if is_gradebook_unfilled {
                notes.push("gradebook: no mark could be filled in, so do not import it".into());
            }
            notes.extend(filled.notes);
        } else if store.ledger.lists(GRADEBOOK) && store.out.join(GRADEBOOK).exists() {
            let note =
                "gradebook.csv is from an earlier run; add --gradebook to bring it up to date";
            notes.push(note.into());
        }
        notes.extend(feedback::upload_notes(&self.rows));
        let index = index::Index {
            headline: &self.headline(&index::results(), index::result),
            decision_headings: &self.decision_headings,
            what_is_marked: self.what_is_marked(),
            doubtful: self.doubtful(),
            notes: &notes,
            distribution: index::distribution(&self.rows, self.total),
            faults: index::faults(&self.rows),
            rows: &self.rows,
            method: &self.method,
        };
        store.write(INDEX, html::page(&index).as_bytes())?;
        store.save_ledger(
            &Ledger::load(&store.out).map_err(Error::io(format!("read {}", Ledger::FILE)))?,
        )?;
        notes.push(format!("wrote {} in {}", files.join(", "), store.out.display()));
        Ok(Written { lines: notes, is_gradebook_unfilled })
    }

    /// Those who have no mark come last, so that many absences hide no near miss.
    fn doubtful(&self) -> Vec<&Row<'_>> {
        let mut rows = Vec::from_iter(self.rows.iter().filter(|row| !row.review.is_empty()));
        rows.sort_by_key(|row| row.mark.is_none());
        rows
    }

    /// Says that the move alone is marked, with the rubric's lines for what the students offer.
    fn what_is_marked(&self) -> Option<String> {
        if !self.marks_move_alone {
            return None;
        }
        let mut lines = String::new();
        for check in Check::ALL {
            let offers = self.rows.iter().filter(|row| row.not_marked.contains(&check)).count();
            if offers > 0 {
                let all = self.rows.len();
                lines += &format!("\n  {}: 1  # offered by {offers} of {all}", check.name());
            }
        }
        let alone = "only the move is marked, because no rubric lists the game's `checks`";
        if lines.is_empty() {
            return Some(alone.into());
        }
        Some(format!(
            "{alone}; to mark what is offered, put this in a file for --rubric:\nchecks:{lines}"
        ))
    }

    /// `words` are all that `result` may call a row, in the order in which to count them.
    fn headline(&self, words: &[&str], result: fn(&Row<'_>) -> &'static str) -> String {
        let mut counts = Vec::new();
        for word in words {
            let count = self.rows.iter().filter(|row| result(row) == *word).count();
            if count > 0 {
                counts.push(format!("{count} {word}"));
            }
        }
        let mut headline =
            format!("{}: {}", counted(self.rows.len(), "submission"), counts.join(", "));

        let mut marks: Vec<_> = self.rows.iter().filter_map(|row| row.mark).collect();
        marks.sort_by(f64::total_cmp);
        if !marks.is_empty() {
            let mean = marks.iter().sum::<f64>() / marks.len() as f64;
            let median = f64::midpoint(marks[(marks.len() - 1) / 2], marks[marks.len() / 2]);
            headline += &format!("; mean {mean:.1} and median {median:.1} of {}", self.total);
        }
        headline
    }
}
