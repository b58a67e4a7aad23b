//! When a mistake happens: of the facts that hold wherever it was seen, the one or two that hold in
//! the fewest other places.

use super::{
    facts::{Fact, LineFacts},
    nearby,
    new_tile::BareAnswer,
};
use crate::{
    Error,
    candidate::{FailureKind, Location},
    engine::{Board, Direction, Notation, Random},
    faults::Symptom,
    grade::{
        evidence::Evidence,
        examiner::Examiner,
        observation::{Observation, Spot},
    },
    text::{counted, thousands},
};
use std::collections::{BTreeMap, BTreeSet};

const FRESH_BOARDS: usize = 200;
/// Each of these may cost a restart.
const FRESH_BOARDS_FOR_A_FAILURE: usize = 40;
/// A condition that fresh boards disprove is worked out again with them, but not for ever.
const ROUNDS: usize = 3;
/// It says little unless the mistake shows at least this often where it holds...
const LEAST_PRECISION: f64 = 0.3;
/// ...and it rules out at least this share of the places where the mistake does not show.
const LEAST_RULED_OUT: f64 = 0.2;

/// What a condition is sought for, and whether that shows in a line or in a whole board.
pub(super) enum Target {
    Line(Symptom),
    Board(Symptom),
    Failure(FailureKind, Option<Box<Location>>),
}

impl Target {
    /// The units of an answer: its lines one by one, or the board as a whole. Each comes with
    /// whether it shows the mistake. An answer that cannot show it has none.
    fn units(&self, seen: &Observation) -> Vec<(Vec<LineFacts>, bool)> {
        let lines = LineFacts::of_board(&seen.board, seen.direction);
        let reading = || BareAnswer::guess(seen).reading(seen);
        match (self, seen.failure()) {
            (Target::Failure(kind, location), failure) => {
                let shows = failure.is_some_and(|f| f.kind == *kind && f.location == *location);
                vec![(lines, shows)]
            }
            (_, Some(_)) => Vec::new(),
            (Target::Board(symptom), _) => {
                vec![(lines, !seen.right && reading().all.has(*symptom))]
            }
            (Target::Line(_), _) if seen.right => {
                lines.into_iter().map(|line| (vec![line], false)).collect()
            }
            (Target::Line(symptom), _) => {
                let judged = lines.into_iter().zip(reading().lines_in_full);
                judged.map(|(line, symptoms)| (vec![line], symptoms.has(*symptom))).collect()
            }
        }
    }
}

pub(super) struct Condition {
    facts: Vec<Fact>,
    is_about_lines: bool,
    /// Of the units that meet it, how many show the mistake and how many do not.
    wrong: usize,
    spared: usize,
}

/// `None` if no condition says much, or none survives fresh boards.
pub(super) fn find(
    examiner: &mut Examiner<'_>,
    evidence: &Evidence,
    target: &Target,
    spots: &BTreeSet<Spot>,
    witness: &Observation,
    random: &mut Random,
) -> Result<Option<Condition>, Error> {
    let directions: BTreeSet<_> = spots.iter().map(|&(direction, _)| direction).collect();
    let mut asked: Vec<_> = evidence.all_records().map(|record| &record.seen).collect();
    asked.retain(|seen| directions.contains(&seen.direction));
    let mut fresh = vec![witness.clone()];
    let count = if matches!(target, Target::Failure(..)) {
        FRESH_BOARDS_FOR_A_FAILURE
    } else {
        FRESH_BOARDS
    };

    // A crash ends its group, so the run has too few answers to propose a condition for one.
    let mut proposed = match target {
        Target::Failure(..) => None,
        _ => match mine(target, asked.iter().copied().chain(&fresh)) {
            None => return Ok(None),
            condition => condition,
        },
    };
    let directions = Vec::from_iter(directions);
    let hangs_so_far = examiner.runaways;
    for _ in 0..ROUNDS {
        for _ in 0..count {
            let direction = random.pick(&directions);
            let board = nearby::fresh(&examiner.terms.domain, witness, direction, random);
            fresh.push(examiner.observe(board, direction)?);
            if examiner.runaways > hangs_so_far {
                return Ok(None);
            }
        }
        let Some(mined) = mine(target, asked.iter().copied().chain(&fresh)) else { break };
        // The same facts from more answers: the fresh boards bore them out.
        if proposed.is_some_and(|earlier| earlier.facts == mined.facts) {
            let is_true_of_witness = mined.covers(witness);
            return Ok(Some(mined.counted_in(target, &asked)).filter(|_| is_true_of_witness));
        }
        proposed = Some(mined);
    }
    Ok(None)
}

