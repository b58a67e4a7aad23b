//! Tells a full temporary disk from a fault of the code that runs on it.

use super::work_folder::MOST;
use crate::Error;
use rustix::fs::statvfs;
use std::{
    env,
    io::{self, Read},
};

/// A disk with less room than this is full.
const LITTLE_BYTES: u64 = 256 << 10;
const FEW_FILES: u64 = 8;
/// The system's words for it, which every language passes on, in lower case.
const COMPLAINTS: [&str; 3] = ["no space left on device", "quota exceeded", "edquot"];

/// `messages` are those of a failure. If they complain of the disk, the room may have been freed
/// since, or the complaint made up: it is believed unless all that a submission may write would fit.
pub(crate) fn check_disk(messages: &[&str]) -> Result<(), Error> {
    let complains = messages.iter().any(|message| {
        let message = message.to_lowercase();
        COMPLAINTS.iter().any(|complaint| message.contains(complaint))
    });
    let folder = env::temp_dir();
    let disk = statvfs(&folder).map_err(Error::io(format!("look at {}", folder.display())))?;
    // Some file systems count no blocks, or no files.
    let is_full = (disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LITTLE_BYTES)
        || (disk.f_files > 0 && disk.f_favail < FEW_FILES);
    if is_full || (complains && !can_hold(MOST.bytes)) {
        return Err(Error::Machine(format!(
            "the disk that holds {} is full, or nearly; make room, or set TMPDIR, and run again",
            folder.display()
        )));
    }
    Ok(())
}

/// It writes for real, because the file system's own figures leave out quotas.
fn can_hold(bytes: u64) -> bool {
    tempfile::tempfile()
        .and_then(|mut file| io::copy(&mut io::repeat(1).take(bytes), &mut file))
        .is_ok()
}
