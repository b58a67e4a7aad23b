//! C++ submissions as students write them.

use crate::support::*;
use std::{fs, os::unix::fs::PermissionsExt};

/// The first line of each is like `// Expect: mark 70, faults no-merge`.
#[test]
fn each_example_gets_the_mark_that_it_states() {
    let examples: Vec<_> =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/submissions"))
            .unwrap()
            .collect();
    assert!(examples.len() >= 6);
    for example in examples {
        let source = fs::read_to_string(example.unwrap().path()).unwrap();
        // Each size is compiled apart, and only a mark with decimals depends on which are asked.
        let sizes = if source.lines().next().unwrap().contains('.') { "3-20" } else { "3" };
        let grade = format!(
            "grade game.h --quick --sizes {sizes} --format json {}",
            quick_build(Headers::Many)
        );
        let run = Project::new().file("game.h", &source).run(&grade);
        let report = run.json();
        let causes = report["findings"].as_array().unwrap().iter().map(|finding| {
            match finding["failure"].as_str() {
                Some(failure) => format!(", failure {failure}"),
                None => format!(", faults {}", finding["faults"][0].as_str().unwrap()),
            }
        });
        let mark = report["mark"].as_f64().unwrap();
        assert_eq!(
            source.lines().next().unwrap(),
            format!("// Expect: mark {mark}{}", causes.collect::<String>())
        );
        assert_eq!(run.code, i32::from(mark < 100.0));
    }
}

#[test]
fn namespaces_macros_letter_case_odd_paths_and_printing_make_no_difference() {
    let top = r#"#include <iostream>
        #include <cstdio>
        struct Loud { Loud() { std::cout << "{\"id\":0}\n\xff\xfe" << std::flush; } } loud;"#;
    let first = r#"std::cout << "{\"id\":1,\"board\":[]}\n\xc3("; std::cerr << std::string(3000, '\x1b');
        std::string word; std::cin >> word; std::putchar(0);"#;
    let source = correct_with(top, first)
        .replace("namespace game {", "#include \"sub dir/names.h\"\nint read, write, dup;\nnamespace COURSE::exam { inline namespace v2 {")
        .replace("}  // namespace game", "}}\n#define size 4\n#define N 4\n#define int long long")
        .replace("up, down, left, right", "right = 7, up, left = 2, down")
        .replace("left", "LEFT")
        .replace("right", "Right");
    let project = Project::new();
    project.file("my \"work\"/final game.hpp", source);
    project
        .file("my \"work\"/sub dir/names.h", "#include \"../more.h\"")
        .file("my \"work\"/more.h", "#define COURSE comp1");
    project.run("grade 'my \"work\"/final game.hpp' --sizes 3").expect(0, "100 / 100");
}

#[test]
fn a_capped_excerpt_of_the_output_is_shown_with_its_own_failure() {
    let source = SLIDES_ONLY.replace("#include <array>", "#include <array>\n#include <iostream>").replace(
        "    if (vertical) transpose(g);\n    for",
        r#"std::cout << "first cell " << g[0][0] << "\x1b[31m\n" << std::string(9000, '.') << "\nthe end";
        if (vertical) transpose(g); for"#,
    );
    let run = Project::new()
        .file("game.h", source)
        .run(&format!("grade game.h --sizes 3 {}", quick_build(Headers::Many)));
    run.expect(1, "| first cell 0x1\\u{1b}[31m\n").expect(1, "| the end\n");
    assert!(run.out.len() < 4000 && run.out.matches("first cell").count() == 1);
}

#[test]
fn a_missing_broken_or_killed_compiler_is_an_error_and_not_a_zero() {
    let project = Project::new();
    project.file("game.h", CORRECT);
    project
        .run("CXX=no-such-compiler grade game.h")
        .expect(2, "cannot run the C++ compiler `no-such-compiler`");
    project
        .run("grade game.h --cxxflags=--no-such-flag")
        .expect(2, "cannot build and run even a right submission");
    project.file("dies", "#!/bin/sh\nkill -9 $$\n");
    fs::set_permissions(project.path("dies"), fs::Permissions::from_mode(0o755)).unwrap();
    project.run("CXX=./dies grade game.h --no-sandbox").expect(2, "was killed");
}

#[test]
fn static_flags_are_named_as_stale_state() {
    let source = include_str!("../../examples/submissions/rows_only.h")
        .replace("std::array<bool, size> merged", "static std::array<bool, size> merged");
    let report = Project::new().grade(&source);
    let mut faults: Vec<_> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["faults"][0].to_string())
        .collect();
    faults.sort();
    assert_eq!(faults, ["\"no-move\"", "\"stale-state\""]);
}

