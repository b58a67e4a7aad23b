//! A run from top to bottom: plan, ask, verdicts, marks; and evidence, diagnosis, findings.

use super::{
    cases,
    evidence::Evidence,
    examiner::{Examiner, Progress},
    explain,
    game::{self, GameChecks},
    marks, moves,
    selection::Selection,
    settings::Settings,
    terms::Terms,
    verdicts::Verdicts,
};
use crate::{
    Error,
    candidate::{Candidate, Examinee, Failure},
    generate::Plan,
    report::{Report, Status},
    spec::{Check, Section},
};

/// What the command adds to a run. None of it is needed for a mark.
#[derive(Default)]
pub(crate) struct Options<'a> {
    pub progress: Option<&'a mut dyn FnMut(Progress)>,
    pub hunt: Option<Hunt>,
}

/// After the standard run, random boards and games are asked for a time.
#[derive(Clone, Copy)]
pub(crate) struct Hunt {
    pub time: std::time::Duration,
    /// The boards come from a coverage-guided search.
    pub is_guided: bool,
}

/// Grades a candidate. A wrong one is an `Ok` report; `Err` means that grading itself failed.
///
/// A candidate in this process cannot be timed out: if it loops for ever, so does this call.
///
/// ```
/// use tilecheck::{Game, Settings};
/// let report = tilecheck::grade(tilecheck::from_game(Game::new(1)), &Settings::classic().quick())?;
/// assert!(report.conforms(), "{report}");
/// # Ok::<(), tilecheck::Error>(())
/// ```
pub fn grade(mut candidate: impl Candidate, settings: &Settings) -> Result<Report, Error> {
    let mut candidate: &mut dyn Candidate = &mut candidate;
    run(&mut candidate, settings, Options::default())
}

pub(crate) fn run(
    candidate: &mut dyn Examinee,
    settings: &Settings,
    options: Options<'_>,
) -> Result<Report, Error> {
    let domain = settings.validate()?;
    let offer = match candidate.start(settings.profile)? {
        Ok(offer) => offer,
        Err(failure) => return unbuilt(settings, failure),
    };
    run_on_terms(candidate, settings, &Terms::agree(settings, domain, offer)?, options)
}

/// The stages, for a candidate that has started.
pub(super) fn run_on_terms(
    candidate: &mut dyn Examinee,
    settings: &Settings,
    terms: &Terms,
    options: Options<'_>,
) -> Result<Report, Error> {
    // Plan.
    let mut selection = Selection::new(settings, &terms.domain);
    let plan = Plan::new(&terms.domain, settings.seed, settings.depth, &settings.cases);

    // Ask.
    let mut examiner = Examiner::new(candidate, terms).reporting_to(options.progress);
    let is_by_play = terms.offer.cannot_load;
    let (evidence, checks) = if is_by_play {
        let (evidence, checks) = game::by_play::examine(&mut examiner, settings, &selection)?;
        let came_up = |group| evidence.tallies[group].right + evidence.tallies[group].wrong > 0;
        selection.weights.retain(|&group, _| group.check().is_some() || came_up(group));
        (evidence, checks)
    } else {
        ask(&mut examiner, settings, &plan, &selection, options.hunt)?
    };
    let boards = examiner.asked;

    // Mark. Nothing that follows can change the mark.
    let verdicts = Verdicts::reach(&selection, &evidence, &checks, settings)?;
    let marks = marks::award(&verdicts, &settings.rubric);

    // Explain.
    let mut findings;
    if is_by_play {
        findings = explain::without_asking(&evidence, terms);
    } else {
        findings = explain::findings(&mut examiner, &evidence, settings)?;
        explain::measure_sliding(&mut examiner, &plan, &selection, &mut findings)?;
    }
    findings.extend(checks.findings(&mut examiner, &evidence, &settings.cases)?);
    findings.extend(checks.findings_for_lacking(verdicts.lacking(), terms));
    let mut findings = marks.price(findings);
    explain::hint_once(&mut findings);

    let mut warnings =
        [terms.warnings.clone(), evidence.warnings(), selection.warnings(), marks.warnings()]
            .concat();
    if verdicts.all_passed() && evidence.has_wrong_answers() {
        warnings.push("some moves outside the groups being graded were wrong".into());
    }
    let not_marked = checks.made().filter(|&check| settings.check_weight(check) == 0.0);
    Ok(Report {
        status: if verdicts.all_passed() { Status::Pass } else { Status::Fail },
        mark: marks.mark,
        boards,
        sizes: selection.sizes(),
        every_line: if is_by_play {
            None
        } else {
            moves::every_line_asked(&plan, &selection, &evidence)
        },
        played: (checks.played.games > 0).then_some(checks.played),
        sections: marks.sections,
        findings,
        warnings,
        not_checked: checks.not_made(terms),
        not_marked: not_marked.map(|check| check.name().into()).collect(),
        obstacles: checks.obstacles(terms),
        cases: cases::results(&settings.cases, terms, &evidence, &checks),
        skipped: cases::skipped(&settings.cases, terms),
        spawns: checks.rates,
        groups: verdicts.ids(),
        ..Report::blank(settings.profile, settings.seed, settings.rubric.total)
    })
}

/// The moves of the plan, and then the rest of the game.
fn ask(
    examiner: &mut Examiner<'_>,
    settings: &Settings,
    plan: &Plan<'_>,
    selection: &Selection,
    hunt: Option<Hunt>,
) -> Result<(Evidence, GameChecks), Error> {
    let terms = examiner.terms;
    examiner.planned = moves::estimate(plan, selection) + game::estimate(terms, selection);
    let opening = game::Opening::ask(examiner)?;
    let answers = moves::ask(examiner, plan, selection, settings.rubric.credit)?;
    // Games get half of a hunt's time.
    let for_games =
        hunt.filter(|hunt| terms.offer.play && !hunt.is_guided).map(|hunt| hunt.time / 2);
    #[cfg(feature = "cli")]
    let answers = match hunt {
        Some(Hunt { time, is_guided: true }) => {
            super::hunt::guided(examiner, selection, answers, settings.seed, time)?
        }
        Some(Hunt { time, .. }) => super::hunt::hunt(
            examiner,
            selection,
            answers,
            settings.seed,
            for_games.unwrap_or(time),
        )?,
        None => answers,
    };
    let evidence = answers.evidence;
    let checks =
        game::examine(examiner, settings, &opening, answers.side_effects, &evidence, for_games)?;
    Ok((evidence, checks))
}

/// The report on work that could not be built or found.
pub(crate) fn unbuilt(settings: &Settings, failure: Failure) -> Result<Report, Error> {
    let mut sections = vec![Section::Slide, Section::Merge];
    if settings.rubric.checks.is_some() && Check::ALL.into_iter().any(|it| settings.requires(it)) {
        sections.push(Section::Game);
    }
    Ok(Report {
        status: Status::BuildError,
        not_graded: failure.untried,
        sizes: settings.validate()?.sizes,
        sections: marks::empty_sections(&settings.rubric, &sections, 1.0),
        build_messages: Some(format!("{}\n{}", failure.detail, failure.output).trim().into()),
        ..Report::blank(settings.profile, settings.seed, settings.rubric.total)
    })
}
