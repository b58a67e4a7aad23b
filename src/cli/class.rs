//! `class`.

use super::{
    Exit, args, catch_interrupts,
    grading::settings,
    output::{self, Meter},
    tools::tools,
};
use crate::{
    Error,
    class::{Class, Columns, Gradebook, Job, Shard},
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
        feedback: args.feedback,
        adjustments: args.adjust.as_deref(),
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
    match args.shard {
        Some(Shard { number, count }) => lines.push(format!(
            "shard {number}/{count} is done; a run without --shard writes the summary"
        )),
        None => lines.extend(summary.write(gradebook.as_ref())?),
    }
    output::print_lines(lines)?;
    match summary.first_error() {
        None => Ok(Exit::Conforms),
        Some(error) => Err(Error::Machine(format!(
            "{error}\nonce that is fixed, the same command grades the rest"
        ))),
    }
}
