//! Speaks the tilecheck protocol for a Rust submission.
//!
//! It is a crate of its own, so that the submission's names cannot reach it, and so that it is
//! optimised and built once for a class. Requests arrive on descriptor 3 and replies leave on 4.

use std::backtrace::Backtrace;
use std::fmt::{Debug, Write as _};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write as _};
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::Mutex;
use std::{array, panic, process, thread};

const THEIR_FOLDER: &str = "/submission/";
const STACK_BYTES: usize = 8 << 20;
const MOST_CELL_CHARS: usize = 32;
const MOST_ERROR_CHARS: usize = 500;

/// The first panic since the last reply. A thread's comes before that of the one that joins it.
static PANIC: Mutex<Option<String>> = Mutex::new(None);

/// One request, and the reply to it so far.
#[derive(Default)]
pub struct Exchange<'a> {
    pub op: &'a str,
    pub direction: &'a str,
    pub size: usize,
    cells: Vec<&'a str>,
    cells_read: usize,
    /// Why the submission's types cannot hold the board.
    misfit: Option<String>,
    board: String,
    /// Each ends with a comma.
    fields: String,
}

impl Exchange<'_> {
    /// The board that is asked about, if this type can hold it.
    pub fn read<B: Cells>(&mut self) -> Option<B> {
        let board = B::read(self);
        match self.misfit {
            None => Some(board),
            Some(_) => None,
        }
    }

    pub fn set_board(&mut self, board: &dyn Cells) {
        self.board.clear();
        board.write(&mut self.board);
    }

    /// Numbers, truth values and lists of them are JSON as Rust prints them.
    pub fn set(&mut self, key: &str, value: &dyn Debug) {
        let _ = write!(self.fields, "\"{key}\":{value:?},");
    }

    fn next_cell(&mut self) -> &str {
        self.cells_read += 1;
        self.cells.get(self.cells_read - 1).unwrap_or(&"")
    }

    fn expect_size(&mut self, size: usize) {
        if size != self.size {
            self.misfit = Some(format!("its board is of size {size}; declare TILECHECK_SIZES"));
        }
    }
}

/// A cell, a row or a board.
pub trait Cells {
    fn read(exchange: &mut Exchange) -> Self
    where
        Self: Sized;
    fn write(&self, json: &mut String);
}

/// What a move may return: nothing, the board, the score, whether it moved, or a tuple of those.
pub trait MoveResult {
    fn record(self, exchange: &mut Exchange);
}

impl Cells for String {
    fn read(exchange: &mut Exchange) -> String {
        exchange.next_cell().into()
    }

    fn write(&self, json: &mut String) {
        write_text(self, MOST_CELL_CHARS, json);
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Cells for $integer {
            fn read(exchange: &mut Exchange) -> $integer {
                exchange.next_cell().parse().unwrap_or_else(|_| {
                    let cause = concat!("a tile does not fit in ", stringify!($integer));
                    exchange.misfit = Some(format!("{cause}; declare TILECHECK_MAX_TILE"));
                    0
                })
            }

            fn write(&self, json: &mut String) {
                let _ = write!(json, "{self}");
            }
        }

        impl MoveResult for $integer {
            fn record(self, exchange: &mut Exchange) {
                exchange.set("score", &self);
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i16 i32 i64 i128 isize);

impl<T: Cells> Cells for Vec<T> {
    fn read(exchange: &mut Exchange) -> Self {
        (0..exchange.size).map(|_| T::read(exchange)).collect()
    }

    fn write(&self, json: &mut String) {
        write_list(self, json);
    }
}

impl<T: Cells, const N: usize> Cells for [T; N] {
    fn read(exchange: &mut Exchange) -> Self {
        exchange.expect_size(N);
        array::from_fn(|_| T::read(exchange))
    }

    fn write(&self, json: &mut String) {
        write_list(self, json);
    }
}

impl MoveResult for () {
    fn record(self, _: &mut Exchange) {}
}

impl MoveResult for bool {
    fn record(self, exchange: &mut Exchange) {
        exchange.set("moved", &self);
    }
}

impl<T: Cells> MoveResult for Vec<T> {
    fn record(self, exchange: &mut Exchange) {
        exchange.set_board(&self);
    }
}

impl<T: Cells, const N: usize> MoveResult for [T; N] {
    fn record(self, exchange: &mut Exchange) {
        exchange.set_board(&self);
    }
}

impl<T: MoveResult> MoveResult for Option<T> {
    fn record(self, exchange: &mut Exchange) {
        if let Some(result) = self {
            result.record(exchange);
        }
    }
}

impl<A: MoveResult, B: MoveResult> MoveResult for (A, B) {
    fn record(self, exchange: &mut Exchange) {
        self.0.record(exchange);
        self.1.record(exchange);
    }
}

impl<A: MoveResult, B: MoveResult, C: MoveResult> MoveResult for (A, B, C) {
    fn record(self, exchange: &mut Exchange) {
        (self.0, (self.1, self.2)).record(exchange);
    }
}

fn write_list<T: Cells>(items: &[T], json: &mut String) {
    json.push('[');
    let mut at = 0;
    // This is compiled with the submission, unoptimised, where an iterator is slow.
    while at < items.len() {
        if at > 0 {
            json.push(',');
        }
        items[at].write(json);
        at += 1;
    }
    json.push(']');
}

fn write_text(text: &str, most_chars: usize, json: &mut String) {
    json.push('"');
    for c in text.chars().take(most_chars) {
        if c < ' ' || c == '"' || c == '\\' {
            let _ = write!(json, "\\u{:04x}", c as u32);
        } else {
            json.push(c);
        }
    }
    json.push('"');
}

/// Requests have a fixed shape, and their strings need no escapes.
fn after<'a>(request: &'a str, key: &str) -> &'a str {
    request.split_once(key).map_or("", |(_, rest)| rest)
}

fn field<'a>(request: &'a str, key: &str) -> &'a str {
    after(request, key).split(['"', ',']).next().unwrap_or("")
}

