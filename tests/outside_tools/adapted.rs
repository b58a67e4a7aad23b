//! Python and JavaScript as people write it, through adapters; and the lines at which it fails.

use crate::support::*;
use serde_json::{Value, json};

pub const FEW: &str =
    "--profile classic --quick --only slide --only merge/pair --only score --only moved";

/// Without the thousands of boards that check a score.
pub const FEWER: &str = "--profile classic --quick --only slide --only merge/pair";

/// Each finding is confirmed in a fresh process, so a failure is best looked for in one group.
const ONLY_UP: &str = "--profile classic --quick --only slide/slide/up";

pub const SLIDE: &str = "import random
def slide(line):
    tiles, score = [tile for tile in line if tile], 0
    for at in range(len(tiles) - 1):
        if tiles[at] and tiles[at] == tiles[at + 1]:
            tiles[at:at + 2] = 2 * tiles[at], 0
            score += tiles[at]
    return (list(filter(None, tiles)) + [0] * len(line))[:len(line)], score
def turn(board): return [list(row) for row in zip(*board)]
def shift(board, way):
    step = -1 if way % 2 else 1
    lines = [slide(line[::step]) for line in (turn(board) if way > 1 else board)]
    after = [line[::step] for line, _ in lines]
    return turn(after) if way > 1 else after, sum(score for _, score in lines)
";

pub const SLIDE_JS: &str = "function shift(board, way) {
  const at = (line, step) => [[line, step], [line, 3 - step], [step, line], [3 - step, line]][way];
  let score = 0;
  for (let line = 0; line < 4; line++) {
    const cells = [0, 1, 2, 3].map((step) => at(line, step));
    const tiles = cells.map(([r, c]) => board[r][c]).filter(Boolean);
    for (const [r, c] of cells) {
      board[r][c] = tiles.shift() ?? 0;
      if (board[r][c] === tiles[0]) score += board[r][c] += tiles.shift();
    }
  }
  return score;
}
";

/// `template` for each direction, with its name for `WAY` and its number for `N`.
pub fn four(template: &str, names: [&str; 4]) -> String {
    let one = |(n, name): (usize, &str)| {
        template.replace("WAY", name).replace('N', &n.to_string()) + "\n"
    };
    names.into_iter().enumerate().map(one).collect()
}

fn python_directions(body: &str) -> String {
    SLIDE.to_string()
        + &four(&format!("def move_WAY(b):\n    {body}"), ["left", "right", "up", "down"])
}

pub fn report(project: &Project, file: &str, source: &str, options: &str) -> Value {
    project.file(file, source).run(&format!("grade {file} --format json {options}")).json()
}

#[track_caller]
pub fn assert_passes(report: &Value, through: &str, words: &str) {
    let used = report["adapter"].as_str().or(report["binding"].as_str()).unwrap_or_default();
    assert!(report["status"] == "pass" && used.contains(through), "{report}");
    assert!(report.to_string().contains(words), "no {words:?} in {report}");
}

