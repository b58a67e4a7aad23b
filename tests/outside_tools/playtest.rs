//! `playtest`, on the games in `games/`.

use crate::support::{Project, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    process::Command,
};

const PAGE: &str = include_str!("games/page.html");
const SCRIPT: &str = include_str!("games/game.js");

fn web_game(turned_on: &[&str]) -> Project {
    let turn_on = |script: String, name| {
        script.replace(&format!("{name} = false"), &format!("{name} = true"))
    };
    let project = Project::new();
    project
        .file("site/index.html", PAGE)
        .file("site/game.js", turned_on.iter().fold(SCRIPT.into(), turn_on));
    project
}

/// Its command names the temporary folder, so that any process of it that is left is noticed.
fn terminal_game(habits: &str) -> (Project, tempfile::TempDir, String) {
    let (project, folder) = (Project::new(), tempfile::tempdir().unwrap());
    project.file("game.c", include_str!("games/game.c"));
    let program = folder.path().join("game");
    let mut cc = Command::new("cc");
    cc.args(["-Wall", "-Wextra", "-Werror", "-o"])
        .arg(&program)
        .arg(project.path("game.c"))
        .args(habits.split_whitespace());
    assert!(cc.status().unwrap().success());
    let command = format!("-- {} {}", program.display(), project.path("tmp").display());
    (project, folder, command)
}

pub fn a_right_page_passes_and_loads_nothing_from_elsewhere() {
    let elsewhere = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = elsewhere.local_addr().unwrap();
    let project = web_game(&[]);
    let extra = format!(
        "<script src='http://{address}/ads.js'></script><script>new WebSocket('ws://{address}/')</script>"
    );
    project.file("site/index.html", format!("{PAGE}{extra}"));
    let run = project.run("playtest site --format json");
    let report = run.expect(0, "").json();
    assert_eq!((&report["status"], &report["seen"]["has_score"]), (&json!("pass"), &json!(true)));
    assert_eq!(
        report["blocked"],
        json!([format!("http://{address}/ads.js"), format!("ws://{address}/")])
    );
    elsewhere.set_nonblocking(true).unwrap();
    assert!(elsewhere.accept().is_err());
    assert_eq!(project.run("playtest site --format json").json()["seen"], report["seen"]);
}

pub fn a_wrong_canvas_behind_a_button_gets_its_fault_and_pictures() {
    let project = web_game(&["onCanvas", "needsAClick", "spawnsWhenBlocked"]);
    project
        .run("playtest site/index.html --format html --output site/index.html")
        .expect(2, "is an input");
    project.run("playtest site/index.html --format html --output report.html").expect(1, "");
    let page = project.read("report.html");
    assert_eq!(page.matches("<h2>").count(), 1);
    assert!(page.contains("<h2>spawn-on-no-move:") && page.contains("after a click"));
    assert_eq!(page.matches("data:image/jpeg;base64,/9j/").count(), 2);
}

pub fn swapped_keys_on_a_server_stay_swapped() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    let script = SCRIPT.replace("ArrowUp: [-1, 0], ArrowDown:", "ArrowDown: [-1, 0], ArrowUp:");
    std::thread::spawn(move || {
        for mut client in server.incoming().flatten() {
            let script = script.clone();
            std::thread::spawn(move || {
                let lines = BufReader::new(&client).lines().map_while(Result::ok);
                let is_script = lines
                    .take_while(|line| !line.is_empty())
                    .collect::<String>()
                    .contains("GET /game.js");
                let (kind, body) =
                    if is_script { ("javascript", &*script) } else { ("html", PAGE) };
                let _ =
                    write!(client, "HTTP/1.0 200 OK\r\nContent-Type: text/{kind}\r\n\r\n{body}");
            });
        }
    });
    let run = Project::new().run(&format!("playtest http://{address}/"));
    run.expect(1, "swapped-directions: the tiles move toward the wrong wall (up, down)");
}

pub fn a_page_that_cannot_be_read_says_why_and_what_it_showed() {
    let project = Project::new();
    project.file(
        "game/a.html",
        "<h1>Loading</h1><script src='lost.js'></script><script>play()</script>",
    );
    let run = project.run("playtest game");
    for words in ["could not be read", "| Loading", "missing files: lost.js", "play is not defined"]
    {
        run.expect(2, words);
    }
    project.run("CHROME=no-such-browser playtest game").expect(2, "which is no program");
    project.run("PATH=/nowhere playtest game").expect(2, "apt install chromium");
    project.run("grade game/a.html").expect(2, "tilecheck playtest game/a.html");
    project.run("grade game --profile classic").expect(1, "tilecheck playtest game");
}

pub fn a_terminal_game_is_read_when_it_waits_for_its_key() {
    let (project, _folder, command) = terminal_game("-DSLEEPS -DDAEMON -DKEYS=\"khjl\"");
    let run = project.run(&format!("playtest {command}"));
    run.expect(0, "right in all that was seen")
        .expect(0, "keys: hjkl\n")
        .expect(0, ", the score\n");
    project.run("grade game.c --profile classic").expect(1, "tilecheck playtest -- COMMAND");
}

pub fn a_game_that_prints_lists_is_played_with_the_options_that_it_needs() {
    let (project, _folder, command) = terminal_game("-DLINES -DCHAINS -DASKS -DKEYS=\"zqsd\"");
    project.run(&format!("playtest {command}")).expect(2, "--opening").expect(2, "| Type go");
    project.run(&format!("playtest --opening 'go\\n' {command}")).expect(2, "--keys");
    let run =
        project.run(&format!("playtest --opening 'go\\n' --keys zqsd --format json {command}"));
    let report = run.expect(1, "zqsd, each with Enter").json();
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(finding["symptoms"][0], "merged-twice");
    project.run("playtest -- false").expect(2, "before any key was pressed");
    project.run("playtest -- no-such-game").expect(2, "cannot start `no-such-game`");
}

pub fn an_interrupt_ends_the_browser_and_the_game() {
    let (terminal, _folder, command) = terminal_game("-DSLEEPS -DDAEMON");
    for (project, target) in [(terminal, &*command), (web_game(&[]), "site")] {
        let child = project.command(&format!("playtest {target}")).spawn().unwrap();
        wait_until("it has started several processes", || project.children().len() > 2);
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        project.assert_nothing_is_left();
    }
}
