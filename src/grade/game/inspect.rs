//! Judges one reply on everything but where its tiles moved to.

use super::{Check, Probe};
use crate::{
    Error,
    candidate::{Answer, Offer, Query},
    engine::Board,
    faults::Fault,
    grade::{
        examiner::{Change, Examiner, Observation},
        result::{Finding, grid},
        witness,
    },
    spec::{Case, Claim, Domain, Profile},
};
use arrayvec::ArrayVec;

#[derive(Default)]
pub(in crate::grade) struct Inspection {
    /// The checks that this reply really put to the test.
    pub(super) tested: ArrayVec<Check, { Check::ALL.len() }>,
    pub(super) complaints: Vec<Complaint>,
}

pub(super) struct Complaint {
    pub check: Check,
    pub finding: Finding,
}

impl Inspection {
    /// `what` is a fault's id, or else the title for something that has none.
    pub(super) fn complain(&mut self, check: Check, what: &str, detail: String) {
        let unnamed = || Finding { title: what.into(), ..Finding::default() };
        let finding = Fault::find(what).map_or_else(unnamed, Finding::of_fault);
        self.complaints
            .push(Complaint { check, finding: Finding { detail: Some(detail), ..finding } });
    }

    /// Adds the question and its answer to each complaint.
    pub(super) fn showing(
        mut self,
        question: &str,
        board: &Board,
        answer: &Answer,
        domain: &Domain,
    ) -> Self {
        for complaint in &mut self.complaints {
            let finding = std::mem::take(&mut complaint.finding);
            let finding =
                Finding { question: question.into(), before: grid(board, domain), ..finding };
            complaint.finding = finding.with_answer(answer, domain);
            if complaint.finding.actual == complaint.finding.before && question != "spawn" {
                complaint.finding.actual = None;
            }
        }
        self
    }

    pub(super) fn breakdown(&mut self, check: Check, answer: &Answer) {
        let failure = answer.as_ref().err();
        self.complaints
            .extend(failure.map(|f| Complaint { check, finding: Finding::of_trouble(f.kind) }));
    }

    /// `after` should be `before` with one 2 or 4 more.
    fn new_tile(&mut self, change: &Change) {
        self.tested.push(Check::SpawnCount);
        let count = |detail: String| (Check::SpawnCount, "spawn-count", detail);
        let (check, fault, detail) = match (&change.added[..], &change.replaced[..]) {
            ([(_, 2 | 4)], []) => return,
            ([(_, value)], []) => {
                (Check::SpawnRate, "spawn-rate", format!("the new tile is {value}"))
            }
            ([], []) => count("no tile was added, or it took the place of an equal one".into()),
            (added, []) => count(format!("{} tiles were added", added.len())),
            _ => count("a tile that was there has changed".into()),
        };
        self.complain(check, fault, detail);
    }
}

pub(super) fn ask(
    examiner: &mut Examiner<'_>,
    probe: Probe,
    board: &Board,
) -> Result<Inspection, Error> {
    let (offer, domain) = (examiner.offer, examiner.domain);
    Ok(match probe {
        Probe::Move(direction) => {
            of_move(offer, domain, &examiner.observe(board.clone(), direction)?)
        }
        Probe::Spawn => of_spawn(domain, board, &examiner.ask(probe.about(board))?),
        Probe::Query(query) => of_query(domain, board, query, &examiner.ask(probe.about(board))?),
    })
}

/// Whether the score, the moved flag and the new tile of a right move are right too.
pub(in crate::grade) fn side_effects_are_right(
    offer: &Offer,
    domain: &Domain,
    seen: &Observation,
) -> bool {
    of_move(offer, domain, seen).complaints.is_empty()
}

pub(super) fn of_move(offer: &Offer, domain: &Domain, seen: &Observation) -> Inspection {
    let mut result = Inspection::default();
    let expected = &seen.expected;
    let (Ok(reply), true, Profile::Classic) = (&seen.answer, seen.right, domain.profile) else {
        return result;
    };
    let spawned = seen.actual().filter(|_| offer.spawns_on_move);
    match spawned.and_then(|actual| Change::between(&expected.board, actual)) {
        Some(change) if expected.moved => result.new_tile(&change),
        Some(change) => {
            result.tested.push(Check::SpawnOnNoMove);
            if !change.added.is_empty() {
                result.complain(
                    Check::SpawnOnNoMove,
                    "spawn-on-no-move",
                    "nothing can move this way".into(),
                );
            }
        }
        None => {}
    }
    // A wrong spawn may really be a wrong move, whose score would be wrong too.
    let trusted = result.complaints.is_empty();
    if let Some(score) = reply.score.filter(|_| trusted) {
        result.tested.extend((expected.score > 0).then_some(Check::Score));
        if u64::try_from(score) != Ok(expected.score) {
            result.complain(
                Check::Score,
                "wrong-score",
                format!("the move scores {}, not {score}", expected.score),
            );
        }
    }
    if let Some(moved) = reply.moved.filter(|_| trusted) {
        result.tested.extend(expected.moved.then_some(Check::Moved));
        if moved != expected.moved {
            result.complain(
                Check::Moved,
                "wrong-moved",
                format!("`moved` should be {}, not {moved}", !moved),
            );
        }
    }
    for complaint in &mut result.complaints {
        complaint.finding = witness::showing(std::mem::take(&mut complaint.finding), seen, domain);
    }
    result
}

pub(super) fn of_spawn(domain: &Domain, board: &Board, answer: &Answer) -> Inspection {
    let mut result = Inspection::default();
    result.breakdown(Check::SpawnCount, answer);
    match answer
        .as_ref()
        .ok()
        .and_then(|reply| reply.board.as_ref())
        .map(|raw| Change::between(board, raw))
    {
        Some(Some(change)) => result.new_tile(&change),
        Some(None) => {
            let detail = "it should be a square of numbers of the same size".into();
            result.complain(
                Check::SpawnCount,
                "the board after a spawn is not well-formed",
                detail,
            );
        }
        None => {}
    }
    result.showing("spawn", board, answer, domain)
}

fn of_query(domain: &Domain, board: &Board, query: Query, answer: &Answer) -> Inspection {
    let (check, name, right) = (Check::of_query(query), query.name(), query.answer(board));
    let mut result = Inspection::default();
    // With a low largest tile no board is won, and "no" would always be right.
    result.tested.extend((right || query != Query::Won).then_some(check));
    result.breakdown(check, answer);
    if let Ok(reply) = answer {
        if reply.answer != Some(right) {
            let what = match query {
                Query::IsFull => "the test for a full board is wrong",
                Query::HasMovesLeft => "wrong-game-over",
                Query::Won => "wrong-win",
            };
            result.complain(check, what, format!("`{name}` should be {right}, not {}", !right));
        } else if reply.board.as_ref().is_some_and(|after| after.valid() != Some(board)) {
            result.complain(
                check,
                "a question about the board changes it",
                format!("`{name}` should work on a copy"),
            );
        }
    }
    for complaint in &mut result.complaints {
        let claim = Claim::State(vec![(query, right)]);
        complaint.finding.replay =
            Some(Case::new(&complaint.finding.title, board.clone(), claim, domain.profile));
    }
    result.showing(name, board, answer, domain)
}
