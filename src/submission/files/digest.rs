//! SHA-256, in hex.

use sha2::{Digest, Sha256};
use std::io::{self, Write};

pub(crate) fn digest(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A writer that takes the digest of all that passes through it.
pub(super) struct Digesting<W> {
    writer: W,
    hasher: Sha256,
}

impl<W> Digesting<W> {
    pub fn new(writer: W) -> Digesting<W> {
        Digesting { writer, hasher: Sha256::new() }
    }

    pub fn digest(self) -> String {
        hex(&self.hasher.finalize())
    }
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
