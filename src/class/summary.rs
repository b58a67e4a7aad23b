//! What the instructor gets: `marks.csv`, `index.html` and the filled gradebook.

use super::{gradebook::Gradebook, names::Id, roster::Student, store::Store};
use crate::{
    Error, Report,
    report::html,
    spec::Section,
    submission::files::Unmarked,
    text::{counted, one_line},
};
use askama::Template;
use std::collections::BTreeMap;

/// One student's line. It is all that stays in memory once they are marked.
pub(super) struct Row {
    pub name: String,
    pub id: Option<Id>,
    pub page: String,
    pub status: &'static str,
    pub mark: Option<f64>,
    pub reason: String,
    sections: [String; 3],
    faults: Vec<String>,
    /// The id and meaning of each cause, be it a known fault or not.
    causes: BTreeMap<String, String>,
    file: String,
    reused: bool,
}

impl Row {
    pub fn new(student: &Student, outcome: &Result<(Report, bool), Unmarked>) -> Row {
        let report = outcome.as_ref().ok().map(|(report, _)| report);
        let causes = report.iter().flat_map(|report| &report.findings).map(|finding| {
            let id = finding.faults.first().or(finding.failure.as_ref());
            let other = || ("other".into(), "wrong answers that no known fault explains".into());
            id.map_or_else(other, |id| (id.clone(), finding.title.clone()))
        });
        let (status, reason) = match outcome {
            Ok((report, _)) => {
                let messages = report.build_messages.as_deref().unwrap_or_default();
                let error = messages
                    .lines()
                    .find(|line| line.contains("error"))
                    .or(messages.lines().last());
                let unnamed = report.findings.iter().filter(|finding| finding.faults.is_empty());
                let titles: Vec<_> = error
                    .into_iter()
                    .chain(unnamed.map(|finding| finding.title.as_str()))
                    .collect();
                (report.status.name(), titles.join("; "))
            }
            Err(unmarked) => {
                let status = match unmarked {
                    Unmarked::Missing(_) => "missing",
                    Unmarked::Ambiguous(_) => "ambiguous",
                    Unmarked::Refused(_) => "refused",
                    Unmarked::Error(_) => "error",
                };
                (status, unmarked.to_string())
            }
        };
        Row {
            name: one_line(&student.name),
            id: student.id.clone(),
            page: format!("feedback/{}.html", student.slug),
            status,
            mark: report.map(Report::mark),
            reason: one_line(&reason),
            sections: Section::NAMES.map(|name| {
                report
                    .and_then(|r| r.section_mark(name))
                    .map(|mark| mark.to_string())
                    .unwrap_or_default()
            }),
            faults: report.iter().flat_map(|report| report.faults()).map(String::from).collect(),
            causes: causes.collect(),
            file: report.map(|report| one_line(&report.name)).unwrap_or_default(),
            reused: matches!(outcome, Ok((_, true))),
        }
    }

    fn mark_text(&self) -> String {
        self.mark.map(|mark| mark.to_string()).unwrap_or_default()
    }

    fn what_went_wrong(&self) -> String {
        let parts = self.faults.iter().chain([&self.reason]).filter(|part| !part.is_empty());
        parts.cloned().collect::<Vec<_>>().join(", ")
    }
}

pub(crate) struct Summary<'a> {
    rows: Vec<Row>,
    total: f64,
    /// How the students were found, and how they were confined.
    method: [String; 2],
    store: &'a Store,
}

struct Bar {
    label: String,
    meaning: String,
    count: usize,
    percent: usize,
}

#[derive(Template)]
#[template(path = "class.html", config = "src/report/html/askama.toml")]
struct Index<'a> {
    headline: String,
    method: &'a [String],
    notes: &'a [String],
    distribution: Vec<Bar>,
    faults: Vec<Bar>,
    rows: &'a [Row],
}

impl<'a> Summary<'a> {
    pub(super) fn new(rows: Vec<Row>, total: f64, method: [String; 2], store: &'a Store) -> Self {
        Summary { rows, total, method, store }
    }

    /// Why tilecheck could not do its part for someone, if it could not.
    pub fn first_error(&self) -> Option<&str> {
        self.rows.iter().find(|row| row.status == "error").map(|row| row.reason.as_str())
    }

    /// The outcome for the terminal: the headline, then whoever needs a look.
    pub fn lines(&self) -> Vec<String> {
        let count = |reused| {
            self.rows.iter().filter(|row| row.mark.is_some() && row.reused == reused).count()
        };
        let mut lines = vec![
            self.headline(),
            format!("{} graded now, {} from stored results", count(false), count(true)),
        ];
        let unmarked = self.rows.iter().filter(|row| row.mark.is_none());
        lines.extend(
            unmarked
                .clone()
                .take(20)
                .map(|row| format!("{}: {}: {}", row.name, row.status, row.reason)),
        );
        lines.extend(
            unmarked
                .count()
                .checked_sub(21)
                .map(|more| format!("and {} more without a mark", more + 1)),
        );
        lines.extend(self.method.clone());
        lines
    }

