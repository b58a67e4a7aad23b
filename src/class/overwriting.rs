//! Keeps a run from replacing the instructor's files in the output folder, and from undoing their
//! decisions.

use super::{
    adjustments::Adjustments,
    feedback::ZIP_COMMENT,
    gradebook::Gradebook,
    ledger::Ledger,
    roster::Student,
    sheet::escape_formula,
    store::{FEEDBACK, GRADEBOOK, INDEX, MARKS, PAGE_FOLDERS, Store, ZIP, resolved},
    summary::marks_csv,
};
use crate::{
    Error,
    report::html,
    submission::files::digest,
    text::{one_line, some_of},
};
use std::{collections::HashSet, fs, io, path::Path};

/// It holds the path of the adjustments that are in force, so they outlast `marks.csv`.
const ADJUSTED: &str = ".tilecheck-adjusted";

/// A folder without a ledger may be an earlier release's. Lists the files that look like ours, and
/// gives those in which an instructor may have changed a mark without our seeing it.
pub(super) fn adopt_earlier_release(ledger: &mut Ledger, out: &Path) -> Vec<&'static str> {
    if ledger.is_on_disk {
        return Vec::new();
    }
    let mut adopt = |name: &str, looks_ours: &dyn Fn(&[u8]) -> bool| {
        let path = out.join(name);
        if path.is_file()
            && let Ok(contents) = fs::read(path)
            && looks_ours(&contents)
        {
            ledger.adopt(name, &contents);
            return true;
        }
        false
    };
    let is_page = |contents: &[u8]| str::from_utf8(contents).is_ok_and(html::is_ours);
    for page in fs::read_dir(out.join(FEEDBACK)).into_iter().flatten().flatten() {
        adopt(&format!("{FEEDBACK}/{}", page.file_name().display()), &is_page);
    }
    adopt(ZIP, &|contents| contents.ends_with(ZIP_COMMENT.as_bytes()));
    let has_index = adopt(INDEX, &is_page);
    let has_marks = adopt(MARKS, &marks_csv::has_our_headings);
    // A filled gradebook bears no sign of ours, so only the files beside it can speak for it.
    let has_gradebook =
        (has_index || has_marks) && adopt(GRADEBOOK, &|_| Gradebook::is_one(&out.join(GRADEBOOK)));
    has_marks.then_some(MARKS).into_iter().chain(has_gradebook.then_some(GRADEBOOK)).collect()
}

/// Starts the folder's ledger, and keeps a copy of each file that was taken for ours on trust.
pub(super) fn begin_ledger(store: &Store, adopted: &[&str]) -> Result<Option<String>, Error> {
    let mut copies = Vec::new();
    for name in adopted {
        let contents = fs::read(store.out.join(name)).map_err(Error::io(format!("read {name}")))?;
        let copy = format!("earlier-{:.8}-{name}", digest(&contents));
        store.put(&copy, &contents)?;
        copies.push(copy);
    }
    if !store.ledger.is_on_disk {
        store.save_ledger(&store.ledger)?;
    }
    if copies.is_empty() {
        return Ok(None);
    }
    Ok(Some(format!(
        "kept what an earlier release wrote, in case you edited it: {}",
        copies.join(", ")
    )))
}

/// Refuses unless each file that the run would write is absent, empty or as tilecheck left it.
/// `given` are the run's inputs, each with what it is.
pub(super) fn check_files(
    store: &Store,
    students: &[Student],
    has_gradebook: bool,
    given: &[(&str, Option<&Path>)],
) -> Result<(), Error> {
    let mut names = vec![MARKS.to_string(), INDEX.into()];
    if has_gradebook {
        names.push(GRADEBOOK.into());
    }
    if students.iter().any(|student| student.id.is_some()) {
        names.push(ZIP.into());
    }
    for (what, path) in given {
        let is_given = |name: &&String| path.map(resolved) == Some(resolved(&store.out.join(name)));
        if let Some(name) = names.iter().find(is_given) {
            return Err(Error::Settings(one_line(&format!(
                "{} was given as {what}, and this run would replace it; move it out of that folder, or choose another --out",
                store.out.join(name).display()
            ))));
        }
    }

    for folder in PAGE_FOLDERS {
        names.extend(students.iter().map(|student| format!("{folder}/{}.html", student.slug)));
        if !store.out.join(folder).is_dir() {
            names.push(folder.into());
        }
    }
    let mut foreign = Vec::new();
    let mut edited = Vec::new();
    for name in names {
        let Ok(found) = store.out.join(&name).symlink_metadata() else { continue };
        let is_empty =
            found.is_file() && found.len() == 0 && !PAGE_FOLDERS.contains(&name.as_str());
        if is_empty || store.ledger.is_unchanged(&name) {
            continue;
        }
        if store.ledger.lists(&name) { edited.push(name) } else { foreign.push(name) }
    }

    let mut causes = Vec::new();
    let mut advice = String::from("move or rename what you want to keep, or choose another --out");
    if !foreign.is_empty() {
        causes.push(format!("{}, which tilecheck did not write", some_of(&foreign)));
    }
    if !edited.is_empty() {
        causes.push(format!("{}, changed since tilecheck's last run", some_of(&edited)));
        advice += "; marks and notes of your own go in a file for --adjust";
    }
    if causes.is_empty() {
        return Ok(());
    }
    let cause =
        format!("in {}, this run would replace {}", store.out.display(), causes.join(", and "));
    Err(Error::Settings(format!("{}\n{advice}", one_line(&cause))))
}

/// Refuses a run that says nothing of adjustments, if the last one had some.
pub(super) fn check_unadjusted(store: &Store) -> Result<(), Error> {
    let file = fs::read_to_string(store.out.join(ADJUSTED)).ok();
    let adjusted = marks_csv::adjusted_in(&store.out.join(MARKS));
    if file.is_none() && adjusted.is_empty() {
        return Ok(());
    }
    let who =
        if adjusted.is_empty() { String::new() } else { format!(" ({})", some_of(&adjusted)) };
    Err(Error::Settings(format!(
        "marks in {} were adjusted{}, and this run would undo that\nadd --adjust {} again, or --no-adjust to take the adjustments back",
        one_line(&store.out.display().to_string()),
        one_line(&who),
        one_line(file.as_deref().unwrap_or("FILE.csv")),
    )))
}

/// Names those who had an adjustment, and have no row in this run's file.
pub(super) fn taken_back(store: &Store, students: &[Student], now: &Adjustments) -> Option<String> {
    let kept = students.iter().filter(|student| now.of(student).is_some());
    let kept: HashSet<_> = kept.map(|student| escape_formula(&one_line(&student.name))).collect();
    let mut names = marks_csv::adjusted_in(&store.out.join(MARKS));
    names.retain(|name| !kept.contains(name));
    if names.is_empty() {
        return None;
    }
    Some(one_line(&format!("adjustments: taken back for {}", names.join("; "))))
}

pub(super) fn remember_adjustments(store: &Store, file: Option<&Path>) -> Result<(), Error> {
    if let Some(file) = file {
        return store.put(ADJUSTED, file.as_os_str().to_string_lossy().as_bytes());
    }
    match fs::remove_file(store.out.join(ADJUSTED)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(Error::io(format!("write to {}", store.out.display()))(error))
        }
        _ => Ok(()),
    }
}
