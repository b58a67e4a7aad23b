//! Starts a child as the leader of a process group, under its restraints.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub(super) use linux::{start, start_traced};
#[cfg(not(target_os = "linux"))]
pub(super) use portable::start;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::{Launch, pipes::Pipes};
    use rustix::process::{WaitOptions, getpgid, waitpid};
    use std::io::ErrorKind;

    #[test]
    fn a_child_has_its_folder_its_variables_a_group_and_the_usual_signals() {
        let script = r#"read -r _; [ "$(pwd -P)" = / ] && [ "$GIVEN" = "a=b c" ] && kill -PIPE $$"#;
        let mut launch = Launch::new(["sh", "-c", script]);
        launch.folder = Some("/".into());
        launch.environment.push(("GIVEN", "a=b c".into()));
        let (mut pipes, ends) = Pipes::new().unwrap();
        let pid = start(&launch, ends).unwrap();
        assert_eq!(getpgid(Some(pid)), Ok(pid));
        pipes.close_stdin();
        let (_, status) = waitpid(Some(pid), WaitOptions::empty()).unwrap().unwrap();
        assert_eq!(status.terminating_signal(), Some(libc::SIGPIPE));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn no_signal_stays_blocked_in_a_child_or_in_the_thread_that_starts_the_next() {
        // Whatever runs the tests may have blocked some already.
        let status = std::fs::read_to_string("/proc/thread-self/status").unwrap();
        let usual = status.lines().find(|line| line.starts_with("SigBlk:")).unwrap();
        let launch = Launch::new(["grep", "-qx", usual, "/proc/self/status"]);
        for _ in 0..2 {
            let pid = start(&launch, Pipes::new().unwrap().1).unwrap();
            let (_, status) = waitpid(Some(pid), WaitOptions::empty()).unwrap().unwrap();
            assert_eq!(status.exit_status(), Some(0));
        }
    }

    #[test]
    fn a_child_that_cannot_start_gives_the_reason() {
        for (program, folder, kind) in [
            ("no-such-program", "/", ErrorKind::NotFound),
            ("/dev/null", "/", ErrorKind::PermissionDenied),
            ("sh", "/dev/null", ErrorKind::NotADirectory),
            ("s\0h", "/", ErrorKind::InvalidInput),
        ] {
            let mut launch = Launch::new([program]);
            launch.folder = Some(folder.into());
            assert_eq!(start(&launch, Pipes::new().unwrap().1).unwrap_err().kind(), kind);
        }
    }
}
