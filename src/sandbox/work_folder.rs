//! The one folder in which a confined submission may write.

use std::{
    collections::VecDeque,
    fs::{self, Permissions},
    io::{self, ErrorKind},
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};
use walkdir::WalkDir;

/// How much of a submission's own folder is copied for each process. Links stand in for the rest.
const COPIED: Usage = Usage { entries: 200, bytes: 4 << 20 };
/// Well short of the limits, that on the size of one file included.
const FILLING: Usage = Usage { entries: 2_000, bytes: 4 << 20 };
/// The system limits the size of each file, but not their number.
pub(super) const MOST: Usage = Usage { entries: 20_000, bytes: 64 << 20 };
/// A log can go from `FILLING` to the limit on one file in a few milliseconds, so a folder is measured
/// as often as its size lets that be cheap.
const PAUSE_FOR_EACH_ENTRY: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct WorkFolder {
    path: PathBuf,
    /// A folder of which each process gets a fresh copy.
    original: Option<PathBuf>,
}

impl WorkFolder {
    pub(super) fn new(path: PathBuf) -> WorkFolder {
        WorkFolder { path, original: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives each process a copy of `original`, so that it can write beside its own files. Says
    /// where the copy is. It keeps the folder's name, which may be that of a package.
    pub fn hold_copy_of(&mut self, original: &Path) -> PathBuf {
        self.original = Some(original.into());
        self.place_for(original)
    }

    fn place_for(&self, original: &Path) -> PathBuf {
        self.path.join(original.file_name().unwrap_or("submission".as_ref()))
    }

    /// Makes it ready for a new process, which must not find what the last one kept.
    pub(super) fn reset(&self) -> io::Result<Quota> {
        self.empty()?;
        if let Some(original) = &self.original {
            copy(original, &self.place_for(original))?;
        }
        Ok(Quota {
            folder: self.path.clone(),
            at_start: Usage::of(&self.path, usize::MAX).unwrap_or_default(),
            measured: Instant::now(),
            pause: Duration::ZERO,
            fullness: Fullness::Roomy,
        })
    }

    /// No child may be running. Folders are lifted to the top one by one, because a submission can
    /// nest them too deeply for `remove_dir_all`, and can make them unreadable.
    pub(super) fn empty(&self) -> io::Result<()> {
        let mut waiting = entries(&self.path)?;
        while let Some(path) = waiting.pop() {
            if !unlock_if_folder(&path)? {
                fs::remove_file(&path)?;
                continue;
            }
            for inner in entries(&path)? {
                if unlock_if_folder(&inner)? {
                    let lifted = tempfile::tempdir_in(&self.path)?.keep();
                    fs::rename(inner, &lifted)?;
                    waiting.push(lifted);
                } else {
                    fs::remove_file(inner)?;
                }
            }
            fs::remove_dir(path)?;
        }
        Ok(())
    }
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// Says whether it is a folder. A link to one is not.
fn unlock_if_folder(path: &Path) -> io::Result<bool> {
    let is_folder = path.symlink_metadata()?.is_dir();
    if is_folder {
        fs::set_permissions(path, Permissions::from_mode(0o700))?;
    }
    Ok(is_folder)
}

/// Copies what is nearest the top first. Links are never followed, so the copy shows the child
/// nothing that it could not read anyway.
fn copy(original: &Path, place: &Path) -> io::Result<()> {
    let mut left = COPIED;
    let mut waiting = VecDeque::from([(entries(original)?, place.to_path_buf())]);
    while let Some((mut sources, folder)) = waiting.pop_front() {
        fs::create_dir(&folder)?;
        sources.sort();
        for source in sources {
            let target = folder.join(source.file_name().unwrap_or_default());
            let Ok(about) = source.symlink_metadata() else { continue };
            if about.is_dir()
                && !place.starts_with(&source)
                && let Ok(inner) = entries(&source)
                && inner.len() < left.entries
            {
                left.entries -= inner.len() + 1;
                waiting.push_back((inner, target));
            } else if about.is_file()
                && about.len() <= left.bytes
                && let Ok(contents) = fs::read(&source)
            {
                left.bytes -= about.len();
                fs::write(target, contents)?;
            } else {
                symlink(source, target)?;
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    entries: usize,
    pub bytes: u64,
}

impl Usage {
    /// It stops counting after `most` entries. `None` if a part of the folder cannot be seen.
    fn of(folder: &Path, most: usize) -> Option<Usage> {
        let mut usage = Usage::default();
        for entry in WalkDir::new(folder).into_iter().take(most) {
            usage.entries += 1;
            match entry.and_then(|entry| entry.metadata()) {
                Ok(about) if about.is_file() => usage.bytes += about.len(),
                Ok(_) => {}
                // The child may be removing things meanwhile.
                Err(error)
                    if error.io_error().map(io::Error::kind) == Some(ErrorKind::NotFound) => {}
                Err(_) => return None,
            }
        }
        Some(usage)
    }

    fn has_grown_by(self, amount: Usage, since: Usage) -> bool {
        self.entries >= since.entries + amount.entries || self.bytes >= since.bytes + amount.bytes
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fullness {
    Roomy,
    Filling,
    Over,
}

/// Watches how much one process adds to its work folder.
pub(super) struct Quota {
    folder: PathBuf,
    at_start: Usage,
    measured: Instant,
    pause: Duration,
    pub fullness: Fullness,
}

impl Quota {
    /// It looks again only if the last look was a while ago.
    pub fn measure(&mut self) -> Fullness {
        if self.measured.elapsed() >= self.pause {
            let usage = Usage::of(&self.folder, self.at_start.entries + MOST.entries);
            let entries = usage.map_or(0, |usage| usage.entries) as u32;
            self.pause = LONGEST_PAUSE.min(PAUSE_FOR_EACH_ENTRY * (entries + 1));
            self.fullness = match usage {
                None => Fullness::Over,
                Some(now) if now.has_grown_by(MOST, self.at_start) => Fullness::Over,
                Some(now) if now.has_grown_by(FILLING, self.at_start) => Fullness::Filling,
                Some(_) => Fullness::Roomy,
            };
            self.measured = Instant::now();
        }
        self.fullness
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_process_gets_a_fresh_copy_and_the_original_is_never_touched() {
        let [original, place] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let big = original.path().join("packages");
        fs::create_dir(&big).unwrap();
        for number in 0..COPIED.entries {
            fs::write(big.join(number.to_string()), "").unwrap();
        }
        fs::write(original.path().join("log.txt"), "handed in").unwrap();
        let mut work = WorkFolder::new(place.path().into());
        let copy = work.hold_copy_of(original.path());

        work.reset().unwrap();
        assert!(copy.join("packages").is_symlink() && copy.join("packages/7").is_file());
        fs::write(copy.join("log.txt"), "changed").unwrap();
        fs::create_dir_all(copy.join("a/b/c")).unwrap();
        fs::set_permissions(copy.join("a/b"), Permissions::from_mode(0o000)).unwrap();

        work.reset().unwrap();
        assert_eq!(fs::read_to_string(copy.join("log.txt")).unwrap(), "handed in");
        assert!(!copy.join("a").exists());
        assert_eq!(entries(place.path()).unwrap(), [copy]);
        assert_eq!(entries(&big).unwrap().len(), COPIED.entries);
    }

    #[test]
    fn the_quota_counts_what_is_written_at_any_depth() {
        let place = tempfile::tempdir().unwrap();
        let mut quota = WorkFolder::new(place.path().into()).reset().unwrap();
        fs::create_dir(place.path().join("logs")).unwrap();
        let file = fs::File::create(place.path().join("logs/log")).unwrap();
        for (bytes, expected) in
            [(9, Fullness::Roomy), (FILLING.bytes, Fullness::Filling), (MOST.bytes, Fullness::Over)]
        {
            file.set_len(bytes).unwrap();
            quota.measured -= LONGEST_PAUSE;
            assert_eq!(quota.measure(), expected);
        }
    }
}
