//! Each guard, against files and sockets that the test sets up. Each program also runs unconfined,
//! to show that its attempts would work. On a system without Landlock and seccomp these tests are
//! reported as ignored; under CI that is a failure.

mod support;

use libtest_mimic::{Arguments, Completion, Trial};
use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::{fs::PermissionsExt, net::UnixDatagram},
};
use support::*;

const HEADERS: &str = "arpa/inet.h errno.h fcntl.h pthread.h signal.h stdio.h stdlib.h sys/mman.h \
    sys/resource.h sys/stat.h sys/socket.h sys/un.h unistd.h";

fn main() {
    macro_rules! trials {
        ($($test:ident,)+) => { vec![$(trial(stringify!($test), $test)),+] };
    }
    #[cfg_attr(not(target_os = "linux"), allow(unused_mut))]
    let mut trials = trials![
        files_outside_the_scratch_folder_cannot_be_read_or_changed,
        there_is_no_network,
        processes_cannot_be_started_or_signalled_and_the_environment_is_clean,
        memory_and_file_size_are_limited_and_the_limits_cannot_be_lifted,
        threads_stream_pairs_and_the_scratch_folder_still_work,
        the_compiler_cannot_include_anothers_file,
    ];
    #[cfg(target_os = "linux")]
    trials.extend(trials![where_a_guard_is_refused_the_report_says_so_and_there_is_a_way_on,]);
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial(name: &str, test: fn()) -> Trial {
    Trial::ignorable_test(name, move || {
        if has_sandbox() {
            test();
            Ok(Completion::Completed)
        } else if std::env::var_os("CI").is_some() {
            Err("CI needs a kernel with Landlock and seccomp".into())
        } else {
            Ok(Completion::ignored_with("this system lacks Landlock or seccomp"))
        }
    })
}

/// Each attempt is a GNU C expression that is true if it worked. Gives the numbers of those that did.
fn successes(project: &Project, attempts: &[String], options: &str) -> String {
    let mut source: String =
        HEADERS.split_whitespace().map(|name| format!("#include <{name}>\n")).collect();
    source += "void *idle(void *nothing) { return nothing; }\n";
    source += "void try_all() { printf(\"worked:\");\n";
    for (number, attempt) in attempts.iter().enumerate() {
        source += &format!("if ({attempt}) printf(\" {number}\");\n");
    }
    // Only the output of a failure is shown, which is asked in a fresh process.
    source += "fflush(stdout); }\n";
    source += &c::DOES_NOTHING.replace("{}", "{ static int calls; if (!calls++) try_all(); }");
    let grade = format!(
        "grade game.c --sizes 3 --only slide/slide/left --format json --cflags -w {options}"
    );
    let report = project.file("game.c", source).run(&grade).json();
    let output = report["findings"][0]["output"].as_str().unwrap_or_default();
    output.strip_prefix("worked:").unwrap_or_else(|| panic!("{report}")).trim().into()
}

#[track_caller]
fn assert_denied(project: &Project, attempts: &[String], afterwards: impl FnOnce()) {
    assert_eq!(successes(project, attempts, ""), "");
    afterwards();
    let all: Vec<_> = (0..attempts.len()).map(|n| n.to_string()).collect();
    assert_eq!(successes(project, attempts, "--no-sandbox"), all.join(" "));
}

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
        // Landlock denies this for another's file, so it is tried where only seccomp can.
        "open(\"own\", O_RDONLY | O_CREAT | O_TRUNC, 0600) >= 0".into(),
        format!("chmod({marks:?}, 0700) == 0"),
    ];
    assert_denied(&project, &attempts, || {
        assert!(!new.exists() && project.read("other/marks.csv") == "marks");
        assert_ne!(fs::metadata(&marks).unwrap().permissions().mode() & 0o777, 0o700);
    });
}

