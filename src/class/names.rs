//! Whose work a file or folder is, going by its name.

use crate::text::pattern;
use regex_lite::Regex;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

/// A student's id in a learning management system.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Id {
    Canvas(String),
    /// The participant id of the grading worksheet, not the user id.
    Moodle(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Owner {
    pub name: String,
    pub id: Option<Id>,
    /// The name that the student gave the file. It is empty for a student's folder.
    pub file: String,
    /// Canvas numbers uploads in the order in which they came.
    pub upload: Option<u64>,
}

/// `<Full name>_<participant id>_assignsubmission_file[_[<file>]]`
pub(super) fn moodle(name: &str) -> Option<Owner> {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(.+?_(\d+))_assignsubmission_[a-z]+_?(.*)$"));
    let (_, [name, id, file]) = PATTERN.captures(name)?.extract();
    Some(Owner {
        name: name.into(),
        id: Some(Id::Moodle(id.into())),
        file: file.into(),
        upload: None,
    })
}

/// The owner of each file that Canvas named; or none, if these are not the files of a download.
pub(super) fn canvas<'a>(files: &[&'a str]) -> BTreeMap<&'a str, Owner> {
    let readings: Vec<_> = files.iter().map(|&name| (name, canvas_readings(name))).collect();
    // A student's name may end in digits, and a file's may start with them. But uploads of one
    // assignment have numbers close together, and most names can be read in one way only.
    let sure = readings.iter().filter(|(_, ways)| ways.len() == 1);
    let mut uploads: Vec<_> = sure.filter_map(|(_, ways)| ways[0].upload).collect();
    uploads.sort_unstable();
    let doubt = |owner: &Owner| match (uploads.get(uploads.len() / 2), &owner.id) {
        (Some(&usual), _) => owner.upload.unwrap_or(0).abs_diff(usual),
        (None, id) => u64::from(!matches!(id, Some(Id::Canvas(id)) if id.len() > 2)),
    };
    let likeliest = |(name, ways): (_, Vec<_>)| Some((name, ways.into_iter().min_by_key(doubt)?));
    let owners: BTreeMap<_, _> = readings.into_iter().filter_map(likeliest).collect();

    // Two numbers in some names are not enough: `exam_2024_1001_game.h` and `exam_2024_1002_game.h`
    // would be one student's, but Canvas never gives a student two files of one name.
    let distinct = BTreeSet::from_iter(owners.values().map(|o| (&o.name, &o.file))).len();
    let is_download = distinct >= files.len() - owners.len() && 2 * distinct > owners.len();
    if is_download { owners } else { BTreeMap::new() }
}

/// Each way to read `<name>_[LATE_]<user id>_<attachment id>_<file>`,
/// `[LATE_]anon_<id>_<attachment id>_<file>`, or `<name>_[LATE_]<user id>_text.html`.
fn canvas_readings(name: &str) -> Vec<Owner> {
    let parts: Vec<&str> = name.strip_prefix("LATE_").unwrap_or(name).split('_').collect();
    let is_number = |at: usize| parts.get(at).is_some_and(|part| part.parse::<u64>().is_ok());
    let typed = matches!(parts.last(), Some(&("text.html" | "link.html")))
        && parts.len() > 2
        && is_number(parts.len() - 2);
    let pairs = (1..parts.len().saturating_sub(2)).filter(|&at| is_number(at) && is_number(at + 1));
    let places: Vec<_> = match (parts[0], pairs.clone().find(|&at| parts[at - 1] == "LATE")) {
        _ if typed => vec![parts.len() - 2],
        (_, Some(after_late)) => vec![after_late],
        ("anon", _) if parts.len() > 3 && is_number(2) => vec![1],
        _ => pairs.collect(),
    };
    let owner = |at: usize| {
        let student = parts[..at].strip_suffix(&["LATE"]).unwrap_or(&parts[..at]).join("_");
        Owner {
            name: format!("{student}_{}", parts[at]),
            id: Some(Id::Canvas(parts[at].into())),
            file: parts[at + if typed { 1 } else { 2 }..].join("_"),
            upload: parts[at + 1].parse().ok(),
        }
    };
    places.into_iter().map(owner).collect()
}

/// Whether a file or folder of this name is a part of one project, and not a student.
pub(super) fn is_part_of_a_project(name: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)^(bin|build|docs?|include|lib|old|final|backup|source|src|tests?|utils?|helpers?|main",
            r"|readme|makefile|cmakelists|report|game|engine|move|move_0x800|solution|2048|[qv]\d)(\.|$)",
        ))
    });
    PATTERN.is_match(name)
}

/// A folder is named after its student, and so is a file, apart from its extension.
pub(super) fn plain(name: &str, is_folder: bool) -> Owner {
    let stem = crate::submission::files::names::stem(name);
    let (name, file) = if is_folder { (name, "") } else { (stem, name) };
    Owner { name: name.into(), id: None, file: file.into(), upload: None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_read(saved: &str, beside: &[&str], student: &str, file: &str) {
        let owner = &canvas(&[beside, &[saved]].concat())[saved];
        assert_eq!((owner.name.as_str(), owner.file.as_str()), (student, file));
    }

    #[test]
    fn canvas_names_give_the_student_and_the_original_file() {
        for (saved, student, file) in [
            ("doejane_1234_567890_game.h", "doejane_1234", "game.h"),
            ("doejane_LATE_1234_567890_my_game-1.h", "doejane_1234", "my_game-1.h"),
            ("o_brien_2_41234_567890_game.h", "o_brien_2_41234", "game.h"),
            ("müllerjörg2_41234_567890_2048_game.h", "müllerjörg2_41234", "2048_game.h"),
            ("doejane_101_567890_2048_game.h", "doejane_101", "2048_game.h"),
            ("poe_4103_567890_5123456_game.h", "poe_4103", "5123456_game.h"),
            ("a_1_2_game.h", "a_1", "game.h"),
            ("LATE_anon_Xy3k9_567890_game.h", "anon_Xy3k9", "game.h"),
            ("anon_77_567890_2048_game.h", "anon_77", "2048_game.h"),
            ("doejane_LATE_1234_text.html", "doejane_1234", "text.html"),
        ] {
            assert_read(saved, &[], student, file);
            assert_read(saved, &["roe_7_567001_game.h"], student, file);
        }
        assert!(canvas(&["z5123456_game.h"]).is_empty());
    }

    #[test]
    fn the_other_uploads_show_which_numbers_are_the_ids() {
        let others = ["roe_7_567001_game.h"];
        assert_read("class_2024_41234_567890_1_2_a.h", &others, "class_2024_41234", "1_2_a.h");
        assert_read("doe_8_567890_2048_game.h", &others, "doe_8", "2048_game.h");
    }

    #[test]
    fn moodle_names_give_the_participant() {
        for (saved, file) in
            [("file", ""), ("file_", ""), ("file_my_game.h", "my_game.h"), ("onlinetext_", "")]
        {
            let owner = moodle(&format!("Zoë de_Vries 2_88_assignsubmission_{saved}")).unwrap();
            assert_eq!((owner.id, owner.file.as_str()), (Some(Id::Moodle("88".into())), file));
        }
    }
}
