//! Compiles a Java submission, with its adapter if it has one.

use super::{
    jdk::Jdk,
    outline::Unit,
    sources::{self, JavaFile},
    windows,
};
use crate::{
    sandbox::{Launch, Memory},
    submission::language::{
        adapter::Adapter,
        compiled::{ADAPTERS_FOLDER, Errors, SourceFile, THEIR_FOLDER},
        interface::{BuildRequest, Installation, Runner, SOURCE_FOLDER, StartError, Toolchain},
    },
    text::{pattern, some_of},
};
use regex_lite::Regex;
use std::{fs, path::Path, sync::LazyLock};

/// Above the folder of the sources.
const STAGED_ADAPTER: &str = "../adapter";

/// One of javac's errors.
struct Diagnostic<'a> {
    /// As it was given to javac.
    path: &'a Path,
    line: usize,
    /// All that follows the line's number, with the lines below.
    text: String,
}

impl Toolchain for Jdk {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn options(&self) -> String {
        let stamp = |jar| fs::metadata(jar).map(|it| (jar, it.len(), it.modified().ok())).ok();
        format!("{:?}", self.libraries.iter().map(stamp).collect::<Vec<_>>())
    }

    fn build(&self, request: &BuildRequest<'_>) -> Result<Runner, StartError> {
        let main = JavaFile::new(SourceFile::main(request)?);
        let package = main.unit.package.clone();
        let adapter = request.adapter.map(|adapter| in_package(adapter, &package));
        let hosts = adapter.as_ref().unwrap_or(&main).unit.hosts.clone();
        let mut files = sources::needed(request.root, main, adapter.as_ref().map(|it| &it.unit));
        let warnings = self.compile_files(request, &mut files, adapter.as_ref())?;

        let mut words = self.command(request.scratch);
        let prefix = if package.is_empty() { package } else { package + "." };
        words.push(
            Vec::from_iter(hosts.iter().map(|class| prefix.clone() + class)).join(",").into(),
        );
        let theirs = files.iter().map(|file| (file, THEIR_FOLDER));
        for (file, folder) in theirs.chain(adapter.iter().map(|file| (file, ADAPTERS_FOLDER))) {
            words.push(file.unit.path().into());
            words.push(Path::new(folder).join(&file.source.name).into());
        }
        let launch = Launch::on_fds_3_and_4(words);
        Ok(Runner { warnings, ..self.installation.runner(launch, request, Memory::Data) })
    }
}

impl Jdk {
    /// Gives the warnings. An editor leaves imports behind that name the course's libraries, so
    /// code that builds without those is graded.
    fn compile_files(
        &self,
        request: &BuildRequest<'_>,
        files: &mut [JavaFile],
        adapter: Option<&JavaFile>,
    ) -> Result<Vec<String>, StartError> {
        // A stand-in may lack a method that the code calls, and then the code is built as it is.
        if adapter.is_some_and(|it| it.unit.words.contains("Reach"))
            && let Some(changed) = windows::stood_in_for(files)
            && self.errors(request, &changed, adapter)?.is_none()
        {
            return Ok(vec![windows::NOTE.into()]);
        }
        let Some(messages) = self.errors(request, files, adapter)? else { return Ok(Vec::new()) };
        let errors = diagnostics(&messages);
        let failure = sort_errors(request, files, &errors).blame(request, &messages);
        let dropped = drop_missing_imports(files, &errors);
        if dropped.is_empty() || self.errors(request, files, adapter)?.is_some() {
            return Err(failure);
        }
        Ok(vec![format!(
            "built without imports that are unused and not found: {}",
            some_of(&dropped)
        )])
    }

    /// Compiles, and gives the messages if that fails.
    fn errors(
        &self,
        request: &BuildRequest<'_>,
        files: &[JavaFile],
        adapter: Option<&JavaFile>,
    ) -> Result<Option<String>, StartError> {
        let write = |path: &Path, file: &JavaFile| {
            request.scratch.write(Path::new(SOURCE_FOLDER).join(path), &file.source.text)
        };
        let mut given = Vec::new();
        for (index, file) in files.iter().enumerate() {
            write(&file.unit.path(), file)?;
            // By itself, javac finds only the type that a file is named after.
            if index == 0 || file.unit.types.len() > 1 {
                given.push(file.unit.path());
            }
        }
        if let Some(adapter) = adapter {
            let path = Path::new(STAGED_ADAPTER).join(adapter.unit.path());
            write(&path, adapter)?;
            given.push(path);
        }
        let finished = self.compile(request.scratch, &given)?;
        Ok(if finished.succeeded { None } else { Some(finished.stdout + &finished.stderr) })
    }
}

/// The adapter as a file of the submission's package. No line moves.
fn in_package(adapter: &Adapter, package: &str) -> JavaFile {
    let statement = if package.is_empty() { String::new() } else { format!("package {package};") };
    let mut text = adapter.text.clone();
    text.replace_range(Unit::new(&text).package_statement, &statement);
    JavaFile::new(SourceFile { name: adapter.file_name.clone().into(), text })
}

fn diagnostics(messages: &str) -> Vec<Diagnostic<'_>> {
    static START: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:\./)?(\S+\.java):(\d+):"));
    static SUMMARY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:Note: |\d+ errors?$)"));
    let mut errors: Vec<Diagnostic<'_>> = Vec::new();
    for line in messages.lines().filter(|line| !SUMMARY.is_match(line)) {
        if let Some(start) = START.captures(line) {
            errors.push(Diagnostic {
                path: Path::new(start.get(1).map_or("", |path| path.as_str())),
                line: start[2].parse().unwrap_or(0),
                text: line[start[0].len()..].into(),
            });
        } else if let Some(last) = errors.last_mut() {
            last.text.extend(["\n", line]);
        }
    }
    errors.retain(|error| error.text.starts_with(" error:"));
    errors
}

/// Blanks the lines that import from a package that is not here, and gives them.
fn drop_missing_imports(files: &mut [JavaFile], errors: &[Diagnostic<'_>]) -> Vec<String> {
    static IMPORT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^\s*import\s+(?:static\s+)?([\w.*]+)\s*;\s*(?://.*)?$"));
    let mut dropped = Vec::new();
    for error in errors.iter().filter(|error| error.text.contains("does not exist")) {
        let Some(file) = files.iter_mut().find(|it| it.unit.path() == error.path) else { continue };
        let mut lines: Vec<_> = file.source.text.split('\n').collect();
        if let Some(line) = lines.get_mut(error.line.wrapping_sub(1))
            && let Some(import) = IMPORT.captures(line)
        {
            dropped.push(import[1].to_owned());
            *line = "";
            file.source.text = lines.join("\n");
        }
    }
    dropped
}

fn sort_errors(request: &BuildRequest<'_>, files: &[JavaFile], all: &[Diagnostic<'_>]) -> Errors {
    static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^ error: (?:.* expected$|illegal |reached end of file|unclosed |not a statement)")
    });
    let mut errors = Errors::default();
    for Diagnostic { path, line, text } in all {
        if let Some(file) = files.iter().find(|file| file.unit.path() == *path) {
            errors.theirs += &format!("{}:{line}:{text}\n", file.source.name.display());
        } else if let Some(adapter) = request.adapter {
            errors.in_adapter += &format!("{}:{line}:{text}\n", adapter.file_name);
            errors.is_adapter_broken |= SYNTAX.is_match(text.lines().next().unwrap_or_default());
        }
    }
    errors
}
