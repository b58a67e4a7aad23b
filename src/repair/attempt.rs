//! One search from end to end: propose, sift, and confirm.

use super::{
    change::{self, Change, Kind},
    grammar::Grammar,
    proposals,
    search::{Candidate, Search},
    subject::Subject,
    trial_text::TrialText,
};
use crate::{
    Case, Error, Report, Settings, Status,
    candidate::{Candidate as _, TimePolicy},
    grade::{
        Options,
        screen::{Demand, Screen},
    },
    report::Repair,
    spec::Section,
    submission::{Edited, Program, language},
};
use std::time::Duration;

/// Each takes as long as a verdict.
const MOST_CONFIRMATIONS: usize = 2;
/// A compiler may keep quiet about one edit until another is gone.
const MOST_TRIAL_BUILDS: usize = 3;
/// The trial text is written by recursion.
const MOST_LEVELS: usize = 100;
/// Steps end nearly every loop. This is for the rest, such as one inside the library.
const TIME_FOR_AN_ANSWER: Duration = Duration::from_millis(250);

/// What a language's speed of building allows.
struct Budget {
    /// Of changes and of their text, in the trial.
    versions: usize,
    bytes: usize,
    built_alone: usize,
}

impl Budget {
    fn of(grammar: Grammar) -> Budget {
        match grammar {
            Grammar::Cpp => Budget { versions: 2_000, bytes: 150_000, built_alone: 2 },
            Grammar::C => Budget { versions: 4_000, bytes: 300_000, built_alone: 6 },
            Grammar::Python => Budget { versions: 6_000, bytes: 500_000, built_alone: 16 },
        }
    }
}

pub(super) struct Attempt<'a> {
    pub subject: Subject<'a>,
    pub grammar: Grammar,
    pub source: &'a str,
    pub report: &'a Report,
    pub demand: Demand,
}

/// A repair, and the report on the text that it gives.
pub(super) type Proved = (Repair, Report);

