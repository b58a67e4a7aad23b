//! Fills the marks into the instructor's own Canvas gradebook or Moodle grading worksheet.

mod fill;
mod sheet;

use super::names::Id;
use crate::text::{self, FileError};
use sheet::Sheet;
use std::{collections::BTreeMap, path::Path};

const MAX_MIB: u64 = 8;
const MAX_LINES: usize = 200_000;

pub(crate) struct Gradebook {
    sheet: Sheet,
    /// The column that takes the marks.
    column: usize,
    /// What the assignment is out of, as the file writes it.
    maximum: Option<String>,
    people: Vec<Person>,
}

struct Person {
    row: usize,
    id: Id,
    name: String,
    /// In lower case: what a folder or file of theirs might be called.
    aliases: Vec<String>,
    /// The same as `fill::words`, for when nobody is called exactly that.
    loose_aliases: Vec<Vec<String>>,
}

/// Where a file's header is, and which system wrote it.
#[derive(Clone, Copy)]
enum Layout {
    Canvas { header: usize, id_column: usize },
    Moodle { header: usize },
}

impl Layout {
    fn header(self) -> usize {
        let (Layout::Canvas { header, .. } | Layout::Moodle { header }) = self;
        header
    }

    /// How many columns at the start hold a student's name and id.
    fn naming_columns(self) -> usize {
        match self {
            Layout::Canvas { id_column, .. } => id_column + 1,
            Layout::Moodle { .. } => 2,
        }
    }

    fn of(sheet: &Sheet) -> Option<Layout> {
        (0..sheet.height().min(100)).filter(|&row| sheet.width(row) > 2).find_map(|header| {
            let id_column = (1..sheet.width(header).min(4))
                .find(|&column| sheet.cell(header, column).eq_ignore_ascii_case("ID"));
            let next = (header + 1..sheet.height()).find(|&row| !sheet.cell(row, 0).is_empty());
            // Moodle translates its headers, and the word before the participant's id.
            let participants = next.is_some_and(|row| participant(&sheet.cell(row, 0)).is_some())
                && !sheet.cell(header, 2).is_empty();
            id_column
                .map(|id_column| Layout::Canvas { header, id_column })
                .or(participants.then_some(Layout::Moodle { header }))
        })
    }
}

fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (!word.is_empty() && word.len() < cell.len()).then(|| &cell[word.len()..])
}

/// The decimal mark in `1,000.00` or `100,000`. Both systems write decimals, and Moodle can be set
/// to write three, so it is always the last mark.
fn decimal_mark(cell: &str) -> Option<char> {
    cell.chars().rfind(|c| matches!(c, '.' | ','))
}

fn number(cell: &str) -> Option<f64> {
    let (whole, decimals) =
        decimal_mark(cell).and_then(|mark| cell.rsplit_once(mark)).unwrap_or((cell, "0"));
    let whole = whole.replace(['.', ',', ' ', '\'', '\u{a0}', '\u{202f}'], "");
    let value = format!("{whole}.{decimals}").parse().ok();
    value.filter(|value: &f64| value.is_finite() && !cell.is_empty())
}

impl Gradebook {
    /// `wanted` is the heading of the column to fill, if the file leaves a choice.
    pub fn load(path: &Path, wanted: Option<&str>) -> Result<Gradebook, FileError> {
        let bytes = text::read(path, MAX_MIB)?;
        if text::source(&bytes).lines().count() > MAX_LINES {
            return Err(FileError::new(path, format!("more than the limit of {MAX_LINES} lines")));
        }
        let sheets = [',', ';', '\t'].map(|delimiter| Sheet::parse(&bytes, delimiter));
        let unclosed = sheets.iter().find_map(|sheet| sheet.as_ref().err().copied());
        let readings =
            sheets.into_iter().flatten().filter_map(|sheet| Some((Layout::of(&sheet)?, sheet)));
        // With the wrong delimiter, decimal commas can still make something like a table.
        let Some((layout, sheet)) =
            readings.max_by_key(|(layout, sheet)| sheet.width(layout.header()))
        else {
            return Err(match unclosed {
                Some(line) => {
                    FileError::new(path, "a quote on this line is never closed").at(line, 1)
                }
                None => FileError::new(
                    path,
                    "expected a Canvas gradebook (Student, ID, ...) or a Moodle grading worksheet (Participant ids in the first column)",
                ),
            });
        };
        let header = layout.header();
        let error = |row, cause: String| FileError::new(path, cause).at(sheet.line(row), 1);
        let headings: Vec<_> =
            (0..sheet.width(header)).map(|column| sheet.cell(header, column)).collect();
        let people = people(&sheet, layout);

        let columns = 0..headings.len();
        let usual: Vec<_> = match layout {
            Layout::Canvas { .. } => columns
                .clone()
                .filter(|&column| assignment_title(&headings[column]).is_some())
                .collect(),
            Layout::Moodle { .. } => {
                Vec::from_iter(moodle_grade_column(&sheet, &headings, &people))
            }
        };
        let named = |&column: &usize| {
            let names = [Some(headings[column].as_str()), assignment_title(&headings[column])];
            names
                .into_iter()
                .flatten()
                .any(|name| wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted.trim())))
        };
        let [column] =
            (if wanted.is_some() { columns.filter(named).collect() } else { usual.clone() })[..]
        else {
            let choices: Vec<_> = if usual.len() > 1 {
                usual.iter().map(|&column| &headings[column]).collect()
            } else {
                headings.iter().collect()
            };
            return Err(error(
                header,
                format!("say which column takes the marks with --column: one of {choices:?}"),
            ));
        };
        if column < layout.naming_columns() || headings[column].to_uppercase().starts_with("SIS ") {
            let heading = &headings[column];
            return Err(error(
                header,
                format!("the column {heading:?} says who a student is, and cannot take the marks"),
            ));
        }
        let mut seen = BTreeMap::new();
        for person in &people {
            let width = sheet.width(person.row);
            let overflows =
                (headings.len()..width).any(|column| !sheet.cell(person.row, column).is_empty());
            if width <= column || overflows {
                return Err(error(
                    person.row,
                    format!("this row has {width} cells, but the header has {}", headings.len()),
                ));
            } else if let Some(earlier) = seen.insert(&person.id, person.row) {
                return Err(error(
                    person.row,
                    format!("this student's id is on line {} too", sheet.line(earlier)),
                ));
            }
        }
        let maximum = match layout {
            Layout::Canvas { .. } => canvas_maximum(&sheet, header, column, &people),
            Layout::Moodle { .. } => moodle_maximum(&sheet, &headings, column, &people),
        };
        let maximum = match maximum {
            Some((row, cell)) if !cell.is_empty() && number(&cell).is_none() => {
                return Err(error(
                    row,
                    format!("the assignment's maximum should be a number, not {cell:?}"),
                ));
            }
            // Canvas writes two decimals, so a spreadsheet made this, and it could mean 1 or 1000.
            Some((row, cell))
                if matches!(layout, Layout::Canvas { .. })
                    && cell.rfind(['.', ',']).is_some_and(|at| cell.len() - at == 4) =>
            {
                return Err(error(
                    row,
                    format!("the maximum {cell:?} is ambiguous; write it with two decimals"),
                ));
            }
            other => other.map(|(_, cell)| cell).filter(|cell| number(cell) > Some(0.0)),
        };
        Ok(Gradebook { sheet, column, maximum, people })
    }
}

