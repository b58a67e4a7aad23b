// The one place that connects your engine to the tests and the fuzz targets.

use std::path::Path;
use tilecheck::{Board, Candidate, Direction, Playable, Settings};

/// For a move without a game there are `from_grid`, `from_exponents`, `from_bitboard` and
/// `from_exam!`. For a game that cannot be given a board there is `from_play`.
pub fn candidate() -> impl Candidate {
    tilecheck::from_game(MyGame::default())
}

/// A failure is saved among your cases, so that the next `cargo test` runs it by name.
pub fn settings() -> Settings {
    let project = env!("CARGO_MANIFEST_DIR").trim_end_matches("fuzz");
    Settings::classic().save_failures(Path::new(project).join("tests/cases"))
}

/// Replace this with your own game. Row 0 is the top, and 0 is a blank.
#[derive(Default)]
struct MyGame {
    grid: [[u64; 4]; 4],
    score: i64,
    random: u64,
}

impl MyGame {
    fn random_below(&mut self, limit: usize) -> usize {
        self.random = self.random.wrapping_mul(0x5851_f42d_4c95_7f2d);
        self.random = self.random.wrapping_add(1);
        (self.random >> 33) as usize % limit
    }
}

/// Gives the score.
fn my_move(grid: &mut [[u64; 4]; 4], direction: Direction) -> u64 {
    let mut score = 0;
    for line in 0..4 {
        let places = [0, 1, 2, 3].map(|step| match direction {
            Direction::Left => (line, step),
            Direction::Right => (line, 3 - step),
            Direction::Up => (step, line),
            Direction::Down => (3 - step, line),
        });
        let cells = places.map(|(r, c)| grid[r][c]);
        let mut tiles = cells.into_iter().filter(|&cell| cell != 0).peekable();
        for (r, c) in places {
            grid[r][c] = tiles.next().unwrap_or(0);
            if tiles.next_if_eq(&grid[r][c]).is_some() {
                grid[r][c] *= 2;
                score += grid[r][c];
            }
        }
    }
    score
}

/// Only the first three methods are needed. Each of the others is checked if it is there.
impl Playable for MyGame {
    fn load(&mut self, board: &Board) {
        for (row, cells) in self.grid.iter_mut().zip(board.to_values()) {
            row.copy_from_slice(&cells);
        }
    }

    fn rows(&self) -> Vec<Vec<u64>> {
        self.grid.map(Vec::from).into()
    }

    fn shift(&mut self, direction: Direction) -> Option<bool> {
        let before = self.grid;
        self.score += my_move(&mut self.grid, direction) as i64;
        Some(self.grid != before)
    }

    fn place_random(&mut self) -> Option<()> {
        let cells = self.grid.as_flattened();
        let blanks: Vec<usize> = (0..16).filter(|&at| cells[at] == 0).collect();
        let at = blanks[self.random_below(blanks.len())];
        self.grid[at / 4][at % 4] = if self.random_below(10) == 0 { 4 } else { 2 };
        Some(())
    }

    fn score(&self) -> Option<i64> {
        Some(self.score)
    }

    fn is_full(&mut self) -> Option<bool> {
        Some(!self.grid.as_flattened().contains(&0))
    }

    fn has_moves_left(&mut self) -> Option<bool> {
        let merges = |direction| my_move(&mut self.grid.clone(), direction) > 0;
        let has_a_pair = merges(Direction::Left) || merges(Direction::Up);
        Some(has_a_pair || !self.is_full()?)
    }

    fn won(&mut self) -> Option<bool> {
        Some(self.grid.as_flattened().iter().any(|&tile| tile >= 2048))
    }

    fn reset(&mut self) -> Option<()> {
        self.grid = Default::default();
        self.score = 0;
        self.place_random()?;
        self.place_random()
    }

    fn sizes(&self) -> Option<Vec<usize>> {
        Some(vec![4])
    }
}
