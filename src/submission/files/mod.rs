//! From a folder or an archive to one student's files on disk, and the file to grade among them.

mod archive;
mod digest;
mod download;
mod entry;
mod listing;
mod main_file;
mod mended;
pub(crate) mod names;
mod resubmission;
mod sources;
mod to_search;
mod unmarked;
mod unpack;
mod wanted;
mod work;

#[cfg(test)]
pub(crate) mod fixtures;
#[cfg(test)]
mod tests;

pub(crate) use digest::digest;
pub(crate) use download::Download;
pub(crate) use entry::{Content, Entry, HandedIn};
pub(crate) use main_file::holds_work;
pub(crate) use mended::MendedCopy;
pub(crate) use sources::Sources;
pub(crate) use unmarked::Unmarked;
pub(crate) use wanted::Wanted;
pub(crate) use work::Work;
