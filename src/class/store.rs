//! The output folder. Each file in it appears whole or not at all, so a run can be killed at any
//! moment and resumed.

use crate::{Error, Report, Settings, report::html, submission::files::digest};
use serde::{Deserialize, Serialize};
use std::{
    fs,
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

const FORMAT: u32 = 1;
/// The folders that are made in the output folder.
pub(super) const FOLDERS: [&str; 2] = ["results", "feedback"];

#[derive(Serialize, Deserialize)]
struct Stored<R> {
    format: u32,
    tilecheck: String,
    report: R,
}

pub(super) struct Store {
    pub out: PathBuf,
    /// All that results owe to this release and these settings.
    basis: String,
}

impl Store {
    pub fn open(out: &Path, settings: &Settings) -> Result<Store, Error> {
        fs::create_dir_all(out.join("results"))
            .map_err(Error::io(format!("write to {}", out.display())))?;
        // Where a case file lies makes no difference, so shards may have it in different places.
        let cases: String = settings.cases.iter().map(|case| case.to_yaml()).collect();
        let rest = Settings { cases: Vec::new(), ..settings.clone() };
        let basis = digest(format!("{} {rest:?} {cases}", env!("CARGO_PKG_VERSION")).as_bytes());
        Ok(Store { out: out.into(), basis })
    }

    /// The name of the result for a submission, given all that is particular to it.
    pub fn key(&self, particulars: &str) -> String {
        format!("results/{}.json", digest(format!("{} {particulars}", self.basis).as_bytes()))
    }

    /// A result that is absent or damaged is simply made again.
    pub fn load(&self, key: &str) -> Option<Report> {
        parse(&fs::read(self.out.join(key)).ok()?)
    }

    pub fn save(&self, key: &str, report: &Report) -> Result<(), Error> {
        let stored = Stored { format: FORMAT, tilecheck: env!("CARGO_PKG_VERSION").into(), report };
        self.write(key, &serde_json::to_vec(&stored).map_err(Error::io("store a result"))?)
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let path = self.out.join(name);
        let write = || -> io::Result<()> {
            let folder = path.parent().unwrap_or(&self.out);
            fs::create_dir_all(folder)?;
            let ordinary = fs::Permissions::from_mode(0o666);
            let mut file = tempfile::Builder::new().permissions(ordinary).tempfile_in(folder)?;
            file.as_file_mut().write_all(contents)?;
            file.as_file().sync_data()?;
            file.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(Error::io(format!("write {}", path.display())))
    }

    /// Removes the feedback pages of earlier runs, which may show other marks, or boards that are
    /// now private. Files that tilecheck did not write stay.
    pub fn remove_pages(&self) -> Result<(), Error> {
        let files = fs::read_dir(self.out.join("feedback")).into_iter().flatten().flatten();
        for path in files.map(|file| file.path()) {
            if fs::read_to_string(&path).is_ok_and(|page| html::is_ours(&page)) {
                fs::remove_file(&path).map_err(Error::io(format!("remove {}", path.display())))?;
            }
        }
        Ok(())
    }
}

fn parse(bytes: &[u8]) -> Option<Report> {
    let stored: Stored<Report> = serde_json::from_slice(bytes).ok()?;
    (stored.format == FORMAT).then_some(stored.report)
}

/// The real place of a path that may not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.into());
    let real = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(real).unwrap_or(path)
}
