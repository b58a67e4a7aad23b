//! Puts single questions to a candidate, outside any run, and judges them as a run would.

use super::{
    agreed, cases,
    examiner::Examiner,
    explain,
    game::{Exchange, Probe, by_play, scripted},
    observation::Observation,
    settings::Settings,
    shrink::shrink,
    terms::Terms,
};
use crate::{
    Error,
    candidate::{Answer, Candidate, Offer, Question},
    engine::{Board, Direction},
    report::Finding,
    spec::{Case, Domain, Script, cases::Query},
};
use std::rc::Rc;

/// A candidate that has started, and what may be asked of it.
pub(crate) struct SpotCheck<'a> {
    candidate: &'a mut dyn Candidate,
    terms: Rc<Terms>,
}

impl<'a> SpotCheck<'a> {
    /// There is no report to put a verdict in, so a candidate that cannot start is an error.
    #[inline]
    pub fn start(candidate: &'a mut dyn Candidate, settings: &Settings) -> Result<Self, Error> {
        let offer = candidate.start(settings.profile)?.map_err(|failure| {
            Error::Adapter(format!("the candidate cannot start: {}", failure.detail))
        })?;
        Ok(SpotCheck { candidate, terms: agreed::terms(settings, &offer)? })
    }

    #[cfg(feature = "cli")]
    pub(super) fn agreed(candidate: &'a mut dyn Candidate, terms: &Rc<Terms>) -> Self {
        SpotCheck { candidate, terms: Rc::clone(terms) }
    }

    pub fn domain(&self) -> &Domain {
        &self.terms.domain
    }

    pub fn offer(&self) -> &Offer {
        &self.terms.offer
    }

    /// Why this case cannot be put to this candidate. The methods below need one that can.
    pub fn objection(&self, case: &Case) -> Option<String> {
        cases::objection(case, &self.terms)
    }

    /// What this case says that the candidate gives no way to check.
    #[cfg(feature = "harness")]
    pub fn unchecked(&mut self, case: &Case) -> Result<Option<String>, Error> {
        let mut checked: Vec<_> =
            self.queries(case).into_iter().map(crate::spec::Check::of_query).collect();
        if let (Some(_), Some(direction)) = (case.score(), case.direction())
            && self.domain().profile == crate::spec::Profile::Classic
            && self.observe(case.board(), direction)?.score.is_some()
        {
            checked.push(crate::spec::Check::Score);
        }
        Ok(cases::unchecked(case, |check| checked.contains(&check)))
    }

    /// Those questions of an end state that the candidate must get right.
    pub fn queries(&self, case: &Case) -> Vec<Query> {
        let mut queries: Vec<_> = case.answers().iter().map(|&(query, _)| query).collect();
        queries.retain(|query| self.offer().queries.contains(query));
        queries.retain(|&query| !self.domain().goal.allows_either(query, case.board()));
        queries
    }

    #[inline]
    pub fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        self.examiner().ask(question)
    }

    pub fn observe(&mut self, board: &Board, direction: Direction) -> Result<Observation, Error> {
        self.examiner().observe(board.clone(), direction)
    }

    /// The first thing that is wrong with the answers to this case, on the board as it is.
    #[cfg(any(feature = "cli", feature = "harness"))]
    pub fn judge(&mut self, case: &Case) -> Result<Option<Finding>, Error> {
        if let Some(script) = case.script() {
            return Ok(scripted::replay(&mut self.examiner(), script)?.map(|slip| slip.finding));
        }
        for probe in self.probes(case) {
            if let Some(finding) = judge(&mut self.examiner(), probe, case.board())? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// The same, on the smallest board that goes wrong in the same way. It is not for a game.
    #[cfg(feature = "cli")]
    pub fn judge_and_shrink(&mut self, case: &Case) -> Result<Option<Finding>, Error> {
        for probe in self.probes(case) {
            if let Some(finding) = smallest(&mut self.examiner(), probe, case.board())? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// What is wrong with a move, on the smallest board that goes wrong in the same way.
    #[inline]
    pub fn judge_move(
        &mut self,
        board: &Board,
        direction: Direction,
    ) -> Result<Option<Finding>, Error> {
        smallest(&mut self.examiner(), Probe::Move(direction), board)
    }

    /// The first thing that is wrong in a game, in the shortest game that goes wrong in the same way.
    pub fn judge_game(&mut self, script: &Script) -> Result<Option<Finding>, Error> {
        let (domain, can_load) = (self.domain(), !self.offer().cannot_load);
        let fitted;
        let mut script = script;
        if !can_load {
            fitted = by_play::from_reset(script, domain.main_size());
            script = &fitted;
        } else if !domain.admits(&script.start, None) {
            fitted = Script {
                start: domain.fit(&script.start, Direction::Left),
                turns: script.turns.clone(),
            };
            script = &fitted;
        }
        let Some(slip) = scripted::play_once(&mut self.examiner(), script)? else {
            return Ok(None);
        };
        // A move that is wrong on its own has a plainer witness than any game.
        if can_load
            && slip.is_of_a_move()
            && let Some((board, direction)) = slip.finding.before().zip(slip.finding.direction)
            && let Some(finding) = self.judge_move(&board, direction)?
        {
            return Ok(Some(finding));
        }
        Ok(Some(scripted::shrunk(&mut self.examiner(), slip)?.finding))
    }

    #[cfg(any(feature = "cli", feature = "harness"))]
    fn probes(&self, case: &Case) -> Vec<Probe> {
        match case.direction() {
            Some(direction) => vec![Probe::Move(direction)],
            None => self.queries(case).into_iter().map(Probe::Query).collect(),
        }
    }

    fn examiner(&mut self) -> Examiner<'_> {
        Examiner::new(&mut self.candidate, &self.terms)
    }
}

fn judge(
    examiner: &mut Examiner<'_>,
    probe: Probe,
    board: &Board,
) -> Result<Option<Finding>, Error> {
    let exchange = probe.ask(examiner, board)?;
    Ok(finding(&exchange, examiner.terms))
}

fn finding(exchange: &Exchange, terms: &Terms) -> Option<Finding> {
    let Exchange::Move(seen @ Observation { right: false, .. }) = exchange else {
        return exchange.first_violation(terms);
    };
    Some(explain::at_a_glance(seen, terms))
}

#[inline]
fn smallest(
    examiner: &mut Examiner<'_>,
    probe: Probe,
    board: &Board,
) -> Result<Option<Finding>, Error> {
    let exchange = probe.ask(examiner, board)?;
    if exchange.is_right(examiner.terms) {
        return Ok(None);
    }
    shrunk(examiner, probe, board, &exchange)
}

#[cold]
fn shrunk(
    examiner: &mut Examiner<'_>,
    probe: Probe,
    board: &Board,
    exchange: &Exchange,
) -> Result<Option<Finding>, Error> {
    let Some(first) = finding(exchange, examiner.terms) else { return Ok(None) };
    if let Exchange::Move(seen @ Observation { right: false, .. }) = exchange
        && !explain::is_steady(examiner, seen)?
    {
        return Ok(Some(explain::unrepeatable(seen, examiner.terms.domain.profile)));
    }
    let smaller = shrink(examiner, board, probe.direction(), |examiner, board| {
        if !probe.suits(board, examiner.terms.domain.goal) {
            return Ok(None);
        }
        Ok(judge(examiner, probe, board)?.filter(|finding| finding.is_like(&first)))
    })?;
    Ok(Some(smaller.unwrap_or(first)))
}
