//! Plays short games, to check what only shows over several moves: the running score, the move
//! count and reset.

use super::{Check, Ledger, inspect::Inspection};
use crate::{
    Error,
    candidate::{Offer, Question, Reply, Step},
    engine::{Board, Direction, Random},
    grade::examiner::{Change, Examiner},
    spec::Domain,
};

const GAMES: usize = 40;
const MOVES: usize = 10;

pub(super) fn examine(
    examiner: &mut Examiner<'_>,
    ledger: &mut Ledger<'_>,
    size: usize,
    random: &mut Random,
) -> Result<(), Error> {
    let (domain, offer) = (examiner.domain, examiner.offer);
    let checks = [Check::RunningScore, Check::MoveCount, Check::Reset];
    let Some(check) = checks.into_iter().find(|&check| ledger.wants(check, size)) else {
        return Ok(());
    };
    for _ in 0..GAMES {
        let Some((board, steps)) = game(domain, offer, size, random) else { break };
        let answer = examiner.ask(Question::Play(&board, &steps))?;
        let mut verdict = Inspection::default();
        verdict.breakdown(check, &answer);
        if let Ok(reply) = &answer {
            follow(&mut verdict, &board, &steps, &reply.states, offer, check);
        }
        ledger.note(verdict.showing("play", &board, &answer, domain), &board, None, None);
        if answer.is_err() {
            break;
        }
    }
    Ok(())
}

/// A start and the steps from it. The tiles, with all that can be added, sum to no more than the
/// largest tile, so no move can leave the domain. `None` if that tile is too small for a game.
fn game(
    domain: &Domain,
    offer: &Offer,
    size: usize,
    random: &mut Random,
) -> Option<(Board, Vec<Step>)> {
    let mut steps = Vec::new();
    while steps.len() < MOVES {
        // The same way twice over is often blocked, and a blocked move must not count.
        let shift = Step::Shift(random.pick(&Direction::ALL));
        steps.extend([shift].repeat(random.between(1, 2)));
    }
    if offer.spawn && !offer.spawns_on_move {
        steps.insert(random.below(MOVES), Step::Spawn);
    }
    steps.extend([Step::Reset, Step::Shift(Direction::Left), Step::Shift(Direction::Right)]);
    let mut allowance = domain.largest.value().checked_sub(4 * steps.len() as u64 + 16)? + 16;
    let mut board = Board::from_fn(size, |_, _| {
        let tile = domain.tile(random.below(3));
        allowance = allowance.checked_sub(tile.value())?;
        random.percent(85).then_some(tile)
    });
    board.cells_mut()[0] = Some(domain.smallest);
    board.cells_mut()[1] = None;
    Some((board, steps))
}

/// Follows the states step by step, up to the first complaint. What goes wrong with the board
/// itself is charged to `fallback`.
fn follow(
    verdict: &mut Inspection,
    start: &Board,
    steps: &[Step],
    states: &[Reply],
    offer: &Offer,
    fallback: Check,
) {
    let before_reset = steps.iter().take_while(|&&step| step != Step::Reset).count();
    let loaded = states.first().and_then(|state| state.board.as_ref()?.valid()) == Some(start);
    if !loaded || ![steps.len() + 1, before_reset + 1].contains(&states.len()) {
        let detail = format!(
            "there are {} states for {} steps; the first should hold the board given",
            states.len(),
            steps.len()
        );
        return verdict.complain(
            fallback,
            "a game must have a state after loading and after each step",
            detail,
        );
    }
    let mut board = start.clone();
    let mut tested = [false; 3];
    for (number, &step) in steps.iter().enumerate() {
        let names: Vec<_> = steps[..=number].iter().map(|step| step.name()).collect();
        let after = |what: String| format!("after {}: {what}", names.join(", "));
        let [then, now, ..] = &states[number..] else { break };
        let (due, new_tiles, gain) = match step {
            Step::Shift(direction) => {
                let result = board.shift(direction);
                let new_tiles = usize::from(offer.spawns_on_move && result.moved);
                (
                    result.board,
                    new_tiles..=new_tiles,
                    Some([result.score as i64, result.moved.into()]),
                )
            }
            Step::Spawn => (board.clone(), 1..=1, Some([0, 0])),
            Step::Reset => (Board::blank(board.size()), 0..=2, None),
        };
        tested[2] |= step == Step::Reset;
        let counters = [
            (Check::RunningScore, "wrong-score", "the score", then.score, now.score),
            (Check::MoveCount, "the move count is wrong", "the move count", then.moves, now.moves),
        ];
        for (place, (check, what, name, then, now)) in counters.into_iter().enumerate() {
            let Some((then, now)) = then.zip(now) else { continue };
            tested[place] = true;
            let right = gain.map_or(0, |gain| then.wrapping_add(gain[place]));
            if now != right {
                let (check, what) =
                    if gain.is_some() { (check, what) } else { (Check::Reset, NO_NEW_GAME) };
                verdict.complain(
                    check,
                    what,
                    after(format!("{name} should go from {then} to {right}, not to {now}")),
                );
            }
        }
        let change = now.board.as_ref().and_then(|raw| Change::between(&due, raw));
        let as_due = change.as_ref().is_some_and(|change| change.replaced.is_empty());
        let added = change.map(|change| change.added).unwrap_or_default();
        let spawned_rightly =
            new_tiles.contains(&added.len()) && added.iter().all(|tile| matches!(tile.1, 2 | 4));
        match now.board.as_ref().and_then(|raw| raw.valid()) {
            Some(next) if as_due && spawned_rightly => board = next.clone(),
            _ if step == Step::Reset => {
                verdict.complain(
                    Check::Reset,
                    NO_NEW_GAME,
                    after("the board should hold two new tiles at most".into()),
                );
            }
            // A wrong spawn is for the checks of spawning to report.
            _ if step == Step::Spawn || offer.spawns_on_move => break,
            _ => {
                let detail = after(format!("the board should be\n{due}"));
                verdict.complain(
                    fallback,
                    "a move that is right on its own goes wrong in a game",
                    detail,
                );
            }
        }
        if !verdict.complaints.is_empty() {
            break;
        }
    }
    let checks = [Check::RunningScore, Check::MoveCount, Check::Reset].into_iter().zip(tested);
    verdict.tested.extend(checks.filter_map(|(check, tested)| tested.then_some(check)));
}

const NO_NEW_GAME: &str = "reset does not start a new game";
