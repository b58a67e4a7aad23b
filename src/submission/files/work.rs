//! One student's work, ready to be graded.

use super::{
    digest::digest,
    entry::HandedIn,
    main_file::main_file,
    resubmission,
    to_search::{is_no_game, to_search},
    unmarked::Unmarked,
    unpack::Unpacked,
    wanted::Wanted,
};
use crate::candidate::Untried;
use std::path::PathBuf;

/// The files stay in their temporary folder until this is dropped.
pub(crate) struct Work {
    pub(super) files: Unpacked,
    /// The file to grade, below the root.
    pub main: PathBuf,
    /// What to say if it has no move, where it was taken only for being the only file.
    pub if_missing: Option<String>,
    /// The files to search for a move. `main` is graded only if none has one.
    pub to_search: Vec<PathBuf>,
}

impl Work {
    pub fn find(handed_in: &[HandedIn], wanted: Wanted<'_>) -> Result<Work, Unmarked> {
        let files = Work::unpack(handed_in)?;
        let to_search = to_search(&files, wanted)?;
        let (main, if_missing) = match (main_file(&files, wanted), to_search.first()) {
            (
                Err(Unmarked::Untried(Untried::Missing | Untried::Ambiguous, reason)),
                Some(likeliest),
            ) => (likeliest.clone(), Some(reason)),
            (Ok((main, _)), Some(likeliest)) if is_no_game(&main) => (likeliest.clone(), None),
            (chosen, _) => chosen?,
        };
        Ok(Work { files, main, if_missing, to_search })
    }

    pub(super) fn unpack(handed_in: &[HandedIn]) -> Result<Unpacked, Unmarked> {
        let mut files = Unpacked::new(handed_in.iter().map(|file| &file.entry).collect())?;
        resubmission::restore_names(&mut files, handed_in)?;
        Ok(files)
    }

    pub fn root(&self) -> PathBuf {
        self.files.root()
    }

    /// Each source file or archive that could not be unpacked, with the reason.
    pub fn left_out(&self) -> Vec<String> {
        self.files.left_out_work().map(ToString::to_string).collect()
    }

    /// Changes whenever a file does, or the choice among them.
    pub fn digest(&self) -> String {
        digest(format!("{:?} {:?} {:?}", self.main, self.files.digests, self.left_out()).as_bytes())
    }
}
