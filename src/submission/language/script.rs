//! Python and JavaScript files, each run by a small runner that speaks the protocol.

use super::Language;
use crate::sandbox::{
    child::Launch,
    confine::{self, Confinement, Scratch},
};
use crate::{Error, candidate::Failure};
use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub(crate) struct Interpreter {
    language: Language,
    /// The real program. What is on the path may be a shell shim, which is slow and needs to fork.
    program: PathBuf,
    pub version: String,
    pub readable: Vec<PathBuf>,
}

impl Interpreter {
    pub fn find(language: Language) -> Result<Interpreter, String> {
        let (variable, default, query) = match language {
            Language::Python => {
                let in_use =
                    env::var_os("VIRTUAL_ENV").map(|folder| Path::new(&folder).join("bin/python"));
                let default = in_use.filter(|path| path.exists()).unwrap_or("python3".into());
                let script = "import sys; print(sys.version.split()[0], sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
                ("PYTHON", default.into_os_string(), ["-c", script])
            }
            _ => ("NODE", "node".into(), ["-p", "process.version + '\\n' + process.execPath"]),
        };
        let name: OsString =
            env::var_os(variable).filter(|name| !name.is_empty()).unwrap_or(default);
        let missing = |cause: String| {
            format!("cannot run `{}`: {cause}; install it, or set {variable}", name.display())
        };
        let output = Command::new(&name)
            .args(query)
            .stdin(Stdio::null())
            .output()
            .map_err(|error| missing(error.to_string()))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let [version, program, prefixes @ ..] = &text.lines().collect::<Vec<_>>()[..] else {
            return Err(missing(format!(
                "it said {:?}",
                String::from_utf8_lossy(&output.stderr).trim()
            )));
        };
        let mut readable = confine::installation(Path::new(program));
        readable.extend(prefixes.iter().flat_map(|prefix| confine::parts_of(Path::new(prefix))));
        Ok(Interpreter { language, program: program.into(), version: (*version).into(), readable })
    }

    /// With `confined_to`, the script reads only that folder and the interpreter's own.
    pub fn launch(
        &self,
        script: &Path,
        confined_to: Option<&PathBuf>,
        scratch: &Scratch,
    ) -> Result<Launch, Error> {
        let runner = match self.language {
            Language::Python => {
                scratch.write("tilecheck_runner.py", include_str!("runners/runner.py"))?
            }
            _ => scratch.write("tilecheck_runner.mjs", include_str!("runners/runner.mjs"))?,
        };
        let mut launch = Launch::aside([&self.program, &runner, script]);
        // Nothing is written beside the user's files, and the order of sets is the same each time.
        launch.environment =
            vec![("PYTHONDONTWRITEBYTECODE", "1".into()), ("PYTHONHASHSEED", "0".into())];
        if let Some(root) = confined_to {
            let readable = [&self.readable[..], std::slice::from_ref(root)].concat();
            launch.confinement = Some(Confinement::interpreted(scratch, readable));
            launch.folder = script.parent().map(Into::into);
            // A thread for each core of a large machine would use up the memory limit.
            launch.environment.push(("OMP_NUM_THREADS", "1".into()));
        }
        Ok(launch)
    }
}

/// Node prints the error of a file that does not load itself, with its own frames and the runner's.
pub(crate) fn without_our_frames(failure: Failure) -> Failure {
    let theirs =
        |line: &&str| !line.contains("node:internal") && !line.contains("tilecheck_runner");
    Failure {
        output: failure.output.lines().filter(theirs).collect::<Vec<_>>().join("\n"),
        ..failure
    }
}
