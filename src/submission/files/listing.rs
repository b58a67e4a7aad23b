//! Collects the entries of a folder or an archive, without those that tools left there.

use super::{
    entry::{Content, Entry},
    names,
};
use std::collections::BTreeMap;

/// A folder of packages with more entries than this is treated as any other tool's folder.
const MAX_PACKAGE_ENTRIES: usize = 3_000;

#[derive(Default)]
pub(super) struct Listing {
    entries: Vec<Entry>,
    /// By path, so that a folder is listed once however many entries stand for it.
    folders: BTreeMap<Vec<String>, Content>,
    /// The entries of each folder of packages that has not grown too large.
    packages: BTreeMap<Vec<String>, Vec<Entry>>,
}

impl Listing {
    /// How many files there are, apart from packages.
    pub fn files(&self) -> usize {
        self.entries.len()
    }

    /// Whether an entry at this path would be kept. If not, the listing notes what stands in its
    /// place: the tool's folder that it is in, or the folder that junk shows to exist.
    pub fn admits(&mut self, parts: &[String], is_folder: bool) -> bool {
        for (depth, name) in parts.iter().enumerate() {
            let path = &parts[..=depth];
            let names_a_folder = is_folder || path.len() < parts.len();
            if names::is_junk(name) {
                self.folders.entry(parts[..depth].into()).or_insert(Content::Folder);
                return false;
            }
            if names_a_folder && names::is_tool_folder(name) {
                self.folders.insert(path.into(), Content::ToolFolder);
                return false;
            }
            if names_a_folder && names::is_package_folder(name) {
                return !self.folders.contains_key(path);
            }
        }
        true
    }

    /// Adds an entry that was admitted.
    pub fn push(&mut self, mut entry: Entry) {
        entry.parts.shrink_to_fit();
        if let Some(depth) = entry.parts.iter().position(|name| names::is_package_folder(name)) {
            let folder = entry.parts[..=depth].to_vec();
            let entries = self.packages.entry(folder.clone()).or_default();
            entries.push(entry);
            if entries.len() > MAX_PACKAGE_ENTRIES {
                self.packages.remove(&folder);
                self.folders.insert(folder, Content::ToolFolder);
            }
        } else if let Content::Folder = entry.content {
            self.folders.insert(entry.parts, Content::Folder);
        } else {
            self.entries.push(entry);
        }
    }

    /// The entries, sorted by path. An archive can have several of one path.
    pub fn finish(self) -> Vec<Entry> {
        let mut entries = self.entries;
        entries.extend(self.packages.into_values().flatten());
        entries.extend(self.folders.into_iter().map(|(parts, content)| Entry { parts, content }));
        entries.retain(|entry| !entry.parts.is_empty());
        entries.sort_by(|a, b| a.parts.cmp(&b.parts));
        entries
    }
}
