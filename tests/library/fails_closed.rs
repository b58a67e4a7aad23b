//! Whatever a candidate does, no group earns marks unless it was asked and right, and every lost
//! mark has a finding.

use crate::{findings, json, rubric};
use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::{RngAlgorithm, TestRng, TestRunner},
};
use serde_json::Value;
use std::collections::{BTreeSet, HashMap};
use tilecheck::{
    Board, Candidate, Direction, Error, Profile, Settings,
    candidate::{Answer, Failure, Question, Reply},
};

#[derive(Clone, Copy, Debug)]
enum Habit {
    Hangs,
    Crashes,
    OnlySlides,
    SaysNothing,
}

#[derive(Clone, Copy, Debug)]
enum When {
    Always,
    Merging,
    Sliding,
    Going(Direction),
    FromSize(usize),
    WithTiles(usize),
    AfterQuestions(u64),
}

/// Right, with a score, except for its habits. It keeps count of what it was asked.
#[derive(Default)]
struct Misbehaves {
    habits: Vec<(Habit, When)>,
    asked: u64,
    /// Whether each position was answered rightly the first time.
    answers: HashMap<(Board, Direction), bool>,
}

impl Candidate for Misbehaves {
    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let Question::Move(board, way) = question else { unreachable!() };
        let right = board.shift(way);
        self.asked += 1;
        let habit = self.habits.iter().find(|(_, when)| match *when {
            When::Always => true,
            When::Merging => right.score > 0,
            When::Sliding => right.moved && right.score == 0,
            When::Going(direction) => way == direction,
            When::FromSize(size) => board.size() >= size,
            When::WithTiles(count) => board.tiles().count() == count,
            When::AfterQuestions(count) => self.asked > count,
        });
        let mut reply = Reply::board(right.board.clone());
        reply.score = Some(right.score as i64);
        let answer = match habit {
            None => Ok(reply.clone()),
            Some((Habit::Hangs, _)) => Err(Failure::hang("")),
            Some((Habit::Crashes, _)) => Err(Failure::crash("")),
            Some((Habit::OnlySlides, _)) => Ok(Reply::board(board.slide(way))),
            Some((Habit::SaysNothing, _)) => Ok(Reply::default()),
        };
        let is_right = answer.as_ref().is_ok_and(|answer| answer.board == reply.board);
        self.answers.entry((board.clone(), way)).or_insert(is_right);
        Ok(answer)
    }
}

fn ids(list: &Value) -> BTreeSet<String> {
    list.as_array().unwrap().iter().map(|id| id.as_str().unwrap().into()).collect()
}

/// The positions that a right engine is asked for this group alone.
fn positions_of(group: &str, settings: &Settings) -> Vec<(Board, Direction)> {
    let mut right = Misbehaves::default();
    assert!(tilecheck::grade(&mut right, &settings.clone().only(group)).unwrap().conforms());
    right.answers.into_keys().collect()
}

#[test]
fn no_group_earns_marks_unless_it_was_asked_and_right() {
    use {Habit::*, When::*};
    let habit = select(vec![Hangs, Hangs, Crashes, OnlySlides, SaysNothing]);
    let when = prop_oneof![
        select(vec![Always, Merging, Merging, Sliding]),
        select(Direction::ALL.to_vec()).prop_map(Going),
        (3..12_usize).prop_map(FromSize),
        (0..5_usize).prop_map(WithTiles),
        (0..400_u64).prop_map(AfterQuestions),
    ];
    let rules = vec!["slide", "pair", "gap", "apart", "no-chain", "triple"];
    let patterns = vec!["triple", "score", "slide", "left", "mixed", "merge/*/up", "quad/*/9"];
    let runs = (
        proptest::collection::vec((habit, when), 1..3),
        select(vec![Profile::Exam, Profile::Classic]),
        subsequence(rules, 0..3),
        subsequence(patterns, 0..3),
        any::<proptest::sample::Index>(),
    );
    let config = ProptestConfig { cases: 40, failure_persistence: None, ..Default::default() };
    let random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(config, random).run(&runs, |run| {
        let (habits, profile, unweighted, only, sample) = run;
        let weights: Vec<_> = unweighted.iter().map(|rule| format!("{rule}: 0")).collect();
        let whole = Settings::new(profile).sizes(7..=11).max_tile(64);
        let whole = whole.rubric(rubric(&format!("rules: {{{}}}", weights.join(", "))));
        let settings = only.iter().fold(whole.clone(), |settings, pattern| settings.only(*pattern));
        let mut candidate = Misbehaves { habits, ..Misbehaves::default() };
        let report = match tilecheck::grade(&mut candidate, &settings) {
            Ok(report) => report,
            Err(error) => {
                prop_assert!(error.to_string().starts_with("no group is left"), "{error}");
                return Ok(());
            }
        };
        let groups = json(&report)["groups"].take();
        let (passed, failed) = (ids(&groups["passed"]), ids(&groups["failed"]));
        let explained: BTreeSet<_> =
            findings(&report).iter().flat_map(|f| ids(&f["groups"])).collect();
        prop_assert_eq!(&explained, &failed);
        prop_assert_eq!(report.mark() == 100.0, failed.is_empty());
        prop_assert!(report.mark() == 0.0 || !passed.is_empty());

        // No group of moves drops out of the mark.
        let mut all = json(&tilecheck::grade(Misbehaves::default(), &settings).unwrap());
        let mut all = ids(&all["groups"]["passed"].take());
        all.retain(|id| !id.starts_with("game"));
        prop_assert!(all.iter().all(|id| passed.contains(id) != failed.contains(id)));

        let earned: Vec<_> = passed.intersection(&all).collect();
        for group in earned.iter().skip(sample.index(earned.len().max(1))).step_by(12) {
            for position in positions_of(group, &whole) {
                prop_assert_eq!(candidate.answers.get(&position), Some(&true), "{}", group);
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn hanging_on_every_merge_earns_no_merge_marks_under_any_rubric_or_selection() {
    let mark = |settings: Settings| {
        let habits = vec![(Habit::Hangs, When::Merging)];
        let report = tilecheck::grade(Misbehaves { habits, ..Misbehaves::default() }, &settings);
        let report = report.unwrap();
        assert_eq!(report.findings()[0].failure(), Some("hang"));
        report.mark()
    };
    assert_eq!(mark(Settings::classic().quick().rubric(rubric("rules: {pair: 0}"))), 70.0);
    assert_eq!(mark(Settings::classic().quick().only("triple").only("score")), 0.0);
}

#[test]
fn a_pattern_that_can_match_nothing_is_an_error_even_beside_a_good_one() {
    let error = |pattern: &str| {
        let settings = Settings::exam().sizes([3]).only("triple").only(pattern);
        tilecheck::grade(Misbehaves::default(), &settings).map_err(|error| error.to_string())
    };
    assert_eq!(error("qaud").unwrap_err(), "`qaud` matches no group id; did you mean `quad`?");
    for pattern in ["left/triple", "left/40", "slide/pair", ""] {
        assert!(error(pattern).unwrap_err().contains("matches no group id"), "{pattern}");
    }
    // It could match at another size.
    assert!(error("quad").unwrap().to_string().contains("`quad` matches no group of this"));
}
