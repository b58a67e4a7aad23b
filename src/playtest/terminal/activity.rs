//! What a program is doing. A quiet screen alone may be one that is drawn, slept on, and drawn again.

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux tells"))]
pub(super) enum Activity {
    Computing,
    /// For a time, or we cannot tell.
    Sleeping,
    /// A thread waits for input, with no time limit. It may have others, which may wake.
    Waiting {
        is_alone: bool,
    },
}

#[cfg(not(target_os = "linux"))]
pub(super) fn now() -> Activity {
    Activity::Sleeping
}

#[cfg(target_os = "linux")]
pub(super) fn now() -> Activity {
    let (mut waits, mut is_alone) = (false, true);
    for pid in crate::playtest::processes::descendants() {
        let Ok(threads) = procfs::process::Process::new(pid).and_then(|it| it.tasks()) else {
            continue;
        };
        for thread in threads.flatten() {
            match thread.stat().map(|it| it.state) {
                Ok('R' | 'D') => return Activity::Computing,
                Ok('S') => {}
                _ => continue,
            }
            let call = std::fs::read_to_string(format!("/proc/{pid}/task/{}/syscall", thread.tid));
            let (number, arguments) = read_call(&call.unwrap_or_default());
            let waits_for_input = has_no_time_limit(pid, number, &arguments);
            waits |= waits_for_input;
            // A shell that waits for its child does nothing of its own.
            is_alone &= waits_for_input || [libc::SYS_wait4, libc::SYS_waitid].contains(&number);
        }
    }
    if waits { Activity::Waiting { is_alone } } else { Activity::Sleeping }
}

#[cfg(target_os = "linux")]
fn read_call(line: &str) -> (libc::c_long, Vec<u64>) {
    let mut words = line.split_whitespace();
    let number = words.next().and_then(|it| it.parse().ok()).unwrap_or(-1);
    let mut arguments =
        Vec::from_iter(words.filter_map(|it| u64::from_str_radix(it.strip_prefix("0x")?, 16).ok()));
    arguments.resize(6, 1);
    (number, arguments)
}

#[cfg(target_os = "linux")]
fn has_no_time_limit(pid: i32, call: libc::c_long, arguments: &[u64]) -> bool {
    let is_minus_one = |at: usize| arguments[at] as i32 == -1;
    match call {
        libc::SYS_read | libc::SYS_readv => {
            let file = std::fs::read_link(format!("/proc/{pid}/fd/{}", arguments[0]));
            file.is_ok_and(|it| it.starts_with("/dev/pts") || it.starts_with("/dev/tty"))
        }
        libc::SYS_ppoll => arguments[2] == 0,
        libc::SYS_pselect6 => arguments[4] == 0,
        libc::SYS_epoll_pwait => is_minus_one(3),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => is_minus_one(2),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => arguments[4] == 0,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => is_minus_one(3),
        _ => false,
    }
}
