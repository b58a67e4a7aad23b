//! A quick look at whether a candidate is right, for sifting many that are nearly all wrong.

use super::{
    cases, examiner::Examiner, game::Probe, one_move::SpotCheck, settings::Settings, terms::Terms,
};
use crate::{
    Error,
    candidate::{Examinee, Offer},
    engine::{Board, Direction},
    generate::Plan,
    spec::{Case, Section},
};
use std::rc::Rc;

/// Of each section, size and direction.
const BOARDS_IN_A_LANE: usize = 80;

/// A part of the screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    Moves(Direction, usize),
    /// End states, and whole games.
    Game,
}

impl Topic {
    pub fn size(self) -> Option<usize> {
        match self {
            Topic::Moves(_, size) => Some(size),
            Topic::Game => None,
        }
    }
}

/// How much must be right.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Demand {
    Sliding,
    Moves,
    Game,
}

pub(crate) struct Screen {
    terms: Rc<Terms>,
    demand: Demand,
    topics: Vec<(Topic, Vec<Case>)>,
    pub asked: usize,
}

impl Screen {
    /// `witnesses` are asked first.
    pub fn new(
        settings: &Settings,
        offer: Offer,
        demand: Demand,
        witnesses: &[Case],
    ) -> Result<Screen, Error> {
        let terms = Rc::new(Terms::agree(settings, settings.validate()?, offer)?);
        let mut all = [witnesses, Case::builtin()].concat();
        let plan = Plan::new(&terms.domain, settings.seed, settings.depth, &[]);
        for lane in plan.lanes() {
            let items = plan.basic_items(lane);
            let stride = items.len().div_ceil(BOARDS_IN_A_LANE).max(1);
            for item in items.into_iter().step_by(stride) {
                all.push(Case::of_move("", item.board, lane.direction, settings.profile));
            }
        }
        let mut topics: Vec<(Topic, Vec<Case>)> = Vec::new();
        for case in all.into_iter().filter(|case| cases::objection(case, &terms).is_none()) {
            let topic = match case.direction() {
                Some(way) if demand != Demand::Sliding => Topic::Moves(way, case.board.size()),
                Some(way) if Section::of_board(&case.board, way) == Section::Slide => {
                    Topic::Moves(way, case.board.size())
                }
                None if demand == Demand::Game => Topic::Game,
                _ => continue,
            };
            match topics.iter_mut().find(|(known, _)| *known == topic) {
                Some((_, cases)) => cases.push(case),
                None => topics.push((topic, vec![case])),
            }
        }
        Ok(Screen { terms, demand, topics, asked: 0 })
    }

    pub fn topics(&self) -> Vec<Topic> {
        self.topics.iter().map(|(topic, _)| *topic).collect()
    }

    /// It stops at the first wrong answer, and asks that question first from then on.
    pub fn passes(&mut self, candidate: &mut dyn Examinee, topic: Topic) -> Result<bool, Error> {
        for (_, cases) in self.topics.iter_mut().filter(|(known, _)| *known == topic) {
            for (number, case) in cases.iter().enumerate() {
                self.asked += 1;
                let mut examiner = Examiner::new(candidate, &self.terms);
                let is_right = match case.direction() {
                    Some(way) if self.demand == Demand::Game => {
                        Probe::Move(way).ask(&mut examiner, &case.board)?.is_right(&self.terms)
                    }
                    Some(way) => examiner.observe(case.board.clone(), way)?.right,
                    None => SpotCheck::agreed(candidate, &self.terms).judge(case)?.is_none(),
                };
                if !is_right {
                    cases[..=number].rotate_right(1);
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether a lone tile crosses each side of a board of this size. In code for one size, it does not.
    pub fn takes_size(&self, candidate: &mut dyn Examinee, size: usize) -> Result<bool, Error> {
        let mut line = vec![None; size];
        line[size - 1] = Some(self.terms.domain.tile(3));
        for direction in Direction::ALL {
            for number in [0, size - 1] {
                let mut board = Board::blank(size);
                board.set_line(direction, number, &line);
                if !Examiner::new(candidate, &self.terms).observe(board, direction)?.right {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
