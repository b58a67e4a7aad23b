//! Searches for a small edit that makes a wrong submission right. It never changes a mark.
//! `attempt.rs` has the stages in order.

mod attempt;
mod change;
mod grammar;
mod layout;
mod one_finding;
mod proposals;
mod search;
mod subject;
mod trial_text;
mod variables;

use crate::{
    Error, Report, Settings, grade::screen::Demand, report::Repair, spec::Section,
    submission::language, text,
};
use attempt::{Attempt, Proved};
use grammar::Grammar;

pub(crate) use subject::Subject;

/// No student writes a longer file by hand.
const MOST_BYTES: usize = 64 << 10;

impl Subject<'_> {
    /// Gives the report its `repair`, if there is one, and then makes its findings one.
    pub fn repair(&self, report: &mut Report) -> Result<(), Error> {
        let has_game = report.section_mark(Section::Game.name()).is_some();
        match self.search(report, if has_game { Demand::Game } else { Demand::Moves }) {
            Ok(Some((repair, mended))) => {
                one_finding::merge(report, &mended);
                report.repair = Some(repair);
            }
            Ok(None) => {}
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            // The mark stands without it.
            Err(error) => report.warnings.push(format!("no repair could be looked for: {error}")),
        }
        Ok(())
    }

    /// An edit that makes every sliding board right, where some are wrong. Its mark is the whole run's.
    pub fn repair_sliding(&self, report: &Report) -> Result<Option<Repair>, Error> {
        if report.has_all_of(Section::Slide) {
            return Ok(None);
        }
        Ok(self.search(report, Demand::Sliding)?.map(|(repair, _)| repair))
    }

    fn search(&self, report: &Report, demand: Demand) -> Result<Option<Proved>, Error> {
        let Some(language) = language::of(self.main) else { return Ok(None) };
        let (Some(grammar), false, None) =
            (Grammar::of(language.name), report.conforms(), report.not_graded)
        else {
            return Ok(None);
        };
        let source = text::source(&text::read(&self.root.join(self.main), text::MAX_MIB)?);
        // What a declaration would make right is a choice, and no slip.
        if source.len() > MOST_BYTES || report.findings.iter().any(|it| it.is_declarable) {
            return Ok(None);
        }
        // "Every board" is to mean all of them.
        let settings = Settings { only: Vec::new(), ..self.settings.clone() };
        let stricter = self.tools.stricter_for(language);
        let subject = Subject {
            tools: stricter.as_ref().unwrap_or(self.tools),
            settings: &settings,
            ..*self
        };
        Attempt { subject, grammar, source: &source, report, demand }.run()
    }
}