#[test]
fn what_built_on_the_students_own_machine_builds_here() {
    let source = include_str!("../../examples/submissions/correct.h")
        .replace("namespace game {", "#include \"Types.H\"\n#include \"util.h\"\n")
        .replace("enum class Move { up, down, left, right };", "")
        .replace("Move", "game::Move")
        .replace("}  // namespace game", "")
        .replace("#include <vector>", "#include <types.h>\n#include \"types.h\"")
        .replace('\n', "\r");
    let project = Project::new();
    project.file("ann/src/game.h", source).file("ann/include/util.h", "");
    project.file(
        "ann/src/types.h",
        "#pragma once\nnamespace game { enum class Move { up, down, left, right }; }",
    );
    let report = project
        .run(&format!("grade ann --sizes 3 --quick --format json {}", quick_build(Headers::Few)))
        .json();
    assert_eq!(report["mark"], 100.0, "{report}");
    assert!(report["warnings"][0].as_str().unwrap().starts_with("an #include is missing"));
}

#[test]
fn the_file_graded_is_the_students_whatever_the_flags_and_its_name() {
    let top = "#include <given.h>\n#include \"tiles.h\"\n#include <cstdlib>\n#include <string>
        static std::string const made_before_main(99, 'x');";
    let source = correct_with(top, "if (made_before_main.size() != 99) std::abort();");
    let project = Project::new();
    project.file("ann/search.h", format!("{source}\nint main() {{ for (;;) {{}} }}"));
    project.file("ann/tiles.h", "");
    project.file("course/given.h", "static_assert(GIVEN == 3 && __cplusplus == 201703L);");
    project.file("course/search.h", "#error the course's").file("course/tiles.h", "#error too");
    let flags = "-I course -DGIVEN=3 -std=c++17 -flto -Wall -Wextra -Werror -pedantic -Wshadow";
    let line = format!("grade ann/search.h --sizes 3 --format json --cxxflags '{flags}'");
    let report = project.run(&line).json();
    assert!(report["mark"] == 100.0 && report["warnings"] == serde_json::json!([]), "{report}");
}

#[test]
fn the_other_files_that_it_needs_are_linked_and_no_more() {
    let top = "#include <cstdlib>\nint one();\nint not_inline() { return 0; }";
    let stops = "#include <stdlib.h>\nstatic int stop = (abort(), 0);";
    let project = Project::new();
    project
        .file("game.h", correct_with(top, "if (one() != 1) std::abort();") + "int main() {}")
        .file(
            "game.cpp",
            "extern int zero;\nint one() { return zero + 1; }\nint not_inline() { return 0; }",
        )
        .file("old.cpp", format!("{stops}\nint one() {{ return 2; }}"))
        .file("test.cpp", "#include <catch2/absent.hpp>")
        .file("src/play.cpp", "int zero = 0;\nint main() {}");
    let report = project
        .run(&format!("grade game.h --sizes 3 --quick --format json {}", quick_build(Headers::Few)))
        .json();
    let linked = "it is linked with src/play.cpp, which defines what it needs";
    assert!(
        report["mark"] == 100.0 && report["warnings"] == serde_json::json!([linked]),
        "{report}"
    );

    project.file("game.h", "int one();\n".to_owned() + &DOES_NOTHING.replace("{}", "{ one(); }"));
    project.file("game.cpp", "int one() { return 1 }");
    project
        .run(&format!("grade game.h --sizes 3 {}", quick_build(Headers::Many)))
        .expect(1, "build-error")
        .expect(1, "game.cpp:1:");
}

#[test]
fn a_build_failure_is_a_verdict_with_its_reason() {
    let doing = |body: &str| DOES_NOTHING.replace("{}", &format!("{{ {body} }}"));
    let project = Project::new();
    let flags = quick_build_with(Headers::Many, "-Wall -Werror");
    for (source, message) in [
        (doing("int never_used;"), "game.h:2:"),
        (DOES_NOTHING.replace("Move)", "Move, int)"), "the submission must define"),
        (
            DOES_NOTHING.replace("up, down", "north, south"),
            "game.h: error: `move_0x800` cannot be called",
        ),
        (format!("int twice(int);\n{}", doing("twice(1);")), "twice(int)"),
    ] {
        assert_does_not_build(project.file("game.h", source), "game.h", &flags, message);
    }
}

