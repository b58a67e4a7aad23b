//! Python: a file of plain functions, which `runner.py` imports.

mod failures;
mod found;
mod outline;

use super::{
    adapter::{AdapterTemplate, ShippedAdapter},
    interface::{Exploring, Installation, Language, ToolOptions, Toolchain},
    script::{self, Interpreter},
};
use crate::sandbox::{Memory, confine};
use serde::Deserialize;
use std::{
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
};

const RUNNER: &[(&str, &str)] = &[
    ("tilecheck_runner.py", include_str!("runner.py")),
    ("tilecheck_failures.py", include_str!("tilecheck_failures.py")),
    ("tilecheck_loading.py", include_str!("tilecheck_loading.py")),
    ("tilecheck_stand_ins.py", include_str!("tilecheck_stand_ins.py")),
    ("tilecheck_tiles.py", include_str!("tilecheck_tiles.py")),
    ("tilecheck_trial.py", include_str!("tilecheck_trial.py")),
];

static SHIPPED: &[ShippedAdapter] = &[
    ShippedAdapter {
        file_name: "python-directions.py",
        about: "Python: a function for each direction, such as move_left(board)",
        text: include_str!("adapters/directions.py"),
        fits: outline::has_directions,
        is_partial: false,
        caveat: None,
    },
    ShippedAdapter {
        file_name: "coursera-game.py",
        about: "Python: Coursera's class TwentyFortyEight",
        text: include_str!("adapters/coursera_game.py"),
        fits: outline::has_coursera_game,
        is_partial: false,
        caveat: Some("the game has a height and a width, but only square boards were asked"),
    },
    ShippedAdapter {
        file_name: "coursera-merge.py",
        about: "Python: Coursera's merge(line), which moves one line",
        text: include_str!("adapters/coursera_merge.py"),
        fits: outline::has_only_merge,
        is_partial: true,
        caveat: None,
    },
];

/// What `about.py` prints.
#[derive(Deserialize)]
struct About {
    version: String,
    program: PathBuf,
    prefixes: Vec<PathBuf>,
    /// Wherever it imports from.
    packages: Vec<PathBuf>,
    /// Where `pip install --user` puts packages.
    user_base: PathBuf,
}

pub(super) static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    fragment_extensions: &[],
    is_compiled: false,
    requirements: "Python 3.9 or later: install it, or set PYTHON",
    exam_move: "def move_0x800(grid, direction)  # at the top level of the file",
    classic_move: "def move(board, direction)  # at the top level of the file",
    known_good: &[
        // Students' files import such modules, so they must be within reach too.
        "import copy, random\ndef move(board, direction): pass\n",
        "def move_left(b): pass\ndef move_right(b): pass\n\
             def move_up(b): pass\ndef move_down(b): pass\n",
    ],
    shipped_adapters: SHIPPED,
    template: AdapterTemplate {
        file_name: "adapter.py",
        text: include_str!("adapters/template.py"),
    },
    exploring: Some(Exploring {
        explorer: |_| include_str!("explorer.py").into(),
        adapter: found::adapter,
    }),
    outline: outline::read,
    reads_as_saved,
    find_toolchain,
    read_failure: failures::read,
};

/// Python reads UTF-8, or the encoding that a comment in the first two lines names.
fn reads_as_saved(bytes: &[u8]) -> bool {
    let mut first_lines = bytes.split(|&byte| byte == b'\n').take(2).map(String::from_utf8_lossy);
    str::from_utf8(bytes).is_ok()
        || first_lines.any(|line| {
            line.trim_start().starts_with('#')
                && (line.contains("coding:") || line.contains("coding="))
                && !line.to_lowercase().contains("utf")
        })
}

fn find_toolchain(options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
    let query = ["-c", include_str!("about.py")];
    let about: About = script::ask_about_itself(&chosen(), query, PYTHON.requirements)?;
    let mut readable = confine::installation(&about.program);
    for prefix in &about.prefixes {
        readable.extend(confine::parts_of(prefix));
        readable.push(prefix.join("pyvenv.cfg"));
    }
    readable.extend(about.packages);
    // Nothing is written beside the user's files, and the order of sets is the same each time.
    let mut environment =
        vec![("PYTHONDONTWRITEBYTECODE", "1".into()), ("PYTHONHASHSEED", "0".into())];
    if options.confined {
        environment.push(("PYTHONUSERBASE", about.user_base.into()));
        for name in ["PYTHONPATH", "PYTHONHOME"] {
            environment.extend(absolute_folders_in(name).map(|folders| (name, folders)));
        }
    }
    let version = format!("Python {}", about.version);
    Ok(Box::new(Interpreter {
        language: &PYTHON,
        program: about.program,
        installation: Installation { version, readable, environment, confined: options.confined },
        runner: RUNNER,
        memory: Memory::Data,
        finds_loops: true,
        cannot_run: None,
    }))
}

/// `$PYTHON`, else that of the active virtual environment, else the usual one.
fn chosen() -> OsString {
    if let Some(name) = env::var_os("PYTHON").filter(|name| !name.is_empty()) {
        return name;
    }
    let in_use = env::var_os("VIRTUAL_ENV").map(|folder| Path::new(&folder).join("bin/python"));
    in_use.filter(|path| path.exists()).unwrap_or("python3".into()).into()
}

/// A variable's list of folders, for a child that runs in another folder than ours.
fn absolute_folders_in(variable: &str) -> Option<OsString> {
    let list = env::var_os(variable)?;
    env::join_paths(env::split_paths(&list).flat_map(path::absolute)).ok()
}
