//! What goes back to the students: a page each, and a zip of them that Canvas or Moodle takes.

use super::{
    names::{self, Id},
    roster::Student,
    row::Row,
    store::{FEEDBACK, Outcome, Store, ZIP},
};
use crate::{
    Error,
    report::{feedback::Feedback, html},
    text::one_line,
};
use std::{
    collections::BTreeSet,
    fs::{self, File},
    io,
    path::Path,
};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Tells our zip from one of the instructor's own.
pub(super) const ZIP_COMMENT: &str = "feedback from tilecheck";

pub(super) fn page(row: &Row<'_>, outcome: Outcome, feedback: Feedback) -> String {
    let name = &row.student.name;
    let adjusted = row.adjusted.as_deref();
    match outcome {
        Ok(graded) => {
            let mut report = feedback.apply(graded.report);
            report.name = format!("{name} ({})", report.name);
            html::render_adjusted(&report, adjusted)
        }
        Err(_) => {
            let status = row.status.name();
            html::page(&html::Notice { name, status, reason: &row.reason, adjusted })
        }
    }
}

/// Takes away the feedback of earlier runs, which may show other marks, or boards that are now
/// private. Files that tilecheck did not write stay, and so do edited ones.
pub(super) fn remove_earlier(store: &Store) -> Result<(), Error> {
    for name in store.ledger.names() {
        if (Path::new(name).starts_with(FEEDBACK) || name == ZIP) && store.ledger.is_unchanged(name)
        {
            let path = store.out.join(name);
            fs::remove_file(&path).map_err(Error::io(format!("remove {}", path.display())))?;
        }
    }
    Ok(())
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
