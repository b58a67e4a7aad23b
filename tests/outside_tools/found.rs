//! Moves that are found by trying calls.

use crate::{adapted::*, support::*};
use serde_json::json;

const WAYS: [&str; 4] = ["left", "right", "up", "down"];

fn python_class() -> String {
    SLIDE.to_string()
        + "import enum, fancy_windows
Way = enum.Enum('Way', 'LEFT RIGHT UP DOWN')
class Game:
    def __init__(self, size): self.__rows = [[0] * size for _ in range(size)]
    def play(self, way): self.__rows = shift(self.__rows, way.value - 1)[0]
"
}

pub fn a_python_move_is_found_wherever_it_keeps_its_board() {
    let project = Project::new();
    let flat = "cells = [0] * 16
def press(key):
    rows = [cells[at:at + 4] for at in range(0, 16, 4)]
    cells[:] = sum(shift(rows, 'adws'.index(key))[0], [])
";
    let exponents = "def tilt(turns, logs):
    rows = shift([[it and 2 ** it for it in row] for row in logs], [2, 1, 3, 0][turns])[0]
    return [[it and it.bit_length() - 1 for it in row] for row in rows]
";
    for (source, binding, words) in [
        (python_class(), "Game.play(Way.LEFT)", "fancy_windows"),
        (format!("{SLIDE}{flat}"), r#"press("a")"#, "the board is cells; flat"),
        (format!("{SLIDE}{exponents}"), "tilt(3, board), tilt(1, board)", "cells hold exponents"),
    ] {
        assert_passes(&report(&project, "game.py", &source, FEWER), binding, words);
    }
}

pub fn a_found_move_is_neither_flattered_nor_slandered() {
    let project = Project::new();
    let grade =
        |functions: String| report(&project, "game.py", &(SLIDE.to_string() + &functions), FEWER);
    let each = "def WAY(b): return shift(b, N)[0]";

    // `shift` would pass with its numbers in some order, but the names are believed.
    let swapped = grade(four(each, ["right", "left", "up", "down"]));
    assert_eq!(swapped["findings"][0]["faults"], json!(["swapped-directions"]), "{swapped}");

    // The helpers are right, and the move that calls them is not.
    let whole = "def go(b, way): return [left, right, up, down]['adws'.index(way)]([[min(it, 16) for it in row] for row in b])";
    let spoilt = grade(four(each, WAYS) + whole);
    assert!(
        spoilt["status"] == "fail" && spoilt["binding"].to_string().contains("go("),
        "{spoilt}"
    );

    let unfinished = grade(four("def WAY(b): pass", WAYS) + "def up(b): return shift(b, 2)[0]");
    assert!(unfinished["groups"]["passed"].to_string().contains("merge/pair/up"), "{unfinished}");
    assert!(
        unfinished["groups"]["failed"].to_string().contains("slide/slide/left"),
        "{unfinished}"
    );

    // What the main loop does with these is out of sight.
    let slides = SLIDE.replace("if tiles[at] and", "if False and") + &four(each, WAYS);
    let apart = format!("{slides}def somar(b): b[0][:2] = 2 * b[0][0], 0");
    let step = "def left(b): b[:] = [row[1:] + [0] for row in b]\n";
    for (source, doubt) in [
        (apart, "`somar` is apart from it"),
        (four("def WAY(b): pass", WAYS) + step, "only part of the way"),
    ] {
        let report = report(&project, "game.py", &source, FEWER);
        assert!(
            report["not_graded"] == "missing" && report.to_string().contains(doubt),
            "{report}"
        );
    }
    assert_eq!(
        report(&project, "game.py", &slides, FEWER)["findings"][0]["faults"],
        json!(["no-merge"])
    );

    project.file("parts/slide.py", &slides).file(
        "parts/main.py",
        "def play(): 'move the board left, right or down: slide, merge, shift the grid to 2048'",
    );
    project.run(&format!("grade parts {FEWER}")).expect(1, "not graded");

    let by_columns = grade(four(each, ["up", "down", "left", "right"]));
    assert_eq!(by_columns["not_graded"], "missing", "{by_columns}");
    assert!(by_columns.to_string().contains("rows and columns are exchanged"), "{by_columns}");
}

pub fn a_found_binding_is_written_out_and_its_lost_marks_are_for_review() {
    let project = Project::new();
    project.file("game.py", python_class()).run("init adapter game.py").expect(0, "adapter.py");
    assert!(project.read("adapter.py").contains("game._Game__rows = board"));
    project.run(&format!("grade game.py {FEWER} --adapter adapter.py")).expect(0, "100 / 100");

    let wrong = python_class().replace("2 * tiles[at], 0", "2 * tiles[at], tiles[at]");
    project.file("in/ann/logic.py", python_class()).file("in/ann/window.py", "def move(key): pass");
    project.file("in/bo.py", wrong);
    project
        .run(&format!("class in --out out {FEWER} --no-repair"))
        .expect(0, "1 pass, 1 fail")
        .expect(0, "check the binding");
    assert_eq!(project.read("out/marks.csv").matches("check the binding").count(), 1);
}

pub fn a_pages_scripts_load_together_and_its_move_is_found() {
    let project = Project::new();
    let game = "let rows = Array.from({ length: SIZE }, () => Array(SIZE).fill(0));
function onKey(code) { shift(rows, [37, 39, 38, 40].indexOf(code)); document.title = code; }";
    let scripts =
        ["size", "shift", "game"].map(|name| format!("<script src='{name}.js'></script>"));
    project.file("page/index.html", scripts.concat()).file("page/size.js", "const SIZE = 4;");
    project.file("page/shift.js", SLIDE_JS).file("page/game.js", game);
    let report = project.run(&format!("grade page {FEWER} --format json")).json();
    assert_passes(&report, "onKey(37)", "the board is rows");
}

pub fn typescript_is_graded_or_the_node_to_use_is_named() {
    let project = Project::new();
    let source =
        format!("export {}", SLIDE_JS.replace("(board, way)", "(board: number[][], way: number)"));
    let run = project.file("game.ts", source).run(&format!("grade game.ts {FEWER}"));
    let asked = ["-p", "typeof require('node:module').stripTypeScriptTypes"];
    if std::process::Command::new("node").args(asked).output().unwrap().stdout == b"function\n" {
        run.expect(0, "shift(board, 0)");
    } else {
        run.expect(2, "TypeScript");
    }
}

pub fn a_private_java_board_is_found_even_if_games_share_it() {
    let source = "class Puzzle {
    enum Way { UP, DOWN, LEFT, RIGHT }
    private static final int[][] FIRST = new int[4][4];
    private final int[][] rows = FIRST;
    Puzzle() { int at = 0; while (rows[at / 4][at % 4] != 0) at++; rows[at / 4][at % 4] = 2; }
    private void push(Way way) {
        for (int line = 0; line < 4; line++) {
            int[] tiles = new int[4];
            int count = 0, last = 0;
            for (int step = 0; step < 4; step++) {
                int tile = rows[row(way, line, step)][column(way, line, step)];
                if (tile != 0 && tile == last) { tiles[count - 1] *= 2; last = 0; }
                else if (tile != 0) tiles[count++] = last = tile;
            }
            for (int step = 0; step < 4; step++) rows[row(way, line, step)][column(way, line, step)] = tiles[step];
        }
    }
    static int row(Way way, int line, int step) { return way == Way.UP ? step : way == Way.DOWN ? 3 - step : line; }
    static int column(Way way, int line, int step) { return way == Way.LEFT ? step : way == Way.RIGHT ? 3 - step : line; }
}";
    let report = report(&Project::new(), "Puzzle.java", source, FEWER);
    assert_passes(&report, "Puzzle.push(", "the board is Puzzle.");
}

