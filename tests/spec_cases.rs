//! Each case in `spec-cases/` as a test of its own, so that `cargo test triple` works; and
//! `run_cases`, which does the same for a user's engine.

use libtest_mimic::{Arguments, Failed, Trial};
use std::{
    env,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};
use tilecheck::{Board, Case, Direction, Settings};

/// Set when this program starts itself to stand in for a user's test file.
const AS_USER: &str = "TILECHECK_TEST_AS_USER";

fn main() {
    match env::var(AS_USER).as_deref() {
        Ok("hangs") => tilecheck::run_cases(|| tilecheck::from_board(hangs), &Settings::classic()),
        Ok(_) => users_main(),
        Err(_) => {}
    }
    let cases = Case::load(concat!(env!("CARGO_MANIFEST_DIR"), "/spec-cases")).unwrap();
    let on_disk = cases.len();
    let mut trials = Vec::new();
    for case in cases {
        let file = case.file().file_stem().unwrap().to_string_lossy();
        trials.push(Trial::test(format!("{file}::{}", case.name()), move || Ok(case.check()?)));
    }
    trials.push(Trial::test("every file is embedded in the binary", move || {
        assert_eq!(on_disk, Case::builtin().len(), "add the new file to FILES in src/spec/cases");
        Ok(())
    }));
    trials.push(Trial::test("a user's engine gets a verdict for each case", users_verdicts));
    trials.push(Trial::test("the board of a hang is printed", hang_is_shown));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn hangs(_: &Board, _: Direction) -> Board {
    loop {
        std::thread::park();
    }
}

fn hang_is_shown() -> Result<(), Failed> {
    let mut command = Command::new(env::current_exe()?);
    command.env(AS_USER, "hangs").arg("triple::of three equal tiles, the left");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().take(4);
    let said = lines.collect::<Result<Vec<_>, _>>()?.join("\n");
    child.kill()?;
    child.wait()?;
    assert!(said.contains("hang on this board (move left):\n\n2 2 2 ."), "{said}");
    Ok(())
}

/// Its engine cannot move down.
fn users_main() -> ! {
    let engine = |board: &Board, direction| match direction {
        Direction::Down => board.clone(),
        _ => board.shift(direction).board,
    };
    let yaml = "cases:
      - {name: small, move: up, before: 2 . / . ., after: 2 . / . .}
      - name: scored
        move: up
        before: 2 . . . / . . . . / . . . . / . . . .
        after: 2 . . . / . . . . / . . . . / . . . .
        score: 0
      - {name: mistaken, move: up, before: 2 . / . ., after: 4 . / . .}";
    let mine = Case::parse(yaml.as_bytes(), "mine.yaml".as_ref()).unwrap();
    tilecheck::run_cases(move || tilecheck::from_board(engine), &Settings::classic().cases(mine))
}

fn users_verdicts() -> Result<(), Failed> {
    let run = |filter: &str| {
        let mut command = Command::new(env::current_exe().unwrap());
        let output = command.env(AS_USER, "1").args([filter, "--color=never"]).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        (output.status.success(), text.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    for (filter, passes, expected) in [
        ("triple", false, "3 passed; 1 failed; 0 ignored"),
        ("triple::of three equal tiles, the left", true, "(on 4 by 4) ... ok"),
        ("slide::", false, "move down: before expected your answer"),
        ("mine::small", true, "ignored (not of the size 4 being graded)"),
        ("scores::every line", true, "1 passed; 0 failed; 0 ignored"),
        ("mine::scored", true, "ignored (the move is right, but no score was checked)"),
        ("games::", true, "0 passed; 0 failed; 0 ignored"),
        ("mine::", false, "mine.yaml: the case \"mistaken\" is wrong"),
    ] {
        let (passed, text) = run(filter);
        assert!(passed == passes && text.contains(expected), "{filter}: {text}");
    }
    Ok(())
}
