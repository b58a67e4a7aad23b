//! What goes back to the students: a page each, and a zip of them that Canvas or Moodle takes.

use super::{
    names::{self, Id},
    review::first_edit,
    roster::Student,
    row::Row,
    store::{FEEDBACK, Outcome, ZIP},
};
use crate::{
    Report,
    report::{Repair, feedback::Feedback, html},
    submission::files::Unmarked,
    text::one_line,
};
use std::{collections::BTreeSet, fs::File, io, path::Path};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Tells our zip from one of the instructor's own.
pub(super) const ZIP_COMMENT: &str = "feedback from tilecheck";

/// How much students are told.
#[derive(Clone, Copy)]
pub(crate) struct Disclosure {
    pub feedback: Feedback,
    /// A repair's edit, as well as its line and kind.
    pub shows_edit: bool,
}

impl Disclosure {
    /// All that goes to a student is made from what this gives.
    pub(super) fn apply(self, outcome: Outcome) -> Result<Report, Unmarked> {
        let report = self.feedback.apply(outcome?.report);
        Ok(if self.shows_edit { report } else { report.without_edits() })
    }
}

/// The report on what was handed in, and after it that on the instructor's mended copy.
pub(super) fn page(
    row: &Row<'_>,
    original: Result<&Report, &Unmarked>,
    mended: Option<&Report>,
) -> String {
    let name = &row.student.name;
    let adjusted = row.adjusted.as_deref();
    let unmarked = original.err().map(|why| one_line(&why.to_string()));
    let mut parts = Vec::from_iter(original.map(|report| ("As handed in", report)));
    parts.extend(mended.map(|report| ("The mended copy", report)));
    let Some((_, first)) = parts.first() else {
        let (status, reason) = (row.status.name(), &unmarked.unwrap_or_default());
        return html::page(&html::Notice { name, status, reason, adjusted });
    };
    let name = &format!("{name} ({})", first.name);
    html::page(&html::ReportPage { name, adjusted, unmarked, parts })
}

/// A repair in one line, for a gradebook's comment.
pub(super) fn advice(repair: &Repair) -> String {
    let claim = format!("{} makes every board right; look at {}", repair.change(), repair.kind());
    match first_edit(repair) {
        Some(edit) => format!("{claim} ({edit})"),
        None => claim,
    }
}

/// The pages of those who came from Canvas or Moodle, if there are any.
pub(super) fn zip(rows: &[Row<'_>], out: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    zip.set_comment(ZIP_COMMENT)?;
    let mut taken = BTreeSet::new();
    for row in rows {
        // With --depth, one student can be in the downloads of two sections.
        if let Some(name) = name_in_zip(row.student)
            && taken.insert(name.clone())
        {
            zip.start_file(name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(out.join(row.page()))?, &mut zip)?;
        }
    }
    Ok(if taken.is_empty() { None } else { Some(zip.finish()?.into_inner()) })
}

/// What each system does with the zip that its instructor would not expect.
pub(super) fn upload_notes(rows: &[Row<'_>]) -> Vec<String> {
    let mut has_moodle = false;
    let mut renamed = None;
    let mut ignored = Vec::new();
    for row in rows {
        match row.student.id {
            Some(Id::Moodle(_) | Id::MoodleDefaultGroup) => has_moodle = true,
            // Text and links have no attachment id.
            Some(_) if row.student.files.iter().all(|file| file.upload.is_none()) => {
                ignored.push(row.name())
            }
            Some(_) => {
                renamed = renamed.or(row.student.files.iter().find(|it| it.upload.is_some()))
            }
            None => {}
        }
    }
    let mut notes = Vec::new();
    if has_moodle {
        notes.push("import the worksheet into Moodle first, and this zip after it; once a student has feedback files, Moodle skips their row of a worksheet that was exported earlier".into());
    }
    if let Some(file) = renamed {
        notes.push(format!(
            "Canvas gives each page the name of the student's own file, such as {}; tell students to add .html to the name to open it",
            file.entry.parts[0]
        ));
    }
    if !ignored.is_empty() {
        notes.push(format!(
            "Canvas takes no page for those who handed in only text or a link, so attach theirs from {FEEDBACK}/ by hand: {}",
            ignored.join("; ")
        ));
    }
    notes.iter().map(|note| one_line(&format!("{ZIP}: {note}"))).collect()
}

/// Both systems find the student by the start of the name, which must be as in their download.
fn name_in_zip(student: &Student) -> Option<String> {
    let saved_as = &student.saved_as;
    match student.id.as_ref()? {
        Id::Canvas(_) | Id::CanvasAnonymous if saved_as.ends_with(".html") => {
            Some(saved_as.clone())
        }
        Id::Canvas(_) | Id::CanvasAnonymous => Some(format!("{saved_as}.html")),
        Id::Moodle(_) | Id::MoodleDefaultGroup => {
            let (owner, _) = saved_as.split_once("_assignsubmission_")?;
            let is_flat = !names::moodle(saved_as)?.file.is_empty();
            let separator = match (is_flat, saved_as.ends_with('_')) {
                (true, _) => "_",
                (false, true) => "_/",
                (false, false) => "/",
            };
            Some(format!("{owner}_assignsubmission_file{separator}feedback.html"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_named_as_in_the_download() {
        let canvas = Id::Canvas("101".into());
        let moodle = Id::Moodle("7".into());
        for (id, saved_as, name) in [
            (&canvas, "doe_LATE_101_5002_game-1.h", "doe_LATE_101_5002_game-1.h.html"),
            (&canvas, "doe_101_text.html", "doe_101_text.html"),
            (&moodle, "Al_7_assignsubmission_file", "Al_7_assignsubmission_file/feedback.html"),
            (
                &moodle,
                "Al_7_assignsubmission_onlinetext_",
                "Al_7_assignsubmission_file_/feedback.html",
            ),
            (&moodle, "Al_7_assignsubmission_file_a.h", "Al_7_assignsubmission_file_feedback.html"),
        ] {
            let student =
                Student { id: Some(id.clone()), saved_as: saved_as.into(), ..Student::default() };
            assert_eq!(name_in_zip(&student).unwrap(), name);
        }
        assert_eq!(name_in_zip(&Student::default()), None);
    }
}
