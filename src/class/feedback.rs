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

/// Where earlier pages wait during a run.
const SET_ASIDE: &str = ".earlier-pages";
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
pub(super) fn set_aside_earlier(store: &Store) -> Result<(), Error> {
    let aside = store.out.join(SET_ASIDE);
    fs::create_dir_all(&aside).map_err(Error::io(format!("write {}", aside.display())))?;
    for name in store.ledger.names() {
        let path = store.out.join(name);
        let page = Path::new(name).strip_prefix(FEEDBACK).ok();
        if (page.is_none() && name != ZIP) || !store.ledger.is_unchanged(name) {
            continue;
        }
        // A page cannot be moved to another file system.
        if page.is_none_or(|page| fs::rename(&path, aside.join(page)).is_err()) {
            fs::remove_file(&path).map_err(removing(&path))?;
        }
    }
    Ok(())
}

/// A page that has not changed is put back, which costs far less than writing it again.
pub(super) fn write_page(store: &Store, row: &Row<'_>, page: &str) -> Result<(), Error> {
    let earlier = store.out.join(SET_ASIDE).join(row.page_name());
    let is_unchanged = fs::read(&earlier).is_ok_and(|bytes| bytes == page.as_bytes());
    if is_unchanged && fs::rename(earlier, store.out.join(row.page())).is_ok() {
        return Ok(());
    }
    store.write(&row.page(), page.as_bytes())
}

pub(super) fn remove_set_aside(store: &Store) -> Result<(), Error> {
    let aside = store.out.join(SET_ASIDE);
    fs::remove_dir_all(&aside).map_err(removing(&aside))
}

fn removing(path: &Path) -> impl FnOnce(io::Error) -> Error {
    Error::io(format!("remove {}", path.display()))
}

/// Zips the pages of those who came from Canvas or Moodle. Gives whether there were any.
pub(super) fn write_zip(rows: &[Row<'_>], store: &Store) -> Result<bool, Error> {
    if rows.iter().all(|row| name_in_zip(row.student).is_none()) {
        return Ok(false);
    }
    store.write_with(ZIP, |file| {
        let mut zip = ZipWriter::new(file);
        zip.set_comment(ZIP_COMMENT)?;
        let mut taken = BTreeSet::new();
        for row in rows {
            // With --depth, one student can be in the downloads of two sections.
            if let Some(name) = name_in_zip(row.student)
                && taken.insert(name.clone())
            {
                zip.start_file(name, SimpleFileOptions::default())?;
                io::copy(&mut File::open(store.out.join(row.page()))?, &mut zip)?;
            }
        }
        zip.finish()?;
        Ok(())
    })?;
    Ok(true)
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
