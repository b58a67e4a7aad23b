//! The record of what tilecheck wrote in an output folder, by which its files are told from the
//! instructor's and from edited ones. Each line is a digest and a name, as `sha256sum` writes them.

use crate::submission::files::digest;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

pub(super) struct Ledger {
    out: PathBuf,
    /// Every version of each file, as the run found them.
    digests: BTreeMap<String, BTreeSet<String>>,
    /// Releases before 0.3 kept none.
    pub is_on_disk: bool,
}

impl Ledger {
    pub const FILE: &str = ".tilecheck-written";

    pub fn load(out: &Path) -> io::Result<Ledger> {
        let mut ledger = Ledger { out: out.into(), digests: BTreeMap::new(), is_on_disk: false };
        let bytes = match fs::read(out.join(Ledger::FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(ledger),
            bytes => bytes?,
        };
        ledger.is_on_disk = true;
        let text = String::from_utf8_lossy(&bytes);
        for (digest, name) in text.lines().filter_map(|line| line.split_once("  ")) {
            if Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
                ledger.digests.entry(name.into()).or_default().insert(digest.into());
            }
        }
        Ok(ledger)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.digests.keys().map(String::as_str)
    }

    pub fn lists(&self, name: &str) -> bool {
        self.digests.contains_key(name)
    }

    /// Whether this file is there, and is as tilecheck wrote it.
    pub fn is_unchanged(&self, name: &str) -> bool {
        let path = self.out.join(name);
        let Some(digests) = self.digests.get(name) else { return false };
        path.is_file() && fs::read(path).is_ok_and(|bytes| digests.contains(&digest(&bytes)))
    }

    /// Lists a file in memory only.
    pub fn adopt(&mut self, name: &str, contents: &[u8]) {
        self.digests.entry(name.into()).or_default().insert(digest(contents));
    }

    /// Lists a file on disk only.
    pub fn append(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        let mut file =
            File::options().create(true).append(true).open(self.out.join(Ledger::FILE))?;
        // A full disk may have cut the last line short.
        file.write_all(format!("\n{}  {name}\n", digest(contents)).as_bytes())
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (name, digests) in &self.digests {
            text.extend(digests.iter().map(|digest| format!("{digest}  {name}\n")));
        }
        text
    }
}
