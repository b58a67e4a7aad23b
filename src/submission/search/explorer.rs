//! Talks to a language's explorer: an adapter that lists what a file has, and makes any call of it.

use crate::{
    Board, Error, Tile,
    candidate::TimePolicy,
    sandbox::Scratch,
    spec::Profile,
    submission::{
        contract::found::{Argument, Constant, Owner, Place},
        language::{Adapter, BuildRequest, Language, Runner, StartError, Toolchain},
        session::Session,
    },
};
use serde::Deserialize;
use serde_json::Value;
use std::{path::Path, time::Duration};

/// No move makes a smaller tile of this one, so whatever else shows is a new tile. It is a fair exponent too.
pub(super) const TILE: u64 = 8;
const TIME_FOR_A_CALL: Duration = Duration::from_millis(400);
const TIME_TO_LOAD: Duration = Duration::from_secs(6);
/// The search ends after so many calls, or so many that end or stall the process.
const MOST_CALLS: usize = 30_000;
const MOST_BREAKDOWNS: usize = 12;

#[derive(Deserialize)]
pub(super) struct Survey {
    pub owners: Vec<Owner>,
    pub constants: Vec<Constant>,
}

/// Whose function is called, and how the board gets to it.
pub(super) struct Way {
    /// These three are numbers in the explorer's lists.
    pub owner: usize,
    pub set_up: Option<usize>,
    pub place: usize,
    /// The fields in which a tile is told its indices.
    pub indices: Option<[String; 2]>,
    pub size: usize,
}

pub(super) struct Explorer {
    // The child must be gone before its folder is removed.
    session: Session,
    _scratch: Scratch,
    key: String,
    pub calls: usize,
    breakdowns: usize,
    /// The owners' functions that have broken it, which are not called again.
    broken: Vec<(usize, usize)>,
}

impl Explorer {
    pub fn start(
        toolchain: &dyn Toolchain,
        language: &'static Language,
        adapter: &Adapter,
        [main, root]: [&Path; 2],
    ) -> Result<(Explorer, Survey), StartError> {
        let scratch = Scratch::new()?;
        let profile = Profile::Classic;
        let request = BuildRequest {
            main,
            edited: None,
            adapter: Some(adapter),
            root,
            profile,
            sizes: &[4],
            bounds_checks: true,
            scratch: &scratch,
        };
        let time = TimePolicy {
            per_question: TIME_FOR_A_CALL,
            grace: 2 * TIME_FOR_A_CALL,
            asleep_at_start: TIME_TO_LOAD,
            ..TimePolicy::default()
        };
        let runner = Runner { start_up_cpu: TIME_TO_LOAD, ..toolchain.build(&request)? };
        let mut session = Session::new(runner, Some(language), profile, time);
        let hello = session.connect()?.fields;
        let functions = hello.get("functions").and_then(Value::as_array);
        let own = functions.into_iter().flatten().find(|it| it["name"] == "explore");
        let key = own.and_then(|it| it["key"].as_str()).unwrap_or_default().into();
        let mut explorer = Explorer {
            session,
            _scratch: scratch,
            key,
            calls: 0,
            breakdowns: 0,
            broken: Vec::new(),
        };
        let survey =
            explorer.ask("list", &Board::blank(4))?.and_then(|it| Survey::deserialize(it).ok());
        Ok((
            explorer,
            survey
                .ok_or_else(|| StartError::does_not_build("its functions could not be listed"))?,
        ))
    }

    /// `None` if the process broke down, or the search has run its course.
    fn ask(&mut self, words: &str, board: &Board) -> Result<Option<Value>, Error> {
        if self.calls >= MOST_CALLS || self.breakdowns >= MOST_BREAKDOWNS {
            return Ok(None);
        }
        self.calls += 1;
        match self.session.perform(&format!("call {} board {words};", self.key), board) {
            Ok(values) => Ok(values.first().map(|it| it[0].clone())),
            Err(StartError::Tilecheck(error)) => Err(error),
            Err(StartError::Submission(_)) => {
                self.breakdowns += 1;
                Ok(None)
            }
        }
    }

    /// There are none if no such owner can be made.
    pub fn places(&mut self, owner: usize, set_up: Option<usize>) -> Result<Vec<Place>, Error> {
        let places = self.ask(&format!("look,{owner},{}", word(set_up)), &Board::blank(4))?;
        Ok(places.and_then(|it| Vec::deserialize(it).ok()).unwrap_or_default())
    }

    /// Calls with tiles in these rows and columns. Gives the result and the board, or null if it threw.
    pub fn call(
        &mut self,
        way: &Way,
        function: usize,
        arguments: &[Argument],
        tiles: &[[usize; 2]],
    ) -> Result<Value, Error> {
        if self.broken.contains(&(way.owner, function)) {
            return Ok(Value::Null);
        }
        let board = Board::from_fn(way.size, |row, column| {
            tiles.contains(&[row, column]).then(|| Tile::from_exponent(TILE.ilog2() as u8))
        });
        let indices = way.indices.clone().unwrap_or_default().join(",");
        let mut words =
            format!("try,{},{},{},{indices},{function}", way.owner, word(way.set_up), way.place);
        words.extend(arguments.iter().map(|argument| match argument {
            Argument::Board => ",b".into(),
            Argument::Number(number) => format!(",n{number}"),
            Argument::Word(word) => format!(",w{word}"),
            Argument::Constant(number, _) => format!(",c{number}"),
        }));
        let reply = self.ask(&words, &board)?;
        if reply.is_none() {
            self.broken.push((way.owner, function));
        }
        Ok(reply.unwrap_or_default())
    }
}

fn word(number: Option<usize>) -> String {
    number.map(|it| it.to_string()).unwrap_or_default()
}
