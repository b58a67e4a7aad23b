//! Who is in a download, and which files are whose. Everything in it belongs to a student or is
//! listed as ignored, so that nothing is dropped unseen.

use super::{
    layout::{self, Located, Several, Wrappers},
    names::{self, Id, Owner},
};
use crate::{
    submission::files::{
        Content, Download, Entry, HandedIn, Wanted, digest, holds_work, names::is_hidden,
    },
    text::{FileError, one_line, some_of},
};
use std::collections::{BTreeMap, BTreeSet};

const MAX_SLUG_CHARS: usize = 50;

#[derive(Default)]
pub(super) struct Student {
    /// The name of their row.
    pub name: String,
    /// The name without the id.
    pub label: String,
    pub id: Option<Id>,
    /// A name for their feedback page that is safe and unique on any file system.
    pub slug: String,
    pub late: bool,
    /// What the download calls their folder, or their latest upload.
    pub saved_as: String,
    pub several: Several,
    pub files: Vec<HandedIn>,
}

pub(super) struct Roster {
    pub students: Vec<Student>,
    /// How they were told apart, and what was ignored, for the instructor to check.
    pub notes: Vec<String>,
}

/// Why something at or above the students' level has no row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ignored {
    ToolFolder,
    Hidden,
    EmptyFolder,
}

impl Roster {
    /// The students stand `depth` folders down, or else below any wrapping folders.
    pub fn read(
        download: &Download,
        wanted: Wanted<'_>,
        depth: Option<usize>,
    ) -> Result<Roster, FileError> {
        let wrappers = match depth {
            Some(_) => Wrappers::default(),
            None => {
                let telling = download.entries.iter().filter(|entry| is_telling(entry, wanted));
                layout::wrappers(telling.collect(), download.is_archive, wanted)
            }
        };
        let (located, ignored) = locate(&download.entries, depth, &wrappers.folders);
        let mut students = name_apart(group(&located, wanted));
        if students.is_empty() {
            let cause = [vec!["there are no submissions in it".into()], describe_ignored(ignored)];
            return Err(FileError::new(&download.path, cause.concat().join("; ")));
        }
        if depth.is_none() {
            for student in students.iter_mut().filter(|student| student.id.is_none()) {
                student.several = layout::holds_several(&student.name, &student.files, wanted);
            }
        }
        let mut notes = vec![describe_layout(&students, depth, &wrappers)];
        notes.extend(describe_ignored(ignored));
        Ok(Roster { students, notes })
    }
}

/// Whether an entry says something about the layout. What tools and editors leave does not.
fn is_telling(entry: &Entry, wanted: Wanted<'_>) -> bool {
    if entry.parts.iter().any(|name| is_hidden(name)) {
        return holds_work(entry, wanted);
    }
    !matches!(entry.content, Content::ToolFolder)
}

type IgnoredPaths = BTreeMap<Ignored, Vec<String>>;

/// Finds the part of each entry's path that names its student.
fn locate<'a>(
    entries: &'a [Entry],
    depth: Option<usize>,
    wrappers: &[String],
) -> (Vec<Located<'a>>, IgnoredPaths) {
    let mut located = Vec::new();
    let mut ignored = IgnoredPaths::new();
    for (index, entry) in entries.iter().enumerate() {
        let wrapped = entry.parts.iter().zip(wrappers).take_while(|(a, b)| a == b).count();
        let level = depth.unwrap_or(wrapped);
        let last = entry.parts.len() - 1;
        let name = &entry.parts[last];
        let why = match entry.content {
            _ if level < last => None,
            Content::ToolFolder => Some(Ignored::ToolFolder),
            Content::Folder if level == last => None,
            Content::Folder => {
                // Entries are sorted, so what a folder holds comes next.
                if entries.get(index + 1).is_some_and(|next| next.parts.starts_with(&entry.parts)) {
                    continue;
                }
                Some(Ignored::EmptyFolder)
            }
            // `.gitignore` is nobody's, but `.ann.h` may be.
            _ if name.rfind('.') == Some(0) => Some(Ignored::Hidden),
            _ => None,
        };
        match why {
            Some(why) => ignored.entry(why).or_default().push(entry.parts.join("/")),
            None => located.push(Located { entry, depth: level.min(last) }),
        }
    }
    (located, ignored)
}

