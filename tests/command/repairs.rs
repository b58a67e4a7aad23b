//! The search for an edit that makes every board right.

use crate::support::{PYTHON, Project};
use serde_json::{Value, json};

const CLASSIC: &str = "--profile classic --quick";

/// It is right. A line is read from its wall, moved, and written back.
const GAME: &str = "enum Move { UP, DOWN, LEFT, RIGHT };
static int* at(int b[4][4], enum Move way, int line, int k) {
    if (way == LEFT) return &b[line][k];
    if (way == RIGHT) return &b[line][3 - k];
    return way == UP ? &b[k][line] : &b[3 - k][line];
}
void move(int b[4][4], enum Move way) {
    for (int line = 0; line < 4; line++) {
        struct { int tiles[4]; int spare; } row = {{0}, 0};
        int count = 0;
        for (int k = 0; k < 4; k++) {
            if (*at(b, way, line, k) != 0) row.tiles[count++] = *at(b, way, line, k);
        }
        for (int j = 0; j < 3; j++) {
            if (row.tiles[j] == row.tiles[j + 1]) {
                row.tiles[j] *= 2;
                for (int k = j + 1; k < 3; k++) row.tiles[k] = row.tiles[k + 1];
                row.tiles[3] = 0;
            }
        }
        for (int k = 0; k < 4; k++) *at(b, way, line, k) = row.tiles[k];
    }
}
";

fn game_with(was: &str, now: &str) -> Project {
    assert!(GAME.contains(was));
    let project = Project::new();
    project.file("game.c", GAME.replace(was, now));
    project
}

fn report(project: &Project, options: &str) -> Value {
    project.run(&format!("grade {options} --format json")).json()
}

fn lines(report: &Value) -> Vec<(u64, &str)> {
    let edits = report["repair"]["edits"].as_array().into_iter().flatten();
    edits.map(|it| (it["line"].as_u64().unwrap(), it["now"].as_str().unwrap().trim())).collect()
}

#[test]
fn a_student_gets_the_line_and_the_kind_and_the_edit_only_on_request() {
    let project = game_with("j < 3", "j < 2");
    let source = project.read("game.c");
    let found = report(&project, &format!("game.c {CLASSIC}"));
    let edit = json!({
        "file": "game.c", "line": 14, "kind": "a loop's bound",
        "was": "        for (int j = 0; j < 2; j++) {", "now": "        for (int j = 0; j < 3; j++) {",
    });
    assert_eq!(found["repair"], json!({ "mark": 100.0, "edits": [edit] }));
    let without = report(&project, &format!("game.c {CLASSIC} --no-repair"));
    assert_eq!((&without["repair"], &without["mark"]), (&Value::Null, &found["mark"]));
    for (options, has_edit) in [
        ("", false),
        ("--show-repair", true),
        ("--format gradescope", false),
        ("--format html --show-repair --feedback summary", false),
    ] {
        let run = project.run(&format!("grade game.c {CLASSIC} {options}"));
        run.expect(1, "changing line 14 of game.c makes every board right").expect(1, "s bound");
        assert_eq!(run.out.contains(" 3; j++"), has_edit, "{options}");
    }
    let summary = report(&project, &format!("game.c {CLASSIC} --feedback summary"));
    assert_eq!(summary["repair"]["edits"][0].get("now"), None);
    assert_eq!(project.read("game.c"), source);
}

#[test]
fn a_crash_is_mended_though_other_edits_crash_or_loop_too() {
    let project = game_with("k < 3; k++", "k < 3; k--");
    let found = report(&project, &format!("game.c {CLASSIC}"));
    let mended = "for (int k = j + 1; k < 3; k++) row.tiles[k] = row.tiles[k + 1];";
    assert_eq!(lines(&found), [(17, mended)]);
}

#[test]
fn an_edit_that_reads_past_an_array_is_no_repair() {
    let project = game_with("row.tiles[3] = 0;", "");
    assert_eq!(report(&project, &format!("game.c {CLASSIC}"))["repair"], Value::Null);
    // It would pass, since a zero happens to lie there.
    project.file("game.c", project.read("game.c").replace("k < 3", "k < 4"));
    project.run(&format!("grade game.c {CLASSIC}")).expect(0, "100 / 100");
}

#[test]
fn a_build_error_is_mended_by_the_compiler_or_the_parser() {
    let mistyped = report(&game_with("row.tiles[3]", "row.tilse[3]"), &format!("game.c {CLASSIC}"));
    assert_eq!(lines(&mistyped), [(18, "row.tiles[3] = 0;")]);
    let project = game_with("int count = 0;", "int count = 0");
    let found = report(&project, &format!("game.c {CLASSIC}"));
    assert_eq!(
        (&found["status"], lines(&found)),
        (&json!("build-error"), vec![(10, "int count = 0;")])
    );
}

