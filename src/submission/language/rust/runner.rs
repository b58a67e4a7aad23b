//! Lists and calls a Rust submission's functions. `docs/runners.md` says what passes to and fro.
//!
//! It is a crate of its own, so that the submission's names cannot reach it, and so that it is
//! optimised and built once for a class. Requests arrive on descriptor 3 and replies leave on 4.

use std::backtrace::Backtrace;
use std::fmt::Write as _;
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

/// One action, and the reply so far. For hello, `key` is empty.
#[derive(Default)]
pub struct Exchange<'a> {
    pub key: &'a str,
    pub direction: &'a str,
    pub size: usize,
    cells: Vec<&'a str>,
    cells_read: usize,
    /// Why the submission's types cannot hold the board.
    misfit: Option<String>,
    /// Each entry of these ends with a comma.
    values: String,
    declared: String,
}

impl Exchange<'_> {
    /// The board that is asked about, if this type can hold it.
    pub fn read<B: Cells>(&mut self) -> Option<B> {
        self.cells_read = 0;
        Some(B::read(self)).filter(|_| self.misfit.is_none())
    }

    pub fn set(&mut self, result: &dyn Value, board: &dyn Value) {
        write_list(&[result, board], &mut self.values);
        self.values.push(',');
    }

    pub fn list(&mut self, function: &str, size: usize) {
        if self.key.is_empty() {
            let _ = write!(self.values, "{{\"size\":{size},{},", &function[1..]);
        }
    }

    pub fn declare(&mut self, key: &str, value: &dyn Value) {
        if self.key.is_empty() {
            let _ = write!(self.declared, "\"{key}\":");
            value.write(&mut self.declared);
            self.declared.push(',');
        }
    }

    fn next_cell(&mut self) -> &str {
        self.cells_read += 1;
        self.cells.get(self.cells_read - 1).unwrap_or(&"")
    }
}

/// What can be written as JSON.
pub trait Value {
    fn write(&self, json: &mut String);
}

/// A cell, a row or a board.
pub trait Cells: Sized {
    /// The one length that it can have, or 0 for any.
    const SIZE: usize = 0;
    fn read(exchange: &mut Exchange) -> Self;
}

/// `(&Returned(&result)).value()` finds `Known` if it can, and otherwise `Unknown`.
pub struct Returned<'a, T>(pub &'a T);

pub trait Known<'a> {
    fn value(&self) -> &'a dyn Value;
}

pub trait Unknown {
    fn value(&self) -> &'static dyn Value {
        &()
    }
}

impl<'a, T: Value> Known<'a> for Returned<'a, T> {
    fn value(&self) -> &'a dyn Value {
        self.0
    }
}

impl<T> Unknown for &Returned<'_, T> {}

/// The fields of a struct.
pub struct Record<'a>(pub &'a [(&'a str, &'a dyn Value)]);

macro_rules! values {
    ($([$($generics:tt)*] $type:ty: |$it:pat_param, $json:ident| $body:expr;)*) => {$(
        impl<$($generics)*> Value for $type {
            fn write(&self, $json: &mut String) {
                let $it = self;
                let _ = $body;
            }
        }
    )*};
}

values! {
    [] (): |_, json| json.push_str("null");
    [] bool: |it, json| write!(json, "{it}");
    [] f32: |it, json| write!(json, "{it}");
    [] f64: |it, json| write!(json, "{it}");
    [] str: |it, json| write_text(it, MOST_CELL_CHARS, json);
    [] String: |it, json| it.as_str().write(json);
    [T: Value + ?Sized] &T: |it, json| T::write(it, json);
    [T: Value] [T]: |it, json| write_list(it, json);
    [T: Value] Vec<T>: |it, json| write_list(it, json);
    [T: Value, const N: usize] [T; N]: |it, json| write_list(it, json);
    [T: Value] Option<T>: |it, json| it.as_ref().map_or(&() as &dyn Value, |it| it).write(json);
    [T: Value, E] Result<T, E>: |it, json| it.as_ref().ok().write(json);
    [A: Value, B: Value] (A, B): |(a, b), json| write_list(&[a as &dyn Value, b], json);
    [A: Value, B: Value, C: Value] (A, B, C): |(a, b, c), json| write_list(&[a as &dyn Value, b, c], json);
}

impl Value for Record<'_> {
    fn write(&self, json: &mut String) {
        for (at, (name, value)) in self.0.iter().enumerate() {
            let _ = write!(json, "{}\"{name}\":", if at == 0 { '{' } else { ',' });
            value.write(json);
        }
        json.push('}');
    }
}

impl Cells for String {
    fn read(exchange: &mut Exchange) -> String {
        exchange.next_cell().into()
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        values! { [] $integer: |it, json| write!(json, "{it}"); }

        impl Cells for $integer {
            fn read(exchange: &mut Exchange) -> $integer {
                exchange.next_cell().parse().unwrap_or_else(|_| {
                    let cause = concat!("a tile does not fit in ", stringify!($integer));
                    exchange.misfit = Some(format!("{cause}; declare TILECHECK_MAX_TILE"));
                    0
                })
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<T: Cells> Cells for Vec<T> {
    fn read(exchange: &mut Exchange) -> Self {
        (0..exchange.size).map(|_| T::read(exchange)).collect()
    }
}

impl<T: Cells, const N: usize> Cells for [T; N] {
    const SIZE: usize = N;

    fn read(exchange: &mut Exchange) -> Self {
        if N != exchange.size {
            exchange.misfit = Some(format!("its board is of size {N}, and not {}", exchange.size));
        }
        array::from_fn(|_| T::read(exchange))
    }
}

fn write_list<T: Value>(items: &[T], json: &mut String) {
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
        size: board.matches('[').count().saturating_sub(1),
        cells: cells.collect(),
        ..Exchange::default()
    };
    let actions = field(request, "\"do\":\"");
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        for action in actions.trim_end_matches(';').split(';') {
            exchange.key = action.split(' ').nth(1).unwrap_or("");
            exchange.direction = action.rsplit(' ').next().unwrap_or("");
            answer(&mut exchange);
        }
    }));
    let panic = PANIC.lock().unwrap().take();

    let mut reply = String::from("{");
    if outcome.is_err() {
        reply += "\"error\":";
        write_text(&panic.unwrap_or_default(), usize::MAX, &mut reply);
        reply += ",";
    } else if let Some(misfit) = exchange.misfit {
        let _ = write!(reply, "\"breaks_contract\":true,\"error\":{misfit:?},");
    } else {
        let name = if actions.is_empty() { "functions" } else { "values" };
        let [values, declared] =
            [&exchange.values, &exchange.declared].map(|it| it.trim_end_matches(','));
        let _ = write!(reply, "\"{name}\":[{values}],\"declared\":{{{declared}}},");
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

/// tilecheck asks for this once a submission has printed a great deal.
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
