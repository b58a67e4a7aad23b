//! Marks each student in turn: find the work, grade it or take its stored result, adjust the mark,
//! and write the page.

use super::{
    adjustments::{Adjustment, Adjustments},
    feedback::{self, Disclosure},
    layout::Several,
    overwriting,
    review::{self, Review},
    roster::{Roster, Student},
    row::{Row, RowStatus},
    source_page,
    store::{self, Graded, Outcome, Store},
    summary::Summary,
};
use crate::{
    Error, Profile, Settings,
    candidate::interrupt,
    spec::Section,
    submission::{
        Marker,
        files::{Download, Sources, Unmarked, Work},
    },
    text::one_line,
};
use std::{
    iter,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, SyncSender},
    },
    thread,
};

/// Every `count`th student, from the `number`th. Both count from 1.
#[derive(Clone, Copy)]
pub(crate) struct Shard {
    pub number: usize,
    pub count: usize,
}

/// Where a class is, and what to do with it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub input: &'a Path,
    /// How many folders down the students are, if that is not to be worked out.
    pub depth: Option<usize>,
    pub out: &'a Path,
    /// A shard writes nothing but results.
    pub shard: Option<Shard>,
    pub disclosure: Disclosure,
    /// Whether each wrong submission is searched for a repair.
    pub searches: bool,
    pub adjust: Adjust<'a>,
    /// The export that is to be filled.
    pub gradebook: Option<&'a Path>,
}

/// What the instructor said about adjustments.
#[derive(Clone, Copy)]
pub(crate) enum Adjust<'a> {
    From(&'a Path),
    /// Those of an earlier run are to be taken back.
    TakeBack,
    Unsaid,
}

/// What grading gave for one student.
struct Outcomes<'a> {
    student: &'a Student,
    original: Outcome,
    /// That of the instructor's mended copy, if there is one.
    mended: Option<Outcome>,
}

pub(crate) struct Class<'a> {
    marker: Marker<'a>,
    job: Job<'a>,
    roster: Roster,
    adjustments: Adjustments,
    store: Store,
    /// What became of an earlier run's files and decisions.
    notes: Vec<String>,
    /// The rubric does not say which checks of the game to mark.
    marks_move_alone: bool,
    /// What no submission may read.
    private: [PathBuf; 2],
    graded_now: AtomicUsize,
    reused: AtomicUsize,
}

impl<'a> Class<'a> {
    pub fn open(mut marker: Marker<'a>, job: Job<'a>) -> Result<Class<'a>, Error> {
        // If each were marked on what they offer, doing less would earn more.
        let Settings { profile, rubric, .. } = &mut marker.settings;
        let marks_move_alone = *profile == Profile::Classic
            && rubric.checks.is_none()
            && rubric.section_weight(Section::Game) > 0.0;
        if marks_move_alone {
            rubric.checks = Some(Default::default());
        }
        let settings = &marker.settings;
        settings.validate()?;
        let mut roster = Roster::read(&Download::open(job.input)?, marker.wanted(), job.depth)?;
        let mut store = Store::open(job.out, job.input, settings)?;
        let file = if let Adjust::From(path) = job.adjust { Some(path) } else { None };
        // A shard writes only results, which replace nothing.
        let mut adopted = Vec::new();
        if job.shard.is_none() {
            adopted = overwriting::adopt_earlier_release(&mut store.ledger, job.out);
            let given = [
                ("the submissions", Some(job.input)),
                ("--adjust", file),
                ("--gradebook", job.gradebook),
            ];
            overwriting::check_files(&store, &roster.students, job.gradebook.is_some(), &given)?;
            if matches!(job.adjust, Adjust::Unsaid) {
                overwriting::check_unadjusted(&store)?;
            }
        }
        let adjustments = match file {
            Some(path) => Adjustments::load(path, &roster.students, settings.rubric.total)?,
            None => Adjustments::default(),
        };

