//! Has libFuzzer find the boards that reach each part of a submission's code.

use super::{build, compiler::Compiler, messages};
use crate::{
    Board, Error, Tile,
    candidate::{Search, interrupt},
    sandbox::{Child, Limits, Log, Scratch},
    spec::Profile,
    submission::language::interface::{BuildRequest, StartError, Toolchain},
    text::{self, one_line},
};
use std::{
    ffi::OsString,
    fs,
    path::Path,
    time::{Duration, Instant},
};

const WHAT_TO_INSTALL: &str = "--guided needs clang and its libFuzzer; on Debian or Ubuntu: \
    apt install clang libclang-rt-dev";
/// The corpus, and the board of a crash or a hang, go to the work folder. It prints nothing of the
/// submission's, and starts no symboliser.
const LIBFUZZER_FLAGS: [&str; 7] = [
    "-artifact_prefix=./",
    "-timeout=1",
    "-reload=0",
    "-close_fd_mask=3",
    "-print_funcs=0",
    "-verbosity=0",
    ".",
];
/// Time to start, and to notice a hang.
const SLACK: Duration = Duration::from_secs(5);
const USUAL_SIZE: usize = 4;
const LOG_BYTES: usize = 600;
const LOG_LINES: usize = 6;

/// Boards that reach different parts of a submission's code.
pub(crate) fn explore(
    toolchain: &dyn Toolchain,
    request: &BuildRequest<'_>,
    search: &Search,
) -> Result<Vec<Board>, Error> {
    let compiler = Compiler::of(toolchain).ok_or_else(Search::unsupported)?.for_request(request);
    let clang = compiler.for_fuzzing().ok_or_else(|| Error::Machine(WHAT_TO_INSTALL.into()))?;
    match build::program(&clang, request) {
        Ok(_) => {}
        Err(StartError::Tilecheck(error)) => return Err(error),
        Err(StartError::Submission(failure)) if has_libfuzzer(&clang)? => {
            let error = one_line(messages::first_error(&failure.detail));
            return Err(Error::Settings(format!("--guided needs it to build with clang: {error}")));
        }
        Err(StartError::Submission(_)) => return Err(Error::Machine(WHAT_TO_INSTALL.into())),
    }

    // Each size has its own run, so that the boards of the others do not dilute its corpus. Time
    // goes furthest near the usual size: larger boards are slow, and smaller ones soon covered.
    let weight = |size: &usize| ((USUAL_SIZE + size.abs_diff(USUAL_SIZE)) as f64).powi(-4);
    let deadline = Instant::now() + search.time;
    let mut boards = Vec::new();
    for (at, &size) in search.sizes.iter().enumerate() {
        let share = weight(&size) / search.sizes[at..].iter().map(weight).sum::<f64>();
        let time = deadline.saturating_duration_since(Instant::now()).mul_f64(share);
        let outcome = run(&clang, request, search, size, time);
        boards.extend(read_corpus(request.scratch.work().path(), size, search));
        match outcome {
            // Ctrl-C ends only the search.
            Err(Error::Interrupted) => {
                interrupt::clear();
                break;
            }
            outcome => outcome?,
        }
    }
    Ok(boards)
}

fn has_libfuzzer(clang: &Compiler) -> Result<bool, Error> {
    let entry = "#ifdef __cplusplus\nextern \"C\"\n#endif\n\
        int LLVMFuzzerTestOneInput(void) { return 0; }\n";
    match clang.compile(entry, &["-w", "-o", "../empty"], &Scratch::new()?) {
        Ok(finished) => Ok(finished.succeeded),
        Err(StartError::Tilecheck(error)) => Err(error),
        Err(StartError::Submission(_)) => Ok(false),
    }
}

/// A crash or a hang ends the run, and its board is kept with the corpus.
fn run(
    clang: &Compiler,
    request: &BuildRequest<'_>,
    search: &Search,
    size: usize,
    time: Duration,
) -> Result<(), Error> {
    let values = search.largest.exponent() - search.smallest.exponent() + 1;
    let arguments = [
        size.to_string(),
        u8::from(request.profile == Profile::Exam).to_string(),
        search.smallest.value().to_string(),
        values.to_string(),
        time.as_secs_f64().to_string(),
        // To libFuzzer, 0 means a seed from the clock.
        format!("-seed={}", (search.seed as u32 >> 1).max(1)),
        format!("-max_len={}", 1 + size * size),
    ];
    let mut launch = build::runner(clang, request)?.launch;
    launch.words.extend(arguments.map(OsString::from));
    launch.words.extend(LIBFUZZER_FLAGS.map(OsString::from));
    let mut child =
        Child::spawn(&launch, Log::new(LOG_BYTES)).map_err(Error::io("start libFuzzer"))?;
    let limits = Limits { cpu: time + SLACK, idle: time + SLACK };
    let Some((status, _)) = child.finish(limits)? else { return Ok(()) };
    // A search that never began must not pass for one that found nothing.
    if !status.success() && read_corpus(request.scratch.work().path(), size, search).is_empty() {
        let output = child.log.take(LOG_LINES);
        return Err(Error::Machine(format!("libFuzzer did not start ({status}):\n{output}")));
    }
    Ok(())
}

/// The submission can write here too, so whatever is no board is passed over.
fn read_corpus(folder: &Path, size: usize, search: &Search) -> Vec<Board> {
    let mut inputs = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_file()) {
            inputs.extend(text::read(&entry.path(), 1));
        }
    }
    inputs.sort();
    inputs.iter().filter_map(|input| decode(input, size, search)).collect()
}

fn decode(input: &[u8], size: usize, search: &Search) -> Option<Board> {
    // libFuzzer's own first inputs.
    if input.len() <= 1 {
        return Board::empty(size).ok();
    }
    let (_direction, cells) = input.split_first()?;
    let most_steps = search.largest.exponent() - search.smallest.exponent();
    if cells.len() != size * size || cells.iter().any(|&cell| cell > most_steps + 1) {
        return None;
    }
    let board = Board::from_fn(size, |row, column| {
        let steps = cells[row * size + column].checked_sub(1)?;
        Some(Tile::from_exponent(search.smallest.exponent() + steps))
    });
    Some(board)
}
