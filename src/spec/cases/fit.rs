//! Adapts cases to the sizes and tiles that an engine takes.
//!
//! The standard run does not use this: it asks each case as written, or not at all.

use super::{Case, Claim};
use crate::{
    engine::{Board, Direction, Line, Tile},
    spec::{Domain, Rule, Script},
};
use std::path::Path;

impl Case {
    /// The same case with its tiles doubled and its board widened, as far as `domain` needs, and a
    /// name that says so. One that cannot be brought within `domain` comes back as it is.
    pub(crate) fn fitted(&self, domain: &Domain) -> Case {
        if let Some(script) = self.script()
            && let Some(&size) = domain.sizes.first().filter(|&&size| size > self.board.size())
        {
            let start = widened(&self.board, Direction::Left, size);
            let claim = Claim::Game(Script { start: start.clone(), turns: script.turns.clone() });
            return Case {
                name: format!("{} (on {size} by {size})", self.name),
                board: start,
                claim,
                ..self.clone()
            };
        }
        let Claim::Move { direction, rule, score, .. } = self.claim else { return self.clone() };
        let mut board = self.board.clone();
        let mut changes = Vec::new();
        if let Some(&size) = domain.sizes.iter().find(|&&size| size >= board.size())
            && size != board.size()
        {
            board = widened(&board, direction, size);
            changes.push(format!("on {size} by {size}"));
        }
        if board.tiles().any(|tile| tile < domain.smallest) {
            board = board.map_tiles(Tile::doubled);
            changes.push("with tiles doubled".into());
        }
        if changes.is_empty() || !domain.admits(&board, Some(direction)) {
            return self.clone();
        }
        let result = board.shift(direction);
        let score = score.and(Some(result.score));
        Case {
            name: format!("{} ({})", self.name, changes.join(", ")),
            board,
            claim: Claim::Move { direction, after: result.board, rule, score },
            ..self.clone()
        }
    }

    /// The built-in cases, fitted. Where that leaves a rule with no case in some direction, though
    /// the board is large enough for it, the rule's shortest line is added. So is the largest merge.
    pub(crate) fn builtin_for(domain: &Domain) -> Vec<Case> {
        let mut cases: Vec<_> = Case::builtin().iter().map(|case| case.fitted(domain)).collect();
        for rule in Rule::ALL {
            for direction in Direction::LISTED {
                let covers = |case: &Case| {
                    case.rule() == Some(rule)
                        && case.direction() == Some(direction)
                        && domain.admits(&case.board, Some(direction))
                };
                if !cases.iter().any(covers) {
                    cases.extend(shortest_line(rule, direction, domain));
                }
            }
        }
        cases.push(largest_pair(domain));
        cases
    }
}

/// Adds blanks on the far side from the wall, so that each line moves as before.
fn widened(board: &Board, direction: Direction, size: usize) -> Board {
    let mut wider = Board::blank(size);
    for (number, line) in board.lines(direction).enumerate() {
        wider.set_line(direction, number, &line);
    }
    wider
}

fn shortest_line(rule: Rule, direction: Direction, domain: &Domain) -> Option<Case> {
    let &size = domain.sizes.iter().find(|&&size| size >= rule.example().len())?;
    let cell = |&digit: &usize| Some(domain.tile(digit.checked_sub(1)?));
    let mut board = Board::blank(size);
    board.set_line(direction, 0, &rule.example().iter().map(cell).collect::<Line>());
    let after = board.shift(direction).board;
    let claim = Claim::Move { direction, after, rule: Some(rule), score: None };
    let name = format!("the shortest such line, going {direction}");
    Some(Case::new(&name, board, claim, domain.profile))
}

fn largest_pair(domain: &Domain) -> Case {
    let half = Tile::from_exponent(domain.largest_made().exponent() - 1);
    let mut board = Board::blank(domain.sizes[0]);
    board.set_line(Direction::Left, 0, &[Some(half); 2]);
    let after = board.shift(Direction::Left).board;
    let claim =
        Claim::Move { direction: Direction::Left, after, rule: Some(Rule::Pair), score: None };
    let case = Case::new("a pair makes the largest tile", board, claim, domain.profile);
    Case { file: Path::new("doubling.yaml").into(), ..case }
}
