//! What happened to the tiles, worked out from the boards before and after. It needs no model.

use crate::{
    engine::{Board, Direction, places, value_of},
    faults::{Symptom, Symptoms},
};
use arrayvec::ArrayVec;

/// No longer than a board's side. Every wrong answer is read, so this takes no allocation.
type ShortList<T> = ArrayVec<T, { Board::MAX_SIZE }>;

/// The numbers of a line, from the wall.
type Numbers = ShortList<u64>;

/// An answer's cells, row by row. `None` is a cell that holds no number.
pub(super) type Cells = Vec<Option<u64>>;

#[derive(Default)]
pub(super) struct Reading {
    /// What is wrong with each line, leaving out what merely follows from something worse.
    pub lines: ShortList<Symptoms>,
    /// All that is true of each line.
    pub lines_in_full: ShortList<Symptoms>,
    /// What is telling about the whole board.
    pub telling: Symptoms,
    /// All that is true of the board.
    pub all: Symptoms,
}

impl Reading {
    /// `cells` is `None` if the answer is no square of the right size.
    pub fn of(board: &Board, direction: Direction, cells: Option<&Cells>) -> Reading {
        let Some(cells) = cells else {
            let shape = Symptoms::of(Symptom::WrongShape);
            return Reading { telling: shape, all: shape, ..Reading::default() };
        };
        let total: Option<u128> = cells.iter().map(|cell| cell.map(u128::from)).sum();
        let keeps_total = total == Some(board.sum().into());
        let mut reading = Reading::default();
        for number in 0..board.size() {
            let before = numbers_before(board, direction, number);
            let (telling, implied) = match numbers_after(cells, direction, number) {
                Some(after) => of_line(&before, &after, keeps_total),
                None => (Symptoms::of(Symptom::NotATile), Symptoms::default()),
            };
            reading.lines.push(telling);
            reading.lines_in_full.push(telling.and(implied));
            reading.telling = reading.telling.and(telling);
            reading.all = reading.all.and(telling).and(implied);
        }
        if holds(board, cells) && reading.all.len() > 0 {
            reading.all.add(Symptom::Unchanged);
        }
        reading
    }
}

/// Whether an answer's cells are those of this board.
pub(super) fn holds(board: &Board, cells: &Cells) -> bool {
    board.values().zip(cells).all(|(value, &given)| Some(value) == given)
}

pub(super) fn numbers_before(board: &Board, direction: Direction, number: usize) -> Numbers {
    let cells = board.cells();
    places(board.size(), direction, number).map(|at| value_of(cells[at])).collect()
}

pub(super) fn numbers_after(cells: &Cells, direction: Direction, number: usize) -> Option<Numbers> {
    let mut numbers = Numbers::new();
    for at in places(cells.len().isqrt(), direction, number) {
        numbers.push(cells[at]?);
    }
    Some(numbers)
}

fn tiles(line: &[u64]) -> Numbers {
    line.iter().copied().filter(|&value| value != 0).collect()
}

fn sum(line: &[u64]) -> u128 {
    line.iter().map(|&value| u128::from(value)).sum()
}

/// The telling symptoms of one line, and those that come with them.
fn of_line(before: &[u64], after: &[u64], board_keeps_total: bool) -> (Symptoms, Symptoms) {
    let tiles_after = tiles(after);
    let mut found = Symptoms::default();
    if !after.starts_with(&tiles_after) {
        found.add(Symptom::GapLeft);
    }
    if tiles_after.iter().any(|value| !value.is_power_of_two()) {
        found.add(Symptom::NotATile);
    }
    if sum(before) == sum(after) {
        found = found.and(of_merges(&tiles(before), &tiles_after));
    } else if board_keeps_total {
        found.add(Symptom::LeftItsLine);
    } else if sum(after) < sum(before) {
        found.add(Symptom::ValueLost);
    } else {
        found.add(Symptom::ValueGained);
    }
    // The mistakes of an orderly move can stand side by side. Any other explains the rest.
    let orderly = [Symptom::MergedTwice, Symptom::WrongPair, Symptom::PairUnmerged];
    let telling = match found.iter().next() {
        Some(worst) if !orderly.contains(&worst) => Symptoms::of(worst),
        _ => found,
    };
    (telling, found)
}

/// For a line that keeps its sum: which of the tiles before went into each tile after.
fn of_merges(before: &[u64], after: &[u64]) -> Symptoms {
    let Some(runs) = split_into_runs(before, after) else {
        let has_more = after.len() > before.len();
        return Symptoms::of(if has_more { Symptom::TileSplit } else { Symptom::OrderChanged });
    };
    let mut found = Symptoms::default();
    for (at, run) in runs.iter().enumerate() {
        match (run, runs.get(at + 1)) {
            ([first, second], _) if first != second => found.add(Symptom::UnequalMerged),
            ([_, _, _, ..], _) => found.add(Symptom::MergedTwice),
            ([lone], Some([next])) if lone == next => found.add(Symptom::PairUnmerged),
            ([lone], Some([next, partner])) if lone == next && next == partner => {
                found.add(Symptom::WrongPair);
            }
            _ => {}
        }
    }
    found
}

