//! Ctrl-C. The signal only raises a flag. Work that sees it returns an error, and the unwinding
//! ends every child process and removes every temporary file.

use crate::Error;
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

pub(crate) static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn check() -> Result<(), Error> {
    if FLAG.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}

pub(crate) fn clear() {
    FLAG.store(false, Ordering::Relaxed);
}
