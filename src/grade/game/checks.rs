//! Which checks of the game were made, and the smallest witness of each mistake.

use super::{
    goal,
    inspect::{Exchange, Probe},
    violation::{Inspection, Mistake},
};
use crate::{
    Error,
    candidate::{Query, Reply},
    engine::Board,
    grade::{
        evidence::Evidence,
        examiner::Examiner,
        groups::Group,
        selection::Selection,
        shrink::{shrink, shrink_key},
        terms::Terms,
    },
    report::{Finding, Obstacle, Played, Scope, SpawnRate, Verdict},
    spec::{Case, Check, Goal},
};
use std::collections::{BTreeMap, BTreeSet, btree_map};

const NEVER_DONE: &str = "if you have a function for this, check that the move calls it; a page \
    or a main loop around the move is not run";

/// A check and a size.
type GameGroup = (Check, usize);

pub(in crate::grade) struct GameChecks {
    wanted: BTreeSet<GameGroup>,
    tested: BTreeSet<GameGroup>,
    /// The checks that some reply was put to, and passed.
    passed_once: BTreeSet<Check>,
    /// The checks for which some reply had the field that they need.
    offered: BTreeSet<Check>,
    pub(super) mistakes: BTreeMap<Mistake, Entry>,
    pub rates: Vec<SpawnRate>,
    pub played: Played,
    /// Whether each of the user's cases passed each check that it was put to.
    pub cases: BTreeMap<(usize, Check), bool>,
}

/// All that is known of one mistake.
pub(super) struct Entry {
    finding: Finding,
    witness: Witness,
    is_telling: bool,
    /// Each time, something that was due did not happen.
    only_omits: bool,
    /// Each time, no move was left on the board.
    only_when_stuck: bool,
    groups: BTreeSet<GameGroup>,
    cases: BTreeSet<usize>,
    pub count: u64,
}

/// The board on which something was seen.
#[derive(Clone)]
pub(super) struct Witness {
    pub board: Board,
    /// How to ask again about a smaller board, if one answer can show the mistake.
    pub probe: Option<Probe>,
    /// Its place among the user's cases, if it is one.
    pub case: Option<usize>,
}

impl Witness {
    /// For what only a game, or many draws, can show.
    pub fn unrepeatable(board: &Board) -> Witness {
        Witness { board: board.clone(), probe: None, case: None }
    }

    /// The lowest is the best. One question is better than many, and an empty board is poor.
    fn rank(&self, is_telling: bool) -> impl Ord + use<> {
        (self.probe.is_none(), !is_telling, self.board.sum() == 0, shrink_key(&self.board))
    }
}

impl GameChecks {
    pub(super) fn new(selection: &Selection) -> GameChecks {
        let mut wanted = BTreeSet::new();
        for group in selection.weights.keys() {
            if let Group::Game(check, size) = *group {
                wanted.insert((check, size));
            }
        }
        GameChecks::wanting(wanted)
    }

    /// An empty record for the same run, for results that may yet be set aside.
    pub(super) fn apart(&self) -> GameChecks {
        GameChecks::wanting(self.wanted.clone())
    }

    fn wanting(wanted: BTreeSet<GameGroup>) -> GameChecks {
        GameChecks {
            wanted,
            tested: BTreeSet::new(),
            passed_once: BTreeSet::new(),
            offered: BTreeSet::new(),
            mistakes: BTreeMap::new(),
            rates: Vec::new(),
            played: Played::default(),
            cases: BTreeMap::new(),
        }
    }

    pub(super) fn wants(&self, check: Check, size: usize) -> bool {
        self.wanted.contains(&(check, size))
    }

    pub(super) fn note_offer(&mut self, check: Check) {
        self.offered.insert(check);
    }

    /// Notes what a game's state has.
    pub(super) fn note_offers_in(&mut self, state: &Reply) {
        self.offered.extend(state.score.map(|_| Check::RunningScore));
        self.offered.extend(state.moves.map(|_| Check::MoveCount));
        self.offered.extend(
            Query::ALL.into_iter().filter(|&it| state.said(it).is_some()).map(Check::of_query),
        );
    }

    /// `show` adds the question and its answer to a finding.
    pub(super) fn note(
        &mut self,
        inspection: Inspection,
        witness: &Witness,
        show: impl Fn(Finding) -> Finding,
    ) {
        let size = witness.board.size();
        for check in inspection.tested {
            self.tested.insert((check, size));
            if inspection.violations.iter().all(|violation| violation.check != check) {
                self.passed_once.insert(check);
            }
        }
        for violation in inspection.violations {
            if !self.wants(violation.check, size) {
                continue;
            }
            let entry = self.mistakes.entry(violation.mistake).or_insert_with(|| Entry {
                finding: show(violation.finding()),
                witness: witness.clone(),
                is_telling: violation.is_telling,
                only_omits: true,
                only_when_stuck: true,
                groups: BTreeSet::new(),
                cases: BTreeSet::new(),
                count: 0,
            });
            if witness.rank(violation.is_telling) < entry.witness.rank(entry.is_telling) {
                entry.is_telling = violation.is_telling;
                entry.finding = show(violation.finding());
                entry.witness = witness.clone();
            }
            entry.groups.insert((violation.check, size));
            entry.count += 1;
            entry.only_omits &= violation.is_omission;
            entry.only_when_stuck &= violation.is_when_stuck;
            if let Some(case) = witness.case {
                entry.cases.insert(case);
                self.cases.insert((case, violation.check), false);
            }
        }
    }

