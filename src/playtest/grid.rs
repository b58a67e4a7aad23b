//! Finds the board among the words on a screen, and reads it. A cell is a place where a number comes and goes.

use super::driver::{Sight, Word};

const LARGEST_SIZE: usize = 8;
/// As shares of the distance between two cells: how unevenly they may be spaced, and how far from
/// its cell a number may stand.
const UNEVENNESS: f64 = 0.25;
const REACH: f64 = 0.42;
/// Parts of what a score is called, and of what the best so far is. A right score needs no name.
const SCORE: [&str; 7] = ["score", "points", "puntu", "pontu", "punkte", "очки", "分"];
const BEST: [&str; 6] = ["best", "high", "max", "top", "record", "最"];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grid {
    /// Which of a sight's views it stays put in.
    view: usize,
    /// The middles of the columns, and of the rows.
    lines: [Vec<f64>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reading {
    /// Row by row, with 0 for a blank.
    pub rows: Vec<Vec<u64>>,
    /// The number by the word "score", and then each number outside the board.
    pub others: Vec<Option<u64>>,
}

impl Reading {
    pub fn sum(&self) -> u64 {
        self.rows.iter().flatten().fold(0, |sum, &value| sum.saturating_add(value))
    }

    /// A move keeps the sum of the tiles, and the new tile adds 2 or 4.
    pub fn could_follow(&self, earlier: &Reading) -> bool {
        matches!(self.sum().checked_sub(earlier.sum()), Some(0 | 2 | 4))
    }
}

impl Grid {
    /// The one under which these sights, of one game in order, make the most sense.
    pub fn find(sights: &[Sight]) -> Option<Grid> {
        let views = sights.iter().map(|sight| sight.views.len()).max()?;
        let grids = (0..views).rev().filter_map(|view| Grid::in_view(sights, view));
        grids.max_by_key(|grid| grid.sense_in(sights))
    }

    /// How many times the board changes as a move could change it.
    pub fn sense_in(&self, sights: &[Sight]) -> usize {
        let readings = Vec::from_iter(sights.iter().map(|sight| self.read(sight)));
        let is_a_move = |pair: &&[Option<Reading>]| match pair {
            [Some(then), Some(now)] => now.rows != then.rows && now.could_follow(then),
            _ => false,
        };
        readings.windows(2).filter(is_a_move).count()
    }

    fn in_view(sights: &[Sight], view: usize) -> Option<Grid> {
        let cells = places_that_empty(sights.iter().filter_map(|sight| sight.views.get(view)));
        let middles = [0, 1].map(|axis| lines_through(&cells, axis));
        let mut best = None;
        for size in 2..=LARGEST_SIZE {
            for columns in evenly_spaced(&middles[0], size) {
                for rows in evenly_spaced(&middles[1], size) {
                    let grid = Grid { view, lines: [columns.clone(), rows] };
                    let mut used =
                        Vec::from_iter(cells.iter().filter_map(|cell| grid.cell_of(cell)));
                    used.sort_unstable();
                    used.dedup();
                    // A score or a message beside the board makes a line with hardly a cell in it.
                    let is_filled = |axis: usize, line| {
                        2 * used.iter().filter(|it| it[axis] == line).count() >= size
                    };
                    let is_whole = (0..size).all(|line| is_filled(0, line) && is_filled(1, line));
                    // Of two boards, the lower was printed last.
                    if is_whole && best.as_ref().is_none_or(|(most, _)| used.len() + size >= *most)
                    {
                        best = Some((used.len() + size, grid));
                    }
                }
            }
        }
        best.map(|(_, grid)| grid)
    }

    pub fn size(&self) -> usize {
        self.lines[0].len()
    }

    /// In columns and rows, from the middle of the first cell.
    fn position_of(&self, word: &Word) -> [f64; 2] {
        [0, 1].map(|axis| {
            let (line, steps) = (&self.lines[axis], self.size() - 1);
            (word.middle()[axis] - line[0]) / (line[steps] - line[0]) * steps as f64
        })
    }

    fn cell_of(&self, word: &Word) -> Option<[usize; 2]> {
        let is_near = |at: f64| {
            (at - at.round()).abs() <= REACH && (0.0..self.size() as f64).contains(&at.round())
        };
        let position = self.position_of(word);
        position.into_iter().all(is_near).then(|| position.map(|at| at.round() as usize))
    }

    /// `None` if a number stands between two cells, or two in one, or there is no tile at all.
    pub fn read(&self, sight: &Sight) -> Option<Reading> {
        let words = sight.views.get(self.view)?;
        let mut rows = vec![vec![0; self.size()]; self.size()];
        let mut outside = Vec::new();
        for word in words {
            let Some(number) = word.number() else { continue };
            let is_inside = |at: f64| (0.0..=(self.size() - 1) as f64).contains(&at);
            match self.cell_of(word) {
                Some(_) if number == 0 => {}
                Some([column, row]) if rows[row][column] == 0 => rows[row][column] = number,
                None if !self.position_of(word).into_iter().all(is_inside) => outside.push(word),
                _ => return None,
            }
        }
        let mut others = vec![labelled_score(words, &outside)];
        others.extend(outside.iter().map(|word| word.number()));
        Some(Reading { rows, others }).filter(|reading| reading.sum() > 0)
    }
}

fn labelled_score(words: &[Word], numbers: &[&Word]) -> Option<u64> {
    let says =
        |word: &Word, any: &[&str]| any.iter().any(|it| word.text.to_lowercase().contains(it));
    let is_of_a_record =
        |at: usize| words[at.saturating_sub(1)..=at].iter().any(|it| says(it, &BEST));
    let label = (0..words.len()).find(|&at| says(&words[at], &SCORE) && !is_of_a_record(at));
    let label = &words[label?];
    let distance = |word: &Word| {
        let across = (word.left - label.right).max(label.left - word.right).max(0.0);
        across + (word.middle()[1] - label.middle()[1]).abs()
    };
    let later = numbers.iter().filter(|it| it.right > label.left && it.bottom > label.top);
    later.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.number()
}

/// Each place that shows a tile, and later shows none. A title and a score never do that.
fn places_that_empty<'a>(screens: impl Iterator<Item = &'a Vec<Word>>) -> Vec<&'a Word> {
    let overlap = |a: &Word, b: &Word| a.left < b.right && b.left < a.right && a.is_level_with(b);
    let mut places: Vec<(&Word, bool)> = Vec::new();
    for words in screens {
        let numbers =
            Vec::from_iter(words.iter().filter(|word| word.number().is_some_and(|it| it > 0)));
        for (place, has_emptied) in &mut places {
            *has_emptied |= !numbers.is_empty() && !numbers.iter().any(|word| overlap(place, word));
        }
        for word in numbers {
            let is_tile = word.number().is_some_and(|it| it > 1 && it.is_power_of_two());
            if is_tile && !places.iter().any(|(place, _)| overlap(place, word)) {
                places.push((word, false));
            }
        }
    }
    places.into_iter().filter(|(_, has_emptied)| *has_emptied).map(|(place, _)| place).collect()
}

