//! `tilecheck class`, from the download to the files that it writes. Rosters, archives, gradebooks
//! and adjustments are tested in detail as functions, where nothing need be compiled.

use crate::support::*;
use rustix::fs::{FlockOperation, fcntl_lock};
use std::fs;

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
    let class = "class in --out out --sizes 3 --quick --no-repair";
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
    let lines = body.lines().filter(|line| !line.is_empty() && !line.contains("game.c:"));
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
        .run(CLASS)
        .expect(0, "2 submissions: 1 fail, 1 refused")
        .expect(0, "escapes: refused: escapes.zip: the path ../../../in/planted.h escapes")
        .expect(0, "good (70): graded without final.rar: RAR archives are not read");
    assert_eq!(fs::read_dir(project.path("in")).unwrap().count(), 2);
    project.run("class in/escapes.zip --out out").expect(2, "escapes from the archive");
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
        .command(&format!("{CLASS} --jobs 1"))
        .env("TMPDIR", project.path(""))
        .spawn()
        .unwrap();
    wait_until("one result is stored", || stored().count() > 0);
    child.kill().and(child.wait()).unwrap();
    let kept = stored().count();
    project.run(CLASS).expect(0, &format!("{} graded now, {kept} from stored", 2 - kept));
    assert_eq!(marks(&project), ["ann fail 70", "bo pass 100"]);

    let first = project.read("out/marks.csv");
    fs::write(stored().next().unwrap(), "{\"format\":1,").unwrap();
    project.run(CLASS).expect(0, "1 graded now, 1 from stored");
    assert_eq!(project.read("out/marks.csv"), first);
    project
        .run(&format!("{CLASS} --cflags=-O0 --shard 1/2"))
        .expect(0, "1 graded now, 0 from stored");
}

#[test]
fn shards_run_beside_another_run_and_a_plain_run_sums_up_with_late_work() {
    let project = Project::new();
    project.file("in/ann.c", c::correct()).file("in/bo.pdf", "").file("in/cy.pdf", "");
    project.file("out/.lock", "");
    let other_run = fs::File::create(project.path("out/.lock")).unwrap();
    fcntl_lock(&other_run, FlockOperation::LockExclusive).unwrap();
    project.run(CLASS).expect(2, "another run is writing to out");
    project
        .run(&format!("{CLASS} --shard 1/2"))
        .expect(0, "2 submissions")
        .expect(0, "1 graded now");
    project.run(&format!("{CLASS} --shard 2/2")).expect(0, "1 submission: 1 missing");
    assert!(!project.path("out/marks.csv").exists());
    drop(other_run);

    project.file("in/di.c", c::far_pair());
    project.run(CLASS).expect(0, "1 graded now, 1 from stored");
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
    let class = format!("{CLASS} --gradebook export.csv --adjust mine/adjust.csv");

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
    // Each set of sections stands under the mark that it adds up to.
    let (original, mended) = doe.split_once("The mended copy: 100 / 100").unwrap();
    let (top, original) = original.split_once("As handed in: 70 / 100").unwrap();
    assert!(!top.contains("merge <b>") && mended.contains("merge <b>30 / 30"));
    assert!(original.contains("merge <b>0 / 30") && original.contains("no-merge: "));
    assert!(project.read("out/index.html").contains("<td>no-merge"));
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
    let run = project.run(&format!("{CLASS} --gradebook export.csv"));
    for note in ["do not import it", "such as game.pdf", "by hand: roe_102", "into Moodle first"] {
        run.expect(2, note);
        assert!(project.read("out/index.html").contains(note), "{note}");
    }
    assert_eq!(marks(&project).len(), 3);
    project.run(CLASS).expect(0, "gradebook.csv is from an earlier run");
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
            .run(CLASS)
            .expect(0, counts)
            .expect(0, "ann (0): does not build: game.c:1")
            .expect(0, "unrepeatable: the same board got different answers")
            .expect(0, "; may hold several students")
            .expect(0, "if there are several students in Section 2, use --depth 1");
    }
}

/// It leaves out the first line of the board.
fn near_miss() -> String {
    format!("// <b>mine</b>\n{}", c::correct().replace(EDIT, "int line = 1;"))
}

const EDIT: &str = "int line = 0;";

/// The headings and the rows that index.html gives for a file of adjustments.
fn proposed(project: &Project) -> String {
    let index = project.read("out/index.html");
    let parts = index.split("<code class=\"paste\">").skip(1);
    let lines = Vec::from_iter(parts.map(|part| part.split_once("</code>").unwrap().0));
    lines.join("\n").replace("&#34;", "\"").replace("&#39;", "'")
}

#[test]
fn a_near_miss_is_for_review_with_its_source_and_a_row_that_settles_it() {
    let project = Project::new();
    project
        .file("in/=Lee, Ann.zip", zip(&[("work/game.c", near_miss().as_bytes())]))
        .file("in/bo.c", c::correct());
    let unsearched = project.run(&format!("{CLASS} --no-repair"));
    assert!(!unsearched.expect(0, "2 graded now").out.contains("for review"));
    project
        .run(CLASS)
        .expect(0, "1 for review")
        .expect(0, "a near miss: changing line 4 of =Lee, Ann.zip/work/game.c")
        .expect(0, "gives 100, with line 4 as `for (int line = 0; line < size; line++) {`");

    let index = project.read("out/index.html");
    let link = index.split('"').find_map(|part| part.strip_suffix("#line")).unwrap();
    let source = project.read(&format!("out/{link}"));
    assert!(index.contains(EDIT) && source.contains(EDIT));
    assert!(source.contains("id=\"line\"><th>4</th>") && source.contains("&#60;b&#62;mine"));
    assert_eq!(fs::read_dir(project.path("out/instructor")).unwrap().count(), 1);

    project.file("adjust.csv", proposed(&project));
    let settled = project.run(&format!("{CLASS} --adjust adjust.csv"));
    assert!(!settled.expect(0, "1 adjusted").out.contains("for review"));
    assert_eq!(marks(&project), ["'=Lee, Ann fail 100", "bo pass 100"]);
    assert!(
        !project.read(&format!("out/{}", link.replace("instructor", "feedback"))).contains(EDIT)
    );
}

