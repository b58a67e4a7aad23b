//! Asks `is_full`, `has_moves_left` and `won` of boards that were loaded, not reached in play.

use super::{
    checks::{GameChecks, Witness},
    inspect::{Exchange, Probe},
    violation::Mistake,
};
use crate::{
    Error,
    candidate::{Query, Question},
    engine::{Board, Direction, Random},
    generate::end_states,
    grade::{examiner::Examiner, terms::Terms},
    spec::{Case, Check, Claim, Domain},
};
use std::collections::BTreeSet;

/// A board to ask about. A user's case has its number, and the queries that it speaks of.
pub(super) struct EndState {
    board: Board,
    case: Option<(usize, Vec<Query>)>,
}

/// How one query was answered.
pub(super) struct LoadedAnswers {
    pub query: Query,
    /// Its results, which play may yet overrule.
    pub checks: GameChecks,
    answers_given: BTreeSet<bool>,
    was_wrong: bool,
    was_right_at_first: bool,
    /// It changed a board or broke down, and would do the same in the middle of a game.
    pub is_harmful: bool,
}

/// What the answers on loaded boards suggest of how a query works.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nature {
    Right,
    Wrong,
    /// It says of every board that the game goes on, as a flag does that only moves set.
    UnsetFlag,
    /// It was right before any move, and now says of every board that the game has ended: a flag
    /// that a move has set, and that loading does not clear.
    SetFlag,
}

impl Nature {
    pub fn is_a_flag(self) -> bool {
        matches!(self, Nature::UnsetFlag | Nature::SetFlag)
    }
}

impl LoadedAnswers {
    pub fn nature(&self) -> Nature {
        let goes_on = self.query == Query::HasMovesLeft;
        let is_constant = self.answers_given.len() == 1 && !self.is_harmful;
        if !self.was_wrong {
            Nature::Right
        } else if !is_constant || self.query == Query::IsFull {
            Nature::Wrong
        } else if self.answers_given.contains(&goes_on) {
            Nature::UnsetFlag
        } else if self.was_right_at_first {
            Nature::SetFlag
        } else {
            Nature::Wrong
        }
    }
}

/// The queries that were right about a game's opening, before any move could set a flag.
pub(in crate::grade) struct Opening(Vec<Query>);

impl Opening {
    pub fn ask(examiner: &mut Examiner<'_>) -> Result<Opening, Error> {
        let Terms { domain, offer, .. } = examiner.terms;
        let board = end_states::about_to_slide(domain, domain.sizes[0], Direction::Left);
        let mut right = Vec::new();
        for query in [Query::Won, Query::HasMovesLeft] {
            if offer.play && offer.queries.contains(&query) {
                let answer = examiner.ask(Question::Query(&board, query))?;
                if answer.is_ok_and(|reply| reply.answer == Some(domain.goal.answer(query, &board)))
                {
                    right.push(query);
                }
            }
        }
        Ok(Opening(right))
    }
}

pub(super) fn boards(
    domain: &Domain,
    size: usize,
    user_cases: &[Case],
    mut random: Random,
) -> Vec<EndState> {
    let builtin = Case::builtin().iter().map(|case| (case, None));
    let own = user_cases.iter().enumerate().map(|(number, case)| (case, Some(number)));
    let mut states = Vec::new();
    for (case, number) in builtin.chain(own) {
        if let Claim::State(answers) = &case.claim
            && case.board.size() == size
            && domain.admits(&case.board, None)
            && (number.is_none() || case.check_for(domain.goal).is_ok())
        {
            let queries = answers.iter().map(|&(query, _)| query).collect();
            states.push(EndState { board: case.board.clone(), case: number.map(|n| (n, queries)) });
        }
    }
    let generated = end_states::around_the_end(domain, size, &mut random);
    states.extend(generated.into_iter().map(|board| EndState { board, case: None }));
    states
}

pub(super) fn ask(
    examiner: &mut Examiner<'_>,
    checks: &GameChecks,
    states: &[EndState],
    opening: &Opening,
    size: usize,
) -> Result<Vec<LoadedAnswers>, Error> {
    let offer = &examiner.terms.offer;
    // Games are judged in the light of these answers, so they are needed even if not graded.
    let in_play = [Check::RunningScore, Check::MoveCount, Check::Reset];
    let is_played = offer.play && in_play.iter().any(|&check| checks.wants(check, size));
    let mut all = Vec::new();
    for query in Query::ALL {
        let is_graded = checks.wants(Check::of_query(query), size);
        if offer.queries.contains(&query) && (is_graded || is_played) {
            let answers = ask_one(examiner, checks.apart(), query, states, is_graded)?;
            all.push(LoadedAnswers { was_right_at_first: opening.0.contains(&query), ..answers });
        }
    }
    Ok(all)
}

fn ask_one(
    examiner: &mut Examiner<'_>,
    checks: GameChecks,
    query: Query,
    states: &[EndState],
    is_graded: bool,
) -> Result<LoadedAnswers, Error> {
    let probe = Probe::Query(query);
    let answers_given = BTreeSet::new();
    let mut loaded = LoadedAnswers {
        query,
        checks,
        answers_given,
        was_wrong: false,
        was_right_at_first: false,
        is_harmful: false,
    };
    let mut broke_down = false;
    for state in states {
        let case = match &state.case {
            Some((number, queries)) if is_graded && queries.contains(&query) => Some(*number),
            _ => None,
        };
        let goal = examiner.terms.domain.goal;
        let is_fair = probe.suits(&state.board, goal)
            || (case.is_some() && !goal.allows_either(query, &state.board));
        // Restarts are slow, so after a crash only the user's own cases are still asked.
        if !is_fair || (broke_down && case.is_none()) {
            continue;
        }
        let exchange = probe.ask(examiner, &state.board)?;
        for violation in exchange.inspect(examiner.terms).violations {
            match violation.mistake {
                Mistake::Answer(_) => loaded.was_wrong = true,
                _ => loaded.is_harmful = true,
            }
        }
        if let Some(case) = case {
            loaded.checks.cases.insert((case, Check::of_query(query)), true);
        }
        let witness = Witness { board: state.board.clone(), probe: Some(probe), case };
        loaded.checks.note_exchange(&exchange, &witness, examiner.terms);
        match exchange {
            Exchange::Query(_, _, Ok(reply)) => loaded.answers_given.extend(reply.answer),
            Exchange::Query(_, _, Err(failure)) if failure.runaway => break,
            _ => broke_down = true,
        }
    }
    Ok(loaded)
}
