//! Who is in a download, and which files are whose.

use super::names::{self, Id, Owner};
use crate::{
    Error,
    spec::Profile,
    submission::files::{
        self, Content, Download, Entry, HandedIn, digest,
        names::{before_renaming, is_hidden},
    },
    text::{FileError, one_line},
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(super) struct Student {
    pub name: String,
    pub id: Option<Id>,
    /// A name for their feedback page that is safe and unique on any file system.
    pub slug: String,
    pub files: Vec<HandedIn>,
}

/// The students, and how they were told apart, for the instructor to check. They stand `depth`
/// folders down, or else below any wrapping folders. Every file belongs to one of them, so that
/// nothing is dropped unseen.
pub(super) fn read(
    download: &Download,
    profile: Profile,
    depth: Option<usize>,
) -> Result<(Vec<Student>, String), Error> {
    let survey = Survey { download, profile };
    let (wrappers, doubt) = if depth.is_none() { survey.wrappers() } else { (Vec::new(), 0) };
    let located = visible(download).filter_map(|entry| {
        let wrapped = || entry.parts.iter().zip(&wrappers).take_while(|(a, b)| a == *b).count();
        let (depth, last) = (depth.unwrap_or_else(wrapped), entry.parts.len() - 1);
        (depth <= last || !entry.is_folder_at(last)).then_some((entry, depth.min(last)))
    });
    let located: Vec<_> = located.collect();
    let canvas = survey.canvas_owners(&located);

    let mut students = BTreeMap::<_, Student>::new();
    for (entry, depth) in located {
        let (top, is_folder) = (entry.parts[depth].as_str(), entry.is_folder_at(depth));
        let Owner { name, id, file, upload } = names::moodle(top)
            .or_else(|| canvas.get(top).filter(|_| !is_folder).cloned())
            .unwrap_or_else(|| names::plain(top, is_folder));
        let own_name = Some(file).filter(|file| !file.is_empty());
        let parts = own_name.into_iter().chain(entry.parts[depth + 1..].iter().cloned()).collect();
        let student = students.entry((name.clone(), entry.parts[..depth].join("/")));
        let student = student.or_insert(Student { name, id, ..Student::default() });
        let entry = Entry { parts, content: entry.content.clone() };
        student.files.push(HandedIn { entry, upload });
    }
    if students.is_empty() {
        return Err(FileError::new(&download.path, "there are no submissions in it").into());
    }
    let students = named_apart(students);
    let layout = describe(&students, depth.unwrap_or(wrappers.len()), &wrappers, doubt);
    Ok((students, layout))
}

/// Namesakes in different folders get the folder in their names. Names that would share a page
/// each get a page of their own, so that a late student never takes over another's.
fn named_apart(students: BTreeMap<(String, String), Student>) -> Vec<Student> {
    let namesakes = repeated(students.keys().map(|(name, _)| name.clone()));
    let named = students.into_iter().map(|((name, folder), mut student)| {
        if namesakes.contains(&name) && !folder.is_empty() {
            student.name = format!("{folder}/{name}");
        }
        let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        student.slug = student.name.chars().map(safe).take(50).collect();
        student
    });
    let mut students: Vec<_> = named.collect();
    let shared = repeated(students.iter().map(|student| student.slug.to_lowercase()));
    for student in students.iter_mut().filter(|s| shared.contains(&s.slug.to_lowercase())) {
        student.slug += &format!(".{:.12}", digest(student.name.as_bytes()));
    }
    students
}

fn repeated(names: impl Iterator<Item = String>) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    names.filter(|name| !seen.insert(name.clone())).collect()
}

fn describe(students: &[Student], depth: usize, wrappers: &[&String], doubt: usize) -> String {
    let kind = match students.iter().find_map(|student| student.id.as_ref()) {
        Some(Id::Canvas(_)) => "a Canvas download",
        Some(Id::Moodle(_)) => "a Moodle download",
        None => "a file or folder for each student",
    };
    let folder: String = wrappers.iter().map(|name| format!("{name}/")).collect();
    let place = if folder.is_empty() { folder } else { format!(" in {}", one_line(&folder)) };
    let advice = match doubt {
        0 => String::new(),
        _ => format!("; if the one folder holds the whole class, use --depth {doubt}"),
    };
    format!("layout: {kind}{place} (--depth {depth}){advice}")
}

