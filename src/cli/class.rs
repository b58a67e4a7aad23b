//! `class`.

use super::{
    Exit, args, catch_interrupts,
    grading::settings,
    output::{self, Meter},
    tools::tools,
};
use crate::{
    Error,
    class::{Class, Job, gradebook::Gradebook},
    submission::{Marker, Sandbox},
};
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) fn class(args: &args::Class) -> Result<Exit, Error> {
    let (settings, tools) = (settings(&args.rules)?, tools(&args.running, Sandbox::All)?);
    let gradebook = args
        .gradebook
        .as_ref()
        .map(|path| Gradebook::load(path, args.column.as_deref()))
        .transpose()?;
    let marker = Marker::new(settings, &tools, args.running.file.as_deref());
    let args::Class { ref input, ref out, depth, shard, feedback, .. } = *args;
    let class = Class::open(marker, Job { input, depth, out, shard, feedback })?;
    catch_interrupts()?;

    let jobs = args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let (meter, done, total) = (Meter::new(), AtomicU64::new(0), class.len() as u64);
    meter.show(0, total, || format!("0 of {total} submissions"));
    let summary = class.mark(jobs, &|| {
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        meter.show(done, total, || format!("{done} of {total} submissions"));
    })?;
    drop(meter);

    let mut lines = summary.lines();
    match args.shard {
        Some((k, n)) => {
            lines.push(format!("shard {k}/{n} is done; a run without --shard writes the summary"))
        }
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
