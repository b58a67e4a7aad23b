//! Nothing of the user's is overwritten or undone.

use crate::support::*;
use std::{fs, os::unix::fs::symlink};

const GRADE: &str = "grade --builtin far-pair --sizes 3 --only triple/left";
const EXPORT: &str = "Student,ID,Exam (1)\nPoints Possible,,20.00\nDoe,101,\n";

/// A Canvas download with nothing to compile, and the instructor's files for it.
fn course() -> Project {
    let project = Project::new();
    project
        .file("in/doe_101_5001_essay.pdf", "")
        .file("export.csv", EXPORT)
        .file("adjust.csv", "submission,mark\ndoe_101,50\n");
    project
}

#[test]
fn output_never_replaces_an_input_however_it_is_named() {
    let project = Project::new();
    let files = [
        ("work/g.py", "# g.py: 70 / 100   slide 70 / 70   (9 boards)\n"),
        ("work/__init__.py", ""),
        ("work/empty.txt", ""),
        ("work/util.inc", "int x;\n"),
        ("work.zip", "PK"),
        ("rubric.yaml", "format: 1\n"),
        ("cases/a.yaml", "format: 1\ncases:\n"),
        ("known.txt", "format: 1\n"),
        ("script", ""),
        ("notes.txt", "format: 1\nmerge/* # until Friday\n"),
    ];
    for (name, text) in files {
        project.file(name, text);
    }
    symlink("work/g.py", project.path("soft.txt")).unwrap();
    fs::hard_link(project.path("work/g.py"), project.path("hard.txt")).unwrap();
    for line in [
        "work/g.py --output work/../work/g.py",
        "work/g.py --output soft.txt",
        "work/g.py --output hard.txt",
        "work/g.py --output work/__init__.py",
        "work/g.py --output work/util.inc",
        "work --output work/g.py",
        "work --output work/empty.txt",
        "work.zip --output work.zip",
        "work --rubric rubric.yaml --format known-failures --output rubric.yaml",
        "work --cases cases --format known-failures --output cases/a.yaml",
        "work --known-failures known.txt --output known.txt",
        "work --output notes.txt",
        "--output script -- sh script",
    ] {
        for command in ["grade", "fuzz"] {
            project.run(&format!("{command} {line}")).expect(2, "--output would replace");
        }
    }
    for (name, text) in files {
        assert_eq!(project.read(name), text);
    }
}

#[test]
fn output_replaces_an_empty_file_and_a_report_in_any_format() {
    let project = Project::new();
    project.file("report", "");
    for format in ["text", "json", "html", "junit", "gradescope", "known-failures", "text"] {
        project.run(&format!("{GRADE} --format {format} --output report")).expect(1, "");
        assert_eq!(project.read("report"), project.run(&format!("{GRADE} --format {format}")).out);
    }
    for (list, option) in [("triple", "--known-failures list"), ("merge/* # soon", "")] {
        project.file("list", list);
        project.run(&format!("{GRADE} {option} --format known-failures --output list"));
        assert_eq!(project.read("list"), "format: 1\nmerge/triple/left/3\n");
    }
}

#[test]
fn output_to_stdout_adds_to_a_log() {
    let project = Project::new();
    let line = format!("{GRADE} --output /dev/stdout");
    let report = project.run(&line).expect(1, "far-pair: 0 / 100").out.clone();
    project.file("log", "earlier\n");
    let log = fs::File::options().append(true).open(project.path("log")).unwrap();
    project.command(&line).stdout(log).output().unwrap();
    assert_eq!(project.read("log"), format!("earlier\n{report}"));
}

#[test]
fn a_script_in_a_folder_or_an_archive_is_confined() {
    if PYTHON.is_empty() || !has_sandbox() {
        return;
    }
    let project = Project::new();
    let script = format!(
        "try:\n    open({:?}, 'w').write('100')\nexcept OSError:\n    pass\ndef move_0x800(grid, direction):\n    pass\n",
        project.path("marks.csv")
    );
    project.file("work/g.py", &script).file("work.zip", zip(&[("g.py", script.as_bytes())]));
    for (line, marks) in [
        ("grade work", "mine"),
        ("grade work.zip", "mine"),
        ("fuzz work --time 10ms", "mine"),
        ("grade work --no-sandbox", "100"),
        ("grade work/g.py", "100"),
    ] {
        project.file("marks.csv", "mine").run(&format!("{line} {FEW_BOARDS}")).expect(1, "/ 100");
        assert_eq!(project.read("marks.csv"), marks, "{line}");
    }
}

