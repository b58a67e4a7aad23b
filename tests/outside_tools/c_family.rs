//! Submissions in C, and what needs clang.

use crate::support::*;
use std::process::Command;

const STARTER: &str = include_str!("../../src/cli/init/starters/engine.c");
const STRICT: &str = "--cflags '-Wall -Wextra -Werror'";
const MOVES: &str = "--profile classic --quick --only slide --only merge --only score --only moved";

pub fn has_libfuzzer() -> bool {
    let project = Project::new();
    project.file("empty.c", "int LLVMFuzzerTestOneInput(void) { return 0; }");
    let mut clang = Command::new("clang");
    clang.args(["-fsanitize=fuzzer", "empty.c"]).current_dir(project.path(""));
    clang.output().is_ok_and(|output| output.status.success())
}

/// The starter's move, under a name that is not the contract's.
fn slide() -> String {
    STARTER[..STARTER.find("// The exam profile's").unwrap()].replace("int move(", "int slide(")
}

pub fn the_c_starter_conforms() {
    let project = Project::new();
    project.run("init c").expect(0, "next:");
    project.run(&format!("grade engine.c --sizes 3-5 --quick {STRICT}")).expect(0, "100 / 100");
    let game = "--only spawn-count --only full --only game-over --only win";
    project.run(&format!("grade engine.c {MOVES} {game} {STRICT}")).expect(0, "game 22.7 / 22.7");

    let crash = STARTER.replace("score += 2 * tile;", "score += 2 * tile / *from;");
    let line = 1 + crash.lines().position(|line| line.contains("/ *from")).unwrap();
    let report =
        project.file("engine.c", crash).run("grade engine.c --sizes 3 --quick --only left");
    // Only x86 traps a division by zero.
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        report.expect(1, &format!("engine.c:{line}:")).expect(1, "division by zero");
    }
}

pub fn a_console_game_in_c_is_graded_untouched() {
    let mut game = format!("#include <conio.h>\n#include <windows.h>\n{}", slide());
    game += "static int step(int b[4][4], enum Move way) {
            int before[4][4];
            memcpy(before, b, sizeof before);
            int score = slide(4, b, way);
            if (memcmp(before, b, sizeof before) == 0) return -1;
            for (int at = 0; SPAWNS; at++) if (!b[at / 4][at % 4]) { b[at / 4][at % 4] = 2; break; }
            return score;
        }
        int main(void) { for (;;) getch(); }\n";
    for name in ["Left", "Right", "Up", "Down"] {
        let way = name.to_uppercase();
        game += &format!("int move{name}(int board[4][4]) {{ return step(board, {way}); }}\n");
    }
    let project = Project::new();
    let mut renamed = game.clone();
    for name in ["Left", "Right", "Up", "Down"] {
        renamed = renamed.replace(&format!("move{name}"), &format!("{}move", name.to_lowercase()));
    }
    for (source, spawns) in [(&game, "0"), (&renamed, "1")] {
        project.file("2048.c", source.replace("SPAWNS", spawns));
        let report = project.run(&format!("grade 2048.c {MOVES} {STRICT} --format json")).json();
        assert!(report["mark"] == 100.0 && report["adapter"] == "c-directions", "{report}");
    }
    let swapped = game.replace("board, UP", "board, DOWN").replace("return score;", "return 0;");
    project.file("2048.c", swapped.replace("SPAWNS", "0"));
    project.run(&format!("grade 2048.c {MOVES}")).expect(1, "move up:").expect(1, "score");
}

pub fn a_c_adapter_reaches_globals_and_makes_the_only_declarations() {
    let project = Project::new();
    let own = "#define TILECHECK_SIZE 5\nstatic int grid[4][4];
        void move(int key) { slide(4, grid, key); }";
    project.file("2048.c", slide() + own);
    project.file(
        "course.c",
        "#include <string.h>
        void tilecheck_move(int board[4][4], enum Move way) {
            memcpy(grid, board, sizeof grid);
            move(way);
            memcpy(board, grid, sizeof grid);
        }",
    );
    project.run(&format!("grade 2048.c {MOVES} --adapter course.c")).expect(0, "size 4");
    project.run("init adapter 2048.c").expect(0, "wrote adapter.c");
    let unfilled = project.run(&format!("grade 2048.c {MOVES} --adapter adapter.c"));
    unfilled.expect(1, "lacks something").expect(1, "your_move_left");
}

pub fn review_tries_the_other_compiler() {
    let project = Project::new();
    project.file("class/ann.h", format!("#ifndef __clang__\n#error\n#endif\n{CORRECT}"));
    project
        .run(
            "CXX=g++ class class --out results --sizes 3 --quick --only left --cxxflags -std=c++17",
        )
        .expect(0, "does not build");
    let marks = project.read("results/marks.csv");
    assert!(marks.contains("it builds with clang++, and then gets 100"), "{marks}");
}

pub fn guided_fuzzing_finds_a_rare_board() {
    let rare = "if (grid[0][0] == 512 && grid[1][2] == 256 && grid[2][1] == 32 && grid[3][3] == 8
        && grid[0][3] == 2 && grid[2][2] == 128) return;\n    move(size, grid";
    let project = Project::new();
    project.file("engine.c", STARTER.replace("move(size, grid", rare));
    let options = "engine.c --sizes 4 --quick";
    project.run(&format!("fuzz {options} --guided --time 6s --seed 1")).expect(1, "saved");
    project.run(&format!("grade {options} --cases tilecheck-found")).expect(1, "0x200");
    project.run("fuzz --builtin reference --sizes 3 --quick --guided").expect(2, "C or C++");
}
