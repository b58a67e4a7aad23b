//! JavaScript: a CommonJS or ES module of plain functions, which `runner.mjs` imports under Node.

use super::{
    interface::{KnownGood, Language, ToolOptions, Toolchain, function_name},
    script::{self, Interpreter},
};
use crate::{candidate::Failure, sandbox::confine, spec::Profile, text::pattern};
use regex_lite::Regex;
use serde::Deserialize;
use std::{env, path::PathBuf, sync::LazyLock};

const RUNNER: &str = "tilecheck_runner.mjs";
const QUERY: &str = "JSON.stringify({ version: process.version, program: process.execPath, \
    packages: require('module').globalPaths.map(function (p) { return require('path').resolve(p) }) })";

pub(super) struct JavaScript;

/// What `QUERY` prints.
#[derive(Deserialize)]
struct About {
    version: String,
    program: PathBuf,
    /// Where `require` looks last: `NODE_PATH`, and folders such as `~/.node_modules`.
    packages: Vec<PathBuf>,
}

impl Language for JavaScript {
    fn name(&self) -> &'static str {
        "JavaScript"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["js", "mjs", "cjs"]
    }

    fn defines(&self, source: &str, profile: Profile) -> bool {
        static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
            // Comments and strings are matched too, so that nothing in them is.
            pattern(concat!(
                r#"(?m)\\.|//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|"#,
                r"(?:\bfunction\s+|\bexports\.|^(?:export\s+)?(?:const|let|var)\s+|exports\s*=\s*\{\s*)(move\w*)",
            ))
        });
        static GAME: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?m)^[^/*\n]*\bTILECHECK\s*[=:]\s*\{[^}]*\bgame\b"));
        if profile == Profile::Classic && GAME.is_match(source) {
            return true;
        }
        let mut names = DEFINITION.captures_iter(source).filter_map(|found| found.get(1));
        names.any(|name| name.as_str() == function_name(profile))
    }

    fn is_compiled(&self) -> bool {
        false
    }

    fn find_toolchain(&self, options: &ToolOptions<'_>) -> Result<Box<dyn Toolchain>, String> {
        let name = env::var_os("NODE").filter(|name| !name.is_empty()).unwrap_or("node".into());
        let about: About = script::ask_about_itself(&name, ["-p", QUERY], self.requirements())?;
        let mut environment = Vec::new();
        if let Ok(folders) = env::join_paths(&about.packages) {
            environment.push(("NODE_PATH", folders));
        }
        Ok(Box::new(Interpreter {
            readable: [confine::installation(&about.program), about.packages].concat(),
            program: about.program,
            version: format!("Node {}", about.version),
            runner_name: RUNNER,
            runner_source: include_str!("runner.mjs"),
            environment,
            confined: options.confined,
        }))
    }

    fn requirements(&self) -> &'static str {
        "Node 18.19 or later: install it, or set NODE"
    }

    fn known_good(&self) -> KnownGood {
        // Of all forms of file, this is the one that old versions cannot load.
        let source = "export function move() {}\n";
        KnownGood { file_name: "good.js", source, profile: Profile::Classic }
    }

    /// Node itself prints the error of a file that does not load, with its frames and the runner's.
    fn read_failure(&self, failure: &mut Failure) {
        let is_theirs = |line: &&str| !line.contains("node:internal") && !line.contains(RUNNER);
        failure.output = failure.output.lines().filter(is_theirs).collect::<Vec<_>>().join("\n");
    }
}
