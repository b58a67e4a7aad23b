//! Whether confinement may have cost marks. Once the mark is fixed, the boards that the findings
//! show are asked again, of a process whose denied operations are watched.

use super::{Tools, language::Language, session::Session};
use crate::{
    Board, Direction, Error, Report,
    candidate::{Query, Question, RawBoard, Step},
    report::Finding,
    sandbox::Denial,
};
use std::collections::BTreeSet;

/// Each takes a new process. The most costly come first.
const FINDINGS_WATCHED: usize = 4;
/// Runtimes look in these places unasked, and do without.
const SYSTEM_FOLDERS: [&str; 6] = ["/proc/", "/sys/", "/dev/", "/etc/", "/run/", "/usr/"];

pub(super) struct Inquiry<'a> {
    pub session: &'a mut Session,
    pub tools: &'a Tools,
    pub language: Option<&'static Language>,
}

impl Inquiry<'_> {
    pub fn add_to(&mut self, report: &mut Report) -> Result<(), Error> {
        let mut all = BTreeSet::new();
        if let Some(messages) = &report.build_messages {
            all = self.watch(None, messages)?;
        }
        for finding in report.findings.iter_mut().take(FINDINGS_WATCHED) {
            let denials = self.behind(finding)?;
            if let Some(first) = denials.first() {
                let before = finding.detail.take().map(|it| it + "\n").unwrap_or_default();
                finding.detail = Some(format!("{before}confinement denied {first}"));
            }
            all.extend(denials);
        }
        let mut all = Vec::from_iter(all);
        all.dedup_by_key(|denial| denial.kind());
        for denial in all {
            // A path could give a board away, and warnings are shown even where boards are private.
            let kind = denial.kind();
            report.warnings.push(format!("confinement denied {kind}, which may have cost marks"));
            report.denied.push(denial.to_string());
        }
        Ok(())
    }

    fn behind(&mut self, finding: &Finding) -> Result<BTreeSet<Denial>, Error> {
        let Some(board) = finding.before() else { return Ok(BTreeSet::new()) };
        let direction = finding.direction.unwrap_or(Direction::Left);
        let steps = Direction::LISTED.map(Step::Shift);
        let query = Query::ALL.into_iter().find(|query| query.name() == finding.question);
        let question = match (finding.question.as_str(), query) {
            (_, Some(query)) => Question::Query(&board, query),
            ("spawn", _) => Question::Spawn(&board),
            ("play", _) => Question::Play(&board, &steps),
            _ => Question::Move(&board, direction),
        };
        let messages =
            String::from_iter([&finding.detail, &finding.output].into_iter().flatten().cloned());
        let denials = self.watch(Some(question), &messages)?;
        if denials.is_empty() {
            return Ok(denials);
        }
        Ok(&denials - &harmless(self.session, board.size(), direction)?)
    }

    /// A file that is likelier the runtime's concern than the submission's counts only if the
    /// failure's `messages` name it.
    fn watch(
        &mut self,
        question: Option<Question<'_>>,
        messages: &str,
    ) -> Result<BTreeSet<Denial>, Error> {
        let is_named = |denial: &Denial| denial.path().is_some_and(|path| messages.contains(path));
        let mut denials = self.session.watch(question)?;
        denials.retain(|denial| is_named(denial) || !is_a_runtimes_file(denial));
        if let Some(language) = self.language
            && !denials.is_empty()
        {
            let routine = self.tools.routine_denials(language)?;
            denials.retain(|denial| is_named(denial) || !routine.contains(denial));
        }
        Ok(denials)
    }
}

/// Those that do not keep it from sliding and merging rightly, as clearing the screen may not.
fn harmless(
    session: &mut Session,
    size: usize,
    direction: Direction,
) -> Result<BTreeSet<Denial>, Error> {
    let twos = Board::from_values(&vec![vec![2; size]; size]).expect("a board had this size");
    let question = Question::Move(&twos, direction);
    let reply = session.ask(question)?.unwrap_or_default();
    let Some(actual) = reply.board.as_ref().and_then(RawBoard::valid) else {
        return Ok(BTreeSet::new());
    };
    // One blank may have a new tile.
    let expected = twos.shift(direction).board;
    let differences = expected.values().zip(actual.values()).filter(|(a, b)| a != b);
    if matches!(Vec::from_iter(differences)[..], [] | [(0, _)]) {
        return session.watch(Some(question));
    }
    Ok(BTreeSet::new())
}

fn is_a_runtimes_file(denial: &Denial) -> bool {
    let Denial::Read(path) = denial else { return false };
    SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder)) || path.ends_with("/package.json")
}
