//! `class`.

use super::{
    Exit, args, catch_interrupts,
    grading::settings,
    output::{self, Meter},
    tools::tools,
};
use crate::{
    Error,
    class::{Adjust, Class, Columns, Disclosure, Gradebook, Job, Shard},
    submission::{Marker, Sandbox},
};
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) fn class(args: &args::Class) -> Result<Exit, Error> {
    let settings = settings(&args.rules)?;
    let tools = tools(&args.running, Sandbox::All)?;
    let columns = Columns { marks: args.column.as_deref(), comments: args.comments.as_deref() };
    let gradebook = match &args.gradebook {
        Some(path) => Some(Gradebook::load(path, columns)?),
        None => None,
    };
    let job = Job {
        input: &args.input,
        depth: args.depth,
        out: &args.out,
        shard: args.shard,
        disclosure: Disclosure { feedback: args.feedback, shows_edit: args.repairing.show_repair },
        searches: !args.repairing.no_repair,
        adjust: match &args.adjust {
            Some(path) => Adjust::From(path),
            None if args.no_adjust => Adjust::TakeBack,
            None => Adjust::Unsaid,
        },
        gradebook: args.gradebook.as_deref(),
    };
    let class = Class::open(Marker::new(settings, &tools, args.running.file.as_deref()), job)?;
    catch_interrupts()?;

    let jobs = args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let meter = Meter::new();
    let done = AtomicU64::new(0);
    let total = class.len() as u64;
    meter.show(0, total, || format!("0 of {total} submissions"));
    let summary = class.mark(jobs, &|| {
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        meter.show(done, total, || format!("{done} of {total} submissions"));
    })?;
    drop(meter);

    let mut lines = summary.lines();
    let mut is_gradebook_unfilled = false;
    match args.shard {
        Some(Shard { number, count }) => lines.push(format!(
            "shard {number}/{count} is done; a run without --shard writes the summary"
        )),
        None => {
            let written = summary.write(gradebook.as_ref())?;
            lines.extend(written.lines);
            is_gradebook_unfilled = written.is_gradebook_unfilled;
        }
    }
    output::print_lines(lines)?;
    match summary.first_error() {
        None if is_gradebook_unfilled => Err(Error::Settings(
            "no mark could be filled into the gradebook, for the reasons above; the marks are in marks.csv\ncheck that it is this assignment's export, and run the same command again".into(),
        )),
        None => Ok(Exit::Conforms),
        Some(error) => Err(Error::Machine(format!(
            "{error}\nonce that is fixed, the same command grades the rest"
        ))),
    }
}
