//! `tilecheck class`, from the download to the files that it writes. Rosters, archives, gradebooks
//! and adjustments are tested in detail as functions, where nothing need be compiled.

use crate::support::*;
use rustix::fs::{FlockOperation, fcntl_lock};
use std::fs;

const MARK: &str = "--out out --sizes 3 --quick --only right --jobs 2";

/// `submission status mark` for each row of marks.csv.
fn marks(project: &Project) -> Vec<String> {
    let mut csv = csv::Reader::from_path(project.path("out/marks.csv")).unwrap();
    csv.records()
        .map(|row| row.unwrap().iter().take(3).collect::<Vec<_>>().join(" ").trim().into())
        .collect()
}

#[test]
fn every_student_gets_a_row_and_nothing_is_guessed() {
    let project = Project::new();
    let (header, body) = CORRECT.split_once("template <std::size_t size>\nvoid move").unwrap();
    project
        .file("in/ann.c", c::slides_only())
        .file(
            "in/cy/work.ZIP",
            zip(&[("__MACOSX/work/._game.h", b"\0"), ("work/game.c", c::correct().as_bytes())]),
        )
        .file("in/cy/report.zip", "damaged")
        .file("in/di/game.c", c::far_pair())
        .file("in/di/old/attempt.c", c::slides_only())
        .file("in/ed/report.pdf", "%PDF")
        .file("in/flo/.DS_Store", "")
        .file("in/gus/game.c", c::correct().replace("    }\n}", "    }"))
        .file("in/hal/game.h", format!("{header}#include \"body.tpp\""))
        .file("in/hal/body.tpp", format!("template <std::size_t size>\nvoid move{body}"))
        .file("in/=1+1 <b>.txt", "");
    let class = "class in --out out --sizes 3 --quick --jobs 2";
    project
        .run(class)
        .expect(0, "di: ambiguous: several files define move_0x800: game.c, old/attempt.c")
        .expect(0, "gus (0): does not build: game.c:");
    insta::assert_snapshot!(
        project
            .read("out/marks.csv")
            .lines()
            .filter(|line| !line.starts_with("gus,build-error,0,"))
            .collect::<Vec<_>>()
            .join("\n")
    );
    let index = project.read("out/index.html");
    let body =
        index.split_once("</head>").unwrap().1.split_once("<section class=\"quiet").unwrap().0;
    // The compiler's words differ from one version to the next.
    let lines = body.lines().filter(|line| !line.is_empty() && !line.contains("feedback/gus"));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
    assert!(project.read("out/feedback/cy.html").contains("left out report.zip: not a zip"));
    assert!(project.read("out/feedback/ann.html").contains("class=\"differs\""));
    assert!(project.read("out/feedback/ed.html").contains("report.pdf"));

    project
        .run(&format!("{class} --file game.c --feedback summary"))
        .expect(0, "1 graded now, 4 from stored results");
    assert_eq!(marks(&project)[3], "di fail 95");
    let page = project.read("out/feedback/ann.html");
    assert!(page.contains("no-merge") && !page.contains("0x"));
}

#[test]
fn a_bad_archive_costs_only_its_student() {
    let project = Project::new();
    project
        .file("in/escapes.zip", zip(&[("../../../in/planted.h", b"")]))
        .file("in/good/game.c", c::slides_only())
        .file("in/good/final.rar", "Rar!");
    project
        .run(&format!("class in {MARK}"))
        .expect(0, "2 submissions: 1 fail, 1 refused")
        .expect(0, "escapes: refused: escapes.zip: the path ../../../in/planted.h escapes")
        .expect(0, "good (70): graded without final.rar: RAR archives are not read");
    assert_eq!(fs::read_dir(project.path("in")).unwrap().count(), 2);
    project.run(&format!("class in/escapes.zip {MARK}")).expect(2, "escapes from the archive");
}

