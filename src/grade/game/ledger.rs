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
    blocked_moves: u64,
    other_moves: u64,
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
        let (tested, entries, rates) = Default::default();
        Ledger { selection, tested, entries, rates, blocked_moves: 0, other_moves: 0 }
    }

    pub(super) fn wants(&self, check: Check, size: usize) -> bool {
        self.selection.has(Group::Game(check, size))
    }

    /// Whether any check that looks at moves is being graded.
    pub fn wants_moves(&self, size: usize) -> bool {
        Check::ALL[..=Check::SpawnCount as usize].iter().any(|&check| self.wants(check, size))
    }

    pub fn note_move(&mut self, examiner: &Examiner<'_>, seen: &Observation, case: Option<&str>) {
        self.other_moves += u64::from(seen.expected.moved);
        self.blocked_moves += u64::from(!seen.expected.moved && !seen.board.is_full());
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

    /// Once in a while a new tile makes a wrong move look like a right one with a wrong spawn. So
    /// for a candidate with wrong moves, a complaint about the spawns in them stands only if it
    /// holds for most moves. Otherwise those checks count as not made.
    pub(super) fn doubt_spawns(&mut self) {
        self.entries.retain(|_, entry| {
            let moves = match entry.groups.first() {
                Some((Check::SpawnOnNoMove, _)) => self.blocked_moves,
                Some((Check::SpawnCount | Check::SpawnRate, _)) => self.other_moves,
                _ => return true,
            };
            let stands = 2 * entry.count > moves;
            for &(check, size) in entry.groups.iter().filter(|_| !stands) {
                self.tested.remove(&Group::Game(check, size));
            }
            stands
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
