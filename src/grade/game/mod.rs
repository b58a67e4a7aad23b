//! The checks outside the move: score, the moved flag, new tiles, end states and whole sequences.

mod inspect;
mod ledger;
mod sequence;
mod spawning;
mod statistics;

pub(super) use inspect::side_effects_are_right;
pub(super) use ledger::Ledger;

use super::{Settings, examiner::Examiner};
use crate::{
    Error,
    candidate::{Offer, Query, Question},
    engine::{Board, Direction, Random},
    generate::end_states,
    spec::{Case, Claim, Domain},
};

/// A part of the game that has groups of its own, one for each size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Check {
    Score,
    Moved,
    SpawnOnNoMove,
    SpawnCount,
    SpawnPlace,
    SpawnRate,
    Full,
    GameOver,
    Win,
    RunningScore,
    MoveCount,
    Reset,
}

impl Check {
    pub const ALL: [Check; 12] = {
        use Check::*;
        [
            Score,
            Moved,
            SpawnOnNoMove,
            SpawnCount,
            SpawnPlace,
            SpawnRate,
            Full,
            GameOver,
            Win,
            RunningScore,
            MoveCount,
            Reset,
        ]
    };

    /// Its part of a group id.
    pub fn name(self) -> &'static str {
        match self {
            Check::Score => "score",
            Check::Moved => "moved",
            Check::SpawnOnNoMove => "spawn-on-no-move",
            Check::SpawnCount => "spawn-count",
            Check::SpawnPlace => "spawn-place",
            Check::SpawnRate => "spawn-rate",
            Check::Full => "full",
            Check::GameOver => "game-over",
            Check::Win => "win",
            Check::RunningScore => "running-score",
            Check::MoveCount => "move-count",
            Check::Reset => "reset",
        }
    }

    fn of_query(query: Query) -> Check {
        match query {
            Query::IsFull => Check::Full,
            Query::HasMovesLeft => Check::GameOver,
            Query::Won => Check::Win,
        }
    }
}

/// A question about one board, without the board, so that it can be put again while shrinking.
#[derive(Clone, Copy, Debug)]
enum Probe {
    Move(Direction),
    Spawn,
    Query(Query),
}

impl Probe {
    fn about(self, board: &Board) -> Question<'_> {
        match self {
            Probe::Move(direction) => Question::Move(board, direction),
            Probe::Spawn => Question::Spawn(board),
            Probe::Query(query) => Question::Query(board, query),
        }
    }

    fn direction(self) -> Option<Direction> {
        if let Probe::Move(direction) = self { Some(direction) } else { None }
    }
}

/// About how many questions `examine` asks, for a progress bar. Nearly all are spawns.
pub(super) fn estimate(domain: &Domain, offer: &Offer) -> u64 {
    let draws = spawning::DRAWS + spawning::DRAWS_ELSEWHERE * (domain.sizes.len() as u64 - 1);
    draws * (u64::from(offer.spawn) + u64::from(offer.spawns_on_move))
}

/// Asks whatever the candidate offers besides the move. The ledger has seen the moves already.
pub(super) fn examine(
    examiner: &mut Examiner<'_>,
    ledger: &mut Ledger<'_>,
    settings: &Settings,
    wrong_moves: u64,
) -> Result<(), Error> {
    let (domain, offer) = (examiner.domain, examiner.offer);
    if offer.spawns_on_move && wrong_moves > 0 {
        ledger.doubt_spawns();
    }
    for &size in &domain.sizes {
        let random = |purpose| Random::stream(settings.seed, &[size, purpose]);
        for query in Query::ALL.into_iter().filter(|query| offer.queries.contains(query)) {
            let builtin = Case::builtin().iter().map(|case| (case, None));
            let cases = builtin.chain(settings.cases.iter().map(|case| (case, Some(case.name()))));
            let cases = cases.filter(|(case, _)| {
                matches!(case.claim, Claim::State(_))
                    && case.board.size() == size
                    && domain.admits(&case.board, None)
            });
            let generated = end_states::around_the_end(domain, size, &mut random(0));
            let boards = cases
                .map(|(case, name)| (&case.board, name))
                .chain(generated.iter().map(|b| (b, None)));
            ask_all(examiner, ledger, Check::of_query(query), Probe::Query(query), boards)?;
        }
        if offer.spawn {
            let boards = end_states::for_spawning(domain, size, &mut random(1));
            // Several times over, because a spawn that sometimes overwrites must be caught.
            let boards =
                boards.iter().cycle().take(boards.len().max(500)).map(|board| (board, None));
            ask_all(examiner, ledger, Check::SpawnCount, Probe::Spawn, boards)?;
            spawning::count(examiner, ledger, size, false, &mut random(2))?;
        }
        // These rest on the moves, and would only repeat their faults under other names.
        if wrong_moves == 0 && offer.spawns_on_move {
            spawning::count(examiner, ledger, size, true, &mut random(2))?;
        }
        if wrong_moves == 0 && offer.play {
            sequence::examine(examiner, ledger, size, &mut random(3))?;
        }
    }
    Ok(())
}

fn ask_all<'a>(
    examiner: &mut Examiner<'_>,
    ledger: &mut Ledger<'_>,
    check: Check,
    probe: Probe,
    boards: impl Iterator<Item = (&'a Board, Option<&'a str>)>,
) -> Result<(), Error> {
    for (board, case) in boards {
        if !ledger.wants(check, board.size()) {
            break;
        }
        let inspection = inspect::ask(examiner, probe, board)?;
        let broke_down =
            inspection.complaints.iter().any(|complaint| complaint.finding.failure.is_some());
        ledger.note(inspection, board, Some(probe), case);
        if broke_down {
            break;
        }
    }
    Ok(())
}
