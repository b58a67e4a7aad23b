//! Python and JavaScript that follow the contract, and the interpreters that run them.

use crate::support::*;
use std::path::Path;

fn starter_passes(kind: &str, target: &str, classic: &str) {
    let project = Project::new();
    project.run(&format!("init {kind}")).expect(0, "next:");
    project.run(&format!("grade --quick --sizes 3-4 {target}")).expect(0, "100 / 100");
    // The spawn tests are left out: with an unseeded engine they fail once in a million runs.
    let groups = "--only slide --only merge --only score --only moved --only spawn-count --only full --only game-over --only win";
    project.run(&format!("grade --profile classic --quick {groups} {target}")).expect(0, classic);
}

pub fn the_python_starters_pass_in_both_profiles() {
    starter_passes("python", "engine.py", "game 27.3 / 27.3");
    starter_passes("protocol", "-- python3 adapter.py", "merge 30 / 30");
}

pub fn the_javascript_starter_passes_in_both_profiles() {
    starter_passes("js", "engine.js", "game 27.3 / 27.3");
}

pub fn python_may_print_import_and_work_in_place() {
    let project = Project::new();
    project.run("init python game");
    project.file("game/__init__.py", "").file("game/rate.txt", "0.25").file(
        "game/wrapper.py",
        r#"
import itertools, os, random
from . import engine
import engine as sibling
print("loading", end="")
RATE = float(open("game/rate.txt").read())
TILECHECK = {"spawns_on_move": True}
random.seed(1)
calls = itertools.count()
def move(board, direction):
    if next(calls) < 500: os.write(1, b"\xff{}")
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
    let report =
        project.run("grade game/wrapper.py --profile classic --quick --format json").json();
    assert_eq!(report["groups"]["failed"], serde_json::json!(["game/spawn-rate/4"]), "{report}");
    assert!(!project.path("game/__pycache__").exists());
}

pub fn python_mistakes_are_explained() {
    let project = Project::new();
    for (source, message) in [
        ("def move(board, direction): pass", "you probably meant --profile classic"),
        ("", "def move_0x800(grid, direction)"),
        ("def move_0x800(:", "SyntaxError"),
        ("1 / 0", "line 1, in <module>"),
        ("import absent", "absent was not found"),
        ("from absent import *\ndef move_0x800(g, d): slide(g)", "(build-error)"),
        ("def move_0x800(g, d):\n    return g[99]", "File \"engine.py\", line 2, in move_0x800"),
        ("def move_0x800(g, d): return zip(*g)", "not a zip"),
        ("def move_0x800(g, d): return {'board': 7}", "nonsense: "),
        ("TILECHECK = {'game': list}", "so you probably meant --profile classic"),
        ("import sys\ndef move_0x800(g, d): sys.exit(0)", "SystemExit"),
    ] {
        let run = project.file("engine.py", source).run(&format!("grade engine.py {FEW_BOARDS}"));
        assert!(!run.expect(1, message).out.contains("tilecheck_runner"), "{}", run.out);
    }
    project.file("engine.py", "def move(b, d): pass\nTILECHECK = {'sizes': 4}");
    project.run("grade engine.py --profile classic --quick").expect(1, "TILECHECK: ");
}

pub fn a_virtual_environment_is_used() {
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
                "PYTHON= VIRTUAL_ENV={} grade work/mine.py {FEW_BOARDS} {option}",
                project.path("env").display()
            ))
            .expect(0, "100 / 100");
    }
}

pub fn a_class_of_python_files_is_confined() {
    let project = Project::new();
    project.run("init python in/ann");
    let copies = format!(
        "exec(open({:?}).read())\ndef move_0x800(g, d, f=move_0x800): return f(g, d)",
        project.path("in/ann/engine.py")
    );
    project.file("in/eve/mine.py", copies);
    project.run(&format!("class in --out out {FEW_BOARDS} --no-sandbox")).expect(0, "2 pass");
    project.run(&format!("class in --out out {FEW_BOARDS}")).expect(0, "1 pass, 1 build-error");
    assert!(project.read("out/feedback/eve.html").contains("File &#34;mine.py&#34;, line 1"));
}

pub fn a_submission_has_no_say_in_what_is_asked() {
    let project = Project::new();
    project.run("init python in/ann");
    let picky = "\nTILECHECK = {'sizes': [4]}\ndef move(b, d, f=move): return f(b, d) if len(b) == 4 else b";
    project.file("in/ann/engine.py", project.read("in/ann/engine.py") + picky);
    let options = "--profile classic --quick --sizes 3-4 --only slide";
    project.run(&format!("grade in/ann/engine.py {options}")).expect(0, "size 3 cannot be checked");
    project.run(&format!("class in --out out {options}")).expect(0, "1 fail; mean 50.0");
}

