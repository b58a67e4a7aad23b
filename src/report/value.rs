//! The one value that every report is rendered from. Its fields are those of the JSON report.

use super::{finding::Finding, repair::Repair};
use crate::{
    candidate::Untried,
    spec::{Check, Profile},
    text::counted,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, fmt};

/// The verdict in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// Every answer that is marked was right.
    Pass,
    /// Some answer was wrong or missing.
    Fail,
    /// The candidate could not be built or loaded, so nothing was asked.
    BuildError,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Status::Pass => "pass",
            Status::Fail => "fail",
            Status::BuildError => "build-error",
        }
    }
}

/// The mark, and what went wrong. `Display` gives the text report; [`to_json`](Self::to_json)
/// gives every detail.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Report {
    pub(crate) format: u32,
    pub(crate) name: String,
    /// The adapter through which it was graded.
    #[serde(default)]
    pub(crate) adapter: Option<String>,
    /// How its move was called, if that was found by trying.
    #[serde(default)]
    pub(crate) binding: Option<String>,
    pub(crate) status: Status,
    /// For `build-error`: why the work was never tried. Its mark is then no verdict on it.
    #[serde(default)]
    pub(crate) not_graded: Option<Untried>,
    pub(crate) mark: f64,
    pub(crate) max: f64,
    pub(crate) boards: u64,
    pub(crate) profile: Profile,
    pub(crate) sizes: Vec<usize>,
    pub(crate) seed: Option<u64>,
    #[serde(default)]
    pub(crate) every_line: Option<EveryLine>,
    #[serde(default)]
    pub(crate) played: Option<Played>,
    pub(crate) sections: Vec<SectionMark>,
    /// The most costly first.
    pub(crate) findings: Vec<Finding>,
    #[serde(default)]
    pub(crate) repair: Option<Repair>,
    pub(crate) build_messages: Option<String>,
    /// Those in the student's own files that may bear on a failure. They never change a mark.
    #[serde(default)]
    pub(crate) compiler_warnings: Vec<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) not_checked: Vec<Check>,
    /// The checks that were made, but that the rubric does not mark.
    #[serde(default)]
    pub(crate) not_marked: Vec<String>,
    /// Those of `not_checked` that the candidate does offer.
    #[serde(default)]
    pub(crate) obstacles: Vec<Obstacle>,
    #[serde(default)]
    pub(crate) cases: Vec<CaseResult>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) spawns: Vec<SpawnRate>,
    pub(crate) protections: Vec<String>,
    /// What confinement denied that may have cost marks. `warnings` has it without the paths.
    #[cfg(feature = "cli")]
    #[serde(skip)]
    pub(crate) denied: Vec<String>,
    pub(crate) known_failures: Option<KnownOutcome>,
    pub(crate) groups: Groups,
}

/// Where every possible line was asked, in every direction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EveryLine {
    pub sizes: Vec<usize>,
    pub max_tile: u64,
}

/// How far play went.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Played {
    pub games: u64,
    pub most_moves: u64,
    /// In a game from the start, if one could be played.
    pub largest_tile: Option<u64>,
    pub best_score: Option<i64>,
}

impl Played {
    pub fn note(&mut self, moves: u64, score: Option<i64>) {
        self.most_moves = self.most_moves.max(moves);
        self.best_score = self.best_score.max(score);
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [games, moves] = [(self.games, "game"), (self.most_moves, "move")]
            .map(|(count, noun)| counted(count as usize, noun));
        write!(f, "{games}, of up to {moves}")?;
        if let Some(score) = self.best_score {
            write!(f, " and a score of {score}")?;
        }
        match self.largest_tile {
            Some(tile) => write!(f, "; play from the start reached {tile}"),
            None => write!(f, "; all from loaded boards"),
        }
    }
}

/// What became of a group, or of one of the user's cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Passed,
    Failed,
    NotAsked,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SectionMark {
    pub name: String,
    pub mark: f64,
    pub max: f64,
}

