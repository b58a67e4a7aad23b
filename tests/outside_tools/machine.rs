//! Marks that must not depend on tilecheck or the machine: time, disk, confinement and the build.

use crate::support::*;
use serde_json::Value;
use std::path::Path;

const CLASS: &str = "class in --out out --sizes 3 --quick --only left";
const CLASSIC: &str = "--profile classic --quick --only slide --only merge/pair";
const ONE_TILE: &[u8] = b". 0x2 . / . . . / . . .";
const C_ENGINE: &str = include_str!("../../src/cli/init/starters/engine.c");

/// Right when it moves left, once `first` has run on line 3.
fn python(top: &str, first: &str) -> String {
    format!(
        "{top}
def move_0x800(grid, direction):
    {first}
    for row in grid:
        tiles = [tile for tile in row if tile]
        for at in range(len(row)):
            row[at] = tiles.pop(0) if tiles else ''
            if tiles and tiles[0] == row[at]: row[at] = hex(2 * int(tiles.pop(0), 16))
"
    )
}

/// A student's row of `marks.csv`.
fn row(project: &Project, name: &str) -> String {
    let marks = project.read("out/marks.csv");
    marks.lines().find(|line| line.starts_with(&format!("{name},"))).unwrap().into()
}

#[track_caller]
fn assert_row(project: &Project, name: &str, words: &str) {
    let row = row(project, name);
    assert!(row.contains(words), "{row}");
}

pub fn a_python_hang_is_traced_only_after_its_time_is_up_and_is_for_review() {
    let project = Project::new();
    let slow = "end = time.process_time() + 0.4
    while time.process_time() < end: assert sys.gettrace() is None";
    project.file("slow.py", python("import sys, time", slow));
    project.run_with("move left --with slow.py", ONE_TILE).expect(0, "is right");

    let endless = "while any(map(any, grid)):\n        spin()";
    project.file("in/ann.py", python("spin = lambda: sum(range(9))", endless));
    project.run("class in --out out --sizes 3 --quick --only slide/slide/left");
    assert_row(&project, "ann", "a time limit stopped it at ann.py:3, which cost 100");
}