/// The middles of the columns or the rows that have at least two of these places, in order.
fn lines_through(places: &[&Word], axis: usize) -> Vec<f64> {
    let mut places = places.to_vec();
    places.sort_by(|a, b| a.middle()[axis].total_cmp(&b.middle()[axis]));
    let extent = |word: &Word| [word.right - word.left, word.bottom - word.top][axis];
    let lines = places
        .chunk_by(|a, b| b.middle()[axis] - a.middle()[axis] < 0.6 * extent(a).max(extent(b)));
    lines
        .filter(|line| line.len() > 1)
        .map(|line| line[line.len() / 2].middle()[axis])
        .take(4 * LARGEST_SIZE)
        .collect()
}

fn evenly_spaced(middles: &[f64], count: usize) -> Vec<Vec<f64>> {
    let mut found = Vec::new();
    for (at, &first) in middles.iter().enumerate() {
        // One stray line may lie between two of the board's.
        for &second in middles.iter().skip(at + 1).take(2) {
            let (mut run, step) = (vec![first, second], second - first);
            while run.len() < count
                && let Some(&next) = middles
                    .iter()
                    .find(|&&it| (it - run[run.len() - 1] - step).abs() <= UNEVENNESS * step)
            {
                run.push(next);
            }
            found.extend(Some(run).filter(|run| run.len() == count));
        }
    }
    found
}
