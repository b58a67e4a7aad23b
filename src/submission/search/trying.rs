//! Finds the calls that move a lone tile. One pair then shows whether they merge. No more is ever asked.

use super::{
    explorer::{Explorer, TILE, Way},
    families::Family,
};
use crate::{
    Direction, Error,
    submission::contract::{
        self,
        found::{Argument, Callable, Form, Found, Outcome, Owner, Place},
    },
};
use serde_json::Value;
use std::collections::HashMap;

/// A turn or a mirror takes a tile the same way from one of these cells, but not from both.
const STARTS: [[usize; 2]; 2] = [[1, 2], [2, 1]];
/// A pair across and a pair down, which need no sliding.
const CORNER: [[usize; 2]; 3] = [[0, 0], [0, 1], [1, 0]];
/// What a pair makes, as an exponent and as a value.
const MERGED: [i64; 2] = [TILE as i64 + 1, 2 * TILE as i64];
pub(super) const USUAL_SIZE: usize = 4;
/// What a parameter that is neither board nor direction is given: a score so far, or the size.
const SPARE: [i64; 2] = [0, USUAL_SIZE as i64];

pub(super) struct Candidate {
    pub found: Found,
    pub is_named: bool,
    /// Where each call sends a lone tile.
    pub headings: Vec<Option<Direction>>,
    pub reaches_a_wall: bool,
    /// It merged the pair twice running, so no flag was left set.
    pub merges_again: bool,
    /// If it does not merge: the functions beside it that do.
    pub mergers: Vec<String>,
}

/// A function by its place in its owner's list, and what it is given.
type Call = (usize, Vec<Argument>);

#[derive(Clone)]
struct Motion {
    heading: Direction,
    reaches_the_wall: bool,
    outcome: Outcome,
    is_plain: bool,
}

/// Tries one owner's functions, with the board in one place.
pub(super) struct Trying<'a> {
    explorer: &'a mut Explorer,
    owner: &'a Owner,
    place: &'a Place,
    way: Way,
    motions: HashMap<Call, Option<Motion>>,
}

impl<'a> Trying<'a> {
    pub fn new(explorer: &'a mut Explorer, owner: &'a Owner, place: &'a Place, way: Way) -> Self {
        Trying { explorer, owner, place, way, motions: HashMap::new() }
    }

    pub fn candidates(&mut self, families: &[Family]) -> Result<Vec<Candidate>, Error> {
        let mut all = self.four_functions()?;
        for function in 0..self.owner.functions.len() {
            all.extend(self.one_function(function, families)?);
        }
        if all.is_empty() {
            all.extend(self.two_functions(families)?);
        }
        Ok(all)
    }

    /// The ways to fill its parameters with the board, if that is passed, these, and at most one more.
    fn layouts(&self, function: &Callable, direction: &[Argument]) -> Vec<Vec<Argument>> {
        let mut layouts = vec![direction.to_vec()];
        if self.place.is_passed() {
            layouts = vec![
                [&[Argument::Board], direction].concat(),
                [direction, &[Argument::Board]].concat(),
            ];
            layouts.dedup();
        }
        match function.types.len().checked_sub(layouts[0].len()) {
            Some(0) => layouts,
            Some(1) => {
                let with = |spare| {
                    layouts.iter().map(move |it| [&it[..], &[Argument::Number(spare)]].concat())
                };
                SPARE.into_iter().flat_map(with).collect()
            }
            _ => Vec::new(),
        }
    }

    fn four_functions(&mut self) -> Result<Vec<Candidate>, Error> {
        let functions = &self.owner.functions;
        let mut movers = Vec::new();
        for (number, function) in functions.iter().enumerate() {
            for arguments in self.layouts(function, &[]) {
                if let Some(motion) = self.motion(&(number, arguments.clone()))? {
                    movers.push(((number, arguments), motion));
                    break;
                }
            }
        }
        let mut all = Vec::new();
        for four in
            contract::named_alike(&Vec::from_iter(functions.iter().map(|it| it.name.as_str())))
        {
            if let Some(((_, arguments), _)) =
                movers.iter().find(|((number, _), _)| four.contains(number))
            {
                all.extend(
                    self.candidate(four.map(|number| (number, arguments.clone())).into(), true)?,
                );
            }
        }
        // Names that we cannot read. The four take the same arguments.
        movers.sort_by_key(|((_, arguments), _)| arguments.len());
        for four in movers.chunk_by(|(a, _), (b, _)| a.1 == b.1) {
            if all.is_empty() && four.len() == 4 {
                let calls = four.iter().map(|(call, _)| call.clone()).collect();
                all.extend(self.candidate(calls, false)?);
            }
        }
        Ok(all)
    }

