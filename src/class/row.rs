//! One student's line. It is all that stays in memory once they are marked.

use super::{
    review::{self, Review},
    roster::Student,
    store::{FEEDBACK, Outcome, SOURCES},
};
use crate::{
    Finding, Report, Status,
    candidate::Untried,
    faults::{CATALOGUE, Symptom},
    report::{Repair, html::Adjusted},
    spec::Check,
    submission::files::Unmarked,
    text::one_line,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RowStatus {
    Graded(Status),
    Untried(Untried),
    Error,
}

impl RowStatus {
    pub const ALL: [RowStatus; 7] = [
        RowStatus::Graded(Status::Pass),
        RowStatus::Graded(Status::Fail),
        RowStatus::Graded(Status::BuildError),
        RowStatus::Untried(Untried::Missing),
        RowStatus::Untried(Untried::Ambiguous),
        RowStatus::Untried(Untried::Refused),
        RowStatus::Error,
    ];

    pub fn of(outcome: &Outcome) -> RowStatus {
        match outcome {
            Ok(graded) => RowStatus::Graded(graded.report.status()),
            Err(Unmarked::Untried(why, _)) => RowStatus::Untried(*why),
            Err(Unmarked::Error(_)) => RowStatus::Error,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            RowStatus::Graded(status) => status.name(),
            RowStatus::Untried(Untried::Missing) => "missing",
            RowStatus::Untried(Untried::Ambiguous) => "ambiguous",
            RowStatus::Untried(Untried::Refused) => "refused",
            RowStatus::Error => "error",
        }
    }
}

/// One cause of lost marks, be it a known fault or not.
pub(super) struct Cause {
    pub id: String,
    pub meaning: String,
}

impl Cause {
    /// By its fault or its kind of failure, else by what it resembles, else by its symptom.
    fn of(finding: &Finding) -> Cause {
        let cause = |id: &str, meaning: &str| Cause { id: id.into(), meaning: meaning.into() };
        if let Some(id) = finding.faults().next().or(finding.failure()) {
            return cause(id, finding.title());
        }
        let resembled = finding.resembles().find_map(|id| CATALOGUE.iter().find(|it| it.id == id));
        if let Some(fault) = resembled {
            return cause(&format!("like {}", fault.id), fault.explanation);
        }
        // A title may tell of this student's boards, so the symptom's own words are used.
        if let Some(id) = finding.symptoms().next() {
            let symptom = Symptom::ALL.into_iter().find(|symptom| symptom.id() == id);
            return cause(id, symptom.map_or(finding.title(), |symptom| symptom.describe().1));
        }
        match finding
            .groups
            .first()
            .and_then(|group| group.strip_prefix("game/")?.split('/').next())
        {
            Some(check) => cause(check, finding.title()),
            None => cause("other", "wrong answers that no known fault explains"),
        }
    }
}

pub(super) struct Row<'a> {
    pub student: &'a Student,
    pub status: RowStatus,
    /// The final one, after any adjustment.
    pub mark: Option<f64>,
    pub slide: Option<f64>,
    pub merge: Option<f64>,
    pub game: Option<f64>,
    pub faults: Vec<String>,
    pub causes: Vec<Cause>,
    /// The checks of the game that it offers, and that are not marked.
    pub not_marked: Vec<Check>,
    /// The file that was graded.
    pub file: String,
    /// What went wrong, apart from the known faults.
    pub reason: String,
    pub review: Vec<Review>,
    /// With its edit, so it is for the instructor alone.
    pub whole_repair: Option<Repair>,
    /// What the student is told of that repair.
    pub advice: Option<String>,
    pub has_source_page: bool,
    /// The row for the file of adjustments that would settle the review.
    pub decision: String,
    pub adjusted: Option<Box<Adjusted>>,
    /// What went wrong in the student's own work, if a mended copy was graded.
    pub as_handed_in: Option<String>,
}

