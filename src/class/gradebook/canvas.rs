//! Reads Canvas's gradebook export.

use super::export::{self, Columns, Export, Maximum, Person, Skip, assignment_title};
use crate::{
    class::{
        names::{Id, words},
        sheet::{self, Sheet},
    },
    text::FileError,
};

/// The column of `ID`, if this row is Canvas's header. One or two columns of names come before it.
pub(super) fn id_column(sheet: &Sheet, row: usize) -> Option<usize> {
    (1..=3).find(|&column| sheet.cell(row, column).eq_ignore_ascii_case("ID"))
}

pub(super) fn read(
    sheet: &Sheet,
    id_column: usize,
    wanted: Columns<'_>,
) -> Result<Export, FileError> {
    if wanted.comments.is_some() {
        let cause =
            "--comments: Canvas imports no comments from a gradebook; upload feedback.zip instead";
        return Err(sheet.error(sheet.header, cause));
    }
    let headings = sheet.cells(sheet.header);
    let assignments: Vec<_> =
        (0..headings.len()).filter(|&column| is_assignment(sheet, column)).collect();
    let column = export::marks_column(sheet, wanted.marks, &assignments, id_column + 1)?;

    let rows = sheet.below(sheet.header);
    let mut people: Vec<_> = rows.filter_map(|row| person(sheet, row, id_column)).collect();
    export::check_rows(sheet, &people, column)?;
    let maximum = maximum(sheet, column, &people)?;
    let mut letter_grade = None;
    for person in &mut people {
        person.maximum = maximum;
        let cell = sheet.cell(person.row, column);
        match cell.to_uppercase().as_str() {
            "EX" => person.skip = Some(Skip::Excused),
            "N/A" => person.skip = Some(Skip::NotApplicable),
            other if other.contains(char::is_alphabetic) => letter_grade = Some(cell),
            _ => {}
        }
    }
    let notes = letter_grade.map(|grade| {
        format!("the column has letter grades, such as {grade}; it is filled with points, which Canvas converts by the assignment's grading scheme")
    });
    let mut notes = Vec::from_iter(notes);
    let mut stale = String::from(
        "Canvas imports every cell that differs from its own, so a grade that was changed there after this export will be changed back; export just before you import",
    );
    if assignments.iter().any(|&other| other != column) {
        stale += ", or delete the other assignments' columns";
    }
    notes.push(stale);
    Ok(Export {
        skips_zeros: false,
        column,
        comments: None,
        team_columns: Vec::new(),
        people,
        notes,
    })
}

/// A grading period's totals have a number in brackets too, as in `Final Score (2026)`.
fn is_assignment(sheet: &Sheet, column: usize) -> bool {
    let mut top_rows = sheet.below(sheet.header).take(MAX_ROWS_ABOVE_STUDENTS);
    assignment_title(&sheet.cell(sheet.header, column)).is_some()
        && !top_rows.any(|row| words(&sheet.cell(row, column)) == ["read", "only"])
}

/// The posting policy and the points possible, and empty rows between them.
const MAX_ROWS_ABOVE_STUDENTS: usize = 10;

fn person(sheet: &Sheet, row: usize, id_column: usize) -> Option<Person> {
    let id = sheet.cell(row, id_column);
    if id.is_empty() {
        return None;
    }
    let id = Id::Canvas(sheet::without_zero_decimals(&id).into());
    // Either `Student`, or `LastName` and `FirstName`. A data frame's index has no heading.
    let naming = (0..id_column).filter(|&column| !sheet.cell(sheet.header, column).is_empty());
    let name: Vec<_> = naming.map(|column| sheet.cell(row, column)).collect();
    let sis_ids = [id_column + 1, id_column + 2];
    let is_sis = |&column: &usize| words(&sheet.cell(sheet.header, column)).contains(&"sis".into());
    let sis_ids: Vec<_> = sis_ids.into_iter().filter(is_sis).collect();
    Some(Person::new(sheet, row, id, name.join(", "), &sis_ids))
}

/// The points possible: by their label; or, in another language, the number above the students.
fn maximum(sheet: &Sheet, column: usize, people: &[Person]) -> Result<Option<Maximum>, FileError> {
    let is_labelled = |&row: &usize| words(&sheet.cell(row, 0)) == ["points", "possible"];
    let is_number = |&row: &usize| sheet::number(&sheet.cell(row, column)).is_some();
    let mut above_students = sheet.header + 1..people.first().map_or(0, |person| person.row);
    let labelled = sheet.below(sheet.header).find(is_labelled);
    let Some(row) = labelled.or_else(|| above_students.find(is_number)) else { return Ok(None) };

    let maximum = Maximum::read(sheet, row, column)?;
    let cell = sheet.cell(row, column);
    // Canvas writes two decimals, so a spreadsheet made this.
    if sheet::may_be_thousands(&cell) {
        let cause = format!("the maximum {cell:?} is ambiguous; write it with two decimals");
        return Err(sheet.error(row, cause));
    }
    Ok(maximum)
}
