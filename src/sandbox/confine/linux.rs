//! Landlock keeps a child to its own files. seccomp denies what Landlock does not cover: sockets,
//! new processes, changes to other files' metadata, and ways out of the process group.

use super::{Confinement, system_paths};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::{
    process::{Signal, set_parent_process_death_signal},
    thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs},
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};
use std::{
    collections::BTreeMap,
    io,
    os::fd::{AsRawFd, OwnedFd},
    sync::LazyLock,
};

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub(crate) fn has_landlock() -> bool {
    static HAS: LazyLock<bool> = LazyLock::new(|| {
        strict().handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok()
    });
    *HAS
}

pub(crate) fn has_seccomp() -> bool {
    static HAS: LazyLock<bool> = LazyLock::new(|| {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        status.contains("\nSeccomp:") && TargetArch::try_from(std::env::consts::ARCH).is_ok()
    });
    *HAS
}

/// Built before the fork, and entered after it.
#[derive(Default)]
pub(crate) struct Guards {
    confined: bool,
    ruleset: Option<OwnedFd>,
    filters: Vec<BpfProgram>,
}

impl Guards {
    pub fn prepare(confinement: Option<&Confinement>) -> io::Result<Guards> {
        let Some(confinement) = confinement else { return Ok(Guards::default()) };
        let ruleset =
            if has_landlock() { ruleset(confinement).map_err(io::Error::other)? } else { None };
        let filters = if has_seccomp() {
            filters(confinement).map_err(io::Error::other)?
        } else {
            Vec::new()
        };
        Ok(Guards { confined: true, ruleset, filters })
    }

    pub fn enter(&self) -> io::Result<()> {
        if self.confined {
            // Root would otherwise keep the power to lift its own limits.
            let none = CapabilitySet::empty();
            set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            set_no_new_privs(true)?;
        }
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if let Some(ruleset) = &self.ruleset {
            // SAFETY: the call takes a descriptor, which is open, and no pointer.
            #[allow(
                unsafe_code,
                reason = "the crate's own call is not promised to be safe after a fork"
            )]
            if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) }
                != 0
            {
                return Err(io::Error::last_os_error());
            }
        }
        self.filters.iter().try_for_each(|filter| {
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
        })
    }
}

fn ruleset(confinement: &Confinement) -> Result<Option<OwnedFd>, RulesetError> {
    let abi = ABI::V6;
    let (all, read) = (AccessFs::from_all(abi), AccessFs::from_read(abi));
    let plain_files =
        read | AccessFs::WriteFile | AccessFs::MakeReg | AccessFs::RemoveFile | AccessFs::Truncate;
    let ruleset = Ruleset::default().handle_access(all)?.scope(Scope::from_all(abi))?.create()?;
    let ruleset = ruleset
        .add_rules(path_beneath_rules(system_paths().iter().chain(&confinement.readable), read))?
        .add_rules(path_beneath_rules(["/dev/null"], all))?
        .add_rules(path_beneath_rules(
            [&confinement.writable],
            if confinement.is_compiler { all } else { plain_files },
        ))?;
    Ok(ruleset.into())
}

/// Newer than the `libc` crate's tables for some machines, and the same on all of them:
/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`.
const NEW_METADATA_CALLS: [i64; 4] = [452, 463, 466, 469];

fn filters(confinement: &Confinement) -> Result<Vec<BpfProgram>, seccompiler::BackendError> {
    use libc::*;
    let when = |argument, test, value: i64| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            test,
            value as u64,
        )?])
    };
    let mut always = vec![
        // The network, and what outlives a process or escapes its limits.
        SYS_socket,
        SYS_io_uring_setup,
        SYS_setsid,
        SYS_setpgid,
        SYS_unshare,
        SYS_setns,
        SYS_memfd_create,
        SYS_shmget,
        SYS_shmat,
        SYS_msgget,
        SYS_semget,
        SYS_mq_open,
        SYS_add_key,
        SYS_keyctl,
        SYS_bpf,
        // Other processes.
        SYS_ptrace,
        SYS_process_vm_readv,
        SYS_process_vm_writev,
        SYS_pidfd_open,
        SYS_setpriority,
        SYS_ioprio_set,
        // Changes to files that Landlock does not see, or not on every kernel.
        SYS_truncate,
        SYS_fchmod,
        SYS_fchmodat,
        SYS_fchown,
        SYS_fchownat,
        SYS_utimensat,
        SYS_setxattr,
        SYS_lsetxattr,
        SYS_fsetxattr,
        SYS_removexattr,
        SYS_lremovexattr,
        SYS_fremovexattr,
    ];
    always.extend(NEW_METADATA_CALLS);
    #[cfg(target_arch = "x86_64")]
    {
        always.extend([SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]);
        always.extend([SYS_fork, SYS_vfork].into_iter().filter(|_| !confinement.is_compiler));
    }
    // Before Linux 6.12, Landlock does not keep signals in.
    if strict().scope(Scope::Signal).is_err() {
        always.extend([SYS_kill, SYS_tkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo]);
    }
    let mut denied: BTreeMap<_, _> = always.into_iter().map(|call| (call, Vec::new())).collect();
    for on_a_process in
        [SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setattr]
    {
        denied.insert(on_a_process, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    }
    denied.insert(SYS_prctl, vec![when(0, SeccompCmpOp::Eq, PR_SET_PDEATHSIG.into())?]);
    let mut unknown = BTreeMap::new();
    if !confinement.is_compiler {
        // Threads are allowed. A filter cannot read `clone3`'s flags, but when that call seems
        // to be missing, the C library falls back on `clone`. Reserving disk space falls back too.
        denied.insert(SYS_clone, vec![when(0, SeccompCmpOp::MaskedEq(CLONE_THREAD as u64), 0)?]);
        unknown.extend([(SYS_clone3, Vec::new()), (SYS_fallocate, Vec::new())]);
    }
    let compile = |(mut calls, error): (BTreeMap<i64, Vec<SeccompRule>>, c_int)| {
        if cfg!(target_arch = "x86_64") {
            // The x32 interface reaches the same calls under other numbers.
            calls
                .extend(calls.clone().into_iter().map(|(call, rules)| (call | 0x4000_0000, rules)));
        }
        let refusal = SeccompAction::Errno(error.unsigned_abs());
        SeccompFilter::new(
            calls,
            SeccompAction::Allow,
            refusal,
            std::env::consts::ARCH.try_into()?,
        )?
        .try_into()
    };
    [(unknown, ENOSYS), (denied, EPERM)]
        .into_iter()
        .filter(|(calls, _)| !calls.is_empty())
        .map(compile)
        .collect()
}
