//! How to reach one submission's move, and whatever else it offers.

use super::{
    calls::{Actions, Called, Calls},
    listing::{Function, Parameter},
    results::{self, Meaning},
    roles::{self, MEMBERS, OPTIONAL},
};
use crate::{
    candidate::{Answer, Offer, Query, Question, Reply, player::Player},
    engine::{Direction, Notation},
    spec::Profile,
};
use serde::Deserialize;
use serde_json::Value;

/// A plain function answers where there is one, and otherwise a new game does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Binding {
    functions: Actions,
    game: Actions,
    /// What the move's result means, in each direction.
    pub meanings: [Meaning; Direction::ALL.len()],
    player: Player,
    /// The one size of board that it can take, or 0 for any.
    size: usize,
    warnings: Vec<String>,
}

impl Binding {
    /// `sizes` are those to be asked.
    pub fn new(
        all: &[Function],
        the_move: Option<&Function>,
        profile: Profile,
        sizes: &[usize],
    ) -> Binding {
        let mut binding = Binding::default();
        for ((role, arguments), function) in roles::game_functions(all, profile) {
            binding.game.entry(role).or_insert(action("call", function, arguments));
            binding.size = binding.size.max(function.size);
        }
        if let Some(function) = the_move {
            binding.functions.insert("move", action("call", function, &[Parameter::Board]));
            binding.size = binding.size.max(function.size);
        }
        if profile == Profile::Exam {
            return binding;
        }
        for (role, arguments) in OPTIONAL {
            let mut found = roles::fitting(all, role, arguments);
            found.retain(|it| the_move.is_none_or(|the_move| the_move.scope == it.scope));
            found.retain(|it| [0, binding.size].contains(&it.size) || sizes == [it.size]);
            found.sort_by_key(|function| function.name != role);
            if let [first, second, ..] = found[..] {
                let [first, second] = [first, second].map(Function::describe);
                binding.warnings.push(format!("{first} is checked, though {second} fits too"));
            }
            if let Some(function) = found.first() {
                binding.functions.insert(role, action("call", function, arguments));
            }
        }
        binding
    }

    /// The actions that make a declared game, and ask which members it has.
    pub fn survey_of_game() -> String {
        let names = MEMBERS.iter().flat_map(|(name, _)| spellings(name));
        format!("new;{}", String::from_iter(names.map(|name| format!("has {name};"))))
    }

    /// Takes what the survey gave.
    pub fn add_game(&mut self, values: &[Value]) -> Result<(), String> {
        let members: Vec<_> = values.iter().flat_map(|it| Function::deserialize(&it[0])).collect();
        self.game = Actions::from([("load", "new".into())]);
        self.size = members.iter().map(|it| it.size).fold(self.size, usize::max);
        for (role, arguments) in MEMBERS {
            let must_act = ["move", "spawn", "reset"].contains(&role);
            let fits = |it: &&Function| {
                spellings(role).contains(&it.name)
                    && it.takes(arguments)
                    && !(must_act && it.is_value)
            };
            if let Some(member) = members.iter().find(fits) {
                self.game.insert(role, action("member", member, arguments));
            }
        }
        if !self.game.contains_key("board") || !self.game.contains_key("move") {
            return Err(
                "the game that TILECHECK declares needs `board` and `move(direction)`".into()
            );
        }
        Ok(())
    }

    /// Adds what it can be asked to what it declares.
    pub fn offer(&self, declared: Offer) -> Result<Offer, String> {
        let has = |role: &str| self.functions.contains_key(role) || self.game.contains_key(role);
        let play = !self.game.is_empty();
        if play && has("spawn") && !self.game.contains_key("spawn") {
            return Err("there is a `spawn(board)`, so the game needs `spawn()` too".into());
        }
        let own_size = if self.size == 0 { None } else { Some(vec![self.size]) };
        Ok(Offer {
            sizes: declared.sizes.or(own_size),
            spawn: has("spawn"),
            queries: Query::ALL.into_iter().filter(|query| has(query.name())).collect(),
            play,
            resume: play,
            warnings: self.warnings.clone(),
            ..declared
        })
    }

    /// The actions that answer a question.
    pub fn actions(&self, question: Question<'_>) -> String {
        let mut calls = Calls::new(&self.functions, None);
        if calls.call(question.name(), direction(question)).is_none() {
            calls = Calls::new(&self.game, None);
            self.player.reply(&mut calls, question);
        }
        calls.written
    }

    /// What the values of those actions mean, or why they make no sense.
    pub fn reply(
        &self,
        question: Question<'_>,
        values: &[Value],
        notation: Notation,
    ) -> Result<Reply, String> {
        let plain = Calls::new(&self.functions, Some(values)).call(question.name(), None);
        let Some(Called { result, board, noted }) = plain else {
            let mut calls = Calls::new(&self.game, Some(values));
            let reply = self.player.reply(&mut calls, question).ok_or("this was not on offer")?;
            return calls.nonsense.map_or(Ok(reply), Err);
        };
        let mut reply = Reply::default();
        match question {
            Question::Move(_, direction) => {
                reply = results::of_move(result, notation)?;
                self.meanings[direction as usize].apply(&mut reply);
                let noted = results::of_move(noted, notation)?;
                reply.score = noted.score.or(reply.score);
                reply.moved = noted.moved.or(reply.moved);
            }
            // It may also return the tile, or its place.
            Question::Spawn(_) => {
                reply.board = results::of_move(result, notation).unwrap_or_default().board
            }
            _ => reply.answer = Some(results::is_yes(result)),
        }
        if reply.board.is_none() {
            reply.board = Some(results::board(board, notation)?);
        }
        Ok(reply)
    }

    /// See [`Player::learn`].
    pub fn learn(&mut self, question: Question<'_>, answer: &Answer) {
        if !self.functions.contains_key(question.name()) {
            self.player.learn(question, answer);
        }
    }
}

/// A direction is added when it is known.
fn action(verb: &str, function: &Function, arguments: &[Parameter]) -> String {
    let board = if arguments.contains(&Parameter::Board) { " board" } else { "" };
    format!("{verb} {}{board}", function.key)
}

fn direction(question: Question<'_>) -> Option<Direction> {
    if let Question::Move(_, direction) = question { Some(direction) } else { None }
}

/// `is_full`, `isFull` and `IsFull`. The board may also be `Rows`.
fn spellings(name: &str) -> Vec<String> {
    let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
    let pascal: String = name.split('_').map(capital).collect();
    let mut all = vec![name.into(), format!("{}{}", &name[..1], &pascal[1..]), pascal];
    if name == "board" {
        all.insert(0, "Rows".into());
    }
    all.dedup();
    all
}
