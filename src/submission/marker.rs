//! Grades one student's work, be it a file, a folder or an archive.

use super::{
    files::{Download, HandedIn, MendedCopy, Unmarked, Wanted, Work, names},
    language::{self, Toolchain},
    program::Program,
    tools::Tools,
};
use crate::{
    Error, Report, Settings,
    candidate::{Failure, FailureKind},
    grade::{self, Options},
    text::some_of,
};
use std::path::Path;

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

    /// Grades the one submission in a folder or an archive. Work that cannot be found does not build.
    pub fn grade_alone(&self, path: &Path, options: Options<'_>) -> Result<Report, Error> {
        match self.find(&Download::open(path)?.into_handed_in()) {
            Ok(work) => self.grade(&work, options),
            Err(Unmarked::Error(error)) => Err(error),
            Err(unmarked) => {
                let failure = Failure::new(FailureKind::Build, unmarked.to_string());
                let report = grade::unbuilt(&self.settings, failure)?;
                Ok(Report { name: "submission".into(), ..report })
            }
        }
    }

    pub fn wanted(&self) -> Wanted<'a> {
        Wanted {
            profile: self.settings.profile,
            adapter: self.tools.adapter.as_ref(),
            preferred: self.preferred_file,
        }
    }

    pub fn find(&self, handed_in: &[HandedIn]) -> Result<Work, Unmarked> {
        Work::find(handed_in, self.wanted())
    }

    pub fn mend(&self, handed_in: &[HandedIn], copy: &MendedCopy) -> Result<Work, Unmarked> {
        copy.put_in(handed_in, self.wanted())
    }

    pub fn grade(&self, work: &Work, options: Options<'_>) -> Result<Report, Error> {
        self.grade_with(work, None, &self.settings, options)
    }

    /// The name of the language's other usual compiler and the report under it, if it is installed.
    pub fn grade_with_other_compiler(
        &self,
        work: &Work,
    ) -> Result<Option<(&'static str, Report)>, Error> {
        let Some((name, other)) = self.toolchain(work)?.other_compiler() else { return Ok(None) };
        Ok(Some((name, self.grade_with(work, Some(other), &self.settings, Options::default())?)))
    }

    /// `None` if there are none that could be turned off.
    pub fn grade_without_bounds_checks(&self, work: &Work) -> Result<Option<Report>, Error> {
        if !self.settings.rubric.bounds_checks || !self.toolchain(work)?.has_bounds_checks() {
            return Ok(None);
        }
        let mut settings = self.settings.clone();
        settings.rubric.bounds_checks = false;
        self.grade_with(work, None, &settings, Options::default()).map(Some)
    }

    fn toolchain(&self, work: &Work) -> Result<&'a dyn Toolchain, Error> {
        self.tools.toolchain(language::for_main_file(&work.main)?)
    }

    fn grade_with(
        &self,
        work: &Work,
        toolchain: Option<&'a dyn Toolchain>,
        settings: &Settings,
        options: Options<'_>,
    ) -> Result<Report, Error> {
        let root = work.root();
        let program = Program::file(self.tools, &root.join(&work.main), Some(&root), settings)?;
        let mut program = program.built_with(toolchain);
        let mut report = grade::run(&mut program, settings, options)?;
        report.name = work.main.display().to_string();
        program.describe_in(&mut report)?;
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
