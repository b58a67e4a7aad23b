//! seccomp denies what Landlock does not cover: sockets, new processes, changes to other files'
//! metadata, and ways out of the process group or round the memory limit.

use super::{Confinement, Memory, landlock, policy::Role};
use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use std::{collections::BTreeMap, env, sync::LazyLock, thread};

/// A call is refused if any of its rules matches.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

const ALWAYS_DENIED: &[c_long] = &[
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
/// Newer than the `libc` crate's tables for some machines, and the same on all of them:
/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`.
const NEW_METADATA_CALLS: [c_long; 4] = [452, 463, 466, 469];
/// The x32 interface has the same calls with this added to their numbers, and a few of its own.
#[cfg(target_arch = "x86_64")]
const X32: c_long = 0x4000_0000;
#[cfg(target_arch = "x86_64")]
const X32_ALONE: std::ops::RangeInclusive<c_long> = 512..=547;

/// It is tried for real, on a thread that then ends: under an emulator, `/proc` says that seccomp
/// is there, but every filter is refused.
pub(super) fn works() -> bool {
    static WORKS: LazyLock<bool> = LazyLock::new(|| {
        let Ok(filter) = compile(Rules::new(), EPERM) else { return false };
        matches!(thread::spawn(move || seccompiler::apply_filter(&filter)).join(), Ok(Ok(())))
    });
    *WORKS
}

pub(super) fn filters(confinement: &Confinement) -> Result<Vec<BpfProgram>, BackendError> {
    let mut denied = [ALWAYS_DENIED, &NEW_METADATA_CALLS].concat();
    #[cfg(target_arch = "x86_64")]
    denied.extend([SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]);
    if !landlock::keeps_signals_in() {
        denied.extend([SYS_kill, SYS_tkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo]);
    }
    // A filter cannot read the flags of these calls. When one seems to be missing, its callers
    // fall back on an older call.
    let mut missing = vec![SYS_openat2];
    let mut rules = rules_for_all()?;
    if let Role::Submission { memory, .. } = confinement.role {
        // Threads are allowed.
        rules.insert(SYS_clone, vec![when_bits(0, CLONE_THREAD, 0)?]);
        #[cfg(target_arch = "x86_64")]
        denied.extend([SYS_fork, SYS_vfork]);
        // `fallocate` can reserve disk space that a file's size does not show.
        missing.extend([SYS_clone3, SYS_fallocate]);
        if !matches!(memory, Memory::AddressSpace | Memory::Unlimited) {
            // The limit on data does not count these two kinds of mapping.
            let shared = MAP_SHARED | MAP_ANONYMOUS;
            let uncounted =
                vec![when_bits(3, shared, shared)?, when_bits(3, MAP_GROWSDOWN, MAP_GROWSDOWN)?];
            rules.insert(SYS_mmap, uncounted);
        }
    }
    rules.extend(always(denied));
    #[cfg(target_arch = "x86_64")]
    {
        let guarded = rules.keys().chain(&missing).copied().chain(X32_ALONE);
        rules.extend(always(guarded.map(|call| X32 + call).collect()));
    }
    // Each filter also kills a child that uses another architecture's calls.
    Ok(vec![compile(rules, EPERM)?, compile(always(missing), ENOSYS)?])
}

fn rules_for_all() -> Result<Rules, BackendError> {
    let mut rules = Rules::new();
    // These take a process id, which is 0 for the caller itself.
    for call in [SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setattr] {
        rules.insert(call, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    }
    rules.insert(SYS_prctl, vec![when(0, SeccompCmpOp::Eq, PR_SET_PDEATHSIG)?]);

    // A pair of datagram sockets can send to any named socket, and "raw" is another name for them.
    // Stream pairs, which event loops need, reach only each other.
    let kind = !(SOCK_CLOEXEC | SOCK_NONBLOCK);
    let unsafe_pairs = vec![
        when(0, SeccompCmpOp::Ne, AF_UNIX)?,
        when_bits(1, kind, SOCK_DGRAM)?,
        when_bits(1, kind, SOCK_RAW)?,
    ];
    rules.insert(SYS_socketpair, unsafe_pairs);

    rules.insert(SYS_openat, truncating_without_writing(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(SYS_open, truncating_without_writing(1)?);
    Ok(rules)
}

/// Before Linux 6.2, Landlock lets such an `open` empty a file that may only be read.
fn truncating_without_writing(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let mode = O_WRONLY | O_RDWR;
    // With both bits of the mode set, a file is opened for neither reading nor writing.
    [O_RDONLY, mode]
        .map(|how| when_bits(flags, mode | O_TRUNC, how | O_TRUNC))
        .into_iter()
        .collect()
}

/// A call with no rules is refused whatever its arguments.
fn always(calls: Vec<c_long>) -> Rules {
    calls.into_iter().map(|call| (call, Vec::new())).collect()
}

fn when(argument: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompRule, BackendError> {
    let value = value.cast_unsigned().into();
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
}

fn when_bits(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    when(argument, SeccompCmpOp::MaskedEq(mask.cast_unsigned().into()), value)
}

fn compile(rules: Rules, error: c_int) -> Result<BpfProgram, BackendError> {
    let refusal = SeccompAction::Errno(error.unsigned_abs());
    let arch = env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, refusal, arch)?.try_into()
}