pub fn python_in_a_class_may_name_its_encoding_and_import_its_move() {
    let project = Project::new();
    project.run("init python");
    project.file("in/ann/steps.py", project.read("engine.py").replace("move_0x800", "go"));
    // In any encoding but the one that it names, this byte is another letter.
    let game =
        b"# coding: cp866\nassert ord('\xa4') == 0x434\nfrom steps import go as move_0x800\n";
    project.file("in/ann/game.py", game);
    project.run(&format!("grade in/ann/game.py {FEW_BOARDS}")).expect(0, "100 / 100");
    project.run(&format!("class in --out out {FEW_BOARDS}")).expect(0, "1 pass");
}

pub fn a_confined_script_may_write_files_and_use_the_instructors_packages() {
    let project = Project::new();
    project.run("init python course");
    let mut python = project.program(Path::new(&*PYTHON));
    python.env("PYTHONUSERBASE", project.path("user")).args(["-m", "site", "--user-site"]);
    let user_site = String::from_utf8(python.output().unwrap().stdout).unwrap();
    project.file(&format!("{}/installed.py", user_site.trim()), "");
    project.file("ann/debug.log", "handed in").file("ann/data/rate.txt", "1").file(
        "ann/game.py",
        r#"
import os, site, tempfile, engine
if site.ENABLE_USER_SITE: import installed
assert open("data/rate.txt").read() == "1"
os.makedirs(os.path.join(os.path.dirname(__file__), "logs/today"))
def move_0x800(grid, direction):
    open("debug.log", "a").write(str(grid))
    with tempfile.TemporaryDirectory(): os.open("debug.log", os.O_RDONLY)
    return engine.move_0x800(grid, direction)
"#,
    );
    let settings = format!(
        "PYTHON={} PYTHONPATH=course PYTHONUSERBASE={}",
        *PYTHON,
        project.path("user").display()
    );
    project
        .run(&format!("{settings} grade ann/game.py --sizes 3 --only slide/*/left --sandbox"))
        .expect(0, "100 / 100");
    assert!(project.read("ann/debug.log") == "handed in" && !project.path("ann/logs").exists());
}

pub fn a_script_cannot_map_its_way_past_the_memory_limit() {
    let project = Project::new();
    project.file("engine.py", "import mmap\nmmap.mmap(-1, 1500 << 20)\ndef move_0x800(g, d): pass");
    let grade = "grade engine.py --sizes 3 --only slide/slide/left";
    project.run(grade).expect(1, "no-move");
    project.run(&format!("{grade} --sandbox")).expect(1, "PermissionError");
}

/// Writes a program that describes itself as an interpreter would, but can run nothing.
fn broken_interpreter(project: &Project, version: &str) {
    let about = serde_json::json!({
        "version": version, "program": project.path("bin/old"), "prefixes": [], "packages": [], "user_base": "/",
    });
    let script = format!(
        "#!/bin/sh\ncase $1 in -[cp]) echo '{about}';; *) echo 'SyntaxError' >&2; exit 1;; esac\n"
    );
    // A file that this process writes may still be open in another test's child, and cannot be run.
    project.file("script", script);
    let mut install = project.program(Path::new("sh"));
    assert!(
        install.args(["-c", "mkdir bin && install script bin/old"]).status().unwrap().success()
    );
}

pub fn a_broken_python_is_an_error_and_not_a_zero() {
    let project = Project::new();
    broken_interpreter(&project, "3.8.10");
    project.run("init python in/ann");
    project
        .run("PYTHON=bin/old grade in/ann/engine.py")
        .expect(2, "with Python 3.8.10\nit needs Python 3.9 or later");
    project.run("PYTHON=bin/old class in --out out").expect(2, "1 error");
    project.run("PYTHON=absent grade in/ann/engine.py").expect(2, "cannot run `absent`");
}

pub fn a_broken_node_is_an_error_and_not_a_zero() {
    let project = Project::new();
    broken_interpreter(&project, "v12.22.9");
    project.run("init js");
    project.run("NODE=bin/old grade engine.js").expect(2, "Node v12.22.9\nit needs Node 18.19");
}