#[test]
fn a_run_resumes_after_kill_9_and_regrades_only_what_changed() {
    let project = Project::new();
    project.file("in/ann.c", c::slides_only()).file("in/bo.c", c::correct());
    let stored = || {
        fs::read_dir(project.path("out/results"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some())
    };
    let mut child = project
        .command("class in --out out --sizes 3 --quick --only right --jobs 1")
        .env("TMPDIR", project.path(""))
        .spawn()
        .unwrap();
    wait_until("one result is stored", || stored().count() > 0);
    child.kill().and(child.wait()).unwrap();
    let kept = stored().count();
    project
        .run(&format!("class in {MARK}"))
        .expect(0, &format!("{} graded now, {kept} from stored", 2 - kept));
    assert_eq!(marks(&project), ["ann fail 70", "bo pass 100"]);

    let first = project.read("out/marks.csv");
    fs::write(stored().next().unwrap(), "{\"format\":1,").unwrap();
    project.run(&format!("class in {MARK}")).expect(0, "1 graded now, 1 from stored");
    assert_eq!(project.read("out/marks.csv"), first);
    project
        .run(&format!("class in {MARK} --cflags=-O0 --shard 1/2"))
        .expect(0, "1 graded now, 0 from stored");
}

#[test]
fn shards_run_beside_another_run_and_a_plain_run_sums_up_with_late_work() {
    let project = Project::new();
    project.file("in/ann.c", c::correct()).file("in/bo.pdf", "").file("in/cy.pdf", "");
    project.file("out/.lock", "");
    let other_run = fs::File::create(project.path("out/.lock")).unwrap();
    fcntl_lock(&other_run, FlockOperation::LockExclusive).unwrap();
    project.run(&format!("class in {MARK}")).expect(2, "another run is writing to out");
    project
        .run(&format!("class in {MARK} --shard 1/2"))
        .expect(0, "2 submissions")
        .expect(0, "1 graded now");
    project.run(&format!("class in {MARK} --shard 2/2")).expect(0, "1 submission: 1 missing");
    assert!(!project.path("out/marks.csv").exists());
    drop(other_run);

    project.file("in/di.c", c::far_pair());
    project.run(&format!("class in {MARK}")).expect(0, "1 graded now, 1 from stored");
    assert_eq!(marks(&project), ["ann pass 100", "bo missing", "cy missing", "di fail 90"]);
}

#[test]
fn adjustments_and_lateness_reach_the_marks_the_gradebook_and_the_students() {
    let project = Project::new();
    let needs_helper = |work: String| format!("#include \"util.h\"\n{work}");
    let export = "Student,ID,Exam (1)\nPoints Possible,,20.00\nDoe,101,\nRoe,102,\nPoe,103,\n";
    project
        .file("in/doe_LATE_101_5001_game-1.c", needs_helper(c::slides_only()))
        .file("in/doe_LATE_101_5002_util-2.h", "")
        .file("in/roe_102_5003_photo.jpg", "")
        .file("in/poe_103_5004_essay.pdf", "")
        .file("export.csv", export)
        .file("mine/doe.c", needs_helper(c::correct()));
    let class = format!("class in {MARK} --gradebook export.csv --adjust mine/adjust.csv");

    // Nothing is graded or written until both files have been understood.
    project
        .file("mine/adjust.csv", "submission,mark\nreo_102,1")
        .run(&class)
        .expect(2, "did you mean `roe_102`?");
    let decisions = "submission;mark;change;file;note\ndoe_101;;-10%;doe.c;a day late\nroe_102;42,5;;;=on <paper>";
    project.file("mine/adjust.csv", decisions);
    project.run(&format!("{class} --column Lab")).expect(2, "no column is called \"Lab\"");
    assert!(!project.path("out").exists());

    for counts in ["2 graded now, 0 from", "0 graded now, 2 from"] {
        project.run(&class).expect(0, counts).expect(0, "1 for review").expect(0, "Poe (missing)");
        assert_eq!(marks(&project), ["doe_101 pass 90", "poe_103 missing", "roe_102 missing 42.5"]);
    }
    let csv = project.read("out/marks.csv");
    let steps = "graded 70; the mended copy doe.c gets 100; changed by -10%";
    assert!(csv.contains(&format!(".html,,yes,{steps},a day late\n")), "{csv}");
    assert!(csv.contains(".html,,,not graded; set to 42.5,'=on <paper>\n"), "{csv}");
    assert_eq!(
        project.read("out/gradebook.csv"),
        export.replace("101,", "101,18").replace("102,", "102,8.5")
    );

    let mut zip =
        zip::ZipArchive::new(fs::File::open(project.path("out/feedback.zip")).unwrap()).unwrap();
    let mut page = |name| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();
    let doe = page("doe_LATE_101_5002_util-2.h.html");
    assert!(doe.contains(">90 / 100<") && doe.contains(steps) && doe.contains("a day late"));
    let roe = page("roe_102_5003_photo.jpg.html");
    assert!(roe.contains(">42.5 / 100<") && roe.contains("=on &#60;paper&#62;"));
}

#[test]
fn what_an_import_would_get_wrong_is_said_and_an_unfilled_gradebook_is_an_error() {
    let project = Project::new();
    project
        .file("in/doe_101_5001_game.pdf", "")
        .file("in/roe_102_text.html", "")
        .file("in/Al_7_assignsubmission_file/a.pdf", "")
        .file("export.csv", "Student,ID,Exam (1)\nDoe,101,\n");
    let run = project.run(&format!("class in {MARK} --gradebook export.csv"));
    for note in ["do not import it", "such as game.pdf", "by hand: roe_102", "into Moodle first"] {
        run.expect(2, note);
        assert!(project.read("out/index.html").contains(note), "{note}");
    }
    assert_eq!(marks(&project).len(), 3);
    project.run(&format!("class in {MARK}")).expect(0, "gradebook.csv is from an earlier run");
}

#[test]
fn doubtful_marks_are_listed_for_review_and_cost_nobody_else() {
    let project = Project::new();
    // Its own clock is the one thing that a submission cannot be made to repeat.
    let flaky = c::when_merging(
        "#include <time.h>\n",
        "struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now);
        if (now.tv_nsec % 101 < 20) continue;",
    );
    project
        .file("in/ann/game.c", format!("#include \"game.c/util.h\"\n{}", c::correct()))
        .file("in/Section 2/bo/game.c", flaky);
    for counts in ["2 graded now", "2 from stored"] {
        project
            .run(&format!("class in {MARK}"))
            .expect(0, counts)
            .expect(0, "ann (0): does not build: game.c:1")
            .expect(0, "unrepeatable: the same board got different answers")
            .expect(0, "; may hold several students")
            .expect(0, "if there are several students in Section 2, use --depth 1");
    }
}

#[test]
fn the_gradescope_setup_installs_what_is_lacking_and_fails_unless_right_work_passes() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new();
    project.run("init gradescope bundle");
    project.file("mock/apt-get", "#!/bin/sh\necho apt-get \"$@\"");
    fs::set_permissions(project.path("mock/apt-get"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", project.path("mock").display(), std::env::var("PATH").unwrap());
    for (language, installed, error) in [
        ("cpp", "install -y g++", "A right submission in cpp does not pass"),
        ("python", "install -y python3", "A right submission in python does not pass"),
        ("cobol", "", "knows no language called cobol"),
    ] {
        let mut setup = project.program("bash".as_ref());
        setup.arg("bundle/setup.sh").env("PATH", &path).env("TILECHECK_LANGUAGES", language);
        let output = setup.env("CXX", "absent").env("PYTHON", "absent").output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stdout).contains(installed));
        assert!(String::from_utf8_lossy(&output.stderr).contains(error));
    }
}

