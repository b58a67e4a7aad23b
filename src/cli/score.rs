//! `cases score`: which known faults a suite of cases would catch.

use super::{Exit, args, output};
use crate::{
    Error,
    candidate::{Candidate, Query, Question},
    faults::{CATALOGUE, Fault, Shape, builtin},
    grade::{self, Settings, SpotCheck},
    spec::{Case, Domain, Profile},
    text::{counted, one_line},
};
use serde::Serialize;
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

/// The outcome. Its fields are those of the JSON.
#[derive(Serialize)]
struct Score {
    format: u32,
    profile: Profile,
    /// How many cases were asked.
    cases: usize,
    /// How many were not, by reason.
    skipped: BTreeMap<String, usize>,
    caught: Vec<&'static str>,
    missed: Vec<&'static str>,
    /// Faults that no case can show with these settings.
    out_of_reach: Vec<&'static str>,
    /// For each fault caught, the name of the first case that it fails.
    caught_by: BTreeMap<&'static str, String>,
    /// For each fault missed, a smallest case file that catches it.
    suggestions: BTreeMap<&'static str, String>,
}

pub(super) fn score(args: &args::Score) -> Result<Exit, Error> {
    let settings = args.boards.settings();
    let domain = settings.validate()?;
    let mut cases = if args.paths.is_empty() { Case::builtin_for(&domain) } else { Vec::new() };
    for path in &args.paths {
        for case in Case::load(path)? {
            case.validate(domain.goal)?;
            cases.push(case.fitted(&domain));
        }
    }
    let score = measure(cases, &settings, &domain)?;
    output::print(&match args.format {
        args::ScoreFormat::Text => render(&score),
        args::ScoreFormat::Json => format!("{:#}\n", serde_json::json!(score)),
    })?;
    Ok(if score.missed.is_empty() { Exit::Conforms } else { Exit::DoesNotConform })
}

fn measure(cases: Vec<Case>, settings: &Settings, domain: &Domain) -> Result<Score, Error> {
    let (suite, skipped) = askable(cases, settings)?;
    let (builtin, _) = askable(Case::builtin_for(domain), settings)?;
    let mut score = Score {
        format: FORMAT,
        profile: settings.profile,
        cases: suite.len(),
        skipped,
        caught: Vec::new(),
        missed: Vec::new(),
        out_of_reach: Vec::new(),
        caught_by: BTreeMap::new(),
        suggestions: BTreeMap::new(),
    };
    for fault in CATALOGUE.iter() {
        if let Some(case) = first_failure(fault, &suite, settings)? {
            score.caught.push(fault.id);
            score.caught_by.insert(fault.id, case.name().into());
        } else if let Some(smallest) = smallest_suite(fault, &builtin, settings)? {
            score.missed.push(fault.id);
            score.suggestions.insert(fault.id, Case::all_to_yaml(&smallest));
        } else {
            score.out_of_reach.push(fault.id);
        }
    }
    Ok(score)
}

/// The cases that the reference could be asked, and a count of the others by reason.
fn askable(
    cases: Vec<Case>,
    settings: &Settings,
) -> Result<(Vec<Case>, BTreeMap<String, usize>), Error> {
    let mut reference = builtin::named("reference", settings.seed)?;
    let check = SpotCheck::start(&mut *reference, settings)?;
    let mut asked = Vec::new();
    let mut skipped = BTreeMap::new();
    for case in cases {
        match check.objection(&case) {
            Some(reason) => *skipped.entry(reason).or_default() += 1,
            None => asked.push(case),
        }
    }
    Ok((asked, skipped))
}

/// Runs the cases in order on one new engine with this fault.
fn first_failure<'a>(
    fault: &Fault,
    cases: &'a [Case],
    settings: &Settings,
) -> Result<Option<&'a Case>, Error> {
    let mut engine = builtin::named(fault.id, settings.seed)?;
    // An engine that adds a tile differs from every case, which says nothing of its fault.
    match engine.start(settings.profile)? {
        Ok(offer) if !offer.spawns_on_move => {
            for case in cases {
                if contradicts(&mut *engine, &offer.queries, case)? {
                    return Ok(Some(case));
                }
            }
            Ok(None)
        }
        _ => Ok(None),
    }
}

/// Only what the case itself says counts: one with no `score` catches no wrong score.
fn contradicts(engine: &mut dyn Candidate, offered: &[Query], case: &Case) -> Result<bool, Error> {
    if let Some(direction) = case.direction() {
        let Ok(reply) = engine.ask(Question::Move(case.board(), direction))? else {
            return Ok(true);
        };
        let wrong_score = match (reply.score, case.score()) {
            (Some(said), Some(right)) => u64::try_from(said) != Ok(right),
            _ => false,
        };
        return Ok(wrong_score || reply.board.as_ref().and_then(|raw| raw.valid()) != case.after());
    }
    for &(query, right) in case.answers() {
        let may_say_either = query == Query::HasMovesLeft && case.board().won();
        if offered.contains(&query) && !may_say_either {
            let answer = engine.ask(Question::Query(case.board(), query))?;
            if answer.ok().and_then(|reply| reply.answer) != Some(right) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The fewest and smallest cases that catch this fault, if any can.
fn smallest_suite(
    fault: &Fault,
    builtin: &[Case],
    settings: &Settings,
) -> Result<Option<Vec<Case>>, Error> {
    let mut engine = builtin::named(fault.id, settings.seed)?;
    let witness = if let Some(case) = first_failure(fault, builtin, settings)? {
        let mut check = SpotCheck::start(&mut *engine, settings)?;
        // A fault that keeps state shows only the second time.
        check.judge(case)?;
        check.judge_and_shrink(case)?.and_then(|finding| finding.replay)
    } else if matches!(fault.shape, Shape::Game(_)) {
        // The built-in cases use all that a case can say about the game.
        None
    } else {
        let report = grade::grade(&mut *engine, settings)?;
        report.findings.into_iter().find_map(|finding| finding.replay)
    };
    let Some(witness) = witness else { return Ok(None) };
    let mut suite = Vec::new();
    for name in [format!("catches {}", fault.id), format!("catches {}, when asked again", fault.id)]
    {
        suite.push(Case { name, ..witness.clone() });
        if first_failure(fault, &suite, settings)?.is_some() {
            return Ok(Some(suite));
        }
    }
    Ok(None)
}

fn render(score: &Score) -> String {
    let mut text = format!(
        "{} of {} caught by {} ({} profile)\n",
        score.caught.len(),
        counted(score.caught.len() + score.missed.len(), "known fault"),
        counted(score.cases, "case"),
        score.profile
    );
    if !score.caught.is_empty() {
        text += "\ncaught:\n";
    }
    let width = score.caught.iter().map(|id| id.len()).max().unwrap_or(0);
    for id in &score.caught {
        text += &format!("  {id:width$}  by `{}`\n", one_line(&score.caught_by[id]));
    }
    for fault in CATALOGUE.iter() {
        if let Some(file) = score.suggestions.get(fault.id) {
            let entries = file.strip_prefix(Case::YAML_HEADER).unwrap_or(file);
            text += &format!("\nmissed {}: {}\n\n{entries}", fault.id, fault.explanation);
        }
    }
    text += "\n";
    for (reason, &count) in &score.skipped {
        text += &format!("skipped: {}: {reason}\n", counted(count, "case"));
    }
    if !score.out_of_reach.is_empty() {
        text +=
            &format!("no case can show with these settings: {}\n", score.out_of_reach.join(", "));
    }
    text
}
