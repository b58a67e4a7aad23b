//! `grade` and `fuzz`.

use super::{
    Exit,
    args::{self, Format, Reporting, Rules},
    catch_interrupts,
    destination::Destination,
    fresh_seed,
    output::{self, Meter},
    tools::tools,
};
use crate::{
    Case, Error, Report, Rubric, Settings,
    candidate::Untried,
    faults::builtin,
    grade::{
        self, Options, Progress,
        known::{self, KnownFailures},
    },
    playtest,
    repair::Subject,
    report::{
        gradescope, html, junit,
        text::{self, Colour},
    },
    submission::{Marker, Program, Sandbox},
    text::{counted, thousands},
};

use std::path::Path;

pub(super) fn grade(args: &args::Grade) -> Result<Exit, Error> {
    let destination = Destination::of_grade(args)?;
    let meter = Meter::new();
    let mut show = |Progress { asked, planned, .. }| {
        meter.show(asked, planned, || counted(asked as usize, "board"));
    };
    let options = Options { progress: Some(&mut show), ..Options::default() };
    let report = run(args, &settings(&args.rules)?, options)?;
    drop(meter);
    deliver(report, &args.reporting, destination)
}

pub(super) fn fuzz(args: &args::Fuzz) -> Result<Exit, Error> {
    let destination = Destination::of_grade(&args.grade)?;
    let seed = args.grade.rules.seed.unwrap_or_else(fresh_seed);
    let settings = settings(&args.grade.rules)?.seed(seed);
    let time = humantime::format_duration(args.time);
    output::note(&format!("fuzzing for {time} with --seed {seed}"));
    let meter = Meter::new();
    let mut show = |Progress { asked, wrong, started, .. }| {
        let message = || format!("{} boards, {} wrong", thousands(asked), thousands(wrong));
        meter.show(started.elapsed().as_millis() as u64, args.time.as_millis() as u64, message);
    };
    let options = Options {
        progress: Some(&mut show),
        hunt: Some(grade::Hunt { time: args.time, is_guided: args.guided }),
    };
    let report = run(&args.grade, &settings, options)?;
    drop(meter);
    output::note(&format!(
        "asked {} boards; {}",
        thousands(report.boards),
        counted(report.findings.len(), "finding")
    ));
    // The report comes first, so that it is not lost if the cases cannot be saved.
    let exit = deliver(report.clone(), &args.grade.reporting, destination)?;
    let mut saved = Vec::new();
    for finding in &report.findings {
        saved.extend(crate::testing::save(finding, &args.out)?);
    }
    saved.iter().for_each(|path| output::note(&format!("saved {}", path.display())));
    if !saved.is_empty() {
        output::note(&format!(
            "to replay: the same options with `grade`, and --cases {}",
            args.out.display()
        ));
    }
    Ok(exit)
}

pub(super) fn settings(rules: &Rules) -> Result<Settings, Error> {
    let mut settings =
        rules.boards.settings().seed(rules.seed.unwrap_or(0)).exhaustive(rules.exhaustive);
    settings.depth.every_line = !rules.quick;
    settings.merges_largest = rules.merge_largest;
    settings.only.clone_from(&rules.only);
    settings.rubric = rules.rubric.as_ref().map(Rubric::load).transpose()?.unwrap_or_default();
    rules.cases.iter().try_fold(settings, |settings, path| Ok(settings.cases(Case::load(path)?)))
}

fn run(args: &args::Grade, settings: &Settings, options: Options<'_>) -> Result<Report, Error> {
    let known = args.reporting.known_failures.as_deref().map(KnownFailures::load).transpose()?;
    let suggestion = || playtest::suggestion::for_work(args.target.path.as_deref()?);
    let mut report = match grade_target(args, settings, options) {
        // A page is in no language that can be graded.
        Err(Error::File(error)) if args.target.path.as_deref().is_some_and(playtest::is_page) => {
            return Err(Error::Settings(format!("{error}\n{}", suggestion().unwrap_or_default())));
        }
        report => report?,
    };
    if report.not_graded == Some(Untried::Missing)
        && let (Some(messages), Some(suggestion)) = (&mut report.build_messages, suggestion())
    {
        *messages += &format!("\n{suggestion}");
    }
    match known {
        Some(known) => known.judge(report, settings),
        None => Ok(report),
    }
}

fn grade_target(
    args: &args::Grade,
    settings: &Settings,
    options: Options<'_>,
) -> Result<Report, Error> {
    settings.validate()?;
    // A folder or an archive is somebody else's work.
    let is_handed_in = args.target.path.as_deref().is_some_and(Marker::can_search);
    let usual = if is_handed_in { Sandbox::All } else { Sandbox::CompiledOnly };
    let tools = tools(&args.running, usual)?;
    catch_interrupts()?;
    let repair = |report: &mut Report, settings: &Settings, root: &Path, main: &Path| {
        // Failures that are known need no explaining on every run.
        if args.reporting.repairing.no_repair || args.reporting.known_failures.is_some() {
            return Ok(());
        }
        Subject { tools: &tools, settings, root, main }.repair(report)
    };
    let (name, mut program) = match (&args.target.path, &args.target.builtin) {
        (Some(path), _) if is_handed_in => {
            let marker = Marker::new(settings.clone(), &tools, args.running.file.as_deref());
            let (mut report, work) = marker.grade_alone(path, options)?;
            if let Some(work) = work {
                let main = marker.main_of(&work, &report);
                repair(&mut report, &marker.settings, &work.root(), &main)?;
            }
            return Ok(report);
        }
        (_, Some(name)) => {
            let mut report =
                grade::run(&mut builtin::named(name, settings.seed)?.as_mut(), settings, options)?;
            if report.conforms() {
                report.warnings.extend(builtin::why_it_passed(name));
            }
            return Ok(Report { name: name.clone(), ..report });
        }
        (Some(path), _) => {
            (path.display().to_string(), Program::file(&tools, path, None, settings)?)
        }
        _ => {
            let words: Vec<_> =
                args.target.command.iter().map(|word| word.to_string_lossy()).collect();
            (
                format!("{:.60}", words.join(" ")),
                Program::command(&tools, args.target.command.clone(), settings)?,
            )
        }
    };
    let mut report = Report { name, ..program.grade(settings, options)? };
    drop(program);
    if let Some(path) = &args.target.path {
        let path = std::path::absolute(path).map_err(Error::io("find the current folder"))?;
        if let (Some(folder), Some(name)) = (path.parent(), path.file_name()) {
            repair(&mut report, settings, folder, name.as_ref())?;
        }
    }
    Ok(report)
}

fn deliver(report: Report, how: &Reporting, destination: Destination<'_>) -> Result<Exit, Error> {
    let mut report = how.feedback.apply(report);
    if !how.repairing.show_repair && !matches!(how.format, Format::Json) {
        report = report.without_edits();
    }
    let colour =
        if how.output.is_none() && output::wants_colour() { Colour::On } else { Colour::Off };
    let rendered = match how.format {
        Format::Text => text::render(&report, colour),
        Format::Json => report.to_json(),
        Format::Junit => junit::render(&report),
        Format::Html => html::render(&report),
        Format::Gradescope => gradescope::render(&report),
        Format::KnownFailures => known::render(&report),
    };
    destination.write(&rendered)?;
    Ok(if report.acceptable() { Exit::Conforms } else { Exit::DoesNotConform })
}
