//! Whose work a file or folder is, going by its name.

use crate::{submission::files::names::stem, text::pattern};
use regex_lite::Regex;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// How a learning management system identifies a submission.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Id {
    /// The user id. A group's file has that of one member.
    Canvas(String),
    /// Under anonymous grading. It is in no export.
    CanvasAnonymous,
    /// The participant id of the grading worksheet, not the user id; or else a team's group id.
    Moodle(String),
    /// The team of those who are in no group.
    MoodleDefaultGroup,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Owner {
    /// The label and the id: the name of the row.
    pub name: String,
    /// What the student or the team is called.
    pub label: String,
    pub id: Option<Id>,
    /// The name that the student gave the file. It is empty for a student's folder.
    pub file: String,
    /// Canvas numbers uploads in the order in which they came.
    pub upload: Option<u64>,
    pub late: bool,
}

/// A folder is named after its student, and so is a file, apart from its extension.
pub(super) fn plain(name: &str, is_folder: bool) -> Owner {
    let student = if is_folder { name } else { stem(name) };
    let file = if is_folder { "" } else { name };
    Owner { name: student.into(), label: student.into(), file: file.into(), ..Owner::default() }
}

/// `<Full name or group>_<id>_assignsubmission_file[_[<file>]]`. The default group has no id.
pub(super) fn moodle(saved: &str) -> Option<Owner> {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(.+?)(_\d*|)_assignsubmission_[a-z]+_?(.*)$"));
    let (_, [label, id, file]) = PATTERN.captures(saved)?.extract();
    let (name, id) = match id.trim_start_matches('_') {
        "" => (label.into(), Id::MoodleDefaultGroup),
        id => (format!("{label}_{id}"), Id::Moodle(id.into())),
    };
    Some(Owner { name, label: label.into(), id: Some(id), file: file.into(), ..Owner::default() })
}

/// The owner of each file that Canvas named; or none, if these are not the files of a download.
pub(super) fn canvas<'a>(files: &[&'a str]) -> BTreeMap<&'a str, Owner> {
    let readings: Vec<_> = files.iter().map(|&name| (name, canvas_readings(name))).collect();
    // A student's name may end in digits, and a file's may start with them. But uploads of one
    // assignment have numbers close together, and most names can be read in one way only.
    let certain = readings.iter().filter(|(_, ways)| ways.len() == 1);
    let mut uploads: Vec<_> = certain.filter_map(|(_, ways)| ways[0].upload).collect();
    uploads.sort_unstable();
    let median_upload = uploads.get(uploads.len() / 2);

    let mut owners = BTreeMap::new();
    for (name, ways) in readings {
        let likeliest = match median_upload {
            Some(&median) => ways.iter().min_by_key(|way| way.upload.unwrap_or(0).abs_diff(median)),
            None => ways.iter().find(|way| has_long_id(way)).or(ways.first()),
        };
        if let Some(owner) = likeliest {
            owners.insert(name, owner.clone());
        }
    }

    // Two numbers in some names are not enough: `exam_2024_1001_game.h` and `exam_2024_1002_game.h`
    // would be one student's, but Canvas never gives a student two files of one name.
    let distinct = BTreeSet::from_iter(owners.values().map(|it| (&it.name, &it.file))).len();
    let others = files.len() - owners.len();
    let is_download = distinct >= others && 2 * distinct > owners.len();
    if is_download { owners } else { BTreeMap::new() }
}

/// One or two digits are more often the end of a name than a user id.
fn has_long_id(owner: &Owner) -> bool {
    matches!(&owner.id, Some(Id::Canvas(id)) if id.len() > 2)
}

/// Each way to read `<name>_[LATE_]<user id>_<attachment id>_<file>`,
/// `[LATE_]anon_<id>_<attachment id>_<file>`, or `<name>_[LATE_]<user id>_text.html`.
fn canvas_readings(saved: &str) -> Vec<Owner> {
    let rest = saved.strip_prefix("LATE_").unwrap_or(saved);
    let parts: Vec<&str> = rest.split('_').collect();
    let number_at = |at: usize| parts.get(at).and_then(|part| part.parse::<u64>().ok());
    let with_id_at = |at: usize| {
        let upload = number_at(at + 1);
        let file_at = if upload.is_some() { at + 2 } else { at + 1 };
        let label = parts[..at].strip_suffix(&["LATE"]).unwrap_or(&parts[..at]).join("_");
        let id = if label == "anon" { Id::CanvasAnonymous } else { Id::Canvas(parts[at].into()) };
        Owner {
            name: format!("{label}_{}", parts[at]),
            label,
            id: Some(id),
            file: parts[file_at..].join("_"),
            upload,
            late: rest != saved || parts[at - 1] == "LATE",
        }
    };

    let last = parts.len() - 1;
    let is_typed_in = matches!(parts[last], "text.html" | "link.html");
    if is_typed_in && last > 1 && number_at(last - 1).is_some() {
        return vec![with_id_at(last - 1)];
    }
    let starts_two_numbers = |&at: &usize| number_at(at).is_some() && number_at(at + 1).is_some();
    let places: Vec<_> = (1..last.saturating_sub(1)).filter(starts_two_numbers).collect();
    if let Some(&at) = places.iter().find(|&&at| parts[at - 1] == "LATE") {
        return vec![with_id_at(at)];
    }
    if parts[0] == "anon" && last > 2 && number_at(2).is_some() {
        return vec![with_id_at(1)];
    }
    places.into_iter().map(with_id_at).collect()
}

/// Whether a file or folder of this name is a part of one project, and not a student.
pub(super) fn is_part_of_a_project(name: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)^(bin|build|docs?|include|lib|old|final|backup|source|src|tests?|utils?|helpers?|main",
            r"|node_modules|readme|makefile|cmakelists|report|game|engine|move|move_0x800|solution|2048",
            r"|[qv]\d)(\.|$)",
        ))
    });
    PATTERN.is_match(name)
}

/// Whether this is the name of a part of a class, such as `Section 1`.
pub(super) fn is_part_of_a_class(name: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)^(section|sec|class|lab|tutorial|period|cohort)([-_ ]\w{1,3}|\d+)$")
    });
    PATTERN.is_match(name)
}

/// The words of a name, in lower case and without accents.
pub(super) fn words(name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_read(saved: &str, beside: &[&str], student: &str, file: &str) {
        let owner = &canvas(&[beside, &[saved]].concat())[saved];
        assert_eq!((owner.name.as_str(), owner.file.as_str()), (student, file));
        assert_eq!(owner.late, saved.contains("LATE_"));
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

    #[test]
    fn moodles_default_group_has_no_id() {
        for saved in ["Default group_assignsubmission_file", "Default group__assignsubmission_file"]
        {
            let owner = moodle(saved).unwrap();
            assert_eq!(
                (owner.name.as_str(), owner.id),
                ("Default group", Some(Id::MoodleDefaultGroup))
            );
        }
    }
}
