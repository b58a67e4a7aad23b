//! Pages that need no other file. The templates escape all that they are given.

use super::{palette, view::Shown};
use crate::{
    Report,
    text::{one_line, printable},
};
use askama::Template;

#[derive(Template)]
#[template(path = "report.html", config = "src/report/html/askama.toml")]
pub(crate) struct ReportPage<'a> {
    pub name: &'a str,
    pub adjusted: Option<&'a Adjusted>,
    /// Why the student's own work has no report, where a mended copy has.
    pub unmarked: Option<String>,
    /// Each report, with the heading that it has under an adjusted mark.
    pub parts: Vec<(&'a str, &'a Report)>,
}

impl ReportPage<'_> {
    fn has_headings(&self) -> bool {
        self.adjusted.is_some_and(Adjusted::has_steps)
    }
}

/// What an instructor decided about a mark.
pub(crate) struct Adjusted {
    /// The final one.
    pub mark: Option<f64>,
    pub total: f64,
    /// How it came from the graded mark, in words. It is empty if there is only a note.
    pub steps: String,
    pub note: String,
}

impl Adjusted {
    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }
}

/// For a student who has no mark.
#[derive(Template)]
#[template(path = "notice.html", config = "src/report/html/askama.toml")]
pub(crate) struct Notice<'a> {
    pub name: &'a str,
    pub status: &'a str,
    pub reason: &'a str,
    pub adjusted: Option<&'a Adjusted>,
}

pub(crate) fn render(report: &Report) -> String {
    let parts = vec![("", report)];
    page(&ReportPage { name: &report.name, adjusted: None, unmarked: None, parts })
}

pub(crate) fn page(template: &impl Template) -> String {
    template.render().expect("memory takes every write") + "\n"
}

/// Whether tilecheck wrote this page, which may have been edited since.
pub(crate) fn is_ours(page: &str) -> bool {
    page.contains(" · tilecheck</title>")
}

impl Shown {
    pub(super) fn style(&self) -> String {
        let hex = |(r, g, b)| format!("#{r:02x}{g:02x}{b:02x}");
        let colours = self.tile.map(palette::colours);
        colours
            .map(|(back, text)| format!("background:{};color:{}", hex(back), hex(text)))
            .unwrap_or_default()
    }
}
