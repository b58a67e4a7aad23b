//! Plays one script outside any run, up to the first mistake, and makes a failing script smaller.

use super::{
    known::Known,
    playing::{Playing, clear_flags, plays_for},
    referee::valid_board,
    violation::{Mistake, Violation},
};
use crate::{
    Error,
    grade::{
        examiner::Examiner,
        shrink::{edits, shrink_key},
    },
    report::Finding,
    spec::{Check, Script, Turn},
};
use std::cmp::max_by_key;

/// Shrinking ends after this many questions.
const QUESTIONS: u64 = 400_000;
/// A smaller script is taken if it fails twice in up to this many plays.
const MOST_TRIALS: usize = 16;

pub(in crate::grade) struct Slip {
    mistake: Mistake,
    pub finding: Finding,
    /// The script, up to the step that went wrong.
    script: Script,
}

impl Slip {
    pub fn is_of_a_move(&self) -> bool {
        matches!(self.mistake, Mistake::MoveWrongInGame | Mistake::Failure(..))
    }
}

pub(in crate::grade) fn play_once(
    examiner: &mut Examiner<'_>,
    script: &Script,
) -> Result<Option<Slip>, Error> {
    let terms = examiner.terms;
    let known = Known::nothing(script.start.size());
    let allowed = known.repertoire(terms);
    let mut playing = Playing::begin(examiner, script, &allowed)?;
    let mut wrong = None;
    if playing.failure.is_none() && valid_board(&playing.now) != Some(&script.start) {
        wrong = Some(Violation::new(Check::Reset, Mistake::NotLoaded, "it has other tiles"));
    }
    while wrong.is_none() && playing.advance(examiner)? {
        let transition = playing.transition();
        let ruling = transition.judge(terms, &known);
        wrong = match ruling.is_wrong_move {
            true => Some(transition.wrong_move(Check::Reset, terms.domain.goal)),
            false => ruling.inspection.violations.into_iter().next(),
        };
    }
    let wrong =
        wrong.or(playing.failure.as_ref().map(|it| Violation::of_failure(Check::Reset, it)));
    Ok(wrong.map(|wrong| Slip {
        mistake: wrong.mistake,
        finding: playing.shown_in(wrong.finding(), terms),
        script: playing.so_far(),
    }))
}

/// Plays it as often as a case is played.
#[cfg(any(feature = "cli", feature = "harness"))]
pub(in crate::grade) fn replay(
    examiner: &mut Examiner<'_>,
    script: &Script,
) -> Result<Option<Slip>, Error> {
    for _ in 0..plays_for(script, examiner.terms) {
        if let Some(slip) = play_once(examiner, script)? {
            return Ok(Some(slip));
        }
        clear_flags(examiner, &script.start)?;
    }
    Ok(None)
}

/// The same mistake in a shorter game, on a smaller board.
pub(in crate::grade) fn shrunk(examiner: &mut Examiner<'_>, mut slip: Slip) -> Result<Slip, Error> {
    let last_question = examiner.asked + QUESTIONS;
    'smaller: loop {
        for script in smaller_scripts(examiner, &slip) {
            if examiner.asked > last_question {
                break;
            }
            if size(&script) < size(&slip.script)
                && let Some(again) = fails_often(examiner, &script, slip.mistake)?
            {
                slip = again;
                continue 'smaller;
            }
        }
        return Ok(slip);
    }
}

/// What shrinking lowers. A few moves say more than `auto`, which says more than many.
fn size(script: &Script) -> impl Ord + use<> {
    let words: usize = script
        .turns
        .iter()
        .map(|turn| if matches!(turn, Turn::Auto(_) | Turn::Lose(_)) { 5 } else { 1 })
        .sum();
    (words, script.length(), shrink_key(&script.start))
}

/// A script that seldom fails would be a poor case to keep.
fn fails_often(
    examiner: &mut Examiner<'_>,
    script: &Script,
    mistake: Mistake,
) -> Result<Option<Slip>, Error> {
    let mut first: Option<Slip> = None;
    for _ in 0..(plays_for(script, examiner.terms) / 4).clamp(2, MOST_TRIALS) {
        clear_flags(examiner, &script.start)?;
        if let Some(slip) = play_once(examiner, script)?.filter(|it| it.mistake == mistake) {
            match first {
                // The longer is the surer to fail again.
                Some(first) => return Ok(Some(max_by_key(first, slip, |it| it.script.length()))),
                None => first = Some(slip),
            }
        }
    }
    Ok(None)
}

/// The boldest come first.
fn smaller_scripts(examiner: &Examiner<'_>, slip: &Slip) -> Vec<Script> {
    let (domain, can_load) = (&examiner.terms.domain, !examiner.terms.offer.cannot_load);
    let Script { start, turns } = &slip.script;
    // The reset that a game starts with must stay, if that is the only way to start one.
    let (first, rest) = turns.split_at(usize::from(!can_load).min(turns.len()));
    let with = |turns: &[Turn]| Script { start: start.clone(), turns: [first, turns].concat() };
    let mut scripts = Vec::new();
    if can_load && let Some((board, direction)) = slip.finding.before().zip(slip.finding.direction)
    {
        scripts.push(Script::new(board, [direction]));
    }
    // Good play lasts as long whatever the new tiles, as the same moves over again would not.
    let length = with(rest).length();
    for moves in
        [length / 2, length * 3 / 4, length * 7 / 8, length.saturating_sub(1), length, length * 2]
    {
        scripts.push(with(&[Turn::Auto(moves)]));
    }
    let mut cut = rest.len();
    while cut > 0 {
        for at in (0..rest.len()).step_by(cut) {
            scripts.push(with(&[&rest[..at], &rest[rest.len().min(at + cut)..]].concat()));
        }
        cut /= 2;
    }
    for (at, turn) in rest.iter().enumerate().filter(|(_, turn)| turn.length() > 1) {
        scripts.push(with(
            &[&rest[..at], &[turn.at_most(turn.length() / 2)], &rest[at + 1..]].concat(),
        ));
    }
    if can_load {
        let boards = edits(start, domain).into_iter().map(|edit| edit.apply(start, domain));
        scripts.extend(boards.map(|start| Script { start, turns: turns.clone() }));
    }
    scripts.retain(|it| it.length() > 0 && it.start.sum() > 0 && domain.admits(&it.start, None));
    scripts
}
