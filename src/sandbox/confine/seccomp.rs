//! seccomp denies what Landlock does not cover: sockets, new processes, changes to other files'
//! metadata, and ways out of the process group or round the memory limit.

use super::{Confinement, Memory, landlock, policy::Role};
use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use std::{collections::BTreeMap, env, sync::LazyLock, thread};

/// A call is refused if any of its rules matches, or if it has none.
type Refusals = BTreeMap<c_long, Vec<SeccompRule>>;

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

/// It is tried for real, on a thread that then ends: under an emulator, `/proc` says that seccomp
/// is there, but every filter is refused.
pub(super) fn works() -> bool {
    static WORKS: LazyLock<bool> = LazyLock::new(|| {
        let Ok(filter) = compile(outright([SYS_socket]), EPERM) else { return false };
        matches!(thread::spawn(move || seccompiler::apply_filter(&filter)).join(), Ok(Ok(())))
    });
    *WORKS
}

pub(super) fn filters(confinement: &Confinement) -> Result<Vec<BpfProgram>, BackendError> {
    let mut denied = denied_to_all()?;
    // A filter cannot read the flags of these calls. When one seems to be missing, its callers
    // fall back on an older call.
    let mut missing = outright([SYS_openat2]);
    if let Role::Submission { memory, .. } = confinement.role {
        // Threads are allowed.
        denied.insert(SYS_clone, vec![when_bits(0, CLONE_THREAD, 0)?]);
        #[cfg(target_arch = "x86_64")]
        denied.extend(outright([SYS_fork, SYS_vfork]));
        // `fallocate` can reserve disk space that a file's size does not show.
        missing.extend(outright([SYS_clone3, SYS_fallocate]));
        if matches!(memory, Memory::Data | Memory::DataAndAddresses { .. }) {
            // The limit on data does not count these two kinds of mapping.
            let shared = MAP_SHARED | MAP_ANONYMOUS;
            let uncounted =
                vec![when_bits(3, shared, shared)?, when_bits(3, MAP_GROWSDOWN, MAP_GROWSDOWN)?];
            denied.insert(SYS_mmap, uncounted);
        }
    }
    let mut filters = vec![compile(missing, ENOSYS)?, compile(denied, EPERM)?];
    if cfg!(target_arch = "x86_64") {
        filters.push(no_x32());
    }
    Ok(filters)
}

fn denied_to_all() -> Result<Refusals, BackendError> {
    let mut denied = outright(ALWAYS_DENIED.iter().copied().chain(NEW_METADATA_CALLS));
    if !landlock::keeps_signals_in() {
        denied.extend(outright([SYS_kill, SYS_tkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo]));
    }
    // These take a process id, which is 0 for the caller itself.
    for call in [SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setattr] {
        denied.insert(call, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    }
    denied.insert(SYS_prctl, vec![when(0, SeccompCmpOp::Eq, PR_SET_PDEATHSIG)?]);

    // A pair of datagram sockets can send to any named socket, and "raw" is another name for them.
    // Stream pairs, which event loops need, reach only each other.
    let kind = !(SOCK_CLOEXEC | SOCK_NONBLOCK);
    let unsafe_pairs = vec![
        when(0, SeccompCmpOp::Ne, AF_UNIX)?,
        when_bits(1, kind, SOCK_DGRAM)?,
        when_bits(1, kind, SOCK_RAW)?,
    ];
    denied.insert(SYS_socketpair, unsafe_pairs);

    denied.insert(SYS_openat, truncating_without_writing(2)?);
    #[cfg(target_arch = "x86_64")]
    {
        denied.insert(SYS_open, truncating_without_writing(1)?);
        denied.extend(outright([SYS_chmod, SYS_chown, SYS_lchown]));
        denied.extend(outright([SYS_utime, SYS_utimes, SYS_futimesat]));
    }
    Ok(denied)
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

/// The x32 interface reaches the same calls under other numbers, so all of it is denied.
/// `seccompiler` cannot match a range of calls.
fn no_x32() -> BpfProgram {
    const FIRST_X32_CALL: u32 = 0x4000_0000;
    const OFFSET_OF_CALL: u32 = 0;
    let step = |code: u32, k, skip_if_false| seccompiler::sock_filter {
        code: code as u16,
        jt: 0,
        jf: skip_if_false,
        k,
    };
    vec![
        step(BPF_LD | BPF_W | BPF_ABS, OFFSET_OF_CALL, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_X32_CALL, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM.unsigned_abs(), 0),
        step(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0),
    ]
}

fn outright(calls: impl IntoIterator<Item = c_long>) -> Refusals {
    calls.into_iter().map(|call| (call, Vec::new())).collect()
}

fn when(argument: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompRule, BackendError> {
    let value = value.cast_unsigned().into();
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
}

fn when_bits(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    when(argument, SeccompCmpOp::MaskedEq(mask.cast_unsigned().into()), value)
}

fn compile(refusals: Refusals, error: c_int) -> Result<BpfProgram, BackendError> {
    let refusal = SeccompAction::Errno(error.unsigned_abs());
    let arch = env::consts::ARCH.try_into()?;
    SeccompFilter::new(refusals, SeccompAction::Allow, refusal, arch)?.try_into()
}
