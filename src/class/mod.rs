//! Marks many submissions: finds them, grades them in parallel, keeps the results, and sums up.

mod download;
pub(crate) mod gradebook;
mod names;
mod pick;
mod resubmission;
mod roster;
mod store;
mod summary;
mod unpack;

pub(crate) use summary::Summary;

use crate::{
    Error, Report, Settings,
    candidate::{Failure, FailureKind, interrupt},
    grade,
    report::html,
    submission::{Program, Tools},
    text::one_line,
};
use download::Download;
use roster::Student;
use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};
use store::Store;
use summary::Row;
use unpack::Unpacked;

/// How to grade one student's files.
pub(crate) struct Marker<'a> {
    settings: Settings,
    tools: &'a Tools,
    /// The name that decides when several files define the function.
    preferred_file: Option<&'a str>,
}

/// Why a student has no mark.
#[derive(Debug)]
pub(crate) enum Unmarked {
    Missing(String),
    Ambiguous(String),
    /// An archive is unsafe, damaged or too large.
    Refused(String),
    /// The fault is tilecheck's or the machine's. It is never stored, so the next run tries again.
    Error(Error),
}

impl From<Error> for Unmarked {
    fn from(error: Error) -> Unmarked {
        Unmarked::Error(error)
    }
}

impl Unmarked {
    fn status_and_reason(&self) -> (&'static str, String) {
        match self {
            Unmarked::Missing(reason) => ("missing", reason.clone()),
            Unmarked::Ambiguous(reason) => ("ambiguous", reason.clone()),
            Unmarked::Refused(reason) => ("refused", reason.clone()),
            Unmarked::Error(error) => ("error", error.to_string()),
        }
    }
}

impl<'a> Marker<'a> {
    pub fn new(settings: Settings, tools: &'a Tools, preferred_file: Option<&'a str>) -> Self {
        Marker { settings: Settings { imposed: true, ..settings }, tools, preferred_file }
    }

    /// Whether this is a folder or a zip, in which the file to grade must be looked for.
    pub fn can_search(path: &Path) -> bool {
        path.is_dir() || unpack::is_zip(path)
    }

    /// Grades the one submission in a folder or a zip. Work that cannot be found does not build.
    pub fn grade_alone(
        &self,
        path: &Path,
        progress: &mut dyn FnMut(grade::Progress),
    ) -> Result<Report, Error> {
        let download = Download::open(path)?;
        let graded =
            unpack::student(&download, &Student::owning_all_of(&download)).and_then(|files| {
                let main = pick::main_file(&files, self.settings.profile, self.preferred_file)?;
                Ok(self.grade(&files, &main, progress)?)
            });
        match graded {
            Ok(report) => Ok(report),
            Err(Unmarked::Error(error)) => Err(error),
            Err(other) => {
                let failure = Failure::new(FailureKind::Build, other.status_and_reason().1);
                let report = grade::unbuilt(&self.settings, failure)?;
                Ok(Report { name: "submission".into(), ..report })
            }
        }
    }

    fn grade(
        &self,
        files: &Unpacked,
        main: &Path,
        progress: &mut dyn FnMut(grade::Progress),
    ) -> Result<Report, Error> {
        let (root, sizes) = (files.root(), self.settings.validate()?.sizes);
        let mut program = Program::file(self.tools, &root.join(main), Some(&root), sizes)?;
        let mut report = grade::run(&mut program, &self.settings, progress)?;
        // Tracebacks name the temporary folder, which means nothing to a student and differs each time.
        let texts = report
            .findings
            .iter_mut()
            .flat_map(|finding| [&mut finding.detail, &mut finding.output]);
        for text in texts.chain([&mut report.build_messages]).flatten() {
            *text = text.replace(&format!("{}/", root.display()), "");
        }
        Ok(Report {
            name: main.display().to_string(),
            protections: program.protections(),
            ..report
        })
    }
}

pub(crate) struct Class<'a> {
    marker: Marker<'a>,
    download: Download,
    students: Vec<Student>,
    /// How the students were told apart.
    layout: String,
    store: Store,
    /// What no submission may read.
    private: [PathBuf; 2],
    /// Whether feedback pages are written, and whether they show boards.
    feedback: Option<Feedback>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Feedback {
    /// Marks, faults, boards and captured output
    Full,
    /// Marks and fault names only, for marking with a private --seed
    Summary,
}

