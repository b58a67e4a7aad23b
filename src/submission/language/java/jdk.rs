//! The JDK on this machine.

use crate::{
    sandbox::{Scratch, confine},
    submission::language::{
        build_tool::Finished,
        compiled,
        interface::{Installation, SOURCE_FOLDER, StartError, ToolOptions},
    },
};
use std::{
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
    process::Command,
};
use walkdir::WalkDir;

pub(super) const REQUIREMENTS: &str = "a JDK, 11 or later: install one, or set JAVA_HOME";
/// The folder in the scratch folder for compiled classes.
const CLASSES: &str = "classes";
/// The machine would size itself by the computer's memory and cores, and reserve more than the
/// limits allow. A run is too short for the optimising compiler to pay.
const MACHINE_FLAGS: [&str; 12] = [
    "-Xms32m",
    "-Xmx512m",
    "-XX:CompressedClassSpaceSize=128m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];
/// Joining strings in the newer way takes a fresh machine 30 ms.
const COMPILER_FLAGS: [&str; 6] =
    ["-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-XDstringConcat=inline"];
const RUNNER: [(&str, &str); 9] = [
    ("Cells", include_str!("runner/Cells.java")),
    ("Engine", include_str!("runner/Engine.java")),
    ("Json", include_str!("runner/Json.java")),
    ("Members", include_str!("runner/Members.java")),
    ("Reach", include_str!("runner/Reach.java")),
    ("Request", include_str!("runner/Request.java")),
    ("Runner", include_str!("runner/Runner.java")),
    ("TilecheckDialogs", include_str!("runner/TilecheckDialogs.java")),
    ("TilecheckFrame", include_str!("runner/TilecheckFrame.java")),
];

pub(super) struct Jdk {
    home: PathBuf,
    /// The course's libraries, from `CLASSPATH`.
    pub libraries: Vec<PathBuf>,
    pub installation: Installation,
}

impl Jdk {
    pub fn find(options: &ToolOptions<'_>) -> Result<Jdk, String> {
        let chosen = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let javac = chosen.map_or("javac".into(), |home| Path::new(&home).join("bin/javac"));
        // What is on the path may be a link or a shim, so the machine itself says where it is.
        let query = ["-J-XshowSettings:properties", "-J-version"];
        let [_, settings] = compiled::ask(Command::new(&javac).args(query), REQUIREMENTS)?;
        let property = |name: &str| {
            let mut pairs = settings.lines().filter_map(|line| line.trim().split_once(" = "));
            let value = pairs.find(|&(key, _)| key == name).map(|(_, value)| value);
            value.ok_or(format!("`{}` gives no {name}; it needs {REQUIREMENTS}", javac.display()))
        };
        let home = PathBuf::from(property("java.home")?);
        let libraries = libraries();

        let mut readable = [confine::parts_of(&home), libraries.clone()].concat();
        readable.push(home.join("conf"));
        // Debian keeps the settings in /etc, behind links.
        for folder in ["conf", "lib"] {
            let entries = WalkDir::new(home.join(folder)).into_iter().flatten();
            let links = entries.filter(|entry| entry.path_is_symlink());
            readable.extend(links.flat_map(|link| link.path().canonicalize()));
        }
        let installation = Installation {
            version: format!("Java {}", property("java.runtime.version")?),
            readable,
            // Each of malloc's arenas reserves 64 MiB of addresses. File names are in UTF-8.
            environment: vec![("MALLOC_ARENA_MAX", "1".into()), ("LC_ALL", "C.UTF-8".into())],
            confined: options.confined,
        };
        Ok(Jdk { home, libraries, installation })
    }

    /// Compiles the runner, these files, and those in the folder of the sources that they turn out to need.
    pub fn compile(&self, scratch: &Scratch, files: &[PathBuf]) -> Result<Finished, StartError> {
        let mut words = vec![OsString::from(self.home.join("bin/javac"))];
        words.extend(MACHINE_FLAGS.map(|flag| format!("-J{flag}").into()));
        words.extend(COMPILER_FLAGS.map(OsString::from));
        words.extend(["-Xprefer:source", "-sourcepath", "."].map(OsString::from));
        words.extend(["-d".into(), scratch.path().join(CLASSES).into()]);
        words.extend(["-cp".into(), self.class_path(scratch)]);
        words.extend(files.iter().map(OsString::from));
        for (name, text) in RUNNER {
            scratch.write(format!("{SOURCE_FOLDER}/tilecheck/{name}.java"), text)?;
        }
        words.push("tilecheck/Runner.java".into());
        self.installation.run(scratch, words)
    }

    /// The start of the command that runs the runner.
    pub fn command(&self, scratch: &Scratch) -> Vec<OsString> {
        let mut words = vec![OsString::from(self.home.join("bin/java"))];
        words.extend(MACHINE_FLAGS.map(OsString::from));
        words.push(format!("-Djava.io.tmpdir={}", scratch.work().path().display()).into());
        words.extend(["-cp".into(), self.class_path(scratch), "tilecheck.Runner".into()]);
        words
    }

    fn class_path(&self, scratch: &Scratch) -> OsString {
        let classes = scratch.path().join(CLASSES);
        env::join_paths([&classes].into_iter().chain(&self.libraries)).unwrap_or_default()
    }
}

/// The jars that `CLASSPATH` names, by name or as `folder/*`. Folders are left out: one is often
/// `.`, which may hold other students' work.
fn libraries() -> Vec<PathBuf> {
    let mut jars = Vec::new();
    let list = env::var_os("CLASSPATH").unwrap_or_default();
    for entry in env::split_paths(&list).flat_map(path::absolute) {
        match entry.parent() {
            Some(folder) if entry.ends_with("*") => {
                let files = WalkDir::new(folder).max_depth(1).sort_by_file_name();
                jars.extend(files.into_iter().flatten().map(walkdir::DirEntry::into_path));
            }
            _ => jars.push(entry),
        }
    }
    jars.retain(|path| path.is_file() && path.extension().is_some_and(|it| it == "jar"));
    jars
}
