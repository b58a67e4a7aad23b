//! What confinement refused a child.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux denies anything"))]
pub(crate) enum Denial {
    Subprocess,
    Network,
    /// The path is as the child gave it.
    Read(String),
    Write(String),
    Metadata,
}

impl Denial {
    /// In our words alone.
    pub fn kind(&self) -> &'static str {
        match self {
            Denial::Subprocess => "starting a subprocess",
            Denial::Network => "using the network",
            Denial::Read(_) => "reading a file outside its folder",
            Denial::Write(_) => "writing a file outside its folder",
            Denial::Metadata => "changing a file's mode or times",
        }
    }

    pub fn path(&self) -> Option<&str> {
        match self {
            Denial::Read(path) | Denial::Write(path) => Some(path),
            _ => None,
        }
    }
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => write!(f, "{} ({path:.200})", self.kind()),
            None => f.write_str(self.kind()),
        }
    }
}
