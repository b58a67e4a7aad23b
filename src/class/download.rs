//! A class's folder or zip, and the students in it. It is only ever read.

use super::{
    names::{self, Id, Owner},
    pick, store,
    unpack::{self, Limits},
};
use crate::{
    Error,
    spec::{FileError, Profile, text},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};
use zip::ZipArchive;

const LIMITS: Limits = Limits { files: 200_000, bytes: 16 << 30 };

#[derive(Clone)]
pub(super) struct Entry {
    pub parts: Vec<String>,
    pub content: Content,
}

impl Entry {
    /// Whether the part of its path at this depth names a folder.
    fn is_folder_at(&self, depth: usize) -> bool {
        self.parts.len() > depth + 1 || matches!(self.content, Content::Folder)
    }
}

#[derive(Clone)]
pub(super) enum Content {
    Folder,
    File(PathBuf),
    /// Its index in the archive.
    Zipped(usize),
    /// A link, a device or a folder that cannot be read, and which of those.
    Unusable(String),
}

pub(super) struct Student {
    pub name: String,
    pub id: Option<Id>,
    /// A name for their feedback page that is safe and unique on any file system.
    pub slug: String,
    /// Each entry has the path that the student gave it, and Canvas's number for the upload.
    pub entries: Vec<(Entry, Option<u64>)>,
}

pub(super) struct Download {
    path: PathBuf,
    entries: Vec<Entry>,
    archive: Option<Mutex<ZipArchive<File>>>,
}

impl Download {
    pub fn open(path: &Path) -> Result<Download, FileError> {
        let mut download = Download { path: path.into(), entries: Vec::new(), archive: None };
        if path.is_dir() {
            walk(path, &[], &mut download.entries).map_err(|error| FileError::new(path, error))?;
        } else {
            let file = File::open(path).map_err(|error| FileError::new(path, error))?;
            let (archive, entries) =
                unpack::open_archive(file, LIMITS).map_err(|cause| FileError::new(path, cause))?;
            (download.archive, download.entries) = (Some(Mutex::new(archive)), entries);
        }
        download.entries.sort_by(|a, b| a.parts.cmp(&b.parts));
        Ok(download)
    }

    /// Lends the bytes of a file to `use_them`.
    pub fn read<T>(
        &self,
        content: &Content,
        use_them: impl FnOnce(&mut dyn Read) -> T,
    ) -> io::Result<T> {
        match (content, &self.archive) {
            (Content::File(path), _) => Ok(use_them(&mut File::open(path)?)),
            (Content::Zipped(index), Some(archive)) => Ok(use_them(
                &mut archive.lock().unwrap_or_else(PoisonError::into_inner).by_index(*index)?,
            )),
            _ => Err(io::ErrorKind::InvalidInput.into()),
        }
    }

    pub fn as_one_student(&self) -> Student {
        let entries = self.entries.iter().map(|entry| (entry.clone(), None)).collect();
        Student { name: String::new(), id: None, slug: String::new(), entries }
    }

    /// Everything at the top level belongs to some student, so that nothing is dropped unseen.
    pub fn students(&self, profile: Profile) -> Result<Vec<Student>, Error> {
        let wrappers = self.wrappers(profile);
        let located = self.entries.iter().map(|entry| {
            (
                entry,
                entry
                    .parts
                    .iter()
                    .zip(&wrappers)
                    .take_while(|(part, wrapper)| part == *wrapper)
                    .count(),
            )
        });
        let located: Vec<_> = located.filter(|(entry, depth)| entry.parts.len() > *depth).collect();
        let files = located.iter().filter(|(entry, depth)| !entry.is_folder_at(*depth));
        let from_canvas = names::are_from_canvas(
            &files.map(|(entry, depth)| entry.parts[*depth].as_str()).collect::<Vec<_>>(),
        );

        let mut students = BTreeMap::<_, Student>::new();
        for (entry, depth) in located {
            let top = &entry.parts[depth];
            let canvas =
                || names::canvas(top).filter(|_| from_canvas && !entry.is_folder_at(depth));
            let Owner { name, id, file, upload } = names::moodle(top)
                .or_else(canvas)
                .unwrap_or_else(|| names::plain(top, entry.is_folder_at(depth)));
            let own_name = Some(file).filter(|file| !file.is_empty());
            let parts =
                own_name.into_iter().chain(entry.parts[depth + 1..].iter().cloned()).collect();
            let student = students.entry(name.clone()).or_insert(Student {
                name,
                id,
                slug: String::new(),
                entries: Vec::new(),
            });
            student.entries.push((Entry { parts, content: entry.content.clone() }, upload));
        }
        if students.is_empty() {
            return Err(FileError::new(&self.path, "there are no submissions in it").into());
        }
        let mut taken = BTreeSet::new();
        for student in students.values_mut() {
            let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
            student.slug = student.name.chars().map(safe).take(50).collect();
            if !taken.insert(student.slug.to_lowercase()) {
                student.slug += &format!(".{:.12}", store::digest(student.name.as_bytes()));
            }
        }
        Ok(students.into_values().collect())
    }

