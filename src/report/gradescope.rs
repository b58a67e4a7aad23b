//! Gradescope's `results.json`: a test for each section.

use super::{
    json,
    text::{self, Colour},
};
use crate::Report;
use serde_json::json;

pub(crate) fn render(report: &Report) -> String {
    let tests = report.sections.iter().map(|section| {
        let here = |id: &String| id.starts_with(&section.name);
        let findings = report.findings.iter().filter(|finding| finding.groups.iter().any(here));
        let headlines: Vec<_> = findings.map(|finding| finding.headline(report)).collect();
        json!({
            "name": section.name,
            "score": section.mark,
            "max_score": section.max,
            "status": if section.mark < section.max { "failed" } else { "passed" },
            "output": headlines.join("\n"),
            "output_format": "text",
            "visibility": "visible",
        })
    });
    json::pretty(&json!({
        "score": report.mark,
        "output": text::render(report, Colour::Off),
        // Otherwise the output, which holds the student's own, is read as HTML.
        "output_format": "text",
        "visibility": "visible",
        "tests": tests.collect::<Vec<_>>(),
    }))
}
