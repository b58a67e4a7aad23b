//! Each group's own verdict. The mark is worked out from these alone.

use super::{
    evidence::Evidence, game::GameChecks, groups::Group, selection::Selection, settings::Settings,
};
use crate::{
    Error,
    report::{Groups, Verdict},
    spec::{Check, Credit},
};
use std::collections::BTreeSet;

pub(super) struct Judged {
    pub group: Group,
    pub weight: f64,
    pub verdict: Verdict,
    /// The part of its share that it earns.
    pub earned: f64,
}

/// The groups that count toward the mark. Every selected group of moves does, asked or not. A check
/// of the game counts if it was made or is required, unless the rubric leaves it unmarked.
pub(super) struct Verdicts(pub Vec<Judged>);

impl Verdicts {
    pub fn reach(
        selection: &Selection,
        evidence: &Evidence,
        checks: &GameChecks,
        settings: &Settings,
    ) -> Result<Verdicts, Error> {
        let mut judged = Vec::new();
        for (&group, &weight) in &selection.weights {
            let verdict = match group {
                Group::Move(..) => of_moves(group, evidence),
                Group::Game(check, size) => match checks.verdict(check, size) {
                    _ if weight == 0.0 => continue,
                    Verdict::NotAsked if !settings.requires(check) => continue,
                    verdict => verdict,
                },
            };
            let earned = match (verdict, settings.rubric.credit) {
                (Verdict::Passed, _) => 1.0,
                (Verdict::Failed, Credit::Proportional) => proportion(group, evidence),
                _ => 0.0,
            };
            judged.push(Judged { group, weight, verdict, earned });
        }
        for check in Check::ALL {
            // A check weighs the same at however many sizes it is made.
            let sizes = judged.iter().filter(|it| it.group.check() == Some(check)).count();
            for it in judged.iter_mut().filter(|it| it.group.check() == Some(check)) {
                it.weight /= sizes as f64;
            }
        }
        judged.sort_by_key(|judged| judged.group.section());
        if judged.is_empty() {
            let cause = if selection.weights.is_empty() {
                "no group is left to grade; group ids look like merge/triple/left/4 or game/score/4"
            } else {
                "no group is left to grade: the checks that were chosen are not marked, or the \
                 candidate does not offer them, or gets none of the moves right that they need"
            };
            return Err(Error::Settings(cause.into()));
        }
        Ok(Verdicts(judged))
    }

    pub fn all_passed(&self) -> bool {
        self.0.iter().all(|judged| judged.verdict == Verdict::Passed)
    }

    /// The checks of the game that count toward the mark.
    pub fn checks(&self) -> BTreeSet<Check> {
        self.0.iter().filter_map(|judged| judged.group.check()).collect()
    }

    /// The groups of required checks that could not be made.
    pub fn lacking(&self) -> impl Iterator<Item = (Check, usize)> {
        let unasked = self.0.iter().filter(|judged| judged.verdict == Verdict::NotAsked);
        unasked.filter_map(|judged| Some((judged.group.check()?, judged.group.size())))
    }

    pub fn ids(&self) -> Groups {
        let mut ids = Groups::default();
        for judged in &self.0 {
            let id = judged.group.to_string();
            match judged.verdict {
                Verdict::Passed => ids.passed.push(id),
                Verdict::Failed => ids.failed.push(id),
                Verdict::NotAsked => {
                    ids.not_asked.push(id.clone());
                    ids.failed.push(id);
                }
            }
        }
        ids
    }
}

fn of_moves(group: Group, evidence: &Evidence) -> Verdict {
    let tally = evidence.tallies[group];
    if tally.wrong > 0 {
        Verdict::Failed
    } else if tally.right == 0 || evidence.forfeited.contains_key(&group) {
        Verdict::NotAsked
    } else {
        Verdict::Passed
    }
}

/// A board that is right when left alone earns nothing, or sliding alone would earn merge marks.
fn proportion(group: Group, evidence: &Evidence) -> f64 {
    let tally = evidence.tallies[group];
    tally.creditable as f64 / (tally.creditable + tally.wrong + tally.unasked).max(1) as f64
}

#[test]
fn a_group_passes_only_if_it_was_asked_to_the_end_and_never_wrong() {
    let group = Group::all(4)[0];
    let mut evidence = Evidence::default();
    assert_eq!(of_moves(group, &evidence), Verdict::NotAsked);
    evidence.tallies[group].right = 99;
    assert_eq!(of_moves(group, &evidence), Verdict::Passed);
    evidence.forfeited.insert(group, crate::candidate::FailureKind::Hang);
    assert_eq!(of_moves(group, &evidence), Verdict::NotAsked);
    evidence.tallies[group].wrong = 1;
    assert_eq!(of_moves(group, &evidence), Verdict::Failed);
}
