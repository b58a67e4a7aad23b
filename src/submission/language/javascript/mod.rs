//! JavaScript: a CommonJS or ES module of plain functions, which `runner.mjs` imports under Node.

mod found;
mod outline;

use super::{
    adapter::{AdapterTemplate, ShippedAdapter},
    interface::{Exploring, Installation, Language, ToolOptions, Toolchain},
    script::{self, Advice, Interpreter},
};
use crate::{
    candidate::{Failure, FailureKind},
    sandbox::{Memory, confine},
    text::pattern,
};
use regex_lite::Regex;
use serde::Deserialize;
use std::{env, ffi::OsString, path::PathBuf, sync::LazyLock};

const RUNNER: &[(&str, &str)] = &[
    ("tilecheck_runner.mjs", include_str!("runner.mjs")),
    ("tilecheck_failures.mjs", include_str!("tilecheck_failures.mjs")),
    ("tilecheck_hooks.mjs", include_str!("tilecheck_hooks.mjs")),
    ("tilecheck_loading.mjs", include_str!("tilecheck_loading.mjs")),
    ("tilecheck_stand_ins.mjs", include_str!("tilecheck_stand_ins.mjs")),
    ("tilecheck_tiles.mjs", include_str!("tilecheck_tiles.mjs")),
];
const QUERY: &str = "JSON.stringify({ version: process.version, \
    major: parseInt(process.versions.node), program: process.execPath, \
    strips_types: Boolean(process.features.typescript), \
    packages: require('module').globalPaths.map(function (p) { return require('path').resolve(p) }) })";

/// Node's own limit depends on the machine, and takes longer to reach than a board is given.
const HEAP_LIMIT: &str = "--max-old-space-size=512";
/// From this version, Node maps writable room for compiled code as it starts.
const FIRST_TO_RESERVE: u32 = 24;
const RESERVED_MIB: u64 = 512;

static SHIPPED: &[ShippedAdapter] = &[
    ShippedAdapter {
        file_name: "js-directions.mjs",
        about: "JavaScript: a function for each direction, such as moveLeft(board)",
        text: include_str!("adapters/directions.mjs"),
        fits: outline::has_directions,
        is_partial: false,
        caveat: None,
    },
    ShippedAdapter {
        file_name: "mate-academy.mjs",
        about: "JavaScript: Mate Academy's class Game, with moveLeft() and getState()",
        text: include_str!("adapters/mate_academy.mjs"),
        fits: outline::has_mate_game,
        is_partial: false,
        caveat: None,
    },
];

/// Why a file may not load.
static CAUSES: Advice =
    Advice::new(|| script::advice(&[("Cannot find (module|package)", script::NO_MODULE)]));

/// What Node says, and what to try.
static HINTS: Advice = Advice::new(|| {
    script::advice(&[
        ("RangeError: Maximum call stack size", script::ENDLESS_RECURSION),
        ("Error: (EACCES|EPERM|EROFS)", script::DENIED),
        (
            r"TypeError: Cannot (read|set) properties of undefined \((reading|setting) '-?\d+'",
            "this indexes a row that is not there; check the first and last round of each loop, and \
         that each helper returns its result",
        ),
        (
            r"ReferenceError: (document|window|alert|localStorage) is not defined",
            "there is no browser here; keep the move apart from the code that draws it",
        ),
        (
            r"ReferenceError: \S+ is not defined",
            "check that name's spelling, and where it is declared",
        ),
    ])
});

/// What `QUERY` prints.
#[derive(Deserialize)]
struct About {
    version: String,
    #[serde(default)]
    major: u32,
    program: PathBuf,
    #[serde(default)]
    strips_types: bool,
    /// Where `require` looks last: `NODE_PATH`, and folders such as `~/.node_modules`.
    packages: Vec<PathBuf>,
}

