//! Turns each cause of wrong moves into a finding.

use super::{
    attribution::{Attribution, attribute},
    causes::{Cause, Diagnosis},
    condition::{self, Target},
    misdirection,
    models::spread,
    nearby, repeat, resemblance, witness,
};
use crate::{
    Error,
    engine::{Direction, Random},
    faults::Symptom,
    grade::{
        evidence::Evidence,
        examiner::Examiner,
        observation::{Change, Observation},
        settings::Settings,
        shrink::shrink_key,
        terms::Terms,
    },
    report::{Finding, Scope, grid},
    spec::{Case, Profile},
};
use std::{cmp::Reverse, collections::BTreeSet};

/// So many wrong answers in one direction are compared with the answers for the others.
const ANSWERS_COMPARED: usize = 30;

/// A finding, and what it is about.
struct Draft<'a> {
    finding: Finding,
    cause: Cause,
    attribution: Attribution<'a>,
    witness: Observation,
}

pub(in crate::grade) fn findings(
    examiner: &mut Examiner<'_>,
    evidence: &Evidence,
    settings: &Settings,
) -> Result<Vec<Finding>, Error> {
    if !evidence.has_wrong_answers() {
        return Ok(Vec::new());
    }
    let diagnosis = Diagnosis::new(evidence, examiner.terms);
    let apart = witness::where_lines_interfere(examiner, evidence, &diagnosis)?;
    let attributions = attribute(evidence, &diagnosis, &apart);
    if let Some(finding) = undeclared_spawning(examiner.terms, evidence) {
        let mut all = Attribution::default();
        for (_, attribution) in attributions {
            all.absorb(attribution);
        }
        return Ok(vec![placed(finding, &all, &settings.cases)]);
    }

    // If answers change and the candidate cannot be made to forget, no diagnosis can be confirmed.
    let conflict = if examiner.restart() { None } else { repeat::conflict(evidence) };
    let mut unsteady = Attribution::default();
    let mut drafts: Vec<Draft<'_>> = Vec::new();
    for (cause, attribution) in attributions {
        let confirmed = match attribution.witness {
            Some((seen, fit)) if conflict.is_none() => {
                repeat::confirm(examiner, seen)?.map(|seen| (seen, fit))
            }
            _ => None,
        };
        let Some((seen, fit)) = confirmed else {
            unsteady.absorb(attribution);
            continue;
        };
        let witness = witness::smallest(examiner, &diagnosis, seen, (&cause, fit), &attribution)?;
        if !repeat::is_steady(examiner, &witness)? {
            unsteady.absorb(attribution);
            continue;
        }
        let finding = witness::describe(examiner, &diagnosis, &cause, &attribution, &witness)?;
        let draft = Draft { finding, cause, attribution, witness };
        match drafts.iter_mut().find(|earlier| earlier.is_repeated_by(&draft)) {
            Some(earlier) => earlier.absorb(draft),
            None => drafts.push(draft),
        }
    }

    let mut findings = Vec::new();
    let mut random = Random::new(settings.seed);
    for mut draft in without_side_effects(drafts) {
        if let Some(copies) = draft.copied_moves(examiner, evidence)? {
            draft.finding.title = "the answer comes from your move in another direction".into();
            draft.finding.detail = Some(copies);
            draft.finding.hint = Some(
                "check what each direction runs; a board that is turned or mirrored before the \
                 move must be turned or mirrored back after it"
                    .into(),
            );
        } else {
            draft.add_condition(examiner, evidence, &mut random)?;
            draft.add_resemblance(examiner.terms, evidence);
        }
        findings.push(placed(draft.finding, &draft.attribution, &settings.cases));
    }
    if let Some(seen) = conflict.or(unsteady.witness.map(|(seen, _)| seen))
        && !unsteady.groups.is_empty()
    {
        let finding = repeat::explain(examiner, evidence, seen)?;
        findings.push(placed(finding, &unsteady, &settings.cases));
    }
    Ok(findings)
}