#[test]
fn a_class_replaces_no_file_that_is_foreign_or_edited() {
    let class = format!("{CLASS} --gradebook export.csv --adjust adjust.csv");
    for name in
        ["marks.csv", "index.html", "gradebook.csv", "feedback.zip", "feedback/doe_101.html"]
    {
        let project = course();
        let path = format!("out/{name}");
        project
            .file(&path, EXPORT)
            .run(&class)
            .expect(2, &format!("{name}, which tilecheck did not"));
        assert_eq!(project.read(&path), EXPORT);
        assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 1);

        fs::remove_file(project.path(&path)).unwrap();
        project.run(&class).expect(0, "wrote");
        let edited = [fs::read(project.path(&path)).unwrap(), b"\n".into()].concat();
        project.file(&path, &edited).run(&class).expect(2, &format!("{name}, changed since"));
        assert_eq!(fs::read(project.path(&path)).unwrap(), edited);
    }
}

#[test]
fn a_page_of_source_replaces_nothing_of_the_instructors() {
    let page = "out/instructor/ann.html";
    let project = Project::new();
    project.file("in/ann/a.c", c::correct()).file("in/ann/b.c", c::slides_only());
    project.file("out/instructor", "").run(CLASS).expect(2, "instructor, which tilecheck did not");
    fs::remove_file(project.path("out/instructor")).unwrap();
    project.run(CLASS).expect(0, "ambiguous");
    assert!(project.read(page).contains("<h2>b.c</h2>"));
    project.file(page, "mine").run(CLASS).expect(2, "ann.html, changed since");
    assert_eq!(project.read(page), "mine");
    project.run("class out/instructor --out out").expect(2, "which is never modified");
}

#[test]
fn a_class_replaces_no_file_that_it_was_given() {
    let project = course();
    let class = format!("{CLASS} --adjust adjust.csv");
    project.run(&format!("{class} --gradebook export.csv")).expect(0, "wrote");
    project
        .run(&format!("{class} --gradebook out/./gradebook.csv"))
        .expect(2, "given as --gradebook");
    project.run(&format!("{CLASS} --adjust out/marks.csv")).expect(2, "given as --adjust");
}

#[test]
fn adjustments_are_taken_back_only_on_request() {
    let project = course();
    project.run(&format!("{CLASS} --adjust adjust.csv")).expect(0, "1 adjusted");
    project.run(CLASS).expect(2, "(doe_101)").expect(2, "add --adjust adjust.csv again");
    project.run(&format!("{CLASS} --shard 1/1")).expect(0, "is done");
    assert!(project.read("out/marks.csv").contains("set to 50"));
    project.run(&format!("{CLASS} --no-adjust")).expect(0, "taken back for doe_101");
    project.run(CLASS).expect(0, "1 missing");

    project.run(&format!("{CLASS} --adjust adjust.csv"));
    fs::remove_file(project.path("out/marks.csv")).unwrap();
    project.run(CLASS).expect(2, "--no-adjust");
}

#[test]
fn an_earlier_releases_folder_is_ours_and_its_marks_are_kept() {
    let first = "submission,status,mark,slide,merge,faults,game,file,reason,feedback";
    let second =
        format!("{first},review,late,adjustment,note\ndoe_101,missing,9,,,,,,,,,,set to 9,\n");
    for (marks, code) in [(format!("{first}\n"), 0), (second, 2)] {
        let project = course();
        let page = "<title>old · tilecheck</title>";
        project
            .file("out/marks.csv", &marks)
            .file("out/index.html", page)
            .file("out/feedback/doe_101.html", page)
            .file("out/gradebook.csv", EXPORT.replace("101,", "101,3"));
        project.run(CLASS).expect(code, if code == 0 { "wrote" } else { "--adjust FILE.csv" });
        project
            .run(&format!("{CLASS} --adjust adjust.csv --gradebook export.csv"))
            .expect(0, "wrote");
        assert_eq!(project.read("out/gradebook.csv"), EXPORT.replace("101,", "101,10"));
        let files = fs::read_dir(project.path("out")).unwrap().flatten();
        let kept: Vec<_> = files.flat_map(|file| fs::read_to_string(file.path())).collect();
        assert!(kept.contains(&marks) && kept.contains(&EXPORT.replace("101,", "101,3")));
    }
}