impl<'a> Row<'a> {
    pub fn new(student: &'a Student, outcome: &Outcome) -> Row<'a> {
        let status = RowStatus::of(outcome);
        let report = outcome.as_ref().ok().map(|graded| &graded.report);
        let section = |name| report.and_then(|report| report.section_mark(name));
        let not_marked = report.iter().flat_map(|report| &report.not_marked);
        let (reason, review) = match outcome {
            Ok(graded) => (reason(&graded.report), graded.review.clone()),
            Err(why) => {
                let review =
                    Review::Unmarked { status: status.name().into(), cause: why.to_string() };
                (why.to_string(), vec![review])
            }
        };
        let mut causes = Vec::<Cause>::new();
        for cause in report.iter().flat_map(|report| &report.findings).map(Cause::of) {
            if causes.iter().all(|known| known.id != cause.id) {
                causes.push(cause);
            }
        }
        // Thousands of rows may be kept, and most have one fault or none.
        causes.shrink_to_fit();
        Row {
            student,
            status,
            mark: report.map(Report::mark),
            slide: section("slide"),
            merge: section("merge"),
            game: section("game"),
            faults: report.iter().flat_map(|it| it.faults()).map(String::from).collect(),
            causes,
            not_marked: not_marked.filter_map(|name| Check::named(name)).collect(),
            file: report.map(|report| one_line(&report.name)).unwrap_or_default(),
            reason: one_line(&reason),
            review,
            whole_repair: report.and_then(|report| report.repair.clone()),
            advice: None,
            has_source_page: false,
            decision: String::new(),
            adjusted: None,
            as_handed_in: None,
        }
    }

    pub fn name(&self) -> String {
        one_line(&self.student.name)
    }

    /// The feedback page, from the output folder.
    pub fn page(&self) -> String {
        format!("{FEEDBACK}/{}.html", self.student.slug)
    }

    /// The page of their source, from the output folder.
    pub fn source_page(&self) -> String {
        format!("{SOURCES}/{}.html", self.student.slug)
    }

    /// The edit that makes all right, or else the one that makes the sliding right.
    pub fn repair(&self) -> Option<&Repair> {
        self.whole_repair.as_ref().or(self.review.iter().find_map(Review::repair))
    }

    /// A repair that no reason for review gives.
    pub fn unlisted_repair(&self) -> Option<&Repair> {
        self.whole_repair.as_ref().filter(|_| self.review.iter().all(|it| it.repair().is_none()))
    }

    pub fn review_text(&self) -> String {
        Vec::from_iter(self.review.iter().map(Review::with_edit)).join("; ")
    }

    /// The best mark that the evidence shows, and why; or else the mark as it is.
    pub fn proposal(&self) -> (Option<f64>, String) {
        let mut best = (self.mark, String::new());
        for (mark, why) in self.review.iter().filter_map(Review::other_mark) {
            if Some(mark) > best.0 {
                best = (Some(mark), why);
            }
        }
        best
    }

    pub fn what_went_wrong(&self) -> String {
        let mut parts = self.faults.clone();
        if !self.reason.is_empty() {
            parts.push(self.reason.clone());
        }
        parts.join(", ")
    }
}

fn reason(report: &Report) -> String {
    let unnamed = report.findings.iter().filter(|it| it.faults.is_empty()).map(|it| it.title());
    Vec::from_iter(review::first_error(report).into_iter().chain(unnamed)).join("; ")
}

/// A mark as a cell shows it.
pub(super) fn cell(mark: &Option<f64>) -> String {
    mark.map(|mark| mark.to_string()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_the_most_exact_thing_that_is_known() {
        let mut finding = Finding {
            faults: vec!["far-pair".into()],
            resembles: vec!["chain-merge".into()],
            symptoms: vec!["merged-twice".into()],
            groups: vec!["game/reset/4".into()],
            ..Finding::titled("only for 0x80", "")
        };
        assert_eq!(Cause::of(&finding).id, "far-pair");
        finding.faults.clear();
        assert_eq!(Cause::of(&finding).id, "like chain-merge");
        finding.resembles.clear();
        let cause = Cause::of(&finding);
        assert!(cause.id == "merged-twice" && cause.meaning.contains("become one"));
        finding.symptoms.clear();
        assert_eq!(Cause::of(&finding).id, "reset");
        finding.groups.clear();
        assert_eq!(Cause::of(&finding).id, "other");
    }
}