    /// The names of the folders that stand between the top and the students.
    fn wrappers(&self, profile: Profile) -> Vec<&String> {
        let (mut chain, mut inside): (Vec<&String>, Vec<&Entry>) =
            (Vec::new(), self.entries.iter().collect());
        let mut has_strays = false;
        loop {
            let depth = chain.len();
            inside.retain(|entry| entry.parts.len() > depth);
            let names = |keep: &dyn Fn(&Entry) -> bool| {
                inside
                    .iter()
                    .filter(|entry| keep(entry))
                    .map(|entry| &entry.parts[depth])
                    .collect::<BTreeSet<_>>()
            };
            let (all, folders) = (names(&|_| true), names(&|entry| entry.is_folder_at(depth)));
            let files: Vec<_> = all.difference(&folders).map(|name| name.as_str()).collect();
            if all.iter().any(|name| names::moodle(name).is_some())
                || names::are_from_canvas(&files)
            {
                return chain;
            }
            let loose_work = inside
                .iter()
                .any(|entry| !entry.is_folder_at(depth) && self.holds_work(entry, profile));
            if let (Some(&only), 1, false) = (folders.first(), folders.len(), loose_work) {
                has_strays |= all.len() > 1;
                inside.retain(|entry| entry.parts[depth] == *only);
                chain.push(only);
                continue;
            }
            // These are either the students, or the files of a class of one.
            let people = folders.iter().filter(|name| !names::is_project_folder(name)).count();
            let works = || names(&|entry| self.holds_work(entry, profile)).len();
            // Zipping a folder wraps it. It takes more to be sure in a folder that was named by
            // hand, or beside stray files, which may be students too.
            let enough = if (has_strays || self.archive.is_none()) && people < 2 { 3 } else { 2 };
            let is_class =
                depth == 0 || (people > 1 && !loose_work && !has_strays) || works() >= enough;
            return if is_class { chain } else { Vec::new() };
        }
    }

    fn holds_work(&self, entry: &Entry, profile: Profile) -> bool {
        let name = Path::new(entry.parts.last().map_or("", String::as_str));
        let source = || {
            self.read(&entry.content, |bytes| {
                text::read_from(bytes, name, unpack::LARGEST_SOURCE_MIB).ok()
            })
            .ok()
            .flatten()
        };
        unpack::is_zip(name)
            || (pick::is_source(name)
                && source()
                    .is_some_and(|bytes| pick::defines(name, &text::source(&bytes), profile)))
    }
}

/// Lists a folder without following links.
fn walk(folder: &Path, above: &[String], entries: &mut Vec<Entry>) -> io::Result<()> {
    for item in fs::read_dir(folder)? {
        let item = item?;
        let name = item.file_name().to_string_lossy().into_owned();
        if names::is_junk(&name) {
            continue;
        }
        let (parts, kind) = ([above, &[name]].concat(), item.file_type()?);
        let content = if kind.is_dir() {
            let listed = walk(&item.path(), &parts, entries);
            listed.map_or_else(
                |error| Content::Unusable(format!("cannot be read ({error})")),
                |()| Content::Folder,
            )
        } else if kind.is_file() {
            Content::File(item.path())
        } else {
            Content::Unusable("is a link or a special file, and is not followed".into())
        };
        entries.push(Entry { parts, content });
    }
    Ok(())
}
