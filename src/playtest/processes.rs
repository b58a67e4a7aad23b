//! The processes that a game or a browser has started, wherever they have got to.

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

/// While it lives, orphans become our own children. Dropping it ends them all.
pub(super) struct Guardian;

impl Guardian {
    pub fn new() -> Guardian {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Guardian
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        end_all();
    }
}

pub(super) fn end_all() {
    // One may have forked between the listing and the signal.
    for _ in 0..100 {
        let all = Vec::from_iter(descendants().into_iter().filter_map(Pid::from_raw));
        if all.is_empty() {
            return;
        }
        for &pid in &all {
            let _ = kill_process(pid, Signal::KILL);
        }
        // Parents come first, so each is our own child by its turn.
        for pid in all {
            let _ = waitpid(Some(pid), WaitOptions::empty());
        }
    }
}

#[cfg(target_os = "linux")]
pub(super) fn descendants() -> Vec<i32> {
    let processes = procfs::process::all_processes().into_iter().flatten().flatten();
    let pairs = Vec::from_iter(processes.filter_map(|it| Some((it.pid, it.stat().ok()?.ppid))));
    let mut family = vec![std::process::id().cast_signed()];
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        family.extend(pairs.iter().filter(|&&(_, ppid)| ppid == parent).map(|(pid, _)| pid));
        next += 1;
    }
    family.split_off(1)
}

/// Elsewhere, only the process group is ended.
#[cfg(not(target_os = "linux"))]
pub(super) fn descendants() -> Vec<i32> {
    Vec::new()
}