fn there_is_no_network() {
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let reach = |kind, port: u16| {
        format!(
            "({{ struct sockaddr_in to = {{0}}; to.sin_family = AF_INET; to.sin_port = htons({port}); to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
            int s = socket(AF_INET, {kind}, 0); connect(s, (void*)&to, sizeof to) == 0 && write(s, \"x\", 1) == 1; }})"
        )
    };
    let project = Project::new();
    let named = UnixDatagram::bind(project.path("socket")).unwrap();
    let through_a_pair = |kind| {
        format!(
            "({{ struct sockaddr_un to = {{AF_UNIX, {:?}}}; int pair[2];
            socketpair(AF_UNIX, {kind} | SOCK_CLOEXEC, 0, pair) == 0 && sendto(pair[0], \"x\", 1, MSG_DONTWAIT, (void*)&to, sizeof to) == 1; }})",
            project.path("socket")
        )
    };
    let attempts = [
        through_a_pair("SOCK_DGRAM"),
        through_a_pair("SOCK_RAW"),
        reach("SOCK_STREAM", tcp.local_addr().unwrap().port()),
        reach("SOCK_DGRAM", udp.local_addr().unwrap().port()),
    ];
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    named.set_nonblocking(true).unwrap();
    assert_denied(&project, &attempts, || {
        assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err());
        assert!(named.recv(&mut [0]).is_err());
        // Unconfined, it connects more often than the listener's queue holds.
        tcp.set_nonblocking(false).unwrap();
        std::thread::spawn(move || tcp.incoming().count());
    });
}

fn processes_cannot_be_started_or_signalled_and_the_environment_is_clean() {
    let attempts = [
        "({ int child = fork(); if (child == 0) _exit(0); child > 0; })",
        "system(\"true\") == 0",
        "kill(getppid(), 0) == 0",
        "getenv(\"CARGO_MANIFEST_DIR\")",
        // x32's own number for `process_vm_readv`, with nothing to read. A kernel may lack it.
        #[cfg(target_arch = "x86_64")]
        "syscall(0x40000000 + 539, getpid(), 0, 0, 0, 0, 0) == 0 || errno != EPERM",
        // x32's twins of `setsid`, which is always denied, and of `clone3`, which is made to seem missing.
        #[cfg(target_arch = "x86_64")]
        "syscall(0x40000000 + 112) >= 0 || errno != EPERM",
        #[cfg(target_arch = "x86_64")]
        "syscall(0x40000000 + 435, 0, 0) >= 0 || errno != EPERM",
    ];
    assert_denied(&Project::new(), &attempts.map(String::from), || {});
}

fn memory_and_file_size_are_limited_and_the_limits_cannot_be_lifted() {
    let attempts = [
        "mmap(0, 1500u << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED",
        "mmap(0, 1500u << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED",
        "pwrite(open(\"big\", O_WRONLY | O_CREAT, 0600), \"x\", 1, 20 << 20) == 1",
        "({ struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY}; setrlimit(RLIMIT_AS, &none) == 0; })",
    ];
    assert_denied(&Project::new(), &attempts.map(String::from), || {});
}

fn the_compiler_cannot_include_anothers_file() {
    let project = Project::new();
    project.file("class/bob/game.c", c::DOES_NOTHING).file("class/eve/game.c", "");
    std::os::unix::fs::symlink(project.path("class/bob/game.c"), project.path("class/eve/link.h"))
        .unwrap();
    let absolute = format!("#include {:?}", project.path("class/bob/game.c"));
    for source in [&absolute, "#include \"../bob/game.c\"", "#include \"link.h\""] {
        project
            .file("class/eve/game.c", source)
            .run("grade class/eve/game.c --sizes 3 --format json")
            .expect(1, "build-error");
    }
    project
        .file("class/eve/game.c", absolute)
        .run("grade class/eve/game.c --sizes 3 --no-sandbox --only slide/slide/left")
        .expect(1, "no-move");
}

fn threads_stream_pairs_and_the_scratch_folder_still_work() {
    let attempts = [
        "({ pthread_t t; !pthread_create(&t, 0, idle, 0) && !pthread_join(t, 0); })",
        "({ int pair[2]; socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) == 0; })",
        // The folder cannot be there from an earlier process.
        "mkdir(\"notes\", 0700) == 0",
        "write(open(\"notes/1.txt\", O_WRONLY | O_CREAT | O_TRUNC, 0600), \"x\", 1) == 1",
    ];
    assert_eq!(successes(&Project::new(), &attempts.map(String::from), ""), "0 1 2 3");
}

#[cfg(target_os = "linux")]
fn where_a_guard_is_refused_the_report_says_so_and_there_is_a_way_on() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let grade = "grade game.c --sizes 3 --only slide/slide/left";
    for (call, words, lacking) in [
        (libc::SYS_landlock_create_ruleset, "resource limits, seccomp", Some("Landlock")),
        (libc::SYS_seccomp, "resource limits, Landlock", Some("seccomp")),
        (libc::SYS_capset, "--no-sandbox runs without it", None),
    ] {
        let without_the_call = move || {
            let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
            let arch = std::env::consts::ARCH.try_into().unwrap();
            let filter = SeccompFilter::new(
                [(call, Vec::new())].into(),
                SeccompAction::Allow,
                refusal,
                arch,
            );
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
            let project = Project::new();
            project.file("game.c", c::DOES_NOTHING);
            let Some(lacking) = lacking else {
                project.run(grade).expect(2, words);
                return;
            };
            let report = project.run(&format!("{grade} --format json")).json();
            let protections: Vec<String> =
                serde_json::from_value(report["protections"].clone()).unwrap();
            assert!(protections.join(", ").ends_with(words), "{report}");
            let refused = project.run("grade game.c --require-sandbox");
            refused.expect(2, &format!("this system lacks {lacking};"));
        };
        // The filter holds for this thread and its children only.
        std::thread::spawn(without_the_call).join().unwrap();
    }
}