pub(super) static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs", "ts"],
    fragment_extensions: &[],
    is_compiled: false,
    requirements: "Node 18.19 or later: install it, or set NODE",
    exam_move: "export function move_0x800(grid, direction)  // or exports.move_0x800 = …",
    classic_move: "export function move(board, direction)  // or exports.move = …",
    // Each kind of module is loaded in one way as it stands, and in another for an adapter.
    known_good: &[
        "export function move(board, direction) {}\n",
        "exports.move = function (board, direction) {};\n",
        "export function moveLeft(b) {}\nexport function moveRight(b) {}\n\
             export function moveUp(b) {}\nexport function moveDown(b) {}\n",
        "function moveLeft(b) {}\nfunction moveRight(b) {}\n\
             function moveUp(b) {}\nfunction moveDown(b) {}\n",
    ],
    shipped_adapters: SHIPPED,
    template: AdapterTemplate {
        file_name: "adapter.mjs",
        text: include_str!("adapters/template.mjs"),
    },
    exploring: Some(Exploring {
        explorer: |_| include_str!("explorer.mjs").into(),
        adapter: found::adapter,
    }),
    outline: outline::read,
    // Node passes over a stray byte in a comment, but cannot read UTF-16.
    reads_as_saved: |bytes| !bytes.contains(&0),
    find_toolchain,
    read_failure,
};

fn find_toolchain(options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
    let name = env::var_os("NODE").filter(|name| !name.is_empty()).unwrap_or("node".into());
    let about: About = script::ask_about_itself(&name, ["-p", QUERY], JAVASCRIPT.requirements)?;
    let mut node_options = OsString::from(HEAP_LIMIT);
    if let (Some(own), false) = (env::var_os("NODE_OPTIONS"), options.confined) {
        node_options.extend([" ".into(), own]);
    }
    let mut environment = vec![("NODE_OPTIONS", node_options)];
    if let Ok(folders) = env::join_paths(&about.packages) {
        environment.push(("NODE_PATH", folders));
    }
    let version = format!("Node {}", about.version);
    let readable = [confine::installation(&about.program), about.packages].concat();
    Ok(Box::new(Interpreter {
        language: &JAVASCRIPT,
        program: about.program,
        installation: Installation { version, readable, environment, confined: options.confined },
        runner: RUNNER,
        memory: match about.major {
            FIRST_TO_RESERVE.. => Memory::DataBesides { reserved_mib: RESERVED_MIB },
            _ => Memory::Data,
        },
        finds_loops: false,
        cannot_run: (!about.strips_types)
            .then_some(("ts", "TypeScript needs Node 22.18 or later: install it, or set NODE")),
    }))
}

/// Node itself prints the error of a file that does not load, with its frames and the runner's.
fn read_failure(failure: &mut Failure) {
    read_lack_of_memory(failure);
    let is_theirs = |line: &&str| {
        !line.contains("node:internal") && RUNNER.iter().all(|(name, _)| !line.contains(name))
    };
    failure.output = failure.output.lines().filter(is_theirs).collect::<Vec<_>>().join("\n");
    script::explain(failure, &HINTS, &CAUSES);
}

/// A full heap ends the process, with figures and addresses that differ on each run.
fn read_lack_of_memory(failure: &mut Failure) {
    static LAST_WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"<--- Last few GCs --->|FATAL ERROR: .*out of memory",
            r"|(#\n)*# Fatal (process out of memory|JavaScript (out of memory|invalid size))",
            r"|.*v8::internal::(Heap|Factory)",
        ))
    });
    if failure.kind == FailureKind::Crash
        && let Some(words) = LAST_WORDS.find(&failure.output)
    {
        failure.output.truncate(words.start());
        failure.detail = "the JavaScript heap is full".into();
        failure.reclassify(FailureKind::OutOfMemory);
    } else if failure.kind == FailureKind::Exception
        && failure.detail.starts_with("RangeError: Array buffer allocation failed")
    {
        failure.reclassify(FailureKind::OutOfMemory);
    }
}