const PRIVATE_DISK: [&str; 4] =
    ["-rm", "sh", "-c", r#"mount -t tmpfs -o size=1m none "$TMPDIR" && exec "$0" "$@""#];

pub fn can_mount() -> bool {
    let project = Project::new();
    let mut unshare = project.program(Path::new("unshare"));
    unshare.args(PRIVATE_DISK).arg("true").output().is_ok_and(|output| output.status.success())
}

pub fn a_full_temporary_disk_is_an_error_and_is_not_stored() {
    let project = Project::new();
    let logs = "with open('log', 'a') as log: log.write('x' * 20_000)";
    let frees = "with tempfile.TemporaryFile() as file: file.write(bytes(1_100_000))";
    // It keeps the error to itself.
    let gives_up = r#"FILE* log = fopen("log", "a");
        if (!log || fprintf(log, "%50000d", 1) < 0 || fclose(log)) return;"#;
    project.file("in/ann.py", python("", logs)).file("in/bo.py", python("import tempfile", frees));
    project.file("in/cy.c", c::when_merging("#include <stdio.h>\n", gives_up));
    project.file("in/di.py", python("", "raise OSError(28, 'No space left on device')"));

    let mut unshare = project.program(Path::new("unshare"));
    unshare.args(PRIVATE_DISK).arg(env!("CARGO_BIN_EXE_tilecheck"));
    unshare.args(CLASS.split(' ')).args(["--jobs", "1"]).output().unwrap();
    for name in ["ann", "bo", "cy"] {
        assert_row(&project, name, "error: the disk that holds");
    }
    project.run(CLASS).expect(0, "4 graded now");
    for name in ["ann", "bo", "cy"] {
        assert_row(&project, name, ",pass,");
    }
    // On a disk with room, the complaint is the code's own.
    assert_row(&project, "di", ",fail,");
}

pub fn a_denial_in_python_is_for_review() {
    let project = Project::new();
    let outside = project.path("notes.txt").display().to_string();
    project.file("notes.txt", "");
    project.file("in/ann.py", python("import subprocess; subprocess.run(['true'])", "pass"));
    project.file("in/bo.py", python("import socket", "socket.socket().close()"));
    project.file("in/cy.py", python("", &format!("open({outside:?}).close()")));
    project.file("in/di.py", python("import random", "raise PermissionError"));
    project.run(CLASS);
    assert!(!row(&project, "di").contains("confinement"));
    assert_row(&project, "ann", "confinement may have cost marks: it denied starting a subprocess");
    assert_row(&project, "bo", "it denied using the network");
    assert_row(&project, "cy", &format!("it denied reading a file outside its folder ({outside})"));
    project
        .run(&format!("grade in/ann.py --sandbox {FEW_BOARDS}"))
        .expect(1, "confinement denied starting a subprocess");
    let private = project.run(&format!("grade in/cy.py --sandbox {FEW_BOARDS} --feedback summary"));
    private.expect(1, "confinement denied reading a file");
    assert!(!private.out.contains("folder ("), "{}", private.out);
}

pub fn a_denial_in_javascript_is_for_review() {
    let project = Project::new();
    let moving = |body| format!("exports.move_0x800 = (g, d) => {{ {body} }};");
    project.file("in/ann.js", moving("require('child_process').execSync('true');"));
    project.file("in/bo.js", moving(""));
    project.run(CLASS).expect(0, "1 for review");
    assert_row(&project, "ann", "it denied starting a subprocess");
}

pub fn a_denial_is_named_even_if_the_code_ignores_it_unless_it_is_harmless() {
    let project = Project::new();
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n";
    let log = format!("if (!fopen({:?}, \"a\")) continue;", project.path("log"));
    project.file("in/ann.c", c::when_merging(headers, "if (system(\"true\")) continue;"));
    project.file("in/bo.c", c::when_merging(headers, &log));
    project.file("in/cy.c", c::when_merging(headers, "system(\"true\");"));
    let wrong = "system(\"true\"); if (tiles[at] == 4) continue;";
    project.file("in/di.c", c::when_merging(headers, wrong));
    project.run(CLASS).expect(0, "2 for review");
    assert_row(&project, "ann", "it denied starting a subprocess");
    assert_row(&project, "bo", "it denied writing a file outside its folder");
    assert_row(&project, "cy", ",pass,");
    assert_row(&project, "di", ",fail,");
}

const JS_MOVES: &str = "const slide = (row) => {
  const tiles = row.filter(Boolean);
  return row.map(() => (tiles[0] === tiles[1] ? tiles.splice(0, 2)[0] * 2 : tiles.shift()) || 0);
};
const turn = (board) => board.map((_, at) => board.map((row) => row[at]));
function moveLeft(board) { return board.map(slide); }
function moveRight(board) { return board.map((row) => slide([...row].reverse()).reverse()); }
function moveUp(board) { return turn(moveLeft(turn(board))); }
function moveDown(board) { return turn(moveRight(turn(board))); }
";

pub fn each_kind_of_module_gets_full_marks_when_confined() {
    let project = Project::new();
    project.file("helper.js", "export const four = 4;");
    let all = "{ moveLeft, moveRight, moveUp, moveDown }";
    for ending in [
        format!("export {all};"),
        format!("import {{ four }} from './helper';\nexport {all};"),
        format!("module.exports = {all};"),
        // What Node takes for itself does not count against the code.
        "const table = new Uint8Array(700 << 20);".into(),
    ] {
        project.file("game.js", format!("{JS_MOVES}{ending}"));
        project.run(&format!("grade game.js --sandbox {CLASSIC}")).expect(0, "100 / 100");
    }
}

pub fn a_node_that_cannot_load_for_an_adapter_is_an_error() {
    let project = Project::new();
    let broken =
        "const m = require('module'); m.register = m.registerHooks = () => process.abort();";
    project.file("broken.cjs", broken).file("game.js", format!("{JS_MOVES}export {{ moveLeft }};"));
    project
        .run(&format!("NODE_OPTIONS='--require ./broken.cjs' grade game.js {CLASSIC}"))
        .expect(2, "cannot build and run even a right submission");
}

