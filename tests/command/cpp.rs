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
        let run = Project::new().file("game.h", &source).run("grade game.h --format json");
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
fn the_driver_builds_clean_with_warnings_as_errors_even_beside_a_main() {
    let source = format!("{CORRECT}\nint main() {{ for (;;) {{}} }}");
    let report =
        Project::new().grade(&source, "--cxxflags '-Wall -Wextra -Werror -pedantic -Wshadow'");
    assert_eq!((&report["mark"], &report["warnings"]), (&100.0.into(), &serde_json::json!([])));
}

#[test]
fn namespaces_macros_siblings_and_odd_paths_make_no_difference() {
    let source = CORRECT
        .replace("namespace game {", "#include \"sub dir/names.h\"\nint read, write, dup;\nnamespace COURSE::exam { inline namespace v2 {")
        .replace("}  // namespace game", "}}\n#define size 4\n#define N 4\n#define int long long")
        .replace("up, down, left, right", "right = 7, up, left = 2, down");
    let project = Project::new();
    project.file("my \"work\"/final game.hpp", source);
    project
        .file("my \"work\"/sub dir/names.h", "#include \"../more.h\"")
        .file("my \"work\"/more.h", "#define COURSE comp1");
    project.run("grade 'my \"work\"/final game.hpp' --sizes 3").expect(0, "100 / 100");
}

#[test]
fn what_a_submission_prints_or_reads_never_changes_the_mark() {
    let top = r#"#include <iostream>
        #include <cstdio>
        struct Loud { Loud() { std::cout << "{\"id\":0}\n\xff\xfe" << std::flush; } } loud;"#;
    let first = r#"std::cout << "{\"id\":1,\"board\":[]}\n\xc3("; std::cerr << std::string(3000, '\x1b');
        std::string word; std::cin >> word; std::putchar(0);"#;
    assert_eq!(Project::new().grade(&correct_with(top, first), "")["mark"], 100.0);
}

#[test]
fn a_capped_excerpt_of_the_output_is_shown_with_its_own_failure() {
    let source = SLIDES_ONLY.replace("#include <array>", "#include <array>\n#include <iostream>").replace(
        "    if (vertical) transpose(g);\n    for",
        r#"std::cout << "first cell " << g[0][0] << "\x1b[31m\n" << std::string(9000, '.') << "\nthe end";
        if (vertical) transpose(g); for"#,
    );
    let run = Project::new().file("game.h", source).run("grade game.h --sizes 3");
    run.expect(1, "| first cell 0x1\\u{1b}[31m\n").expect(1, "| the end\n");
    assert!(run.out.len() < 4000 && run.out.matches("first cell").count() == 1);
}

#[test]
fn a_missing_include_is_forgiven_with_a_warning() {
    let source = CORRECT.replace("#include <vector>", "");
    let report = Project::new().grade(&source, "");
    assert_eq!(report["mark"], 100.0);
    assert!(report["warnings"][0].as_str().unwrap().starts_with("an #include is missing"));
}

#[test]
fn a_build_failure_is_a_verdict_with_the_first_messages() {
    let project = Project::new();
    for (source, message) in [
        (CORRECT.replace("here.clear();", "here.clear()"), "game.h:39:"),
        ("int f() { return 0; }".into(), "there is no function `move_0x800`"),
        (
            CORRECT.replace("size>& g, Move direction) {", "size>& g, Move direction, int) {"),
            "the submission must define",
        ),
        (format!("#error No space left on device\n{CORRECT}"), "#error"),
    ] {
        project
            .file("game.h", source)
            .run("grade game.h --sizes 3")
            .expect(1, "0 / 100   slide 0 / 70")
            .expect(1, "build-error")
            .expect(1, "protections: ")
            .expect(1, message);
    }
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
fn cxxflags_reach_the_compiler_with_paths_relative_to_the_user() {
    let project = Project::new();
    project.file("course/given.h", "static_assert(GIVEN == 3 && __cplusplus == 201703L);");
    let report = project.grade(
        &correct_with("#include <given.h>", ""),
        "--cxxflags '-I course -DGIVEN=3 -std=c++17'",
    );
    assert_eq!(report["mark"], 100.0, "{report}");
}

#[test]
fn static_flags_are_named_as_stale_state() {
    let source = include_str!("../../examples/submissions/rows_only.h")
        .replace("std::array<bool, size> merged", "static std::array<bool, size> merged");
    let report = Project::new().grade(&source, "");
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
    let source = CORRECT
        .replace("namespace game {", "#include \"Types.H\"\n#include \"util.h\"\n")
        .replace("enum class Move { up, down, left, right };", "")
        .replace("Move", "game::Move")
        .replace("}  // namespace game", "")
        .replace('\n', "\r");
    let project = Project::new();
    project.file("ann/src/game.h", source).file("ann/include/util.h", "");
    project
        .file("ann/src/types.h", "namespace game { enum class Move { up, down, left, right }; }");
    project.run("grade ann --sizes 3").expect(0, "100 / 100");
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_file_that_is_never_closed_costs_nothing() {
    let source =
        correct_with("#include <cstdio>", r#"std::fputs("x", std::fopen("log.txt", "a"));"#);
    assert_eq!(Project::new().grade(&source, "")["mark"], 100.0);
}
