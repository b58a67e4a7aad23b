//! Marks many submissions: finds them, grades them in parallel, keeps the results, and sums up.

pub(crate) mod gradebook;
mod names;
mod roster;
mod store;
mod summary;

pub(crate) use summary::Summary;

use crate::{
    Error, Report,
    candidate::interrupt,
    report::{feedback::Feedback, html},
    submission::{
        Marker,
        files::{Download, Unmarked},
    },
    text::one_line,
};
use roster::Student;
use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};
use store::Store;
use summary::Row;

pub(crate) struct Class<'a> {
    marker: Marker<'a>,
    students: Vec<Student>,
    /// How the students were told apart.
    layout: String,
    store: Store,
    /// What no submission may read.
    private: [PathBuf; 2],
    /// Whether feedback pages are written, and whether they show boards.
    feedback: Option<Feedback>,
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
        Ok(Class { marker, students, layout, store, private: [input, out], feedback })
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
                    html::render(&feedback.apply(report))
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
        let work = self.marker.find(&student.files)?;
        let conditions = self.marker.tools.describe(&work.main)?;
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
        let key = self.store.key(&format!("{}\n{}", conditions.identity, work.digest()));
        if let Some(report) = self.store.load(&key) {
            return Ok((report, true));
        }
        let report = self.marker.grade(&work, &mut |_| {})?;
        self.store.save(&key, &report)?;
        Ok((report, false))
    }
}
