//! A copy of a student's work that the instructor has mended, to be graded in the original's place.

use super::{
    download::Download,
    entry::{Bytes, HandedIn, Place},
    main_file::main_file,
    names,
    unmarked::Unmarked,
    wanted::Wanted,
    work::Work,
};
use crate::{candidate::Untried, submission::language, text::FileError};
use std::path::{Path, PathBuf};

pub(crate) enum MendedCopy {
    /// It takes the place of one file. The student's others stay beside it.
    File { name: PathBuf, bytes: Bytes },
    /// A folder or an archive takes the place of all.
    Whole(Vec<HandedIn>),
}

impl MendedCopy {
    pub fn open(path: &Path) -> Result<MendedCopy, FileError> {
        let about = path.metadata().map_err(|error| FileError::new(path, error))?;
        if about.is_dir() || names::is_archive(path) {
            return Ok(MendedCopy::Whole(Download::open(path)?.into_handed_in()));
        }
        if !language::is_source(path) {
            return Err(FileError::new(path, "expected a source file, a folder or an archive"));
        }
        let bytes = Bytes { size: about.len(), place: Place::Disk(path.into()) };
        Ok(MendedCopy::File { name: path.file_name().unwrap_or_default().into(), bytes })
    }

    /// The student's work with this copy in it.
    pub fn put_in(&self, original: &[HandedIn], wanted: Wanted<'_>) -> Result<Work, Unmarked> {
        let (name, bytes) = match self {
            MendedCopy::Whole(files) => return Work::find(files, wanted),
            MendedCopy::File { name, bytes } => (name, bytes),
        };
        let mut files = match Work::unpack(original) {
            Err(Unmarked::Untried(Untried::Ambiguous, _)) => Work::unpack(&[])?,
            unpacked => unpacked?,
        };
        let main = main_file(&files, wanted).ok().map(|(main, _)| main);
        let namesakes = files.digests.keys().filter(|path| path.ends_with(name));
        let namesake = namesakes.filter(|path| !files.is_superseded(path));
        let namesake = namesake.min_by_key(|path| path.iter().count()).cloned();
        let target = match (main, namesake) {
            (Some(main), _) if main.ends_with(name) => main,
            (_, Some(namesake)) => namesake,
            (Some(main), None) if main.extension() == name.extension() => main,
            (Some(main), None) => main.with_file_name(name),
            (None, None) => name.clone(),
        };
        files.replace(&target, bytes)?;

        // A mended file that defines the function settles which is graded. A helper does not.
        let text = files.source(&target)?.unwrap_or_default();
        let outline = language::outline(&target, &text);
        let (main, if_missing) = if wanted.suitability(&target, &text, &outline).is_work() {
            match main_file(&files, Wanted { preferred: target.to_str(), ..wanted }) {
                Err(Unmarked::Untried(Untried::Ambiguous, _)) => (target, None),
                found => found?,
            }
        } else {
            main_file(&files, wanted)?
        };
        Ok(Work { files, main, if_missing, to_search: Vec::new() })
    }
}
