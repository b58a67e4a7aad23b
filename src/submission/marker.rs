//! Grades one student's work, be it a file, a folder or an archive.

use super::{
    files::{Download, Unmarked, Wanted, Work, names},
    language::{self, Compiler, Toolchain},
    program::Program,
    search::outcome::{Bound, NoBinding},
    tools::Tools,
};
use crate::{
    Error, Report, Settings,
    candidate::{Failure, Untried},
    grade::{self, Options},
    text::some_of,
};
use std::path::{Path, PathBuf};

/// How to grade what students hand in. They have no say in what is asked.
pub(crate) struct Marker<'a> {
    pub settings: Settings,
    pub tools: &'a Tools,
    /// The name that decides when several files define the function.
    preferred_file: Option<&'a str>,
}

impl<'a> Marker<'a> {
    pub fn new(settings: Settings, tools: &'a Tools, preferred_file: Option<&'a str>) -> Self {
        Marker { settings: Settings { imposed: true, ..settings }, tools, preferred_file }
    }

    /// Whether this is a folder or an archive, in which the file to grade must be looked for.
    pub fn can_search(path: &Path) -> bool {
        path.is_dir() || names::is_archive(path)
    }

    /// Grades the one submission in a folder or an archive, and gives it if it was found.
    pub fn grade_alone(
        &self,
        path: &Path,
        options: Options<'_>,
    ) -> Result<(Report, Option<Work>), Error> {
        let handed_in = Download::open(path)?.into_handed_in();
        let (why, reason) = match Work::find(&handed_in, self.wanted()) {
            Ok(work) => {
                return Ok((self.grade_with(&work, None, &self.settings, options)?, Some(work)));
            }
            Err(Unmarked::Error(error)) => return Err(error),
            Err(Unmarked::Untried(why, reason)) => (why, reason),
        };
        let report = grade::unbuilt(&self.settings, Failure::untried(why, reason))?;
        Ok((Report { name: "submission".into(), ..report }, None))
    }

    pub fn wanted(&self) -> Wanted<'a> {
        Wanted {
            profile: self.settings.profile,
            adapter: self.tools.adapter.as_ref(),
            preferred: self.preferred_file,
        }
    }

    /// Work in which no one move is found has no report.
    pub fn grade(&self, work: &Work) -> Result<Report, Unmarked> {
        let report = self.grade_with(work, None, &self.settings, Options::default())?;
        let Some(why) = report.not_graded else { return Ok(report) };
        let messages = report.build_messages.unwrap_or_default();
        let reason =
            format!("{}: {}", report.name, Vec::from_iter(messages.split_whitespace()).join(" "));
        let if_missing = work.if_missing.clone().filter(|_| why == Untried::Missing);
        Err(Unmarked::Untried(why, if_missing.unwrap_or(reason)))
    }

    /// The name of the language's other usual compiler and the report under it, if it is installed.
    pub fn grade_with_other_compiler(
        &self,
        work: &Work,
    ) -> Result<Option<(&'static str, Report)>, Error> {
        let Some(other) = self.compiler(work)?.and_then(Compiler::other) else { return Ok(None) };
        let report = self.grade_with(work, Some(other), &self.settings, Options::default())?;
        Ok(Some((other.usual_name(), report)))
    }

    /// `None` if there are none that could be turned off.
    pub fn grade_without_bounds_checks(&self, work: &Work) -> Result<Option<Report>, Error> {
        if !self.settings.rubric.bounds_checks || self.compiler(work)?.is_none() {
            return Ok(None);
        }
        let mut settings = self.settings.clone();
        settings.rubric.bounds_checks = false;
        self.grade_with(work, None, &settings, Options::default()).map(Some)
    }

    /// `None` unless the work is in C or C++.
    fn compiler(&self, work: &Work) -> Result<Option<&'a Compiler>, Error> {
        Ok(Compiler::of(self.tools.toolchain(language::for_main_file(&work.main)?)?))
    }

    /// The file that a report on this work is about.
    pub fn main_of(&self, work: &Work, report: &Report) -> PathBuf {
        let graded = work.to_search.iter().find(|path| path.display().to_string() == report.name);
        graded.unwrap_or(&work.main).clone()
    }

    /// Those in which a move is found by trying, without any whose move is a helper of another's.
    /// Failing those, the first in which something came close, since its report has the most to say.
    fn files_with_a_move<'w>(&self, work: &'w Work) -> Result<Vec<&'w Path>, Error> {
        let root = work.root();
        let mut found = Vec::new();
        let mut unclear = None;
        for path in work.to_search.iter().map(PathBuf::as_path) {
            match self.tools.search(&root.join(path), &root)? {
                Ok(bindings) => found.extend(bindings.into_iter().take(1).map(|it| (path, it))),
                Err(NoBinding::Unclear(_)) => unclear = unclear.or(Some(path)),
                Err(_) => {}
            }
        }
        // One that only slides is a part of the move, unless the likeliest file has no more than that.
        found.retain(|(path, it)| it.merges || *path == work.to_search[0]);
        if found.is_empty() {
            return Ok(Vec::from_iter(unclear));
        }
        let helps = |helper: &Bound, caller: &Bound| {
            caller.reach.is_superset(&helper.functions)
                && !helper.reach.is_superset(&caller.functions)
        };
        let whole = found.iter().filter(|(_, it)| !found.iter().any(|(_, other)| helps(it, other)));
        Ok(whole.map(|(path, _)| *path).collect())
    }

    fn grade_with(
        &self,
        work: &Work,
        toolchain: Option<&'a dyn Toolchain>,
        settings: &Settings,
        options: Options<'_>,
    ) -> Result<Report, Error> {
        let root = work.root();
        let grade = |main: &Path, options: Options<'_>| {
            let program = Program::file(self.tools, &root.join(main), Some(&root), settings)?;
            let report = program.built_with(toolchain).grade(settings, options)?;
            Ok::<_, Error>(Report { name: main.display().to_string(), ..report })
        };
        let found = self.files_with_a_move(work)?;
        let mut report = grade(found.first().copied().unwrap_or(&work.main), options)?;
        for &other in found.iter().skip(1) {
            let other = grade(other, Options::default())?;
            if other.mark != report.mark {
                let each = [&report, &other].map(|it| format!("{} gets {}", it.name, it.outcome()));
                let reason = format!(
                    "several files have a move: {}; choose with --file NAME",
                    each.join(", and ")
                );
                let name = report.name;
                return Ok(Report {
                    name,
                    ..grade::unbuilt(settings, Failure::untried(Untried::Ambiguous, reason))?
                });
            }
        }
        if report.not_graded == Some(Untried::Missing) && work.to_search.len() > 1 {
            let names = Vec::from_iter(work.to_search.iter().map(|it| it.display().to_string()));
            report.warnings.push(format!("a move was searched for in {}", names.join(", ")));
        }
        let left_out = work.left_out();
        if !left_out.is_empty() {
            report.warnings.push(format!("left out {}", some_of(&left_out)));
        }
        hide_folder(&mut report, &root);
        Ok(report)
    }
}

/// Tracebacks name the temporary folder, which means nothing to a student and differs each time.
fn hide_folder(report: &mut Report, folder: &Path) {
    let prefix = format!("{}/", folder.display());
    let mut texts = vec![&mut report.build_messages];
    for finding in &mut report.findings {
        texts.extend([&mut finding.detail, &mut finding.output]);
    }
    for text in texts.into_iter().flatten() {
        *text = text.replace(&prefix, "");
    }
}
