//! Puts single questions to a candidate, outside any run, and judges them as a run would.

use super::{
    cases,
    examiner::Examiner,
    explain,
    game::{Exchange, Probe},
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
    spec::{Case, Domain, cases::Query},
};

/// A candidate that has started, and what may be asked of it.
pub(crate) struct SpotCheck<'a> {
    candidate: &'a mut dyn Candidate,
    terms: Terms,
}

impl<'a> SpotCheck<'a> {
    /// There is no report to put a verdict in, so a candidate that cannot start is an error.
    pub fn start(candidate: &'a mut dyn Candidate, settings: &Settings) -> Result<Self, Error> {
        let domain = settings.validate()?;
        let offer = candidate.start(settings.profile)?.map_err(|failure| {
            Error::Adapter(format!("the candidate cannot start: {}", failure.detail))
        })?;
        Ok(SpotCheck { candidate, terms: Terms::agree(settings, domain, offer)? })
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

    pub fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        self.examiner().ask(question)
    }

    pub fn observe(&mut self, board: &Board, direction: Direction) -> Result<Observation, Error> {
        self.examiner().observe(board.clone(), direction)
    }

    /// The first thing that is wrong with the answers to this case, on the board as it is.
    #[cfg(any(feature = "cli", feature = "harness"))]
    pub fn judge(&mut self, case: &Case) -> Result<Option<Finding>, Error> {
        for probe in self.probes(case) {
            if let Some(finding) = judge(&mut self.examiner(), probe, case.board())? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// The same, on the smallest board that goes wrong in the same way.
    pub fn judge_and_shrink(&mut self, case: &Case) -> Result<Option<Finding>, Error> {
        for probe in self.probes(case) {
            if let Some(finding) = smallest(&mut self.examiner(), probe, case.board())? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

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

fn smallest(
    examiner: &mut Examiner<'_>,
    probe: Probe,
    board: &Board,
) -> Result<Option<Finding>, Error> {
    let exchange = probe.ask(examiner, board)?;
    let Some(first) = finding(&exchange, examiner.terms) else { return Ok(None) };
    if let Exchange::Move(seen @ Observation { right: false, .. }) = &exchange
        && !explain::is_steady(examiner, seen)?
    {
        return Ok(Some(explain::unrepeatable(seen, examiner.terms.domain.profile)));
    }
    let smaller = shrink(examiner, board, probe.direction(), |examiner, board| {
        if !probe.suits(board, examiner.terms.domain.goal) {
            return Ok(None);
        }
        Ok(judge(examiner, probe, board)?.filter(|finding| finding.title == first.title))
    })?;
    Ok(Some(smaller.unwrap_or(first)))
}
