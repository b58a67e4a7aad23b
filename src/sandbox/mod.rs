//! A supervised, confined child process. It knows no language.

mod child;
pub(crate) mod confine;
mod cpu_timer;
mod denial;
mod disk;
mod launch;
mod log;
mod pipes;
mod scratch;
#[cfg(target_os = "linux")]
mod watch;
mod work_folder;

pub(crate) use child::{Child, Event};
pub(crate) use confine::{Confinement, Memory};
pub(crate) use cpu_timer::{CpuTimer, Limits};
pub(crate) use denial::Denial;
pub(crate) use disk::check_disk;
pub(crate) use launch::Launch;
pub(crate) use log::Log;
pub(crate) use scratch::Scratch;
#[cfg(target_os = "linux")]
pub(crate) use watch::watch;
pub(crate) use work_folder::WorkFolder;
