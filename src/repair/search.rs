//! Sifts the changes, in one process, for those that pass the screen.

use super::{
    change::Change,
    trial_text::{Switch, TrialText},
};
use crate::{
    Error,
    grade::screen::{Screen, Topic},
    submission::Program,
};

/// The search ends after this many questions, whatever the clock says, so that reports repeat.
const MOST_QUESTIONS: usize = 30_000;
/// How many changes that mend only some directions are each given the chance of company.
const MOST_PARTIAL: usize = 6;
/// One for each direction's copy of the code.
const MOST_COPIES: usize = 4;

pub(super) struct Candidate<'t> {
    pub change: Change<'t>,
    pub switches: Vec<Switch>,
}

pub(super) struct Search<'a, 't> {
    program: Program<'a>,
    text: TrialText<'t>,
    screen: Screen,
    steps: usize,
    candidates: &'a [Candidate<'t>],
    /// Those that the original gets wrong come first.
    topics: Vec<Topic>,
    /// A size that is not graded, at which an edit must be right too if the code takes it.
    other_size: Option<usize>,
    takes_other_size: bool,
    next: usize,
    partial: Vec<usize>,
}

impl<'a, 't> Search<'a, 't> {
    /// `None` if the screen finds no fault with the original, so that any change would pass.
    pub fn begin(
        program: Program<'a>,
        text: TrialText<'t>,
        screen: Screen,
        candidates: &'a [Candidate<'t>],
        other_size: Option<usize>,
    ) -> Result<Option<Self>, Error> {
        let mut topics = screen.topics();
        let sizes = Vec::from_iter(topics.iter().filter_map(|topic| topic.size()));
        let other_size = other_size.filter(|size| sizes.contains(size));
        topics.retain(|topic| topic.size().is_none_or(|size| Some(size) != other_size));
        // Enough to bubble each tile of each line, several times over.
        let steps = 20 * sizes.into_iter().max().unwrap_or(4).pow(4);
        let mut search = Search {
            program,
            text,
            screen,
            steps,
            candidates,
            topics: Vec::new(),
            other_size,
            takes_other_size: false,
            next: 0,
            partial: Vec::new(),
        };
        let mut right = Vec::new();
        for topic in topics {
            if search.passes(&[], topic)? { right.push(topic) } else { search.topics.push(topic) }
        }
        if search.topics.is_empty() {
            return Ok(None);
        }
        search.topics.extend(right);
        search.suits_other_size(&[])?;
        Ok(Some(search))
    }

    /// The next that passes: one change, or else one of the same kind in each direction's copy.
    pub fn next(&mut self) -> Result<Option<Vec<&'a Change<'t>>>, Error> {
        while self.next < self.candidates.len() && self.screen.asked < MOST_QUESTIONS {
            let chosen = [self.next];
            self.next += 1;
            match self.topics_passed(&chosen)? {
                0 => {}
                passed if passed < self.topics.len() => self.partial.extend(chosen),
                _ if self.suits_other_size(&chosen)? => return Ok(Some(self.changes(&chosen))),
                _ => {}
            }
        }
        self.partial.truncate(MOST_PARTIAL);
        while !self.partial.is_empty() {
            let first = self.partial.remove(0);
            if let Some(chosen) = self.with_company(first)?
                && self.suits_other_size(&chosen)?
            {
                return Ok(Some(self.changes(&chosen)));
            }
        }
        Ok(None)
    }

    fn changes(&self, chosen: &[usize]) -> Vec<&'a Change<'t>> {
        chosen.iter().map(|&number| &self.candidates[number].change).collect()
    }

    fn with_company(&mut self, first: usize) -> Result<Option<Vec<usize>>, Error> {
        let kind = self.candidates[first].change.kind;
        let mut chosen = vec![first];
        let mut passed = self.topics_passed(&chosen)?;
        'copies: while passed < self.topics.len() && chosen.len() < MOST_COPIES {
            for (number, other) in self.candidates.iter().enumerate() {
                let both = [&chosen[..], &[number]].concat();
                if other.change.kind == kind
                    && self.screen.asked < 2 * MOST_QUESTIONS
                    && self.passes(&both, self.topics[passed])?
                    && let more = self.topics_passed(&both)?
                    && more > passed
                {
                    (chosen, passed) = (both, more);
                    continue 'copies;
                }
            }
            break;
        }
        Ok((passed == self.topics.len()).then_some(chosen))
    }

    /// How many, before the first that it fails.
    fn topics_passed(&mut self, chosen: &[usize]) -> Result<usize, Error> {
        let mut passed = 0;
        while passed < self.topics.len() && self.passes(chosen, self.topics[passed])? {
            passed += 1;
        }
        Ok(passed)
    }

    fn passes(&mut self, chosen: &[usize], topic: Topic) -> Result<bool, Error> {
        Ok(self.turn_on(chosen) && self.screen.passes(&mut self.program, topic)?)
    }

    fn turn_on(&mut self, chosen: &[usize]) -> bool {
        let switches = chosen.iter().flat_map(|&number| self.candidates[number].switches.clone());
        let switches = self.text.turned_on(&Vec::from_iter(switches), self.steps);
        switches.map(|switches| self.program.switch(&switches)).is_some()
    }

    /// At one size alone, an edit can be right by luck.
    fn suits_other_size(&mut self, chosen: &[usize]) -> Result<bool, Error> {
        let Some(size) = self.other_size else { return Ok(true) };
        self.turn_on(chosen);
        self.takes_other_size =
            self.takes_other_size || self.screen.takes_size(&mut self.program, size)?;
        for topic in self.screen.topics() {
            if self.takes_other_size && topic.size() == Some(size) && !self.passes(chosen, topic)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