#[test]
fn an_error_that_reads_like_the_machines_is_still_the_submissions() {
    let project = Project::new();
    project.file("util.h", "");
    let flags = "--cxxflags '-std=c++17 -Wall -Werror'";
    for (source, message) in [
        ("#error No space left on device", "#error"),
        ("#include \"No space left on device\"", "game.c:1:"),
        ("#include \"game.c/util.h\"", "game.c/util.h"),
    ] {
        let source = format!("{source}\n{}", c::DOES_NOTHING);
        assert_does_not_build(project.file("game.c", source), "game.c", flags, message);
    }
}

#[track_caller]
fn assert_does_not_build(project: &Project, file: &str, flags: &str, message: &str) {
    let run = project.run(&format!("grade {file} --sizes 3 {flags}"));
    assert!(!run.out.contains("tilecheck_glue"), "{}", run.out);
    run.expect(1, "0 / 100   slide 0 / 70").expect(1, "build-error").expect(1, message);
}

#[test]
fn a_failing_submission_gets_its_own_warnings_and_huge_globals_are_named() {
    let project = Project::new();
    let body = "{\nswitch (way) {\ncase Move::up: table[0]++;\ndefault: table[1]++; } }";
    let source = DOES_NOTHING.replace("Move) {}", &format!("Move way) {body}"));
    project.file("game.h", format!("static int table[400000000];\n{source}"));
    let line = format!("move up --with game.h {}", quick_build_with(Headers::Few, ""));
    let run = project.run_with(&line, b". . . / . . . / 0x1 . .");
    run.expect(1, "compiler warning: game.h:");
    if cfg!(target_os = "linux") {
        run.expect(1, "static variables take 1.6 GB");
    }
}

#[test]
fn an_adapter_gives_the_exam_another_name_and_is_blamed_only_for_its_own_mistakes() {
    let project = Project::new();
    project.file("game.h", CORRECT.replace("move_0x800", "push").replace("Move", "Way"));
    let adapter = "enum Move { up, down, left, right };
        template <class G> void move_0x800(G& g, Move way) { game::push(g, game::Way(way)); }";
    let line =
        format!("grade game.h --sizes 3 --quick --adapter course.h {}", quick_build(Headers::Many));
    let grade = |text: &str| project.file("course.h", text).run(&line);
    grade(adapter).expect(0, "100 / 100");
    project.file("game.h", "namespace game { enum Way {}; }");
    grade(adapter).expect(1, "game.h lacks something that the adapter uses").expect(1, "push");
    grade(&adapter.replace("right };", "right }")).expect(2, "course.h:2:");
}

#[test]
fn the_classic_move_may_take_arrays_or_vectors() {
    let engine = r#"#include <array>
        #include <string>
        #include <vector>
        using namespace std;
        namespace mine {
        enum class Move { Left, Right, Up, Down };
        SIGNATURE {
            RESULT score = 0;
            for (auto& row : board) if (row[0] == row[1]) { score += row[0] *= 2; row[1] = 0; }
            (void)way;
            return score;
        }
        void spawn(int) {}
        }"#;
    let project = Project::new();
    for (result, parameters, board) in [
        (
            "long",
            "array<array<unsigned, 4>, 4>& board, Move way",
            "2 2 . . / . . . . / . . . . / . . . .",
        ),
        ("bool", "vector<vector<int>>& board, string const& way", "2 2 . / . . . / . . ."),
    ] {
        let source = engine
            .replace("SIGNATURE", &format!("{result} move({parameters})"))
            .replace("RESULT", "long");
        project.file("engine.cpp", source);
        let flags = quick_build_with(Headers::Few, "-Wall -Wextra -Werror");
        let line = format!("move left --with engine.cpp --profile classic {flags}");
        project.run_with(&line, board.as_bytes()).expect(0, "the answer is right");
    }
}

#[test]
fn a_mark_that_a_bounds_check_or_one_crash_decided_is_listed_for_review() {
    let project = Project::new();
    let overread = correct_with("", "if (g[0][0].empty()) (void)g[0][size];");
    let line = 1 + overread.lines().position(|line| line.contains("(void)")).unwrap();
    project.file("class/ann.h", overread).file("rubric.yaml", "bounds_checks: false");
    let flags = quick_build(Headers::Few);
    let run = project.run(&format!("class class --out results --no-repair {FEW_BOARDS} {flags}"));
    run.expect(
        0,
        &format!("a bounds check stopped it at ann.h:{line}: with bounds checks off, it gets 100"),
    );
    let marks = project.read("results/marks.csv");
    assert!(marks.contains(&format!("one crash at ann.h:{line} cost most")), "{marks}");
    project
        .run(&format!("grade class/ann.h --sizes 3 --quick --rubric rubric.yaml {flags}"))
        .expect(0, "100 / 100");
}
