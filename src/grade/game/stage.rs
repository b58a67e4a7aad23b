//! The stage that asks whatever the candidate offers besides the move.
//!
//! No check is switched off by another's failure: each is made on boards that the candidate gets
//! right, or against its own moves.

use super::{
    checks::GameChecks,
    known::Known,
    play,
    queries::{self, Opening},
    side_effects::SideEffects,
    spawning,
};
use crate::{
    Error,
    engine::Random,
    grade::{
        evidence::Evidence, examiner::Examiner, groups::Group, selection::Selection,
        settings::Settings, terms::Terms,
    },
    spec::Check,
};
use std::time::{Duration, Instant};

/// What each random stream is for, so that no check changes another's boards.
#[derive(Clone, Copy)]
enum Purpose {
    EndStates,
    Spawns,
    Counting,
    Games,
}

/// About how many questions `examine` asks, for a progress bar. Nearly all are spawns.
pub(in crate::grade) fn estimate(terms: &Terms, selection: &Selection) -> u64 {
    let ways_to_spawn = u64::from(terms.offer.spawn) + u64::from(terms.offer.spawns_on_move);
    let is_counted = |size: &&usize| {
        [Check::SpawnPlace, Check::SpawnRate].iter().any(|&c| selection.has(Group::Game(c, **size)))
    };
    let sizes = terms.domain.sizes.iter().filter(is_counted);
    ways_to_spawn * sizes.map(|&size| spawning::draws_at(&terms.domain, size)).sum::<u64>()
}

pub(in crate::grade) fn examine(
    examiner: &mut Examiner<'_>,
    settings: &Settings,
    opening: &Opening,
    side_effects: SideEffects,
    evidence: &Evidence,
    hunt_for: Option<Duration>,
) -> Result<GameChecks, Error> {
    let Terms { domain, offer, .. } = examiner.terms;
    let mut checks = side_effects.settle(evidence);
    for &size in &domain.sizes {
        let random = |purpose: Purpose| Random::stream(settings.seed, &[size, purpose as usize]);
        let mut loaded = Vec::new();
        if !offer.queries.is_empty() {
            let boards = queries::boards(domain, size, &settings.cases, random(Purpose::EndStates));
            loaded = queries::ask(examiner, &checks, &boards, opening, size)?;
        }
        if offer.spawn {
            spawning::ask_each_board(examiner, &mut checks, size, random(Purpose::Spawns))?;
            let boards = spawning::on_request(domain, size, random(Purpose::Counting));
            spawning::count(examiner, &mut checks, size, &boards)?;
        }
        if offer.spawns_on_move && spawning::is_counted(&checks, size) {
            let boards = spawning::by_moving(examiner, evidence, size, random(Purpose::Counting))?;
            spawning::count(examiner, &mut checks, size, &boards)?;
        }
        let mut judged_in_play = Vec::new();
        if offer.play {
            let deadline = hunt_for.map(|time| Instant::now() + time / domain.sizes.len() as u32);
            let known = Known::from(evidence, &loaded, &checks, size);
            judged_in_play = play::examine(
                examiner,
                &mut checks,
                &known,
                &settings.cases,
                random(Purpose::Games),
                deadline,
            )?;
        }
        for answers in loaded {
            // A flag that moves set knows nothing of a loaded board, and is right if play shows so.
            if !(answers.nature().is_a_flag() && judged_in_play.contains(&answers.query)) {
                checks.absorb(answers.checks);
            }
        }
    }
    Ok(checks)
}
