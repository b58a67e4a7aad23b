//! The programs that people use beside tilecheck: a browser, GNU parallel and a terminal.

use crate::support::*;
use std::{path::Path, process::Command};

pub fn the_class_page_sorts_and_fits_a_phone() {
    let project = Project::new();
    project
        .file("in/a.c", c::correct())
        .file("in/Bo de la Cruz-Featherstonehaugh.c", c::slides_only())
        .file("in/<img src=x onerror=document.write(1)>.txt", "");
    project.run(CLASS).expect(0, "index.html");
    let probe = r#"<script>
        document.documentElement.style.width = "360px";
        const order = () => [...document.querySelectorAll("tbody tr")].map((row) => row.cells[1].textContent).join("|");
        const click = () => (document.querySelectorAll("th button")[1].click(), order());
        const wrapped = [...document.querySelectorAll(".name")].filter((name) => name.offsetHeight > 30);
        document.title = [click(), click(), document.images.length, wrapped.length, document.body.scrollWidth <= 360].join(" ");
        </script>"#;
    project.file("out/probe.html", project.read("out/index.html").replace("</body>", probe));
    let mut chromium = project.program(Path::new("chromium"));
    chromium.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom".split(' '));
    // Chromium will not start as root with its own sandbox on.
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let page = chromium
        .arg(format!("--user-data-dir={}", project.path("profile").display()))
        .arg(project.path("out/probe.html"))
        .output()
        .unwrap()
        .stdout;
    let page = String::from_utf8_lossy(&page);
    assert!(page.contains("<title>|70|100 100|70| 0 0 true</title>"), "{page}");
}

pub fn shards_run_under_gnu_parallel() {
    let project = Project::new();
    project
        .file("in/a.c", c::correct())
        .file("in/b.c", c::slides_only())
        .file("in/c.c", c::far_pair());
    let mut parallel = project.program(Path::new("parallel"));
    parallel.env("HOME", project.path("")).arg(env!("CARGO_BIN_EXE_tilecheck"));
    assert!(
        parallel
            .args(CLASS.split(' '))
            .args(["--jobs", "1", "--shard", "{}/2", ":::", "1", "2"])
            .output()
            .unwrap()
            .status
            .success()
    );
    project.run(CLASS).expect(0, "1 pass, 2 fail").expect(0, "0 graded now");
}

pub fn the_game_is_played_and_the_terminal_restored() {
    /// A tmux server of this test's own, ended even if the test fails.
    struct Tmux(Project);
    impl Tmux {
        fn call(&self, arguments: &[&str]) -> String {
            let output = Command::new("tmux")
                .arg("-S")
                .arg(self.0.path("socket"))
                .args(arguments)
                .output()
                .unwrap();
            String::from_utf8_lossy(&output.stdout).into()
        }
        fn see(&self, text: &str) {
            wait_until(text, || self.call(&["capture-pane", "-p"]).contains(text));
        }
    }
    impl Drop for Tmux {
        fn drop(&mut self) {
            self.call(&["kill-server"]);
        }
    }
    let tmux = Tmux(Project::new());
    let (binary, pid) = (env!("CARGO_BIN_EXE_tilecheck"), tmux.0.path("pid"));
    let script = format!(
        "before=$(stty -g); {binary} play --size 2 --seed 1; read _
        sh -c 'echo $$ > {0}; exec {binary} play --color-test --hex'
        [ \"$before\" = \"$(stty -g)\" ] && echo restored; read _
        echo $$ > {0}; exec {binary} play --size 5",
        pid.display()
    );
    tmux.call(&[
        "-f",
        "/dev/null",
        "new-session",
        "-d",
        "-x",
        "80",
        "-y",
        "24",
        "sh",
        "-c",
        &script,
    ]);
    tmux.see("score 0   moves 0");
    (0..10).for_each(|_| drop(tmux.call(&["send-keys", "Left", "s", "l", "Up"])));
    tmux.see("Game over");
    tmux.call(&["send-keys", "n"]);
    tmux.see("score 0   moves 0");
    tmux.call(&["send-keys", "q"]);
    tmux.see("0 moves, seed 1");
    tmux.call(&["send-keys", "Enter"]);
    tmux.see("0x2000");
    tmux.see("You win!");
    let pid =
        || rustix::process::Pid::from_raw(tmux.0.read("pid").trim().parse().unwrap()).unwrap();
    rustix::process::kill_process(pid(), rustix::process::Signal::TERM).unwrap();
    tmux.see("restored");
    assert_eq!(tmux.call(&["display", "-p", "#{alternate_on} #{cursor_flag}"]), "0 1\n");

    tmux.call(&["send-keys", "Enter"]);
    tmux.see("score 0   moves 0");
    tmux.call(&["kill-server"]);
    let cmdline = format!("/proc/{}/cmdline", pid().as_raw_nonzero());
    wait_until("the game ends with its terminal", || {
        std::fs::read(&cmdline).unwrap_or_default().is_empty()
    });
}
