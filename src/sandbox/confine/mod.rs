//! Limits on what a compiler or a submission can do to the machine.
//! `docs/confinement.md` says what is promised and what is not.

mod enter;
#[cfg(target_os = "linux")]
mod landlock;
mod paths;
mod policy;
#[cfg(target_os = "linux")]
mod seccomp;

pub(super) use enter::{Restraints, clean_environment};
pub(crate) use enter::{kernel_guards, protections};
pub(crate) use paths::{installation, parts_of, search_path, system_paths};
pub(crate) use policy::{Confinement, Memory};
