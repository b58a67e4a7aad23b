//! Files for the user to keep: starters, the built-in cases, and found failures.
//! Nothing here ever overwrites a file.

mod rust;

use crate::{
    Error, Rubric,
    spec::cases,
    submission::{Sandbox, Tools, adapters},
};
use std::{
    fs::{self, OpenOptions},
    io::Write,
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Starter {
    /// game.h: the exam's function, to fill in
    Cpp,
    /// engine.c: an engine for both profiles
    C,
    /// engine.py: an engine for both profiles
    Python,
    /// engine.js: an engine for both profiles
    Js,
    /// Engine.java: an engine for both profiles
    Java,
    /// engine.go: an engine for both profiles
    Go,
    /// Named cases, a snapshot, properties and fuzz targets, and a package around them if there is none
    Rust,
    /// adapter.py: the line protocol, to port to any language
    Protocol,
    /// An adapter for the submission that you name, in its language
    Adapter,
    /// A Gradescope autograder bundle, with this binary in it
    Gradescope,
    /// rubric.yaml: the built-in 70/30 rubric, to edit
    Rubric,
}

/// An autograder marks a class one by one, where `grade` would mark each on what they offer.
const SAME_CHECKS_FOR_ALL: &str =
    "\n# Everyone is marked on the move alone, until you list checks here.\nchecks: {}\n";

/// A file's name and contents.
type NewFile = (&'static str, Vec<u8>);

/// Writes a starter. Gives the new files, and what to do next in their folder.
pub(crate) fn write(starter: Starter, folder: &Path) -> Result<(Vec<PathBuf>, String), Error> {
    macro_rules! starter {
        ($name:literal) => {
            ($name, include_bytes!(concat!("starters/", $name)).to_vec())
        };
    }
    let rubric = ("rubric.yaml", Rubric::TEMPLATE.into());
    let (files, next): (Vec<NewFile>, String) = match starter {
        Starter::Cpp => (vec![starter!("game.h")], "tilecheck grade game.h".into()),
        Starter::C => {
            (vec![starter!("engine.c")], "tilecheck grade engine.c --profile classic".into())
        }
        Starter::Python => {
            (vec![starter!("engine.py")], "tilecheck grade engine.py --profile classic".into())
        }
        Starter::Js if is_es_module_package(folder) => (
            vec![("engine.cjs", starter!("engine.js").1)],
            "tilecheck grade engine.cjs --profile classic".into(),
        ),
        Starter::Js => {
            (vec![starter!("engine.js")], "tilecheck grade engine.js --profile classic".into())
        }
        Starter::Java => {
            (vec![starter!("Engine.java")], "tilecheck grade Engine.java --profile classic".into())
        }
        Starter::Go => {
            (vec![starter!("engine.go")], "tilecheck grade engine.go --profile classic".into())
        }
        Starter::Protocol => (
            vec![starter!("adapter.py")],
            "tilecheck grade --profile classic -- python3 adapter.py".into(),
        ),
        Starter::Rubric => (vec![rubric], "tilecheck grade FILE --rubric rubric.yaml".into()),
        Starter::Adapter => return write_adapter(folder),
        Starter::Rust => return write_rust(folder),
        Starter::Gradescope => {
            let binary = std::env::current_exe()
                .and_then(fs::read)
                .map_err(Error::io("read the tilecheck binary"))?;
            let files = vec![
                starter!("setup.sh"),
                starter!("run_autograder"),
                (rubric.0, [&rubric.1, SAME_CHECKS_FOR_ALL.as_bytes()].concat()),
                ("tilecheck", binary),
            ];
            (files, "zip autograder.zip setup.sh run_autograder rubric.yaml tilecheck   # and upload it".into())
        }
    };
    Ok((write_new(folder, files)?, next))
}

pub(crate) fn export_cases(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    write_new(folder, Vec::from(cases::FILES.map(|(name, text)| (name, text.into()))))
}

fn is_es_module_package(folder: &Path) -> bool {
    let package = fs::read(folder.join("package.json")).unwrap_or_default();
    serde_json::from_slice::<serde_json::Value>(&package)
        .is_ok_and(|package| package["type"] == "module")
}

/// It goes in the current folder, as a submission's own is never changed.
fn write_adapter(submission: &Path) -> Result<(Vec<PathBuf>, String), Error> {
    if submission.is_dir() {
        let cause = "name the source file that it is for: tilecheck init adapter FILE";
        return Err(Error::Settings(cause.into()));
    }
    let found = || {
        let main = std::path::absolute(submission).map_err(Error::io("find the current folder"))?;
        let search =
            Tools::new(Sandbox::All, Vec::new()).search(&main, main.parent().unwrap_or(&main))?;
        Ok(search.unwrap_or_default().into_iter().next().map(|it| it.adapter))
    };
    let (name, text) = adapters::template_for(submission, found)?;
    let submission = submission.to_string_lossy();
    let submission = shlex::try_quote(&submission).unwrap_or_default();
    let next = format!("tilecheck grade {submission} --profile classic --adapter {name}");
    Ok((write_new(Path::new(""), vec![(name, text.into())])?, next))
}

/// The copy of the library is listed as one folder.
fn write_rust(folder: &Path) -> Result<(Vec<PathBuf>, String), Error> {
    let (files, next) = rust::project(folder);
    let library = folder.join(rust::LIBRARY);
    let mut written = write_new(folder, files)?;
    written.retain(|path| !path.starts_with(&library));
    written.push(library);
    Ok((written, next))
}

/// Writes all of the files, or none if any of them exists.
fn write_new(
    folder: &Path,
    files: Vec<(impl AsRef<Path>, Vec<u8>)>,
) -> Result<Vec<PathBuf>, Error> {
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::Settings(format!(
            "{} already exists, so nothing was written",
            taken.display()
        )));
    }
    for (path, (name, contents)) in paths.iter().zip(files) {
        let is_program = contents.starts_with(b"#!/") || name.as_ref() == Path::new("tilecheck");
        let mode = if is_program { 0o777 } else { 0o666 };
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            OpenOptions::new()
                .write(true)
                .create_new(true)
                .mode(mode)
                .open(path)?
                .write_all(&contents)
        };
        write().map_err(Error::io(format!("write {}", path.display())))?;
    }
    Ok(paths)
}
