//! The one value that every report is rendered from. Its fields are those of the JSON report.

use super::{Settings, examiner::Spot, marks};
use crate::{
    candidate::{Failure, FailureKind, RawBoard},
    engine::{Board, Direction},
    faults::Fault,
    spec::{Case, Domain, Profile, Section},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;

/// The verdict in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// Every answer was right.
    Pass,
    /// Some answer was wrong or missing.
    Fail,
    /// The candidate could not be built or loaded, so nothing was asked.
    BuildError,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        ["pass", "fail", "build-error"][self as usize]
    }
}

/// The mark, and what went wrong. `Display` gives the text report; [`to_json`](Self::to_json)
/// gives every detail.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Report {
    pub(crate) format: u32,
    pub(crate) name: String,
    pub(crate) status: Status,
    pub(crate) mark: f64,
    pub(crate) max: f64,
    pub(crate) boards: u64,
    pub(crate) profile: Profile,
    pub(crate) sizes: Vec<usize>,
    pub(crate) seed: Option<u64>,
    pub(crate) sections: Vec<SectionMark>,
    /// The most costly first.
    pub(crate) findings: Vec<Finding>,
    pub(crate) build_messages: Option<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) not_checked: Vec<String>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) spawns: Vec<SpawnRate>,
    pub(crate) protections: Vec<String>,
    pub(crate) known_failures: Option<KnownOutcome>,
    pub(crate) groups: Groups,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SectionMark {
    pub name: String,
    pub mark: f64,
    pub max: f64,
}

/// Rows of cells as the profile spells them, or as the candidate did.
pub(crate) type Grid = Vec<Vec<Value>>;

/// One cause of lost marks, with the smallest board that shows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub faults: Vec<String>,
    /// How the candidate failed to reply, if it did.
    pub failure: Option<String>,
    /// What is wrong, in our words alone. It gives no board away.
    pub title: String,
    pub hint: Option<String>,
    pub cost: f64,
    pub scope: Vec<Scope>,
    pub question: String,
    #[serde(rename = "move")]
    pub direction: Option<Direction>,
    pub before: Option<Grid>,
    pub expected: Option<Grid>,
    pub actual: Option<Grid>,
    pub detail: Option<String>,
    pub invariants: Vec<String>,
    pub output: Option<String>,
    /// Some of the user's cases that failed for this cause.
    pub cases: Vec<String>,
    pub groups: Vec<String>,
    /// The witness as a case that can be saved and asked again.
    #[serde(skip)]
    pub replay: Option<Case>,
}

/// Each of these directions at each of these sizes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scope {
    pub directions: Vec<Direction>,
    pub sizes: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Skipped {
    pub cases: u64,
    pub builtin: bool,
    pub reason: String,
}

