//! Works out how far down in a download the students are. It is a judgement from names, so it
//! also says where it is unsure.

use super::names::{self, Owner};
use crate::submission::{
    files::{
        Entry, HandedIn, Wanted, holds_work,
        names::{before_renaming, is_archive},
    },
    language,
};
use std::collections::{BTreeMap, BTreeSet};

/// An entry, and the depth of the part of its path that names its student.
#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    pub entry: &'a Entry,
    pub depth: usize,
}

impl<'a> Located<'a> {
    pub fn name(self) -> &'a str {
        &self.entry.parts[self.depth]
    }

    pub fn is_folder(self) -> bool {
        self.entry.is_folder_at(self.depth)
    }
}

#[derive(Default)]
pub(super) struct Wrappers {
    /// The folders that stand between the top and the students.
    pub folders: Vec<String>,
    /// If a lone folder was taken for one student's: the depth at which a class would be.
    pub other_depth: Option<usize>,
}

/// The entries at one depth, by the names that they have there.
struct Level<'a> {
    located: Vec<Located<'a>>,
    names: BTreeSet<&'a str>,
    folders: BTreeSet<&'a str>,
}

impl<'a> Level<'a> {
    fn of(entries: impl IntoIterator<Item = &'a Entry>, depth: usize) -> Level<'a> {
        let deep_enough = entries.into_iter().filter(|entry| entry.parts.len() > depth);
        let located: Vec<_> = deep_enough.map(|entry| Located { entry, depth }).collect();
        Level {
            names: located.iter().map(|it| it.name()).collect(),
            folders: located.iter().filter(|it| it.is_folder()).map(|it| it.name()).collect(),
            located,
        }
    }

    fn is_named_by_an_lms(&self, wanted: Wanted<'_>) -> bool {
        self.names.iter().any(|name| names::moodle(name).is_some())
            || !canvas_owners(&self.located, wanted).is_empty()
    }

    fn has_loose_work(&self, wanted: Wanted<'_>) -> bool {
        self.located.iter().any(|it| !it.is_folder() && holds_work(it.entry, wanted))
    }

    /// The names of the files that are work, and of the folders that hold some.
    fn works(&self, wanted: Wanted<'_>) -> BTreeSet<&'a str> {
        let works = self.located.iter().filter(|it| holds_work(it.entry, wanted));
        works.map(|it| it.name()).collect()
    }
}

/// How many of these names could be students'.
fn people(names: &BTreeSet<&str>) -> usize {
    names.iter().filter(|name| !names::is_part_of_a_project(name)).count()
}

pub(super) fn wrappers(entries: Vec<&Entry>, is_zipped: bool, wanted: Wanted<'_>) -> Wrappers {
    let mut folders: Vec<String> = Vec::new();
    let mut level = Level::of(entries, 0);
    let mut has_strays = false;
    loop {
        if level.is_named_by_an_lms(wanted) {
            return Wrappers { folders, other_depth: None };
        }
        let Some(&only) = level.folders.first() else { break };
        if level.folders.len() > 1 || level.has_loose_work(wanted) {
            break;
        }
        has_strays |= level.names.len() > 1;
        folders.push(only.into());
        let inside = level.located.iter().filter(|it| it.name() == only);
        level = Level::of(inside.map(|it| it.entry), folders.len());
    }

    // Zipping a folder wraps it. It takes more to be sure of a folder that was named by hand, or
    // that is beside stray files, which may be students too.
    if folders.is_empty() || is_a_class(&level, is_zipped && !has_strays, has_strays, wanted) {
        Wrappers { folders, other_depth: None }
    } else if level.names.len() > 1 {
        Wrappers { folders: Vec::new(), other_depth: Some(folders.len()) }
    } else {
        Wrappers::default()
    }
}

/// Whether these are the students, rather than the files of a class of one.
fn is_a_class(
    level: &Level<'_>,
    expects_wrapper: bool,
    has_strays: bool,
    wanted: Wanted<'_>,
) -> bool {
    let works = level.works(wanted);
    if people(&works) < works.len().min(2) {
        return false;
    }
    if expects_wrapper {
        return people(&level.names) >= 2;
    }
    let folders = people(&level.folders);
    if people(&works) >= 2 && (people(&level.names) >= 3 || folders >= 2) {
        return true;
    }
    let enough_folders = if has_strays { 3 } else { 2 };
    folders >= enough_folders && !level.has_loose_work(wanted)
}

/// The owner of each of these files that Canvas named; or none, if this is no Canvas download.
pub(super) fn canvas_owners<'a>(
    located: &[Located<'a>],
    wanted: Wanted<'_>,
) -> BTreeMap<&'a str, Owner> {
    let files: Vec<_> = located.iter().filter(|it| !it.is_folder()).collect();
    let owners = names::canvas(&files.iter().map(|file| file.name()).collect::<Vec<_>>());
    let students = BTreeSet::from_iter(owners.values().map(|owner| &owner.name));
    if students.len() != 1 {
        return owners;
    }
    // `lab_3_5001_ann.h` and `lab_3_5002_bo.h` are two people's work, not that of student 3.
    let mut works = BTreeSet::new();
    for file in files {
        if let Some(owner) = owners.get(file.name())
            && holds_work(file.entry, wanted)
        {
            works.insert(before_renaming(&owner.file));
        }
    }
    if works.len() > 1 { BTreeMap::new() } else { owners }
}

/// How much a folder that was taken for one student's looks like that of several.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Several {
    #[default]
    Unlikely,
    /// It holds nothing but folders or archives, with names that could be people's.
    Possible,
    Likely,
}

pub(super) fn holds_several(name: &str, files: &[HandedIn], wanted: Wanted<'_>) -> Several {
    let level = Level::of(files.iter().map(|file| &file.entry), 0);
    if names::is_part_of_a_class(name) || level.is_named_by_an_lms(wanted) {
        return Several::Likely;
    }
    if people(&level.names) < 2 {
        return Several::Unlikely;
    }
    let mut works = level.works(wanted);
    // An archive may hold anything, so it takes real work to make a second student likely.
    works.retain(|name| !is_archive(name.as_ref()));
    if people(&works) >= 2 {
        return Several::Likely;
    }
    let is_loose_source =
        |it: &Located<'_>| !it.is_folder() && language::is_source(it.name().as_ref());
    if level.located.iter().any(is_loose_source) || people(&works) < works.len() {
        Several::Unlikely
    } else {
        Several::Possible
    }
}