#[test]
fn the_findings_that_one_edit_mends_become_one() {
    let source = r#"#include <algorithm>
#include <array>
#include <string>
enum class Move { up, down, left, right };
template <class At> void shove(int n, At at) {
    const std::string tiles[] = {"0x1", "0x2", "0x4", "0x8", "0x10", "0x20", "0x40", "0x80", "0x100", "0x200", "0x400"};
    for (int a = 0; a < n; a++) {
        int to = 0;
        for (int from = 1; from < n; from++) {
            const std::string tile = at(a, from);
            if (tile == "") continue;
            at(a, from) = "";
            if (at(a, to) == tile) at(a, to++) = std::find(tiles, tiles + 11, tile)[1];
            else if (at(a, to) == "") at(a, to) = tile;
            else at(a, ++to) = tile;
        }
    }
}
template <std::size_t n> void move_0x800(std::array<std::array<std::string, n>, n>& g, Move way) {
    switch (way) {
    case Move::left: shove(n, [&](int a, int b) -> auto& { return g[a][b]; }); break;
    case Move::right: shove(n, [&](int a, int b) -> auto& { return g[a][n - 1 - b]; }); break;
    case Move::up:
        shove(n, [&](int a, int b) -> auto& { return g[b][a]; });
    case Move::down: shove(n, [&](int a, int b) -> auto& { return g[n - 1 - b][a]; });
    }
}
"#;
    let project = Project::new();
    project.file("work/game.h", source.replace('\n', "\r\n"));
    let found = report(&project, "work --sizes 4 --quick");
    assert_eq!(
        lines(&found),
        [(24, "shove(n, [&](int a, int b) -> auto& { return g[b][a]; });\n        break;")]
    );
    let [finding] = &found["findings"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(finding["cost"], 25.0);
    assert_eq!(
        finding["groups"].as_array().unwrap().len(),
        found["groups"]["failed"].as_array().unwrap().len()
    );
}

const SCRIPT: &str = "def pack(line):
    for _ in range(len(line) - 1):
        for i in range(1, len(line)):
            if line[i - 1] == 0:
                line[i - 1], line[i] = line[i], 0

def push(line):
    pack(line)
    for i in range(1, len(line)):
        if line[i - 1] == line[i]:
            line[i - 1], line[i] = 2 * line[i], 0
    pack(line)
    return line

def move(board, way):
    n = len(board)
    if way == 'left':
        for r in range(n):
            board[r] = push(board[r])
    if way == 'right':
        for r in range(n - 1, -1, -1):
            board[r] = push(board[r][::-1])[::-1]
    if way in ('up', 'down'):
        turned = [list(column) for column in zip(*board)]
        move(turned, 'left' if way == 'up' else 'right')
        board[:] = [list(row) for row in zip(*turned)]
";

#[test]
fn in_python_each_copy_gets_its_edit_and_no_edited_code_writes_a_file() {
    if PYTHON.is_empty() {
        return;
    }
    let project = Project::new();
    let source = SCRIPT.replace("range(n):", "range(n - 1):").replace("-1, -1)", "0, -1)");
    let log = project.path("starts.log");
    let note = format!("try:\n    print(file=open({log:?}, 'a'))\nexcept OSError:\n    pass\n");
    project.file("game.py", source + &note);
    report(&project, &format!("game.py {CLASSIC} --no-repair"));
    let starts = project.read("starts.log").len();
    let found = report(&project, &format!("game.py {CLASSIC}"));
    assert_eq!(lines(&found), [(18, "for r in range(n):"), (21, "for r in range(n - 1, -1, -1):")]);
    if crate::support::has_sandbox() {
        assert_eq!(project.read("starts.log").len(), 2 * starts);
    }
}

#[test]
fn an_edit_that_is_right_at_one_size_alone_is_passed_over() {
    if PYTHON.is_empty() {
        return;
    }
    let project = Project::new();
    let crowded = "def new_game(b):\n    b.clear(); b.clear()\n    b.sort(); x = 1; return b\n";
    project.file("game.py", SCRIPT.replace("range(len(line) - 1)", "range(1)") + crowded);
    // Two rounds would do at size 4.
    let found = report(&project, &format!("game.py {CLASSIC}"));
    assert_eq!(lines(&found), [(2, "for _ in range(len(line)):")]);
}
