//! What holds for a report in every format.

use super::{feedback::Feedback, gradescope, html, junit, text};
use crate::{
    Candidate, Error, Report, Settings,
    candidate::{Answer, Failure, FailureKind, Question, RawBoard, Reply},
    grade,
};

/// Slides rightly. Where two tiles merge, it answers as its function does, given one's spelling.
struct WhenMerging(fn(String) -> Answer);

impl Candidate for WhenMerging {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let Question::Move(board, direction) = question else { panic!("only moves are offered") };
        let slid = board.slide(direction);
        if slid == board.shift(direction).board {
            return Ok(Ok(Reply::board(slid)));
        }
        Ok(self.0(format!("{:#x}", board.tiles().next().unwrap().value())))
    }
}

fn report(answer: fn(String) -> Answer) -> Report {
    grade(WhenMerging(answer), &Settings::exam().sizes([3]).seed(31337).quick()).unwrap()
}

fn in_every_format(report: &Report) -> [String; 5] {
    [
        text::render(report, text::Colour::Off),
        report.to_json(),
        html::render(report),
        junit::render(report),
        gradescope::render(report),
    ]
}

#[test]
fn a_summary_gives_away_no_board_output_or_seed() {
    let full = report(|tile| {
        Err(Failure { output: tile.clone(), ..Failure::new(FailureKind::Exception, tile) })
    });
    for shown in in_every_format(&full) {
        assert!(shown.contains("0x"), "{shown}");
    }
    for shown in in_every_format(&Feedback::Summary.apply(full)) {
        assert!(shown.contains("an exception was thrown"), "{shown}");
        assert!(!shown.contains("0x") && !shown.contains("31337"), "{shown}");
    }
}

#[test]
fn names_and_output_stay_text() {
    let mut noisy = report(|_| {
        let board = RawBoard::from_strings(&[["<b>\x07"; 3]; 3]);
        Ok(Reply { output: "<script>\x1b[2J\x01]]>\u{ffff}".into(), ..Reply::board(board) })
    });
    noisy.name = "<i>\x1b.h".into();
    let [text, _, html, junit, _] = in_every_format(&noisy);
    for shown in [&text, &html, &junit] {
        assert!(shown.contains("\\u{1b}[2J\\u{1}]]"), "{shown}");
        let unprintable = |c: char| (c.is_control() && c != '\n') || c == '\u{ffff}';
        assert!(!shown.contains(unprintable), "{shown}");
    }
    for markup in ["<script", "<b>\\", "<i>", "]]>"] {
        assert!(!html.contains(markup) && !junit.contains(markup), "{markup}");
    }
}

#[test]
fn a_compiler_warning_comes_before_the_findings_and_protections_stay_in_the_json() {
    let mut warned = report(|tile| Err(Failure::new(FailureKind::Exception, tile)));
    warned.compiler_warnings = vec!["game.h:9: x may be used uninitialized".into()];
    warned.protections = vec!["process group".into()];
    let [text, json, html, _, gradescope] = in_every_format(&warned);
    for shown in [text, html, gradescope] {
        let at = |words| shown.find(words).unwrap();
        assert!(at("game.h:9") < at("an exception was thrown"), "{shown}");
        assert!(!shown.contains("protections"), "{shown}");
    }
    assert!(json.contains("process group"));
}
