//! Fills a sheet with given marks.

use crate::{
    candidate::Untried,
    class::{
        gradebook::{Columns, Gradebook},
        names,
        roster::Student,
        row::Row,
    },
    submission::files::{Unmarked, fixtures::folder},
};

pub const CANVAS: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (11),Exam (12),Current Score\r
    Points Possible,,,,,5.00,100.00,(read only)\r
\"Doé, Jane\",101,s1,jdoe,\"=A\",4.5,,90\r
\"Roe, Sam\",102,s2,sroe,A,3,\"12\",60\r
\"Poe, Al\",103,s3,apoe,A,1,55,20\r
";

/// Each submission's name in the download, and its mark.
pub type Class<'a> = [(&'a str, Option<f64>)];

pub const CANVAS_CLASS: &Class<'_> =
    &[("doe_101_900_game.h", Some(70.0)), ("roe_102_901_a.pdf", None), ("who_104_902_a.pdf", None)];
pub const ANN: &Class<'_> = &[("Ann Lee_7_assignsubmission_file", Some(70.0))];

pub struct Outcome {
    bytes: Vec<u8>,
    /// Or the error.
    pub notes: String,
}

impl Outcome {
    #[track_caller]
    pub fn is(&self, expected: impl AsRef<[u8]>) -> &Outcome {
        let shown = String::from_utf8_lossy(&self.bytes);
        assert!(self.bytes == expected.as_ref(), "{shown}\n{}", self.notes);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Outcome {
        assert!(self.notes.contains(text), "{}", self.notes);
        self
    }
}

fn student(saved: &str) -> Student {
    let owner = names::moodle(saved).or(names::canvas(&[saved]).remove(saved));
    let owner = owner.unwrap_or(names::plain(saved, true));
    Student { name: owner.name, label: owner.label, id: owner.id, ..Student::default() }
}

pub fn fill_columns(class: &Class<'_>, export: impl AsRef<[u8]>, columns: Columns<'_>) -> Outcome {
    let root = folder(&[("export.csv", export.as_ref())]);
    let gradebook = match Gradebook::load(&root.path().join("export.csv"), columns) {
        Ok(gradebook) => gradebook,
        Err(error) => return Outcome { bytes: Vec::new(), notes: error.to_string() },
    };
    let students: Vec<_> = class.iter().map(|(saved, _)| student(saved)).collect();
    let outcome = Err(Unmarked::Untried(Untried::Missing, "no \"work\", <b>".into()));
    let rows =
        students.iter().zip(class).map(|(it, &(_, mark))| Row { mark, ..Row::new(it, &outcome) });
    let filled = gradebook.fill(&rows.collect::<Vec<_>>(), 100.0);
    Outcome { bytes: filled.bytes, notes: filled.notes.join("\n") }
}

pub fn fill(class: &Class<'_>, export: impl AsRef<[u8]>, marks: Option<&str>) -> Outcome {
    fill_columns(class, export, Columns { marks, comments: None })
}
