//! A supervised, confined child process. It knows no language.

mod child;
pub(crate) mod confine;
mod cpu_timer;
mod launch;
mod log;
mod pipes;
mod scratch;
mod start;
mod work_folder;

pub(crate) use child::{Child, Event};
pub(crate) use confine::{Confinement, Memory};
pub(crate) use cpu_timer::{CpuTimer, Limits};
pub(crate) use launch::Launch;
pub(crate) use log::Log;
pub(crate) use scratch::Scratch;
pub(crate) use work_folder::WorkFolder;