    /// Inspects an exchange, and notes what it shows.
    pub(super) fn note_exchange(&mut self, exchange: &Exchange, witness: &Witness, terms: &Terms) {
        self.note(exchange.inspect(terms), witness, |finding| exchange.shown_in(finding, terms));
    }

    pub(super) fn absorb(&mut self, other: GameChecks) {
        self.tested.extend(other.tested);
        self.passed_once.extend(other.passed_once);
        self.offered.extend(other.offered);
        for (case, passed) in other.cases {
            *self.cases.entry(case).or_insert(true) &= passed;
        }
        for (mistake, theirs) in other.mistakes {
            match self.mistakes.entry(mistake) {
                btree_map::Entry::Vacant(place) => drop(place.insert(theirs)),
                btree_map::Entry::Occupied(ours) => ours.into_mut().absorb(theirs),
            }
        }
    }

    pub fn verdict(&self, check: Check, size: usize) -> Verdict {
        if self.mistakes.values().any(|entry| entry.groups.contains(&(check, size))) {
            Verdict::Failed
        } else if self.tested.contains(&(check, size)) {
            Verdict::Passed
        } else {
            Verdict::NotAsked
        }
    }

    /// The checks that were made at some size.
    pub fn made(&self) -> impl Iterator<Item = Check> {
        let is_made = |&(check, size): &GameGroup| self.verdict(check, size) != Verdict::NotAsked;
        let made: BTreeSet<_> =
            self.wanted.iter().filter(|it| is_made(it)).map(|it| it.0).collect();
        made.into_iter()
    }

    /// The checks that are being graded, and were made at no size.
    pub fn not_made(&self, terms: &Terms) -> Vec<Check> {
        let mut checks = Vec::new();
        for check in Check::ALL {
            let sizes = terms.domain.sizes.iter().filter(|&&size| self.wants(check, size));
            let verdicts: Vec<_> = sizes.map(|&size| self.verdict(check, size)).collect();
            let applies = check != Check::SpawnOnNoMove || terms.offer.spawns_on_move;
            if applies && !verdicts.is_empty() && verdicts.iter().all(|&v| v == Verdict::NotAsked) {
                checks.push(check);
            }
        }
        checks
    }

