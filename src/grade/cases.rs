//! What became of each case: passed, failed, or not asked and why.

use super::{evidence::Evidence, game::GameChecks, groups::Group, terms::Terms};
use crate::{
    report::{CaseResult, Skipped, Verdict},
    spec::{Case, Check, Claim, Kind, Profile, Turn},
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
        let of_check = |check| checks.cases.get(&(number, check)).copied();
        let mut answers = Vec::from_iter(evidence.cases.get(&number).copied());
        answers.extend(Check::ALL.into_iter().filter_map(of_check));
        let (verdict, reason) = if answers.contains(&false) {
            (Verdict::Failed, None)
        } else if answers.is_empty() {
            let reason = objection(case, terms).unwrap_or_else(|| left_unasked(case, evidence));
            (Verdict::NotAsked, Some(reason))
        } else if let Some(reason) = unchecked(case, |check| of_check(check).is_some()) {
            (Verdict::NotAsked, Some(reason))
        } else {
            (Verdict::Passed, None)
        };
        results.push(CaseResult { name: case.name().into(), verdict, reason });
    }
    results
}

/// What a case says that was not checked, though the rest of it was right.
pub(super) fn unchecked(case: &Case, was_made: impl Fn(Check) -> bool) -> Option<String> {
    if case.score().is_some() && !was_made(Check::Score) {
        return Some("the move is right, but no score was checked".into());
    }
    let (query, _) = case.answers().iter().find(|(query, _)| !was_made(Check::of_query(*query)))?;
    Some(format!("the rest is right, but `{}` was not checked", query.name()))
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
    let starts_anew = case.script().is_some_and(|script| script.turns[0] == Turn::Reset);
    if case.script().is_some() && !terms.offer.play {
        return Some("no whole game is on offer".into());
    } else if terms.offer.cannot_load && !starts_anew {
        return Some("the game cannot be loaded".into());
    }
    if let Claim::State(answers) = &case.claim {
        let goal = terms.domain.goal;
        let mut offered: Vec<_> = answers.iter().map(|&(query, _)| query).collect();
        offered.retain(|query| terms.offer.queries.contains(query));
        if terms.domain.profile == Profile::Exam {
            return Some("the exam profile has no end states".into());
        } else if offered.is_empty() {
            return Some("the candidate offers no test for that end state".into());
        } else if offered.iter().all(|&query| goal.allows_either(query, &case.board)) {
            return Some("on a won board, `has_moves_left` may say either".into());
        } else if case.check().is_ok() && case.check_for(goal).is_err() {
            return Some(format!("this game is won at {goal}"));
        }
    }
    terms.domain.objection(&case.board, case.direction())
}

/// Why a case within the run was not asked after all.
fn left_unasked(case: &Case, evidence: &Evidence) -> String {
    if case.script().is_some() {
        return "games are not graded, or their moves are wrong".into();
    }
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
