//! `grade` and `fuzz`.

use super::{
    Exit,
    args::{self, Format, Reporting, Rules},
    catch_interrupts, fresh_seed, init,
    output::{self, Meter},
    tools::tools,
};
use crate::{
    Case, Error, Report, Rubric, Settings,
    faults::builtin,
    grade::{self, Progress, known},
    report::{
        gradescope, html, junit,
        text::{self, Colour},
    },
    submission::{Marker, Program, Sandbox},
    text::{counted, one_line, thousands},
};
use std::{fs, time::Instant};

pub(super) fn grade(args: &args::Grade) -> Result<Exit, Error> {
    let meter = Meter::new();
    let report = run(args, settings(&args.rules)?, &mut |Progress { asked, planned, .. }| {
        meter.show(asked, planned, || format!("{} boards", thousands(asked)));
    })?;
    drop(meter);
    deliver(report, &args.reporting)
}

pub(super) fn fuzz(args: &args::Fuzz) -> Result<Exit, Error> {
    let seed = args.grade.rules.seed.unwrap_or_else(fresh_seed);
    let deadline = Instant::now()
        .checked_add(args.time)
        .ok_or(Error::Settings("--time is too long".into()))?;
    let settings =
        Settings { hunt_until: Some(deadline), ..settings(&args.grade.rules)?.seed(seed) };
    output::note(&format!(
        "fuzzing for {} with --seed {seed}",
        humantime::format_duration(args.time)
    ));
    let meter = Meter::new();
    let report = run(&args.grade, settings, &mut |Progress { asked, wrong, .. }| {
        let message = || format!("{} boards, {} wrong", thousands(asked), thousands(wrong));
        meter.show(meter.elapsed().as_millis() as u64, args.time.as_millis() as u64, message);
    })?;
    drop(meter);
    output::note(&format!(
        "asked {} boards; {}",
        thousands(report.boards),
        counted(report.findings.len(), "finding")
    ));
    // The report comes first, so that it is not lost if the cases cannot be saved.
    let exit = deliver(report.clone(), &args.grade.reporting)?;
    let saved = init::save_findings(&report, &args.out)?;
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
        Settings::new(rules.profile).seed(rules.seed.unwrap_or(0)).exhaustive(rules.exhaustive);
    settings.sizes.clone_from(&rules.sizes);
    settings.only.clone_from(&rules.only);
    settings.max_tile = rules.max_tile.map(|tile| tile.value());
    settings.rubric = rules.rubric.as_ref().map(Rubric::load).transpose()?.unwrap_or_default();
    rules.cases.iter().try_fold(settings, |settings, path| Ok(settings.cases(Case::load(path)?)))
}

fn run(
    args: &args::Grade,
    mut settings: Settings,
    progress: &mut dyn FnMut(Progress),
) -> Result<Report, Error> {
    settings.known =
        args.reporting.known_failures.as_deref().map(known::KnownFailures::load).transpose()?;
    settings.validate()?;
    let tools = tools(&args.running, Sandbox::CompiledOnly)?;
    catch_interrupts()?;
    let (name, mut program) = match (&args.target.path, &args.target.builtin) {
        (Some(path), _) if Marker::can_search(path) => {
            let marker = Marker::new(settings, &tools, args.running.file.as_deref());
            return marker.grade_alone(path, progress);
        }
        (_, Some(name)) => {
            let mut report =
                grade::run(&mut *builtin::named(name, settings.seed)?, &settings, progress)?;
            report.warnings.extend(builtin::why_it_passed(name).filter(|_| report.conforms()));
            return Ok(Report { name: name.clone(), ..report });
        }
        (Some(path), _) => {
            (path.display().to_string(), Program::file(&tools, path, None, &settings)?)
        }
        _ => {
            let words: Vec<_> =
                args.target.command.iter().map(|word| word.to_string_lossy()).collect();
            (
                format!("{:.60}", words.join(" ")),
                Program::command(&tools, args.target.command.clone(), &settings)?,
            )
        }
    };
    let report = grade::run(&mut program, &settings, progress)?;
    Ok(Report { name, protections: program.protections(), ..report })
}

fn deliver(report: Report, how: &Reporting) -> Result<Exit, Error> {
    let report = how.feedback.apply(report);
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
    match &how.output {
        Some(path) => fs::write(path, rendered)
            .map_err(Error::io(format!("write {}", one_line(&path.display().to_string()))))?,
        None => drop(output::print(&rendered)?),
    }
    Ok(if report.acceptable() { Exit::Conforms } else { Exit::DoesNotConform })
}
