//! One cause of lost marks, as the JSON report has it.

use crate::{
    candidate::{Failure, FailureKind, RawBoard},
    engine::{Board, Direction},
    faults::{Fault, Symptom},
    spec::{Case, Profile},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;

/// Rows of cells as the profile spells them, or as the candidate did.
pub(crate) type Grid = Vec<Vec<Value>>;

pub(crate) fn grid(board: &Board, profile: Profile) -> Grid {
    RawBoard::from(board.clone()).to_json(profile.notation())
}

/// One cause of lost marks, with the smallest board that shows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    pub(crate) faults: Vec<String>,
    /// The faults whose models give this board and most of the other wrong answers, but not all.
    pub(crate) resembles: Vec<String>,
    /// What happened to the tiles on this board, the most telling first.
    pub(crate) symptoms: Vec<String>,
    /// When it happens, with counts.
    pub(crate) condition: Option<String>,
    /// When it happens, as a student is told.
    pub(crate) happens: Option<String>,
    pub(crate) location: Option<Place>,
    /// The text of the line at `location`.
    pub(crate) source_line: Option<String>,
    /// How the candidate failed to reply, if it did.
    pub(crate) failure: Option<String>,
    /// What is wrong, in our words alone. It gives no board away.
    pub(crate) title: String,
    pub(crate) hint: Option<String>,
    pub(crate) cost: f64,
    pub(crate) scope: Vec<Scope>,
    pub(crate) question: String,
    #[serde(rename = "move")]
    pub(crate) direction: Option<Direction>,
    /// In a game, the step that led from `before` to `actual`.
    pub(crate) step: Option<String>,
    pub(crate) before: Option<Grid>,
    pub(crate) expected: Option<Grid>,
    pub(crate) actual: Option<Grid>,
    /// The row and column, from 0, of the tile that was rightly added to `actual`.
    pub(crate) new_tile: Option<[usize; 2]>,
    /// A board much like `before` that is answered rightly.
    pub(crate) nearest_right: Option<Grid>,
    /// For a crash that cost most of the sliding marks: a sample of the sliding boards.
    pub(crate) sliding: Option<RightShare>,
    pub(crate) detail: Option<String>,
    pub(crate) invariants: Vec<String>,
    pub(crate) output: Option<String>,
    /// Some of the user's cases that failed for this cause.
    pub(crate) cases: Vec<String>,
    pub(crate) groups: Vec<String>,
    /// `symptoms` for the run that finds them. A stored report may have ids that we do not know.
    #[serde(skip)]
    pub(crate) shows: Vec<Symptom>,
    /// A declaration would make its answers right, and the hint ends with which.
    #[serde(rename = "declarable")]
    pub(crate) is_declarable: bool,
    /// The witness as a case that can be saved and asked again.
    #[serde(skip)]
    pub(crate) replay: Option<Case>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Place {
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RightShare {
    pub right: u64,
    pub asked: u64,
}

impl Finding {
    /// How many of the user's failing cases a finding names.
    pub(crate) const CASES_NAMED: usize = 20;

    pub(crate) const STOPS_AT_WIN: &str = "nothing moves once the game is won";

    /// What is wrong, in one sentence.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The ids of the known faults that reproduce the answers exactly.
    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.faults.iter().map(String::as_str)
    }

    /// The ids of the known faults that it looks like, when none fits exactly.
    pub fn resembles(&self) -> impl Iterator<Item = &str> {
        self.resembles.iter().map(String::as_str)
    }

    /// What happened to the tiles, such as `gap-left` or `merged-twice`, the most telling first.
    pub fn symptoms(&self) -> impl Iterator<Item = &str> {
        self.symptoms.iter().map(String::as_str)
    }

    /// When it happens, in words, if that could be told.
    pub fn condition(&self) -> Option<&str> {
        self.condition.as_deref()
    }

    /// How the candidate failed to answer, if it did: `panic`, `hang` and so on.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// The marks lost to it. That is 0 only for a check that the rubric does not mark.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The direction of the move that shows it, if a move does.
    pub fn direction(&self) -> Option<Direction> {
        self.direction
    }

    /// The smallest board that shows it.
    pub fn before(&self) -> Option<Board> {
        RawBoard::from_json(self.before.as_ref()?).valid().cloned()
    }

    /// The right board after the move.
    pub fn expected(&self) -> Option<Board> {
        RawBoard::from_json(self.expected.as_ref()?).valid().cloned()
    }

    /// The board that came back, if one did.
    pub fn actual(&self) -> Option<RawBoard> {
        Some(RawBoard::from_json(self.actual.as_ref()?))
    }

    /// The question and its right answer, as a case to keep. A report read from JSON has none.
    pub fn case(&self) -> Option<&Case> {
        self.replay.as_ref()
    }

    pub(crate) fn titled(title: &str, hint: &str) -> Finding {
        Finding { title: title.into(), hint: Some(hint.into()), ..Finding::default() }
    }

    pub(crate) fn of_fault(fault: &Fault) -> Finding {
        Finding { faults: vec![fault.id.into()], ..Finding::titled(fault.explanation, fault.hint) }
    }

    pub(crate) fn of_failure_kind(kind: FailureKind) -> Finding {
        let (id, title, hint) = kind.describe();
        Finding { failure: Some(id.into()), ..Finding::titled(title, hint) }
    }

    /// Whether two findings on single answers are about the same thing.
    pub(crate) fn is_like(&self, other: &Finding) -> bool {
        self.failure == other.failure
            && self.faults == other.faults
            && self.shows.first() == other.shows.first()
    }

    pub(crate) fn set_symptoms(&mut self, symptoms: Vec<Symptom>) {
        self.symptoms = symptoms.iter().map(|symptom| symptom.id().into()).collect();
        self.shows = symptoms;
    }

    /// Adds the candidate's reply, and what it printed meanwhile.
    pub(crate) fn with_reply(
        self,
        board: Option<&RawBoard>,
        output: &str,
        profile: Profile,
    ) -> Finding {
        let actual = board.map(|board| board.to_json(profile.notation()));
        Finding { actual, output: unless_blank(output), ..self }
    }

    /// Adds the particulars of why there was no reply.
    pub(crate) fn with_failure(self, failure: &Failure) -> Finding {
        let location = failure.location.as_ref();
        Finding {
            detail: unless_blank(&failure.detail),
            output: unless_blank(&failure.output),
            location: location.map(|at| Place { file: at.file.clone(), line: at.line }),
            source_line: location.and_then(|at| at.source.clone()),
            hint: failure.hint.map(String::from).or(self.hint),
            ..self
        }
    }

    /// Without whatever could give away the boards of a private run.
    #[cfg(feature = "cli")]
    pub(crate) fn summarised(self) -> Finding {
        Finding {
            faults: self.faults,
            resembles: self.resembles,
            symptoms: self.symptoms,
            location: self.location,
            source_line: self.source_line,
            sliding: self.sliding,
            failure: self.failure,
            title: self.title,
            hint: self.hint,
            is_declarable: self.is_declarable,
            cost: self.cost,
            scope: self.scope,
            question: self.question,
            groups: self.groups,
            ..Finding::default()
        }
    }
}

fn unless_blank(text: &str) -> Option<String> {
    if text.trim().is_empty() { None } else { Some(text.into()) }
}

/// Each of these directions at each of these sizes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scope {
    pub directions: Vec<Direction>,
    pub sizes: Vec<usize>,
}

impl Scope {
    /// Exactly these directions and sizes, with directions that have the same sizes put together.
    pub fn covering(spots: &BTreeSet<(Direction, usize)>) -> Vec<Scope> {
        let mut scopes: Vec<Scope> = Vec::new();
        for direction in Direction::LISTED {
            let own = spots.iter().filter(|(way, _)| *way == direction);
            let sizes: Vec<_> = own.map(|&(_, size)| size).collect();
            match scopes.iter_mut().find(|scope| scope.sizes == sizes) {
                Some(scope) => scope.directions.push(direction),
                None if sizes.is_empty() => {}
                None => scopes.push(Scope { directions: vec![direction], sizes }),
            }
        }
        scopes
    }
}
