//! Reads the file of `--adjust`. Whatever could put a wrong mark on someone is an error.

use super::{
    adjustment::{Adjustment, Change, Mended, rounded},
    layout::{HEADINGS, Layout},
};
use crate::{
    class::{
        names::words,
        roster::Student,
        sheet::{self, Sheet},
    },
    submission::files::MendedCopy,
    text::{FileError, one_line, some_of, suggest},
};
use std::{collections::HashMap, path::Path};

#[derive(Default)]
pub(in crate::class) struct Adjustments {
    by_name: HashMap<String, Adjustment>,
    /// What the instructor should know about how the file was read.
    pub notes: Vec<String>,
    pub layout: Layout,
}

impl Adjustments {
    pub fn load(path: &Path, students: &[Student], total: f64) -> Result<Adjustments, FileError> {
        let sheet = Sheet::load(
            path,
            |sheet, row| sheet.cells(row).iter().any(|cell| words(cell) == ["submission"]),
            "expected a header with `submission`, and any of `mark`, `change`, `file` and `note`",
        )?;
        let layout = Layout::new(sheet.delimiter, sheet.cells(sheet.header));
        let rows: Vec<_> = sheet.below(sheet.header).filter(|&row| has_data(&sheet, row)).collect();
        let notes = check_columns(&sheet, &rows)?;
        let index = Index::new(students);
        let folder = path.parent().unwrap_or(Path::new(""));

        let mut by_name = HashMap::new();
        let mut rows_by_name = HashMap::new();
        for row in rows {
            let cell = |name: &str| match layout.column(name) {
                Some(column) => sheet.cell(row, column),
                None => String::new(),
            };
            let error = |cause: String| sheet.error(row, cause);
            let student = index.find(&cell("submission")).map_err(error)?;
            if let Some(earlier) = rows_by_name.insert(&student.name, row) {
                let line = sheet.line(earlier);
                return Err(error(format!(
                    "`{}` is on line {line} too; one row can hold a mark, a change, a file and a note",
                    student.name
                )));
            }
            let adjustment = Adjustment {
                mended: mended(&cell("file"), folder).map_err(error)?,
                mark: mark(&cell("mark"), total).map_err(error)?,
                change: change(&cell("change"), total).map_err(error)?,
                note: cell("note").split_whitespace().collect::<Vec<_>>().join(" "),
                cells: sheet.cells(row),
            };
            by_name.insert(student.name.clone(), adjustment);
        }
        Ok(Adjustments { by_name, notes, layout })
    }

    /// Whether any row decides something.
    pub fn decide_anything(&self) -> bool {
        self.by_name.values().any(|it| {
            it.mended.is_some() || it.mark.is_some() || it.change.is_some() || !it.note.is_empty()
        })
    }

    pub fn of(&self, student: &Student) -> Option<&Adjustment> {
        self.by_name.get(&student.name)
    }

    /// The row that would give this mark. It keeps what the student's row says already.
    pub fn row_for(&self, student: &Student, mark: Option<f64>, note: &str) -> String {
        let cells = self.of(student).map(|it| it.cells.clone()).unwrap_or_default();
        let mark = mark.map(|mark| mark.to_string()).unwrap_or_default();
        let values =
            [("submission", one_line(&student.name)), ("mark", mark), ("note", one_line(note))];
        self.layout.row(cells, values)
    }
}

/// Two files that were joined have the header twice.
fn has_data(sheet: &Sheet, row: usize) -> bool {
    let cells = sheet.cells(row);
    cells.iter().any(|cell| !cell.is_empty()) && cells != sheet.cells(sheet.header)
}

/// A column of the instructor's own is ignored, with a note, unless it may have been meant to
/// change marks.
fn check_columns(sheet: &Sheet, rows: &[usize]) -> Result<Vec<String>, FileError> {
    let headings = sheet.cells(sheet.header);
    let names: Vec<_> = headings.iter().map(|heading| words(heading).join(" ")).collect();
    // A data frame writes its index first, with no heading.
    let first = names.iter().position(|name| !name.is_empty()).unwrap_or(0);
    for &row in rows {
        let is_stray = |&column: &usize| {
            names.get(column).is_none_or(String::is_empty) && !sheet.cell(row, column).is_empty()
        };
        if let Some(column) = (first..sheet.width(row)).find(is_stray) {
            let cause = format!(
                "{:?} is under no heading; put quotes round a cell that holds {:?}",
                sheet.cell(row, column),
                sheet.delimiter
            );
            return Err(sheet.error(row, cause));
        }
    }

    let mut notes = Vec::new();
    let error = |cause: String| Err(sheet.error(sheet.header, cause));
    for (column, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        let heading = &headings[column];
        if HEADINGS.contains(&name.as_str()) {
            if names[..column].contains(name) {
                return error(format!("two columns are called `{heading}`"));
            }
            continue;
        }
        let is_misspelt = HEADINGS.iter().any(|it| strsim::damerau_levenshtein(name, it) < 2);
        let holds_numbers = rows.iter().any(|&row| Amount::of(&sheet.cell(row, column)).is_some());
        if is_misspelt || holds_numbers {
            return error(format!("unknown column `{heading}`; {}", suggest(name, &HEADINGS)));
        }
        notes.push(one_line(&format!("adjustments: the column `{heading}` is ignored")));
    }
    if !names.iter().any(|name| name != "submission" && HEADINGS.contains(&name.as_str())) {
        return error("expected one of the columns `mark`, `change`, `file` and `note`".into());
    }
    Ok(notes)
}