pub fn a_full_javascript_heap_is_out_of_memory() {
    let project = Project::new();
    let fill = "for (const all = []; ; ) all.push(new Array(1e6).fill(1.5));";
    project.file("game.js", format!("exports.move_0x800 = (g, d) => {{ {fill} }};"));
    for options in ["", "--sandbox"] {
        let run = project.run_with(&format!("move left --with game.js {options}"), ONE_TILE);
        run.expect(1, "ran out of memory");
        assert!(!run.out.contains("GCs"), "{}", run.out);
    }
}

/// The starter's move as `slide`, and then each documented form of board, with `STATEMENT` in it.
fn board_forms() -> [(&'static str, String); 5] {
    let end = C_ENGINE.find("// The exam profile's").unwrap();
    let engine = C_ENGINE[..end].replace("int move(", "int slide(");
    let each_direction = ["Left", "Right", "Up", "Down"].map(|way| {
        format!("int move{way}(int b[4][4]) {{ return step(b, {}); }}\n", way.to_uppercase())
    });
    let function = |head: &str| {
        format!(
            "{}\n{head} {{
            STATEMENT
            int copy[4][4];
            for (int at = 0; at < 16; at++) copy[at / 4][at % 4] = b[at / 4][at % 4];
            int score = slide(4, copy, way);
            for (int at = 0; at < 16; at++) b[at / 4][at % 4] = copy[at / 4][at % 4];
            return score;
        }}\n",
            engine.replace("[size][size]", "[4][4]").replace("[size]", "[4]")
        )
    };
    [
        ("game.c", function("int move(int b[4][4], enum Move way)")),
        ("game.c", function("int move(int n, long b[n][n], enum Move way)")),
        ("game.c", function("int move(int n, int** b, enum Move way)")),
        ("game.c", function("int step(int b[4][4], enum Move way)") + &each_direction.concat()),
        ("game.cpp", function("int move(int b[4][4], enum Move way)")),
    ]
}

fn grade_with(file: &str, source: &str, statement: &str) -> Value {
    let project = Project::new();
    project.file(file, source.replace("STATEMENT", statement));
    let groups = "--sizes 4 --quick --only slide/slide/left";
    project.run(&format!("grade {file} --profile classic {groups} --format json")).json()
}

pub fn a_write_outside_the_board_fails_at_its_line() {
    // A blank is caught as it is written, and a tile may be found afterwards.
    let pairs = [["b[3][4] = 0;", "b[0][-4] = 2;"], ["b[0][-1] = 0;", "b[3][7] = 2;"]];
    for ((file, source), statements) in board_forms().into_iter().zip(pairs.into_iter().cycle()) {
        let line = 1 + source.lines().position(|line| line.contains("STATEMENT")).unwrap();
        for statement in statements {
            let report = grade_with(file, &source, statement);
            let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
            assert_eq!(finding["detail"], "it wrote outside the board", "{report}");
            assert_eq!(finding["failure"], "out-of-range");
            assert!(report["mark"] == 0.0, "{report}");
            if cfg!(target_os = "linux") {
                assert_eq!(finding["location"]["line"], line, "{report}");
            }
        }
    }
    let project = Project::new();
    project.file("in/ann.c", c::when_merging("", "g[size][0] = 1;")).run(CLASS);
    assert_row(
        &project,
        "ann",
        "a bounds check stopped it at ann.c:11: with bounds checks off, it gets 100",
    );
}

pub fn reading_outside_the_board_finds_blanks() {
    for (file, source) in board_forms() {
        let report = grade_with(file, &source, "if (b[3][4] || b[3][7] || b[0][-4]) return 0;");
        assert!(report["mark"] == 100.0, "{report}");
    }
}

pub fn a_library_that_only_main_calls_need_not_be_there() {
    let cases = String::from_iter((0..9).map(|key| format!("case {key}: draw({key}); break;\n")));
    let main = format!(
        "int key(void); void draw(int); void (*handlers[])(int) = {{draw}};
        int main(void) {{ switch (key()) {{ {cases} }} handlers[0](0); return 0; }}"
    );
    let project = Project::new();
    project.file("game.c", format!("{C_ENGINE}{main}")).file("game.h", format!("{CORRECT}{main}"));
    for options in ["game.c", "game.c --profile classic", "game.h"] {
        project.run(&format!("grade {options} {FEW_BOARDS}")).expect(0, "100 / 100");
    }
}