fn mine<'a>(
    target: &Target,
    answers: impl Iterator<Item = &'a Observation> + Clone,
) -> Option<Condition> {
    let wrong_answers = answers.clone().filter(|seen| !seen.right);
    let units = wrong_answers.flat_map(|seen| target.units(seen));
    let wrong: Vec<_> = units.filter(|(_, shows)| *shows).map(|(unit, _)| unit).collect();
    let mut facts = Fact::common_to(&wrong);
    facts.truncate(u64::BITS as usize);

    // How many units without the mistake meet each set of facts, which is kept as bits.
    let mut spared = BTreeMap::<u64, usize>::new();
    for (unit, shows) in answers.flat_map(|seen| target.units(seen)) {
        if !shows {
            let met = facts.iter().enumerate().filter(|(_, fact)| fact.is_true_of(&unit));
            *spared.entry(met.map(|(at, _)| 1 << at).sum()).or_default() += 1;
        }
    }
    let meeting = |chosen: &[usize]| -> usize {
        let bits: u64 = chosen.iter().map(|at| 1 << at).sum();
        spared.iter().filter(|(met, _)| *met & bits == bits).map(|(_, count)| count).sum()
    };

    let mut chosen = vec![(0..facts.len()).min_by_key(|&at| meeting(&[at]))?];
    // Two facts about a board might be true of two different lines, and would mislead.
    let is_about_lines = matches!(target, Target::Line(_));
    if is_about_lines {
        let pairs = (0..facts.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        if let Some(pair) = pairs.min_by_key(|pair| meeting(pair))
            && 2 * meeting(&pair) < meeting(&chosen)
        {
            chosen = pair.into();
        }
    }
    let condition = Condition {
        facts: chosen.iter().map(|&at| facts[at].clone()).collect(),
        is_about_lines,
        wrong: wrong.len(),
        spared: meeting(&chosen),
    };
    let ruled_out = 1.0 - condition.spared as f64 / meeting(&[]).max(1) as f64;
    let precision = condition.wrong as f64 / (condition.wrong + condition.spared) as f64;
    let is_telling =
        precision >= LEAST_PRECISION || condition.facts.iter().any(Fact::is_about_surroundings);
    // That a pair is needed for it to be left unmerged is news only if that always happens.
    let goes_without_saying = condition.spared > 0
        && matches!(
            (target, &condition.facts[..]),
            (Target::Line(Symptom::PairUnmerged | Symptom::MergedTwice), [Fact::Merges])
                | (Target::Line(Symptom::WrongPair), [Fact::Merges | Fact::RunOf(3)])
                | (
                    Target::Line(Symptom::OrderChanged | Symptom::UnequalMerged),
                    [Fact::HoldsFrom(4)]
                )
        );
    if is_telling && !goes_without_saying && ruled_out >= LEAST_RULED_OUT && meeting(&[]) > 0 {
        Some(condition)
    } else {
        None
    }
}

impl Condition {
    /// With the counts of these answers alone, so that they agree with the report's `boards`.
    fn counted_in(self, target: &Target, answers: &[&Observation]) -> Condition {
        let units = answers.iter().flat_map(|seen| target.units(seen));
        let meeting = units.filter(|(unit, _)| self.facts.iter().all(|fact| fact.is_true_of(unit)));
        let shown = Vec::from_iter(meeting.map(|(_, shows)| shows));
        let wrong = shown.iter().filter(|&&shows| shows).count();
        Condition { wrong, spared: shown.len() - wrong, ..self }
    }

    /// A reader takes "only when" to be about all that is wrong on the board shown.
    fn covers(&self, witness: &Observation) -> bool {
        let lines = LineFacts::of_board(&witness.board, witness.direction).into_iter();
        let symptoms = BareAnswer::guess(witness).reading(witness).lines_in_full;
        let mut wrong = lines.zip(symptoms).filter(|(_, symptoms)| symptoms.len() > 0);
        !self.is_about_lines
            || wrong.all(|(line, _)| {
                self.facts.iter().all(|fact| fact.is_true_of(std::slice::from_ref(&line)))
            })
    }

    pub fn is_met_on(&self, board: &Board, direction: Direction) -> bool {
        let mut lines = LineFacts::of_board(board, direction).into_iter();
        lines.any(|line| self.facts.iter().all(|fact| fact.is_true_of(std::slice::from_ref(&line))))
    }

    pub fn describe(&self, notation: Notation) -> String {
        let line = if self.is_about_lines { "the line" } else { "some line" };
        let facts: Vec<_> = self.facts.iter().map(|fact| fact.describe(line, notation)).collect();
        format!("only {}", facts.join(", and "))
    }

    pub fn counts(&self) -> String {
        let noun = if self.is_about_lines { "line" } else { "board" };
        let asked = counted(self.wrong + self.spared, &format!("such {noun}"));
        let count = match (self.wrong, self.spared) {
            (1, 0) => format!("the one such {noun}"),
            (_, 0) => format!("all {asked}"),
            (wrong, _) => format!("{} of {asked}", thousands(wrong as u64)),
        };
        format!("{count} asked, and no others")
    }
}