    /// Writes the files, and gives lines that say what was written and who did not match.
    pub fn write(&self, gradebook: Option<&Gradebook>) -> Result<Vec<String>, Error> {
        let (mut written, mut notes) = (vec!["marks.csv", "index.html", "feedback/"], Vec::new());
        self.store.write("marks.csv", &self.csv().map_err(Error::io("write marks.csv"))?)?;
        if let Some(gradebook) = gradebook {
            let filled;
            (filled, notes) = gradebook.fill(&self.rows, self.total);
            self.store.write("gradebook.csv", &filled)?;
            written.push("gradebook.csv");
        } else if self.store.out.join("gradebook.csv").exists() {
            notes.push(
                "gradebook.csv is from an earlier run; add --gradebook to bring it up to date"
                    .into(),
            );
        }
        let index = Index {
            headline: self.headline(),
            method: &self.method,
            notes: &notes,
            distribution: self.distribution(),
            faults: self.faults(),
            rows: &self.rows,
        };
        self.store.write("index.html", html::page(&index).as_bytes())?;
        notes.push(format!("wrote {} in {}", written.join(", "), self.store.out.display()));
        Ok(notes)
    }

    fn marks(&self) -> Vec<f64> {
        let mut marks: Vec<_> = self.rows.iter().filter_map(|row| row.mark).collect();
        marks.sort_by(f64::total_cmp);
        marks
    }

    fn headline(&self) -> String {
        let statuses = ["pass", "fail", "build-error", "missing", "ambiguous", "refused", "error"];
        let counts = statuses
            .map(|status| (self.rows.iter().filter(|row| row.status == status).count(), status));
        let counts: Vec<_> = counts
            .iter()
            .filter(|count| count.0 > 0)
            .map(|(count, status)| format!("{count} {status}"))
            .collect();
        let mut headline =
            format!("{}: {}", counted(self.rows.len(), "submission"), counts.join(", "));
        let marks = self.marks();
        if let length @ 1.. = marks.len() {
            let (mean, median) = (
                marks.iter().sum::<f64>() / length as f64,
                f64::midpoint(marks[(length - 1) / 2], marks[length / 2]),
            );
            headline += &format!("; mean {mean:.1} and median {median:.1} of {}", self.total);
        }
        headline
    }

    /// Tenths of the total, with full marks apart.
    fn distribution(&self) -> Vec<Bar> {
        let marks = self.marks();
        let edge = |tenth: u8| (self.total * f64::from(tenth) * 1e3).round() / 1e4;
        let bins = (0..=10).rev().map(|tenth| {
            let label = if tenth == 10 {
                self.total.to_string()
            } else {
                format!("{} to under {}", edge(tenth), edge(tenth + 1))
            };
            (
                label,
                String::new(),
                marks.iter().filter(|mark| (edge(tenth)..edge(tenth + 1)).contains(mark)).count(),
            )
        });
        bars(bins.collect())
    }

    fn faults(&self) -> Vec<Bar> {
        let mut counts = BTreeMap::<_, usize>::new();
        for cause in self.rows.iter().flat_map(|row| &row.causes) {
            *counts.entry(cause).or_default() += 1;
        }
        let mut counts: Vec<_> = counts
            .into_iter()
            .map(|((id, meaning), count)| (id.clone(), meaning.clone(), count))
            .collect();
        counts.sort_by_key(|entry| std::cmp::Reverse(entry.2));
        bars(counts)
    }

    fn csv(&self) -> std::io::Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record([
            "submission",
            "status",
            "mark",
            "slide",
            "merge",
            "faults",
            "game",
            "file",
            "reason",
            "feedback",
        ])?;
        for row in &self.rows {
            let [slide, merge, game] = &row.sections;
            let [name, file, reason] = [&row.name, &row.file, &row.reason].map(|text| inert(text));
            csv.write_record([
                &name,
                row.status,
                &row.mark_text(),
                slide,
                merge,
                &row.faults.join(" "),
                game,
                &file,
                &reason,
                &row.page,
            ])?;
        }
        csv.into_inner().map_err(|error| error.into_error())
    }
}

fn bars(counts: Vec<(String, String, usize)>) -> Vec<Bar> {
    let most = counts.iter().map(|entry| entry.2).max().unwrap_or(0).max(1);
    counts
        .into_iter()
        .map(|(label, meaning, count)| Bar {
            label,
            meaning,
            count,
            percent: (100 * count).div_ceil(most),
        })
        .collect()
}

/// Text that a spreadsheet will not run as a formula. Control characters are gone already.
fn inert(text: &str) -> String {
    let risky = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if risky { format!("'{text}") } else { text.into() }
}
