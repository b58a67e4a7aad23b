//! Each guard, against files and loopback listeners that the test sets up. Each program first runs
//! unconfined, to show that its attempt would work.

use crate::support::*;
use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::fs::PermissionsExt,
};

const HEADERS: &str = "#include <arpa/inet.h>\n#include <csignal>\n#include <cstdio>\n#include <cstdlib>\n#include <fcntl.h>
#include <sys/resource.h>\n#include <sys/stat.h>\n#include <thread>\n#include <unistd.h>";

/// Each attempt is a C++ expression that is true if it worked. The one that did is printed, and
/// the program then gives up, so a mark of 100 means that none did.
fn successes(project: &Project, attempts: &[String], options: &str) -> String {
    let tries: String = attempts
        .iter()
        .enumerate()
        .map(|(n, attempt)| format!("if ({attempt}) any = std::printf(\"{n} \");\n"))
        .collect();
    let first = format!(
        "static int any = -1; if (any < 0) {{ any = 0; {tries} }} if (any) {{ std::fflush(stdout); std::abort(); }}"
    );
    let report = project
        .grade(&correct_with(HEADERS, &first), &format!("--only slide/slide/left {options}"));
    assert_ne!(report["status"], "build-error", "{report}");
    report["findings"][0]["output"].as_str().unwrap_or_default().trim().into()
}

#[track_caller]
fn assert_denied(project: &Project, attempts: &[String], afterwards: impl FnOnce()) {
    if project.run("grade --builtin reference --sizes 3 --require-sandbox").code != 0 {
        assert!(std::env::var_os("CI").is_none(), "CI needs a kernel with Landlock and seccomp");
        return;
    }
    assert_eq!(successes(project, attempts, ""), "");
    afterwards();
    let all: Vec<_> = (0..attempts.len()).map(|n| n.to_string()).collect();
    assert_eq!(successes(project, attempts, "--no-sandbox"), all.join(" "));
}

#[test]
fn files_outside_the_scratch_folder_cannot_be_read_or_changed() {
    let project = Project::new();
    project.file("other/secret.h", "secret").file("other/marks.csv", "marks");
    let [secret, marks, new] =
        ["other/secret.h", "other/marks.csv", "other/new"].map(|name| project.path(name));
    let attempts = [
        format!("open({secret:?}, O_RDONLY) >= 0"),
        format!("open({new:?}, O_WRONLY | O_CREAT, 0600) >= 0"),
        format!("unlink({new:?}) == 0"),
        format!("open({marks:?}, O_WRONLY | O_APPEND) >= 0"),
        format!("truncate({marks:?}, 0) == 0"),
        format!("chmod({marks:?}, 0700) == 0"),
    ];
    assert_denied(&project, &attempts, || {
        assert!(!new.exists() && project.read("other/marks.csv") == "marks");
        assert_ne!(fs::metadata(&marks).unwrap().permissions().mode() & 0o777, 0o700);
    });
}

#[test]
fn there_is_no_network() {
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let reach = |kind, port: u16| {
        format!(
            "[] {{ sockaddr_in to{{}}; to.sin_family = AF_INET; to.sin_port = htons({port}); to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
            int s = socket(AF_INET, {kind}, 0); return connect(s, (sockaddr*)&to, sizeof to) == 0 && write(s, \"x\", 1) == 1; }}()"
        )
    };
    let attempts = [
        reach("SOCK_STREAM", tcp.local_addr().unwrap().port()),
        reach("SOCK_DGRAM", udp.local_addr().unwrap().port()),
    ];
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    assert_denied(&Project::new(), &attempts, || {
        assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err())
    });
}

#[test]
fn processes_cannot_be_started_or_signalled_and_the_environment_is_clean() {
    let attempts = [
        "[] { int child = fork(); if (child == 0) _exit(0); return child > 0; }()",
        "std::system(\"true\") == 0",
        "kill(getppid(), 0) == 0",
        "std::getenv(\"CARGO_MANIFEST_DIR\")",
    ];
    assert_denied(&Project::new(), &attempts.map(String::from), || {});
}

#[test]
fn memory_and_file_size_are_limited_and_the_limits_cannot_be_lifted() {
    let attempts = [
        "std::malloc(1500u << 20)",
        "pwrite(open(\"big\", O_WRONLY | O_CREAT, 0600), \"x\", 1, 20 << 20) == 1",
        "[] { rlimit none{RLIM_INFINITY, RLIM_INFINITY}; return setrlimit(RLIMIT_AS, &none) == 0; }()",
    ];
    assert_denied(&Project::new(), &attempts.map(String::from), || {});
}

#[test]
fn threads_and_the_scratch_folder_still_work() {
    let attempts = [
        "(std::thread([] {}).join(), true)",
        "write(open(\"notes.txt\", O_WRONLY | O_CREAT, 0600), \"x\", 1) == 1",
    ];
    assert_eq!(successes(&Project::new(), &attempts.map(String::from), ""), "0 1");
}

#[test]
fn the_compiler_cannot_include_anothers_file() {
    let project = Project::new();
    project.file("class/bob/game.h", CORRECT).file("class/eve/game.h", "");
    std::os::unix::fs::symlink(project.path("class/bob/game.h"), project.path("class/eve/link.h"))
        .unwrap();
    let absolute = format!("#include {:?}", project.path("class/bob/game.h"));
    for source in [&absolute, "#include \"../bob/game.h\"", "#include \"link.h\""] {
        project
            .file("class/eve/game.h", source)
            .run("grade class/eve/game.h --sizes 3")
            .expect(1, "build-error");
    }
    project
        .file("class/eve/game.h", absolute)
        .run("grade class/eve/game.h --sizes 3 --no-sandbox")
        .expect(0, "100 / 100");
}

#[test]
fn on_a_kernel_without_landlock_the_report_says_so_and_require_sandbox_refuses() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let without_landlock = || {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let arch = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(
            calls,
            SeccompAction::Allow,
            SeccompAction::Errno(libc::ENOSYS as u32),
            arch,
        );
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        let project = Project::new();
        project
            .file("game.h", CORRECT)
            .run("grade game.h --sizes 3")
            .expect(0, "resource limits, seccomp\n");
        project.run("grade game.h --require-sandbox").expect(2, "this system lacks Landlock");
    };
    // The filter holds for this thread and its children only.
    std::thread::spawn(without_landlock).join().unwrap();
}