/// Why a check that is on offer could not be made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Obstacle {
    pub check: Check,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// Why it was not asked.
    pub reason: Option<String>,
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
    pub question: SpawnedBy,
    pub draws: u64,
    pub fours: u64,
    pub rate: f64,
    pub interval: [f64; 2],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SpawnedBy {
    Move,
    Spawn,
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
    /// The groups that lost marks.
    pub failed: Vec<String>,
    pub passed: Vec<String>,
    /// Those of `failed` with no wrong answer of their own: a hang forfeited them, or they are of a
    /// required check that could not be made.
    #[serde(default)]
    pub not_asked: Vec<String>,
}

impl Report {
    pub(crate) const FORMAT: u32 = 1;

    /// The verdict in a word.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether every answer that is marked was right.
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

    /// What went wrong, the most costly first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The ids of the known faults that were found, the most costly first. A candidate can fail
    /// without any.
    pub fn faults(&self) -> impl Iterator<Item = &str> {
        let mut seen = BTreeSet::new();
        self.findings.iter().flat_map(Finding::faults).filter(move |id| seen.insert(*id))
    }

    /// The checks of the game that were not made, such as `score` or `win`.
    /// [`Settings::require`](crate::Settings::require) makes that a failure.
    pub fn not_checked(&self) -> impl Iterator<Item = &str> {
        self.not_checked.iter().map(|check| check.name())
    }

    /// A report that awards nothing, for grading to fill in.
    pub(crate) fn blank(profile: Profile, seed: u64, max: f64) -> Report {
        Report {
            format: Report::FORMAT,
            name: "candidate".into(),
            adapter: None,
            binding: None,
            status: Status::Fail,
            not_graded: None,
            mark: 0.0,
            max,
            boards: 0,
            profile,
            sizes: Vec::new(),
            seed: Some(seed),
            every_line: None,
            played: None,
            sections: Vec::new(),
            findings: Vec::new(),
            repair: None,
            build_messages: None,
            compiler_warnings: Vec::new(),
            warnings: Vec::new(),
            not_checked: Vec::new(),
            not_marked: Vec::new(),
            obstacles: Vec::new(),
            cases: Vec::new(),
            skipped: Vec::new(),
            spawns: Vec::new(),
            protections: Vec::new(),
            #[cfg(feature = "cli")]
            denied: Vec::new(),
            known_failures: None,
            groups: Groups::default(),
        }
    }
}

#[cfg(feature = "cli")]
impl Report {
    /// Whether CI should pass: all is right, or exactly the known failures failed.
    pub(crate) fn acceptable(&self) -> bool {
        let Some(known) = &self.known_failures else { return self.conforms() };
        known.unexpected_failures.is_empty()
            && known.unexpected_passes.is_empty()
            && known.unmatched.is_empty()
    }

    /// Whether it ran, and lost half or more of the sliding marks.
    pub(crate) fn can_hardly_slide(&self) -> bool {
        let slide = self.sections.iter().find(|it| it.name == crate::spec::Section::Slide.name());
        self.status == Status::Fail && slide.is_some_and(|it| 2.0 * it.mark <= it.max)
    }

    pub(crate) fn has_all_of(&self, section: crate::spec::Section) -> bool {
        self.sections.iter().all(|it| it.name != section.name() || it.mark == it.max)
    }

    /// A repair's lines and kind stay, but not what to write there.
    pub(crate) fn without_edits(mut self) -> Report {
        for edit in self.repair.iter_mut().flat_map(|repair| &mut repair.edits) {
            edit.now = None;
        }
        self
    }

    /// Without whatever could give away the boards of a private run.
    pub(crate) fn summarised(self) -> Report {
        let findings = self.findings.into_iter().map(Finding::summarised).collect();
        Report { seed: None, findings, cases: Vec::new(), ..self }.without_edits()
    }
}
