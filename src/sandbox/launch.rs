//! How to start a child.

use super::Confinement;
use std::{ffi::OsString, path::PathBuf};

/// How to start a child, as often as needed.
pub(crate) struct Launch {
    pub words: Vec<OsString>,
    pub folder: Option<PathBuf>,
    /// These are set even for a confined child, which inherits next to nothing.
    pub environment: Vec<(&'static str, OsString)>,
    pub confinement: Option<Confinement>,
    /// Turns address randomisation off where the system allows it, so that a stray pointer that is
    /// read as a number is the same number each time.
    pub fixed_addresses: bool,
}

impl Launch {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        Launch {
            words: words.into_iter().map(Into::into).collect(),
            folder: None,
            environment: Vec::new(),
            confinement: None,
            fixed_addresses: false,
        }
    }

    /// For our own runners: requests arrive on descriptor 3 and replies leave on 4. The code under
    /// test finds nothing on stdin and prints only to the log, from its very first instruction.
    pub fn on_fds_3_and_4(words: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        let redirect = r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#;
        let mut launch = Launch::new(["/bin/sh", "-c", redirect, "tilecheck"]);
        launch.words.extend(words.into_iter().map(Into::into));
        launch
    }
}
