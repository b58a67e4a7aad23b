//! Keeps track of which checks were made, and of the smallest witness for each complaint.

use super::{
    Check, Probe,
    inspect::{self, Inspection},
};
use crate::{
    Error,
    candidate::Offer,
    engine::Board,
    grade::{
        examiner::{Examiner, Observation},
        groups::{Group, Selection},
        result::{Finding, Scope, SpawnRate},
        shrink::{bulk, shrink},
        witness::CASES_NAMED,
    },
    spec::{Domain, Profile},
};
use std::collections::{BTreeMap, BTreeSet};

pub(in crate::grade) struct Ledger<'a> {
    selection: &'a Selection,
    tested: BTreeSet<Group>,
    /// By title, so that one cause makes one finding, whichever checks it fails.
    entries: BTreeMap<String, Entry>,
    pub rates: Vec<SpawnRate>,
}

struct Entry {
    finding: Finding,
    board: Board,
    /// How to ask again about a smaller board, if one answer can show the fault.
    probe: Option<Probe>,
    groups: BTreeSet<(Check, usize)>,
    cases: Vec<String>,
    count: u64,
}

impl<'a> Ledger<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        Ledger { selection, tested: BTreeSet::new(), entries: BTreeMap::new(), rates: Vec::new() }
    }

    pub(super) fn wants(&self, check: Check, size: usize) -> bool {
        self.selection.has(Group::Game(check, size))
    }

    /// Whether any check that looks at moves is being graded.
    pub fn wants_moves(&self, size: usize) -> bool {
        Check::ALL[..=Check::SpawnCount as usize].iter().any(|&check| self.wants(check, size))
    }

    pub fn note_move(&mut self, examiner: &Examiner<'_>, seen: &Observation, case: Option<&str>) {
        let inspection = inspect::of_move(examiner.offer, examiner.domain, seen);
        self.note(inspection, &seen.board, Some(Probe::Move(seen.direction)), case);
    }

    pub(super) fn note(
        &mut self,
        inspection: Inspection,
        board: &Board,
        probe: Option<Probe>,
        case: Option<&str>,
    ) {
        let size = board.size();
        self.tested.extend(inspection.tested.iter().map(|&check| Group::Game(check, size)));
        for inspect::Complaint { check, finding } in inspection.complaints {
            if !self.wants(check, size) {
                continue;
            }
            let entry = self.entries.entry(finding.title.clone()).or_insert_with(|| Entry {
                finding: finding.clone(),
                board: board.clone(),
                probe,
                groups: BTreeSet::new(),
                cases: Vec::new(),
                count: 0,
            });
            // A witness that takes one question is better than one that takes many, and an
            // empty board is a poor one.
            let rank = |probe: Option<Probe>, board: &Board| {
                (probe.is_none(), board.sum() == 0, bulk(board))
            };
            if rank(probe, board) < rank(entry.probe, &entry.board) {
                (entry.finding, entry.board, entry.probe) = (finding, board.clone(), probe);
            }
            entry.groups.insert((check, size));
            entry.cases.extend(case.filter(|_| entry.cases.len() < CASES_NAMED).map(String::from));
            entry.count += 1;
        }
    }

    /// Once in a while a new tile makes a wrong move look like a right one with a wrong spawn or
    /// score. So a complaint about moves is dropped if it is rarer than wrong moves are.
    pub(super) fn forget_side_effects_of(&mut self, wrong_moves: u64) {
        self.entries.retain(|_, entry| {
            entry.count >= wrong_moves
                || entry.groups.iter().any(|group| group.0 == Check::SpawnOnNoMove)
        });
    }

    /// The groups that were put to the test, passed or failed.
    pub fn checked(&self) -> BTreeSet<Group> {
        let failed = self.entries.values().flat_map(|entry| &entry.groups);
        failed
            .map(|&(check, size)| Group::Game(check, size))
            .chain(self.tested.iter().copied())
            .collect()
    }

    pub fn not_checked(&self, domain: &Domain, offer: &Offer) -> Vec<String> {
        let checked = self.checked();
        let wanted = |check| domain.sizes.iter().any(|&size| self.wants(check, size));
        let made =
            |check| domain.sizes.iter().any(|&size| checked.contains(&Group::Game(check, size)));
        let applies = |check| {
            domain.profile != Profile::Exam
                && (check != Check::SpawnOnNoMove || offer.spawns_on_move)
        };
        let missed =
            Check::ALL.into_iter().filter(|&check| applies(check) && wanted(check) && !made(check));
        missed.map(|check| check.name().into()).collect()
    }

    pub fn findings(&self, examiner: &mut Examiner<'_>) -> Result<Vec<Finding>, Error> {
        let mut findings = Vec::new();
        for (title, entry) in &self.entries {
            let mut smaller = None;
            if let Some(probe) = entry.probe {
                smaller = shrink(examiner, &entry.board, probe.direction(), |examiner, board| {
                    // No game has an empty board, and a full one has no room for a spawn.
                    if board.tiles().next().is_none()
                        || (matches!(probe, Probe::Spawn) && board.is_full())
                    {
                        return Ok(None);
                    }
                    let complaints = inspect::ask(examiner, probe, board)?.complaints.into_iter();
                    Ok(complaints
                        .map(|complaint| complaint.finding)
                        .find(|finding| finding.title == *title))
                })?;
            }
            let sizes: BTreeSet<_> = entry.groups.iter().map(|group| group.1).collect();
            findings.push(Finding {
                scope: vec![Scope { directions: Vec::new(), sizes: sizes.into_iter().collect() }],
                groups: entry
                    .groups
                    .iter()
                    .map(|&(check, size)| Group::Game(check, size).to_string())
                    .collect(),
                cases: entry.cases.clone(),
                ..smaller.unwrap_or_else(|| entry.finding.clone())
            });
        }
        Ok(findings)
    }
}
