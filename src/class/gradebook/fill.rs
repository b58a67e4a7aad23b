//! Writes the marks into a gradebook, and lists whatever the instructor must look at.

use super::{
    export::{Export, Person, Skip},
    owners::{Index, Owners},
};
use crate::{
    class::{
        row::Row,
        sheet::{self, Edit, Sheet},
    },
    text::one_line,
};
use std::collections::{BTreeMap, BTreeSet};

pub(in crate::class) struct Filled {
    pub bytes: Vec<u8>,
    pub notes: Vec<String>,
    pub has_marks: bool,
}

/// Why a name is listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Listed {
    Stranger,
    Anonymous,
    OnlyTheId,
    UnderAnotherName,
    Replaced,
    Draft,
    Zero,
    Skipped(Skip),
    NoSubmission,
    NoMark,
}

impl Listed {
    fn heading(self) -> &'static str {
        match self {
            Listed::Stranger => "submissions that match no one student in it",
            Listed::Anonymous => {
                "not filled, as Canvas's anonymous ids are not in its export (download again once the names are shown)"
            }
            Listed::OnlyTheId => {
                "not filled, as the id matches but the name does not (a team needs a worksheet with the Group column)"
            }
            Listed::UnderAnotherName => "matched by id, but under another name",
            Listed::Replaced => "an earlier mark was replaced",
            Listed::Draft => "filled from a draft that was never submitted",
            Listed::Zero => {
                "filled with 0, which a recent Moodle skips on import, so check these and enter them by hand"
            }
            Listed::Skipped(Skip::NotApplicable) => {
                "left as they were, as the import skips N/A (not assigned to them, or graded anonymously)"
            }
            Listed::Skipped(Skip::Locked) => {
                "left as they were, as the import skips a grade that cannot be changed (locked or overridden)"
            }
            Listed::Skipped(Skip::Scale) => {
                "left as they were, as the import skips a number given for a scale (grade by points instead)"
            }
            Listed::NoSubmission => "left as they were, having no submission",
            Listed::NoMark | Listed::Skipped(Skip::Excused) => "left as they were, having no mark",
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Listed::UnderAnotherName => {
                " - a group's file has the id of one member, and the export does not name the others"
            }
            _ => "",
        }
    }
}

struct Filling<'a> {
    sheet: &'a Sheet,
    export: &'a Export,
    total: f64,
    edits: Vec<Edit>,
    lists: BTreeMap<Listed, Vec<String>>,
}

