//! Landlock keeps a child to its own files.

use super::{Confinement, policy::Role, system_paths};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use std::{
    io,
    os::fd::{AsRawFd, OwnedFd},
    sync::LazyLock,
    thread,
};

const NEWEST: ABI = ABI::V6;

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

/// It is tried for real, on a thread that then ends.
pub(super) fn works() -> bool {
    static WORKS: LazyLock<bool> = LazyLock::new(|| {
        let attempt =
            || strict().handle_access(AccessFs::from_all(ABI::V1))?.create()?.restrict_self();
        matches!(thread::spawn(attempt).join(), Ok(Ok(_)))
    });
    *WORKS
}

/// From Linux 6.12.
pub(super) fn keeps_signals_in() -> bool {
    works() && strict().scope(Scope::Signal).is_ok()
}

pub(super) fn ruleset(confinement: &Confinement) -> Result<Option<OwnedFd>, RulesetError> {
    let all = AccessFs::from_all(NEWEST);
    let read = AccessFs::from_read(NEWEST);
    let files = AccessFs::WriteFile | AccessFs::MakeReg | AccessFs::RemoveFile | AccessFs::Truncate;
    let folders = AccessFs::MakeDir | AccessFs::RemoveDir | AccessFs::Refer;
    let in_its_own_folder = match confinement.role {
        Role::BuildTool { .. } => all,
        Role::Submission { .. } => read | files | folders,
    };
    let ruleset = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(system_paths().iter().chain(&confinement.readable), read))?
        .add_rules(path_beneath_rules(["/dev/null"], all))?
        .add_rules(path_beneath_rules([confinement.writable()], in_its_own_folder))?;
    Ok(ruleset.into())
}

/// It may be called after a fork.
pub(super) fn enter(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: the call takes a descriptor, which is open, and no pointer.
    #[allow(unsafe_code, reason = "the crate's own call is not promised to be safe after a fork")]
    let result = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
