//! The library as its users see it, by topic.

mod authors;
mod cases;
mod diagnosis;
mod digest;
mod engine;
mod every_line;
mod explanations;
mod fails_closed;
mod game;
mod invariants;
mod layers;
mod marks;
mod properties;
mod real_games;
mod required;
mod standard_run;
mod students;
mod whole_games;
mod wording;

use serde_json::Value;
use tilecheck::{Board, Direction, Report, Settings, Tile};

type Grid = Vec<Vec<u64>>;

/// The profiles without every line, for tests that grade many engines.
fn quick_exam() -> Settings {
    Settings::exam().quick()
}

fn quick_classic() -> Settings {
    Settings::classic().quick()
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn right(grid: &mut Grid, direction: Direction) {
    *grid = Board::from_values(grid).unwrap().shift(direction).board.to_values();
}

/// Keeps the grid's rows, since a game is loaded a hundred thousand times in each run.
fn load(grid: &mut Grid, board: &Board) {
    grid.resize(board.size(), Vec::new());
    for (row, cells) in grid.iter_mut().zip(board.rows()) {
        row.clear();
        row.extend(cells.iter().map(|cell| cell.map_or(0, Tile::value)));
    }
}

/// Their places, counted row by row.
fn blanks(grid: &Grid) -> Vec<usize> {
    let mut places = Vec::with_capacity(grid.len() * grid.len());
    for (r, row) in grid.iter().enumerate() {
        for (c, &cell) in row.iter().enumerate() {
            if cell == 0 {
                places.push(r * grid.len() + c);
            }
        }
    }
    places
}

fn tiles(grid: &Grid) -> usize {
    grid.iter().flatten().filter(|&&cell| cell != 0).count()
}

fn grade(engine: impl FnMut(&mut Grid, Direction), settings: &Settings) -> Report {
    tilecheck::grade(tilecheck::from_numbers(engine), settings).unwrap()
}

fn rubric(text: &str) -> tilecheck::Rubric {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    tilecheck::Rubric::load(&file).unwrap()
}

fn json(report: &Report) -> Value {
    serde_json::from_str(&report.to_json()).unwrap()
}

fn findings(report: &Report) -> Vec<Value> {
    json(report)["findings"].as_array().unwrap().clone()
}

/// The size of a finding's board, and how many tiles it holds.
fn witness(finding: &Value) -> (usize, usize) {
    let rows = finding["before"].as_array().unwrap();
    let cells = rows.iter().flat_map(|row| row.as_array().unwrap());
    (rows.len(), cells.filter(|cell| **cell != "" && **cell != 0).count())
}
