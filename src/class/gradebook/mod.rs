//! Fills the marks into the instructor's own Canvas gradebook or Moodle grading worksheet.

mod sheet;

use super::{names::Id, summary::Row};
use crate::{
    report::words::one_line,
    spec::{FileError, text},
};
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
    format!("{whole}.{decimals}").parse().ok().filter(|value: &f64| value.is_finite())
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
        let points = (header..sheet.height())
            .find(|&row| sheet.cell(row, 0).eq_ignore_ascii_case("Points Possible"));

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
            Layout::Canvas { .. } => points.map(|row| (row, sheet.cell(row, column))),
            Layout::Moodle { .. } => people
                .first()
                .filter(|_| usual == [column])
                .map(|person| (person.row, sheet.cell(person.row, column + 1))),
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

    /// The filled file, and notes on whatever the instructor must look at.
    pub(super) fn fill(&self, rows: &[Row], total: f64) -> (Vec<u8>, Vec<String>) {
        let maximum = self.maximum.as_deref().and_then(number).unwrap_or(total);
        let written = self.maximum.as_deref().and_then(decimal_mark);
        let decimal_comma = written.map_or(self.sheet.delimiter == ';', |mark| mark == ',');

        let mut claims = BTreeMap::<usize, Vec<&Row>>::new();
        let mut strangers = Vec::new();
        for row in rows {
            let name = row.name.to_lowercase();
            let is_theirs = |person: &&Person| {
                row.id
                    .as_ref()
                    .map_or_else(|| person.aliases.contains(&name), |id| *id == person.id)
            };
            match self.people.iter().filter(is_theirs).collect::<Vec<_>>()[..] {
                [person] => claims.entry(person.row).or_default().push(row),
                _ => strangers.push(row.name.clone()),
            }
        }
        let (mut values, mut absent, mut unmarked) = (Vec::new(), Vec::new(), Vec::new());
        for person in &self.people {
            match claims.get(&person.row).map_or(&[][..], Vec::as_slice) {
                [] => absent.push(person.name.clone()),
                _ if self.sheet.cell(person.row, self.column).eq_ignore_ascii_case("EX") => {
                    unmarked.push(format!("{} (excused)", person.name))
                }
                [Row { mark: Some(mark), .. }] => {
                    // Rounded down, so that a mark just short of the total stays short of it.
                    let scaled = if maximum == total {
                        *mark
                    } else {
                        (mark / total * maximum * 100.0 + 1e-6).floor() / 100.0
                    };
                    values.push((
                        person.row,
                        scaled.to_string().replace('.', if decimal_comma { "," } else { "." }),
                    ));
                }
                [only] => unmarked.push(format!("{} ({})", person.name, only.status)),
                _ => unmarked.push(format!("{} (several submissions)", person.name)),
            }
        }
        let lists = [
            ("submissions that match no one student in it", strangers),
            ("left as they were, having no submission", absent),
            ("left as they were, having no mark", unmarked),
        ];
        let lists = lists.iter().filter(|(_, names)| !names.is_empty());
        let mut notes: Vec<_> = lists
            .map(|(what, names)| one_line(&format!("gradebook: {what}: {}", names.join("; "))))
            .collect();
        notes.extend((maximum != total).then(|| {
            format!("gradebook: marks are scaled from {total} to its maximum of {maximum}")
        }));
        (self.sheet.with(self.column, &values), notes)
    }
}

fn people(sheet: &Sheet, layout: Layout) -> Vec<Person> {
    let header = layout.header();
    let person = |row| {
        let (id, name, naming_columns) = match layout {
            Layout::Canvas { id_column, .. } => {
                let id = Some(sheet.cell(row, id_column)).filter(|id| !id.is_empty())?;
                (Id::Canvas(id), sheet.cell(row, 0), 0..id_column + 3)
            }
            Layout::Moodle { .. } => {
                (Id::Moodle(participant(&sheet.cell(row, 0))?.into()), sheet.cell(row, 1), 1..3)
            }
        };
        let addresses =
            (0..sheet.width(row)).filter(|&column| sheet.cell(row, column).contains('@'));
        let cells =
            naming_columns.chain(addresses).map(|column| sheet.cell(row, column).to_lowercase());
        let aliases = cells
            .flat_map(|cell| [cell.split('@').next().unwrap_or_default().into(), cell])
            .collect();
        Some(Person { row, id, name, aliases })
    };
    (header + 1..sheet.height()).filter_map(person).collect()
}

/// `Lab 3` for Canvas's heading `Lab 3 (1234)`.
fn assignment_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| title.trim_end())
}

/// `Grade`; or, in another language, the column before the last one that holds the same decimal
/// number for everyone, which is the maximum grade.
fn moodle_grade_column(sheet: &Sheet, headings: &[String], people: &[Person]) -> Option<usize> {
    let is_maximum = |&column: &usize| {
        let mut cells = people.iter().map(|person| sheet.cell(person.row, column));
        cells.next().is_some_and(|first| {
            first.contains(['.', ','])
                && number(&first).is_some()
                && cells.all(|cell| cell == first)
        })
    };
    let by_name = headings.iter().position(|heading| heading.eq_ignore_ascii_case("Grade"));
    by_name.or_else(|| (3..headings.len()).rfind(is_maximum).map(|column| column - 1))
}
