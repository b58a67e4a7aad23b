//! Where a report goes. It never replaces anything but an earlier report.

use super::{
    args::{Format, Grade},
    earlier_report, output,
};
use crate::{Error, submission::language, text::one_line};
use std::{
    fs::{self, File, Metadata},
    io::{self, Write},
    os::{fd::AsFd, unix::fs::MetadataExt},
    path::{Path, PathBuf},
};

pub(super) enum Destination<'a> {
    Stdout,
    /// `/dev/stdout` or `/dev/stderr`, sent to a file. To open that again would empty it.
    Redirected(File, &'a Path),
    File(&'a Path),
}

/// The files that the arguments name.
#[derive(Default)]
pub(super) struct Inputs<'a> {
    pub files: Vec<&'a Path>,
    pub work: Option<&'a Path>,
    pub known_failures: Option<&'a Path>,
    pub writes_a_list: bool,
}

impl<'a> Destination<'a> {
    pub fn choose(output: Option<&'a Path>, inputs: &Inputs<'_>) -> Result<Destination<'a>, Error> {
        let Some(path) = output else { return Ok(Destination::Stdout) };
        let found = match fs::metadata(path) {
            Ok(found) if found.is_dir() => {
                return Err(writing(path)(io::ErrorKind::IsADirectory.into()));
            }
            Ok(found) if found.is_file() => found,
            // A device or a pipe holds nothing that could be lost.
            Ok(_) => return Ok(Destination::File(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound && has_folder(path) => {
                return Ok(Destination::File(path));
            }
            Err(error) => return Err(writing(path)(error)),
        };
        let refuse = |cause: &str| {
            Err(Error::Settings(format!(
                "--output would replace {}, which {cause}; choose another name",
                one_line(&path.display().to_string())
            )))
        };
        let is_at = |other: &Path| fs::metadata(other).is_ok_and(|other| is_same(&found, &other));
        // A list of known failures may be refreshed in place.
        let is_the_list = inputs.known_failures.is_some_and(is_at);
        if inputs.files.iter().copied().any(is_at) || (is_the_list && !inputs.writes_a_list) {
            return refuse("is an input of this run");
        }
        if let Some(stream) = own_stream(&found) {
            return Ok(Destination::Redirected(stream, path));
        }
        let real = path.canonicalize().map_err(writing(path))?;
        if language::is_source(&real) {
            return refuse("is a source file");
        }
        let is_replaceable = if found.len() == 0 {
            // Even an empty file is a part of the work that it is in.
            !inputs.work.iter().flat_map(|it| it.canonicalize()).any(|it| real.starts_with(it))
        } else {
            is_the_list || earlier_report::is_at(path, inputs.writes_a_list)
        };
        if !is_replaceable {
            return refuse("is not a report from tilecheck");
        }
        Ok(Destination::File(path))
    }

    pub fn of_grade(args: &'a Grade) -> Result<Destination<'a>, Error> {
        let single = [&args.target.path, &args.running.adapter, &args.rules.rubric];
        let files = single.into_iter().flatten().chain(&args.rules.cases).map(PathBuf::as_path);
        let inputs = Inputs {
            files: files.chain(args.target.command.iter().map(Path::new)).collect(),
            work: args.target.path.as_deref(),
            known_failures: args.reporting.known_failures.as_deref(),
            writes_a_list: matches!(args.reporting.format, Format::KnownFailures),
        };
        Destination::choose(args.reporting.output.as_deref(), &inputs)
    }

    pub fn write(self, text: &str) -> Result<(), Error> {
        match self {
            Destination::Stdout => output::print(text).map(drop),
            Destination::Redirected(mut stream, path) => {
                stream.write_all(text.as_bytes()).map_err(writing(path))
            }
            Destination::File(path) => fs::write(path, text).map_err(writing(path)),
        }
    }
}

fn has_folder(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir())
}

fn own_stream(file: &Metadata) -> Option<File> {
    let streams =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let mut streams = streams.into_iter().flatten().map(File::from);
    streams.find(|stream| stream.metadata().is_ok_and(|stream| is_same(file, &stream)))
}

/// Whatever links or spellings led to them.
fn is_same(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

fn writing(path: &Path) -> impl FnOnce(io::Error) -> Error {
    Error::io(format!("write {}", one_line(&path.display().to_string())))
}
