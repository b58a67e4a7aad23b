//! Builds a Go submission into a program, with the runner.
//!
//! The runner imports the submission's package, so that a `main` of its own is one more function.

use super::{outline, packages::Packages, sources::Module, toolchain::GoTools};
use crate::{
    sandbox::{Launch, Memory},
    submission::contract,
    submission::language::{
        adapter::Adapter,
        compiled::{self, Errors, SourceFile},
        interface::{BuildRequest, Installation, Runner, StartError, Toolchain},
    },
};
use std::{ffi::OsString, path::Path};

/// The runtime reserves up to 1.2 GiB of addresses as it starts.
const MEMORY: Memory = Memory::DataAndAddresses { spare_mib: 1280 };
/// These are beside the folder of the sources.
const STAGED_ADAPTER: &str = "../adapter/";
const GLUE: &str = "../glue.go";
const RUNNER: [(&str, &str); 3] = [
    ("../runner/engine.go", include_str!("runner/engine.go")),
    ("../runner/main.go", include_str!("runner/main.go")),
    ("../runner/values.go", include_str!("runner/values.go")),
];
/// What the compiler says of a file that is sound, but is part of another program or needs a
/// library that is not here.
const UNRELATED: [&str; 5] =
    ["could not import", "redeclared", "already declared", "other declaration", "undefined: "];
const MISSING_IMPORT: &str = "\nnothing is downloaded: grade the folder that has go.mod, and run \
    `go mod download` or `go mod vendor` there first";

impl Toolchain for GoTools {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn build(&self, request: &BuildRequest<'_>) -> Result<Runner, StartError> {
        let scratch = request.scratch;
        let main = SourceFile::main(request)?;
        let mut packages =
            Packages::new(self, scratch, Module::around(request.root, &main, &self.module_cache));
        let warnings = compile_submission(request, &mut packages, &main)?;

        let runner = RUNNER.map(|(name, text)| SourceFile { name: name.into(), text: text.into() });
        for file in &runner {
            file.stage(request.scratch)?;
        }
        if let Some(messages) = packages.compile("main", &runner.each_ref())? {
            return Err(compiled::refused(&messages));
        }
        let program = OsString::from(scratch.path().join("program"));
        let mut arguments = Vec::from(["-buildmode=exe", "-s", "-w", "-o"].map(OsString::from));
        arguments.extend([program.clone(), packages.archives["main"].clone().into()]);
        let linked = self.run("link", arguments, &packages.archives, scratch)?;
        if !linked.succeeded {
            return Err(compiled::refused(&linked.stderr));
        }
        Ok(Runner {
            warnings,
            ..self.installation.runner(Launch::on_fds_3_and_4([program]), request, MEMORY)
        })
    }
}

/// Compiles the package without the files that do not compile, if it does not need them. A folder
/// often holds a window, or several programs. Gives a warning for each file that is left out.
fn compile_submission(
    request: &BuildRequest<'_>,
    packages: &mut Packages<'_>,
    main: &SourceFile,
) -> Result<Vec<String>, StartError> {
    let package = outline::package_name(&main.text).map_or("main", |at| &main.text[at]);
    let adapter = request.adapter.map(|adapter| in_package(adapter, package));
    let mut siblings = packages.module.siblings(main);
    // The adapter may be kept in the package's folder.
    siblings.retain(|file| request.adapter.is_none_or(|adapter| adapter.text != file.text));
    let mut siblings = packages.stage(siblings)?;
    let mut left_out = Vec::new();
    loop {
        let theirs: Vec<_> = [main].into_iter().chain(&siblings).collect();
        let hosts = adapter.as_ref().map_or(theirs.clone(), |adapter| vec![adapter]);
        let glue = glue(package, &hosts);
        let files: Vec<_> = theirs.into_iter().chain(&adapter).chain([&glue]).collect();
        for file in &files {
            file.stage(request.scratch)?;
        }
        let Some(messages) = packages.compile("submission", &files)? else { return Ok(left_out) };

        let mut is_broken = false;
        let before = siblings.len();
        siblings.retain(|file| {
            let errors = errors_in(&messages, &file.name);
            is_broken |= errors.iter().any(|line| !UNRELATED.iter().any(|it| line.contains(it)));
            left_out.extend(errors.first().map(|error| format!("left out {error:.240}")));
            errors.is_empty()
        });
        if siblings.len() == before {
            return Err(sort_errors(&left_out, &messages).blame(request, &messages));
        }
        // An old copy must not stand in for a file that is broken.
        if is_broken {
            siblings.clear();
        }
    }
}

fn errors_in<'a>(messages: &'a str, file: &Path) -> Vec<&'a str> {
    let place = format!("{}:", file.display());
    let lines = messages.lines().map(|line| line.trim_start().trim_start_matches("./"));
    lines.filter(|line| line.starts_with(&place)).collect()
}

/// The adapter as a file of the submission's package. No line moves.
fn in_package(adapter: &Adapter, package: &str) -> SourceFile {
    let mut text = outline::with_declarations_renamed(&adapter.text);
    match outline::package_name(&text) {
        Some(name) => text.replace_range(name, package),
        None => text.insert_str(0, &format!("package {package};")),
    }
    SourceFile { name: Path::new(STAGED_ADAPTER).join(&adapter.file_name), text }
}

/// Go cannot list a package's functions as it runs, so this exports those that may matter.
fn glue(package: &str, hosts: &[&SourceFile]) -> SourceFile {
    let mut entries = String::new();
    for file in hosts {
        for function in outline::read(&file.text).offered {
            if contract::has_a_role(&function.name) {
                entries += &format!("\"{0}\": {0}, ", function.name);
            }
        }
    }
    let declared = hosts.iter().find_map(|file| outline::declarations(&file.text));
    let text = format!(
        "package {package}\nvar TilecheckFunctions = map[string]interface{{}}{{{entries}}}\n\
         var TilecheckDeclared interface{{}} = {}\n",
        declared.as_deref().unwrap_or("nil")
    );
    SourceFile { name: GLUE.into(), text }
}

/// The files that were left out may be the cause, so they are named first.
fn sort_errors(left_out: &[String], messages: &str) -> Errors {
    let mut errors = Errors::default();
    let mut is_in_adapter = false;
    for line in messages.lines() {
        // An indented line goes on with the error above it.
        if !line.starts_with('\t') {
            is_in_adapter = line.trim_start_matches("./").starts_with(STAGED_ADAPTER);
        }
        let line = line.replace(STAGED_ADAPTER, "").replacen("./", "", 1);
        let line = line.replace(" (open : no such file or directory)", "");
        errors.is_adapter_broken |= is_in_adapter && line.contains("syntax error");
        if !is_in_adapter && line.contains("could not import") {
            errors.advice = MISSING_IMPORT;
        }
        let list = if is_in_adapter { &mut errors.in_adapter } else { &mut errors.theirs };
        if list.is_empty() {
            list.extend(left_out.iter().map(|warning| format!("{warning}\n")));
        }
        list.extend([&line, "\n"]);
    }
    errors
}
