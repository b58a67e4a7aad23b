//! What one confined child may do, as plain data.

use crate::sandbox::{Scratch, WorkFolder};
use rustix::process::Resource;
use std::path::{Path, PathBuf};

const MIB: u64 = 1 << 20;
const SUBMISSION_MEMORY: u64 = 1024 * MIB;

/// How a submission's memory is limited.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Memory {
    /// All the addresses that it reserves count. It suits native code.
    AddressSpace,
    /// Only what it can write counts, since a virtual machine reserves far more than it uses.
    Data,
    /// As `Data`, for a runtime that starts by mapping this much that it hardly uses.
    DataBesides { reserved_mib: u64 },
    /// As `Data`, for a runtime that maps its heap over addresses that it has reserved. Linux lets
    /// one such mapping pass the limit on data, so addresses are limited too, with this many to spare.
    DataAndAddresses { spare_mib: u64 },
    /// It is left to a sanitizer, which reserves terabytes.
    Unlimited,
}

pub(super) enum Role {
    /// It may start programs, and write anywhere in the scratch folder.
    BuildTool {
        scratch: PathBuf,
    },
    Submission {
        work: WorkFolder,
        memory: Memory,
    },
}

pub(crate) struct Confinement {
    pub(super) role: Role,
    /// What it may read besides its scratch folder and the system's programs and libraries.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Landlock enforces it"))]
    pub(super) readable: Vec<PathBuf>,
}

impl Confinement {
    pub fn build_tool(scratch: &Scratch, readable: Vec<PathBuf>) -> Confinement {
        Confinement { role: Role::BuildTool { scratch: scratch.path().into() }, readable }
    }

    pub fn submission(
        scratch: &Scratch,
        work: WorkFolder,
        mut readable: Vec<PathBuf>,
        memory: Memory,
    ) -> Confinement {
        readable.push(scratch.path().into());
        Confinement { role: Role::Submission { work, memory }, readable }
    }

    pub(in crate::sandbox) fn work_folder(&self) -> Option<&WorkFolder> {
        match &self.role {
            Role::BuildTool { .. } => None,
            Role::Submission { work, .. } => Some(work),
        }
    }

    /// The one folder in which it may write.
    pub(super) fn writable(&self) -> &Path {
        match &self.role {
            Role::BuildTool { scratch } => scratch,
            Role::Submission { work, .. } => work.path(),
        }
    }

    /// Time is limited from outside. The seconds of CPU here are a backstop for a process's life.
    pub(super) fn limits(&self) -> Vec<(Resource, u64)> {
        let Role::Submission { memory, .. } = self.role else {
            return vec![
                (Resource::As, 4096 * MIB),
                (Resource::Fsize, 512 * MIB),
                (Resource::Cpu, 120),
            ];
        };
        let mut limits = vec![
            (Resource::Fsize, 16 * MIB),
            (Resource::Stack, 8 * MIB),
            (Resource::Nofile, 1024),
            (Resource::Cpu, 4 * 3600),
        ];
        match memory {
            Memory::AddressSpace => limits.push((Resource::As, SUBMISSION_MEMORY)),
            Memory::Data => limits.push((Resource::Data, SUBMISSION_MEMORY)),
            Memory::DataBesides { reserved_mib } => {
                limits.push((Resource::Data, SUBMISSION_MEMORY + reserved_mib * MIB));
            }
            Memory::DataAndAddresses { spare_mib } => {
                limits.push((Resource::Data, SUBMISSION_MEMORY));
                limits.push((Resource::As, SUBMISSION_MEMORY + spare_mib * MIB));
            }
            Memory::Unlimited => {}
        }
        limits
    }
}