/// Boxed, because a map keeps about half of its places empty.
type ByNameAndFolder = BTreeMap<(String, String), Box<Student>>;

/// The students, by their names and the folders that they are in.
fn group(located: &[Located<'_>], wanted: Wanted<'_>) -> ByNameAndFolder {
    let canvas = layout::canvas_owners(located, wanted);
    let mut students = ByNameAndFolder::new();
    for it in located {
        let owner = match (names::moodle(it.name()), canvas.get(it.name())) {
            (Some(owner), _) => owner,
            (None, Some(owner)) if !it.is_folder() => owner.clone(),
            (None, _) => names::plain(it.name(), it.is_folder()),
        };
        let Owner { name, label, id, file, upload, late } = owner;
        let folder = it.entry.parts[..it.depth].join("/");
        let student = students.entry((name.clone(), folder));
        let student =
            student.or_insert(Box::new(Student { name, label, id, ..Student::default() }));
        student.late |= late;
        if student.files.iter().all(|earlier| upload.is_some() && earlier.upload < upload) {
            student.saved_as = it.name().into();
        }

        let mut parts = it.entry.parts[it.depth + 1..].to_vec();
        if !file.is_empty() {
            parts.insert(0, file);
        }
        let entry = Entry { parts, content: it.entry.content.clone() };
        // Most have one or two, and a class may have thousands.
        student.files.reserve_exact(1);
        student.files.push(HandedIn { entry, upload });
    }
    students
}

/// Namesakes in different folders get the folder in their names. Names that would share a page
/// each get a page of their own, so that a late student never takes over another's.
fn name_apart(by_name_and_folder: ByNameAndFolder) -> Vec<Student> {
    let namesakes = repeated(by_name_and_folder.keys().map(|(name, _)| name.clone()));
    let mut students = Vec::with_capacity(by_name_and_folder.len());
    for ((name, folder), mut student) in by_name_and_folder {
        if namesakes.contains(&name) && !folder.is_empty() {
            student.name = format!("{folder}/{name}");
        }
        let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        student.slug = student.name.chars().map(safe).take(MAX_SLUG_CHARS).collect();
        students.push(*student);
    }
    let shared = repeated(students.iter().map(|student| student.slug.to_lowercase()));
    for student in &mut students {
        if shared.contains(&student.slug.to_lowercase()) {
            student.slug += &format!(".{:.12}", digest(student.name.as_bytes()));
        }
    }
    students
}

fn repeated(names: impl Iterator<Item = String>) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    names.filter(|name| !seen.insert(name.clone())).collect()
}

fn describe_layout(students: &[Student], depth: Option<usize>, wrappers: &Wrappers) -> String {
    let mut line = String::from("layout: ");
    line += match students.iter().find_map(|student| student.id.as_ref()) {
        Some(Id::Canvas(_) | Id::CanvasAnonymous) => "a Canvas download",
        Some(Id::Moodle(_) | Id::MoodleDefaultGroup) => "a Moodle download",
        None => "a file or folder for each student",
    };
    if !wrappers.folders.is_empty() {
        line += &format!(" in {}/", one_line(&wrappers.folders.join("/")));
    }
    let depth = depth.unwrap_or(wrappers.folders.len());
    line += &format!(" (--depth {depth})");

    let doubtful = students.iter().filter(|student| student.several != Several::Unlikely);
    let doubtful: Vec<_> = doubtful.map(|student| student.name.clone()).collect();
    if let Some(other) = wrappers.other_depth {
        line += &format!("; if the one folder holds the whole class, use --depth {other}");
    } else if !doubtful.is_empty() {
        let names = some_of(&doubtful);
        line += &format!("; if there are several students in {names}, use --depth {}", depth + 1);
    }
    line
}

fn describe_ignored(ignored: IgnoredPaths) -> Vec<String> {
    let describe = |(why, paths): (Ignored, Vec<String>)| {
        let why = match why {
            Ignored::ToolFolder => "a tool's folder",
            Ignored::Hidden => "a hidden file",
            Ignored::EmptyFolder => "an empty folder above the students",
        };
        one_line(&format!("ignored as {why}: {}", paths.join(", ")))
    };
    ignored.into_iter().map(describe).collect()
}

#[cfg(test)]
mod tests;
