//! Submissions that crash as they start, or are interrupted. Crashes and hangs on a board are
//! tested in `src/submission/tests.rs`, where the time limits can be shortened.

use crate::support::*;

#[test]
fn a_crash_in_a_global_constructor_fails_every_board_with_one_finding() {
    let report = Project::new()
        .grade(&format!("#include <string>\nint early = std::stoi(\"\");\n{DOES_NOTHING}"));
    assert_eq!((&report["status"], &report["mark"]), (&"fail".into(), &0.0.into()));
    assert!(
        report["findings"][0]["detail"].as_str().unwrap().starts_with("while starting")
            && report["findings"][1].is_null()
    );
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_no_process_and_no_file() {
    use rustix::process::{Pid, Signal, kill_process};
    let project = Project::new();
    let stubborn =
        c::DOES_NOTHING.replace("{}", "{ signal(SIGINT, SIG_IGN); fork(); for (;;) pause(); }");
    project.file("game.c", format!("#include <signal.h>\n#include <unistd.h>\n{stubborn}"));
    let child = project.command("grade game.c --sizes 3 --no-sandbox").spawn().unwrap();
    wait_until("the submission has forked", || {
        project.children().iter().filter(|line| line.ends_with("program\0")).count() == 2
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(130), 0));
    project.assert_nothing_is_left();
}
