//! The temporary folder of one candidate.

use super::WorkFolder;
use crate::Error;
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Removed, with all that is in it, when dropped.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Result<Scratch, Error> {
        Scratch::make().map_err(Error::io("make a temporary folder"))
    }

    fn make() -> io::Result<Scratch> {
        // Programs report their files by the real path, so that is the one to know.
        let parent = std::env::temp_dir().canonicalize()?;
        let scratch = Scratch(tempfile::Builder::new().prefix("tilecheck-").tempdir_in(parent)?);
        fs::create_dir(scratch.work().path())?;
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The folder in which a running submission may write.
    pub fn work(&self) -> WorkFolder {
        WorkFolder::new(self.path().join("work"))
    }

    /// Writes a file below the folder, and gives its path.
    pub fn write(
        &self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<PathBuf, Error> {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.path()))
            .and_then(|()| fs::write(&path, contents))
            .map_err(Error::io("write a temporary file"))?;
        Ok(path)
    }

    /// For a name that a student chose. If no file can have it, this gives the reason.
    pub fn write_unless_misnamed(
        &self,
        name: &Path,
        contents: impl AsRef<[u8]>,
    ) -> Result<Option<io::Error>, Error> {
        use io::ErrorKind::{
            AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
        };
        let misnamed = [AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory];
        match self.write(name, contents) {
            Err(Error::Io { source, .. }) if misnamed.contains(&source.kind()) => Ok(Some(source)),
            written => written.map(|_| None),
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = self.work().empty();
    }
}
