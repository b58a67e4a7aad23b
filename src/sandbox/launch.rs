//! How to start a child.

use super::confine::{self, Confinement, Restraints};
use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    io,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

/// How to start a child, as often as needed. It must not be changed once one has been started.
pub(crate) struct Launch {
    pub words: Vec<OsString>,
    pub folder: Option<PathBuf>,
    /// These are set even for a confined child, which inherits next to nothing.
    pub environment: Vec<(&'static str, OsString)>,
    pub confinement: Option<Confinement>,
    /// Turns address randomisation off where the system allows it, so that a stray pointer that is
    /// read as a number is the same number each time.
    pub fixed_addresses: bool,
    restraints: OnceLock<Arc<Restraints>>,
}

impl Launch {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        Launch {
            words: words.into_iter().map(Into::into).collect(),
            folder: None,
            environment: Vec::new(),
            confinement: None,
            fixed_addresses: false,
            restraints: OnceLock::new(),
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

    /// The child's whole environment.
    pub(super) fn variables(&self) -> BTreeMap<OsString, OsString> {
        let mut variables = match &self.confinement {
            Some(confinement) => confine::clean_environment(confinement),
            None => env::vars_os().collect(),
        };
        for (name, value) in &self.environment {
            variables.insert(name.into(), value.clone());
        }
        variables
    }

    pub(super) fn restraints(&self) -> io::Result<Arc<Restraints>> {
        if let Some(restraints) = self.restraints.get() {
            return Ok(restraints.clone());
        }
        let restraints = Restraints::prepare(self.confinement.as_ref(), self.fixed_addresses)?;
        Ok(self.restraints.get_or_init(|| Arc::new(restraints)).clone())
    }
}
