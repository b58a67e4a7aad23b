//! Keeps a failure as a case file.

use crate::{Error, grade::Settings, report::Finding};
use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

/// Saves the witness of a finding in the folder, unless the same one is there already. It replaces
/// no file. Gives the path, if a case can hold the witness.
pub(crate) fn save(finding: &Finding, folder: &Path) -> Result<Option<PathBuf>, Error> {
    let Some(case) = &finding.replay else { return Ok(None) };
    let text = case.to_yaml();
    let label = finding.faults().next().or(finding.failure()).unwrap_or("wrong-answer");
    fs::create_dir_all(folder).map_err(Error::io(format!("write {}", folder.display())))?;
    let mut number = 1;
    loop {
        let path = folder.join(format!("{label}-{number}.yaml"));
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => return Ok(Some(path)),
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(Error::io(format!("write {}", path.display()))(error));
            }
            Err(_) if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) => {
                return Ok(Some(path));
            }
            Err(_) => number += 1,
        }
    }
}

/// Saves it if the settings say so. Gives a line for the message, or nothing.
pub(super) fn save_if_wanted(finding: &Finding, settings: &Settings) -> String {
    match settings.saves_failures.as_deref().map(|folder| save(finding, folder)) {
        Some(Ok(Some(path))) => format!("\nsaved as {}\n", path.display()),
        Some(Err(error)) => format!("\nit could not be saved: {error}\n"),
        Some(Ok(None)) | None => String::new(),
    }
}