/// A number as people type it, with or without a percent sign.
struct Amount {
    value: f64,
    is_percent: bool,
}

impl Amount {
    fn of(cell: &str) -> Option<Amount> {
        // An apostrophe keeps a spreadsheet from reading `-5` as a formula.
        let text = cell.trim_start_matches('\'').replace(['−', '–'], "-");
        let digits = text.trim_end_matches('%').trim();
        // Accounting formats put a negative number in brackets.
        let value = match digits.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            Some(inside) => -sheet::number(inside)?.abs(),
            None => sheet::number(digits)?,
        };
        Some(Amount { value, is_percent: text.ends_with('%') })
    }

    fn read(cell: &str, examples: &str, total: f64) -> Result<Amount, String> {
        let amount = Amount::of(cell).ok_or(format!("expected {examples}, not {cell:?}"))?;
        if !amount.is_percent && total >= 1000.0 && sheet::may_be_thousands(cell) {
            return Err(format!("{cell:?} is ambiguous; write it with two decimals"));
        }
        Ok(amount)
    }
}

fn mark(cell: &str, total: f64) -> Result<Option<f64>, String> {
    if cell.is_empty() {
        return Ok(None);
    }
    let Amount { value, is_percent } = Amount::read(cell, "a mark such as 85 or 85%", total)?;
    let mark = if is_percent { rounded(total * value / 100.0, total) } else { value };
    if mark.is_sign_negative() || mark > total {
        return Err(format!(
            "a mark runs from 0 to {total}, not {cell}; a penalty goes under `change`"
        ));
    }
    Ok(Some(mark))
}

fn change(cell: &str, total: f64) -> Result<Option<Change>, String> {
    if cell.is_empty() {
        return Ok(None);
    }
    let Amount { value, is_percent } = Amount::read(cell, "a change such as -5 or -10%", total)?;
    Ok(Some(if is_percent { Change::Percent(value) } else { Change::Marks(value) }))
}

/// The path is relative to the adjustments' own folder, or else to the current one.
fn mended(cell: &str, folder: &Path) -> Result<Option<Mended>, String> {
    if cell.is_empty() {
        return Ok(None);
    }
    let typed = cell.replace('\\', "/");
    let typed = Path::new(&typed);
    let beside = folder.join(typed);
    let path = if !beside.exists() && typed.exists() { typed } else { &beside };
    let copy = MendedCopy::open(path).map_err(|error| format!("the mended copy {error}"))?;
    let name = typed.file_name().unwrap_or_default().to_string_lossy().into();
    Ok(Some(Mended { name, copy }))
}

/// Finds a student by the name of their row; or else by its words, with or without the id.
struct Index<'a> {
    students: &'a [Student],
    by_name: HashMap<String, &'a Student>,
    by_words: HashMap<Vec<String>, Vec<&'a Student>>,
}

impl<'a> Index<'a> {
    fn new(students: &'a [Student]) -> Index<'a> {
        let mut by_name = HashMap::new();
        let mut by_words = HashMap::<_, Vec<_>>::new();
        for student in students {
            // Our own files give a name that could be a formula with an apostrophe before it.
            by_name.entry(sheet::escape_formula(&one_line(&student.name))).or_insert(student);
            by_name.insert(one_line(&student.name), student);
            by_words.entry(words(&student.name)).or_default().push(student);
            if words(&student.label) != words(&student.name) {
                by_words.entry(words(&student.label)).or_default().push(student);
            }
        }
        Index { students, by_name, by_words }
    }

    fn find(&self, cell: &str) -> Result<&'a Student, String> {
        if cell.is_empty() {
            return Err("this row names no submission".into());
        }
        if let Some(student) = self.by_name.get(cell) {
            return Ok(student);
        }
        let wanted = words(sheet::without_zero_decimals(cell));
        match self.by_words.get(&wanted).map(Vec::as_slice) {
            Some([student]) => Ok(student),
            Some(several) => {
                let names: Vec<_> = several.iter().map(|student| student.name.clone()).collect();
                Err(format!("`{cell:.80}` could be any of {}", some_of(&names)))
            }
            None => {
                let nearest = self.nearest(&wanted.join(" "));
                Err(format!("no submission is called `{cell:.80}`; did you mean `{nearest}`?"))
            }
        }
    }

    fn nearest(&self, wanted: &str) -> &'a str {
        let wanted = format!("{wanted:.80}");
        let distance = |name: &str| strsim::damerau_levenshtein(&wanted, &words(name).join(" "));
        let students = self.students.iter();
        let nearest = students.min_by_key(|it| distance(&it.name).min(distance(&it.label)));
        nearest.map_or("", |student| &student.name)
    }
}
