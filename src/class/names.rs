//! Whose work a file or folder is, going by its name.

use regex_lite::Regex;
use std::{collections::BTreeSet, sync::LazyLock};

/// A student's id in a learning management system.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Id {
    Canvas(String),
    /// The participant id of the grading worksheet, not the user id.
    Moodle(String),
}

#[derive(Debug, PartialEq)]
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

/// `<name>_[LATE_]<user id>_<attachment id>_<file>`, `[LATE_]anon_<id>_<attachment id>_<file>`,
/// or `<name>_[LATE_]<user id>_text.html` for something typed in.
pub(super) fn canvas(name: &str) -> Option<Owner> {
    let parts: Vec<&str> = name.strip_prefix("LATE_").unwrap_or(name).split('_').collect();
    let digits = |at: usize| {
        parts.get(at).filter(|part| part.parse::<u64>().is_ok()).map_or(0, |part| part.len())
    };
    let typed = matches!(parts.last(), Some(&("text.html" | "link.html")))
        && parts.len() > 2
        && digits(parts.len() - 2) > 0;
    let pairs =
        (1..parts.len().saturating_sub(2)).filter(|&at| digits(at) > 0 && digits(at + 1) > 0);
    // A name may end in digits and a file may start with them, but ids are the longer numbers.
    let likelihood = |&at: &usize| {
        (parts[at - 1] == "LATE", digits(at).min(digits(at + 1)).min(5), std::cmp::Reverse(at))
    };
    let at = match parts[0] {
        _ if typed => parts.len() - 2,
        "anon" if parts.len() > 3 && digits(2) > 0 && digits(1) == 0 && parts[1] != "LATE" => 1,
        _ => pairs.max_by_key(likelihood)?,
    };
    let student = parts[..at].strip_suffix(&["LATE"]).unwrap_or(&parts[..at]).join("_");
    Some(Owner {
        name: format!("{student}_{}", parts[at]),
        id: Some(Id::Canvas(parts[at].into())),
        file: parts[at + if typed { 1 } else { 2 }..].join("_"),
        upload: parts[at + 1].parse().ok(),
    })
}

/// Whether these are the files of a Canvas download. Two numbers in some names are not enough:
/// `exam_2024_1001_game.h` and `exam_2024_1002_game.h` would be one student's, but Canvas never
/// gives a student two files of one name.
pub(super) fn are_from_canvas(files: &[&str]) -> bool {
    let distinct: BTreeSet<_> = files
        .iter()
        .filter_map(|name| canvas(name))
        .map(|owner| (owner.name, owner.file))
        .collect();
    let others = files.iter().filter(|name| canvas(name).is_none()).count();
    distinct.len() >= others && 2 * distinct.len() > files.len() - others
}

/// Whether a folder of this name is a part of one project, and not a student.
pub(super) fn is_project_folder(name: &str) -> bool {
    let usual =
        ["bin", "build", "doc", "docs", "include", "lib", "old", "source", "src", "test", "tests"];
    usual.iter().any(|usual| name.eq_ignore_ascii_case(usual))
}

/// A folder is named after its student, and so is a file, apart from its extension.
pub(super) fn plain(name: &str, is_folder: bool) -> Owner {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let (name, file) = if is_folder { (name, "") } else { (stem, name) };
    Owner { name: name.into(), id: None, file: file.into(), upload: None }
}

/// `game.h` for `game-1.h`, as Canvas names a resubmission, or `game (1).h`, as a browser does.
pub(super) fn before_renaming(file: &str) -> String {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(.+?)(-\d{1,2}| ?\(\d{1,2}\))+(\.[^.]+)$"));
    PATTERN.replace(file, "$1$3").into()
}

/// What archivers, file managers and tools leave behind.
pub(super) fn is_junk(name: &str) -> bool {
    name.starts_with('.')
        || matches!(name, "__MACOSX" | "__pycache__" | "Thumbs.db" | "desktop.ini")
}

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are constants, and tested")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_names_give_the_student_and_the_original_file() {
        for (saved, student, file) in [
            ("doejane_1234_567890_game.h", "doejane_1234", "game.h"),
            ("doejane_LATE_1234_567890_my_game-1.h", "doejane_1234", "my_game-1.h"),
            ("o_brien_2_41234_567890_game.h", "o_brien_2_41234", "game.h"),
            ("müllerjörg2_41234_567890_2048_game.h", "müllerjörg2_41234", "2048_game.h"),
            ("class_2024_41234_567890_1_2_game.h", "class_2024_41234", "1_2_game.h"),
            ("a_1_2_game.h", "a_1", "game.h"),
            ("LATE_anon_Xy3k9_567890_game.h", "anon_Xy3k9", "game.h"),
            ("anon_77_567890_game.h", "anon_77", "game.h"),
            ("doejane_LATE_1234_text.html", "doejane_1234", "text.html"),
        ] {
            let owner = canvas(saved).unwrap();
            assert_eq!((owner.name.as_str(), owner.file.as_str()), (student, file));
        }
        assert_eq!(canvas("z5123456_game.h"), None);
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
    fn a_resubmission_gets_its_name_back() {
        let names = ["game-1.h", "game (2).h", "game-1-1.h", "game-2048.h", "game.h"];
        assert_eq!(
            names.map(before_renaming),
            ["game.h", "game.h", "game.h", "game-2048.h", "game.h"]
        );
    }
}