struct Survey<'a> {
    download: &'a Download,
    profile: Profile,
}

impl<'a> Survey<'a> {
    /// The folders that stand between the top and the students. If a lone folder is taken for one
    /// student's, there are none, and the number is the depth at which a class would have been.
    fn wrappers(&self) -> (Vec<&'a String>, usize) {
        let (mut chain, mut inside) = (Vec::new(), Vec::from_iter(visible(self.download)));
        let mut has_strays = false;
        loop {
            let depth = chain.len();
            inside.retain(|entry| entry.parts.len() > depth);
            let (all, folders) = (
                names_at(depth, &inside, |_| true),
                names_at(depth, &inside, |entry| entry.is_folder_at(depth)),
            );
            let located: Vec<_> = inside.iter().map(|&entry| (entry, depth)).collect();
            if all.iter().any(|name| names::moodle(name).is_some())
                || !self.canvas_owners(&located).is_empty()
            {
                return (chain, 0);
            }
            let loose_work = inside.iter().any(|e| !e.is_folder_at(depth) && self.holds_work(e));
            if let (Some(&only), 1, false) = (folders.first(), folders.len(), loose_work) {
                has_strays |= all.len() > 1;
                inside.retain(|entry| entry.parts[depth] == *only);
                chain.push(only);
                continue;
            } else if depth == 0 {
                return (chain, 0);
            }

            // These are either the students, or the files of a class of one. Zipping a folder
            // wraps it. It takes more to be sure in a folder that was named by hand, or beside
            // stray files, which may be students too.
            let count = |set: &BTreeSet<_>| {
                set.iter().filter(|name: &&&String| !names::is_part_of_a_project(name)).count()
            };
            let works = names_at(depth, &inside, |entry| self.holds_work(entry));
            let (people, folders, named_works) = (count(&all), count(&folders), count(&works));
            let is_class = if named_works < works.len().min(2) {
                false
            } else if self.download.is_archive && !has_strays {
                people >= 2
            } else {
                (named_works >= 2 && (people >= 3 || folders >= 2))
                    || (!loose_work && folders >= 2 + usize::from(has_strays))
            };
            return if is_class {
                (chain, 0)
            } else {
                (Vec::new(), if all.len() > 1 { depth } else { 0 })
            };
        }
    }

    /// The owner of each of these files that Canvas named; or none, if this is no Canvas download.
    fn canvas_owners(&self, located: &[(&'a Entry, usize)]) -> BTreeMap<&'a str, Owner> {
        let files = || located.iter().filter(|(entry, depth)| !entry.is_folder_at(*depth));
        let names: Vec<_> = files().map(|(entry, depth)| entry.parts[*depth].as_str()).collect();
        let owners = names::canvas(&names);
        // `lab_3_5001_ann.h` and `lab_3_5002_bo.h` are two people's work, not that of student 3.
        let works = files().filter_map(|(entry, depth)| {
            owners.get(entry.parts[*depth].as_str()).filter(|_| self.holds_work(entry))
        });
        let is_one_student = BTreeSet::from_iter(owners.values().map(|o| &o.name)).len() == 1;
        let originals = works.map(|owner| before_renaming(&owner.file));
        if is_one_student && BTreeSet::from_iter(originals).len() > 1 {
            return BTreeMap::new();
        }
        owners
    }

    fn holds_work(&self, entry: &Entry) -> bool {
        files::holds_work(entry, self.profile)
    }
}

fn visible(download: &Download) -> impl Iterator<Item = &Entry> {
    download.entries.iter().filter(|entry| {
        !matches!(entry.content, Content::ToolFolder)
            && !entry.parts.iter().any(|name| is_hidden(name))
    })
}

/// The names at this depth of the entries that `keep` accepts.
fn names_at<'a>(
    depth: usize,
    entries: &[&'a Entry],
    keep: impl Fn(&Entry) -> bool,
) -> BTreeSet<&'a String> {
    entries.iter().filter(|entry| keep(entry)).map(|entry| &entry.parts[depth]).collect()
}
