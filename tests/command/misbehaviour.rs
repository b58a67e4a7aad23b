//! Submissions that crash, hang or are interrupted.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};

const HEADERS: &str = "#include <csignal>\n#include <cstdio>\n#include <cstdlib>\n#include <ctime>\n#include <unistd.h>";

#[track_caller]
fn assert_costs_only_merging(statement: &str, options: &str, failure: &str, words: &str) {
    let report = Project::new().grade(&when_merging(HEADERS, statement), options);
    let findings = report["findings"].as_array().unwrap();
    assert_eq!(
        (&report["mark"], findings.len(), &findings[0]["failure"]),
        (&70.0.into(), 1, &failure.into()),
        "{report}"
    );
    assert!(findings[0]["detail"].as_str().unwrap().contains(words), "{report}");
    assert_eq!(findings[0]["before"][0], serde_json::json!(["0x1", "0x1", ""]));
}

#[test]
fn an_exception_is_a_verdict() {
    assert_costs_only_merging("std::stoi(\"\");", "", "exception", "std::invalid_argument: stoi");
    assert_costs_only_merging("throw 7;", "", "exception", "uncaught exception int");
}

#[test]
fn a_signal_is_a_verdict() {
    assert_costs_only_merging("std::raise(SIGSEGV);", "", "crash", "segmentation fault");
    assert_costs_only_merging("std::abort();", "", "crash", "aborted");
}

#[test]
fn an_exit_is_a_verdict_even_with_code_0() {
    assert_costs_only_merging("std::exit(0);", "", "exit", "exited with code 0");
}

#[test]
fn an_endless_loop_is_a_verdict() {
    assert_costs_only_merging(
        "for (volatile int i = 0;; i = 0) {}",
        "--only left",
        "hang",
        "CPU time",
    );
}

#[test]
fn an_endless_sleep_is_a_verdict() {
    assert_costs_only_merging("for (;;) usleep(1000);", "--only left", "hang", "asleep");
}

#[test]
fn a_flood_is_a_verdict() {
    assert_costs_only_merging(
        "for (;;) std::puts(\"still here\");",
        "--only left",
        "flood",
        "printing",
    );
}

#[test]
fn printing_for_longer_than_the_time_limit_costs_nothing() {
    // About a minute for each board if it were all written, and a few milliseconds if not.
    let chatty =
        "for (int i = 0; i < 1000 && g[2][2] == \"0x4\"; ++i) std::cerr << std::setw(99999) << i;";
    let source = correct_with("#include <iomanip>\n#include <iostream>", chatty);
    assert_eq!(Project::new().grade(&source, "--only left")["mark"], 100.0);
}

#[test]
fn a_bounds_check_is_recognised_and_output_is_shown_after_much_printing() {
    let first = "std::cout << std::string(9999, '.') << \"mine\\n\"; if (g[0][0] == g[0][1] && g[0][0] != \"\") g[0][size].clear();";
    let report = Project::new().grade(&correct_with("#include <iostream>", first), "--only left");
    let finding = &report["findings"][0];
    assert_eq!(
        (&finding["failure"], report["findings"][1].is_null()),
        (&"out-of-range".into(), true)
    );
    assert!(finding["output"].as_str().unwrap().contains("mine"), "{report}");
}

#[test]
fn a_crash_that_needs_an_earlier_call_is_still_reported_as_a_crash() {
    let first = "static int calls = 0; if (++calls == 2) std::abort();";
    let report = Project::new().grade(&correct_with(HEADERS, first), "--only left");
    let finding = &report["findings"][0];
    assert_eq!(
        (&finding["failure"], &finding["faults"]),
        (&"crash".into(), &serde_json::json!([]))
    );
    let detail = finding["detail"].as_str().unwrap();
    assert!(detail.contains("aborted") && detail.contains("a fresh start"), "{report}");
}

#[test]
fn slow_is_not_wrong() {
    let slow = "static int calls = 0;
        if (++calls <= 3) for (auto start = std::clock(); std::clock() - start < CLOCKS_PER_SEC * 0.8;) {}";
    assert_eq!(Project::new().grade(&correct_with(HEADERS, slow), "")["mark"], 100.0);
}

#[test]
fn a_crash_in_a_global_constructor_fails_every_board_with_one_finding() {
    let report = Project::new()
        .grade(&correct_with("#include <string>\nint early = std::stoi(\"\");", ""), "");
    assert_eq!((&report["status"], &report["mark"]), (&"fail".into(), &0.0.into()));
    assert!(
        report["findings"][0]["detail"].as_str().unwrap().starts_with("while starting")
            && report["findings"][1].is_null()
    );
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_no_process_and_no_file() {
    let project = Project::new();
    project.file(
        "game.h",
        correct_with(HEADERS, "std::signal(SIGINT, SIG_IGN); fork(); for (;;) pause();"),
    );
    let child = project.command("grade game.h --sizes 3 --no-sandbox").spawn().unwrap();
    wait_until("the submission has forked", || {
        project.children().iter().filter(|line| line.ends_with("program\0")).count() == 2
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(130), 0));
    project.assert_nothing_is_left();
}
