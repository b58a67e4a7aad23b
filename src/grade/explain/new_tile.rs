//! Tells the new tile from the rest of a wrong answer, for an engine whose move adds one.

use super::symptoms::{Cells, Reading};
use crate::{
    Error,
    grade::{examiner::Examiner, observation::Observation},
};

/// A new tile that has two places to go shows in the same one this often once in 1,000 times.
const REPEATS: usize = 10;

/// The cells of an answer, without the tile that it rightly added.
pub(super) struct BareAnswer {
    /// `None` if the answer is no square of the right size.
    pub cells: Option<Cells>,
    pub new_tile: Option<usize>,
}

impl BareAnswer {
    /// The answer as it came, with any new tile left on.
    pub fn whole(seen: &Observation) -> BareAnswer {
        let cells = seen.actual().and_then(|actual| actual.numbers(seen.board.size()));
        BareAnswer { cells, new_tile: None }
    }

    /// From this answer alone. The new tile is taken to be the one without which least is wrong.
    pub fn guess(seen: &Observation) -> BareAnswer {
        let mut best = BareAnswer::whole(seen);
        if !seen.may_have_new_tile {
            return best;
        }
        let cells = best.cells.clone().unwrap_or_default();
        let mut least = best.wrongness(seen);
        // A tile that is where it should be is the new one only if no other can be.
        let due = Vec::from_iter(seen.expected().board.values());
        let (in_place, strays): (Vec<_>, Vec<_>) =
            possible_new_tiles(&cells).partition(|&at| cells[at] == due.get(at).copied());
        for at in if strays.is_empty() { in_place } else { strays } {
            let other = BareAnswer::without(&cells, at);
            let wrongness = other.wrongness(seen);
            // A wrong answer must stay wrong.
            if wrongness <= least && wrongness != (false, 0) {
                best = other;
                least = wrongness;
            }
        }
        best
    }

    /// By asking again: the new tile is the one cell that is sometimes blank.
    pub fn establish(examiner: &mut Examiner<'_>, seen: &Observation) -> Result<BareAnswer, Error> {
        if seen.may_have_new_tile
            && let Some(cells) = BareAnswer::whole(seen).cells
        {
            for _ in 0..REPEATS {
                let again = examiner.observe(seen.board.clone(), seen.direction)?;
                let Some(again) = BareAnswer::whole(&again).cells else { break };
                if let Some(at) = possible_new_tiles(&cells).find(|&at| again[at] == Some(0)) {
                    return Ok(BareAnswer::without(&cells, at));
                }
            }
        }
        Ok(BareAnswer::guess(seen))
    }

    pub fn reading(&self, seen: &Observation) -> Reading {
        Reading::of(&seen.board, seen.direction, self.cells.as_ref())
    }

    fn without(cells: &Cells, at: usize) -> BareAnswer {
        let mut cells = cells.clone();
        cells[at] = Some(0);
        BareAnswer { cells: Some(cells), new_tile: Some(at) }
    }

    /// Whether the sum is off, then how many symptoms the lines have.
    fn wrongness(&self, seen: &Observation) -> (bool, u32) {
        let sum: u128 = self.cells.iter().flatten().flatten().map(|&n| u128::from(n)).sum();
        let symptoms = self.reading(seen).lines.iter().map(|line| line.len()).sum();
        (sum != u128::from(seen.board.sum()), symptoms)
    }
}

fn possible_new_tiles(cells: &Cells) -> impl Iterator<Item = usize> {
    (0..cells.len()).filter(|&at| matches!(cells[at], Some(2 | 4)))
}

#[test]
fn the_new_tile_is_the_one_without_which_least_is_wrong() {
    let seen = Observation::spawning("2 2 2 / . . . / . . .", "2 4 . / . . . / . 2 .");
    assert_eq!(BareAnswer::guess(&seen).new_tile, Some(7));
    assert_eq!(BareAnswer::guess(&Observation { may_have_new_tile: false, ..seen }).new_tile, None);
}
