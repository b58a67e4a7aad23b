//! Reads Moodle's offline grading worksheet. Its headings are translated, so in another language
//! than English a column is known by its place and its contents.

use super::export::{self, Columns, Export, Maximum, Person, Skip};
use crate::{
    class::{
        names::{Id, words},
        sheet::{self, Sheet},
    },
    text::FileError,
};

/// The identifier and the name come first.
const NAMING_COLUMNS: usize = 2;
/// As `words` gives them.
const WORDS_FOR_NO: [&str; 12] =
    ["no", "nein", "non", "nee", "nao", "nej", "nei", "ei", "nie", "ne", "нет", "否"];
const WORDS_FOR_STATUS: [&str; 9] =
    ["status", "statut", "estado", "estat", "stato", "situacao", "tila", "статус", "状态"];
const WORDS_FOR_DRAFT: [&str; 7] =
    ["draft", "entwurf", "brouillon", "borrador", "bozza", "rascunho", "concept"];

/// Whether the first row below this one starts like `Participant 7`.
pub(super) fn is_header(sheet: &Sheet, row: usize) -> bool {
    let first = sheet.below(row).map(|row| sheet.cell(row, 0)).find(|cell| !cell.is_empty());
    !sheet.cell(row, NAMING_COLUMNS).is_empty()
        && first.is_some_and(|cell| participant_id(&cell).is_some())
}

fn participant_id(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    if word.is_empty() || word == cell { None } else { Some(&cell[word.len()..]) }
}

pub(super) fn read(sheet: &Sheet, wanted: Columns<'_>) -> Result<Export, FileError> {
    let status = status_column(sheet);
    let mut people: Vec<_> =
        sheet.below(sheet.header).filter_map(|row| person(sheet, row, status)).collect();
    let worksheet = Worksheet { sheet, rows: people.iter().map(|person| person.row).collect() };
    let usual = Vec::from_iter(worksheet.grade_column());
    let column = export::marks_column(sheet, wanted.marks, &usual, NAMING_COLUMNS)?;
    let comments = wanted.comments.map(|name| comments_column(sheet, name, column)).transpose()?;
    export::check_rows(sheet, &people, comments.unwrap_or(column))?;

    let maximum_column = worksheet.maximum_column(column);
    let is_scale = headed(sheet, "scale").is_some() || worksheet.lists_a_scale(column + 1);
    let before_grade = Vec::from_iter(NAMING_COLUMNS..column);
    let after_grade = Vec::from_iter(column + 1..sheet.width(sheet.header));
    let status_columns = match status {
        Some(column) => vec![column],
        None => worksheet.headed_or("status", &before_grade),
    };
    let lock_columns = worksheet.headed_or("grade can be changed", &after_grade);
    for person in &mut people {
        let row = person.row;
        let words_in = |&column: &usize| words(&sheet.cell(row, column));
        if is_scale {
            person.skip = Some(Skip::Scale);
            continue;
        }
        if lock_columns.iter().map(words_in).any(|it| WORDS_FOR_NO.contains(&it.concat().as_str()))
        {
            person.skip = Some(Skip::Locked);
        }
        let mut first_words =
            status_columns.iter().filter_map(|it| words_in(it).into_iter().next());
        person.is_draft = first_words.any(|word| WORDS_FOR_DRAFT.contains(&word.as_str()));
        if let Some(column) = maximum_column {
            person.maximum = Maximum::read(sheet, row, column)?;
        }
    }
    let team_columns = worksheet.headed_or("group", &before_grade);
    Ok(Export { skips_zeros: true, column, comments, team_columns, people, notes: Vec::new() })
}

fn status_column(sheet: &Sheet) -> Option<usize> {
    WORDS_FOR_STATUS.iter().find_map(|word| headed(sheet, word))
}

fn person(sheet: &Sheet, row: usize, status_column: Option<usize>) -> Option<Person> {
    let identifier = sheet.cell(row, 0);
    let id = Id::Moodle(participant_id(&identifier)?.into());
    // Under anonymous grading there is no column of names.
    let mut name = sheet.cell(row, 1);
    if status_column == Some(1) || name.is_empty() {
        name = identifier;
    }
    // The site's identity fields, such as a user name, come between the name and the status.
    let mut other_ids = vec![0];
    other_ids.extend(NAMING_COLUMNS..status_column.unwrap_or(NAMING_COLUMNS + 1));
    Some(Person::new(sheet, row, id, name, &other_ids))
}

fn comments_column(sheet: &Sheet, wanted: &str, marks: usize) -> Result<usize, FileError> {
    let found = export::columns_called(sheet, wanted, "--comments")?;
    found.into_iter().find(|&column| column > marks).ok_or_else(|| {
        let cause = format!("--comments: {wanted:?} is not among the columns after the grade");
        sheet.error(sheet.header, cause)
    })
}

fn headed(sheet: &Sheet, name: &str) -> Option<usize> {
    sheet.cells(sheet.header).iter().position(|heading| words(heading) == words(name))
}

struct Worksheet<'a> {
    sheet: &'a Sheet,
    /// The participants' rows.
    rows: Vec<usize>,
}

impl Worksheet<'_> {
    fn is_in_english(&self) -> bool {
        headed(self.sheet, "grade").is_some()
    }

    /// The column of this English heading, or in another language all that it could be.
    fn headed_or(&self, name: &str, possible: &[usize]) -> Vec<usize> {
        match headed(self.sheet, name) {
            Some(column) => vec![column],
            None if self.is_in_english() => Vec::new(),
            None => possible.to_vec(),
        }
    }

    fn all(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        !self.rows.is_empty() && self.rows.iter().all(|&row| test(&self.sheet.cell(row, column)))
    }

    /// A scale is written as its items, one on each line.
    fn lists_a_scale(&self, column: usize) -> bool {
        let first = self.rows.first().map(|&row| self.sheet.cell(row, column));
        self.all(column, |cell| cell.contains(['\n', '\r']) && first.as_deref() == Some(cell))
    }

    /// `Grade`; or the column before the last one that holds a maximum or a scale for everyone.
    fn grade_column(&self) -> Option<usize> {
        let is_decimal = |cell: &str| sheet::number(cell).and(sheet::decimal_mark(cell)).is_some();
        let follows_grade =
            |&column: &usize| self.all(column, is_decimal) || self.lists_a_scale(column);
        let mut columns = NAMING_COLUMNS + 1..self.sheet.width(self.sheet.header);
        headed(self.sheet, "grade").or_else(|| Some(columns.rfind(follows_grade)? - 1))
    }

    /// `Maximum Grade`; or the column after the grade, if it holds a number for everyone.
    fn maximum_column(&self, grade_column: usize) -> Option<usize> {
        let next = grade_column + 1;
        match headed(self.sheet, "maximum grade") {
            None if !self.is_in_english() && self.all(next, |it| sheet::number(it).is_some()) => {
                Some(next)
            }
            found => found,
        }
    }
}