#[test]
fn a_fault_of_the_machine_is_no_mark_and_is_not_stored() {
    let project = Project::new();
    project
        .file("in/ann.c", c::correct())
        .run(&format!("CC=absent class in {MARK}"))
        .expect(2, "cannot run the C compiler");
    assert_eq!(marks(&project), ["ann error"]);
    project.run(&format!("class in {MARK}")).expect(0, "1 pass");
}

#[test]
fn a_corrected_course_header_regrades_and_a_mistyped_folder_is_no_zero() {
    let project = Project::new();
    let class = format!("class in {MARK} --cflags '-I course'");
    project.file("in/ann.c", format!("#include <course.h>\n{}", c::slides_only()));
    project.run(&class).expect(2, "the compiler flag -I course: No such file");
    project.file("course/course.h", "#error not yet").run(&class).expect(0, "1 build-error");
    project.file("course/course.h", "").run(&class).expect(0, "1 fail");
    project.run(&class).expect(0, "1 from stored results");
}

#[test]
fn a_class_that_its_own_submissions_could_read_is_not_graded() {
    let project = Project::new();
    project.file("in/ann.c", c::correct());
    project.run(&format!("class in {MARK} --cflags '-I .'")).expect(2, "submissions may read");
    assert_eq!(marks(&project), ["ann error"]);
}