    /// With the first family of arguments that makes it a move in all four directions, or else in three.
    fn one_function(
        &mut self,
        number: usize,
        families: &[Family],
    ) -> Result<Option<Candidate>, Error> {
        let function = &self.owner.functions[number];
        let mut best: Option<Candidate> = None;
        for family in families {
            let layouts =
                Vec::from_iter(family.members.iter().map(|it| self.layouts(function, it)));
            for layout in 0..layouts[0].len() {
                let calls = Vec::from_iter(layouts.iter().map(|it| (number, it[layout].clone())));
                let Some(candidate) = self.candidate(calls, family.is_named)? else { continue };
                if walls(&candidate.headings) == 4 {
                    return Ok(Some(candidate));
                }
                // A helper for two directions may take any other word for the second of them.
                if walls(&candidate.headings) == 3 {
                    best.get_or_insert(candidate);
                }
            }
        }
        Ok(best)
    }

    /// One for left and right, and one for up and down, each told which by name.
    fn two_functions(&mut self, families: &[Family]) -> Result<Option<Candidate>, Error> {
        for family in families.iter().filter(|it| it.is_named) {
            let across = self.pair_of_calls(&family.members[..2], &Direction::LISTED[..2])?;
            let down = self.pair_of_calls(&family.members[2..], &Direction::LISTED[2..])?;
            if let (Some(across), Some(down)) = (across, down) {
                return self.candidate([across, down].concat(), true);
            }
        }
        Ok(None)
    }

    /// Calls of one function that take a tile these two ways. Of several, one that merges comes first.
    fn pair_of_calls(
        &mut self,
        members: &[Vec<Argument>],
        headings: &[Direction],
    ) -> Result<Option<[Call; 2]>, Error> {
        let mut first = None;
        for (number, function) in self.owner.functions.iter().enumerate() {
            let [ones, others] = [0, 1].map(|at| self.layouts(function, &members[at]));
            for (one, other) in ones.into_iter().zip(others) {
                let calls = [(number, one), (number, other)];
                let Some(motion) = self.motion(&calls[0])? else { continue };
                let other = self.motion(&calls[1])?.map(|it| it.heading);
                if motion.heading != headings[0] || other != Some(headings[1]) {
                    continue;
                }
                if self.merged_tile(&calls[0], &motion)?.is_some() {
                    return Ok(Some(calls));
                }
                first.get_or_insert(calls);
            }
        }
        Ok(first)
    }

    /// Calls that are named are believed, even if some go wrong. Others must reach the four walls.
    fn candidate(
        &mut self,
        mut calls: Vec<Call>,
        is_named: bool,
    ) -> Result<Option<Candidate>, Error> {
        // Unfinished work may have one direction only. But one function that goes one way is a helper.
        let are_four_functions = calls[0].0 != calls[1].0;
        let walls_needed = match (is_named, are_four_functions) {
            (true, true) => 1,
            (true, false) => 2,
            (false, _) => 4,
        };
        let mut motions = Vec::new();
        for call in &calls {
            motions.push(self.motion(call)?);
            if motions.iter().filter(|it| it.is_none()).count() > 4 - walls_needed {
                return Ok(None);
            }
        }
        let mut headings =
            Vec::from_iter(motions.iter().map(|it| it.as_ref().map(|it| it.heading)));
        if walls(&headings) < walls_needed {
            return Ok(None);
        }
        if !is_named {
            if !motions.iter().flatten().all(|it| it.reaches_the_wall) {
                return Ok(None);
            }
            let heading_for =
                |way| headings.iter().position(|it| *it == Some(way)).map(|at| calls[at].clone());
            calls = Direction::LISTED.into_iter().filter_map(heading_for).collect();
            headings = Direction::LISTED.map(Some).into();
        }
        let reaches_a_wall = motions.iter().flatten().any(|it| it.reaches_the_wall);
        let Some(at) = headings.iter().position(Option::is_some) else { return Ok(None) };
        let Some(motion) = self.motion(&calls[at])? else { return Ok(None) };
        let merged = self.merged_tile(&calls[at], &motion)?;
        let has_exponents = merged == Some(MERGED[0]);
        let merges = merged.is_some();
        let merges_again = merges && self.merged_tile(&calls[at], &motion)? == merged;
        let mergers = if merges { Vec::new() } else { self.mergers(&calls[at].1)? };
        let found = Found {
            owner: Owner { functions: Vec::new(), ..self.owner.clone() },
            set_up: self.way.set_up.map(|at| self.owner.functions[at].name.clone()),
            place: self.place.clone(),
            indices: self.way.indices.clone(),
            has_exponents,
            merges,
            calls: calls
                .into_iter()
                .map(|(at, given)| (self.owner.functions[at].clone(), given))
                .collect(),
            is_plain: motion.is_plain && !has_exponents,
            outcome: motion.outcome,
        };
        Ok(Some(Candidate { found, is_named, headings, reaches_a_wall, merges_again, mergers }))
    }