impl Attempt<'_> {
    pub fn run(&self) -> Result<Option<Proved>, Error> {
        if self.report.status == Status::BuildError {
            let fixed = self.program(self.subject.settings)?.fixed_by_compiler(self.source)?;
            return fixed.map_or(Ok(None), |fixed| self.confirm(Kind::Syntax, &fixed));
        }
        let tree = self.grammar.parse(self.source);
        if tree.root().height() > MOST_LEVELS {
            return Ok(None);
        }
        let budget = Budget::of(self.grammar);
        let mut text = TrialText::new(tree.root(), self.grammar);
        let (mut candidates, mut alone) = (Vec::new(), Vec::new());
        for change in proposals::all(tree.root(), self.grammar, self.subject.settings.profile) {
            if text.versions >= budget.versions || text.bytes >= budget.bytes {
                break;
            }
            match text.add(&change) {
                Some(switches) => candidates.push(Candidate { change, switches }),
                None => alone.push(change),
            }
        }
        alone.truncate(budget.built_alone);
        // These kinds are proposed only where the code looks wrong, so they are seldom in vain.
        let likely = alone.partition_point(|change| change.kind <= Kind::Spelling);
        for change in &alone[..likely] {
            if let proved @ Some(_) = self.confirm_changes(&[change])? {
                return Ok(proved);
            }
        }
        if let Some(mut search) = self.begin_search(text, &candidates)? {
            for _ in 0..MOST_CONFIRMATIONS {
                let Some(changes) = search.next()? else { break };
                if let proved @ Some(_) = self.confirm_changes(&changes)? {
                    return Ok(proved);
                }
            }
        }
        for change in &alone[likely..] {
            if let proved @ Some(_) = self.confirm_changes(&[change])? {
                return Ok(proved);
            }
        }
        Ok(None)
    }

    /// It is short of time until it is graded.
    fn program(&self, settings: &Settings) -> Result<Program<'_>, Error> {
        let Subject { tools, root, main, .. } = self.subject;
        let time =
            TimePolicy { per_question: TIME_FOR_AN_ANSWER, grace: Duration::ZERO, ..settings.time };
        Program::file(tools, &root.join(main), Some(root), &Settings { time, ..settings.clone() })
    }

    /// A size at which it goes wrong, and the next. The second is also given if it is not graded.
    fn sizes(&self) -> ([usize; 2], Option<usize>) {
        let finding = self.report.findings.first();
        let wrong = finding.into_iter().flat_map(|it| &it.scope).flat_map(|it| &it.sizes);
        let wrong = wrong.min_by_key(|size| size.abs_diff(4)).or(self.report.sizes.first());
        let first = wrong.copied().unwrap_or(4);
        let is_last = first == *self.subject.settings.profile.allowed_sizes().end();
        let second = if is_last { first - 1 } else { first + 1 };
        ([first, second], (!self.report.sizes.contains(&second)).then_some(second))
    }

    fn screen(
        &self,
        program: &mut Program<'_>,
        settings: &Settings,
    ) -> Result<Result<Screen, String>, Error> {
        let witnesses = self.report.findings.iter().filter_map(|finding| finding.replay.clone());
        Ok(match program.start(settings.profile)? {
            Ok(offer) => {
                Ok(Screen::new(settings, offer, self.demand, &Vec::<Case>::from_iter(witnesses))?)
            }
            Err(failure) => Err(failure.detail),
        })
    }

    fn begin_search<'s, 't>(
        &'s self,
        mut text: TrialText<'t>,
        candidates: &'s [Candidate<'t>],
    ) -> Result<Option<Search<'s, 't>>, Error> {
        let (sizes, other_size) = self.sizes();
        let settings = self.subject.settings.clone().sizes(sizes);
        for _ in 0..MOST_TRIAL_BUILDS {
            let mut program =
                self.program(&settings)?.edited(Edited { text: text.text(), is_trial: true });
            let messages = match self.screen(&mut program, &settings)? {
                Ok(screen) => return Search::begin(program, text, screen, candidates, other_size),
                Err(messages) => messages,
            };
            let refused = language::refused_edits(&messages);
            if refused.is_empty() {
                break;
            }
            text.refused.extend(refused);
        }
        Ok(None)
    }

    fn confirm_changes(&self, changes: &[&Change<'_>]) -> Result<Option<Proved>, Error> {
        let parts = Vec::from_iter(changes.iter().flat_map(|change| &change.parts));
        let changed = change::changed(self.source, &parts);
        changed.map_or(Ok(None), |changed| self.confirm(changes[0].kind, &changed))
    }

    /// Grades the very text that the edits give, as the original was graded.
    fn confirm(&self, kind: Kind, changed: &str) -> Result<Option<Proved>, Error> {
        let edits = change::edits(&self.subject.main.to_string_lossy(), kind, self.source, changed);
        let text = change::with_edits(self.source, &edits);
        let settings = self.subject.settings;
        let mut program = self.program(settings)?.edited(Edited { text, is_trial: false });
        // What is still wrong mostly shows at once, and would be slow to grade in full.
        let glance = settings.clone().sizes([self.sizes().0[0]]);
        let Ok(mut screen) = self.screen(&mut program, &glance)? else { return Ok(None) };
        for topic in screen.topics() {
            if !screen.passes(&mut program, topic)? {
                return Ok(None);
            }
        }
        let report = program.grade(settings, Options::default())?;
        let is_right = match self.demand {
            Demand::Sliding => report.has_all_of(Section::Slide),
            _ => report.conforms(),
        };
        if !is_right || self.brings_an_unset_variable(kind, &program) {
            return Ok(None);
        }
        Ok(Some((Repair { mark: report.mark, edits }, report)))
    }

    /// That is undefined behaviour which no check in the trial sees. Only some kinds can bring it.
    fn brings_an_unset_variable(&self, kind: Kind, program: &Program<'_>) -> bool {
        let count =
            |warnings: &[String]| warnings.iter().filter(|it| it.contains("uninitialized")).count();
        [Kind::Variable, Kind::Order, Kind::Extra].contains(&kind)
            && count(&program.compiler_warnings()) > count(&self.report.compiler_warnings)
    }
}
