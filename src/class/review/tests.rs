use super::{
    Review,
    gather::{spelling, with_near_miss},
};
use crate::{
    Finding, Profile, Report,
    report::{Edit, Repair},
};

fn repair(mark: f64, now: &str) -> Repair {
    let (file, kind, was) = ("game.h".into(), "a guard".into(), "  if (a == b)".into());
    Repair { mark, edits: vec![Edit { file, line: 40, kind, was, now: Some(now.into()) }] }
}

fn report(mark: f64, total: f64, repair: Option<Repair>) -> Report {
    Report { mark, repair, ..Report::blank(Profile::Exam, 0, total) }
}

fn crash(right: u64) -> Review {
    Review::CostlyCrash { place: Some("game.h:16".into()), right, asked: 200 }
}

#[test]
fn a_repair_is_for_review_under_seventy_percent_of_any_total() {
    for (mark, total, is_listed) in [
        (69.9, 100.0, true),
        (70.0, 100.0, false),
        (13.9, 20.0, true),
        (14.0, 20.0, false),
        (8.4, 12.0, false),
        (4.9, 7.0, false),
    ] {
        let report = report(mark, total, Some(repair(total, "")));
        let reasons = with_near_miss(Vec::new(), &report, None);
        assert_eq!(reasons.len(), usize::from(is_listed), "{mark} of {total}");
    }
}

#[test]
fn a_near_miss_gives_its_edit_and_takes_the_place_of_guesses() {
    let doubts = vec![crash(54), Review::SeveralStudents];
    let mended = report(0.0, 100.0, Some(repair(100.0, "  if (a &&\n      a == b)")));
    let reasons = with_near_miss(doubts, &mended, None);
    assert_eq!(reasons[1..], [Review::SeveralStudents]);
    assert_eq!(
        reasons[0].with_edit(),
        "a near miss: changing line 40 of game.h (a guard) gives 100, with line 40 as `if (a && a == b)`"
    );
}

#[test]
fn an_edit_that_mends_the_sliding_is_listed_only_if_it_raises_the_mark() {
    let reasons =
        |mark| with_near_miss(vec![crash(54)], &report(mark, 100.0, None), Some(repair(85.0, "")));
    assert!(reasons(80.0)[0].with_edit().ends_with("and gives 85, with line 40 deleted"));
    assert_eq!(reasons(85.0), [crash(54)]);
}

#[test]
fn spelling_is_listed_when_nothing_else_cost_marks() {
    let of = |findings: &[(&[&str], f64)]| {
        let finding = |&(faults, cost): &(&[&str], f64)| Finding {
            faults: faults.iter().map(|&id| id.into()).collect(),
            cost,
            ..Finding::default()
        };
        let findings = findings.iter().map(finding).collect();
        spelling(&Report { findings, ..report(70.0, 100.0, None) })
    };
    let listed = Some(Review::Spelling { cost: 30.0 });
    assert_eq!(of(&[(&["bad-spelling"], 30.0), (&["wrong-score"], 0.0)]), listed);
    assert_eq!(of(&[(&["bad-spelling"], 25.0), (&[], 5.0)]), None);
    assert_eq!(of(&[(&["bad-spelling", "far-pair"], 30.0)]), None);
    assert_eq!(of(&[]), None);
}

#[test]
fn boards_that_crash_are_not_counted_against_the_sliding() {
    assert!(crash(190).to_string().ends_with("190 of 200 sliding boards tried are right"));
    assert!(crash(54).to_string().ends_with("marks, and hides how well it slides"));
}