/// Code that cannot slide spoils its merges too, in all sorts of ways. So in its directions, a
/// mistake of sliding pays for the rarer symptoms, and they get no finding. Nor does a symptom
/// whose smallest board also shows a commoner one.
fn without_side_effects(drafts: Vec<Draft<'_>>) -> Vec<Draft<'_>> {
    let (mut unnamed, mut kept): (Vec<_>, Vec<_>) =
        drafts.into_iter().partition(Draft::is_only_described);
    unnamed.sort_by_key(|draft| Reverse(draft.attribution.groups.len()));
    for draft in unnamed {
        let directions = draft.attribution.directions();
        let explains_it = |earlier: &&mut Draft<'_>| {
            let comes_with_it =
                earlier.symptom().is_some_and(|it| draft.finding.shows.contains(&it));
            (earlier.is_about_sliding() || (earlier.is_only_described() && comes_with_it))
                && earlier.attribution.directions().is_superset(&directions)
        };
        match kept.iter_mut().find(explains_it) {
            Some(earlier) => earlier.attribution.pay_for(&draft.attribution),
            None => kept.push(draft),
        }
    }
    kept
}

/// Takes findings with the costliest first. Two symptoms in one direction may have one cause, and
/// then a hint for the second would be about code that is right. No merge can be the cause on a
/// board that has nothing to merge.
pub(in crate::grade) fn hint_once(findings: &mut [Finding]) {
    let mut hinted = BTreeSet::<Direction>::new();
    for finding in findings {
        if finding.shows.is_empty() || !finding.faults.is_empty() || finding.is_declarable {
            continue;
        }
        let directions = finding.scope.iter().flat_map(|scope| scope.directions.iter().copied());
        let directions = BTreeSet::from_iter(directions);
        let position = finding.before().zip(finding.direction);
        let merges = position.is_some_and(|(board, direction)| board.shift(direction).score > 0);
        if merges && !hinted.is_empty() && hinted.is_superset(&directions) {
            finding.hint = Some("fix what is above first; this may be a side effect of it".into());
        }
        hinted.extend(directions);
    }
}

impl<'a> Draft<'a> {
    fn is_only_described(&self) -> bool {
        matches!(self.cause, Cause::Symptoms(_)) && !self.finding.is_declarable
    }

    fn is_about_sliding(&self) -> bool {
        self.is_only_described() && self.witness.expected().score == 0
    }

    /// Says which other move each of its directions copies, if each copies one.
    fn copied_moves(
        &self,
        examiner: &mut Examiner<'_>,
        evidence: &Evidence,
    ) -> Result<Option<String>, Error> {
        if !self.is_about_sliding() || self.witness.may_have_new_tile {
            return Ok(None);
        }
        let wrong_in = |direction| {
            let answers = evidence.all_records().map(|record| &record.seen);
            Vec::from_iter(answers.filter(|seen| !seen.right && seen.direction == direction))
        };
        let directions = self.attribution.directions();
        let mut copies = Vec::new();
        for &direction in &directions {
            let wrong = wrong_in(direction);
            // Two moves can mirror each other because both sort. Only a better move is an original.
            let mut others = Direction::ALL.to_vec();
            others.retain(|&way| !directions.contains(&way) && wrong_in(way).len() < wrong.len());
            match misdirection::copied_move(examiner, &spread(wrong, ANSWERS_COMPARED), &others)? {
                Some(copy) => copies.push(copy),
                None => return Ok(None),
            }
        }
        Ok(Some(copies.join("\n")))
    }

    /// One mistake is not shown twice on one board, nor twice in the same words.
    fn is_repeated_by(&self, other: &Draft<'_>) -> bool {
        let (ours, theirs) = (&self.witness, &other.witness);
        let is_same_board = ours.board == theirs.board && ours.direction == theirs.direction;
        match (&self.cause, &other.cause) {
            (Cause::Failure(..), _) | (_, Cause::Failure(..)) => {
                is_same_board && ours.failure_kind() == theirs.failure_kind()
            }
            (Cause::Symptoms(_), Cause::Symptoms(_)) => {
                let (ours, theirs) = (&self.finding, &other.finding);
                is_same_board
                    || (ours.is_declarable && theirs.is_declarable)
                    || (ours.shows.first() == theirs.shows.first()
                        && self.needs_two_lines() == other.needs_two_lines())
                    || (self.needs_two_lines() && other.needs_two_lines())
            }
            _ => is_same_board,
        }
    }

    fn absorb(&mut self, other: Draft<'a>) {
        for id in other.finding.faults {
            if !self.finding.faults.contains(&id) {
                self.finding.faults.push(id);
            }
        }
        self.attribution.absorb(other.attribution);
    }

    fn needs_two_lines(&self) -> bool {
        self.finding.shows.contains(&Symptom::OtherLineMatters)
    }