/// Splits the tiles before into consecutive runs that add up to the tiles after.
fn split_into_runs<'a>(before: &'a [u64], after: &[u64]) -> Option<ShortList<&'a [u64]>> {
    let mut runs = ShortList::new();
    let mut rest = before;
    for &tile in after {
        let length = (1..=rest.len()).find(|&length| sum(&rest[..length]) == tile.into())?;
        runs.push(&rest[..length]);
        rest = &rest[length..];
    }
    Some(runs)
}

/// Each tile of the right line, and whether a merge made it.
fn right_tiles(before: &[u64]) -> Vec<(u64, bool)> {
    let mut made: Vec<(u64, bool)> = Vec::new();
    for tile in tiles(before) {
        match made.last_mut() {
            Some(last) if *last == (tile, false) => *last = (2 * tile, true),
            _ => made.push((tile, false)),
        }
    }
    made
}

/// Whether the line has the right tiles, except that some which merges should make are missing.
pub(super) fn only_merges_vanish(before: &[u64], after: &[u64]) -> bool {
    fn fits(right: &[(u64, bool)], after: &[u64]) -> bool {
        let Some((&(tile, is_made), right)) = right.split_first() else { return after.is_empty() };
        (after.first() == Some(&tile) && fits(right, &after[1..]))
            || (is_made && fits(right, after))
    }
    fits(&right_tiles(before), &tiles(after))
}

/// Whether the line has more tiles than it should.
pub(super) fn has_extra_tile(before: &[u64], after: &[u64]) -> bool {
    tiles(after).len() > right_tiles(before).len()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The telling symptoms, then the rest, of a move left in the first rows of a 4×4 board.
    fn read(before: &str, after: &str) -> String {
        let cells = |text: &str| {
            let numbers = text.split([' ', '/']).map(|cell| cell.replace('.', "0").parse().ok());
            numbers.chain([Some(0); 16]).take(16).collect::<Cells>()
        };
        let values: Vec<u64> = cells(before).into_iter().flatten().collect();
        let board = Board::from_values(&values.chunks(4).collect::<Vec<_>>()).unwrap();
        let reading = Reading::of(&board, Direction::Left, Some(&cells(after)));
        let ids = |set: Symptoms| set.iter().map(Symptom::id).collect::<Vec<_>>().join(" ");
        format!("{}; {}", ids(reading.telling), ids(reading.all.without(reading.telling)))
    }

    #[test]
    fn each_symptom_is_read_from_the_boards() {
        for (before, after, symptoms) in [
            ("2 2 4 .", "4 4 . .", "; "),
            ("2 2 4 .", "8 . . .", "merged-twice; "),
            ("2 2 2 .", "2 4 . .", "wrong-pair; "),
            ("2 2 2 2", "2 4 2 .", "wrong-pair; "),
            ("2 2 . .", "2 2 . .", "pair-unmerged; unchanged"),
            (". 2 2 .", "2 . 2 .", "pair-unmerged gap-left; "),
            (". . 2 4", "2 . 4 .", "gap-left; "),
            ("2 4 8 .", "8 4 2 .", "order-changed; "),
            ("2 4 2 .", "4 4 . .", "order-changed; "),
            ("2 4 . .", "6 . . .", "unequal-merged; not-a-tile"),
            ("8 8 . .", "22 . . .", "not-a-tile; value-gained"),
            ("2 2 . .", "None . . .", "not-a-tile; "),
            ("2 2 4 .", ". 4 . .", "value-lost; gap-left"),
            ("2 2 . .", "4 2 . .", "value-gained; "),
            ("4 . . .", "2 2 . .", "tile-split; "),
            (". 2 . ./. . . .", ". . . ./2 . . .", "left-its-line; "),
        ] {
            assert_eq!(read(before, after), symptoms, "{before} to {after}");
        }
    }

    #[test]
    fn a_pair_that_vanishes_is_told_from_a_tile_that_is_lost() {
        assert!(only_merges_vanish(&[2, 2, 4, 0], &[4, 0, 0, 0]));
        assert!(!only_merges_vanish(&[2, 2, 8, 0], &[4, 0, 0, 0]));
        assert!(!only_merges_vanish(&[2, 2, 0, 0], &[2, 0, 0, 0]));
    }
}