    /// Why each check that is on offer was not made.
    pub fn obstacles(&self, terms: &Terms) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        for check in self.not_made(terms) {
            if let Some(reason) = self.obstacle(check, terms) {
                obstacles.push(Obstacle { check, reason: reason.into() });
            }
        }
        obstacles
    }

    /// Why a check was not made. `None` if it is not on offer.
    fn obstacle(&self, check: Check, terms: &Terms) -> Option<&'static str> {
        Some(match check {
            Check::Win
                if terms.offer.queries.contains(&Query::Won)
                    && terms.domain.largest_at_rest() < terms.domain.goal.tile() =>
            {
                "no board can be won with so low a largest tile"
            }
            Check::SpawnOnNoMove if terms.offer.spawns_on_move => {
                "no blocked move was answered rightly"
            }
            Check::SpawnCount if terms.spawns() => "no move that adds a tile was right",
            Check::SpawnPlace if terms.offer.cannot_load => "that takes many draws on one board",
            Check::SpawnPlace | Check::SpawnRate if terms.spawns() => {
                "too few draws added exactly one tile to a right board"
            }
            _ if !self.offered.contains(&check) => return None,
            Check::Score => "no merge was right",
            Check::Moved => "no move that changes the board was right",
            Check::RunningScore => "no game got as far as a right merge",
            Check::MoveCount => "no game got as far as a right move",
            Check::Reset => "no game got as far as a reset",
            _ => "no move that ends a game was right",
        })
    }

    /// Says what to write, or to mend, for the required groups that could not be asked.
    pub fn findings_for_lacking(
        &self,
        groups: impl Iterator<Item = GameGroup>,
        terms: &Terms,
    ) -> Vec<Finding> {
        let mut findings = BTreeMap::new();
        for (check, size) in groups {
            let (lack, finding) = match self.obstacle(check, terms) {
                Some(reason) => {
                    let title = format!(
                        "the required check `{}` could not be made: {reason}",
                        check.name()
                    );
                    (check, Finding::titled(&title, "mend that first"))
                }
                None => {
                    let (missing, what_to_write) = check.what_to_write();
                    // One function serves all the checks of new tiles.
                    let lack = if Check::OF_NEW_TILES.contains(&check) {
                        Check::SpawnCount
                    } else {
                        check
                    };
                    (lack, Finding::titled(missing, what_to_write))
                }
            };
            findings
                .entry(lack)
                .or_insert(finding)
                .groups
                .push(Group::Game(check, size).to_string());
        }
        findings.into_values().collect()
    }

    pub fn findings(
        &self,
        examiner: &mut Examiner<'_>,
        evidence: &Evidence,
        cases: &[Case],
    ) -> Result<Vec<Finding>, Error> {
        let mut findings = Vec::new();
        for (&mistake, entry) in &self.mistakes {
            let smaller = entry.shrunk(examiner, evidence, mistake)?;
            let mut finding = smaller.unwrap_or_else(|| entry.finding.clone());
            self.narrow(&mut finding, mistake, entry, examiner.terms.domain.goal);
            if mistake == Mistake::Answer(Query::Won)
                && !examiner.terms.offer.cannot_load
                && let Some(tile) = goal::other_than_declared(examiner, entry.witness.board.size())?
            {
                finding.hint = Some(Goal::hint_for_winning_at(tile));
                finding.is_declarable = true;
            }
            let sizes: BTreeSet<_> = entry.groups.iter().map(|&(_, size)| size).collect();
            finding.scope = vec![Scope { directions: Vec::new(), sizes: Vec::from_iter(sizes) }];
            for &(check, size) in &entry.groups {
                finding.groups.push(Group::Game(check, size).to_string());
            }
            if mistake == Mistake::RepeatedDraws {
                // These two checks are named after the faults that they find.
                let checks: BTreeSet<_> = entry.groups.iter().map(|(check, _)| check).collect();
                finding.faults = checks.iter().map(|check| check.name().into()).collect();
            }
            let named = entry.cases.iter().take(Finding::CASES_NAMED);
            finding.cases = named.map(|&case| cases[case].name().into()).collect();
            findings.push(finding);
        }
        Ok(findings)
    }

    /// Says what all the sightings of a mistake have in common, which one board cannot show.
    fn narrow(&self, finding: &mut Finding, mistake: Mistake, entry: &Entry, goal: Goal) {
        let ever_passed = entry.groups.iter().any(|(check, _)| self.passed_once.contains(check));
        // Shrinking may have found the mistake on a board that is not stuck.
        let is_stuck =
            finding.step.is_some() || finding.before().is_some_and(|it| !it.has_moves_left());
        if let Some(title) = mistake.title_if_never_done()
            && entry.only_omits
            && !ever_passed
            && finding.direction.is_some()
        {
            finding.title = title.into();
            finding.hint = Some(NEVER_DONE.into());
            finding.is_declarable = false;
        } else if mistake == Mistake::Answer(Query::Won)
            && entry.only_omits
            && entry.only_when_stuck
            && is_stuck
            && ever_passed
        {
            finding.happens = Some("only when no move is left".into());
            finding.hint =
                Some(format!("a board that holds {goal} is won, even if no move is left"));
        }
    }
}

impl Entry {
    fn absorb(&mut self, other: Entry) {
        if other.witness.rank(other.is_telling) < self.witness.rank(self.is_telling) {
            self.is_telling = other.is_telling;
            self.finding = other.finding;
            self.witness = other.witness;
        }
        self.groups.extend(other.groups);
        self.cases.extend(other.cases);
        self.count += other.count;
        self.only_omits &= other.only_omits;
        self.only_when_stuck &= other.only_when_stuck;
    }

    /// The finding on a smaller board, if there is one that shows the same mistake.
    fn shrunk(
        &self,
        examiner: &mut Examiner<'_>,
        evidence: &Evidence,
        mistake: Mistake,
    ) -> Result<Option<Finding>, Error> {
        let Some(probe) = self.witness.probe else { return Ok(None) };
        // On another board, a wrong move and its new tile could pass for this mistake.
        if let Some(direction) = probe.direction()
            && examiner.terms.offer.spawns_on_move
            && !matches!(mistake, Mistake::Score | Mistake::Moved)
            && evidence.tally_at((direction, self.witness.board.size())).wrong > 0
        {
            return Ok(None);
        }
        shrink(examiner, &self.witness.board, probe.direction(), |examiner, board| {
            if !probe.suits(board, examiner.terms.domain.goal) {
                return Ok(None);
            }
            let exchange = probe.ask(examiner, board)?;
            let violations = exchange.inspect(examiner.terms).violations;
            let same = violations.iter().find(|violation| violation.mistake == mistake);
            Ok(same.map(|violation| exchange.shown_in(violation.finding(), examiner.terms)))
        })
    }
}
