//! What a Canvas gradebook and a Moodle grading worksheet have in common.

use crate::{
    class::{
        names::Id,
        sheet::{self, Sheet},
    },
    text::FileError,
};
use std::collections::BTreeMap;

/// The headings that the instructor chose.
#[derive(Clone, Copy, Default)]
pub(crate) struct Columns<'a> {
    /// Of the column for the marks, if the file leaves a choice.
    pub marks: Option<&'a str>,
    /// Of the column for comments, if it is to be filled.
    pub comments: Option<&'a str>,
}

pub(super) struct Export {
    /// Its system may pass over a mark of 0.
    pub skips_zeros: bool,
    /// The column that takes the marks.
    pub column: usize,
    pub comments: Option<usize>,
    /// The columns that may name each person's team.
    pub team_columns: Vec<usize>,
    pub people: Vec<Person>,
    /// What the instructor should know about the column as a whole.
    pub notes: Vec<String>,
}

pub(super) struct Person {
    pub row: usize,
    pub id: Id,
    pub name: String,
    /// What a folder or file of theirs might be called.
    pub aliases: Vec<String>,
    pub maximum: Option<Maximum>,
    pub skip: Option<Skip>,
    pub is_draft: bool,
}

/// What the assignment is out of.
#[derive(Clone, Copy)]
pub(super) struct Maximum {
    pub value: f64,
    pub decimal_mark: Option<char>,
}

/// Why a row must stay as it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Skip {
    Excused,
    NotApplicable,
    Locked,
    Scale,
}

impl Person {
    /// `other_ids` are the columns with logins and the like. Addresses are found wherever they are.
    pub fn new(sheet: &Sheet, row: usize, id: Id, name: String, other_ids: &[usize]) -> Person {
        let mut aliases = vec![name.clone()];
        if let Id::Canvas(digits) | Id::Moodle(digits) = &id {
            aliases.push(digits.clone());
        }
        for (column, cell) in sheet.cells(row).iter().enumerate() {
            if let Some((login, _)) = cell.split_once('@') {
                aliases.extend([login.into(), cell.clone()]);
            } else if other_ids.contains(&column) {
                aliases.push(sheet::without_zero_decimals(cell).into());
            }
        }
        Person { row, id, name, aliases, maximum: None, skip: None, is_draft: false }
    }
}

impl Maximum {
    /// An empty cell gives none, and so does 0, to which nothing can be scaled.
    pub fn read(sheet: &Sheet, row: usize, column: usize) -> Result<Option<Maximum>, FileError> {
        let cell = sheet.cell(row, column);
        match sheet::number(&cell) {
            Some(value) if value > 0.0 => {
                Ok(Some(Maximum { value, decimal_mark: sheet::decimal_mark(&cell) }))
            }
            None if !cell.is_empty() => {
                let cause = format!("the assignment's maximum should be a number, not {cell:?}");
                Err(sheet.error(row, cause))
            }
            _ => Ok(None),
        }
    }
}

/// The column for the marks: the one that `wanted` names, or else the only one of `usual`. Columns
/// before `first_free` say who a student is.
pub(super) fn marks_column(
    sheet: &Sheet,
    wanted: Option<&str>,
    usual: &[usize],
    first_free: usize,
) -> Result<usize, FileError> {
    let headings = sheet.cells(sheet.header);
    let error = |cause: String| Err(sheet.error(sheet.header, cause));
    let found = match wanted {
        Some(wanted) => columns_called(sheet, wanted, "--column")
            .or_else(|error| columns_with_part(&headings, wanted, usual).ok_or(error))?,
        None => usual.to_vec(),
    };
    let [column] = found[..] else {
        let mut choices: Vec<_> = found.iter().map(|&column| &headings[column]).collect();
        if choices.is_empty() {
            choices = headings.iter().collect();
        }
        return error(format!(
            "say which column takes the marks with --column: one of {choices:?}"
        ));
    };
    let heading = &headings[column];
    if column < first_free || heading.to_uppercase().starts_with("SIS ") {
        return error(format!(
            "the column {heading:?} says who a student is, and cannot take the marks"
        ));
    }
    Ok(column)
}

/// At least one column. Canvas's may be named without their ids.
pub(super) fn columns_called(
    sheet: &Sheet,
    wanted: &str,
    option: &str,
) -> Result<Vec<usize>, FileError> {
    let headings = sheet.cells(sheet.header);
    let is_called = |&column: &usize| {
        let heading = &headings[column];
        plain(heading) == plain(wanted)
            || assignment_title(heading).is_some_and(|title| plain(title) == plain(wanted))
    };
    let found: Vec<_> = (0..headings.len()).filter(is_called).collect();
    if found.is_empty() {
        let cause =
            format!("{option}: no column is called {wanted:?}; the columns are {headings:?}");
        return Err(sheet.error(sheet.header, cause));
    }
    Ok(found)
}

/// The columns that have this in their heading, if there are any. Where the `usual` ones are known,
/// no other counts, so a part never picks a total that the import would skip.
fn columns_with_part(headings: &[String], part: &str, usual: &[usize]) -> Option<Vec<usize>> {
    let part = plain(part);
    let digit = |c: char| c.is_ascii_digit();
    let has_part = |&column: &usize| {
        let heading = plain(&headings[column]);
        // `Lab 1` is no part of `Lab 10`.
        heading.match_indices(&part).any(|(at, _)| {
            let cuts_start = part.starts_with(digit) && heading[..at].ends_with(digit);
            let cuts_end = part.ends_with(digit) && heading[at + part.len()..].starts_with(digit);
            !cuts_start && !cuts_end
        })
    };
    let mut found = if usual.is_empty() { Vec::from_iter(0..headings.len()) } else { usual.into() };
    found.retain(has_part);
    if found.is_empty() { None } else { Some(found) }
}

fn plain(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// `Lab 3` for Canvas's heading `Lab 3 (1234)`.
pub(super) fn assignment_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().ok()?;
    Some(title.trim_end())
}

/// Each person must have a row of their own, whose cells are under the right headings.
pub(super) fn check_rows(
    sheet: &Sheet,
    people: &[Person],
    last_filled: usize,
) -> Result<(), FileError> {
    let headings = sheet.width(sheet.header);
    let mut seen = BTreeMap::new();
    for &Person { row, ref id, .. } in people {
        let width = sheet.width(row);
        let overflows = (headings..width).any(|column| !sheet.cell(row, column).is_empty());
        if width <= last_filled || overflows {
            let cause = format!("this row has {width} cells, but the header has {headings}");
            return Err(sheet.error(row, cause));
        }
        if let Some(earlier) = seen.insert(id, row) {
            let cause = format!("this student's id is on line {} too", sheet.line(earlier));
            return Err(sheet.error(row, cause));
        }
    }
    Ok(())
}