fn people(sheet: &Sheet, layout: Layout) -> Vec<Person> {
    let header = layout.header();
    let person = |row| {
        let (id, name) = match layout {
            Layout::Canvas { id_column, .. } => {
                let id = Some(sheet.cell(row, id_column)).filter(|id| !id.is_empty())?;
                (Id::Canvas(id), sheet.cell(row, 0))
            }
            Layout::Moodle { .. } => {
                (Id::Moodle(participant(&sheet.cell(row, 0))?.into()), sheet.cell(row, 1))
            }
        };
        // Logins, other ids and addresses follow the name and the id.
        let naming = 0..layout.naming_columns() + if let Id::Canvas(_) = id { 2 } else { 1 };
        let addresses =
            (0..sheet.width(row)).filter(|&column| sheet.cell(row, column).contains('@'));
        let cells = naming.chain(addresses).map(|column| sheet.cell(row, column).to_lowercase());
        let (Id::Canvas(digits) | Id::Moodle(digits)) = id.clone();
        let aliases =
            cells.flat_map(|cell| [cell.split('@').next().unwrap_or_default().into(), cell]);
        let aliases: Vec<_> = aliases.chain([digits]).collect();
        let loose_aliases = aliases.iter().map(|alias| fill::words(alias)).collect();
        Some(Person { row, id, name, aliases, loose_aliases })
    };
    (header + 1..sheet.height()).filter_map(person).collect()
}

/// `Lab 3` for Canvas's heading `Lab 3 (1234)`.
fn assignment_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| title.trim_end())
}

/// The row and text of the points possible: by their label; or, in another language, the number
/// that stands above the students.
fn canvas_maximum(
    sheet: &Sheet,
    header: usize,
    column: usize,
    people: &[Person],
) -> Option<(usize, String)> {
    let labelled = |&row: &usize| fill::words(&sheet.cell(row, 0)) == ["points", "possible"];
    let mut above = header + 1..people.first().map_or(0, |person| person.row);
    let numeric = || above.find(|&row| number(&sheet.cell(row, column)).is_some());
    (header..sheet.height())
        .find(labelled)
        .or_else(numeric)
        .map(|row| (row, sheet.cell(row, column)))
}

/// `Maximum Grade`; or, in another language, the number beside the grade that everyone has.
fn moodle_maximum(
    sheet: &Sheet,
    headings: &[String],
    column: usize,
    people: &[Person],
) -> Option<(usize, String)> {
    let row = people.first()?.row;
    match (headed(headings, "maximum grade"), headed(headings, "grade")) {
        (Some(column), _) => Some((row, sheet.cell(row, column))),
        (None, None) => Some((row, shared_number(sheet, column + 1, people)?)),
        (None, Some(_)) => None,
    }
}

/// `Grade`; or, in another language, the column before the last one that holds the same decimal
/// number for everyone, which is the maximum grade.
fn moodle_grade_column(sheet: &Sheet, headings: &[String], people: &[Person]) -> Option<usize> {
    let is_maximum = |&column: &usize| {
        shared_number(sheet, column, people).is_some_and(|text| decimal_mark(&text).is_some())
    };
    headed(headings, "grade")
        .or_else(|| (3..headings.len()).rfind(is_maximum).map(|column| column - 1))
}

fn headed(headings: &[String], name: &str) -> Option<usize> {
    headings.iter().position(|heading| fill::words(heading) == fill::words(name))
}

/// The text of a column that holds one number for everyone.
fn shared_number(sheet: &Sheet, column: usize, people: &[Person]) -> Option<String> {
    let mut cells = people.iter().map(|person| sheet.cell(person.row, column));
    cells.next().filter(|first| number(first).is_some() && cells.all(|cell| cell == *first))
}