pub(super) fn fill(sheet: &Sheet, export: &Export, rows: &[Row<'_>], total: f64) -> Filled {
    let mut filling = Filling { sheet, export, total, edits: Vec::new(), lists: BTreeMap::new() };
    let claims = filling.claims(rows);
    for person in &export.people {
        filling.fill_person(person, claims.get(&person.row).map_or(&[], Vec::as_slice));
    }

    let mut notes = Vec::new();
    for (listed, names) in &filling.lists {
        notes.push(format!("{}: {}{}", listed.heading(), names.join("; "), listed.advice()));
    }
    let has_marks = !filling.edits.is_empty();
    if has_marks {
        notes.extend(export.notes.iter().cloned());
        notes.extend(describe_scaling(&export.people, total));
    }
    Filled {
        has_marks,
        bytes: sheet.edited(filling.edits),
        notes: notes.iter().map(|note| one_line(&format!("gradebook: {note}"))).collect(),
    }
}

impl Filling<'_> {
    fn list(&mut self, why: Listed, name: String) {
        self.lists.entry(why).or_default().push(name);
    }

    /// The submissions that belong to each row of the sheet.
    fn claims<'r>(&mut self, rows: &'r [Row<'r>]) -> BTreeMap<usize, Vec<&'r Row<'r>>> {
        let index = Index::new(self.sheet, self.export);
        let mut claims = BTreeMap::<_, Vec<_>>::new();
        for row in rows {
            let name = row.name();
            let mut owners = Vec::new();
            match index.owners(row.student) {
                Owners::Found(people) => owners = people,
                Owners::UnderAnotherName(person) => {
                    self.list(Listed::UnderAnotherName, format!("{} ({name})", person.name));
                    owners.push(person);
                }
                Owners::OnlyTheId(person) => {
                    self.list(Listed::OnlyTheId, format!("{} ({name})", person.name))
                }
                Owners::Anonymous => self.list(Listed::Anonymous, name),
                Owners::Nobody => self.list(Listed::Stranger, name),
            }
            for person in owners {
                claims.entry(person.row).or_default().push(row);
            }
        }
        claims
    }

    fn fill_person(&mut self, person: &Person, submissions: &[&Row<'_>]) {
        let name = &person.name;
        match (person.skip, submissions) {
            (Some(Skip::Excused), _) => self.list(Listed::NoMark, format!("{name} (excused)")),
            (Some(skip), [Row { mark: Some(mark), .. }]) => {
                self.list(Listed::Skipped(skip), format!("{name} (earned {mark})"))
            }
            (Some(skip), _) => self.list(Listed::Skipped(skip), name.clone()),
            (None, []) => self.list(Listed::NoSubmission, name.clone()),
            (None, [row]) => match row.mark {
                Some(mark) => self.write(person, row, mark),
                None => self.list(Listed::NoMark, format!("{name} ({})", row.status.name())),
            },
            (None, _) => self.list(Listed::NoMark, format!("{name} (several submissions)")),
        }
    }

    fn write(&mut self, person: &Person, row: &Row<'_>, mark: f64) {
        let column = self.export.column;
        let scaled = scaled(mark, self.total, person);
        let old = self.sheet.cell(person.row, column);
        if old.contains(char::is_alphanumeric) && sheet::number(&old) != Some(scaled) {
            self.list(Listed::Replaced, format!("{} (was {old})", person.name));
        }
        if person.is_draft {
            self.list(Listed::Draft, person.name.clone());
        }
        if scaled == 0.0 && self.export.skips_zeros {
            self.list(Listed::Zero, person.name.clone());
        }
        let usual_mark = if self.sheet.delimiter == ';' { ',' } else { '.' };
        let decimal_mark = person.maximum.and_then(|it| it.decimal_mark).unwrap_or(usual_mark);
        let value = scaled.to_string().replace('.', &decimal_mark.to_string());
        self.edits.push(Edit { row: person.row, column, value });
        if let Some(column) = self.export.comments {
            self.edits.push(Edit {
                row: person.row,
                column,
                value: comment(row, mark, self.total),
            });
        }
    }
}

/// Rounded down to 0.01, so that a mark just short of the total stays short of it.
fn scaled(mark: f64, total: f64, person: &Person) -> f64 {
    /// Keeps 0.29 from becoming 0.28 for being 0.28999… in binary.
    const SLACK: f64 = 1e-6;
    match person.maximum {
        Some(maximum) if maximum.value != total => {
            (mark / total * maximum.value * 100.0 + SLACK).floor() / 100.0
        }
        _ => mark,
    }
}

fn describe_scaling(people: &[Person], total: f64) -> Option<String> {
    let maxima = people.iter().map(|person| person.maximum.map(|it| it.value.to_string()));
    match &Vec::from_iter(BTreeSet::from_iter(maxima))[..] {
        [None] => Some(format!("it gives no maximum, so marks are out of {total}")),
        [Some(maximum)] if *maximum == total.to_string() => None,
        [Some(maximum)] => {
            Some(format!("marks are scaled from {total} to its maximum of {maximum}"))
        }
        _ => Some(format!(
            "marks are scaled from {total} to each row's own maximum, where it has one"
        )),
    }
}

/// The mark and its causes, which give no board away. Moodle shows a comment as HTML.
fn comment(row: &Row<'_>, mark: f64, total: f64) -> String {
    let mut parts = vec![format!("{mark} / {total}")];
    if let Some(adjusted) = &row.adjusted {
        parts.extend([adjusted.steps.clone(), adjusted.note.clone()]);
    }
    parts.extend(row.causes.iter().map(|cause| cause.meaning.clone()));
    if row.causes.is_empty() {
        parts.push(row.reason.clone());
    }
    parts.extend(row.advice.clone());
    parts.retain(|part| !part.is_empty());
    one_line(&parts.join("; ")).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
