//! Finds the calls that move a lone tile. One pair then shows whether they merge. No more is ever asked.

use super::{
    explorer::{Explorer, Survey, TILE, Way},
    families::{self, Family},
};
use crate::{
    Direction, Error,
    submission::contract::{
        self,
        found::{Argument, Callable, Form, Found, Outcome, Owner, Place},
    },
};
use serde_json::Value;

/// A turn or a mirror takes a tile the same way from one of these cells, but not from both.
const STARTS: [[usize; 2]; 2] = [[1, 2], [2, 1]];
/// A pair across and a pair down, which need no sliding.
const CORNER: [[usize; 2]; 3] = [[0, 0], [0, 1], [1, 0]];
const USUAL_SIZE: usize = 4;
/// What a parameter that is neither board nor direction is given: a score so far, or the size.
const SPARE: [i64; 2] = [0, USUAL_SIZE as i64];

pub(super) struct Candidate {
    pub found: Found,
    pub is_named: bool,
    /// Where each call sends a lone tile.
    pub headings: Vec<Option<Direction>>,
    pub reaches_a_wall: bool,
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

struct Trying<'a> {
    explorer: &'a mut Explorer,
    owner: &'a Owner,
    place: Option<&'a Place>,
    way: Way,
}

pub(super) fn candidates(
    explorer: &mut Explorer,
    survey: &Survey,
) -> Result<Vec<Candidate>, Error> {
    let families = families::of_arguments(&survey.constants);
    let mut all = Vec::new();
    let mut made: Vec<&str> = Vec::new();
    for (number, owner) in survey.owners.iter().enumerate() {
        // A class is listed once for each way in which it might be made.
        if owner.functions.is_empty() || (owner.is_made && made.contains(&owner.name.as_str())) {
            continue;
        }
        let Some(places) = explorer.places(number)? else { continue };
        made.extend(owner.is_made.then_some(owner.name.as_str()));
        let mut ways = Vec::from_iter(survey.forms.iter().map(|&form| (None, form, USUAL_SIZE)));
        for (at, place) in places.iter().enumerate().filter(|(_, it)| matches!(it.size, 0 | 4..=8))
        {
            ways.push((Some(at), place.form, place.size.max(USUAL_SIZE)));
        }
        for (place, form, size) in ways {
            let way = Way { owner: number, place, form, size };
            let mut trying = Trying { explorer, owner, place: place.map(|at| &places[at]), way };
            all.extend(trying.four_functions()?);
            for function in 0..owner.functions.len() {
                all.extend(trying.one_function(function, &families)?);
            }
        }
    }
    Ok(all)
}

impl Trying<'_> {
    /// The ways to fill its parameters with the board, if that is passed, these, and at most one more.
    fn layouts(&self, function: &Callable, direction: &[Argument]) -> Vec<Vec<Argument>> {
        let mut layouts = vec![direction.to_vec()];
        if self.place.is_none() {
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
        // Names that we cannot read. One that takes a number is tried for its directions instead.
        movers.retain(|((_, arguments), _)| arguments.iter().all(|it| *it == Argument::Board));
        if all.is_empty() && movers.len() == 4 {
            all.extend(self.candidate(movers.into_iter().map(|(call, _)| call).collect(), false)?);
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
        let Some(at) = headings.iter().position(Option::is_some) else { return Ok(None) };
        let reaches_a_wall = motions.iter().flatten().any(|it| it.reaches_the_wall);
        let Some(Motion { outcome, is_plain, .. }) = motions.into_iter().flatten().next() else {
            return Ok(None);
        };
        let is_across = matches!(headings[at], Some(Direction::Left | Direction::Right));
        let pair = if is_across { [[1, 1], [1, 2]] } else { [[1, 1], [2, 1]] };
        let reply = self.explorer.call(self.way, calls[at].0, &calls[at].1, &pair)?;
        let boards = self.boards_in(&reply);
        let makes =
            |tile| boards.iter().any(|(found, cells)| *found == outcome && cells.contains(&tile));
        let has_exponents = makes(TILE as i64 + 1);
        let merges = has_exponents || makes(2 * TILE as i64);
        let mergers = if merges { Vec::new() } else { self.mergers(&calls[at].1)? };
        let found = Found {
            owner: Owner { functions: Vec::new(), ..self.owner.clone() },
            place: self.place.cloned(),
            form: self.way.form,
            has_exponents,
            merges,
            calls: calls
                .into_iter()
                .map(|(at, given)| (self.owner.functions[at].clone(), given))
                .collect(),
            is_plain: is_plain && !has_exponents,
            outcome: outcome.clone(),
        };
        Ok(Some(Candidate { found, is_named, headings, reaches_a_wall, mergers }))
    }

    /// The functions that merge a pair, with these arguments or with the board alone.
    fn mergers(&mut self, arguments: &[Argument]) -> Result<Vec<String>, Error> {
        let direction =
            Vec::from_iter(arguments.iter().filter(|it| **it != Argument::Board).cloned());
        let is_merged = |cell: &i64| [2 * TILE as i64, TILE as i64 + 1].contains(cell);
        let mut names = Vec::new();
        for (number, function) in self.owner.functions.iter().enumerate() {
            for given in [self.layouts(function, &direction), self.layouts(function, &[])].concat()
            {
                let reply = self.explorer.call(self.way, number, &given, &CORNER)?;
                if self.boards_in(&reply).iter().any(|(_, cells)| cells.iter().any(is_merged)) {
                    names.push(function.name.clone());
                }
            }
        }
        Ok(names)
    }

    /// `None` unless it takes the tile the same way from both starts.
    fn motion(&mut self, (function, arguments): &Call) -> Result<Option<Motion>, Error> {
        let mut motion: Option<Motion> = None;
        for start in STARTS {
            let reply = self.explorer.call(self.way, *function, arguments, &[start])?;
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
            let is_passed = self.place.is_none() && self.way.form == Form::Rows;
            let is_plain =
                is_passed && contract::has_a_board(&reply[0]) == Some(outcome != Outcome::InPlace);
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
        let rows = match self.way.form {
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
