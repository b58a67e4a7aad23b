//! Submissions in Rust, Java and Go. Builds are slow, so each makes several points.

use crate::support::*;
use serde_json::Value;

const RUST_EXAM: &str = include_str!("../../examples/rust-exam/solution.rs");
const GO_GAME: &str = include_str!("../../examples/go-game/game/game.go");
const GO_ADAPTER: &str = include_str!("../../examples/go-game/adapter.go");
const MOVES: &str = "--quick --only slide --only merge --only score --only moved";

/// Each finding as its kind of failure, and its line if it has one. They are sorted.
fn failures(project: &Project, arguments: &str) -> Vec<String> {
    let report = project.run(&format!("grade {arguments} --quick --format json")).json();
    let describe = |finding: &Value| {
        let kind = finding["failure"].as_str().unwrap_or("wrong");
        assert_eq!(finding["source_line"].is_string(), finding["location"].is_object());
        match finding["location"]["file"].as_str() {
            Some(file) => format!("{kind} {file}:{}", finding["location"]["line"]),
            None => kind.into(),
        }
    };
    let mut found: Vec<_> = report["findings"].as_array().unwrap().iter().map(describe).collect();
    found.sort();
    found
}

/// The mark of each student in the folder `class`, in the order of their names.
fn marks(project: &Project, options: &str) -> Vec<f64> {
    project.run(&format!("class class --out results {options}")).expect(0, "submissions");
    let mut sheet = csv::Reader::from_path(project.path("results/marks.csv")).unwrap();
    let column = sheet.headers().unwrap().iter().position(|name| name == "mark").unwrap();
    sheet.records().map(|row| row.unwrap()[column].parse().unwrap()).collect()
}

/// All that one student is told.
fn told(project: &Project, student: &str) -> String {
    project.read(&format!("results/feedback/{student}.html"))
}

pub fn the_exam_in_rust_is_taken_as_people_write_it() {
    let project = Project::new();
    let body = RUST_EXAM.split_once('\n').unwrap().1;
    let private = body.replace("pub ", "").replace("Up", "UP");
    let (directions, function) = body.split_once("pub fn").unwrap();
    project
        .file("class/ann/my exam.rs", format!("#![deny(warnings)]\nmod a {{ mod b {{{private}}} }}\nfn main() {{ loop {{}} }} // end"))
        .file("class/bob/src/main.rs", format!("mod game;{directions}fn main() {{}}"))
        .file("class/bob/src/game.rs", format!("use crate::Move;\r\nfn{function}"))
        .file("class/cat/exam.rs", RUST_EXAM.replace("= false;", "= 0;"));
    assert_eq!(marks(&project, "--quick --sizes 3"), [100.0, 100.0, 0.0]);
    let told = told(&project, "cat");
    assert!(told.contains("exam.rs:") && !told.contains("glue"), "{told}");
}

pub fn a_failure_in_rust_has_its_kind_and_line() {
    let project = Project::new();
    project.file(
        "bad.rs",
        r#"fn deep(n: u64) -> u64 { deep(n + 1) + 1 }
fn move_0x800(g: &mut [Vec<String>], direction: &str) {
    match direction {
        "left" => g[0][direction.len()].clear(),
        "right" => drop(deep(0)),
        "up" => drop(vec![0u8; 3 << 30]),
        _ => drop([200u8, 200].iter().sum::<u8>()),
    }
}"#,
    );
    assert_eq!(
        failures(&project, "bad.rs --sizes 3 --only slide/slide"),
        ["crash", "out-of-memory", "out-of-range bad.rs:4", "panic bad.rs:7"]
    );
}

pub fn a_rust_adapter_reaches_private_items_and_hides_their_names() {
    let project = Project::new();
    project.file("game.rs", RUST_EXAM.replace("pub ", "") + "fn won(_: u8) {}").file(
        "adapter.rs",
        r#"//! Numbers for strings.
const TILECHECK_MAX_TILE: u64 = 2048;
fn make_move(board: [[u16; 4]; 4], direction: Move) -> ([[u16; 4]; 4], bool) {
    let mut g = board.map(|row| row.map(|n| if n == 0 { String::new() } else { format!("{n:#x}") }));
    move_0x800(&mut g, direction);
    let after = g.map(|row| row.map(|it| it.get(2..).map_or(0, |n| u16::from_str_radix(n, 16).unwrap())));
    (after, after != board)
}
fn won(board: &[[u16; 4]; 4]) -> bool { board.iter().flatten().any(|&n| n > 2048) }"#,
    );
    let options = "--profile classic --adapter adapter.rs --quick --format json";
    let report = project.run(&format!("grade game.rs {options}")).json();
    let findings = report["findings"].as_array().unwrap();
    assert_eq!(findings.iter().map(|it| &it["faults"][0]).collect::<Vec<_>>(), ["wrong-win"]);
}

fn starter_conforms(kind: &str, file: &str) {
    let project = Project::new();
    project.run(&format!("init {kind}")).expect(0, "next:");
    project.run(&format!("grade {file} --quick --sizes 3")).expect(0, "100 / 100");
    let game = "--only spawn-count --only full --only game-over --only win";
    project
        .run(&format!("grade {file} --profile classic {MOVES} {game}"))
        .expect(0, "game 27.3 / 27.3");
}

pub fn the_java_starter_conforms() {
    starter_conforms("java", "Engine.java");
}

pub fn the_go_starter_conforms() {
    starter_conforms("go", "engine.go");
}

