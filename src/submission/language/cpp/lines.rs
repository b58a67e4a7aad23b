//! Turns addresses in a built program into the submission's own lines.

use super::sources;
use crate::{
    candidate::Location,
    submission::language::{compiled::PROGRAM, interface::SOURCE_FOLDER},
};
use addr2line::Loader;
use std::{
    cell::OnceCell,
    fs,
    path::{Path, PathBuf},
};

const MOST_SOURCE_CHARS: usize = 200;

pub(super) struct LineTable {
    scratch: PathBuf,
    /// It is read at the first crash, so a right submission never pays for it.
    loader: OnceCell<Option<Loader>>,
}

impl LineTable {
    pub fn new(scratch: &Path) -> LineTable {
        LineTable { scratch: scratch.into(), loader: OnceCell::new() }
    }

    fn loader(&self) -> Option<&Loader> {
        self.loader.get_or_init(|| Loader::new(self.scratch.join(PROGRAM)).ok()).as_ref()
    }

    /// The innermost comes first, and none has its text. Frames of the library, the glue and the
    /// adapter are left out.
    pub fn own_lines(&self, addresses: &[u64]) -> Vec<Location> {
        let mut lines = Vec::new();
        let Some(loader) = self.loader() else { return lines };
        for &address in addresses {
            // With optimisation, one address stands for several inlined calls.
            let Ok(mut frames) = loader.find_frames(address) else { continue };
            while let Ok(Some(frame)) = frames.next() {
                if let Some(addr2line::Location { file: Some(path), line: Some(line), .. }) =
                    frame.location
                    && let Ok(path) = Path::new(path).strip_prefix(&self.scratch)
                    && let Some(file) = sources::own_name(path)
                {
                    lines.push(Location { file, line, source: None });
                }
            }
        }
        lines
    }

    pub fn with_source(&self, location: Location) -> Location {
        let staged = self.scratch.join(SOURCE_FOLDER).join(&location.file);
        let text = fs::read_to_string(staged).unwrap_or_default();
        let line = text.lines().nth(location.line.saturating_sub(1) as usize);
        Location { source: line.map(|it| format!("{:.MOST_SOURCE_CHARS$}", it.trim())), ..location }
    }

    /// The size of the global and static variables that start as zeros.
    pub fn global_bytes(&self) -> u64 {
        let range = self.loader().and_then(|loader| loader.get_section_range(b".bss"));
        range.map_or(0, |range| range.end - range.begin)
    }
}
