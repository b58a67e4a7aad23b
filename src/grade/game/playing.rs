//! Plays a script one step at a time, so that each move can be chosen by looking at the board.

use super::{
    checks::{GameChecks, Witness},
    drills::Repertoire,
    referee::{STARTING_TILES, Transition, valid_board},
    violation::Inspection,
};
use crate::{
    Error,
    candidate::{Failure, Question, RawBoard, Reply, Step},
    engine::Board,
    generate::strategy,
    grade::{examiner::Examiner, terms::Terms},
    report::Finding,
    spec::{Case, Claim, Script, Turn},
};

pub(super) struct Playing<'a> {
    script: &'a Script,
    allowed: &'a Repertoire,
    /// The place of the turn under way, and how many of its steps have been taken.
    turn: usize,
    taken: usize,
    /// How many new tiles are due.
    owed: usize,
    /// The last step, and the states on either side of it.
    step: Step,
    then: Reply,
    pub now: Reply,
    /// How many moves have been asked.
    pub moves: u64,
    /// Why it ended early, if the candidate broke down.
    pub failure: Option<Failure>,
}

impl<'a> Playing<'a> {
    /// A game that cannot be loaded has a script that starts with a reset.
    pub fn begin(
        examiner: &mut Examiner<'_>,
        script: &'a Script,
        allowed: &'a Repertoire,
    ) -> Result<Self, Error> {
        let mut playing = Playing {
            script,
            allowed,
            turn: 0,
            taken: 0,
            owed: 0,
            step: Step::Reset,
            then: Reply::default(),
            now: Reply::board(script.start.clone()),
            moves: 0,
            failure: None,
        };
        if !examiner.terms.offer.cannot_load {
            match examiner.ask(Question::Play(&script.start, &[]))? {
                Ok(mut reply) => playing.now = reply.states.swap_remove(0),
                Err(failure) => playing.failure = Some(failure),
            }
        }
        Ok(playing)
    }

    /// Takes the next step, and says whether there was one.
    pub fn advance(&mut self, examiner: &mut Examiner<'_>) -> Result<bool, Error> {
        let terms = examiner.terms;
        let Some(board) = valid_board(&self.now).cloned() else { return Ok(false) };
        if self.failure.is_some() || board.size() != self.script.start.size() {
            return Ok(false);
        }
        let Some(step) = self.next_step(&board, terms) else { return Ok(false) };
        self.step = step;
        self.moves += u64::from(matches!(step, Step::Shift(_)));
        self.then = std::mem::take(&mut self.now);
        let answer = if terms.offer.resume {
            examiner.ask(Question::Resume(&board, step))?
        } else if terms.domain.admits(&board, None) {
            // It keeps no game between questions, so the board is loaded for each step.
            examiner.ask(Question::Play(&board, &[step]))?.map(|reply| {
                let mut states = reply.states.into_iter();
                self.then = states.next().unwrap_or_default();
                states.next().unwrap_or_default()
            })
        } else {
            return Ok(false);
        };
        match answer {
            Ok(state) => self.now = state,
            Err(failure) => self.failure = Some(failure),
        }
        self.owed = match (step, valid_board(&self.now)) {
            (Step::Spawn, _) => self.owed - 1,
            (Step::Shift(_), Some(after)) => usize::from(self.allowed.spawns && *after != board),
            (Step::Reset, Some(after)) if terms.offer.spawn && after.sum() == 0 => STARTING_TILES,
            _ => 0,
        };
        Ok(self.now.board.is_some())
    }

    /// Moves that the candidate need not take are left out.
    fn next_step(&mut self, board: &Board, terms: &Terms) -> Option<Step> {
        let domain = &terms.domain;
        if self.owed > 0
            && !board.is_full()
            && !(domain.ends_at_win && domain.goal.is_reached(board))
        {
            return Some(Step::Spawn);
        }
        let may_go =
            |way| self.allowed.directions.contains(&way) && domain.admits(board, Some(way));
        loop {
            let turn = *self.script.turns.get(self.turn)?;
            let step = match turn {
                _ if self.taken == turn.length() => None,
                Turn::Shift(direction) => may_go(direction).then_some(Step::Shift(direction)),
                Turn::Auto(_) => strategy::best_move(board, may_go).map(Step::Shift),
                Turn::Lose(_) => strategy::worst_move(board, may_go).map(Step::Shift),
                Turn::Reset => Some(Step::Reset),
            };
            if step.is_some() {
                self.taken += 1;
                return step;
            }
            self.turn += 1;
            self.taken = 0;
        }
    }

    /// After a failure it has only the state before.
    pub fn transition(&self) -> Transition<'_> {
        Transition { step: self.step, then: &self.then, now: &self.now }
    }

    /// The script, up to the last step that was taken.
    pub fn so_far(&self) -> Script {
        let mut turns = self.script.turns[..self.turn].to_vec();
        turns.extend(self.script.turns.get(self.turn).map(|turn| turn.at_most(self.taken.max(1))));
        Script { start: self.script.start.clone(), turns }
    }

    /// Notes what the last step showed, and how far play has gone.
    pub fn note(
        &self,
        checks: &mut GameChecks,
        inspection: Inspection,
        case: Option<usize>,
        is_from_the_start: bool,
        terms: &Terms,
    ) {
        checks.played.note(self.moves, self.now.score);
        if is_from_the_start && let Some(board) = valid_board(&self.now) {
            checks.played.largest_tile = checks.played.largest_tile.max(board.values().max());
        }
        let board = valid_board(&self.then).unwrap_or(&self.script.start);
        let witness = Witness { case, ..Witness::unrepeatable(board) };
        checks.note(inspection, &witness, |finding| self.shown_in(finding, terms));
    }

    /// Adds the last step to a finding, and the game so far as a case.
    pub fn shown_in(&self, finding: Finding, terms: &Terms) -> Finding {
        let story =
            if self.moves > 1 { format!("move {} of a game", self.moves) } else { String::new() };
        let mut finding = self.transition().shown_in(finding, &story, &self.now.output, terms);
        if self.then.board.is_none() {
            let start = RawBoard::from(self.script.start.clone());
            finding.before = Some(start.to_json(terms.domain.profile.notation()));
            finding.step = Some("load".into());
        }
        if let Some(failure) = &self.failure {
            finding = finding.with_failure(failure);
        }
        let script = self.so_far();
        let case = Case::new(
            &finding.title,
            script.start.clone(),
            Claim::Game(script),
            terms.domain.profile,
        );
        Finding { replay: Some(case), ..finding }
    }
}

/// A flag that a game has set may last until a reset, and would spoil the next game.
pub(super) fn clear_flags(examiner: &mut Examiner<'_>, start: &Board) -> Result<(), Error> {
    if !examiner.terms.offer.cannot_load {
        let _ = examiner.ask(Question::Play(start, &[Step::Reset]))?;
    }
    Ok(())
}

/// How often to play a script that should fail if the candidate has some fault. New tiles differ
/// from one play to the next, so the fault may not show each time.
pub(super) fn plays_for(script: &Script, terms: &Terms) -> usize {
    const STEPS: usize = 2000;
    const MOST: usize = 100;
    if terms.spawns() { (STEPS / script.length().max(1)).clamp(1, MOST) } else { 1 }
}