/// `source` declares a game with one 4 in two new tiles, which `clears_score` when it is reset.
fn game_is_played(file: &str, project: &Project, source: &str, clears_score: &str) {
    let groups = "--only score --only spawn-count --only game-over --only reset";
    let grade = |source: &str| {
        project
            .file(file, source)
            .run(&format!("grade {file} --profile classic --quick {groups} --format json"))
    };
    let right = grade(source).json();
    assert_eq!(right["groups"]["passed"].as_array().unwrap().len(), 4, "{right}");
    let forgetful = grade(&source.replace(clears_score, "")).json();
    assert_eq!(forgetful["groups"]["failed"], serde_json::json!(["game/reset/4"]), "{forgetful}");
    // A query that throws does not keep the game from being played.
    let both = grade(&source.replace(clears_score, "").replace("engine.has_moves_left", "absent"));
    let failed = serde_json::json!(["game/game-over/4", "game/reset/4"]);
    assert_eq!(both.json()["groups"]["failed"], failed, "{}", both.out);
    // Both declarations reach the hello, which checks them.
    grade(&source.replace("0.5}", "50}")).expect(1, "build-error").expect(1, "50");
    grade(&source.replace("0.5}", "0.5, 'ends_at_win': 'yes'}")).expect(1, "must be true or false");
}

pub fn a_python_game_is_played() {
    let project = Project::new();
    project.run("init python");
    let source = r#"
import random, engine
random.seed(1)
class Game:
    def __init__(self, board):
        self.board, self.score, self.moves = board, 0, 0
    def move(self, direction):
        result = engine.move(self.board, direction)
        for row, new in zip(self.board, result["board"]): row[:] = new
        self.score += result["score"]
        self.moves += result["moved"]
    def spawn(self):
        r, c = random.choice([(r, c) for r in range(4) for c in range(4) if not self.board[r][c]])
        self.board[r][c] = random.choice([2, 4])
    def reset(self):
        self.board, self.moves = [[0] * 4 for _ in range(4)], 0; self.score = 0
    @property
    def won(self): return engine.won(self.board)
    def has_moves_left(self): return engine.has_moves_left(self.board)
def play(): input()
TILECHECK = {"game": Game, "fours": 0.5}
"#;
    game_is_played("mine.py", &project, source, "; self.score = 0");
    // Without the declaration, a class and a function of these names mean nothing.
    project.file("mine.py", source.replace("\"game\": Game,", "") + "move = engine.move");
    let report = project
        .run("grade mine.py --profile classic --quick --only score --only reset --format json")
        .json();
    assert_eq!(report["groups"]["passed"], serde_json::json!(["game/score/4"]), "{report}");
}

pub fn a_javascript_game_is_played() {
    let project = Project::new();
    project.run("init js");
    let source = r#"
import engine from "./engine.js";
let seed = 1;
const below = (n) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * n);
class Game {
  #score = 0;
  moves = 0;
  constructor(board) { this.board = board; }
  async move(direction) {
    const result = engine.move(this.board, direction);
    result.board.forEach((row, r) => this.board[r].splice(0, 4, ...row));
    this.#score += result.score;
    this.moves += Number(result.moved);
  }
  score() { return this.#score; }
  spawn() {
    const blanks = [...Array(16).keys()].filter((at) => !this.board[at >> 2][at & 3]);
    const at = blanks[below(blanks.length)];
    this.board[at >> 2][at & 3] = 2 << below(2);
  }
  reset() { this.board.forEach((row) => row.fill(0)); this.moves = 0; this.#score = 0; }
  hasMovesLeft() { return engine.has_moves_left(this.board); }
}
export const TILECHECK = {game: Game, fours: 0.5};
"#;
    game_is_played("mine.js", &project, source, " this.#score = 0;");
}

pub fn es_modules_may_print_import_and_use_typed_arrays() {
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
    let report =
        project.run("grade wrapper.js --profile classic --quick --format json --sandbox").json();
    assert_eq!(report["groups"]["failed"], serde_json::json!(["game/game-over/4"]), "{report}");
}

pub fn javascript_mistakes_are_explained() {
    let project = Project::new();
    for (source, message) in [
        ("exports.move = (b, d) => {};", "you probably meant --profile classic"),
        ("function move_0x800() {}", "export function move_0x800(grid, direction)"),
        ("\nfunction (", "engine.js:2"),
        ("exports.move_0x800 = (g, d) => ({ cells: 7 });", "not a record of cells"),
        ("exports.move_0x800 = (g, d) =>\n  g[99][0];", "engine.js:2:"),
    ] {
        let run = project.file("engine.js", source).run(&format!("grade engine.js {FEW_BOARDS}"));
        assert!(!run.expect(1, message).out.contains("tilecheck_runner"), "{}", run.out);
    }
}