fn reply_to(request: &str, answer: fn(&mut Exchange)) -> String {
    let board = after(request, "\"board\":");
    let cells = board.split(',').map(|cell| cell.trim_matches(['[', ']', '"', '}'].as_slice()));
    let mut exchange = Exchange {
        op: field(request, "\"op\":\""),
        direction: field(request, "\"direction\":\""),
        size: board.matches('[').count().saturating_sub(1),
        cells: cells.collect(),
        ..Exchange::default()
    };
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| answer(&mut exchange)));
    let panic = PANIC.lock().unwrap().take();

    let mut reply = String::from("{");
    if outcome.is_err() {
        reply += "\"error\":";
        write_text(&panic.unwrap_or_default(), usize::MAX, &mut reply);
        reply += ",";
    } else if let Some(misfit) = exchange.misfit {
        let _ = write!(reply, "\"breaks_contract\":true,\"error\":{misfit:?},");
    } else {
        reply += &exchange.fields;
        if !exchange.board.is_empty() {
            reply.extend(["\"board\":", &exchange.board, ","]);
        }
    }
    reply + "\"id\":" + field(request, "\"id\":") + "}\n"
}

/// The submission's line that called into the library, for a panic that names the library's.
fn their_caller() -> Option<String> {
    let frames = Backtrace::force_capture().to_string();
    Some(frames[frames.find(THEIR_FOLDER)?..].lines().next()?.into())
}

fn remember_panics() {
    panic::set_hook(Box::new(|info| {
        let payload = info.payload();
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let mut place = info.location().map(ToString::to_string).unwrap_or_default();
        if !place.starts_with(THEIR_FOLDER) {
            place = their_caller().unwrap_or(place);
        }
        let text = format!("panicked at {place}:\n{message:.MOST_ERROR_CHARS$}");
        PANIC.lock().unwrap().get_or_insert(text);
    }));
}

/// Not a part of the protocol: tilecheck asks for this once a submission has printed a great deal.
/// Stderr stays, because a stack overflow is recognised by what it prints there.
fn mute() {
    extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    if let Ok(nowhere) = File::options().write(true).open("/dev/null") {
        // SAFETY: the call takes two descriptors, both open, and no pointer.
        unsafe { dup2(nowhere.as_raw_fd(), io::stdout().as_raw_fd()) };
    }
}

fn converse(answer: fn(&mut Exchange)) -> io::Result<()> {
    // SAFETY: tilecheck opened both for this process, and nothing else here owns them.
    let [requests, mut replies] = [3, 4].map(|fd| unsafe { File::from_raw_fd(fd) });
    let mut is_muted = false;
    for request in BufReader::new(requests).lines() {
        let request = request?;
        if request != "mute" {
            let reply = reply_to(&request, answer);
            io::stdout().flush()?;
            replies.write_all(reply.as_bytes())?;
        } else if !is_muted {
            mute();
            is_muted = true;
        }
    }
    Ok(())
}

/// On the main thread, an overflow of the stack is only reported as one where /proc can be read.
pub fn serve(answer: fn(&mut Exchange)) -> ! {
    remember_panics();
    let thread = thread::Builder::new().name("main".into()).stack_size(STACK_BYTES);
    let _ = thread.spawn(move || converse(answer)).map(thread::JoinHandle::join);
    process::exit(0)
}