    /// What a call that has this motion makes of a pair, if it merges them.
    fn merged_tile(&mut self, call: &Call, motion: &Motion) -> Result<Option<i64>, Error> {
        let is_across = matches!(motion.heading, Direction::Left | Direction::Right);
        let pair = if is_across { [[1, 1], [1, 2]] } else { [[1, 1], [2, 1]] };
        let reply = self.explorer.call(&self.way, call.0, &call.1, &pair)?;
        let board = self.boards_in(&reply).into_iter().find(|(it, _)| *it == motion.outcome);
        Ok(board.and_then(|(_, cells)| MERGED.into_iter().find(|tile| cells.contains(tile))))
    }

    /// The functions that merge a pair, with these arguments or with the board alone.
    fn mergers(&mut self, arguments: &[Argument]) -> Result<Vec<String>, Error> {
        let direction =
            Vec::from_iter(arguments.iter().filter(|it| **it != Argument::Board).cloned());
        let is_merged = |cell: &i64| MERGED.contains(cell);
        let mut names = Vec::new();
        for (number, function) in self.owner.functions.iter().enumerate() {
            for given in [self.layouts(function, &direction), self.layouts(function, &[])].concat()
            {
                let reply = self.explorer.call(&self.way, number, &given, &CORNER)?;
                if self.boards_in(&reply).iter().any(|(_, cells)| cells.iter().any(is_merged)) {
                    names.push(function.name.clone());
                }
            }
        }
        Ok(names)
    }

    fn motion(&mut self, call: &Call) -> Result<Option<Motion>, Error> {
        if !self.motions.contains_key(call) {
            let motion = self.observe(call)?;
            self.motions.insert(call.clone(), motion);
        }
        Ok(self.motions[call].clone())
    }

    /// `None` unless it takes the tile the same way from both starts.
    fn observe(&mut self, (function, arguments): &Call) -> Result<Option<Motion>, Error> {
        let mut motion: Option<Motion> = None;
        for start in STARTS {
            let reply = self.explorer.call(&self.way, *function, arguments, &[start])?;
            let mut moved = self
                .boards_in(&reply)
                .into_iter()
                .filter_map(|(outcome, cells)| Some((outcome, travel(start, &cells)?)));
            let Some((outcome, (heading, reaches_the_wall))) = moved.next() else {
                return Ok(None);
            };
            if motion.as_ref().is_some_and(|first| first.heading != heading) {
                return Ok(None);
            }
            let reaches_the_wall =
                reaches_the_wall && motion.is_none_or(|first| first.reaches_the_wall);
            let is_as_the_contracts = *self.place == Place::default();
            let is_plain = is_as_the_contracts
                && contract::has_a_board(&reply[0]) == Some(outcome != Outcome::InPlace);
            motion = Some(Motion { heading, reaches_the_wall, outcome, is_plain });
        }
        Ok(motion)
    }

    /// The cells of whatever in a reply is a board, the result first.
    fn boards_in(&self, reply: &Value) -> Vec<(Outcome, Vec<i64>)> {
        let result = &reply[0];
        let mut values = vec![(Outcome::Result, result)];
        let items = result.as_array().into_iter().flatten().take(4).enumerate();
        values.extend(items.map(|(at, it)| (Outcome::PartOfResult(at.to_string()), it)));
        let fields = result.as_object().into_iter().flatten();
        values.extend(fields.map(|(key, it)| (Outcome::PartOfResult(format!("{key:?}")), it)));
        values.push((Outcome::InPlace, &reply[1]));
        values.into_iter().filter_map(|(outcome, it)| Some((outcome, self.cells(it)?))).collect()
    }

    fn cells(&self, board: &Value) -> Option<Vec<i64>> {
        let rows = match self.place.form {
            Form::Flat => std::slice::from_ref(board),
            _ => board.as_array()?,
        };
        let mut cells = Vec::new();
        for row in rows {
            cells.extend(row.as_array()?.iter().map(|cell| cell.as_f64().unwrap_or(0.0) as i64));
        }
        (cells.len() == self.way.size.pow(2)).then_some(cells)
    }
}

/// How many different ways these go.
fn walls(headings: &[Option<Direction>]) -> usize {
    Direction::ALL.into_iter().filter(|&way| headings.contains(&Some(way))).count()
}

/// Which way the lone tile went, and whether to the wall.
fn travel([row, column]: [usize; 2], cells: &[i64]) -> Option<(Direction, bool)> {
    let size = cells.len().isqrt();
    let [at] = Vec::from_iter((0..cells.len()).filter(|&at| cells[at] == TILE as i64))[..] else {
        return None;
    };
    let (to_row, to_column) = (at / size, at % size);
    match (to_row == row, to_column == column) {
        (true, false) if to_column < column => Some((Direction::Left, to_column == 0)),
        (true, false) => Some((Direction::Right, to_column == size - 1)),
        (false, true) if to_row < row => Some((Direction::Up, to_row == 0)),
        (false, true) => Some((Direction::Down, to_row == size - 1)),
        _ => None,
    }
}