pub fn python_functions_are_graded_as_they_stand_and_never_charitably() {
    let project = Project::new();
    let grade = |source: &str| report(&project, "game.py", source, FEW);
    let triple = python_directions("a, s = shift(b, N); return a, a != b, s");
    assert_passes(&grade(&triple), "move_left(board)", r#""game/score/4""#);
    let by_name =
        report(&project, "game.py", &triple, &format!("{FEW} --adapter python-directions"));
    assert_passes(&by_name, "python-directions", r#""game/score/4""#);
    let spawning = "a = shift(b, N)[0]
    if a != b:
        r, c = random.choice([(r, c) for r in range(4) for c in range(4) if not a[r][c]])
        a[r][c] = 2
    b[:] = a";
    assert_passes(
        &grade(&python_directions(spawning)),
        "move_left(board)",
        "seen to add the new tile",
    );
    let imports = "from core import util\nfrom termcolor import *\ntitle = colored('2048')\n";
    project
        .file("whole/core/util.py", "")
        .file("whole/core/moves.py", format!("{imports}{triple}"));
    project.run(&format!("grade whole {FEWER}")).expect(0, "100 / 100");
    project.run(&format!("grade whole/core/moves.py {FEW}")).expect(0, "core was not found");
    let swapped = triple.replace("_up", "_x").replace("_down", "_up").replace("_x", "_down");
    assert_eq!(report(&project, "game.py", &swapped, ONLY_UP)["status"], "fail");
    assert_eq!(
        grade(&triple.replace("b, s\n", "b, s * 2\n"))["groups"]["failed"],
        json!(["game/score/4"])
    );

    project
        .file("game.py", triple)
        .run("grade game.py")
        .expect(1, "you probably meant --profile classic");
    project
        .file("game.py", SLIDE.replace("(board, way)", "(board, way, rules, log)"))
        .run(&format!("grade game.py {FEW}"))
        .expect(1, "it defines slide, turn, shift");
    project.run("init adapter game.py").expect(0, "--adapter adapter.py");
    assert!(project.read("adapter.py").contains("#   def shift(board, way, rules, log)"));
    project
        .run(&format!("grade game.py {FEW} --adapter adapter.py"))
        .expect(1, "there is no `name_of_its_move`");
}

pub fn a_python_file_that_plays_on_import_is_graded_up_to_that_line() {
    let project = Project::new();
    let grade =
        |source: String| report(&project, "game.py", &source, &format!("{FEWER} --sandbox"));
    let engine = python_directions("return shift(b, N)[0]");
    for (before, after, words) in [
        (
            "",
            "while True:\n    try: move = input()\n    except: pass",
            "game.py:24 (`try: move = input()`) reads input",
        ),
        (
            "import pygame\npygame.init()\n",
            "while True:\n    for e in pygame.event.get(): pass",
            "waits for the player",
        ),
        (
            "from tkinter import *\nclass App(Frame): pass\n",
            "App(Tk(), fill=BOTH).mainloop()",
            "waits for the player",
        ),
        ("", "while True:\n    import time; time.sleep(1)", "keeps waiting"),
    ] {
        assert_passes(&grade(format!("{before}{engine}{after}")), "move_left(board)", words);
    }
    for (before, words) in [
        ("size = int(input())\n", "game.py:1 (`size = int(input())`) reads input"),
        ("print 'hello'\n", "Python 2"),
    ] {
        let report = grade(format!("{before}{engine}"));
        assert!(report["build_messages"].as_str().unwrap().contains(words), "{report}");
    }
}

pub fn the_coursera_shapes_are_graded() {
    let project = Project::new();
    let merge = format!("{SLIDE}def merge(line): return slide(line)[0]\n");
    assert_passes(&report(&project, "m.py", &merge, FEWER), "coursera-merge", "");
    let too_long = merge.replace("slide(line)[0]", "slide(line)[0] + [0] * (line[0] == 0)");
    assert_eq!(report(&project, "m.py", &too_long, FEWER)["mark"], 0.0);
    project
        .file("exam.py", format!("{merge}def move_0x800(grid, direction): pass"))
        .run(&format!("grade exam.py {FEW}"))
        .expect(1, "you probably meant --profile exam")
        .expect(1, "try --adapter coursera-merge");

    let game = merge
        + "import poc_2048_gui
UP, DOWN, LEFT, RIGHT = 1, 2, 3, 4
class TwentyFortyEight:
    def __init__(self, height, width): self.reset()
    def reset(self): self.grid = [[0] * 4 for _ in range(4)]; self.new_tile(); self.new_tile()
    def set_tile(self, r, c, value): self.grid[r][c] = value
    def get_tile(self, r, c): return self.grid[r][c]
    def new_tile(self):
        self.set_tile(*random.choice([(r, c) for r in range(4) for c in range(4) if not self.grid[r][c]]), 2)
    def move(self, way):
        before, self.grid = self.grid, shift(self.grid, [LEFT, RIGHT, UP, DOWN].index(way))[0]
        if before != self.grid: self.new_tile()
poc_2048_gui.run_gui(TwentyFortyEight(4, 4))
";
    assert_passes(
        &report(&project, "g.py", &game, &format!("{FEW} --only reset")),
        "coursera-game",
        "game/reset/4",
    );
}

pub fn a_class_is_graded_through_the_instructors_adapter() {
    let project = Project::new();
    let adapter = "from submission import *
import submission
def move(board, direction):
    return submission.shift(board, ['left', 'right', 'up', 'down'].index(direction))[0]
";
    project.file("course.py", adapter).file("in/ann/logic.py", SLIDE);
    project.file("in/ann/window.py", "def move(key): pass");
    project.file("in/bo/mine.py", SLIDE.replace("def shift", "def push"));
    // Her own adapter and her own limits count for nothing.
    let only_four =
        SLIDE.replace("    step =", "    if len(board) != 4: return board, 0\n    step =");
    project.file("in/eve/game.py", only_four + "TILECHECK = {'sizes': [4]}");
    project.file("in/eve/course.py", "TILECHECK = {'sizes': [4]}");
    let class = "class in --out out --profile classic --quick --sizes 3-4 --only slide/slide --adapter course.py";
    project.run(class).expect(0, "1 pass, 1 fail, 1 build-error").expect(0, "there is no `shift`");
    project.run(class).expect(0, "0 graded now");

    project.file("course.py", format!("{adapter}TILECHECK = {{'sizes': [4]}}"));
    project.run(class).expect(0, "2 pass, 1 build-error").expect(0, "3 graded now");

    let grade = "grade in/ann/logic.py --profile classic --adapter course.py";
    for (broken, words) in [
        ("def move(:", "SyntaxError"),
        ("import submission\nimport absent", "No module named 'absent'"),
        ("import submission, os\nos.nope", "has no attribute 'nope'"),
        ("def move(b, d): return typo", "name 'typo' is not defined"),
        ("import submission", "def move(board, direction)"),
        ("def move(b, d): pass\nTILECHECK = {'fours': 50}", "50"),
    ] {
        project
            .file("course.py", broken)
            .run(grade)
            .expect(2, "adapter is broken")
            .expect(2, words);
    }
    project.file("course.py", adapter);
    project
        .run_with(
            "move up --with in/ann/logic.py --profile classic --adapter course.py",
            b"0 0 / 2 0",
        )
        .expect(0, "right");
}

/// The line, its source and the hint of the only finding.
fn only_failure(project: &Project, file: &str, source: &str, options: &str) -> (u64, String) {
    let report = project
        .file(file, source)
        .run(&format!("grade {file} {FEW_BOARDS} --format json {options}"))
        .json();
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(finding["location"]["file"], file, "{report}");
    let line = finding["location"]["line"].as_u64().unwrap();
    assert_eq!(finding["source_line"], source.lines().nth(line as usize - 1).unwrap().trim());
    assert!(
        finding["detail"].as_str().unwrap().lines().count() <= 4 && finding["output"].is_null(),
        "{report}"
    );
    (line, finding["hint"].as_str().unwrap().into())
}

pub fn a_failure_in_python_has_its_line_and_a_hint_that_fits() {
    let project = Project::new();
    for (body, line, hint) in [
        ("return [int(cell, 16) for cell in g[0] + g[1]]", 4, "a blank"),
        ("random.randrange(0)", 4, "values that reach the line"),
        ("pass\n    helper(g)", 5, "calls itself"),
    ] {
        let source = format!(
            "import random\ndef small(): pass\ndef helper(g):\n    {body}\ndef move_0x800(g, d): helper(g)"
        );
        let found = only_failure(
            &project,
            "game.py",
            &source.replace("pass\n    helper", "small()\n    helper"),
            "--sandbox",
        );
        assert!(found.0 == line && found.1.contains(hint), "{body}: {found:?}");
    }
}

/// A real hang takes seconds, so this loop only lasts long enough to be noticed, and to be asked once.
pub fn a_failure_in_javascript_has_its_line_and_a_hint_that_fits() {
    let project = Project::new();
    project.file("a.cjs", "exports.move_0x800 = (g, d) => submission.helper(g);");
    for (body, options, hint) in [
        ("g[9][0];", "", "not there"),
        ("small(); helper(g);", "--sandbox", "calls itself"),
        ("new URL('');", "--adapter a.cjs", "values that reach the line"),
    ] {
        let source = format!(
            "function small() {{}}\nfunction helper(g) {{\n  {body}\n}}\nexports.move_0x800 = (g, d) => helper(g);"
        );
        let found = only_failure(&project, "game.js", &source, options);
        assert!(found.0 == 3 && found.1.contains(hint), "{body}: {found:?}");
    }
}

pub fn javascript_functions_are_graded_as_they_stand() {
    let project = Project::new();
    let ways = ["Left", "Right", "Up", "Down"];
    let script = SLIDE_JS.to_string()
        + &four("const moveWAY = (grid) => { shift(grid, N); draw(); };", ways)
        + "function draw() { const box = document.body; while (box.firstChild) box.firstChild.remove(); }\ndraw();\nprompt();";
    assert_passes(
        &report(&project, "page.js", &script, &format!("{FEWER} --sandbox")),
        "moveLeft(board)",
        "page.js:20 (`prompt();`) reads input",
    );

    project.file("shift.js", format!("export {SLIDE_JS}"));
    let module = "import { shift } from './shift';\n".to_string()
        + &four(
            "export function slideWAY(grid) { return { points: shift(grid, N), grid }; }",
            ways,
        );
    assert_passes(&report(&project, "logic.js", &module, FEW), "slideLeft(board)", "game/score/4");
    let by_name = report(&project, "logic.js", &module, &format!("{FEW} --adapter js-directions"));
    assert_passes(&by_name, "js-directions", "game/score/4");
    assert_eq!(
        report(&project, "logic.js", &module.replace("grid, 2", "grid, 3"), ONLY_UP)["status"],
        "fail"
    );

    let whole = "function move(b, way) { shift(b, ['left', 'right', 'up', 'down'].indexOf(way)); }";
    for (name, export) in [("A.JS", "exports.move = move;"), ("B.JS", "export { move };")] {
        let source = format!("{SLIDE_JS}{whole}\n{export}");
        assert_eq!(report(&project, name, &source, FEWER)["status"], "pass", "{name}");
    }

    project.file("again.js", "export { shift } from './shift';");
    let bundled = "const { shift } = require('./again');\n".to_string()
        + &four("function slideWAY(grid) { shift(grid, N); }", ways);
    assert_passes(&report(&project, "bundled.js", &bundled, FEWER), "slideLeft(board)", "");
    project
        .file("lacks.js", bundled.replace("./again", "../absent"))
        .run(&format!("grade lacks.js {FEW}"))
        .expect(1, "grade the project's whole folder");

    let members = four("WAY(grid) { this.go(grid, N); },", ["left", "right", "up", "down"]);
    let object = format!("{SLIDE_JS}const moves = {{ go: shift, {members} }};");
    assert_passes(&report(&project, "object.js", &object, FEW), "moves.left(board)", "");

    let unusual = SLIDE_JS.replace("(board, way)", "(board, way, rules, log)");
    project.file("mine.js", unusual).run("init adapter mine.js").expect(0, "adapter.mjs");
    let grade = format!("grade mine.js {FEW} --adapter adapter.mjs");
    project.run(&grade).expect(1, "there is no `nameOfItsMove`; it defines shift");
    for broken in
        ["export function move( {", "export const move = () => absent;", "export const slide = 1;"]
    {
        project.file("adapter.mjs", broken).run(&grade).expect(2, "adapter is broken");
    }
}

pub fn a_mate_academy_game_is_graded_in_a_class() {
    let project = Project::new();
    let game = SLIDE_JS.to_string()
        + "class Game {
  #rows; #status = 'idle'; score = 0;
  constructor(rows) { this.#rows = rows.map((row) => [...row]); }
  getState() { return this.#rows.map((row) => [...row]); }
  getScore() { return this.score; }
  getStatus() { return this.#status; }
  start() { this.#status = 'playing'; this.add(); this.add(); }
  add() { const row = this.#rows.find((row) => row.includes(0)); row[row.indexOf(0)] = 2; }
  go(way) {
    if (this.#status !== 'playing') return;
    const before = String(this.#rows);
    this.score += shift(this.#rows, way);
    if (before !== String(this.#rows)) this.add();
    if (this.#rows.flat().includes(2048)) this.#status = 'win';
  }
" + &four("  moveWAY() { this.go(N); }", ["Left", "Right", "Up", "Down"])
        + "}\nmodule.exports = Game;";
    project
        .file("in/ann/src/Game.class.js", &game)
        .file("in/ann/src/main.js", "function move(key) {}\nnew Game();");
    project.file("in/bo/Game.js", game.replace("this.score += ", ""));
    let nested = game
        .replace("this.#status", "this.state.now")
        .replace("#status = 'idle'", "state = {now: 'idle'}");
    project.file("in/cy/Game.js", nested);
    project.file("in/di/Game.js", game.replace("return this.#status;", "return this.typo();"));
    project.file("rubric.yaml", "checks: {score: 1, win: 1}");
    project
        .run(&format!("class in --out out {FEW} --only win --rubric rubric.yaml"))
        .expect(0, "2 pass, 2 fail");
    let marks = project.read("out/marks.csv");
    assert!(marks.contains("di,fail,75,35,15,"), "only its status is wrong: {marks}");
    assert!(project.read("out/marks.csv").contains("wrong-score"));
    assert!(project.read("out/feedback/ann.html").contains("mate-academy"));
}
