//! The temporary folder of one candidate.

use crate::Error;
use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// Removed, with all that is in it, when dropped.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Result<Scratch, Error> {
        let make = || {
            let parent = std::path::absolute(std::env::temp_dir())?;
            let scratch =
                Scratch(tempfile::Builder::new().prefix("tilecheck-").tempdir_in(parent)?);
            fs::create_dir(scratch.work()).map(|()| scratch)
        };
        make().map_err(Error::io("make a temporary folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The folder in which a running submission may write.
    pub fn work(&self) -> PathBuf {
        self.path().join("work")
    }

    /// Writes a file below the folder, and gives its path.
    pub fn write(
        &self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<PathBuf, Error> {
        let path = self.path().join(name);
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, contents));
        written.map_err(Error::io("write a temporary file"))?;
        Ok(path)
    }
}

/// The system limits the size of each file, but not their number. This empties a submission's
/// folder when it holds too much, so that the disk cannot be filled for the others.
pub(crate) struct Sweeper {
    folder: PathBuf,
    last: Instant,
}

impl Sweeper {
    const EVERY: Duration = Duration::from_millis(100);
    const MOST_BYTES: u64 = 64 << 20;
    const MOST_FILES: usize = 1000;

    pub(crate) fn new(folder: PathBuf) -> Sweeper {
        let sweeper = Sweeper { folder, last: Instant::now() };
        // A fresh process must not find what the last one kept.
        sweeper.files().for_each(|file| _ = fs::remove_file(file.path()));
        sweeper
    }

    pub fn sweep(&mut self) {
        if self.last.elapsed() < Self::EVERY {
            return;
        }
        let files: Vec<_> = self.files().collect();
        let bytes: u64 =
            files.iter().filter_map(|file| file.metadata().ok()).map(|about| about.len()).sum();
        if bytes > Self::MOST_BYTES || files.len() > Self::MOST_FILES {
            files.iter().for_each(|file| _ = fs::remove_file(file.path()));
        }
        self.last = Instant::now();
    }

    fn files(&self) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten()
    }
}
