//! Files for the user to keep: starters, the built-in cases, and found failures.
//! Nothing here ever overwrites a file.

use crate::{Case, Error, Report, Rubric, spec::cases};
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
    /// engine.py: an engine for both profiles
    Python,
    /// engine.js: an engine for both profiles
    Js,
    /// tests/tilecheck.rs, and a package around it if there is none
    Rust,
    /// adapter.py: the line protocol, to port to any language
    Protocol,
    /// A Gradescope autograder bundle, with this binary in it
    Gradescope,
    /// rubric.yaml: the built-in 70/30 rubric, to edit
    Rubric,
}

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
        Starter::Protocol => (
            vec![starter!("adapter.py")],
            "tilecheck grade --profile classic -- python3 adapter.py".into(),
        ),
        Starter::Rubric => (vec![rubric], "tilecheck grade FILE --rubric rubric.yaml".into()),
        Starter::Rust => rust(folder),
        Starter::Gradescope => {
            let binary = std::env::current_exe()
                .and_then(fs::read)
                .map_err(Error::io("read the tilecheck binary"))?;
            let files = vec![
                starter!("setup.sh"),
                starter!("run_autograder"),
                rubric,
                ("tilecheck", binary),
            ];
            (files, "zip autograder.zip setup.sh run_autograder rubric.yaml tilecheck   # and upload it".into())
        }
    };
    Ok((write_new(folder, files)?, next))
}

pub(crate) fn export_cases(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    write_new(folder, cases::FILES.map(|(name, text)| (name, text.into())).into())
}

/// Saves the witness of each finding as a case file, unless the same one is there already.
pub(crate) fn save_findings(report: &Report, folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut saved = Vec::new();
    for finding in &report.findings {
        let Some(text) = finding.replay.as_ref().map(Case::to_yaml) else { continue };
        let label = finding
            .faults
            .first()
            .or(finding.failure.as_ref())
            .map_or("wrong-answer", String::as_str);
        let differs =
            |name: &String| fs::read(folder.join(name)).is_ok_and(|old| old != text.as_bytes());
        let name = (1..)
            .map(|number| format!("{label}-{number}.yaml"))
            .find(|name| !differs(name))
            .unwrap_or_default();
        if !folder.join(&name).exists() {
            write_new(folder, vec![(&name, text.into())])?;
        }
        saved.push(folder.join(name));
    }
    Ok(saved)
}

fn is_es_module_package(folder: &Path) -> bool {
    let package = fs::read(folder.join("package.json")).unwrap_or_default();
    serde_json::from_slice::<serde_json::Value>(&package)
        .is_ok_and(|package| package["type"] == "module")
}

fn rust(folder: &Path) -> (Vec<NewFile>, String) {
    // The source that this binary was built from is the one copy known to match it.
    let source = env!("CARGO_MANIFEST_DIR");
    let origin = match Path::new(source).join("Cargo.toml").exists() {
        true => format!("path = {}", serde_json::Value::from(source)),
        false => format!("version = \"{}\"", env!("CARGO_PKG_VERSION")),
    };
    let dependency =
        format!("[dev-dependencies]\ntilecheck = {{ {origin}, default-features = false }}\n");
    let test = ("tests/tilecheck.rs", include_bytes!("starters/tilecheck.rs").to_vec());
    if folder.join("Cargo.toml").exists() {
        return (
            vec![test],
            format!(
                "cargo test --test tilecheck   # after adding this to Cargo.toml:\n\n{dependency}"
            ),
        );
    }
    let manifest = format!(
        "[package]\nname = \"my-2048\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n{dependency}"
    );
    (vec![("Cargo.toml", manifest.into()), test], "cargo test".into())
}

/// Writes all of the files, or none if any of them exists.
fn write_new(folder: &Path, files: Vec<(&str, Vec<u8>)>) -> Result<Vec<PathBuf>, Error> {
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::Settings(format!(
            "{} already exists, so nothing was written",
            taken.display()
        )));
    }
    for (path, (name, contents)) in paths.iter().zip(files) {
        let mode = if contents.starts_with(b"#!") || name == "tilecheck" { 0o777 } else { 0o666 };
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
