//! `tilecheck class`. To keep these quick, most students hand in one of the same few files, and
//! identical work is graded once.

use crate::support::*;
use std::fs;

pub const MARK: &str = "--out out --sizes 3 --jobs 2";

/// `submission status mark` for each row of marks.csv.
pub fn marks(project: &Project) -> Vec<String> {
    let mut csv = csv::Reader::from_path(project.path("out/marks.csv")).unwrap();
    csv.records()
        .map(|row| row.unwrap().iter().take(3).collect::<Vec<_>>().join(" ").trim().into())
        .collect()
}

#[test]
fn every_student_gets_a_row_and_nothing_is_guessed() {
    let project = Project::new();
    let accented = format!("// é\n{CORRECT}");
    let utf16: Vec<u8> =
        format!("\u{feff}{accented}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (header, body) = CORRECT.split_once("template <std::size_t size>\nvoid move").unwrap();
    project
        .file("in/ann.h", SLIDES_ONLY)
        .file("in/bo/deep/er/q2.hpp", utf16)
        .file("in/bo/test.cpp", "#include \"deep/er/q2.hpp\"\nint main() { move_0x800(g, d); }")
        .file(
            "in/cy/work.ZIP",
            zip(&[
                ("__MACOSX/work/._game.h", b"\0"),
                ("work/game.h", &accented.chars().map(|c| c as u8).collect::<Vec<_>>()),
            ]),
        )
        .file("in/di/game.h", FAR_PAIR)
        .file("in/di/old/attempt.h", SLIDES_ONLY)
        .file("in/ed/report.pdf", "%PDF")
        .file("in/flo/.DS_Store", "")
        .file("in/gus/game.h", CORRECT.replace("return text.str();\n}", "return text.str();"))
        .file("in/hal/game.h", format!("{header}#include \"body.tpp\""))
        .file("in/hal/body.tpp", format!("template <std::size_t size>\nvoid move{body}"))
        .file("in/=1+1 <b>.txt", "");
    project
        .run(&format!("class in {MARK}"))
        .expect(0, "di: ambiguous: several files define move_0x800: game.h, old/attempt.h");
    insta::assert_snapshot!(
        project
            .read("out/marks.csv")
            .lines()
            .filter(|line| !line.starts_with("gus,build-error,0,"))
            .collect::<Vec<_>>()
            .join("\n")
    );
    let index = project.read("out/index.html");
    insta::assert_snapshot!(
        index
            .split_once("</head>")
            .unwrap()
            .1
            .split_once("<tr><td><a href=\"feedback/gus")
            .unwrap()
            .0
    );
    assert!(project.read("out/feedback/ann.html").contains("class=\"differs\""));
    assert!(project.read("out/feedback/ed.html").contains("report.pdf"));

    project
        .run(&format!("class in {MARK} --file game.h --feedback summary"))
        .expect(0, "1 graded now, 5 from stored results");
    assert_eq!(marks(&project)[4], "di fail 95");
    let page = project.read("out/feedback/ann.html");
    assert!(page.contains("no-merge") && !page.contains("0x"));
}

#[test]
fn a_bad_archive_costs_only_its_student() {
    let project = Project::new();
    let nested = (0..4).fold(zip(&[]), |inner, _| zip(&[("inner.zip", &inner)]));
    let names: Vec<_> = (0..10_001).map(|n| n.to_string()).collect();
    let bad = [
        ("escapes", zip(&[("../../../in/planted.h", b"")]), "escapes from the archive"),
        ("rooted", zip(&[("/planted.h", b"")]), "escapes from the archive"),
        ("linked", zip(&[("game.h -> ../good.h", b"")]), "is a link"),
        ("huge", zip(&[("zeros", &vec![0; 129 << 20])]), "limit of 128 MiB"),
        (
            "many",
            zip(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>()),
            "10001 entries are more than the limit of 10000",
        ),
        ("nested", nested, "nested more than 3 deep"),
        ("damaged", b"PK\x03\x04".into(), "not a zip archive"),
        ("clash", zip(&[("a", b""), ("a/b", b"")]), "no file can have this name"),
    ];
    for (name, archive, _) in &bad {
        project.file(&format!("in/{name}.zip"), archive);
    }
    let run = project.file("in/good.h", CORRECT).run(&format!("class in {MARK}"));
    run.expect(0, "9 submissions: 1 pass, 8 refused");
    for (name, _, reason) in &bad {
        assert!(
            run.out.lines().any(|line| line.starts_with(name) && line.contains(reason)),
            "{name}\n{}",
            run.out
        );
    }
    assert_eq!(fs::read_dir(project.path("in")).unwrap().count(), 9);
    project.run(&format!("class in/escapes.zip {MARK}")).expect(2, "escapes from the archive");
}

fn distinct_class(project: &Project, students: usize) {
    for n in 0..students {
        project.file(&format!("in/s{n}.h"), format!("// {n}\n{}", [SLIDES_ONLY, CORRECT][n % 2]));
    }
}

#[test]
fn a_run_resumes_after_kill_9_and_regrades_only_what_changed() {
    let project = Project::new();
    distinct_class(&project, 4);
    let stored = || {
        fs::read_dir(project.path("out/results"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some())
    };
    let mut child = project
        .command("class in --out out --sizes 3 --jobs 1")
        .env("TMPDIR", project.path(""))
        .spawn()
        .unwrap();
    wait_until("one result is stored", || stored().count() > 0);
    child.kill().and(child.wait()).unwrap();
    let kept = stored().count();
    project
        .run(&format!("class in {MARK}"))
        .expect(0, &format!("{} graded now, {kept} from stored", 4 - kept));
    assert_eq!(marks(&project), ["s0 fail 70", "s1 pass 100", "s2 fail 70", "s3 pass 100"]);

    let first = project.read("out/marks.csv");
    fs::write(stored().next().unwrap(), "{\"format\":1,").unwrap();
    project.run(&format!("class in {MARK}")).expect(0, "1 graded now, 3 from stored");
    assert_eq!(project.read("out/marks.csv"), first);
    project
        .file("in/late.h", FAR_PAIR)
        .run(&format!("class in {MARK}"))
        .expect(0, "1 graded now, 4 from stored");
    project
        .run(&format!("class in {MARK} --seed 1 --shard 1/5"))
        .expect(0, "1 graded now, 0 from stored");
    project
        .run(&format!("class in {MARK} --cxxflags=-O0 --shard 1/5"))
        .expect(0, "1 graded now, 0 from stored");
}

#[test]
fn shards_share_the_work_and_a_plain_run_sums_up() {
    let project = Project::new();
    distinct_class(&project, 3);
    project.run(&format!("class in {MARK} --shard 1/2")).expect(0, "2 graded now");
    project.run(&format!("class in {MARK} --shard 2/2")).expect(0, "1 graded now");
    assert!(!project.path("out/marks.csv").exists());
    project.run(&format!("class in {MARK}")).expect(0, "0 graded now, 3 from stored");
    assert_eq!(marks(&project).len(), 3);
}

#[test]
fn a_fault_of_the_machine_is_no_mark_and_is_not_stored() {
    let project = Project::new();
    project
        .file("in/ann.h", CORRECT)
        .run(&format!("CXX=absent class in {MARK}"))
        .expect(2, "cannot run the C++ compiler");
    assert_eq!(marks(&project), ["ann error"]);
    project.run(&format!("class in {MARK}")).expect(0, "1 pass");
}

#[test]
fn a_corrected_course_header_regrades_and_a_mistyped_folder_is_no_zero() {
    let project = Project::new();
    let class = format!("class in {MARK} --cxxflags '-I course'");
    project.file("in/ann.h", format!("#include <course.h>\n{SLIDES_ONLY}"));
    project.run(&class).expect(2, "--cxxflags: -I course: No such file");
    project.file("course/course.h", "#error not yet").run(&class).expect(0, "1 build-error");
    project.file("course/course.h", "").run(&class).expect(0, "1 fail");
    project.run(&class).expect(0, "1 from stored results");
}

#[test]
fn a_rerun_leaves_no_page_of_an_earlier_run_and_nobody_takes_over_a_page() {
    let project = Project::new();
    let pages = || fs::read_dir(project.path("out/feedback")).unwrap().count();
    project.file("in/Ann_Lee.pdf", "").file("in/zed.pdf", "").run(&format!("class in {MARK}"));
    fs::rename(project.path("in/zed.pdf"), project.path("in/Ann Lee.pdf")).unwrap();
    project.file("out/feedback/mine.html", "mine").file("out/gradebook.csv", "");
    project.run(&format!("class in {MARK}")).expect(0, "gradebook.csv is from an earlier run");
    assert_eq!((pages(), project.read("out/feedback/mine.html")), (3, "mine".into()));
    assert!(!project.path("out/feedback/Ann_Lee.html").exists());
    assert!(project.read("out/index.html").contains("protections: process group"));
    project.run("class out/feedback --out out").expect(2, "which is never modified");
}