#[test]
fn a_rerun_leaves_no_page_of_an_earlier_run_and_nobody_takes_over_a_page() {
    let project = Project::new();
    let pages = || fs::read_dir(project.path("out/feedback")).unwrap().count();
    project.file("in/Ann_Lee.pdf", "").file("in/zed.pdf", "").run(&format!("class in {MARK}"));
    fs::rename(project.path("in/zed.pdf"), project.path("in/Ann Lee.pdf")).unwrap();
    project.file("out/feedback/mine.html", "mine");
    project.run(&format!("class in {MARK}")).expect(0, "2 missing");
    assert_eq!((pages(), project.read("out/feedback/mine.html")), (3, "mine".into()));
    assert!(!project.path("out/feedback/Ann_Lee.html").exists());
    assert!(project.read("out/index.html").contains("protections: process group"));
    project.run("class out/feedback --out out").expect(2, "which is never modified");
}

#[test]
fn a_rerun_brings_each_page_up_to_date() {
    let project = Project::new();
    project.file("in/ann/essay.pdf", "").file("in/bo/essay.pdf", "");
    project.run(&format!("class in {MARK}"));
    let first = project.read("out/feedback/ann.html");
    project.file("in/bo/photo.jpg", "").run(&format!("class in {MARK}"));
    assert_eq!(project.read("out/feedback/ann.html"), first);
    assert!(project.read("out/feedback/bo.html").contains("photo.jpg"));
}

#[test]
fn a_class_is_marked_on_the_same_checks_and_told_which_it_could_be() {
    let move_alone = c::correct().replace("move_0x800", "move");
    let project = Project::new();
    project.file("class/ann.c", &move_alone);
    project.file("class/bob.c", move_alone + "int won(int size, int g[size][size]) { return 1; }");
    let class = "class class --out marks --profile classic --quick";
    let told = project.run(class);
    told.expect(0, "only the move is marked").expect(0, "2 pass; mean 100.0");
    assert!(project.read("marks/index.html").contains("win: 1  # offered by 1 of 2"));
    assert!(project.read("marks/feedback/bob.html").contains("Costs nothing"));

    let lines = told.out.lines().skip_while(|line| *line != "checks:");
    project.file("rubric.yaml", Vec::from_iter(lines.take(2)).join("\n"));
    let marked = project.run(&format!("{class} --rubric rubric.yaml"));
    marked.expect(0, "2 fail; mean 50.0 and median 50.0");
    assert!(!marked.out.contains("only the move"));
    assert!(project.read("marks/feedback/ann.html").contains("write `won(board)`"));
}