        store.create()?;
        let mut notes = Vec::new();
        match job.shard {
            Some(Shard { number, count }) => {
                roster.students =
                    roster.students.into_iter().skip(number - 1).step_by(count).collect()
            }
            None => {
                store.lock()?;
                notes.extend(overwriting::begin_ledger(&store, &adopted)?);
                notes.extend(overwriting::taken_back(&store, &roster.students, &adjustments));
                overwriting::remember_adjustments(
                    &store,
                    file.filter(|_| adjustments.decide_anything()),
                )?;
            }
        }
        Ok(Class {
            marker,
            job,
            roster,
            adjustments,
            store,
            notes,
            marks_move_alone,
            private: [job.input, job.out].map(store::resolved),
            graded_now: AtomicUsize::new(0),
            reused: AtomicUsize::new(0),
        })
    }

    pub fn len(&self) -> usize {
        self.roster.students.len()
    }

    /// Grades whoever has no stored result. `done` is called after each student.
    pub fn mark(&self, jobs: usize, done: &dyn Fn()) -> Result<Summary<'_>, Error> {
        if self.job.shard.is_none() {
            self.store.remove_earlier_pages()?;
        }
        let next = &AtomicUsize::new(0);
        let mut rows = Vec::with_capacity(self.len());
        // Workers only grade, and hand over one student at a time, so few reports are in memory.
        thread::scope(|scope| -> Result<(), Error> {
            let (sender, receiver) = mpsc::sync_channel(0);
            for sender in iter::repeat_n(sender, jobs.min(self.len())) {
                scope.spawn(move || self.grade_students(next, sender));
            }
            for outcomes in receiver {
                rows.push(self.record(outcomes)?);
                done();
            }
            Ok(())
        })?;
        rows.sort_by_cached_key(|row| (row.name().to_lowercase(), row.page()));

        let mut method = self.roster.notes.clone();
        method.extend(self.adjustments.notes.iter().cloned());
        method.extend(self.notes.iter().cloned());
        method.push(format!("protections: {}", self.marker.tools.class_protections().join(", ")));
        Ok(Summary {
            rows,
            total: self.marker.settings.rubric.total,
            graded_now: self.graded_now.load(Ordering::Relaxed),
            reused: self.reused.load(Ordering::Relaxed),
            marks_move_alone: self.marks_move_alone,
            decision_headings: self.adjustments.layout.headings(),
            method,
            store: &self.store,
        })
    }

    /// Takes the next student until none is left, or until nobody is receiving.
    fn grade_students<'s>(&'s self, next: &AtomicUsize, sender: SyncSender<Outcomes<'s>>) {
        let wanted = self.marker.wanted();
        while let Some(student) = self.roster.students.get(next.fetch_add(1, Ordering::Relaxed)) {
            let original = self.outcome(|| Work::find(&student.files, wanted));
            let mended = self.adjustments.of(student).and_then(|it| it.mended.as_ref());
            let mended = mended.map(|it| self.outcome(|| it.copy.put_in(&student.files, wanted)));
            if sender.send(Outcomes { student, original, mended }).is_err() {
                return;
            }
        }
    }

    /// Only Ctrl-C and an output folder that cannot be written are errors here, and stop the class.
    fn record<'s>(&self, outcomes: Outcomes<'s>) -> Result<Row<'s>, Error> {
        interrupt::check()?;
        let Outcomes { student, original, mended } = outcomes;
        let mut row = Row::new(student, mended.as_ref().unwrap_or(&original));
        if student.several == Several::Likely {
            row.review.push(Review::SeveralStudents);
        }
        let (mark, note) = row.proposal();
        if let Some(adjustment) = self.adjustments.of(student) {
            self.adjust(&mut row, adjustment, &original);
        }
        if !row.review.is_empty() {
            row.decision = self.adjustments.row_for(student, mark, &note);
        }
        if mended.is_some() {
            row.as_handed_in = Some(Row::new(student, &original).what_went_wrong());
        }
        if self.job.shard.is_none() {
            self.write_source_page(&mut row, mended.as_ref().unwrap_or(&original))?;
            self.write_feedback(&mut row, original, mended)?;
        }
        Ok(row)
    }

    /// The page shows the work that the row's reasons are about, which may be a mended copy.
    fn write_source_page(&self, row: &mut Row<'_>, outcome: &Outcome) -> Result<(), Error> {
        if row.status == RowStatus::Error || (row.review.is_empty() && row.repair().is_none()) {
            return Ok(());
        }
        let files = &row.student.files;
        let mended = self.adjustments.of(row.student).and_then(|it| it.mended.as_ref());
        let sources = match mended {
            Some(mended) => mended.copy.put_in(files, self.marker.wanted()).map(Sources::of),
            None => Sources::unpack(files),
        };
        // The row says why work cannot be unpacked.
        let Ok(sources) = sources else { return Ok(()) };
        let report = outcome.as_ref().ok().map(|graded| &graded.report);
        if let Some(page) = source_page::page(row, report, &sources, mended.is_some()) {
            self.store.write(&row.source_page(), page.as_bytes())?;
            row.has_source_page = true;
        }
        Ok(())
    }

    fn write_feedback(
        &self,
        row: &mut Row<'_>,
        original: Outcome,
        mended: Option<Outcome>,
    ) -> Result<(), Error> {
        let original = self.job.disclosure.apply(original);
        let mended = mended.and_then(|outcome| self.job.disclosure.apply(outcome).ok());
        row.advice = original.as_ref().ok().and_then(|it| it.repair.as_ref()).map(feedback::advice);
        let page = feedback::page(row, original.as_ref(), mended.as_ref());
        self.store.write(&row.page(), page.as_bytes())
    }

    fn adjust(&self, row: &mut Row<'_>, by: &Adjustment, original: &Outcome) {
        let graded = original.as_ref().ok().map(|graded| graded.report.mark());
        let adjusted = by.apply(graded, row.mark, self.marker.settings.rubric.total);
        row.mark = adjusted.mark;
        row.adjusted = Some(Box::new(adjusted));
        // A mark that a person gave needs no second look.
        if by.mark.is_some() && row.status != RowStatus::Error {
            row.review.clear();
        }
    }

    /// Whatever goes wrong with one student's work, even a panic, is that student's outcome.
    fn outcome(&self, find: impl FnOnce() -> Result<Work, Unmarked>) -> Outcome {
        let attempt = AssertUnwindSafe(|| self.grade(&find()?));
        panic::catch_unwind(attempt).unwrap_or_else(|_| {
            Err(Error::Machine("tilecheck panicked on this work; please report it".into()).into())
        })
    }

    fn grade(&self, work: &Work) -> Outcome {
        let conditions = self.marker.tools.describe(&work.main)?;
        self.check_privacy(&conditions.readable)?;
        let key = self.store.key(&conditions.identity, &work.digest(), self.job.searches);
        if let Some(graded) = self.store.load(&key) {
            self.reused.fetch_add(1, Ordering::Relaxed);
            return Ok(graded);
        }
        let mut report = self.marker.grade(work)?;
        let review = review::of_graded(&mut report, work, &self.marker, self.job.searches)?;
        let graded = Graded::new(report, review);
        self.store.save(&key, &graded)?;
        self.graded_now.fetch_add(1, Ordering::Relaxed);
        Ok(graded)
    }

    fn check_privacy(&self, readable: &[PathBuf]) -> Result<(), Error> {
        for folder in readable {
            if self.private.iter().any(|path| path.starts_with(folder)) {
                let folder = one_line(&folder.display().to_string());
                return Err(Error::Settings(format!(
                    "submissions may read {folder}, so the class and its results must not be in it"
                )));
            }
        }
        Ok(())
    }
}
