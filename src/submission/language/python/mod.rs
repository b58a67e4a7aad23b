//! Python: a file of plain functions, which `runner.py` imports.

mod failures;
mod scan;

use super::{
    adapter::{AdapterTemplate, ShippedAdapter},
    interface::{KnownGood, Language, ToolOptions, Toolchain},
    script::{self, Interpreter},
};
use crate::{
    candidate::Failure,
    sandbox::{Memory, confine},
    spec::Profile,
    text::pattern,
};
use regex_lite::Regex;
use serde::Deserialize;
use std::{
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
    sync::LazyLock,
};

const RUNNER: &[(&str, &str)] = &[
    ("tilecheck_runner.py", include_str!("runner.py")),
    ("tilecheck_failures.py", include_str!("tilecheck_failures.py")),
    ("tilecheck_loading.py", include_str!("tilecheck_loading.py")),
    ("tilecheck_stand_ins.py", include_str!("tilecheck_stand_ins.py")),
];

static SHIPPED: &[ShippedAdapter] = &[
    ShippedAdapter {
        file_name: "python-directions.py",
        about: "Python: a function for each direction, such as move_left(board)",
        text: include_str!("adapters/directions.py"),
        fits: scan::has_directions,
    },
    ShippedAdapter {
        file_name: "coursera-game.py",
        about: "Python: Coursera's class TwentyFortyEight",
        text: include_str!("adapters/coursera_game.py"),
        fits: scan::has_coursera_game,
    },
    ShippedAdapter {
        file_name: "coursera-merge.py",
        about: "Python: Coursera's merge(line), which moves one line",
        text: include_str!("adapters/coursera_merge.py"),
        fits: scan::has_only_merge,
    },
];

pub(super) struct Python;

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

impl Language for Python {
    fn name(&self) -> &'static str {
        "Python"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn defines(&self, source: &str, profile: Profile) -> bool {
        scan::defines(source, profile)
    }

    fn has_another_move(&self, source: &str) -> bool {
        scan::has_another_move(source)
    }

    fn definitions(&self, source: &str) -> Vec<String> {
        scan::definitions(source)
    }

    fn shipped_adapters(&self) -> &'static [ShippedAdapter] {
        SHIPPED
    }

    fn adapter_template(&self, source: &str) -> Option<AdapterTemplate> {
        let text =
            script::fill_in(include_str!("adapters/template.py"), "#", &scan::signatures(source));
        Some(AdapterTemplate { file_name: "adapter.py", text })
    }

    fn as_utf8(&self, source: String) -> String {
        // Python believes a file that names its encoding in the first two lines.
        static DECLARED: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+"));
        DECLARED.replace(&source, "${1}utf-8").into()
    }

    fn is_compiled(&self) -> bool {
        false
    }

    fn find_toolchain(&self, options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
        let query = ["-c", include_str!("about.py")];
        let about: About = script::ask_about_itself(&chosen(), query, self.requirements())?;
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
        Ok(Box::new(Interpreter {
            program: about.program,
            version: format!("Python {}", about.version),
            readable,
            runner: RUNNER,
            environment,
            confined: options.confined,
            memory: Memory::Data,
            finds_loops: true,
        }))
    }

    fn requirements(&self) -> &'static str {
        "Python 3.9 or later: install it, or set PYTHON"
    }

    fn known_good(&self) -> Vec<KnownGood> {
        // Students' files import such modules, so they must be within reach too.
        let sources = [
            "import copy, random\ndef move(board, direction): pass\n",
            "def move_left(b): pass\ndef move_right(b): pass\n\
             def move_up(b): pass\ndef move_down(b): pass\n",
        ];
        sources
            .map(|source| KnownGood { file_name: "good.py", source, profile: Profile::Classic })
            .into()
    }

    fn read_failure(&self, failure: &mut Failure) {
        failures::read(failure);
    }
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
