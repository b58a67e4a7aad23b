//! JUnit XML: a suite for each section, and a test for each group.

use super::text::{self, Colour};
use crate::{
    Report,
    text::{one_line, printable},
};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::time::Duration;

pub(crate) fn render(report: &Report) -> String {
    let known = report.known_failures.as_ref();
    let explained: Vec<_> =
        report.findings.iter().map(|f| (f, text::finding(f, report, Colour::Off))).collect();
    let outcome =
        |id: &String| match explained.iter().find(|(finding, _)| finding.groups.contains(id)) {
            Some(_) if known.is_some_and(|known| known.expected.contains(id)) => {
                let mut status = TestCaseStatus::skipped();
                status.set_message("a known failure");
                status
            }
            Some((finding, text)) => failure(&finding.headline(report), text),
            None if known.is_some_and(|known| known.unexpected_passes.contains(id)) => {
                failure("listed as a known failure, but passed", "remove it from the list")
            }
            None => TestCaseStatus::success(),
        };
    let mut ids: Vec<_> = report.groups.failed.iter().chain(&report.groups.passed).collect();
    ids.sort();

    let mut suites = Vec::new();
    if let Some(messages) = &report.build_messages {
        suites.push(suite("build", [("build", failure("build-error", &printable(messages)))]));
    }
    for section in &report.sections {
        let members = ids.iter().filter(|id| id.starts_with(&section.name));
        suites.push(suite(&section.name, members.map(|id| (id.as_str(), outcome(id)))));
    }
    let stale = known.into_iter().flat_map(|known| &known.unmatched);
    suites.push(suite(
        "known-failures",
        stale.map(|entry| (entry.as_str(), failure("matches no group", "remove it from the list"))),
    ));

    suites.retain(|suite| suite.tests > 0);
    if let Some(first) = suites.first_mut() {
        let repair = report.repair.iter().flat_map(|repair| repair.remarks());
        let remarks = report.opening_remarks().into_iter().chain(repair).chain(report.remarks());
        let remarks = remarks.map(|(label, text)| format!("{label}: {text}\n"));
        first.set_system_out(format!(
            "mark: {}\n{}",
            report.outcome(),
            remarks.collect::<String>()
        ));
    }

    let mut xml = quick_junit::Report::new(one_line(&report.name));
    xml.set_time(Duration::ZERO).add_test_suites(suites);
    xml.to_string().expect("memory takes every write")
}

/// GitLab shows the element's text and Jenkins the message, so both are filled.
fn failure(message: &str, text: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(message).set_description(text);
    status
}

fn suite<'a>(name: &str, cases: impl IntoIterator<Item = (&'a str, TestCaseStatus)>) -> TestSuite {
    let mut suite = TestSuite::new(name);
    // Some readers insist on times. A report has none, so that it is the same on every run.
    suite.set_time(Duration::ZERO);
    for (id, status) in cases {
        let mut case = TestCase::new(one_line(id), status);
        case.set_classname(format!("tilecheck.{name}")).set_time(Duration::ZERO);
        suite.add_test_case(case);
    }
    suite
}
