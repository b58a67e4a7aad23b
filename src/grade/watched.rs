//! Judges moves that were seen on a screen. Nothing can be asked, and any one of them may have been misread.

use super::{
    evidence::{Evidence, Record},
    explain, game,
    groups::Group,
    observation::{self, Change, Observation},
    settings::Settings,
    terms::Terms,
};
use crate::{
    Error,
    candidate::{Offer, RawBoard, Reply},
    engine::{Board, Direction},
    report::{Finding, SpawnRate},
    spec::{Kind, Share},
};

pub(crate) use game::on_screen::{SIGHTINGS, ended_too_soon};

pub(crate) struct Watched {
    /// Its place in the caller's own list.
    pub place: usize,
    pub before: Board,
    pub direction: Direction,
    pub after: RawBoard,
    /// Before and after.
    pub score: Option<[u64; 2]>,
    /// Both boards were surely read rightly.
    pub is_vouched_for: bool,
}

pub(crate) struct Judgement {
    /// Each with the place of the move that it shows, if it shows one.
    pub findings: Vec<(Finding, Option<usize>)>,
    /// How many moves were odd in a way that was not seen often enough for a finding.
    pub unexplained: usize,
    /// Known faults give just what was seen, in every move that was wrong.
    pub names_every_wrong_move: bool,
    pub rate: Option<SpawnRate>,
}

/// Whether the tiles moved as they should, new tiles aside.
pub(crate) fn moved_rightly(before: &Board, direction: Direction, after: &RawBoard) -> bool {
    observation::moved_rightly(&before.shift(direction), after, true)
}

/// Whether the new tile was right too.
pub(crate) fn is_exact(before: &Board, direction: Direction, after: &RawBoard) -> bool {
    let due = before.shift(direction);
    Change::between(&due.board, after)
        .is_some_and(|it| if due.moved { it.new_tile().is_some() } else { it.is_none() })
}

pub(crate) fn judge(moves: &[Watched], size: usize, fours: Share) -> Result<Judgement, Error> {
    let settings = Settings::classic().sizes([size]);
    let offer = Offer { spawns_on_move: true, fours: Some(fours), ..Offer::default() };
    let terms = Terms::agree(&settings, settings.validate()?, offer)?;
    let mut evidence = Evidence::default();
    let mut states = Vec::new();
    for (number, watched) in moves.iter().enumerate() {
        let Watched { before, direction, after, score, is_vouched_for, .. } = watched;
        let seen =
            Observation::new(before.clone(), *direction, Ok(Reply::board(after.clone())), true);
        let group = Group::Move(Kind::of_board(before, *direction), *direction, size);
        evidence.add(Record { seen, group, case: Some(number) }, true);
        let state = |board: RawBoard, at: usize| Reply {
            score: score.and_then(|it| it[at].try_into().ok()),
            ..Reply::board(board)
        };
        states.push((
            *direction,
            [state(before.clone().into(), 0), state(after.clone(), 1)],
            *is_vouched_for,
        ));
    }
    let is_vouched_for =
        |record: &Record| record.case.is_some_and(|number| moves[number].is_vouched_for);
    let of_moves = explain::by_sight(&evidence, &terms, SIGHTINGS, is_vouched_for);
    let rest = game::on_screen::judge(&states, &terms, !of_moves.findings.is_empty());
    let findings = of_moves.findings.into_iter().chain(rest.findings);
    Ok(Judgement {
        findings: findings
            .map(|(finding, number)| (finding, number.map(|it| moves[it].place)))
            .collect(),
        unexplained: of_moves.unexplained + rest.unexplained,
        names_every_wrong_move: of_moves.names_all,
        rate: rest.rate,
    })
}