/// The share of 4s among new tiles, and the interval that holds the true share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SpawnRate {
    pub question: String,
    pub draws: u64,
    pub fours: u64,
    pub rate: f64,
    pub interval: [f64; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KnownOutcome {
    pub expected: Vec<String>,
    pub unexpected_failures: Vec<String>,
    pub unexpected_passes: Vec<String>,
    pub unmatched: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Groups {
    pub failed: Vec<String>,
    pub passed: Vec<String>,
}

impl Report {
    pub(crate) const FORMAT: u32 = 1;

    /// The verdict in a word.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether every answer was right.
    pub fn conforms(&self) -> bool {
        self.status == Status::Pass
    }

    /// The mark, out of 100 unless the rubric has another total.
    pub fn mark(&self) -> f64 {
        self.mark
    }

    /// The mark for `"slide"`, `"merge"` or `"game"`, if that section was graded.
    pub fn section_mark(&self, name: &str) -> Option<f64> {
        self.sections.iter().find(|section| section.name == name).map(|section| section.mark)
    }

    /// How many questions the mark rests on.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// The ids of the known faults that were found, the most costly first. A candidate can fail
    /// without any.
    pub fn faults(&self) -> impl Iterator<Item = &str> {
        let mut seen = BTreeSet::new();
        let ids = self.findings.iter().flat_map(|finding| &finding.faults);
        ids.map(String::as_str).filter(move |id| seen.insert(*id))
    }

    /// Whether CI should pass: all is right, or exactly the known failures failed.
    pub(crate) fn acceptable(&self) -> bool {
        self.known_failures.as_ref().map_or(self.conforms(), |known| {
            [&known.unexpected_failures, &known.unexpected_passes, &known.unmatched]
                .iter()
                .all(|ids| ids.is_empty())
        })
    }

    /// Without whatever could give away the boards of a private run.
    pub(crate) fn summarised(mut self) -> Report {
        self.seed = None;
        for finding in &mut self.findings {
            let Finding { faults, failure, title, hint, cost, scope, question, groups, .. } =
                std::mem::take(finding);
            *finding = Finding {
                faults,
                failure,
                title,
                hint,
                cost,
                scope,
                question,
                groups,
                ..Finding::default()
            };
        }
        self
    }

    pub(super) fn new(settings: &Settings, domain: &Domain) -> Report {
        Report {
            format: Report::FORMAT,
            name: "candidate".into(),
            status: Status::Pass,
            mark: 0.0,
            max: settings.rubric.total,
            boards: 0,
            profile: domain.profile,
            sizes: domain.sizes.clone(),
            seed: Some(settings.seed),
            sections: marks::empty_sections(&settings.rubric, &[Section::Slide, Section::Merge]),
            findings: Vec::new(),
            build_messages: None,
            warnings: Vec::new(),
            not_checked: Vec::new(),
            skipped: Vec::new(),
            spawns: Vec::new(),
            protections: Vec::new(),
            known_failures: None,
            groups: Groups::default(),
        }
    }

    pub(crate) fn unbuilt(settings: &Settings, domain: &Domain, failure: Failure) -> Report {
        let messages = format!("{}\n{}", failure.detail, failure.output).trim().into();
        Report {
            status: Status::BuildError,
            build_messages: Some(messages),
            ..Report::new(settings, domain)
        }
    }

    /// Fails a passing report for a wrong answer that was given before its run.
    pub(super) fn reject(&mut self, finding: Finding) {
        (self.status, self.mark) = (Status::Fail, marks::just_below(self.max));
        self.findings.push(finding);
    }
}

impl Finding {
    pub(super) fn of_fault(fault: &Fault) -> Finding {
        Finding { faults: vec![fault.id.into()], ..Finding::titled(fault.explanation, fault.hint) }
    }

    pub(super) fn of_trouble(trouble: FailureKind) -> Finding {
        let (id, title, hint) = trouble.describe();
        Finding { failure: Some(id.into()), ..Finding::titled(title, hint) }
    }

    pub(super) fn titled(title: &str, hint: &str) -> Finding {
        Finding { title: title.into(), hint: Some(hint.into()), ..Finding::default() }
    }

    /// Adds the candidate's side of the story.
    pub(super) fn with_answer(
        mut self,
        answer: &crate::candidate::Answer,
        domain: &Domain,
    ) -> Finding {
        let filled = |text: &String| Some(text.clone()).filter(|text| !text.trim().is_empty());
        match answer {
            Ok(reply) => {
                self.actual =
                    reply.board.as_ref().map(|raw| raw.to_json(domain.profile.notation()));
                self.output = filled(&reply.output);
            }
            Err(failure) => {
                (self.detail, self.output) = (filled(&failure.detail), filled(&failure.output))
            }
        }
        self
    }
}

pub(super) fn grid(board: &Board, domain: &Domain) -> Option<Grid> {
    Some(RawBoard::from(board.clone()).to_json(domain.profile.notation()))
}

impl Scope {
    /// Exactly these spots, with directions that have the same sizes put together.
    pub(super) fn covering(spots: &BTreeSet<Spot>) -> Vec<Scope> {
        let mut scopes: Vec<Scope> = Vec::new();
        for direction in Direction::LISTED {
            let sizes: Vec<_> =
                spots.iter().filter(|spot| spot.0 == direction).map(|spot| spot.1).collect();
            match scopes.iter_mut().find(|scope| scope.sizes == sizes) {
                Some(scope) => scope.directions.push(direction),
                None if sizes.is_empty() => {}
                None => scopes.push(Scope { directions: vec![direction], sizes }),
            }
        }
        scopes
    }
}
