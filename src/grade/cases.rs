//! What became of each case: passed, failed, or not asked and why.

use super::{evidence::Evidence, game::GameChecks, groups::Group, terms::Terms};
use crate::{
    report::{CaseResult, Skipped, Verdict},
    spec::{Case, Claim, Kind, Profile, cases::Query},
};
use std::collections::BTreeMap;

pub(super) fn results(
    cases: &[Case],
    terms: &Terms,
    evidence: &Evidence,
    checks: &GameChecks,
) -> Vec<CaseResult> {
    let mut results = Vec::new();
    for (number, case) in cases.iter().enumerate() {
        let answers = [evidence.cases.get(&number), checks.cases.get(&number)];
        let (verdict, reason) = if answers.contains(&Some(&false)) {
            (Verdict::Failed, None)
        } else if answers.contains(&Some(&true)) {
            (Verdict::Passed, None)
        } else {
            let reason = objection(case, terms).unwrap_or_else(|| left_unasked(case, evidence));
            (Verdict::NotAsked, Some(reason))
        };
        results.push(CaseResult { name: case.name().into(), verdict, reason });
    }
    results
}

/// The cases that are outside the run, built-in ones too, counted by reason.
pub(super) fn skipped(cases: &[Case], terms: &Terms) -> Vec<Skipped> {
    let mut counts = BTreeMap::<(bool, String), u64>::new();
    for (builtin, cases) in [(true, Case::builtin()), (false, cases)] {
        for reason in cases.iter().filter_map(|case| objection(case, terms)) {
            *counts.entry((builtin, reason)).or_default() += 1;
        }
    }
    let counts = counts.into_iter();
    counts.map(|((builtin, reason), cases)| Skipped { cases, builtin, reason }).collect()
}

/// Why this case cannot be put to this candidate.
pub(super) fn objection(case: &Case, terms: &Terms) -> Option<String> {
    if let Claim::State(answers) = &case.claim {
        let mut offered: Vec<_> = answers.iter().map(|&(query, _)| query).collect();
        offered.retain(|query| terms.offer.queries.contains(query));
        if terms.domain.profile == Profile::Exam {
            return Some("the exam profile has no end states".into());
        } else if offered.is_empty() {
            return Some("the candidate offers no test for that end state".into());
        } else if offered == [Query::HasMovesLeft] && case.board.won() {
            return Some("on a won board, `has_moves_left` may say either".into());
        }
    }
    terms.domain.objection(&case.board, case.direction())
}

/// Why a case within the run was not asked after all.
fn left_unasked(case: &Case, evidence: &Evidence) -> String {
    let Some(direction) = case.direction() else {
        return "that check is not graded, broke down earlier, or is judged in play".into();
    };
    let size = case.board.size();
    let group = Group::Move(Kind::of_board(&case.board, direction), direction, size);
    if evidence.forfeited.contains_key(&group) || evidence.tallies[group].wrong > 0 {
        "a hang came first".into()
    } else {
        "its group is not being graded".into()
    }
}
