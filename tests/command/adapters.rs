//! Commands that speak the protocol, or try to.

use crate::support::*;

const HELLO: &str = r#"read hello; echo '{"id":0,"protocol":1}'"#;
/// Sends each request back, so it never moves a tile.
const ECHO: &str = r#"while read -r line; do echo "$line"; done"#;

fn adapter(script: &str, options: &str) -> Run {
    Project::new()
        .file("adapter.sh", script)
        .run(&format!("grade --profile classic --quick {options} -- sh adapter.sh"))
}

#[test]
fn a_broken_adapter_gets_one_message_about_the_adapter() {
    let scripts = [
        "echo 'no module named engine' >&2; exit 3".into(),
        r#"read hello; echo '{"id":0,"protocol":2}'"#.into(),
        r#"read hello; echo '{"id":0}'"#.into(),
        r#"read hello; echo '{"id":0,"protocol":1,"abilities":["spwan"]}'"#.into(),
        r#"read hello; printf '{"id":0,"prot'"#.into(),
        format!(r#"{HELLO}; read move; echo '{{"id":0,"board":[]}}'"#),
        HELLO.into(),
        format!(r#"{HELLO}; read move; printf '{{"id":1,"boa'"#),
        format!(r#"{HELLO}; read -r move; echo "$move""#),
    ];
    let messages = scripts.map(|script| {
        format!("{script}\n{}\n", adapter(&script, "").expect(2, "adapter is broken").err)
    });
    insta::assert_snapshot!(messages.concat());
    Project::new().run("grade -- no-such-program").expect(2, "cannot start `no-such-program`");
}

#[test]
fn stray_output_is_kept_as_log() {
    let noisy = r#"while read -r line; do echo '{"debug":1}'; printf 'no newline '; echo "${line%%,*},${line#*,*,}"; done"#;
    let report =
        adapter(&format!("echo starting; {HELLO}; {noisy}"), "--only slide --format json").json();
    assert_eq!(
        (&report["findings"][0]["faults"][0], &report["findings"][0]["output"]),
        (&"no-move".into(), &"{\"debug\":1}\nno newline ".into())
    );
}

#[test]
fn declared_limits_count_in_the_classic_profile_but_not_in_the_exam() {
    let script = format!(
        r#"read hello; echo '{{"id":0,"protocol":1,"sizes":[5,6],"max_tile":2048}}'; {ECHO}"#
    );
    adapter(&script, "--only slide").expect(1, "(size 5)").expect(1, "declares no tile above 2048");
    adapter(&script, "--only slide --sizes 4-5")
        .expect(1, "(size 5)")
        .expect(1, "size 4 cannot be checked");
    adapter(&script, "--sizes 4").expect(2, "declares only sizes 5-6");
    Project::new()
        .file("a.sh", script)
        .run("grade --sizes 3-4 --only slide/slide -- sh a.sh")
        .expect(1, "(sizes 3-4)");
}

#[test]
fn a_reply_of_the_wrong_form_is_a_verdict() {
    for (field, words) in [
        (r#""board":7"#, "`board` must be a list of rows, not 7"),
        (r#""grid":[]"#, "the reply has no `board`"),
    ] {
        let script =
            format!(r#"{HELLO}; while read -r line; do echo "${{line%%,*}},"'{field}}}'; done"#);
        adapter(&script, "").expect(1, "nonsense: ").expect(1, words);
    }
}

#[test]
fn a_request_in_a_debug_print_is_not_the_reply() {
    let script = format!(r#"{HELLO}; while read -r line; do echo "got $line"; echo "$line"; done"#);
    adapter(&script, "--only slide").expect(1, "no-move").expect(1, "output: got {");
}

#[test]
fn shipped_adapters_are_listed_and_copied_and_a_wrong_one_is_refused() {
    let project = Project::new();
    project.run("adapters").expect(0, "mate-academy");
    project.run("adapters coursera-merge").expect(0, "import submission");
    project
        .file("m.py", "def merge(line): pass")
        .run("init adapter m.py")
        .expect(0, "coursera-merge.py");
    assert_eq!(project.read("coursera-merge.py"), project.run("adapters coursera-merge").out);
    for (line, words) in [
        ("grade m.py --adapter mate-acadamy", "did you mean `mate-academy`?"),
        ("grade m.py --adapter absent.py", "absent.py"),
        ("grade m.py --adapter mate-academy", "it is in Python"),
        ("grade --adapter mate-academy -- true", "not a command"),
        ("init adapter", "name the source file"),
    ] {
        project.run(line).expect(2, words);
    }
}
