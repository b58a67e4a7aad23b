//! Tests that need Python, Node, Chromium, GNU parallel or tmux. Where one is missing, its tests
//! are reported as ignored; under CI that is a failure.

mod support;

use libtest_mimic::{Arguments, Completion, Trial};
use std::{env, path::Path, process::Command};
use support::*;

fn main() {
    macro_rules! needs {
        ($($tool:literal: $($test:ident),+;)+) => { vec![$($(trial($tool, stringify!($test), $test)),+),+] };
    }
    let trials = needs! {
        "python3": the_python_starters_pass_in_both_profiles, python_may_print_import_and_work_in_place,
            python_mistakes_are_explained, a_virtual_environment_is_used, a_class_of_python_files_is_confined,
            a_submission_has_no_say_in_what_is_asked, python_in_a_class_may_name_its_encoding_and_import_its_move;
        "node": the_javascript_starter_passes_in_both_profiles, es_modules_may_print_import_and_use_typed_arrays,
            javascript_mistakes_are_explained;
        "chromium": the_class_page_sorts_and_fits_a_phone;
        "parallel": shards_run_under_gnu_parallel;
        "tmux": the_game_is_played_and_the_terminal_restored;
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial(tool: &'static str, name: &str, test: fn()) -> Trial {
    Trial::ignorable_test(format!("{tool}::{name}"), move || match which::which(tool) {
        Ok(_) => {
            test();
            Ok(Completion::Completed)
        }
        Err(_) if env::var_os("CI").is_some() => Err(format!("CI must have {tool}").into()),
        Err(_) => Ok(Completion::ignored_with(format!("{tool} is not installed"))),
    })
}

fn starter_passes(kind: &str, target: &str, classic: &str) {
    let project = Project::new();
    project.run(&format!("init {kind}")).expect(0, "next:");
    project.run(&format!("grade --sizes 3-4 {target}")).expect(0, "100 / 100");
    // The spawn tests are left out: with an unseeded engine they fail once in a million runs.
    let groups = "--only slide --only merge --only score --only moved --only spawn-count --only full --only game-over --only win";
    project.run(&format!("grade --profile classic {groups} {target}")).expect(0, classic);
}

fn the_python_starters_pass_in_both_profiles() {
    starter_passes("python", "engine.py", "game 50 / 50");
    starter_passes("protocol", "-- python3 adapter.py", "merge 30 / 30");
}

fn the_javascript_starter_passes_in_both_profiles() {
    starter_passes("js", "engine.js", "game 50 / 50");
}

fn python_may_print_import_and_work_in_place() {
    let project = Project::new();
    project.run("init python game");
    project.file("game/__init__.py", "").file("game/rate.txt", "0.25").file(
        "game/wrapper.py",
        r#"
import os, random
from . import engine
import engine as sibling
print("loading", end="")
RATE = float(open("game/rate.txt").read())
TILECHECK = {"spawns_on_move": True}
random.seed(1)
def move(board, direction):
    os.write(1, b"\xff{}")
    result = engine.move(board, direction)
    board[:] = result["board"]
    if result["moved"]:
        r, c = random.choice([(r, c) for r in range(4) for c in range(4) if not board[r][c]])
        board[r][c] = 4.0 if random.random() < RATE else 2
    return result["moved"]
if __name__ == "__main__":
    input()
"#,
    );
    let report = project.run("grade game/wrapper.py --profile classic --format json").json();
    assert_eq!(report["groups"]["failed"], serde_json::json!(["game/spawn-rate/4"]), "{report}");
    assert!(!project.path("game/__pycache__").exists());
}

fn python_mistakes_are_explained() {
    let project = Project::new();
    for (source, message) in [
        ("def move(board, direction): pass", "you probably meant --profile classic"),
        ("", "define `move_0x800(board, direction)`"),
        ("def move_0x800(:", "SyntaxError"),
        ("import absent_module", "line 1, in <module>"),
        ("def move_0x800(g, d):\n    return g[99]", "File \"engine.py\", line 2, in move_0x800"),
        ("def move_0x800(g, d): return g, 0", "not a tuple"),
        ("def move_0x800(g, d): return {'grid': g}", "nonsense: "),
        ("def move_0x800(g, d): pass\nTILECHECK = {'sizes': 4}", "TILECHECK looks like"),
        ("import sys\ndef move_0x800(g, d): sys.exit(0)", "SystemExit"),
    ] {
        let run = project.file("engine.py", source).run("grade engine.py --sizes 3");
        assert!(!run.expect(1, message).out.contains("tilecheck_runner"), "{}", run.out);
    }
}

fn a_virtual_environment_is_used() {
    let project = Project::new();
    assert!(
        project
            .program(Path::new("python3"))
            .args(["-m", "venv", "--without-pip", "env"])
            .status()
            .unwrap()
            .success()
    );
    let version =
        std::fs::read_dir(project.path("env/lib")).unwrap().next().unwrap().unwrap().file_name();
    project.run(&format!("init python env/lib/{}/site-packages", version.display()));
    project.file("work/mine.py", "from engine import move_0x800");
    project.run("grade work/mine.py --sizes 3").expect(1, "No module named 'engine'");
    for option in ["", "--sandbox"] {
        project
            .run(&format!(
                "VIRTUAL_ENV={} grade work/mine.py --sizes 3 {option}",
                project.path("env").display()
            ))
            .expect(0, "100 / 100");
    }
}

fn a_class_of_python_files_is_confined() {
    let project = Project::new();
    project.run("init python in/ann");
    let copies = format!(
        "exec(open({:?}).read())\ndef move_0x800(g, d, f=move_0x800): return f(g, d)",
        project.path("in/ann/engine.py")
    );
    project.file("in/eve/mine.py", copies);
    project.run("class in --out out --sizes 3 --no-sandbox").expect(0, "2 pass");
    if cfg!(target_os = "linux") {
        project.run("class in --out out --sizes 3").expect(0, "1 pass, 1 build-error");
        assert!(project.read("out/feedback/eve.html").contains("File &#34;mine.py&#34;, line 1"));
    }
}

fn a_submission_has_no_say_in_what_is_asked() {
    let project = Project::new();
    project.run("init python in/ann");
    let picky = "\nTILECHECK = {'sizes': [4]}\ndef move(b, d, f=move): return f(b, d) if len(b) == 4 else b";
    project.file("in/ann/engine.py", project.read("in/ann/engine.py") + picky);
    let options = "--profile classic --sizes 3-4 --only slide";
    project.run(&format!("grade in/ann/engine.py {options}")).expect(0, "size 3 cannot be checked");
    project.run(&format!("class in --out out {options}")).expect(0, "1 fail; mean 50.0");
}

fn python_in_a_class_may_name_its_encoding_and_import_its_move() {
    let project = Project::new();
    project.run("init python");
    project.file("in/ann/steps.py", project.read("engine.py").replace("move_0x800", "go"));
    project
        .file("in/ann/game.py", b"# coding: cp1252\n# \xdd\nfrom steps import go as move_0x800\n");
    project.run("class in --out out --sizes 3").expect(0, "1 pass");
}

fn es_modules_may_print_import_and_use_typed_arrays() {
    let project = Project::new();
    project.file("package.json", r#"{"type": "module"}"#).run("init js").expect(0, "engine.cjs");
    project.file(
        "wrapper.js",
        r#"import engine from "./engine.cjs";
        console.log("loading");
        export async function move(board, direction) {
          process.stdout.write("{}");
          const result = engine.move(board, direction);
          return { ...result, board: result.board.map((row) => Uint32Array.from(row)) };
        }
        export const hasMovesLeft = (board) => board.flat().includes(0);"#,
    );
    let report = project.run("grade wrapper.js --profile classic --format json --sandbox").json();
    assert_eq!(report["groups"]["failed"], serde_json::json!(["game/game-over/4"]), "{report}");
}

fn javascript_mistakes_are_explained() {
    let project = Project::new();
    for (source, message) in [
        ("exports.move = () => {};", "you probably meant --profile classic"),
        ("function move_0x800() {}", "define and export `move_0x800(board, direction)`"),
        ("\nfunction (", "engine.js:2"),
        ("exports.move_0x800 = (grid) => ({ grid });", "not an object with grid"),
        ("exports.move_0x800 = (g) =>\n  g[99][0];", "engine.js:2:"),
    ] {
        let run = project.file("engine.js", source).run("grade engine.js --sizes 3");
        assert!(!run.expect(1, message).out.contains("tilecheck_runner"), "{}", run.out);
    }
}

fn the_class_page_sorts_and_fits_a_phone() {
    let project = Project::new();
    project
        .file("in/a.h", CORRECT)
        .file("in/b.h", SLIDES_ONLY)
        .file("in/<img src=x onerror=document.write(1)>.txt", "");
    project.run("class in --out out --sizes 3").expect(0, "index.html");
    let probe = r#"<script>
        document.documentElement.style.width = "360px";
        const order = () => [...document.querySelectorAll("tbody tr")].map((row) => row.cells[1].textContent).join("|");
        const click = () => (document.querySelectorAll("th button")[1].click(), order());
        document.title = [click(), click(), document.images.length, document.body.scrollWidth <= 360].join(" ");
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
    assert!(page.contains("<title>|70|100 100|70| 0 true</title>"), "{page}");
}

fn shards_run_under_gnu_parallel() {
    let project = Project::new();
    project.file("in/a.h", CORRECT).file("in/b.h", SLIDES_ONLY).file("in/c.h", FAR_PAIR);
    let mut parallel = project.program(Path::new("parallel"));
    parallel.env("HOME", project.path("")).arg(env!("CARGO_BIN_EXE_tilecheck"));
    assert!(
        parallel
            .args("class in --out out --sizes 3 --jobs 1 --shard {}/2 ::: 1 2".split(' '))
            .output()
            .unwrap()
            .status
            .success()
    );
    project
        .run("class in --out out --sizes 3")
        .expect(0, "1 pass, 2 fail")
        .expect(0, "0 graded now");
}

fn the_game_is_played_and_the_terminal_restored() {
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