#[test]
fn a_student_is_given_the_edit_only_on_request_and_never_anothers_source() {
    let project = Project::new();
    project
        .file("in/Ann_7_assignsubmission_file/game.c", near_miss())
        .file("in/Bo_8_assignsubmission_file/game.c", c::correct())
        .file("sheet.csv", "Identifier,Full name,Grade,Feedback comments\nParticipant 7,Ann,,\n");
    for (options, counts, has_edit) in [
        ("", "2 graded now", false),
        ("--show-repair", "0 graded now", true),
        ("--show-repair --feedback summary", "0 graded now", false),
    ] {
        let class = format!("{CLASS} --gradebook sheet.csv --comments {options}");
        project.run(&class).expect(0, counts);
        let zip = fs::File::open(project.path("out/feedback.zip")).unwrap();
        let mut zip = zip::ZipArchive::new(zip).unwrap();
        assert_eq!(zip.len(), 2);
        let [ann, bo] =
            [0, 1].map(|at| std::io::read_to_string(zip.by_index(at).unwrap()).unwrap());
        let comment = project.read("out/gradebook.csv");
        assert!(ann.contains("changing line 4 of") && comment.contains("changing line 4 of"));
        assert_eq!((ann.contains(EDIT), comment.contains(EDIT)), (has_edit, has_edit));
        assert!(!ann.contains("mine") && !ann.contains("instructor/") && !bo.contains("int line"));
        assert!(project.read("out/index.html").contains(EDIT));
    }
}

#[test]
fn an_edit_that_mends_the_sliding_alone_is_for_review() {
    let project = Project::new();
    project.file("in/ann.c", c::slides_only().replace("line < size", "line < size - 1"));
    project
        .run(CLASS)
        .expect(0, "ann (23.3): a near miss in sliding: changing line 3 of ann.c")
        .expect(0, "makes every sliding board right, and gives 70");
}

#[test]
fn wrong_spelling_alone_is_for_review_without_a_search() {
    let spells = "for (auto& row : g) for (auto& cell : row) if (cell.empty()) cell = \"0x0\";";
    let (body, end) = CORRECT.rsplit_once("\n}\n").unwrap();
    Project::new()
        .file("in/ann.h", format!("{body}\n{spells}\n}}\n{end}"))
        .run(&format!("{CLASS} --no-repair {}", quick_build(Headers::Few)))
        .expect(0, "only spelling is wrong");
}

#[test]
fn evidence_that_changes_nothing_is_left_out_and_a_stale_source_page_goes() {
    let project = Project::new();
    project.file("in/bo.c", c::DOES_NOTHING.replace("{}", "{ g[size][0] = 1; }"));
    let run = project.run(&format!("{CLASS} --no-repair"));
    run.expect(0, "bo (0): one crash at bo.c:2");
    assert!(!run.out.contains("bounds check") && !run.out.contains("boards tried"), "{}", run.out);
    assert!(project.read("out/instructor/bo.html").contains("id=\"line\"><th>2</th>"));

    project.file("in/bo.c", c::correct()).file("out/instructor/mine.html", "mine").run(CLASS);
    assert!(!project.path("out/instructor/bo.html").exists());
    assert_eq!(project.read("out/instructor/mine.html"), "mine");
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
        .run(&format!("CC=absent {CLASS}"))
        .expect(2, "cannot run the C compiler");
    assert_eq!(marks(&project), ["ann error"]);
    project.run(CLASS).expect(0, "1 pass");
}

#[test]
fn a_corrected_course_header_regrades_and_a_mistyped_folder_is_no_zero() {
    let project = Project::new();
    let class = format!("{CLASS} --cflags '-I course'");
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
    project.run(&format!("{CLASS} --cflags '-I .'")).expect(2, "submissions may read");
    assert_eq!(marks(&project), ["ann error"]);
}

#[test]
fn a_rerun_leaves_no_page_of_an_earlier_run_and_nobody_takes_over_a_page() {
    let project = Project::new();
    let pages = || fs::read_dir(project.path("out/feedback")).unwrap().count();
    project.file("in/Ann_Lee.pdf", "").file("in/zed.pdf", "").run(CLASS);
    fs::rename(project.path("in/zed.pdf"), project.path("in/Ann Lee.pdf")).unwrap();
    project.file("out/feedback/mine.html", "mine");
    project.run(CLASS).expect(0, "2 missing");
    assert_eq!((pages(), project.read("out/feedback/mine.html")), (3, "mine".into()));
    assert!(!project.path("out/feedback/Ann_Lee.html").exists());
    assert!(project.read("out/index.html").contains("protections: process group"));
    project.run("class out/feedback --out out").expect(2, "which is never modified");
}

#[test]
fn a_rerun_brings_each_page_up_to_date() {
    let project = Project::new();
    project.file("in/ann/essay.pdf", "").file("in/bo/essay.pdf", "");
    project.run(CLASS);
    let first = project.read("out/feedback/ann.html");
    project.file("in/bo/photo.jpg", "").run(CLASS);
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