pub fn a_python_game_is_set_up_and_its_tiles_may_be_objects() {
    let project = Project::new();
    project.file("rules.py", SLIDE);
    let tiles = "class Tile:
    def __init__(self, x, y, number): self.x, self.y, self.number = x, y, number
class Game:
    def __init__(self, window): self.window, self.cells = window, []
    def new_game(self): self.cells = [Tile(0, 0, 2)] + [None] * 15
    def play(self, way):
        rows = [[0] * 4 for _ in range(4)]
        for tile in filter(None, self.cells): rows[tile.y][tile.x] = tile.number
        after = sum(shift(rows, ['left', 'right', 'top', 'bottom'].index(way))[0], [])
        self.cells = [Tile(at % 4, at // 4, it) if it else None for at, it in enumerate(after)]
        self.window.update()
        if all(after): raise SystemExit
";
    let halves = "def across(b, way): return shift(b, ['left', 'right'].index(way))[0]
def along(b, way): return shift(b, 2 + ['up', 'down'].index(way))[0]
";
    let nones = "def go(b, way):
    assert 0 not in b[0]
    return [[it or None for it in row] for row in shift(b, 'lrud'.index(way))[0]]
def best_move(b, way): return b if way == 'u' else go(b, way)
";
    for (source, binding, words) in [
        (tiles, r#"play("top"), play("bottom")"#, "after new_game(); the board is Game.cells"),
        (halves, r#"across(board, "right"), along(board, "up")"#, ""),
        (nones, r#"go(board, "l")"#, ""),
    ] {
        let source = format!("from rules import *\n{source}");
        assert_passes(&report(&project, "game.py", &source, FEWER), binding, words);
    }

    // The stand-in for its window may be why nothing merges, so that gets no mark.
    let source = tiles.replace("self.window.update()", "if 16 in after: self.window.score > 0");
    let report = report(&project, "game.py", &format!("from rules import *\n{source}"), FEWER);
    assert!(report["not_graded"] == "missing", "{report}");
    assert!(report.to_string().contains("not set up as it expects"), "{report}");
}

pub fn a_packages_own_module_does_not_hide_the_standard_librarys() {
    let project = Project::new();
    project.file("in/game/__init__.py", "").file("in/game/types.py", "");
    project.file("in/game/logic.py", format!("import copy\n{}", python_class()));
    project.run(&format!("grade in {FEWER}")).expect(0, "100 / 100");
}

pub fn a_javascript_game_is_given_its_classes_and_stand_ins_for_its_imports() {
    let project = Project::new();
    let game = "import './style.css';
import confetti, { burst } from 'no-such-confetti';
import { shift } from './shift';
class LocalStore { load() { return 2; } }
export class Game {
  constructor(size, Store, view) {
    this.cells = Array.from({ length: size }, () => Array(size).fill(null));
    this.cells[0][1] = { col: 1, row: 0, worth: new Store().load() };
    this.view = view;
  }
  press(key) {
    const rows = this.cells.map((row) => row.map(() => 0));
    for (const tile of this.cells.flat()) if (tile) rows[tile.row][tile.col] = tile.worth;
    shift(rows, 'adws'.indexOf(key));
    this.cells = rows.map((it, row) => it.map((worth, col) => (worth ? { row, col, worth } : null)));
    this.view.draw(burst(confetti));
  }
}";
    project.file("shift.js", format!("export {SLIDE_JS}"));
    let report = report(&project, "game.js", game, FEWER);
    assert_passes(&report, "a tile's number is its worth", "no-such-confetti is not installed");

    // Only a timer clears its flags, so each question begins with its own set-up.
    let flags = "var rows = [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], merged = [];
function init() { merged = []; }
function onKey(code) {
  if (merged.length === 0 && shift(rows, [37, 39, 38, 40].indexOf(code))) merged.push(code);
  setTimeout('init()', 100);
}";
    project.file(
        "page.js",
        format!(
            "{}{flags}",
            SLIDE_JS.replace(
                "function shift(board, way) {",
                "function shift(board, way, ...rest) { if (board !== rows) return;"
            )
        ),
    );
    project.run(&format!("grade page.js {FEWER}")).expect(0, "after init()");

    // Nothing can reach its move, and that is no mark of 0.
    let closed = "document.addEventListener('load', () => {\n  function move(key) {}\n});";
    project
        .file("closed.js", closed)
        .run(&format!("grade closed.js {FEWER}"))
        .expect(1, "not graded");
}

pub fn a_java_window_is_stood_in_for_and_its_tiles_may_be_objects() {
    let source = r#"import javax.swing.*;
class Tile { final int worth; Tile(int worth) { this.worth = worth; } }
interface Listener { void changed(); }
public class Window extends JFrame {
    private final Tile[] tiles = new Tile[16];
    private final Listener listener;
    Window(Listener listener) { super("2048"); this.listener = listener; pack(); setLocationRelativeTo(null); }
    void key(char key) {
        turn(key);
        listener.changed();
        if (!java.util.Arrays.asList(tiles).contains(null)) { JOptionPane.showMessageDialog(this, "full"); System.exit(0); }
    }
    private void turn(char key) {
        int way = "adws".indexOf(key), step = new int[] {1, -1, 4, -4}[way];
        for (int line = 0; line < 4; line++) {
            int first = new int[] {4 * line, 4 * line + 3, line, 12 + line}[way], next = first, last = 0;
            for (int at = first; at != first + 4 * step; at += step) {
                Tile tile = tiles[at];
                tiles[at] = null;
                if (tile != null && tile.worth == last) { tiles[next - step] = new Tile(2 * last); last = 0; }
                else if (tile != null) { tiles[next] = tile; next += step; last = tile.worth; }
            }
        }
    }
    static Window another() { return new Window(null); }
}"#;
    let report = report(&Project::new(), "Window.java", source, FEWER);
    assert_passes(&report, r#"Window.key("a")"#, "replaced by stand-ins");
}