    /// The symptom that the finding is about, if it is about one.
    fn symptom(&self) -> Option<Symptom> {
        self.attribution.leading.filter(|symptom| self.finding.shows.first() == Some(symptom))
    }

    fn add_condition(
        &mut self,
        examiner: &mut Examiner<'_>,
        evidence: &Evidence,
        random: &mut Random,
    ) -> Result<(), Error> {
        let target = match (&self.cause, self.symptom()) {
            // Fresh boards would take too long, and a new tile blurs which line went wrong.
            _ if self.witness.is_runaway() => return Ok(()),
            (Cause::Failure(kind, location), _) => Target::Failure(*kind, location.clone()),
            _ if self.witness.may_have_new_tile => return Ok(()),
            (_, None | Some(Symptom::Turned | Symptom::WrongWall)) => return Ok(()),
            (_, Some(symptom @ (Symptom::WrongShape | Symptom::LeftItsLine))) => {
                Target::Board(symptom)
            }
            (_, Some(symptom)) => Target::Line(symptom),
        };
        let (spots, witness) = (&self.attribution.spots, &self.witness);
        if let Some(found) = condition::find(examiner, evidence, &target, spots, witness, random)? {
            let profile = examiner.terms.domain.profile;
            let right = nearby::answered_rightly(examiner, witness, |board| {
                !found.is_met_on(board, witness.direction)
            })?;
            let happens = found.describe(profile.notation());
            self.finding.condition = Some(format!("{happens} ({})", found.counts()));
            self.finding.happens = Some(happens);
            self.finding.nearest_right = right.map(|board| grid(&board, profile));
        }
        Ok(())
    }

    fn add_resemblance(&mut self, terms: &Terms, evidence: &Evidence) {
        // A model's name and hint would distract from a cause that lies in another line, in a win,
        // or in a whole move that is known already.
        let is_particular = self.needs_two_lines()
            || matches!(self.symptom(), Some(Symptom::Turned | Symptom::WrongWall))
            || self.finding.is_declarable
            || terms.domain.goal.is_reached(&self.witness.board);
        if matches!(self.cause, Cause::Symptoms(_))
            && !is_particular
            && let Some(fault) =
                resemblance::find(terms, evidence, &self.attribution, &self.witness)
        {
            self.finding.resembles = vec![fault.id.into()];
            self.finding.hint = Some(fault.hint.into());
        }
    }
}

/// If most moves come back right but for one small tile more, the candidate is spawning. Then no
/// other diagnosis is worth making until that is settled.
fn undeclared_spawning(terms: &Terms, evidence: &Evidence) -> Option<Finding> {
    let mut moves = 0;
    let mut slides_with_a_spawn = 0;
    let mut spawned = Vec::new();
    for seen in evidence.all_records().map(|record| &record.seen) {
        let expected = seen.expected();
        moves += usize::from(expected.moved);
        if expected.moved
            && !seen.right
            && let Some(change) = seen.actual().and_then(|a| Change::between(&expected.board, a))
            && matches!((&change.added[..], &change.replaced[..]), ([(_, 1 | 2 | 4)], []))
        {
            spawned.push(seen);
            slides_with_a_spawn += usize::from(expected.score == 0);
        }
    }
    // A tile that only merges add is more likely one that they failed to use up.
    if 2 * spawned.len() <= moves || slides_with_a_spawn == 0 {
        return None;
    }
    let hint = match terms.domain.profile {
        Profile::Exam => "in the exam, a move only slides and merges",
        Profile::Classic => "if your move adds the new tile itself, declare `spawns_on_move`",
    };
    let mut finding = Finding::titled("a tile is added as part of the move", hint);
    finding.set_symptoms(vec![Symptom::ValueGained]);
    let smallest = spawned.into_iter().min_by_key(|seen| shrink_key(&seen.board))?;
    Some(smallest.shown_in(finding, terms.domain.profile))
}

/// Adds where the cause was seen, and which groups and cases it failed.
fn placed(finding: Finding, attribution: &Attribution<'_>, cases: &[Case]) -> Finding {
    let named = attribution.cases.iter().take(Finding::CASES_NAMED);
    Finding {
        scope: Scope::covering(&attribution.spots),
        groups: attribution.groups.iter().map(ToString::to_string).collect(),
        cases: named.map(|&case| cases[case].name().into()).collect(),
        ..finding
    }
}
