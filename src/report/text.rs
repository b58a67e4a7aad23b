//! The text report: what is wrong in one line, the smallest evidence, then what to try.

use super::{Finding, Report, view::Panel};
use crate::{
    spec::Profile,
    text::{counted, one_line, printable},
};
use std::fmt::{self, Write};

const FINDINGS_SHOWN: usize = 5;
/// Boards that would be wider than this side by side go one under another.
const WIDTH: usize = 100;
const GUTTER: &str = "    ";

/// Whether to use terminal colours. Everything is marked without them too.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Colour {
    On,
    Off,
}

impl Colour {
    pub(super) fn paint(self, code: &str, text: &str) -> String {
        if self == Colour::On { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(self, Colour::Off))
    }
}

pub(crate) fn render(report: &Report, colour: Colour) -> String {
    if let (Some(_), Some(why)) = (report.not_graded, &report.build_messages) {
        let outcome = colour.paint("1;33", &report.outcome());
        return format!("{}: {outcome}\n\n{}\n", one_line(&report.name), printable(why));
    }
    let mark = report.outcome();
    let mark = colour.paint(if report.conforms() { "1;32" } else { "1;31" }, &mark);
    let mut text = format!("{}: {mark}", one_line(&report.name));
    for section in &report.sections {
        let _ = write!(text, "   {} {} / {}", section.name, section.mark, section.max);
    }
    let _ = writeln!(text, "   ({})", report.basis());
    if let Some(messages) = &report.build_messages {
        let _ = writeln!(text, "\n{}", printable(messages));
    }
    let opening = remarks(report.opening_remarks(), "", colour);
    if !opening.is_empty() {
        let _ = write!(text, "\n{opening}");
    }
    for shown in report.findings.iter().take(FINDINGS_SHOWN) {
        let _ = write!(text, "\n{}", finding(shown, report, colour));
    }
    if let Some(more @ 1..) = report.findings.len().checked_sub(FINDINGS_SHOWN) {
        let _ = writeln!(
            text,
            "\n{} that cost less; see --format json or html",
            counted(more, "more finding")
        );
    }
    if let Some(repair) = &report.repair {
        let _ = write!(text, "\n{}", remarks(repair.remarks(), "", colour));
    }
    let remarks = remarks(report.remarks(), "", colour);
    if remarks.is_empty() { text } else { format!("{text}\n{remarks}") }
}

pub(crate) fn finding(finding: &Finding, report: &Report, colour: Colour) -> String {
    let headline = colour.paint("1", &finding.headline(report));
    let mut lines = finding.remarks();
    lines.push(("cost", finding.price(report)));
    let evidence = evidence(finding, report.profile, colour);
    format!("{headline}\n{evidence}\n{}", remarks(lines, "  ", colour))
}

/// A finding that comes from a single question, and so has no scope and no cost.
#[cfg(feature = "cli")]
pub(crate) fn without_marks(finding: &Finding, profile: Profile, colour: Colour) -> String {
    let headline = colour.paint("1", &finding.statement(""));
    let evidence = evidence(finding, profile, colour);
    format!("{headline}\n{evidence}\n{}", remarks(finding.remarks(), "  ", colour))
}

/// The same for the tests of an engine in Rust, which has no rubric and no adapter.
pub(crate) fn for_an_author(finding: &Finding, profile: Profile) -> String {
    format!("{}\n{}", finding.statement(""), body_for_an_author(finding, profile))
}

fn body_for_an_author(finding: &Finding, profile: Profile) -> String {
    let lines = finding.remarks_declaring("in your `Playable`");
    format!("{}\n{}", evidence(finding, profile, Colour::Off), remarks(lines, "  ", Colour::Off))
}

/// A report without marks.
pub(crate) fn for_a_test(report: &Report) -> String {
    let mut text = format!("the engine does not keep the rules   ({})\n", report.basis());
    text.extend(
        report.build_messages.iter().map(|messages| format!("\n{}\n", printable(messages))),
    );
    for finding in &report.findings {
        let body = body_for_an_author(finding, report.profile);
        let _ = write!(text, "\n{}\n{body}", finding.headline(report));
    }
    let mut lines = report.remarks();
    // They are about the mark, or repeat what the engine has declared.
    lines.retain(|(label, _)| *label != "warning");
    format!("{text}\n{}", remarks(lines, "", Colour::Off))
}

pub(super) fn evidence(finding: &Finding, profile: Profile, colour: Colour) -> String {
    let panels = finding.panels(profile);
    if panels.is_empty() {
        return String::new();
    }
    let similar =
        finding.similar_board(profile).map(|it| format!("\n{}", boards(vec![it], colour)));
    format!("\n  {}:\n{}{}", finding.asked(), boards(panels, colour), similar.unwrap_or_default())
}

pub(super) fn remarks(remarks: Vec<(&str, String)>, indent: &str, colour: Colour) -> String {
    let mut text = String::new();
    for (label, remark) in remarks {
        let _ = write!(text, "{indent}{}", colour.paint("36", &format!("{label}:")));
        match remark.contains('\n') {
            true => text.extend(
                remark.lines().map(|line| format!("\n{indent}  | {line}").trim_end().to_string()),
            ),
            false => text.extend([" ", &remark]),
        }
        text.push('\n');
    }
    text
}

fn boards(panels: Vec<Panel>, colour: Colour) -> String {
    let length = |text: &str| text.chars().count();
    // Each column is as wide as it must be in any of the boards, so that they line up.
    let mut widths = Vec::new();
    for (column, cell) in
        panels.iter().flat_map(|panel| &panel.rows).flat_map(|row| row.iter().enumerate())
    {
        widths.resize(widths.len().max(column + 1), 0);
        widths[column] = widths[column].max(length(&cell.text));
    }
    let longest_label = panels.iter().map(|panel| panel.label.len() + 1).max().unwrap_or(0);
    let width = widths.iter().map(|width| width + 2).sum::<usize>().max(longest_label).max(12);
    let lines = |panel: &Panel| {
        let rows = panel.rows.iter().map(|row| {
            let (mut line, mut used) = (String::new(), 0);
            for (cell, width) in row.iter().zip(&widths) {
                line += &match cell.differs {
                    true => colour.paint("1;31", &format!("[{}]", cell.text)),
                    false => format!(" {} ", cell.text),
                };
                line += &" ".repeat(width - length(&cell.text));
                used += width + 2;
            }
            line + &" ".repeat(width - used)
        });
        [format!(" {:1$}", panel.label, width - 1)].into_iter().chain(rows).collect::<Vec<_>>()
    };
    let columns: Vec<_> = panels.iter().map(lines).collect();
    let abreast = match WIDTH / (width + GUTTER.len()) {
        // The answer must stand beside what it is compared with.
        0..=2 => 1,
        fitting => fitting,
    };
    let blocks = columns.chunks(abreast).map(|columns| {
        let height = columns.iter().map(Vec::len).max().unwrap_or(0);
        let line = |number: usize| {
            let parts =
                columns.iter().map(|lines| lines.get(number).cloned().unwrap_or(" ".repeat(width)));
            format!("   {}", parts.collect::<Vec<_>>().join(GUTTER)).trim_end().to_string() + "\n"
        };
        (0..height).map(line).collect::<String>()
    });
    blocks.collect::<Vec<_>>().join("\n")
}