pub fn a_failure_in_java_has_its_kind_and_line() {
    let project = Project::new();
    project.file(
        "Bad-1.java",
        r#"public class Bad {
    enum Way { LEFT, RIGHT, UP, DOWN }
    int deep(int n) { return deep(n + 1) + 1; }
    private void move(long[][] board, Way way) {
        if (way == Way.LEFT) board[0][board.length] = 2;
        if (way == Way.RIGHT) deep(0);
        if (way == Way.UP && board[0][0] == 0 && board[1][0] == 2) board[0] = new long[100 << 20];
    }
}"#,
    );
    let groups = "--only slide/slide/left --only slide/slide/right --only slide/slide/up";
    assert_eq!(
        failures(&project, &format!("Bad-1.java --profile classic --sizes 2 {groups}")),
        ["crash Bad-1.java:3", "out-of-memory Bad-1.java:7", "out-of-range Bad-1.java:5"]
    );
}

const MODEL: &str = "package game2048;
import org.junit.Test;
public class Model {
    private final int[][] rows;
    private int score;
    public Model(int[][] rows, int score, int maxScore, boolean over) { this.rows = rows; }
    public Tile tile(int col, int row) { int n = rows[3 - row][col]; return n == 0 ? null : new Tile(n); }
    public int score() { return score; }
    public boolean gameOver() { return false; }
    public boolean tilt(Side side) {
        String Window = new String[] {\"up\", \"right\", \"down\", \"left\"}[side.ordinal()];
        var result = Engine.move(rows, Window);
        System.arraycopy(result.get(\"board\"), 0, rows, 0, 4);
        score += (int) result.get(\"score\");
        return (boolean) result.get(\"moved\");
    }
}";

pub fn a_berkeley_model_is_graded_without_its_window() {
    let project = Project::new();
    project.run("init java");
    let engine = project.read("Engine.java");
    for (name, text) in [
        ("Engine", engine.as_str()),
        (
            "Side",
            "enum Side { NORTH, EAST, SOUTH, WEST } class Tile { int n; Tile(int n) { this.n = n; } int value() { return n; } }",
        ),
        ("Window", "public class Window extends ucb.gui2.TopLevel {}"),
    ] {
        project.file(&format!("game2048/{name}.java"), format!("package game2048;{text}"));
    }
    let grade = format!("grade game2048/Model.java --profile classic {MOVES}");
    project.file("game2048/Model.java", MODEL).run(&grade).expect(0, "not found: org.junit.Test");
    let lacking = MODEL.replace("import org.junit.Test;", "").replace("score()", "points()");
    project.file("game2048/Model.java", lacking).run(&grade).expect(1, "method score()");
}

pub fn a_private_go_game_is_checked_whole() {
    assert!(GO_ADAPTER.lines().count() <= 30);
    let project = Project::new();
    let in_a_module =
        GO_GAME.replace("package game", "package main\nimport _ \"example.org/m/util\"");
    project
        .file("adapter.go", GO_ADAPTER)
        .file("class/ann/go.mod", "module example.org/m\ngo 1.12\n")
        .file("class/ann/game.go", in_a_module)
        .file("class/ann/util/util.go", "package util\n")
        .file("class/ann/util/util_plan9.go", "package util\nvar _ = missing\n")
        .file("class/ann/main.go", "package main\nfunc main() { draw() }\n")
        .file(
            "class/ann/window.go",
            "package main\nimport \"example.org/gui\"\nvar draw = gui.Draw\n",
        )
        .file(
            "class/bob/game.go",
            GO_GAME.replace("*g = Game{}", "*g = Game{score: g.score}") + "var TILECHECK = 1\n",
        )
        .file("class/cat/game.go", GO_GAME.replace("PlaceRandom", "AddTile"));
    let game = "--only running-score --only move-count --only reset --only spawn-count --only win";
    project.file(
        "rubric.yaml",
        "checks: {running-score: 1, move-count: 1, reset: 1, spawn-count: 1, win: 1}",
    );
    let options =
        format!("--profile classic --adapter adapter.go --rubric rubric.yaml {MOVES} {game}");
    let marks = marks(&project, &options);
    assert!(marks[0] == 100.0 && (80.0..100.0).contains(&marks[1]) && marks[2] == 0.0, "{marks:?}");
    for (student, text) in
        [("ann", "left out window.go:2"), ("bob", "reset"), ("cat", "g.PlaceRandom undefined")]
    {
        assert!(told(&project, student).contains(text), "{}", told(&project, student));
    }

    project.file("broken.go", GO_ADAPTER.replace("struct{", "struct"));
    project.run("grade class/bob --profile classic --adapter broken.go").expect(2, "broken.go:8");
    project.file("broken.go", GO_ADAPTER.replace("sizes", "size"));
    project.run("grade class/bob --profile classic --adapter broken.go").expect(2, "has no size");
}

pub fn a_failure_in_go_has_its_kind_and_line() {
    let project = Project::new();
    project.file(
        "bad.go",
        r#"package main
var kept []byte
func deep(n int) int { return deep(n+1) + 1 }
func Move(board *[4][4]uint32, direction string) {
	switch direction {
	case "left": board[0][len(direction)] = 2
	case "right": deep(0)
	case "up": kept = make([]byte, 2<<30)
	case "down": go func() { panic("elsewhere") }(); select {}
	}
}"#,
    );
    assert_eq!(
        failures(&project, "bad.go --profile classic --only slide/slide"),
        ["crash bad.go:3", "out-of-memory bad.go:8", "out-of-range bad.go:6", "panic bad.go:9"]
    );
}