/// Where a class is, and what to do with it.
pub(crate) struct Job<'a> {
    pub input: &'a Path,
    /// How many folders down the students are, if that is not to be worked out.
    pub depth: Option<usize>,
    pub out: &'a Path,
    /// (K, N): only every Nth student from the Kth is graded, and only results are written.
    pub shard: Option<(usize, usize)>,
    pub feedback: Feedback,
}

impl<'a> Class<'a> {
    pub fn open(marker: Marker<'a>, job: Job<'_>) -> Result<Class<'a>, Error> {
        marker.settings.validate()?;
        let download = Download::open(job.input)?;
        let (students, layout) = roster::read(&download, marker.settings.profile, job.depth)?;
        let (first, step) = job.shard.unwrap_or((1, 1));
        let students = students.into_iter().skip(first - 1).step_by(step).collect();
        let [input, out] = [job.input, job.out].map(store::resolved);
        if out.starts_with(&input) || store::FOLDERS.iter().any(|name| input == out.join(name)) {
            return Err(Error::Settings("--out would write inside the folder of submissions, which is never modified; choose another".into()));
        }
        let store = Store::open(job.out, &marker.settings)?;
        let feedback = job.shard.is_none().then_some(job.feedback);
        Ok(Class { marker, download, students, layout, store, private: [input, out], feedback })
    }

    pub fn len(&self) -> usize {
        self.students.len()
    }

    /// Grades whoever has no stored result. `done` is called, from any thread, after each student.
    pub fn mark(&self, jobs: usize, done: &(dyn Fn() + Sync)) -> Result<Summary<'_>, Error> {
        if self.feedback.is_some() {
            self.store.remove_pages()?;
        }
        let next = AtomicUsize::new(0);
        let work = || {
            let mut rows = Vec::new();
            while let Some(student) = self.students.get(next.fetch_add(1, Ordering::Relaxed)) {
                // If results cannot be written, the others may as well stop too.
                rows.push(
                    self.row(student).inspect_err(|_| next.store(self.len(), Ordering::Relaxed))?,
                );
                done();
            }
            Ok::<_, Error>(rows)
        };
        let mut rows = Vec::new();
        thread::scope(|scope| {
            let workers: Vec<_> = (0..jobs.min(self.len())).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| {
                rows.extend(
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
                );
                Ok::<_, Error>(())
            })
        })?;
        rows.sort_by(|a, b| a.page.cmp(&b.page));
        rows.sort_by_cached_key(|row| row.name.to_lowercase());
        let protections = self.marker.tools.class_protections();
        let method = [self.layout.clone(), format!("protections: {}", protections.join(", "))];
        Ok(Summary::new(rows, self.marker.settings.rubric.total, method, &self.store))
    }

    fn row(&self, student: &Student) -> Result<Row, Error> {
        interrupt::check()?;
        let outcome = match self.result(student) {
            Err(Unmarked::Error(error @ (Error::Interrupted | Error::Io { .. }))) => {
                return Err(error);
            }
            outcome => outcome,
        };
        let row = Row::new(student, &outcome);
        if let Some(feedback) = self.feedback {
            let page = match outcome {
                Ok((report, _)) => {
                    let report =
                        Report { name: format!("{} ({})", student.name, report.name), ..report };
                    html::render(&if feedback == Feedback::Summary {
                        report.summarised()
                    } else {
                        report
                    })
                }
                Err(_) => html::page(&html::Notice {
                    name: &student.name,
                    status: row.status,
                    reason: &row.reason,
                }),
            };
            self.store.write(&row.page, page.as_bytes())?;
        }
        Ok(row)
    }

    /// The report, and whether it was stored already.
    fn result(&self, student: &Student) -> Result<(Report, bool), Unmarked> {
        let Marker { ref settings, tools, preferred_file } = self.marker;
        let files = unpack::student(&self.download, student)?;
        let main = pick::main_file(&files, settings.profile, preferred_file)?;
        let conditions = tools.describe(&main)?;
        let exposed = |folder: &&PathBuf| {
            self.private.iter().any(|path| path.starts_with(store::resolved(folder)))
        };
        if let Some(folder) = conditions.readable.iter().find(exposed) {
            let folder = one_line(&folder.display().to_string());
            let cause = format!(
                "submissions may read {folder}, so the class and its results must not be in it"
            );
            return Err(Error::Settings(cause).into());
        }
        let key =
            self.store.key(&format!("{}\n{main:?}\n{:?}", conditions.identity, files.digests));
        if let Some(report) = self.store.load(&key) {
            return Ok((report, true));
        }
        let report = self.marker.grade(&files, &main, &mut |_| {})?;
        self.store.save(&key, &report)?;
        Ok((report, false))
    }
}
